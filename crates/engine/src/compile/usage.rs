//! How often each piece is drawn, so that bytes are spent where they save most time.

use std::collections::BTreeMap;

use gfx::coder::MAX_HEIGHT;
use itertools::{Itertools, iproduct};
use level::{COLUMNS, Kind, Level, ROWS, Tile};
use tileset::Window;

use super::bands::Bands;
use super::flat::FlatSet;
use super::kind::{B, C, FRONT, OWN};
use super::pieces::{Piece, PieceId};
use crate::format::{ALL_BANDS, BAND_COUNT, FAMILY_BIT, FRAMES_PER_REACH, OWN_GROUPS};

/// What it counts to draw a piece once on entering a room.
const ENTRY_WEIGHT: u64 = 100;
/// A frame has a sixth of the time that entering has, and less of it to spare.
const FRAME_FACTOR: u64 = 16;

/// One of the two things that are timed, on average and at worst.
struct Scene {
    uses: fn(&Tally, &Window) -> Vec<Use>,
    /// The weighted bytes of a mean room from which the mean is in danger. Less counts less.
    usual: u64,
    /// The weighted bytes from which a room is in danger of being too slow.
    busy: u64,
    /// Such a room counts again as this part of all rooms together.
    share: u64,
}

const SCENES: [Scene; 2] = [
    Scene {
        uses: |tally, window| tally.entry(window),
        usual: 2000 * ENTRY_WEIGHT,
        busy: 5600 * ENTRY_WEIGHT,
        share: 1,
    },
    Scene {
        uses: |tally, window| tally.frame(window),
        usual: 340 * ENTRY_WEIGHT * FRAME_FACTOR,
        busy: 1500 * ENTRY_WEIGHT * FRAME_FACTOR,
        share: 16,
    },
];
/// How steeply that extra weight falls for rooms that are less busy.
const BUSY_POWER: u32 = 16;
const PRECISION: u64 = 256;

/// In how many frames of a hundred a tile gets a new picture while everything moves.
pub(super) fn liveliness(kind: Kind) -> u64 {
    match kind {
        Kind::Torch | Kind::Flask | Kind::ExitLeft | Kind::ExitRight => 100,
        Kind::Spikes | Kind::Loose => 80,
        Kind::Gate => 60,
        Kind::Opener | Kind::Closer | Kind::Slicer => 35,
        Kind::Sword => 3,
        _ => 0,
    }
}

pub(super) fn windows(levels: &[&Level]) -> Vec<Window> {
    levels.iter().flat_map(|it| it.rooms.keys().map(|&room| Window::of(it, room))).collect()
}

/// Bands that fit what moves most.
pub(super) fn bands(set: &FlatSet, windows: &[Window]) -> Bands {
    let tiles = windows.iter().flat_map(|window| window.tiles.as_flattened());
    let counts = tiles.map(|tile| tile.kind).chain(Kind::ALL).counts();
    let mut changes = Vec::new();
    for (kind, flat) in Kind::ALL.into_iter().zip(&set.kinds).filter(|(_, it)| !it.is_direct) {
        let weight = counts[&kind] as u64 * liveliness(kind) / flat.reaches().count() as u64;
        for lines in flat.reaches().flat_map(|frame| flat.changing_lines(frame, &set.catalogue)) {
            changes.extend(
                lines.first().zip(lines.last()).map(|(&low, &high)| (low..high + 1, weight)),
            );
        }
    }
    let set = set.catalogue.set;
    Bands::fitted(BAND_COUNT, set.source().edge, set.cell_height(), &changes)
}

/// For each piece, how many lines are asked for and how often.
pub(super) fn uses(set: &FlatSet, bands: &Bands, windows: &[Window]) -> Vec<Vec<(usize, u64)>> {
    let tally = Tally::new(set, bands);
    // A piece that no level shows yet should still not be needlessly slow.
    let whole = BTreeMap::from([(bands.span(ALL_BANDS).end, ENTRY_WEIGHT)]);
    let mut counts = vec![whole; set.catalogue.pieces.len()];
    let sizes = set.catalogue.pieces.keys().map(Piece::size).collect_vec();
    for scene in SCENES {
        let rooms = windows.iter().map(|window| (scene.uses)(&tally, window)).collect_vec();
        let work = |room: &[Use]| room.iter().map(|it| it.weight * sizes[it.piece]).sum::<u64>();
        let most = rooms.iter().map(|room| work(room)).fold(scene.busy, u64::max);
        let mean = rooms.iter().map(|room| work(room)).sum::<u64>() / rooms.len().max(1) as u64;
        let urgency = (0..2).fold(PRECISION, |it, _| it * mean.min(scene.usual) / scene.usual);
        for room in &rooms {
            let (work, all) = (work(room), rooms.len() as u64 * PRECISION / scene.share);
            let extra = (0..BUSY_POWER).fold(all, |extra, _| extra * work / most);
            for Use { piece, lines, weight } in room {
                *counts[*piece].entry(*lines).or_default() +=
                    weight * (urgency + extra) / PRECISION;
            }
        }
    }
    counts.into_iter().map(Vec::from_iter).collect()
}

