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

const ACCENTED: &str = "ÁÄČĎÉĚÍĹĽŇÓÔŔŘŠŤÚŮÝŽáäčďéěíĺľňóôŕřšťúůýž";

/// After running `code`, in a program that starts with `head`.
fn ran(head: &str, code: &str) -> Rig {
    let source = format!("{head}\n include \"lib/text.asm\"\n section test\nrun: {code}\n ret");
    let mut rig = Rig::new(&source, "run");
    rig.call("run", 0, [0; 3]);
    rig
}

fn shown(head: &str, text: &str) -> Rig {
    ran(head, &format!("text_at 0, 0, {text:?}"))
}

fn glyphs(rig: &Rig, count: usize) -> Vec<Picture> {
    (0..count).map(|column| glyph(rig, column, 0)).collect()
}

fn library_bytes(rig: &Rig) -> usize {
    rig.program().sections.iter().filter(|it| it.name.starts_with("lib.")).map(|it| it.size).sum()
}

#[test]
fn czech_and_slovak_letters_have_glyphs_of_their_own() {
    let rig = shown("", &format!("{ACCENTED}?"));
    assert_eq!(rig.pairs()[2], screen::BASE + 41);
    assert_eq!(HashSet::<_>::from_iter(glyphs(&rig, 41)).len(), 41);
    assert_eq!(
        glyph(&rig, 19, 0),
        picture(".#.#.. ..#... #####. ....#. .###.. #..... #####. ......")
    );
    // A letter looks the same whichever others are linked.
    assert_eq!(glyphs(&shown("", "žÁ"), 2), [glyph(&rig, 39, 0), glyph(&rig, 0, 0)]);
}

#[test]
fn only_the_letters_in_use_are_linked() {
    let bytes = |head, text| library_bytes(&shown(head, text));
    assert_eq!(bytes("", "kůň") + 11, bytes("", "kůňkůňé"));
    assert_eq!(bytes(" section unused\nunused: dz \"žluťoučký\"", "a"), bytes("", "a"));
    let all = shown("FONT_ACCENTS equ 1", "a");
    let typed = ran("", &format!("text_at 0, 0, \"{ACCENTED}\\n„“”‚‘’–—\u{A0}\""));
    assert_eq!(library_bytes(&all), library_bytes(&typed));
}

#[test]
fn a_string_may_stand_before_the_include() {
    let head = " section words\nwords: dz \"říše\"";
    let rig = ran(head, "lxi h, SCREEN\n lxi d, words\n call text_print");
    assert_eq!(glyphs(&rig, 4), glyphs(&shown("", "říše"), 4));
}

#[test]
fn a_letter_that_the_font_lacks_is_one_question_mark() {
    let rig = ran("", "lxi h, SCREEN\n call text_inline\n dz \"ß€😀\\x80č\"");
    assert_eq!(glyphs(&rig, 5), glyphs(&shown("", "????č"), 5));
}

#[test]
fn typographic_signs_print_as_plain_ones() {
    let plain = glyphs(&ran("", r#"text_at 0, 0, "\"a\"'b'- -""#), 9);
    for head in ["", "FONT_USED_SIGNS equ 1"] {
        assert_eq!(glyphs(&ran(head, "text_at 0, 0, \"„a“‚b’–\u{A0}—\""), 9), plain);
    }
}

#[test]
fn capitals_stand_in_for_small_accented_letters() {
    let (capitals, small) = ACCENTED.split_at(ACCENTED.len() / 2);
    assert_eq!(glyphs(&shown("FONT_CAPITALS equ 1", small), 20), glyphs(&shown("", capitals), 20));
}

#[test]
fn centring_counts_letters_and_not_bytes() {
    assert_eq!(ran("", "text_centred 9, \"příští\"").pairs()[2], screen::address(27, 9));
}

#[test]
fn unused_signs_can_be_left_out() {
    let code = "text_at 0, 0, \"a-Z: \"\n mvi a, '%'\n call text_character\n mvi a, 2Ah\n call text_character";
    let (few, all) = (ran("FONT_USED_SIGNS equ 1", code), ran("", code));
    assert_eq!(glyphs(&few, 7), glyphs(&shown("", "a-Z: %?"), 7));
    assert!(library_bytes(&few) + 200 < library_bytes(&all));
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

#[test]
fn a_text_that_cannot_be_printed_is_refused() {
    for (code, message) in [
        (r#"text_at 40, 0, "123456789""#, "off the right"),
        (r#"text_at 0, 240, "a\nb""#, "off the bottom"),
        ("text_byte_at 46, 0, 0, 3", "off the right"),
        (r#"text_centred 0, "P\xF8\xEDli\x9A""#, "not UTF-8"),
    ] {
        let source = format!(" include \"lib/text.asm\"\n section main\nmain: {code}\n ret");
        let error = crate::rig::assemble(&source, "main").map(drop).unwrap_err();
        assert!(error.contains(message), "{code}: {error}");
    }
}

#[test]
fn a_switch_of_0_is_off() {
    let off = "FONT_CAPITALS equ 0\nFONT_ACCENTS equ 0\nFONT_USED_SIGNS equ 0";
    assert_eq!(library_bytes(&shown(off, "a")), library_bytes(&shown("", "a")));
}

#[test]
fn variables_and_strings_print_at_their_places() {
    let head = " section data\nnumber: dw 1985\nwords: dz \"příští\"";
    let rig = ran(head, "text_word_at 0, 0, number, 4\n text_byte_at 4, 0, number + 1, 2");
    assert_eq!(glyphs(&rig, 6), glyphs(&shown("", "198507"), 6));
    let rig = ran(head, "screen_at h, 0, 9\n lxi d, words\n call text_print_centred");
    assert_eq!(rig.pairs()[2], screen::address(27, 9));
}
