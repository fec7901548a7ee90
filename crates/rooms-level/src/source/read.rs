//! Turns the parts of a file into a level, and finds what stands in the way.

use std::collections::BTreeMap;

use itertools::Itertools;
use ron_file::{Document, Error};

use super::file::{self, File, Meaning};
use super::glyphs;
use super::spans::{RoomSpans, Span, Spans, Text};
use crate::{
    CELLS, COLUMNS, Guard, Kind, Layout, Level, MAX_CHECKPOINTS, MAX_ROOMS, Place, Pose, ROWS,
    Room, Side, Tile,
};

pub(super) fn level(document: &Document, spans: &Spans, file: &File) -> Result<Level, Vec<Error>> {
    let mut reader = Reader {
        document,
        spans,
        file,
        legend: BTreeMap::new(),
        named: BTreeMap::new(),
        faults: Vec::new(),
    };
    reader.read_legend();
    let rooms = reader.rooms();
    let links = reader.links();
    let mut starts = reader.starts();
    if !reader.faults.is_empty() {
        return Err(reader.faults);
    }
    let mut level = Level {
        tile_set: file.tile_set.clone(),
        start: starts.remove(0),
        checkpoints: starts,
        corner: file.corner.unwrap_or(Kind::Wall),
        rooms,
        links,
    };
    level.settle_exits();
    Ok(level)
}

/// After a fault, a method carries on with a stand-in, so that one run finds many.
struct Reader<'a> {
    document: &'a Document,
    spans: &'a Spans,
    file: &'a File,
    legend: BTreeMap<char, &'a Meaning>,
    /// Where the characters of the legend stand.
    named: BTreeMap<char, Vec<Place>>,
    faults: Vec<Error>,
}

