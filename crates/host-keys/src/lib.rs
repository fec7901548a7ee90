//! The host's keyboard as that of a PMD 85, for the window and the web page alike.

mod pacer;
mod places;

pub use pacer::Pacer;
pub use places::{key_at, places};
