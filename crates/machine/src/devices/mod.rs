//! The chips on the board and what is plugged into them, one to a file.

pub(crate) mod keyboard;
pub(crate) mod ppi;
