//! Rebuilds the crate when a task file is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=builtin");
    println!("cargo::rerun-if-changed=objects");
}
