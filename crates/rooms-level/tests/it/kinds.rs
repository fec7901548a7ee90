//! Kinds that a project adds.

use rooms_level::{CustomKindError, Kind, Kinds, RoomCell, Source, Tile, ram};

fn add(kinds: &mut Kinds, name: &str, entry: &str) -> Result<Kind, CustomKindError> {
    kinds.add(name, &ron_file::parse("kind", entry.as_bytes()).unwrap())
}

#[test]
fn a_custom_kind_is_read_written_and_packed() {
    let mut kinds = Kinds::default();
    let coin = add(&mut kinds, "GoldCoin", "(glyph: 'a')").unwrap();
    let chest = add(&mut kinds, "Chest", "()").unwrap();
    let text = r#"(tile_set: "set", start: (room: 1, row: 1, column: 0, facing: Right),
        legend: {'c': Tile(Chest, 0), 'o': Tile(GoldCoin, 2), 'G': Gate, 'g': Opener("G")},
        rooms: {1: (rows: ["          ", "_aco_g_G__", "__________"])})"#;
    let parse = |text: &str| Source::parse("level.ron", text, &kinds).unwrap().level;
    let level = parse(text);
    let tiles = [1, 2, 3].map(|column| level[RoomCell::new(1, 1, column)]);
    assert_eq!(tiles, [coin.into(), chest.into(), Tile::new(coin, 2)]);
    assert_eq!(parse(&rooms_level::to_ron(&level, &kinds)), level);
    assert_eq!(
        rooms_level::pack(&[(&level, 0)]).unpack(0)[ram::room_offset(1) + 11..][..3],
        [30, 31, 30]
    );
    assert!(ram::include(&kinds).contains("KIND_GOLD_COIN"));
}

#[test]
fn a_kind_that_cannot_be_is_refused_at_its_key() {
    for (name, entry, key, message) in [
        ("gold coin", "()", None, "a capital, then letters and digits"),
        ("Gate", "()", None, "there is a KIND_GATE already"),
        ("Count", "()", None, "there is a KIND_COUNT already"),
        ("Coin", "(glyph: '$')", Some("glyph"), "'$' stands for the wall already"),
        ("Coin", "(glyph: '\\t')", Some("glyph"), "cannot be written plainly"),
        ("Coin", "(animation: Cycle(states: 1, frames: 1))", Some("animation"), "2 states or more"),
        ("Coin", "(animation: Cycle(states: 2, frames: 0))", Some("animation"), "1 to 127 frames"),
        ("Coin", "(animation: Routine(\"a b\"))", Some("animation"), "is not a global label"),
        ("Coin", "(floor: true, barrier: Solid)", Some("floor"), "no floor to stand on"),
        ("Coin", "(floor: false, fragile: true)", Some("floor"), "cannot be fragile"),
    ] {
        let error = add(&mut Kinds::default(), name, entry).unwrap_err();
        assert!(error.key == key && error.to_string().contains(message), "{error:?}");
    }
    let mut kinds = Kinds::default();
    let added = (0..20).map(|index| add(&mut kinds, &format!("Coin{index}"), "()"));
    assert_eq!(added.flatten().count(), 18);
}
