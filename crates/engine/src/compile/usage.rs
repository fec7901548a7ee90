//! How often each piece is drawn, so that bytes are spent where they save most time.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use level::{COLUMNS, Kind, Level, ROWS, Tile};
use tileset::{BARS_PERIOD, Window};

use super::FlatSet;
use super::bands::Bands;
use super::kind::{B, C, FRONT, OWN};
use super::pieces::{Piece, PieceId};
use crate::format::{ALL_BANDS, BAND_COUNT, FAMILY_BIT, FRAMES_PER_REACH, OWN_GROUPS};

/// What it counts to draw a piece once on entering a room.
const ENTRY_WEIGHT: u64 = 100;
/// A frame has about a sixth of the time that entering has, so its clocks count six times.
const FRAME_FACTOR: u64 = 6;
/// The worst time has a limit too. So the busiest room counts again as this part of all rooms,
/// and others by this power of their share of its work.
const BUSIEST_SHARE: u64 = 4;
const BUSY_POWER: u32 = 8;

/// In how many frames of a hundred a tile gets a new picture while everything moves.
fn liveliness(kind: Kind) -> u64 {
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
    for (kind, flat) in Kind::ALL.into_iter().zip(&set.kinds) {
        let weight = counts[&kind] as u64 * liveliness(kind) / flat.reaches().count() as u64;
        for lines in flat.reaches().flat_map(|frame| flat.changing_lines(frame, &set.catalogue)) {
            changes.extend(lines.first().zip(lines.last()).map(|(&low, &high)| (low..high + 1, weight)));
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
    for scene in [Tally::entry, Tally::frame] {
        let rooms = windows.iter().map(|window| scene(&tally, window)).collect_vec();
        let work = |room: &[Use]| room.iter().map(|it| it.weight * sizes[it.piece]).sum::<u64>();
        let most = rooms.iter().map(|room| work(room)).max().unwrap_or(0).max(1);
        for room in &rooms {
            let busy = (0..BUSY_POWER).fold(rooms.len() as u64 * 16, |it, _| it * work(room) / most);
            for Use { piece, lines, weight } in room {
                let weight = weight + weight * busy / (16 * BUSIEST_SHARE);
                *counts[*piece].entry(*lines).or_default() += weight;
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
        let cells = iproduct!(0..=ROWS, 1..=COLUMNS);
        let cells = cells.filter(|&(row, column)| !self.is_copied(window, row, column));
        cells.flat_map(|(row, column)| self.cell(window, row, column, ALL_BANDS, ENTRY_WEIGHT)).collect()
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

    /// Whether the renderer copies the cell from the one on its left.
    fn is_copied(&self, window: &Window, row: usize, column: usize) -> bool {
        let asked = on_screen(row, ALL_BANDS);
        let look =
            |tile: Tile| (tile.kind, self.set.kinds[tile.kind as usize].frames.frame(tile.state));
        let repeats = |row: usize, column: usize| {
            look(window.tiles[row][column]) == look(window.tiles[row][column - 1])
        };
        let is_covered = asked & !self.covered[window.tiles[row][column].kind as usize] == 0;
        column > 1
            && repeats(row, column)
            && (is_covered || repeats(row, column - 1) && repeats(row + 1, column - 1))
    }

    fn cell(&self, window: &Window, row: usize, column: usize, asked: u8, weight: u64) -> Vec<Use> {
        let [left, own] = [column - 1, column].map(|column| window.tiles[row][column]);
        let diagonal = window.tiles[row + 1][column - 1];
        let groups_of = |tile: Tile| self.set.groups[tile.kind as usize];
        let groups = groups_of(own) & OWN_GROUPS | groups_of(left) & !OWN_GROUPS;
        let asked = on_screen(row, asked);
        let shows_behind = asked & !self.covered[own.kind as usize] != 0;
        let scripts = [(diagonal, C), (left, B), (own, OWN), (own, FRONT)];
        let drawn = scripts[if shows_behind { C } else { OWN }..].iter().flat_map(|&(tile, script)| {
            self.set.kinds[tile.kind as usize].scripts[script].drawn(tile.state, groups)
        });
        let span = self.bands.span(asked);
        let drawn = drawn.filter(|&(piece, _)| asked != 0 && span.start <= self.tops[piece]);
        let uses = drawn.map(|(piece, bars_line)| {
            let lines = bars_line.unwrap_or(span.end).next_multiple_of(BARS_PERIOD).min(span.end);
            Use { piece, lines, weight }
        });
        uses.collect()
    }
}

/// The strip shows only the lowest band.
fn on_screen(row: usize, bands: u8) -> u8 {
    if row == 0 { bands & 1 } else { bands }
}
