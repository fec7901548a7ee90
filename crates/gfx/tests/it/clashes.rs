//! Sheets in colour, and cells whose colours clash.

use image::Rgb;

use crate::art::{convert_files, painting};

const BLACK: u32 = 0x0000_00FF;
const RED: u32 = 0xFF00_00FF;
const GREEN: u32 = 0x00FF_00FF;
const BLUE: u32 = 0x0000_FFFF;
const YELLOW: u32 = 0xFFFF_00FF;
const CLEAR: u32 = 0;

fn bytes<const WIDTH: usize>(fields: &str, rows: &[[u32; WIDTH]]) -> Vec<u8> {
    convert_files(fields, &[painting(rows)]).unwrap().to_file().unwrap()
}

#[test]
fn a_sheet_in_every_colour_format_is_cut_before_its_cells_are_judged() {
    let grid = "cut: Grid(width: 2, height: 2)";
    let colours =
        [[RED, BLACK, BLUE, BLUE, CLEAR, CLEAR], [BLACK, RED, BLACK, BLACK, CLEAR, CLEAR]];
    let expected = [0x41, 0x42, 0x83];
    assert_eq!(bytes(&format!("format: Rgb, {grid}"), &colours), [&expected[..], &[0]].concat());
    assert_eq!(
        bytes(&format!("format: ColorAce, {grid}"), &colours),
        [&expected[..], &[0x80]].concat()
    );
    let greys = [[0xFFFF_FFFF, BLACK, BLACK, 0x9898_98FF], [BLACK; 4]];
    assert_eq!(bytes(&format!("format: Brightness, {grid}"), &greys), [0x01, 0, 0x42, 0]);
    assert_eq!(bytes(&format!("format: Greys, {grid}"), &greys), [0x01, 0, 0x82, 0]);
}

#[test]
fn the_lines_of_a_rectangle_pair_up_from_its_own_top() {
    let cut = r#"format: ColorAce, cut: Rectangles({"a": (x: 0, y: 1, width: 1, height: 2)})"#;
    assert_eq!(bytes(cut, &[[BLUE], [YELLOW], [YELLOW]]), [0x01, 0x41]);
}

#[test]
fn clashes_are_placed_in_the_sheet_and_marked_in_a_picture() {
    let sheet = painting(&[[RED; 6], [RED, RED, RED, RED, GREEN, BLUE]]);
    let error = convert_files("format: Rgb, cut: Grid(width: 3, height: 1)", &[sheet]).unwrap_err();
    let message = "a0.png: colours clash in the cell at (3, 1): green and red and blue";
    assert_eq!(error.to_string(), message);
    let marked = image::load_from_memory(error.picture().unwrap()).unwrap().into_rgb8();
    assert_eq!(marked.dimensions(), (24, 8));
    let (frame, inside, outside) = (marked[(12, 4)], marked[(17, 5)], marked[(11, 4)]);
    assert_eq!([frame, inside, outside], [[255, 128, 0], [0, 255, 0], [85, 0, 0]].map(Rgb));
}

#[test]
fn the_nearest_colour_keeps_the_shape() {
    let (rgb, ace) = ("format: Rgb, clashes: Nearest", "format: ColorAce, clashes: Nearest");
    assert_eq!(bytes(rgb, &[[RED, RED, GREEN, BLACK, CLEAR, RED, BLUE]]), [0x40 | 0b100111, 0x81]);
    assert_eq!(bytes(rgb, &[[YELLOW, RED]]), [0x43]);
    assert_eq!(bytes(ace, &[[YELLOW, RED], [GREEN, YELLOW]]), [0x03, 0x43]);
    let greys = [[0xFFFF_FFFF, 0x9090_90FF]];
    assert_eq!(bytes("format: Greys, clashes: Nearest", &greys), [0x43]);
}

#[test]
fn a_legal_picture_is_left_as_it_is() {
    let rows = [[0xC0_10_10_FF, BLACK, RED], [BLACK, RED, CLEAR]];
    assert_eq!(
        bytes("format: ColorAce, clashes: Nearest", &rows),
        bytes("format: ColorAce", &rows)
    );
}
