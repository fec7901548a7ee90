//! What cannot be converted is refused by name.

use itertools::Itertools;

use crate::converting::saved_files;
use crate::{file, message, open};

/// Converts the saved map after an edit of one of its files.
#[track_caller]
fn check_with(keys: &str, name: &str, edits: &[(&str, &str)], expected: &[&str]) {
    let mut files = saved_files();
    let (_, bytes) = files.iter_mut().find(|it| it.0 == name).unwrap();
    for (old, new) in edits {
        let text = str::from_utf8(bytes).unwrap();
        assert!(text.contains(old), "no `{old}` in {name}");
        *bytes = text.replacen(old, new, 1).into_bytes();
    }
    let source = if name.ends_with(".tmx") { name } else { "csv.tmx" };
    let (_root, project) =
        open(&format!(r#"maps: {{"cave": (source: "{source}", {keys})}}"#), &files);
    let text = message(&project.err().expect("it is refused"));
    assert!(expected.iter().all(|it| text.contains(it)), "no {expected:?} in:\n{text}");
}

#[track_caller]
fn check(old: &str, new: &str, expected: &[&str]) {
    check_with("", "csv.tmx", &[(old, new)], expected);
}

#[track_caller]
fn check_tile_set(old: &str, new: &str, expected: &[&str]) {
    check_with("", "ground.tsx", &[(old, new)], expected);
}

#[test]
fn maps_that_the_machine_cannot_show() {
    check("orthogonal", "isometric", &["csv.tmx", "isometric"]);
    check(r#"infinite="0""#, r#"infinite="1""#, &["the map is infinite"]);
    check(r#"tilewidth="12""#, r#"tilewidth="16""#, &["tiles of 16 x 12", "6, 12, 18"]);
    check(r#"tileheight="12""#, r#"tileheight="0""#, &["tiles of 12 x 0"]);
    check(r#"name="Decor""#, r#"name="Decor" opacity="0.5""#, &["`Group`", "`Decor`", "opacity"]);
    check(r#"name="Ground""#, r#"name="Ground" offsetx="3""#, &["`Ground`", "an offset"]);
    check("<group ", r#"<imagelayer name="Sky"/><group "#, &["`Sky`", "an image layer"]);
}

#[test]
fn screens_that_do_not_fit() {
    let check = |keys, expected| check_with(keys, "csv.tmx", &[], &[expected]);
    check("screen: (3, 4)", "not whole screens of 3 x 4");
    check("screen: (0, 4)", "does not fit");
    check("screen: (8, 4), at: (198, 0)", "there is room for 7 x 21");
    check("at: (4, 0)", "a multiple of 6");
    check("format: ColorAce, at: (0, 1)", "must be even");
    check("format: Sprites", "cannot have the format Sprites");
    check("format: Rgb", "tile 0 of `ground`");
    check(r#"more: ["none.tmx"]"#, "none.tmx");
}

#[test]
fn tiles_that_cannot_be_converted() {
    check_tile_set(r#"value="25""#, r#"value="256""#, &["tile 2 of `ground`", "`points` is 256"]);
    check_tile_set(r#"name="_note""#, r#"name="note""#, &["`note` is neither"]);
    check_tile_set(r#"duration="30""#, r#"duration="0""#, &["tile 3", "lasts 0 ms"]);
    check_tile_set(r#"tileid="5""#, r#"tileid="50""#, &["frame with tile 50", "no such tile"]);
    check_tile_set(r#"margin="1""#, r#"margin="9""#, &["3 columns, but ground.png has 2"]);
    check_tile_set(r#"margin="1""#, r#"margin="99""#, &["lies outside ground.png"]);
    check_tile_set(r#"type="gem""#, r#"type="wall count""#, &["`cave_tile_wall_count`"]);
    check_tile_set("ground.png", "lost.png", &["lost.png"]);
    check_tile_set("ground.png", "bat.tx", &["bat.tx"]);
    check("7,0,7,", "7,0,4,", &["column 2, row 1", "so is a tile below it"]);
    check("7,0,7,", "7,0,77,", &["column 2, row 1", "no such tile"]);
}

#[test]
fn slips_that_would_give_another_map() {
    let solid = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;
    check("<data ", &format!("{solid}<data "), &["in the layer", "its property `solid`"]);
    check_tile_set("<image ", &format!("{solid}<image "), &["`ground`", "its property `solid`"]);
    check_tile_set(
        r#"name="shiny""#,
        r#"name="Solid""#,
        &["`cave_flag_Solid` and `cave_flag_solid`"],
    );
    check_tile_set(
        r#"name="points""#,
        r#"name="solid""#,
        &["`cave_flag_solid` and `cave_tiles_solid`"],
    );
    check(r#"firstgid="1""#, r#"firstgid="2""#, &["`Ground`", "has the tile 1"]);
    check(r#"firstgid="1""#, r#"firstgid="0""#, &["`firstgid` is 0"]);
    check(r#"x="14""#, r#"x="NaN""#, &["the object 1", "not a number"]);
    check_tile_set(r#"id="2""#, r#"id="0""#, &["at line 10", "tile 0 comes twice"]);
    check_tile_set(r#"id="2""#, r#"id="6""#, &["there is no tile 6"]);
    check_tile_set(r#"name="points""#, r#"name="shiny""#, &["`shiny` comes twice"]);
    check_tile_set("<properties>", r#"<property name="a"/><properties>"#, &["must stand inside"]);
    check_tile_set(r#"columns="3""#, r#"columns="2""#, &["has 2 columns, but ground.png has 3"]);
}

#[test]
fn objects_that_cannot_be_converted() {
    check("<point/>", "<ellipse/>", &["the object 1 `start`", "an ellipse"]);
    check(r#"name="start""#, "", &["the object 1", "no class"]);
    check(r#"x="14""#, r#"x="1e30""#, &["outside the map"]);
    check(r#"x="60""#, r#"x="60" rotation="90""#, &["the object 2", "rotation"]);
}

#[test]
fn damaged_files() {
    check("7,0,7,", "7,0,", &["at line", "`Decor`", "fewer than its 32 cells"]);
    check("7,0,7,", "7,x,7,", &["`x` is not the number of a tile"]);
    check("</map>", "", &["ends too early"]);
    check("<?xml", "{", &["JSON"]);
    check("ground.tsx", "lost.tsx", &["lost.tsx"]);
    check_with("", "zstd.tmx", &[("KLUv", "AAAA")], &["its zstd data is damaged"]);
    check_with("", "bat.tx", &[("<object ", r#"<object template="bat.tx" "#)], &["limit of 64"]);
}

#[test]
fn a_map_that_is_cut_off_anywhere() {
    let whole = include_bytes!("../tiled/zlib.tmx");
    for length in (0..whole.len() - 2).step_by(23) {
        let files = [saved_files(), vec![file("cut.tmx", &whole[..length])]].concat();
        let (_root, project) = open(r#"maps: {"cave": (source: "cut.tmx")}"#, &files);
        assert!(message(&project.err().unwrap()).contains("cut.tmx"));
    }
}

#[test]
fn more_than_the_limits() {
    let many =
        |count: usize, text: &str| (0..count).map(|it| text.replace('#', &it.to_string())).join("");
    let size = r#"width="8" height="4""#;
    check(size, r#"width="2400000" height="2100000""#, &["more screens than the limit of 255"]);
    let layer = r#"name="Ground" width="8""#;
    check(layer, r#"name="Ground" width="4000000000""#, &["more cells"]);
    check_tile_set(r#"tilecount="6""#, r#"tilecount="4000000000""#, &["more tiles"]);
    check("<group ", &(many(100_000, "<group>") + "<group "), &["inside one another"]);
    let layers = many(32, r#"<layer width="1" height="1"/>"#);
    check("<group ", &(layers + "<group "), &["more tile layers"]);
    let objects = many(4096, r#"<object name="a" x="1" y="1"/>"#);
    check("<object ", &(objects + "<object "), &["more objects"]);
    let flags = many(7, r#"<property name="f#" type="bool" value="true"/>"#);
    check_tile_set("<property ", &(flags + "<property "), &["limit of 8", "f6, shiny, solid"]);
    let notes = many(64, r#"<property name="_#" value=""/>"#);
    check_tile_set("<property ", &(notes + "<property "), &["properties in one place"]);
    check("<group ", &(many(1 << 17, "<group/>") + "<group "), &["more elements"]);
    let sets = many(64, r#"<tileset firstgid="99#" source="ground.tsx"/>"#);
    check("<group ", &(sets + "<group "), &["more tile sets"]);
    check("Ground", &"a".repeat(256), &["bytes in a name"]);
    check_with("", "bat.tx", &[("<object ", &(" ".repeat(1 << 14) + "<object "))], &["a template"]);
    let frames = many(30, r#"<frame tileid="0" duration="1#"/>"#);
    check_tile_set("<frame ", &(frames + "<frame "), &["more frames"]);
}
