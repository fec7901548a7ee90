//! Turns the parts of a file into a level, and finds what stands in the way.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;
use ron_file::{Document, Error, Part};

use super::file::{self, Corner, File, Meaning};
use super::{CellSpans, glyphs};
use crate::plan::Plan;
use crate::{
    CELLS, COLUMNS, Guard, Kind, Kinds, Level, MAX_CHECKPOINTS, MAX_ROOMS, Pose, ROWS, Room,
    RoomCell, RoomGrid, Side, Tile,
};

type Span = Range<usize>;

pub(super) fn level(
    document: &Document,
    file: &File,
    kinds: &Kinds,
) -> Result<(Level, CellSpans), Vec<Error>> {
    let mut reader = Reader {
        document,
        file,
        kinds,
        legend: BTreeMap::new(),
        named: BTreeMap::new(),
        cells: CellSpans::new(),
        faults: Vec::new(),
    };
    reader.read_legend();
    let rooms = reader.rooms();
    let links = reader.links();
    let mut starts = reader.starts();
    let plans = reader.plans();
    if !reader.faults.is_empty() {
        return Err(reader.faults);
    }
    let mut level = Level {
        tile_set: file.tile_set.clone(),
        start: starts.remove(0),
        checkpoints: starts,
        corner: if file.corner == Some(Corner::Empty) { Kind::Empty } else { Kind::Wall },
        rooms,
        links,
        first_link: file.first_link,
        plans,
    };
    level.settle_exits();
    Ok((level, reader.cells))
}

/// After a fault, a method carries on with a stand-in, so that one run finds many.
struct Reader<'a> {
    document: &'a Document,
    file: &'a File,
    kinds: &'a Kinds,
    legend: BTreeMap<char, Tile>,
    /// Where the characters of the legend stand.
    named: BTreeMap<char, Vec<RoomCell>>,
    cells: CellSpans,
    faults: Vec<Error>,
}

impl<'a> Reader<'a> {
    fn read_legend(&mut self) {
        for (&glyph, meaning) in &self.file.legend {
            let path = ["legend", &glyph.to_string()];
            let tile = meaning.tile(|name| self.kinds.resolve(name, self.document, &path));
            let tile = tile.map_err(|fault| self.faults.push(fault)).unwrap_or(Kind::Floor.into());
            if !tile.can_start() {
                let (state, noun) = (tile.state, &self.kinds[tile.kind].noun);
                let message = format!("{state} is no state that the {noun} can start in");
                self.fault(self.part(&path).value_span(), message);
            }
            self.legend.insert(glyph, tile);
        }
    }

    fn rooms(&mut self) -> BTreeMap<u8, Room> {
        let grid = self.grid();
        let mut rooms = BTreeMap::new();
        for (&number, room) in &self.file.rooms {
            let part = self.part(&["rooms", &number.to_string()]);
            if !(1..=MAX_ROOMS).contains(&number) {
                self.fault(part.span(), format!("rooms are numbered from 1 to {MAX_ROOMS}"));
                continue;
            }
            let tiles = self.tiles(number, &room.rows, part);
            let neighbours = self.neighbours(grid.neighbours(number), room, part);
            let guard = room.guard.as_ref();
            let guard = guard.map(|guard| self.guard(guard, part.find(&["guard"]).value_span()));
            rooms.insert(number, Room { tiles, neighbours, guard });
        }
        rooms
    }

    fn grid(&mut self) -> RoomGrid {
        let mut placed = Vec::new();
        let rows = self.file.map.iter().zip(self.part(&["map"]).items()).map(|(row, part)| {
            let words = row.split_whitespace().map(|word| {
                let start = word.as_ptr().addr() - row.as_ptr().addr();
                self.room_on_map(word, || part.string_span(start..start + word.len()), &mut placed)
            });
            words.collect()
        });
        RoomGrid { rows: rows.collect() }
    }

