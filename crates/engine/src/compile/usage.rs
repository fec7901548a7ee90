//! How often each piece is drawn, so that bytes are spent where they save most time.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use level::{COLUMNS, Kind, Level, ROWS, Tile};
use tileset::Window;

use super::FlatSet;
use super::bands::Bands;
use super::kind::{B, C, FRONT, OWN};
use crate::format::{ALL_BANDS, BAND_COUNT, OWN_GROUPS};

/// What it counts to draw a piece once on entering a room.
const ENTRY_WEIGHT: u64 = 100;
/// A frame has about a sixth of the time that entering has, so its clocks count six times.
const FRAME_FACTOR: u64 = 6;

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
        for lines in flat.changing_lines(&flat.frames.samples(), &set.catalogue) {
            let weight = counts[&kind] as u64 * liveliness(kind);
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
    let mut tally = Tally::new(set, bands);
    let changes = set.kinds.iter().map(|kind| {
        let states = kind.frames.samples();
        (kind.changing_lines(&states, &set.catalogue).map(|lines| bands.of(lines)), states)
    });
    let changes = changes.collect_vec();
    for window in windows {
        for (row, column) in iproduct!(0..=ROWS, 1..=COLUMNS) {
            let asked = if row == 0 { 1 } else { ALL_BANDS };
            if !tally.is_copied(window, row, column, asked) {
                tally.cell(window, row, column, asked, ENTRY_WEIGHT);
            }
        }
        for (row, column) in iproduct!(1..=ROWS, 0..=COLUMNS) {
            let kind = window.tiles[row][column].kind;
            let (changed, states) = &changes[kind as usize];
            let weight = liveliness(kind) * FRAME_FACTOR / states.len() as u64;
            let mut window = window.clone();
            for &state in states.iter().filter(|_| weight > 0) {
                window.tiles[row][column].state = state;
                let cells = [(row, column), (row, column + 1), (row - 1, column + 1)];
                for ((row, column), &asked) in cells.into_iter().zip(changed) {
                    if (1..=COLUMNS).contains(&column) {
                        tally.cell(&window, row, column, asked, weight);
                    }
                }
            }
        }
    }
    tally.counts.into_iter().map(Vec::from_iter).collect()
}

struct Tally<'a> {
    set: &'a FlatSet<'a>,
    bands: &'a Bands,
    covered: Vec<u8>,
    /// The highest line of each piece.
    tops: Vec<usize>,
    counts: Vec<BTreeMap<usize, u64>>,
}

impl<'a> Tally<'a> {
    fn new(set: &'a FlatSet, bands: &'a Bands) -> Self {
        let covered = set.kinds.iter().map(|it| it.covered_bands(&set.catalogue, bands)).collect();
        // A piece that no level shows yet should still not be needlessly slow.
        let counts = vec![
            BTreeMap::from([(bands.span(ALL_BANDS).end, ENTRY_WEIGHT)]);
            set.catalogue.pieces.len()
        ];
        let tops = set.catalogue.pieces.keys().map(|piece| piece.top()).collect();
        Self { set, bands, covered, tops, counts }
    }

    /// Whether the renderer copies the cell from the one on its left.
    fn is_copied(&self, window: &Window, row: usize, column: usize, asked: u8) -> bool {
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

    fn cell(&mut self, window: &Window, row: usize, column: usize, asked: u8, weight: u64) {
        let [left, own] = [column - 1, column].map(|column| window.tiles[row][column]);
        let diagonal = window.tiles[row + 1][column - 1];
        let groups_of = |tile: Tile| self.set.groups[tile.kind as usize];
        let groups = groups_of(own) & OWN_GROUPS | groups_of(left) & !OWN_GROUPS;
        let shows_behind = asked & !self.covered[own.kind as usize] != 0;
        let scripts = [(diagonal, C), (left, B), (own, OWN), (own, FRONT)];
        let lines = self.bands.span(asked);
        for &(tile, script) in &scripts[if shows_behind { C } else { OWN }..] {
            let drawn =
                self.set.kinds[tile.kind as usize].scripts[script].drawn(tile.state, groups);
            for id in drawn.into_iter().filter(|&id| lines.start <= self.tops[id]) {
                *self.counts[id].entry(lines.end).or_default() += weight;
            }
        }
    }
}
