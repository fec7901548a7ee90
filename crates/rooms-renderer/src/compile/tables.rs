//! The tables of a compiled set, as `asm/background/tile_set.asm` reads them.

use std::collections::HashMap;
use std::num::TryFromIntError;

use gfx::coder::Packed;
use itertools::Itertools;
use rooms_level::ROWS;
use rooms_tileset::BARS_PERIOD;

use super::CompileError;
use super::bands::Bands;
use super::doors::{self, Door};
use super::flat::FlatSet;
use super::kind::{B, C, FlatKind, SCRIPT_NAMES};
use super::pieces::{Catalogue, Piece};
use super::script::{Script, Slot};
use crate::format::{
    ALL_BANDS, CLEAR_OF_BARS, DISTANCE_BITS, EDGE_BAND, HIDDEN_BY_FLOORS, IN_THE_WAY, OWN_GROUPS,
    STILL_NEXT_DOOR,
};

/// Bytes of a directory entry: the top band, and the distance from its second byte to the image.
pub(super) const ENTRY_SIZE: usize = 2;

/// Everything before the directory, which follows at once, and how much of that is bars.
pub(super) fn encode(set: &FlatSet, bands: &Bands) -> Result<(Vec<u8>, usize), CompileError> {
    let mut parts = Vec::new();
    let periods = set.kinds.iter().filter_map(|kind| kind.scripts[B].bars()).unique().collect_vec();
    let bars = periods.iter().map(|period| bars_record(period)).collect_vec();
    // A script finds its bars by a byte's offset.
    let offset = |index| u8::try_from(bars[..index].concat().len());
    let offsets = periods.into_iter().enumerate().map(|(index, it)| Ok((it, offset(index)?)));
    let offsets: HashMap<_, _> =
        offsets.try_collect().map_err(|_: TryFromIntError| CompileError::ManyBars)?;
    for (index, name) in SCRIPT_NAMES.into_iter().enumerate() {
        let scripts = set.kinds.iter().map(|kind| {
            let script = &kind.scripts[index];
            let offset = |period: &Piece| offsets[period];
            let door = script.bars().map(|period| {
                let Door { halves, unless } = Door::of(kind, set, bands);
                [halves, offset(period), unless]
            });
            let door = door.as_ref().map_or(&[][..], |record| record);
            let bytes =
                if script.0.is_empty() { vec![] } else { script.encode(&kind.frames, offset) };
            (door.len(), [door, &bytes].concat())
        });
        let from_own_byte = |index, start| Some(start - index);
        let scripts = indexed(scripts.collect(), from_own_byte);
        parts.push(scripts.ok_or(CompileError::LongScripts(name))?);
    }
    parts.splice(..0, [lines(set, bands), kind_tables(set, bands, &parts[B])?]);
    let bars = bars.concat();
    let bars_bytes = bars.len();
    parts.push(bars);
    Ok((chained(parts), bars_bytes))
}

/// After how many lines the bars repeat, then those lines.
fn bars_record(period: &Piece) -> Vec<u8> {
    let (low, high) = period.lines.split_at(BARS_PERIOD / 2);
    let lines = if low == high { low } else { &period.lines };
    let bytes = lines.as_flattened().iter().map(|cell| cell.or_mask());
    [lines.len() as u8].into_iter().chain(bytes).collect()
}

/// Each of `parts` after a word with its length, and then that word for the directory, which needs
/// no length as it comes last.
pub(super) fn chained(parts: Vec<Vec<u8>>) -> Vec<u8> {
    parts.into_iter().chain([vec![]]).flat_map(with_length).collect()
}

pub(super) fn with_length(part: Vec<u8>) -> impl Iterator<Item = u8> {
    (part.len() as u16).to_le_bytes().into_iter().chain(part)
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
    let entries_left = (1..=packed.images.len()).rev();
    let distances =
        entries_left.zip(&packed.images).map(|(it, image)| it * ENTRY_SIZE - 1 + image.start);
    let entries = distances.zip(catalogue.pieces.keys()).flat_map(|(distance, piece)| {
        ((bands.index(piece.top()) << DISTANCE_BITS | distance) as u16).to_le_bytes()
    });
    Ok(entries.chain(packed.bytes.iter().copied()).collect())
}

