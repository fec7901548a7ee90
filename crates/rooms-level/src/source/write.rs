//! Writes a level as a person would.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::file::Meaning;
use super::glyphs;
use crate::{COLUMNS, Kind, Layout, Level, Place, Pose, Room, Side, Tile};

/// The text of a level file that reads back as `level`.
pub fn to_ron(level: &Level) -> String {
    let layout = Layout::of(level);
    let legend = Legend::of(level);
    let mut lines = vec![
        format!(
            "tile_set: {},",
            ron::to_string(&level.tile_set).expect("any string can be written")
        ),
        format!("start: {},", pose(level.start)),
    ];
    if !level.checkpoints.is_empty() {
        lines.push(format!(
            "checkpoints: [{}],",
            level.checkpoints.iter().copied().map(pose).join(", ")
        ));
    }
    if level.corner != Kind::Wall {
        lines.push(format!("corner: {:?},", level.corner));
    }
    lines.extend(block("map: [", layout.rows.iter().map(|row| map_row(row)), "],"));
    if !legend.entries.is_empty() {
        let entries =
            legend.entries.iter().map(|(glyph, meaning)| format!("'{glyph}': {meaning:?},"));
        lines.extend(block("legend: {", entries, "},"));
    }
    let rooms =
        level.rooms.iter().flat_map(|(&number, content)| room(number, content, &layout, &legend));
    lines.extend(block("rooms: {", rooms, "},"));
    block("(", lines, ")").join("\n") + "\n"
}

fn room(number: u8, room: &Room, layout: &Layout, legend: &Legend) -> Vec<String> {
    let glyphs: Vec<char> = (0..)
        .zip(room.tiles)
        .map(|(cell, _)| legend.glyphs[&Place { room: number, cell }])
        .collect();
    let rows = glyphs.chunks(COLUMNS).map(|row| format!("\"{}\",", String::from_iter(row)));

    let mut more = String::new();
    for (side, on_map) in Side::ALL.into_iter().zip(layout.neighbours(number)) {
        let neighbour = room.neighbours[side as usize];
        if neighbour != on_map {
            more += &format!(", {side:?}: {}", neighbour.unwrap_or(0)).to_lowercase();
        }
    }
    if let Some(guard) = room.guard {
        more += &format!(
            ", guard: ({}, facing: {:?}, skill: {})",
            cell(guard.cell),
            guard.facing,
            guard.skill
        );
    }
    block(&format!("{number}: (rows: ["), rows, &format!("]{more}),"))
}

fn map_row(row: &[Option<u8>]) -> String {
    let words = row.iter().map(|room| room.map_or(" .".to_owned(), |room| format!("{room:2}")));
    format!("\"{}\",", words.format(" "))
}

fn pose(Pose { place, facing }: Pose) -> String {
    format!("(room: {}, {}, facing: {facing:?})", place.room, cell(place.cell))
}

fn cell(cell: u8) -> String {
    format!("row: {}, column: {}", usize::from(cell) / COLUMNS, usize::from(cell) % COLUMNS)
}

fn block(opening: &str, lines: impl IntoIterator<Item = String>, closing: &str) -> Vec<String> {
    let indented = lines.into_iter().map(|line| format!("    {line}"));
    [opening.to_owned()].into_iter().chain(indented).chain([closing.to_owned()]).collect()
}

/// A character for every cell: capitals for targets, and small letters for plates and rare tiles.
struct Legend {
    entries: Vec<(char, Meaning)>,
    glyphs: BTreeMap<Place, char>,
}

impl Legend {
    fn of(level: &Level) -> Legend {
        let capitals = ('A'..).filter(|letter| letter.is_uppercase());
        let targets: BTreeMap<Place, char> =
            level.links.values().flatten().copied().sorted().dedup().zip(capitals).collect();
        let mut small_letters = ('a'..).filter(|letter| letter.is_lowercase());

        let (mut named, mut others) = (Vec::new(), Vec::new());
        let mut glyphs = BTreeMap::new();
        for (place, tile) in level.tiles() {
            let names = level.links.get(&place).into_iter().flatten().map(|target| targets[target]);
            let meaning = meaning(tile, names.collect());
            let glyph = if let Some(&name) = targets.get(&place) {
                named.push((name, meaning));
                name
            } else if let Some(glyph) = glyphs::glyph(meaning.tile()) {
                glyph
            } else if let Some(&(glyph, _)) = others.iter().find(|(_, known)| *known == meaning) {
                glyph
            } else {
                let glyph = small_letters.next().expect("there are more small letters than cells");
                others.push((glyph, meaning));
                glyph
            };
            glyphs.insert(place, glyph);
        }
        named.extend(others);
        Legend { entries: named, glyphs }
    }
}

fn meaning(tile: Tile, targets: String) -> Meaning {
    match (tile.kind, tile.state) {
        (Kind::Gate, 0) => Meaning::Gate,
        (Kind::Gate, Tile::GATE_OPEN) => Meaning::OpenGate,
        (Kind::ExitLeft, 0 | Tile::ENTRANCE) => Meaning::Exit,
        (Kind::ExitLeft, state) => Meaning::Tile(Kind::ExitLeft, state & !Tile::ENTRANCE),
        (Kind::ExitRight, _) => Meaning::Tile(Kind::ExitRight, 0),
        (Kind::Opener, _) if !targets.is_empty() => Meaning::Opener(targets),
        (Kind::Closer, _) if !targets.is_empty() => Meaning::Closer(targets),
        (kind, state) => Meaning::Tile(kind, state),
    }
}
