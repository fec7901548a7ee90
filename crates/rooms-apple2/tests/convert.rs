//! The importer on made-up files. `cargo xtask verify` runs it on the real ones.

use std::collections::BTreeMap;

use rooms_apple2::{Error, Narrowing, TableError};
use rooms_level::{Kind, Tile};
use rooms_tileset::{TileSet, Window};

/// `count` images of random bytes, each one byte wide and as high as a gate's bars.
fn table(count: usize, random: &mut fastrand::Rng) -> Vec<u8> {
    let addresses = (0..=count).map(|image| (0x6000 + 2 * count + 3 + 10 * image) as u16);
    let mut bytes: Vec<u8> =
        [count as u8].into_iter().chain(addresses.flat_map(u16::to_le_bytes)).collect();
    for _ in 0..count {
        bytes.extend([1, 8].into_iter().chain((0..8).map(|_| random.u8(..))));
    }
    bytes
}

fn inputs() -> BTreeMap<String, Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut level = vec![0; 2304];
    level[0x840] = 1;
    let file = |path: String| match path.starts_with("Levels") {
        true => (path, level.clone()),
        false => (path.clone(), table(if path.contains("CHTAB") { 2 } else { 127 }, &mut random)),
    };
    rooms_apple2::inputs().into_iter().map(file).collect()
}

#[test]
fn both_narrowings_give_sets_that_load_and_draw() {
    for narrowing in [Narrowing::Seam, Narrowing::Drop] {
        let assets: BTreeMap<_, _> =
            rooms_apple2::convert(&inputs(), narrowing).unwrap().into_iter().collect();
        assert!(assets.contains_key("characters/chtab3-002.png"));
        assert!(assets.contains_key("levels/level14.ron"));
        for (name, has_arches) in [("dungeon", false), ("palace", true)] {
            let read =
                |path: &str| Ok::<_, std::io::Error>(assets[&format!("{name}/{path}")].clone());
            let set = TileSet::load(name, &read("tileset.ron").unwrap(), read).unwrap();
            assert_eq!(set.has(Kind::ArchSmall), has_arches);
            let window =
                Window { tiles: [[Tile::from(Kind::Gate); Window::COLUMNS]; Window::ROWS] };
            let room = set.compose(&window);
            assert_eq!((room.width(), room.height()), (240, 192));
            assert!(room.cells().any(|cell| cell.or_mask() != 0));
        }
    }
}

#[test]
fn a_missing_or_short_table_is_named() {
    let path = "Images/IMG.BGTAB2.PAL";
    let mut inputs = inputs();
    inputs.insert(path.into(), table(3, &mut fastrand::Rng::with_seed(1)));
    let error = rooms_apple2::convert(&inputs, Narrowing::Seam).unwrap_err();
    assert!(matches!(error, Error::Table(it, TableError::TooFew { found: 3, .. }) if it == path));
    inputs.remove(path);
    assert_eq!(
        rooms_apple2::convert(&inputs, Narrowing::Seam).unwrap_err().to_string(),
        format!("{path} is missing")
    );
}