/// The lines at which the bands meet, then those of the room at which its rows end.
fn lines(set: &FlatSet, bands: &Bands) -> Vec<u8> {
    let set = set.catalogue.set;
    let row_ends = (0..=ROWS).map(|row| set.source().edge + row * set.cell_height());
    bands.lines.iter().copied().chain(row_ends).map(|it| it as u8).collect()
}

/// By kind: the groups that it is not in, the bands that it leaves open, and its motion.
fn kind_tables(set: &FlatSet, bands: &Bands, b_table: &[u8]) -> Result<Vec<u8>, CompileError> {
    let open = set.kinds.iter().map(|kind| !kind.covered_bands(&set.catalogue, bands) & ALL_BANDS);
    let open = open.collect_vec();
    let floors = || set.groups.iter().zip(&open).filter(|&(_, open)| open & EDGE_BAND == 0);
    let groups = set.kinds.iter().zip(&set.groups).enumerate().map(|(index, (kind, groups))| {
        let shows =
            |slot: &Slot| floors().any(|(floor, _)| slot.groups() & OWN_GROUPS & !floor == 0);
        let hidden = if kind.scripts[C].0.iter().any(shows) { 0 } else { HIDDEN_BY_FLOORS };
        let clear = if doors::leaves_bars_clear(index, set, bands) { CLEAR_OF_BARS } else { 0 };
        !(groups | hidden | clear)
    });
    let open = set.kinds.iter().zip(&open).map(|(kind, open)| {
        open | if kind.reaches_into(&set.direct_area, &set.catalogue) { IN_THE_WAY } else { 0 }
    });
    let motions = set.kinds.iter().zip(b_table).map(|(kind, &b)| motion(kind, b, set, bands));
    let motions: Vec<_> = motions.collect::<Option<_>>().ok_or(CompileError::LongScripts("b"))?;
    let halved = |_, start: usize| start.is_multiple_of(2).then_some(set.kinds.len() + start / 2);
    let motions = indexed(motions, halved).ok_or(CompileError::ManyRanges)?;
    Ok(groups.chain(open).chain(motions).collect())
}

/// The bands for the cell on the right lie before the record's start, the highest frames first.
/// `b` is the distance to the kind's B script. `None` if its direct part is out of reach.
fn motion(kind: &FlatKind, b: u8, set: &FlatSet, bands: &Bands) -> Option<Record> {
    let direct = match &kind.scripts[B].0[..] {
        [still @ .., _] if kind.is_direct => {
            let still = Script(still.to_vec()).encode(&kind.frames, |_| 0);
            u8::try_from(usize::from(b) + still.len() - 1).ok()?
        }
        _ => 0,
    };
    let changes = |frame| kind.changing_lines(frame, &set.catalogue).map(|lines| bands.of(lines));
    let [own, _, above] = changes(0);
    let right = kind.reaches().rev().map(|frame| changes(frame)[1]).collect_vec();
    // Whether neighbours show is asked of the marked bands, but those between are drawn too.
    let own = bands.of(bands.span(own)) | if kind.still_next_door { STILL_NEXT_DOOR } else { 0 };
    let fixed = vec![direct, own, above, kind.above_groups()];
    Some((right.len(), [right, fixed, kind.frames.encode()].concat()))
}

/// The offset of a record's start, and its bytes.
type Record = (usize, Vec<u8>);

/// One byte for each record, then the records. `None` if one is out of reach.
///
/// `entry` gives the byte from a record's index and where it would start, if it can start there.
/// An empty record has 0.
fn indexed(records: Vec<Record>, entry: impl Fn(usize, usize) -> Option<usize>) -> Option<Vec<u8>> {
    let mut bytes = vec![0; records.len()];
    // The longest goes last, as only its start must be in reach.
    let longest = records.iter().position_max_by_key(|(_, record)| record.len());
    for index in (0..records.len()).sorted_by_key(|&index| Some(index) == longest) {
        let (start, record) = &records[index];
        if record.is_empty() {
            continue;
        }
        // A script counts the bytes that it skips in one byte.
        u8::try_from(record.len()).ok()?;
        let agrees = |&place: &usize| bytes.iter().skip(place).zip(record).all(|(a, b)| a == b);
        let mut places = (records.len()..).filter(agrees);
        let (place, entry) = places.find_map(|it| Some((it, entry(index, it + start)?)))?;
        bytes.resize(bytes.len().max(place + record.len()), 0);
        bytes[place..][..record.len()].copy_from_slice(record);
        bytes[index] = u8::try_from(entry).ok()?;
    }
    Some(bytes)
}
