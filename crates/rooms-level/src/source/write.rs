//! Writes a level as a person would.

use std::collections::BTreeMap;

use itertools::Itertools;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use super::file::Meaning;
use super::glyphs;
use crate::plan::Plan;
use crate::{COLUMNS, Kind, KindName, Kinds, Level, Pose, Room, RoomCell, RoomGrid, Side, Tile};

/// The text of a level file that reads back as `level`.
pub fn to_ron(level: &Level, kinds: &Kinds) -> String {
    let grid = RoomGrid::of(level);
    let legend = Legend::of(level, kinds);
    let mut lines = vec![
        format!("tile_set: {},", value(&level.tile_set, 0)),
        format!("start: {},", pose(level.start)),
    ];
    lines.extend(level.plans.get(&0).into_iter().flat_map(|it| plan("", it, "")));
    if level.plans.keys().any(|&start| start > 0) {
        let entries =
            (1..).zip(&level.checkpoints).flat_map(|(start, &at)| match level.plans.get(&start) {
                Some(it) => plan(&format!("({}, ", pose_keys(at)), it, ")"),
                None => vec![pose(at) + ","],
            });
        lines.extend(block("checkpoints: [", entries, "],"));
    } else if !level.checkpoints.is_empty() {
        lines.push(format!(
            "checkpoints: [{}],",
            level.checkpoints.iter().copied().map(pose).join(", ")
        ));
    }
    if level.corner != Kind::Wall {
        lines.push(format!("corner: {:?},", level.corner));
    }
    lines.extend(level.first_link.map(|plate| format!("first_link: {},", value(&plate, 0))));
    lines.extend(block("map: [", grid.rows.iter().map(|row| map_row(row)), "],"));
    if !legend.entries.is_empty() {
        let entries =
            legend.entries.iter().map(|(glyph, meaning)| format!("'{glyph}': {meaning:?},"));
        lines.extend(block("legend: {", entries, "},"));
    }
    let rooms =
        level.rooms.iter().flat_map(|(&number, content)| room(number, content, &grid, &legend));
    lines.extend(block("rooms: {", rooms, "},"));
    block("(", lines, ")").join("\n") + "\n"
}

fn room(number: u8, room: &Room, grid: &RoomGrid, legend: &Legend) -> Vec<String> {
    let glyphs: Vec<char> = (0..)
        .zip(room.tiles)
        .map(|(cell, _)| legend.glyphs[&RoomCell { room: number, cell }])
        .collect();
    let rows = glyphs.chunks(COLUMNS).map(|row| format!("\"{}\",", String::from_iter(row)));

    let mut more = String::new();
    for (side, on_map) in Side::ALL.into_iter().zip(grid.neighbours(number)) {
        let neighbour = room.neighbours[side as usize];
        if neighbour != on_map {
            more += &format!(", {}: {}", side.key(), neighbour.unwrap_or(0));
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

fn plan(before: &str, plan: &Plan, after: &str) -> Vec<String> {
    format!("{before}plan: {}{after},", value(plan, 2)).lines().map(str::to_owned).collect()
}

/// What lies deeper than `depth` stays on one line.
fn value(value: &impl Serialize, depth: usize) -> String {
    let style = PrettyConfig::new().depth_limit(depth).new_line("\n");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.to_string_pretty(value, style).expect("any part of a level can be written")
}

fn pose(pose: Pose) -> String {
    format!("({})", pose_keys(pose))
}

fn pose_keys(Pose { place, facing }: Pose) -> String {
    format!("room: {}, {}, facing: {facing:?}", place.room, cell(place.cell))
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
    glyphs: BTreeMap<RoomCell, char>,
}

impl Legend {
    fn of(level: &Level, kinds: &Kinds) -> Legend {
        let is_free = |letter| glyphs::tile(letter, kinds).is_none();
        let capitals = ('A'..).filter(|&letter| letter.is_uppercase() && is_free(letter));
        let targets: BTreeMap<RoomCell, char> =
            level.links.values().flatten().copied().sorted().dedup().zip(capitals).collect();
        let mut small_letters = ('a'..).filter(|&letter| letter.is_lowercase() && is_free(letter));

        let (mut named, mut others) = (Vec::new(), Vec::new());
        let mut glyphs = BTreeMap::new();
        for (place, tile) in level.tiles() {
            let names = level.links.get(&place).into_iter().flatten().map(|target| targets[target]);
            let tile = as_written(tile);
            let meaning = meaning(tile, names.collect(), kinds);
            let glyph = if let Some(&name) = targets.get(&place) {
                named.push((name, meaning));
                name
            } else if let Some(glyph) = glyphs::glyph(tile, kinds) {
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

/// Reading gives an exit its right half's state and its mark as an entrance.
fn as_written(tile: Tile) -> Tile {
    match tile.kind {
        Kind::ExitLeft => Tile::new(tile.kind, tile.state & !Tile::ENTRANCE),
        Kind::ExitRight => tile.kind.into(),
        _ => tile,
    }
}

fn meaning(tile: Tile, targets: String, kinds: &Kinds) -> Meaning {
    match (tile.kind, tile.state) {
        (Kind::Gate, 0) => Meaning::Gate,
        (Kind::Gate, Tile::GATE_OPEN) => Meaning::OpenGate,
        (Kind::ExitLeft, 0) => Meaning::Exit,
        (Kind::Opener, _) if !targets.is_empty() => Meaning::Opener(targets),
        (Kind::Closer, _) if !targets.is_empty() => Meaning::Closer(targets),
        (kind, state) => Meaning::Tile(KindName(kinds[kind].name.clone()), state),
    }
}
