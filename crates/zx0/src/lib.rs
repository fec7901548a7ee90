//! ZX0, the general-purpose compression format by Einar Saukas.
//!
//! A stream is a row of literal runs and copies. A copy after literals may repeat the last offset
//! for one bit, which makes the format small and its best parse hard to find. `docs/packer.md` has
//! the format and the method.

mod clocks;
mod format;
mod parse;
mod read;
mod write;

pub use format::Format;

/// The most bytes that are packed or unpacked.
pub const SIZE_LIMIT: usize = 1 << 20;

/// A stream, and what it takes to unpack it over itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    pub bytes: Vec<u8>,
    /// For unpacking in place, the stream must end at least this far after the end of the output.
    /// A backward stream must begin this far before the output's beginning.
    pub margin: usize,
    /// What `zx0_unpack` takes on a PMD 85 for the same data as [`Format::V2`].
    pub clocks: u64,
}

#[derive(Debug, PartialEq, Eq, miette::Diagnostic, thiserror::Error)]
pub enum Error {
    #[error("there is nothing to pack: ZX0 has no form for zero bytes")]
    Empty,
    #[error("the unpacked data is larger than the limit of {} KiB", SIZE_LIMIT >> 10)]
    TooLarge,
    #[error("the ZX0 stream stops before its end mark")]
    Truncated,
    #[error("the ZX0 stream copies from too far back, at byte {at}")]
    BadOffset { at: usize },
    #[error("{count} bytes follow the end mark of the ZX0 stream")]
    Trailing { count: usize },
}

/// Packs `data`. `asm/lib/zx0.asm` unpacks [`Format::V2`].
pub fn pack(data: &[u8], format: Format) -> Result<Packed, Error> {
    if data.is_empty() {
        return Err(Error::Empty);
    }
    within_limit(data.len())?;
    let data = format.in_reading_order(data);
    let packed = write::stream(&data, &parse::steps(&data), format);
    Ok(Packed { bytes: format.in_reading_order(&packed.bytes), ..packed })
}

/// Unpacks a whole stream.
pub fn unpack(stream: &[u8], format: Format) -> Result<Vec<u8>, Error> {
    let data = read::stream(&format.in_reading_order(stream), format)?;
    Ok(format.in_reading_order(&data))
}

fn within_limit(size: usize) -> Result<usize, Error> {
    if size > SIZE_LIMIT { Err(Error::TooLarge) } else { Ok(size) }
}
