//! The embedded folders are not Rust sources, so Cargo has to be told of them.

fn main() {
    for folder in ["asm/tiles", "templates/tiles"] {
        println!("cargo::rerun-if-changed=../../{folder}");
    }
}
