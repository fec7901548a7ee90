//! Files that Tiled itself saved, through the converter and the 8080's routines.

use std::fs;
use std::path::Path;

use hardware::screen::{self, PIXELS_PER_BYTE};
use itertools::{Itertools, iproduct};
use runner::Harness;

use crate::{File, file, harness, message, open};

const PROGRAM: &str = r#"
        include "maps/cave.inc"
        include "tiles/map.asm"
        section main, at 0
list:   lxi     h, listed
        shld    .object + 1
        lxi     h, .object
        jmp     map_each_object
.object:
        lxi     h, 0
        mov     m, e
        inx     h
        mov     m, d
        inx     h
        shld    .object + 1
        ret
listed: ds      16, 0
"#;
const LABELS: &str =
    "cave map_load map_draw map_flags map_animate cave_tiles_points cave_screens_time";

/// The folder `tests/tiled`, and a program.
pub(crate) fn saved_files() -> Vec<File> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tiled")).unwrap();
    let read =
        |it: fs::DirEntry| file(it.file_name().to_str().unwrap(), fs::read(it.path()).unwrap());
    entries.map(|it| read(it.unwrap())).chain([file("main.asm", PROGRAM)]).collect()
}

fn convert(keys: &str, files: &[File]) -> Harness {
    let (_root, project) = open(&format!(r#"maps: {{"cave": ({keys})}}"#), files);
    harness(&project.unwrap_or_else(|it| panic!("{}", message(&it))), LABELS)
}

fn call(harness: &mut Harness, routine: &str, a: u8) -> u8 {
    harness.machine.registers.hl = harness.symbol("cave").unwrap();
    harness.machine.registers.a = a;
    harness.call(routine).unwrap();
    harness.machine.registers.a
}

fn show(harness: &mut Harness, number: u8) {
    call(harness, "map_load", number);
    call(harness, "map_draw", 0);
}

fn is_lit(harness: &Harness, x: usize, y: usize) -> bool {
    harness.machine.read(screen::address(x / PIXELS_PER_BYTE, y)) >> (x % PIXELS_PER_BYTE) & 1 != 0
}

fn bytes(harness: &Harness, address: u16, count: usize) -> &[u8] {
    &harness.machine.ram()[address.into()..][..count]
}

fn assert_is_as_tiled_draws_it(harness: &mut Harness) {
    let drawn = image::load_from_memory(include_bytes!("../tiled/drawn.png")).unwrap().to_rgba8();
    show(harness, 0);
    for (x, y, pixel) in drawn.enumerate_pixels() {
        assert_eq!(is_lit(harness, x as usize, y as usize), pixel.0 == [255; 4], "({x}, {y})");
    }
}

#[test]
fn every_encoding_gives_the_picture_that_tiled_draws() {
    for encoding in ["xml", "csv", "base64", "zlib", "gzip", "zstd"] {
        let source = format!(r#"source: "{encoding}.tmx""#);
        assert_is_as_tiled_draws_it(&mut convert(&source, &saved_files()));
    }
}

#[test]
fn so_do_files_from_windows_and_from_later_versions() {
    let resaved = |(name, bytes): File| match String::from_utf8(bytes.clone()) {
        Ok(text) if name.contains(".t") => {
            let text = text.replace('\n', "\r\n").replace(r#" type="wall""#, r#" class="wall""#);
            file(&name, format!("\u{FEFF}{}", text.replace(r#"="ground."#, r#"=".\ground."#)))
        }
        _ => (name, bytes),
    };
    let files = saved_files().into_iter().map(resaved).collect_vec();
    let harness = &mut convert(r#"source: "csv.tmx""#, &files);
    assert_is_as_tiled_draws_it(harness);
    assert_eq!(harness.symbol("cave_tile_wall_count").unwrap(), 8);
}

#[test]
fn classes_and_properties_reach_the_program() {
    let harness = &mut convert(r#"source: "csv.tmx""#, &saved_files());
    show(harness, 0);
    let [wall, gem, solid, shiny] = ["tile_wall_first", "tile_gem", "flag_solid", "flag_shiny"]
        .map(|it| harness.symbol(&format!("cave_{it}")).unwrap() as u8);
    let cells = bytes(harness, harness.symbol("map_cells").unwrap(), 32).to_vec();
    assert_eq!(cells[..8], (wall..wall + 8).collect_vec());
    assert_eq!((cells[9], cells[11], cells[31]), (gem, 0, wall));
    let flags = [wall + 7, gem, 0].map(|tile| call(harness, "map_flags", tile));
    assert_eq!((flags, solid | shiny), ([solid, shiny, 0], 3));
    let points = harness.symbol("cave_tiles_points").unwrap();
    assert_eq!([gem, wall].map(|it| harness.machine.read(points + u16::from(it))), [25, 0]);
    assert_eq!(harness.byte("cave_screens_time").unwrap(), 150);
}

#[test]
fn files_are_cut_into_screens_with_their_objects_and_neighbours() {
    let keys = r#"source: "csv.tmx", more: ["zlib.tmx"], screen: (4, 2)"#;
    let harness = &mut convert(keys, &saved_files());
    assert_eq!(harness.symbol("cave_screen_count").unwrap(), 8);
    let [bat, key, start, mirrored, speed] =
        ["kind_bat", "kind_key", "kind_start", "field_mirrored", "field_speed"]
            .map(|it| harness.symbol(&format!("cave_{it}")).unwrap() as u8);
    assert_eq!((mirrored, speed), (9, 10));
    let last =
        vec![[bat, 12, 0, 6, 0, 10, 8, 1, 0, 0, 254], [key, 24, 0, 12, 0, 12, 12, 2, 1, 1, 0]];
    for (number, neighbours, objects) in [
        (0, [255, 1, 255, 2], vec![[start, 14, 0, 5, 0, 0, 0, 1, 0, 0, 0]]),
        (1, [0, 255, 255, 3], vec![]),
        (3, [2, 255, 1, 255], last.clone()),
        (7, [6, 255, 5, 255], last),
    ] {
        let [record, listed] = ["map_screen", "listed"].map(|it| harness.symbol(it).unwrap());
        harness.write(listed, &[0; 16]).unwrap();
        call(harness, "map_load", number);
        call(harness, "list", 0);
        assert_eq!(bytes(harness, record + 4, 4), neighbours);
        let addresses = (0..8).map(|it| harness.machine.read_word(listed + 2 * it));
        let records = addresses.take_while(|&it| it != 0).map(|it| bytes(harness, it, 11));
        assert_eq!(records.collect_vec(), objects, "screen {number}");
    }
}

#[test]
fn equal_screens_and_tiles_are_stored_once() {
    let size = |keys, part: &str| {
        let harness = convert(keys, &saved_files());
        harness.program().sections.iter().find(|it| it.name.ends_with(part)).unwrap().size
    };
    for part in ["cave.bitmaps", "cave.cells", "cave.objects"] {
        let twice = size(r#"source: "csv.tmx", more: ["xml.tmx"]"#, part);
        assert_eq!(size(r#"source: "csv.tmx""#, part), twice, "{part}");
    }
}

#[test]
fn an_animated_tile_keeps_the_times_that_tiled_has() {
    let sheet = image::load_from_memory(include_bytes!("../tiled/ground.png")).unwrap().to_luma8();
    let harness = &mut convert(r#"source: "csv.tmx""#, &saved_files());
    show(harness, 0);
    let (mut now, mut rng) = (0, fastrand::Rng::with_seed(1));
    for round in 0..200 {
        let passed = if rng.bool() { rng.u8(..) } else { 10 * rng.u8(..4) };
        call(harness, "map_animate", passed);
        if round % 7 == 0 {
            show(harness, 0);
        }
        now = (now + u32::from(passed)) % 430;
        let frame = u32::from(now >= 100) + u32::from(now >= 130);
        // The cell at column 0 of row 3 has it mirrored.
        for (x, y) in iproduct!(0..12, 0..12) {
            let wanted = sheet[(1 + 14 * frame + x, 15 + y)].0 == [255];
            assert_eq!(is_lit(harness, 11 - x as usize, 36 + y as usize), wanted, "at {now} ms");
        }
    }
}
