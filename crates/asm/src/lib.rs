//! The assembler and linker.
