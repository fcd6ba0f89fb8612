//! Scripts and variants are built into the binary, so a change to them calls for a new build.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=variants");
}