impl Reader<'_> {
    fn read_legend(&mut self) {
        for ((glyph, meaning), (key, value)) in self.file.legend.0.iter().zip(&self.spans.legend) {
            if self.legend.insert(*glyph, meaning).is_some() {
                self.fault(key, format!("the legend has {glyph:?} twice"));
            }
            let tile = meaning.tile();
            if !tile.can_start() {
                self.fault(
                    value,
                    format!("{} is no state that the {} can start in", tile.state, tile.kind),
                );
            }
        }
    }

    fn rooms(&mut self) -> BTreeMap<u8, Room> {
        let layout = self.layout();
        let mut rooms = BTreeMap::new();
        for ((number, room), spans) in self.file.rooms.0.iter().zip(&self.spans.rooms) {
            if !(1..=MAX_ROOMS).contains(number) {
                self.fault(&spans.key, format!("rooms are numbered from 1 to {MAX_ROOMS}"));
            } else if rooms.contains_key(number) {
                self.fault(&spans.key, format!("there are two rooms {number}"));
            } else {
                let tiles = self.tiles(*number, &room.rows, spans);
                let neighbours = self.neighbours(layout.neighbours(*number), room, spans);
                let guard = room.guard.as_ref().map(|guard| self.guard(guard, &spans.guard));
                rooms.insert(*number, Room { tiles, neighbours, guard });
            }
        }
        rooms
    }

    fn layout(&mut self) -> Layout {
        let mut placed = Vec::new();
        let rows = self.file.map.iter().zip(&self.spans.map).map(|(row, text)| {
            let words = row.split_whitespace().map(|word| {
                let start = word.as_ptr().addr() - row.as_ptr().addr();
                self.room_on_map(word, &text.part(start..start + word.len()), &mut placed)
            });
            words.collect()
        });
        Layout { rows: rows.collect() }
    }

    fn room_on_map(&mut self, word: &str, span: &Span, placed: &mut Vec<u8>) -> Option<u8> {
        match word.parse() {
            _ if word == "." => {}
            Err(_) => self.fault(span, "expected the number of a room, or `.` for none"),
            Ok(room) if placed.contains(&room) => self.fault_with_help(
                span,
                format!("room {room} is on the map twice"),
                "where a grid will not do, give a room its `left`, `right`, `up` or `down`",
            ),
            Ok(room) => {
                placed.push(room);
                self.require_room(room, span);
                return Some(room);
            }
        }
        None
    }

    fn tiles(&mut self, room: u8, rows: &[String], spans: &RoomSpans) -> [Tile; CELLS] {
        if rows.len() != ROWS {
            let span = spans.rows.get(ROWS).map_or(&spans.key, |text| &text.whole);
            self.fault(span, format!("a room has {ROWS} rows, but room {room} has {}", rows.len()));
        }
        let mut tiles = [Tile::from(Kind::Empty); CELLS];
        for (row, (glyphs, text)) in rows.iter().zip(&spans.rows).take(ROWS).enumerate() {
            self.check_length(glyphs, text);
            for (column, glyph) in glyphs.chars().take(COLUMNS).enumerate() {
                let cell = row * COLUMNS + column;
                if let Some(meaning) = self.legend.get(&glyph) {
                    tiles[cell] = meaning.tile();
                    self.named.entry(glyph).or_default().push(Place { room, cell: cell as u8 });
                } else if let Some(tile) = glyphs::tile(glyph) {
                    tiles[cell] = tile;
                } else {
                    let help = match glyph {
                        _ if glyph.is_whitespace() => "an empty cell is a plain space".to_owned(),
                        _ => format!("say what it is in the legend, such as `{glyph:?}: Gate`"),
                    };
                    self.fault_with_help(
                        &text.character(column),
                        format!("unknown tile {glyph:?}"),
                        help,
                    );
                }
            }
        }
        tiles
    }

    fn check_length(&mut self, row: &str, text: &Text) {
        let length = row.chars().count();
        if length != COLUMNS {
            // A short row is at fault where its closing quote stands.
            let span = if length < COLUMNS {
                text.part(row.len()..row.len() + 1)
            } else {
                text.character(COLUMNS)
            };
            self.fault(&span, format!("a row has {COLUMNS} tiles, but this one has {length}"));
        }
    }

    fn neighbours(
        &mut self,
        on_map: [Option<u8>; 4],
        room: &file::Room,
        spans: &RoomSpans,
    ) -> [Option<u8>; 4] {
        let stated = [room.left, room.right, room.up, room.down];
        Side::ALL.map(|side| match stated[side as usize] {
            None => on_map[side as usize],
            Some(0) => None,
            Some(room) => {
                self.require_room(room, &spans.neighbours[side as usize]);
                Some(room)
            }
        })
    }

    fn guard(&mut self, guard: &file::Guard, span: &Span) -> Guard {
        if guard.skill > Guard::MAX_SKILL {
            self.fault(
                span,
                format!("a guard's skill is 0 to {}, not {}", Guard::MAX_SKILL, guard.skill),
            );
        }
        Guard {
            cell: self.cell(guard.row, guard.column, span),
            facing: guard.facing,
            skill: guard.skill,
        }
    }

    fn links(&mut self) -> BTreeMap<Place, Vec<Place>> {
        let mut links = BTreeMap::new();
        let entries = self.file.legend.0.iter().zip(&self.spans.legend);
        for ((glyph, meaning), (_, span)) in entries.unique_by(|((glyph, _), _)| glyph) {
            let Some(plates) =
                self.named.get(glyph).filter(|_| meaning.tile().kind.is_plate()).cloned()
            else {
                continue;
            };
            let targets =
                meaning.targets().map_or(Vec::new(), |names| self.targets(names, plates[0], span));
            links.extend(plates.into_iter().map(|plate| (plate, targets.clone())));
        }
        links
    }

    fn targets(&mut self, names: &str, plate: Place, span: &Span) -> Vec<Place> {
        if names.is_empty() {
            let help = "name its gates in the legend, as in `Opener(\"AB\")`; `Tile(Opener, 0)` is a dummy";
            self.fault_with_help(&self.spans.cell(plate), "this plate has no target", help);
        }
        let text = Text::new(self.document, span.clone(), names);
        let mut targets = Vec::new();
        for (at, name) in names.char_indices().unique_by(|&(_, name)| name) {
            let span = text.part(at..at + name.len_utf8());
            match (self.legend.get(&name).map(|meaning| meaning.tile().kind), self.named.get(&name))
            {
                (None, _) => {
                    self.fault(&span, format!("the plate's target {name:?} is not in the legend"))
                }
                (Some(kind), _) if !kind.is_target() => {
                    self.fault(
                        &span,
                        format!("a plate works gates and exits, but {name:?} is the {kind}"),
                    );
                }
                (_, None) => {
                    self.fault(&span, format!("the plate's target {name:?} stands in no room"))
                }
                (_, Some(places)) => targets.extend(places),
            }
        }
        targets
    }

    fn starts(&mut self) -> Vec<Pose> {
        if let Some(span) = self.spans.starts.get(1 + MAX_CHECKPOINTS) {
            self.fault(span, format!("a level can have {MAX_CHECKPOINTS} checkpoints at most"));
        }
        let starts =
            [&self.file.start].into_iter().chain(&self.file.checkpoints).zip(&self.spans.starts);
        let poses = starts.take(1 + MAX_CHECKPOINTS).map(|(start, span)| {
            self.require_room(start.room, span);
            let cell = self.cell(start.row, start.column, span);
            Pose { place: Place { room: start.room, cell }, facing: start.facing }
        });
        poses.collect()
    }

    fn cell(&mut self, row: u8, column: u8, span: &Span) -> u8 {
        if usize::from(row) < ROWS && usize::from(column) < COLUMNS {
            return row * COLUMNS as u8 + column;
        }
        let help =
            format!("rows count from 0 to {} and columns from 0 to {}", ROWS - 1, COLUMNS - 1);
        self.fault_with_help(span, format!("row {row}, column {column} is outside the room"), help);
        0
    }

    fn require_room(&mut self, room: u8, span: &Span) {
        if !self.file.rooms.0.iter().any(|&(number, _)| number == room) {
            self.fault(span, format!("there is no room {room}"));
        }
    }

    fn fault(&mut self, span: &Span, message: impl Into<String>) {
        self.faults.push(self.document.error(span.clone(), message));
    }

    fn fault_with_help(
        &mut self,
        span: &Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.faults.push(self.document.error(span.clone(), message).with_help(help));
    }
}
