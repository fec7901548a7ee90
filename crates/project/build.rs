//! The folders that are embedded in the tool are not Rust sources, so Cargo has to be told of them.

fn main() {
    for folder in ["asm/lib", "templates/hello"] {
        println!("cargo::rerun-if-changed=../../{folder}");
    }
}
