//! The characters that need no legend. Letters are left free, to name gates and plates.

use crate::{Kind, Kinds, Tile};

const GLYPHS: [(char, Kind, u8); 41] = [
    (' ', Kind::Empty, 0),
    ('.', Kind::Empty, 1),
    (':', Kind::Empty, 2),
    ('0', Kind::Empty, 3),
    ('_', Kind::Floor, 0),
    ('-', Kind::Floor, 1),
    ('=', Kind::Floor, 2),
    ('#', Kind::Wall, 0),
    ('$', Kind::Wall, 1),
    ('|', Kind::Posts, 0),
    ('!', Kind::PillarFoot, 0),
    ('?', Kind::PillarTop, 0),
    ('*', Kind::Torch, 0),
    (',', Kind::Rubble, 0),
    ('&', Kind::Bones, 0),
    ('/', Kind::Sword, 0),
    ('@', Kind::Mirror, 0),
    ('~', Kind::Loose, 0),
    ('^', Kind::Spikes, 0),
    ('%', Kind::Slicer, 0),
    ('+', Kind::Gate, 0),
    ('[', Kind::ExitLeft, 0),
    (']', Kind::ExitRight, 0),
    ('{', Kind::WindowLeft, 0),
    ('}', Kind::WindowRight, 0),
    (';', Kind::ArchColumn, 0),
    ('`', Kind::ArchCapital, 0),
    ('\'', Kind::ArchSmall, 0),
    ('(', Kind::ArchLeft, 0),
    (')', Kind::ArchRight, 0),
    ('1', Kind::Flask, 1 << Tile::POTION_SHIFT),
    ('2', Kind::Flask, 2 << Tile::POTION_SHIFT),
    ('3', Kind::Flask, 3 << Tile::POTION_SHIFT),
    ('4', Kind::Flask, 4 << Tile::POTION_SHIFT),
    ('5', Kind::Flask, 5 << Tile::POTION_SHIFT),
    ('7', Kind::Panel, 0),
    ('8', Kind::Panel, 1),
    ('9', Kind::Panel, 2),
    ('<', Kind::PanelFloor, 0),
    ('6', Kind::PanelFloor, 1),
    ('>', Kind::PanelFloor, 2),
];

pub(crate) fn tile(glyph: char, kinds: &Kinds) -> Option<Tile> {
    all(kinds).find(|&(other, _)| other == glyph).map(|(_, tile)| tile)
}

pub(super) fn glyph(tile: Tile, kinds: &Kinds) -> Option<char> {
    all(kinds).find(|&(_, other)| other == tile).map(|(glyph, _)| glyph)
}

fn all(kinds: &Kinds) -> impl Iterator<Item = (char, Tile)> {
    let built_in = GLYPHS.iter().map(|&(glyph, kind, state)| (glyph, Tile::new(kind, state)));
    built_in.chain(kinds.all().filter_map(|kind| Some((kinds[kind].glyph?, kind.into()))))
}
