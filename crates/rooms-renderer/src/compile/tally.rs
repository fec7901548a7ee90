//! Goes through a room's cells as the renderer does, and reckons roughly what that takes.

use gfx::coder::MAX_HEIGHT;
use itertools::{Itertools, iproduct};
use rooms_level::{COLUMNS, Kind, ROWS, Tile};
use rooms_tileset::Window;

use super::bands::Bands;
use super::doors::{self, Door};
use super::flat::FlatSet;
use super::kind::{B, C, FRONT, OWN};
use super::pieces::PieceId;
use crate::format::{ALL_BANDS, EDGE_BAND, FAMILY_BIT, FRAMES_PER_REACH, halves};

const CELL_CLOCKS: u64 = 4000;
const LINE_CLOCKS: u64 = 150;
const PIECE_CLOCKS: u64 = 800;
const BYTE_CLOCKS: u64 = 60;
/// Something that is drawn once has this share.
const ONCE: u64 = 10_000;
/// The frames that are tried for the busiest. Doors cost most while they are low.
const BUSY_FRAMES: [usize; 4] = [3, 8, 13, 26];

/// What is drawn in one scene.
#[derive(Default)]
pub(super) struct Work {
    /// The lowest lines of a piece, and their share.
    uses: Vec<(PieceId, usize, u64)>,
    shared_clocks: u64,
}

impl Work {
    pub(super) fn clocks(&self) -> u64 {
        self.shared_clocks / ONCE
    }

    /// Each piece, its lines and its weight, if the whole has `weight`.
    pub(super) fn uses(&self, weight: u64) -> impl Iterator<Item = (PieceId, usize, u64)> {
        self.uses.iter().map(move |&(piece, lines, share)| (piece, lines, weight * share / ONCE))
    }
}

/// A row and a column of the window.
type WindowCell = (usize, usize);

pub(super) struct Tally<'a> {
    set: &'a FlatSet<'a>,
    bands: &'a Bands,
    kinds: Vec<KindFacts>,
    /// The highest line and the size of each piece.
    pieces: Vec<(usize, u64)>,
}

struct KindFacts {
    covered: u8,
    leaves_bars_clear: bool,
    door: Door,
    /// A state for each frame, with the bands that it changes in the three cells.
    changes: Vec<(u8, [u8; 3])>,
}

impl<'a> Tally<'a> {
    pub(super) fn new(set: &'a FlatSet, bands: &'a Bands) -> Self {
        let kinds = set.kinds.iter().enumerate().map(|(index, kind)| {
            let reaches = kind.reaches().map(|frame| kind.changing_lines(frame, &set.catalogue));
            let reaches = reaches.map(|cells| cells.map(|lines| bands.of(lines))).collect_vec();
            let changes = kind.frames.samples().into_iter().map(|state| {
                let reach = (kind.frames.frame(state) & !FAMILY_BIT) / FRAMES_PER_REACH;
                (state, [reaches[0][0], reaches[usize::from(reach)][1], reaches[0][2]])
            });
            KindFacts {
                covered: kind.covered_bands(&set.catalogue, bands),
                leaves_bars_clear: doors::leaves_bars_clear(index, set, bands),
                door: Door::of(kind, set, bands),
                changes: changes.collect(),
            }
        });
        let pieces = set.catalogue.pieces.keys().map(|it| (it.top(), it.size())).collect();
        Self { set, bands, kinds: kinds.collect(), pieces }
    }

    pub(super) fn entry(&self, window: &Window) -> Work {
        let mut work = Work::default();
        for place in iproduct!(0..=ROWS, 1..=COLUMNS).unique_by(|&it| self.look(window, it)) {
            self.add_cell(&mut work, window, place, ALL_BANDS, ONCE);
        }
        work
    }

    /// The mean frame while everything moves.
    pub(super) fn frame(&self, window: &Window) -> Work {
        let mut work = Work::default();
        for place in self.movers(window) {
            let kind = window.tiles[place.0][place.1].kind;
            let frames = self.kinds[kind.index()].changes.len();
            let share = ONCE * self.set.activity(kind) / 100 / frames as u64;
            (0..frames).for_each(|it| self.add_frame(&mut work, window, &[place], it, share));
        }
        work
    }

    /// A frame in which everything changes at once.
    pub(super) fn peak(&self, window: &Window) -> Work {
        let (mut work, places) = (Work::default(), self.movers(window).collect_vec());
        for frame in BUSY_FRAMES {
            self.add_frame(&mut work, window, &places, frame, ONCE / BUSY_FRAMES.len() as u64);
        }
        work
    }

    /// While a figure passes once behind each thing that stands on a floor.
    pub(super) fn walk(&self, window: &Window) -> Work {
        let mut work = Work::default();
        for (row, column) in iproduct!(1..=ROWS, 1..COLUMNS) {
            let kind = window.tiles[row][column].kind.index();
            let open = ALL_BANDS & !self.kinds[kind].covered;
            if open & EDGE_BAND == 0 && !self.set.kinds[kind].scripts[FRONT].0.is_empty() {
                self.add_cell(&mut work, window, (row, column), open, ONCE);
                self.add_cell(&mut work, window, (row, column + 1), open, ONCE);
            }
        }
        work
    }

