//! The program that a browser's worker runs. It stays alive after `main`, and is called for each request.

fn main() {}

// SAFETY: nothing else that is linked has this name.
#[unsafe(no_mangle)]
extern "C" fn attend() {
    houserules::workbench::attend();
}
