//! The folders that are embedded in the tool are not Rust sources, so Cargo has to be told of them.

fn main() {
    for folder in ["asm", "assets", "templates/rooms"] {
        println!("cargo::rerun-if-changed=../../{folder}");
    }
}
