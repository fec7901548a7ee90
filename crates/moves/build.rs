//! The embedded folder is not Rust source, so Cargo has to be told of it.

fn main() {
    println!("cargo::rerun-if-changed=../../asm/moves");
}
