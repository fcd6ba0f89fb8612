//! The program that a browser's worker runs, once for each request. Its memory lasts from one run to the next.

fn main() {
    houserules::workbench::attend();
}
