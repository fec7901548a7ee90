//! The one 8080 opcode table.
