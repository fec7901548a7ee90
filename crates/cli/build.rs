//! Links the command at a fixed address on Linux.
//!
//! Otherwise the loader rewrites some 30,000 pointers at every start, and that takes longer than
//! assembling a small program.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
