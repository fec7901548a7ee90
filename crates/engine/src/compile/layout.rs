//! The tables of a compiled set, as `asm/background/tile_set.asm` reads them.

use gfx::coder::Packed;
use itertools::Itertools;
use level::ROWS;

use super::bands::Bands;
use super::kind::{FlatKind, SCRIPT_NAMES};
use super::pieces::Catalogue;
use super::{CompileError, FlatSet};
use crate::format::{ALL_BANDS, DISTANCE_BITS, OVERSHOOTS};

/// Bytes of a directory entry: the top band, and the distance from its second byte to the image.
pub(super) const ENTRY_SIZE: usize = 2;

/// Everything before the directory, which follows at once.
pub(super) fn tables(set: &FlatSet, bands: &Bands) -> Result<Vec<u8>, CompileError> {
    let mut parts = vec![lines(set, bands), kind_tables(set, bands)?];
    for (index, name) in SCRIPT_NAMES.into_iter().enumerate() {
        let scripts = set.kinds.iter().map(|kind| {
            let script = &kind.scripts[index];
            if script.0.is_empty() { vec![] } else { script.encode(&kind.frames) }
        });
        parts.push(indexed(scripts.collect(), 1).ok_or(CompileError::LongScripts(name))?);
    }
    Ok(with_header(parts))
}

/// `parts`, after a word for the start of each and one for their end. A word counts from its
/// second byte, as a directory entry does.
pub(super) fn with_header(parts: Vec<Vec<u8>>) -> Vec<u8> {
    let starts = parts.iter().scan(0, |end, part| Some(std::mem::replace(end, *end + part.len())));
    let end = parts.iter().map(Vec::len).sum();
    let words = distances(starts.chain([end]).collect()).flat_map(|it| (it as u16).to_le_bytes());
    words.chain(parts.concat()).collect()
}

pub(super) fn directory_and_images(
    packed: &Packed,
    catalogue: &Catalogue,
    bands: &Bands,
) -> Result<Vec<u8>, CompileError> {
    let size = ENTRY_SIZE * packed.images.len() + packed.bytes.len();
    if size > 1 << DISTANCE_BITS {
        return Err(CompileError::LargeImages(size));
    }
    let distances = distances(packed.images.iter().map(|image| image.start).collect());
    let entries = distances.zip(catalogue.pieces.keys()).flat_map(|(distance, piece)| {
        ((bands.index(piece.top()) << DISTANCE_BITS | distance) as u16).to_le_bytes()
    });
    Ok(entries.chain(packed.bytes.iter().copied()).collect())
}

/// What a list of words must hold to lead to `offsets` in what follows the list.
fn distances(offsets: Vec<usize>) -> impl Iterator<Item = usize> {
    let count = offsets.len();
    (0..count).zip(offsets).map(move |(index, offset)| (count - index) * ENTRY_SIZE - 1 + offset)
}

/// The lines at which the bands meet, then those of the room at which its rows end.
fn lines(set: &FlatSet, bands: &Bands) -> Vec<u8> {
    let set = set.catalogue.set;
    let row_ends = (0..=ROWS).map(|row| set.source().edge + row * set.cell_height());
    bands.lines.iter().copied().chain(row_ends).map(|it| it as u8).collect()
}

/// By kind: the groups that it is not in, the bands that it leaves open, and its motion.
fn kind_tables(set: &FlatSet, bands: &Bands) -> Result<Vec<u8>, CompileError> {
    let groups = set.groups.iter().map(|groups| !groups);
    let open = set.kinds.iter().map(|kind| {
        let open = !kind.covered_bands(&set.catalogue, bands) & ALL_BANDS;
        if kind.overshoots() { open | OVERSHOOTS } else { open }
    });
    let motions = set.kinds.iter().map(|kind| motion(kind, set, bands)).collect();
    let motions = indexed(motions, 2).ok_or(CompileError::ManyRanges)?;
    Ok(groups.chain(open).chain(motions).collect())
}

fn motion(kind: &FlatKind, set: &FlatSet, bands: &Bands) -> Vec<u8> {
    let states = kind.frames.samples();
    let [own, right, above] = kind.changing_lines(&states, &set.catalogue).map(|it| bands.of(it));
    let next_door = if kind.still_next_door { u8::MAX } else { 0 };
    [vec![own, right, kind.above_groups(), above, next_door], kind.frames.encode()].concat()
}

/// One byte for each record, then the records. A byte is the distance from itself to its record,
/// in units of `scale`, or 0 for an empty record. `None` if a distance is too long.
fn indexed(records: Vec<Vec<u8>>, scale: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; records.len()];
    // The longest goes last, as only its start must be in reach.
    let longest = records.iter().position_max_by_key(|record| record.len());
    let order = (0..records.len()).sorted_by_key(|&index| Some(index) == longest);
    for (index, record) in order.map(|it| (it, &records[it])).filter(|(_, it)| !it.is_empty()) {
        let mut starts = (records.len()..).filter(|start| (start - index) % scale == 0);
        let start = starts.find(|&start| {
            bytes.get(start..).is_none_or(|rest| rest.starts_with(record) || rest.is_empty())
        })?;
        if start >= bytes.len() {
            bytes.resize(start, 0);
            bytes.extend(record);
        }
        bytes[index] = u8::try_from((start - index) / scale).ok()?;
    }
    Some(bytes)
}
