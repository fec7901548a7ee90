//! The Rust side of the background engine.
