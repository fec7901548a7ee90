use std::collections::HashSet;

use gfx::{Picture, Pixel};
use hardware::screen;
use itertools::iproduct;

use crate::art::picture;
use crate::rig::{Rig, at, pair};

const STRING: u16 = 0x4000;

fn rig() -> Rig {
    Rig::new(" include \"lib/text.asm\"", "text_print text_decimal text_hex")
}

fn printed(text: &str) -> Rig {
    let mut rig = rig();
    rig.machine.load(STRING, format!("{text}\0").as_bytes());
    rig.call("text_print", 0, [0, STRING, screen::BASE]);
    assert_eq!(rig.pairs()[1], STRING + text.len() as u16 + 1);
    rig
}

fn glyph(rig: &Rig, column: usize, line: usize) -> Picture {
    let is_lit = |x, y| rig.machine.screen().is_lit(6 * column + x, line + y);
    Picture::from_fn(6, 8, |x, y| if is_lit(x, y) { Pixel::Lit } else { Pixel::Unlit })
}

#[test]
fn a_letter_stands_the_right_way_round_and_changes_nothing_else() {
    let (mut rig, corner) = (rig(), screen::address(5, 3));
    let before = rig.video();
    rig.call("text_character", b'F', [1, 2, corner]);
    assert_eq!(rig.pairs(), [1, 2, corner + 1]);
    let letter = ".####. #..... #..... ####.. #..... #..... #..... ......";
    assert_eq!(glyph(&rig, 5, 3), picture(letter));
    let mut after = rig.video();
    (3..11).for_each(|line| after[at(5, line)] = before[at(5, line)]);
    assert!(after == before);
}

#[test]
fn every_character_has_a_glyph_of_its_own() {
    let characters = String::from_iter(' '..='\x7F');
    let rig = printed(&format!("{}\n{}", &characters[..48], &characters[48..]));
    let glyphs = iproduct!(0..48, [0, 10]).map(|(column, line)| glyph(&rig, column, line));
    assert_eq!(HashSet::<_>::from_iter(glyphs).len(), 96);
}

#[test]
fn a_font_of_capitals_prints_them_for_small_letters() {
    let mut rig = Rig::new("FONT_CAPITALS equ 1\n include \"lib/text.asm\"", "text_print");
    rig.machine.load(STRING, b"azZ_7\x80\n\0");
    rig.call("text_print", 0, [0, STRING, screen::BASE]);
    let expected = printed("AZZ_7?");
    (0..6).for_each(|column| assert_eq!(glyph(&rig, column, 0), glyph(&expected, column, 0)));
}

#[test]
fn a_fixed_string_is_printed_from_within_the_code() {
    let source = r#"
        include "lib/text.asm"
        section test
greet:  text_at 0, 0, "Hi, "
        call    text_inline
        dz      "you"
        ret
wide:   text_centred 9, "four"
        ret"#;
    let mut rig = Rig::new(source, "greet");
    rig.call("greet", 0, [0; 3]);
    let expected = printed("Hi, you");
    assert!((0..7).all(|column| glyph(&rig, column, 0) == glyph(&expected, column, 0)));
    rig.call("wide", 0, [0; 3]);
    assert_eq!(rig.pairs()[2], screen::address(26, 9));
}

#[test]
fn other_bytes_show_as_question_marks() {
    assert!(printed("\tč").video() == printed("???").video());
}

#[test]
fn the_style_inverts_and_dims() {
    let mut rig = rig();
    let (style, inverse) = (rig.address("text_style"), rig.value("TEXT_INVERSE") as u8);
    rig.machine.write(style, inverse | screen::DIM);
    rig.call("text_character", b'F', [0, 0, screen::BASE]);
    assert_eq!(rig.video()[0], 0b01_100001);
}

#[test]
fn numbers_print_as_their_digits() {
    for (number, text) in [(0, "0"), (7, "007"), (65535, "65535"), (12345, "45"), (990, "000990")] {
        let mut rig = rig();
        rig.call("text_decimal", 0, [pair(text.len(), 0), number, screen::BASE]);
        assert!(rig.video() == printed(text).video(), "{text}");
        assert_eq!(rig.pairs()[2], screen::BASE + text.len() as u16);
    }
    let mut rig = rig();
    rig.call("text_hex", 0x9A, [1, 2, screen::BASE]);
    assert!(rig.video() == printed("9A").video());
    assert_eq!(rig.pairs(), [1, 2, screen::BASE + 2]);
}