/// The lowest `lines` of a piece are asked for.
struct Use {
    piece: PieceId,
    lines: usize,
    weight: u64,
}

/// Goes through the cells as the renderer does.
struct Tally<'a> {
    set: &'a FlatSet<'a>,
    bands: &'a Bands,
    /// By kind.
    covered: Vec<u8>,
    /// By kind: a state for each frame, with the bands that it changes in the three cells.
    changes: Vec<Vec<(u8, [u8; 3])>>,
    /// The highest line of each piece.
    tops: Vec<usize>,
}

impl<'a> Tally<'a> {
    fn new(set: &'a FlatSet, bands: &'a Bands) -> Self {
        let covered = set.kinds.iter().map(|it| it.covered_bands(&set.catalogue, bands)).collect();
        let changes = set.kinds.iter().map(|kind| {
            let reaches = kind.reaches().map(|frame| kind.changing_lines(frame, &set.catalogue));
            let reaches = reaches.map(|cells| cells.map(|lines| bands.of(lines))).collect_vec();
            let changes = kind.frames.samples().into_iter().map(|state| {
                let reach = (kind.frames.frame(state) & !FAMILY_BIT) / FRAMES_PER_REACH;
                (state, [reaches[0][0], reaches[usize::from(reach)][1], reaches[0][2]])
            });
            changes.collect()
        });
        let tops = set.catalogue.pieces.keys().map(Piece::top).collect();
        Self { set, bands, covered, changes: changes.collect(), tops }
    }

    fn entry(&self, window: &Window) -> Vec<Use> {
        let cells = iproduct!(0..=ROWS, 1..=COLUMNS)
            .unique_by(|&(row, column)| self.look(window, row, column));
        cells
            .flat_map(|(row, column)| self.cell(window, row, column, ALL_BANDS, ENTRY_WEIGHT))
            .collect()
    }

    fn frame(&self, window: &Window) -> Vec<Use> {
        let mut uses = Vec::new();
        for (row, column) in iproduct!(1..=ROWS, 0..=COLUMNS) {
            let kind = window.tiles[row][column].kind;
            let changes = &self.changes[kind as usize];
            let weight = liveliness(kind) * FRAME_FACTOR / changes.len() as u64;
            let mut window = window.clone();
            for &(state, changed) in changes.iter().filter(|_| weight > 0) {
                window.tiles[row][column].state = state;
                let flat = &self.set.kinds[kind as usize];
                if flat.is_direct {
                    let last = flat.scripts[B].drawn(state, 0).pop();
                    uses.extend(last.map(|(piece, _)| Use { piece, lines: MAX_HEIGHT, weight }));
                    continue;
                }
                let cells = [(row, column), (row, column + 1), (row - 1, column + 1)];
                for ((row, column), asked) in cells.into_iter().zip(changed) {
                    if (1..=COLUMNS).contains(&column) {
                        uses.extend(self.cell(&window, row, column, asked, weight));
                    }
                }
            }
        }
        uses
    }

    /// Cells for which this is the same are drawn once and then copied.
    fn look(&self, window: &Window, row: usize, column: usize) -> (bool, Vec<(Kind, u8)>) {
        let tiles = [(row, column), (row, column - 1), (row + 1, column - 1)];
        let tiles = tiles.map(|(row, column)| window.tiles[row][column]);
        let open = on_screen(row, ALL_BANDS) & !self.covered[tiles[0].kind as usize];
        let look =
            |tile: &Tile| (tile.kind, self.set.kinds[tile.kind as usize].frames.frame(tile.state));
        let seen = 1 + usize::from(open != 0) + usize::from(open & 1);
        (row == 0, tiles[..seen].iter().map(look).collect())
    }

    fn cell(&self, window: &Window, row: usize, column: usize, asked: u8, weight: u64) -> Vec<Use> {
        let [left, own] = [column - 1, column].map(|column| window.tiles[row][column]);
        let diagonal = window.tiles[row + 1][column - 1];
        let groups_of = |tile: Tile| self.set.groups[tile.kind as usize];
        let groups = groups_of(own) & OWN_GROUPS | groups_of(left) & !OWN_GROUPS;
        let asked = on_screen(row, asked);
        let shows_behind = asked & !self.covered[own.kind as usize] != 0;
        let scripts = [(diagonal, C), (left, B), (own, OWN), (own, FRONT)];
        let drawn =
            scripts[if shows_behind { C } else { OWN }..].iter().flat_map(|&(tile, script)| {
                self.set.kinds[tile.kind as usize].scripts[script].drawn(tile.state, groups)
            });
        let span = self.bands.span(asked);
        let drawn = drawn.filter(|&(piece, _)| asked != 0 && span.start <= self.tops[piece]);
        let uses = drawn.map(|(piece, bars_line)| {
            let lines = bars_line.unwrap_or(span.end).min(span.end);
            Use { piece, lines, weight }
        });
        uses.collect()
    }
}

/// The strip shows only the lowest band.
fn on_screen(row: usize, bands: u8) -> u8 {
    if row == 0 { bands & 1 } else { bands }
}