    fn room_on_map(
        &mut self,
        word: &str,
        span: impl Fn() -> Span,
        placed: &mut Vec<u8>,
    ) -> Option<u8> {
        match word.parse() {
            _ if word == "." => {}
            Err(_) => self.fault(span(), "expected the number of a room, or `.` for none"),
            Ok(room) if placed.contains(&room) => self.fault_with_help(
                span(),
                format!("room {room} is on the map twice"),
                "where a grid will not do, give a room its `left`, `right`, `up` or `down`",
            ),
            Ok(room) => {
                placed.push(room);
                self.require_room(room, span());
                return Some(room);
            }
        }
        None
    }

    fn tiles(&mut self, room: u8, rows: &[String], part: Part) -> [Tile; CELLS] {
        let row_parts = part.find(&["rows"]).items().collect_vec();
        if rows.len() != ROWS {
            let span = row_parts.get(ROWS).map_or(part.span(), |row| row.value_span());
            self.fault(span, format!("a room has {ROWS} rows, but room {room} has {}", rows.len()));
        }
        let mut tiles = [Tile::from(Kind::Empty); CELLS];
        for (row, (glyphs, part)) in rows.iter().zip(row_parts).take(ROWS).enumerate() {
            self.check_length(glyphs, part);
            for (column, (at, glyph)) in glyphs.char_indices().take(COLUMNS).enumerate() {
                let place = RoomCell::new(room, row, column);
                self.cells.insert(place, character(part, at, glyph));
                tiles[usize::from(place.cell)] = self.tile(glyph, place);
            }
        }
        tiles
    }

    fn tile(&mut self, glyph: char, place: RoomCell) -> Tile {
        if let Some(&tile) = self.legend.get(&glyph) {
            self.named.entry(glyph).or_default().push(place);
            return tile;
        }
        glyphs::tile(glyph, self.kinds).unwrap_or_else(|| {
            let help = match glyph {
                _ if glyph.is_whitespace() => "an empty cell is a plain space".to_owned(),
                _ => format!("say what it is in the legend, such as `{glyph:?}: Gate`"),
            };
            let span = self.cells[&place].clone();
            self.fault_with_help(span, format!("unknown tile {glyph:?}"), help);
            Kind::Empty.into()
        })
    }

    fn check_length(&mut self, row: &str, part: Part) {
        let length = row.chars().count();
        if length != COLUMNS {
            // A short row is at fault where its closing quote stands.
            let (at, glyph) = row.char_indices().nth(COLUMNS).unwrap_or((row.len(), '"'));
            let message = format!("a row has {COLUMNS} tiles, but this one has {length}");
            self.fault(character(part, at, glyph), message);
        }
    }

    fn neighbours(
        &mut self,
        on_map: [Option<u8>; 4],
        room: &file::Room,
        part: Part,
    ) -> [Option<u8>; 4] {
        let stated = [room.left, room.right, room.up, room.down];
        Side::ALL.map(|side| match stated[side as usize] {
            None => on_map[side as usize],
            Some(0) => None,
            Some(room) => {
                self.require_room(room, part.find(&[side.key()]).value_span());
                Some(room)
            }
        })
    }

    fn guard(&mut self, guard: &file::Guard, span: Span) -> Guard {
        let &file::Guard { row, column, facing, skill } = guard;
        if skill > Guard::MAX_SKILL {
            let message = format!("a guard's skill is 0 to {}, not {skill}", Guard::MAX_SKILL);
            self.fault(span.clone(), message);
        }
        Guard { cell: self.cell(row, column, span), facing, skill }
    }