    /// The tiles at `places` come to their frame number `frame`, counted round.
    fn add_frame(
        &self,
        work: &mut Work,
        room: &Window,
        places: &[WindowCell],
        frame: usize,
        share: u64,
    ) {
        let mut window = room.clone();
        let mut asked = [[0; Window::COLUMNS + 1]; Window::ROWS];
        for &(row, column) in places {
            let tile = &mut window.tiles[row][column];
            let flat = &self.set.kinds[tile.kind.index()];
            let family = |state| flat.frames.frame(state) & FAMILY_BIT;
            let changes = self.kinds[tile.kind.index()].changes.iter();
            let changes = changes.filter(|it| family(it.0) == family(tile.state)).collect_vec();
            let &(state, [own, right, above]) = changes[frame % changes.len()];
            tile.state = state;
            if flat.is_direct {
                let last = flat.scripts[B].drawn(state, 0).pop();
                last.into_iter().for_each(|(it, _)| self.add_piece(work, it, MAX_HEIGHT, share));
                continue;
            }
            asked[row][column] |= own;
            asked[row][column + 1] |= right;
            asked[row - 1][column + 1] |= above;
        }
        for (row, column) in iproduct!(0..=ROWS, 1..=COLUMNS) {
            self.add_cell(work, &window, (row, column), asked[row][column], share);
        }
    }

    /// Cells for which this is the same are drawn once and then copied.
    fn look(&self, window: &Window, (row, column): WindowCell) -> (bool, Vec<(Kind, u8)>) {
        let tiles = [(row, column), (row, column - 1), (row + 1, column - 1)];
        let tiles = tiles.map(|(row, column)| window.tiles[row][column]);
        let open = on_screen(row, ALL_BANDS) & !self.kinds[tiles[0].kind.index()].covered;
        let look =
            |tile: &Tile| (tile.kind, self.set.kinds[tile.kind.index()].frames.frame(tile.state));
        let seen = 1 + usize::from(open != 0) + usize::from(open & EDGE_BAND);
        (row == 0, tiles[..seen].iter().map(look).collect())
    }

    fn add_cell(&self, work: &mut Work, window: &Window, place: WindowCell, asked: u8, share: u64) {
        let ((row, column), is_entry) = (place, asked == ALL_BANDS);
        let asked = on_screen(row, asked);
        if asked == 0 {
            return;
        }
        let [left, own] = [column - 1, column].map(|column| window.tiles[row][column]);
        let diagonal = window.tiles[row + 1][column - 1];
        let [left_facts, own_facts] = [left, own].map(|tile| &self.kinds[tile.kind.index()]);
        let groups = self.set.cell_groups(own.kind.index(), left.kind.index());
        let script_of =
            |tile: Tile, script: usize| &self.set.kinds[tile.kind.index()].scripts[script];

        let mut span = self.bands.span(asked);
        let is_direct =
            !is_entry && own_facts.leaves_bars_clear && asked & left_facts.door.unless == 0;
        let bars_line = script_of(left, B).rounded_bars_line(left.state).filter(|_| is_direct);
        span.end = bars_line.map_or(span.end, |line| line.min(span.end));
        let is_halved = bars_line.is_some() && left_facts.door.halves != halves::BOTH;
        work.shared_clocks += share * (CELL_CLOCKS + LINE_CLOCKS * span.len() as u64);
        let scripts = [(diagonal, C), (left, B), (own, OWN), (own, FRONT)];
        let first = if asked & !own_facts.covered != 0 { C } else { OWN };
        for &(tile, script) in &scripts[first..] {
            for (piece, bars_line) in script_of(tile, script).drawn(tile.state, groups) {
                let is_jamb = is_halved && script == B && bars_line.is_none();
                if span.start <= self.pieces[piece].0 && !is_jamb {
                    self.add_piece(work, piece, bars_line.unwrap_or(span.end).min(span.end), share);
                }
            }
        }
    }

    fn add_piece(&self, work: &mut Work, piece: PieceId, lines: usize, share: u64) {
        let (top, size) = self.pieces[piece];
        let size = size * lines.min(top + 1) as u64 / (top + 1) as u64;
        work.shared_clocks += share * (PIECE_CLOCKS + BYTE_CLOCKS * size);
        work.uses.push((piece, lines, share));
    }

    /// The tiles that move and show in the room.
    fn movers(&self, window: &Window) -> impl Iterator<Item = WindowCell> {
        let places = iproduct!(1..=ROWS, 0..=COLUMNS);
        places.filter(|&(row, column)| self.set.activity(window.tiles[row][column].kind) > 0)
    }
}

/// The strip shows only the lowest band.
fn on_screen(row: usize, bands: u8) -> u8 {
    if row == 0 { bands & EDGE_BAND } else { bands }
}
