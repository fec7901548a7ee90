//! The chips on the board and what is plugged into them, one to a file.
//!
//! None of them ticks. Each is told the clock when a port is used, and works its state out then.

pub(crate) mod deck;
pub(crate) mod joysticks;
pub(crate) mod keyboard;
pub(crate) mod module;
pub(crate) mod ppi;
pub(crate) mod speaker;
pub(crate) mod timer;
pub(crate) mod usart;
