//! Tapes, ROM modules and snapshots: the ways in which a program gets into a PMD 85.
//!
//! A [`Tape`] is a row of blocks, whichever [`Format`] stores it. [`publish`] turns a program into
//! any of the outputs, and refuses one that would not load.

mod container;
mod contents;
mod fast;
mod header;
mod numbered;
mod publish;
mod signal;
mod snapshot;
mod wav;

pub use container::{Format, ReadError, Reading, TooLarge, WriteError};
pub use contents::{Content, Item};
pub use header::{Header, Name, sum};
pub use numbered::Numbered;
pub use publish::{
    Loader, Loaders, Options, Output, Product, Program, READER_SECTION, Refusal, Span, Start,
    module_stub, publish,
};
pub use signal::{Cassette, Signal};
pub use snapshot::{Snapshot, SnapshotError};
pub use wav::{Damage, Sound};

/// Blocks of bytes, with a leader tone before each.
///
/// A file is two blocks: a [`Header`], and a body that ends in its [`sum`].
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tape {
    pub blocks: Vec<Vec<u8>>,
}

impl Tape {
    /// Adds a file of 1 to 65,536 bytes. The header's length is taken from `data`.
    pub fn push_file(&mut self, header: Header, data: &[u8]) {
        self.blocks.push(Header { length: data.len(), ..header }.to_block());
        self.blocks.push([data, &[sum(data)]].concat());
    }
}

/// A time on a tape as minutes and seconds, such as `2:07.5`.
pub fn timestamp(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
