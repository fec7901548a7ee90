//! The assembler through its public interface.

mod cases;
