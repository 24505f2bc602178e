//! Rebuilds the program when an example is added or removed, since they are built in.

fn main() {
    println!("cargo::rerun-if-changed=examples");
}
