//! The host's loudspeaker.
//!
//! It is fed as the emulator runs, and never makes that wait. After a gap it starts again with a
//! lead of silence, and what finds no room is dropped.

#[cfg(not(any(windows, target_os = "macos")))]
mod alsa;
#[cfg(any(windows, target_os = "macos"))]
mod stream;

use std::time::Duration;

#[cfg(not(any(windows, target_os = "macos")))]
pub use alsa::Loudspeaker;
#[cfg(any(windows, target_os = "macos"))]
pub use stream::Loudspeaker;

/// How late the emulator may be with a frame before there is a gap.
const LEAD: Duration = Duration::from_millis(60);
/// The most sound that waits to be played.
const BACKLOG: Duration = Duration::from_millis(120);

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("going on without sound")]
#[diagnostic(severity(Warning))]
pub struct Silence(#[source] Box<dyn std::error::Error + Send + Sync>);

fn samples_in(time: Duration, rate: u32) -> usize {
    (time * rate).as_secs() as usize
}