    fn links(&mut self) -> BTreeMap<RoomCell, Vec<RoomCell>> {
        let mut links = BTreeMap::new();
        for (glyph, meaning) in &self.file.legend {
            let is_plate = self.legend[glyph].kind.is_plate();
            let Some(plates) = self.named.get(glyph).filter(|_| is_plate).cloned() else {
                continue;
            };
            let targets = match meaning {
                Meaning::Opener(names) | Meaning::Closer(names) => {
                    self.targets(names, plates[0], self.part(&["legend", &glyph.to_string()]))
                }
                _ => Vec::new(),
            };
            links.extend(plates.into_iter().map(|plate| (plate, targets.clone())));
        }
        links
    }

    fn targets(&mut self, names: &str, plate: RoomCell, part: Part) -> Vec<RoomCell> {
        if names.is_empty() {
            let help = "name its gates in the legend, as in `Opener(\"AB\")`; `Tile(Opener, 0)` is a dummy";
            self.fault_with_help(self.cells[&plate].clone(), "this plate has no target", help);
        }
        let mut targets = Vec::new();
        for (at, name) in names.char_indices().unique_by(|&(_, name)| name) {
            let message = match (self.legend.get(&name), self.named.get(&name)) {
                (None, _) => format!("the plate's target {name:?} is not in the legend"),
                (Some(tile), _) if !tile.kind.is_target() => {
                    let noun = &self.kinds[tile.kind].noun;
                    format!("a plate works gates and exits, but {name:?} is the {noun}")
                }
                (_, None) => format!("the plate's target {name:?} stands in no room"),
                (_, Some(places)) => {
                    targets.extend(places);
                    continue;
                }
            };
            self.fault(character(part, at, name), message);
        }
        targets
    }

    fn starts(&mut self) -> Vec<Pose> {
        let checkpoints = self.file.checkpoints.iter().zip(self.part(&["checkpoints"]).items());
        let mut starts = [(&self.file.start, self.part(&["start"]))].into_iter().chain(checkpoints);
        let poses = starts.by_ref().take(1 + MAX_CHECKPOINTS).map(|(start, part)| {
            self.require_room(start.room, part.value_span());
            let cell = self.cell(start.row, start.column, part.value_span());
            Pose { place: RoomCell { room: start.room, cell }, facing: start.facing }
        });
        let poses = poses.collect();
        if let Some((_, part)) = starts.next() {
            let message = format!("a level can have {MAX_CHECKPOINTS} checkpoints at most");
            self.fault(part.value_span(), message);
        }
        poses
    }

    fn plans(&mut self) -> BTreeMap<usize, Plan> {
        if self.file.start.plan.is_some() {
            let span = self.part(&["start", "plan"]).span();
            self.fault(span, "the level's `plan` stands beside `start`, not inside it");
        }
        let later = self.file.checkpoints.iter().map(|checkpoint| &checkpoint.plan);
        let plans = [&self.file.plan].into_iter().chain(later).enumerate();
        plans.filter_map(|(start, plan)| Some((start, plan.clone()?))).collect()
    }

    fn cell(&mut self, row: u8, column: u8, span: Span) -> u8 {
        if usize::from(row) < ROWS && usize::from(column) < COLUMNS {
            return row * COLUMNS as u8 + column;
        }
        let help =
            format!("rows count from 0 to {} and columns from 0 to {}", ROWS - 1, COLUMNS - 1);
        self.fault_with_help(span, format!("row {row}, column {column} is outside the room"), help);
        0
    }

    fn require_room(&mut self, room: u8, span: Span) {
        if !self.file.rooms.contains_key(&room) {
            self.fault(span, format!("there is no room {room}"));
        }
    }

    fn part(&self, path: &[&str]) -> Part<'a> {
        self.document.root().find(path)
    }

    fn fault(&mut self, span: Span, message: impl Into<String>) {
        self.faults.push(self.document.error(span, message));
    }

    fn fault_with_help(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.faults.push(self.document.error(span, message).with_help(help));
    }
}

/// Where `glyph` is written, which starts at byte `at` of the string in `part`.
fn character(part: Part, at: usize, glyph: char) -> Span {
    part.string_span(at..at + glyph.len_utf8())
}
