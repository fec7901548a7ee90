//! The tables of a compiled set, as `asm/background/tile_set.asm` reads them.

use gfx::coder::Packed;
use indexmap::IndexSet;
use itertools::Itertools;
use level::ROWS;

use super::CompileError;
use super::bands::Bands;
use super::flat::FlatSet;
use super::kind::{B, C, FlatKind, SCRIPT_NAMES};
use super::pieces::{CELL_BYTES, Catalogue};
use super::script::{Script, Slot};
use crate::format::{
    ALL_BANDS, DISTANCE_BITS, HIDDEN_BY_FLOORS, IN_THE_WAY, OWN_GROUPS, STILL_NEXT_DOOR,
};

/// Bytes of a directory entry: the top band, and the distance from its second byte to the image.
pub(super) const ENTRY_SIZE: usize = 2;
/// Bars are stored as plain lines, and a script finds them by a byte's offset.
const BARS_SIZE: usize = tileset::BARS_PERIOD * CELL_BYTES;
pub(super) const MAX_BARS: usize = 256 / BARS_SIZE;

/// Everything before the directory, which follows at once, and how much of that is bars.
pub(super) fn tables(set: &FlatSet, bands: &Bands) -> Result<(Vec<u8>, usize), CompileError> {
    let mut parts = Vec::new();
    let mut bars = IndexSet::new();
    for (index, name) in SCRIPT_NAMES.into_iter().enumerate() {
        let scripts = set.kinds.iter().map(|kind| match &kind.scripts[index] {
            script if script.0.is_empty() => vec![],
            script => script.encode(&kind.frames, |period| {
                (bars.insert_full(period.clone()).0 * BARS_SIZE) as u8
            }),
        });
        let scripts = scripts.map(|script| (0, script)).collect();
        parts.push(indexed(scripts, 1).ok_or(CompileError::LongScripts(name))?);
    }
    parts.splice(..0, [lines(set, bands), kind_tables(set, bands, &parts[B])?]);
    if bars.len() > MAX_BARS {
        return Err(CompileError::ManyBars);
    }
    parts.push(bars.iter().flat_map(|it| it.lines.as_flattened()).map(|it| it.or_mask()).collect());
    Ok((with_header(parts), bars.len() * BARS_SIZE))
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
fn kind_tables(set: &FlatSet, bands: &Bands, b_table: &[u8]) -> Result<Vec<u8>, CompileError> {
    let open = set.kinds.iter().map(|kind| !kind.covered_bands(&set.catalogue, bands) & ALL_BANDS);
    let open = open.collect_vec();
    let floors = || set.groups.iter().zip(&open).filter(|&(_, open)| open & 1 == 0);
    let groups = set.kinds.iter().zip(&set.groups).map(|(kind, groups)| {
        let shows =
            |slot: &Slot| floors().any(|(floor, _)| slot.groups() & OWN_GROUPS & !floor == 0);
        !(groups | if kind.scripts[C].0.iter().any(shows) { 0 } else { HIDDEN_BY_FLOORS })
    });
    let open = set.kinds.iter().zip(&open).map(|(kind, open)| {
        let mut pieces = kind.own_slots().flat_map(Slot::pieces).map(|id| set.catalogue.get(id));
        open | if pieces.any(|piece| piece.opaque().meets(&set.direct_area)) {
            IN_THE_WAY
        } else {
            0
        }
    });
    let motions = set.kinds.iter().zip(b_table).map(|(kind, &b)| motion(kind, b, set, bands));
    let motions: Vec<_> = motions.collect::<Option<_>>().ok_or(CompileError::LongScripts("b"))?;
    let motions = indexed(motions, 2).ok_or(CompileError::ManyRanges)?;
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
    let own = own | if kind.still_next_door { STILL_NEXT_DOOR } else { 0 };
    let fixed = vec![direct, above, kind.above_groups(), own];
    Some((right.len(), [right, fixed, kind.frames.encode()].concat()))
}

/// The offset of a record's start, and its bytes.
type Record = (usize, Vec<u8>);

/// One byte for each record, then the records. A byte is the distance from itself to its record,
/// in units of `scale`, or 0 for an empty record. `None` if a distance is too long.
fn indexed(records: Vec<Record>, scale: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; records.len()];
    // The longest goes last, as only its start must be in reach.
    let longest = records.iter().position_max_by_key(|(_, record)| record.len());
    for index in (0..records.len()).sorted_by_key(|&index| Some(index) == longest) {
        let (start, record) = &records[index];
        if record.is_empty() {
            continue;
        }
        // A script counts the bytes that it skips in one byte.
        u8::try_from(record.len() / scale).ok()?;
        let mut places = (records.len()..).filter(|place| (place + start - index) % scale == 0);
        let place = places.find(|&it| it >= bytes.len() || bytes[it..].starts_with(record))?;
        if place >= bytes.len() {
            bytes.resize(place, 0);
            bytes.extend(record);
        }
        bytes[index] = u8::try_from((place + start - index) / scale).ok()?;
    }
    Some(bytes)
}
