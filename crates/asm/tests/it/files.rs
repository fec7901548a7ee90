//! Sources as people save them, and programs of several dialects.

use asm::{Dialect, MemoryFiles, Options};

use crate::assemble;

const CLEAN: &str = "put\tmacro\tv\n\tdb\tv ; note\n\tendm\nstart:\tput\t'x'\n\tif\t0\n\tnop\n\tendif\n\tdw\tstart\n";

#[test]
fn line_ends_and_marks_make_no_difference() {
    let variants: [Vec<u8>; 8] = [
        CLEAN.replace('\t', "\u{A0}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "  \n").replace('\t', "    ").into(),
        format!("\u{FEFF}{CLEAN}").into(),
        format!("{CLEAN}\x1A\x1Aleft over").into(),
        format!("{}\x1A", CLEAN.trim_end()).into(),
        CLEAN.trim_end().replace("note", "žluťoučký").replace("start", "začátek").into(),
    ];
    for dialect in Dialect::ALL {
        for variant in &variants {
            let program = assemble(variant.clone(), &Options { dialect, ..Options::default() });
            assert_eq!(program.unwrap().image.bytes, b"x\0\0", "{dialect}: {variant:?}");
        }
    }
}

#[test]
fn a_line_is_continued_before_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let source = "; note\n db 1,\\\n 2\n".replace('\n', end);
        for dialect in [Dialect::As, Dialect::Sjasm] {
            let program = assemble(&*source, &Options { dialect, ..Options::default() });
            assert_eq!(program.unwrap().image.bytes, [1, 2]);
        }
    }
}

#[test]
fn a_code_page_is_copied_byte_for_byte() {
    assert_eq!(crate::program(b" db '\xF8\xE8' ; \xFF\xFE\x80\n").image.bytes, [0xF8, 0xE8]);
    assert_eq!(crate::program("\u{A0}db '\u{A0}'").image.bytes, [0xC2, 0xA0]);
}

#[test]
fn utf16_is_named() {
    let errors = assemble(b"\xFF\xFE \0n\0o\0p\0", &Options::default()).unwrap_err();
    assert!(errors.to_string().contains("UTF-16"));
}

#[test]
fn files_have_their_own_dialects() {
    let files = MemoryFiles::default()
        .with("src/main.asm", " section main, at 0\n call Old\n jmp zilog\n section old\n include \"old.asm\"\n include \"z.asm\"")
        .with("src/old.asm", "Old mvi a,1+2&2\n jmp OLD")
        .with("common/z.asm", "zilog ld a,SIZE : ret");
    let options = Options {
        file_dialects: vec![
            ("src\\old.asm".to_owned(), Dialect::As),
            ("common/z.asm".to_owned(), Dialect::Sjasm),
        ],
        include_folders: vec!["common".to_owned()],
        defines: vec![("SIZE".to_owned(), asm::Define::Number(7))],
        ..Options::default()
    };
    let program = asm::assemble("src/main.asm", &files, &options).unwrap();
    assert_eq!(program.image.bytes, [0xCD, 6, 0, 0xC3, 11, 0, 0x3E, 3, 0xC3, 6, 0, 0x3E, 7, 0xC9]);
    assert_eq!(program.inputs, ["src/main.asm", "src/old.asm", "common/z.asm"]);
}

#[test]
fn a_letter_in_another_encoding_than_its_character_set_is_refused() {
    let (utf8, windows_1250): (&[u8], &[u8]) = ("šť".as_bytes(), b"\x9A\x9D");
    let source =
        |set: &[u8], text: &[u8]| [b" charset \"", set, b"\", 1\n db \"", text, b"\""].concat();
    for same in [utf8, windows_1250] {
        assert_eq!(crate::program(source(same, same)).image.bytes, [1, 2]);
    }
    for (set, text) in [(utf8, windows_1250), (windows_1250, utf8)] {
        let errors = assemble(source(set, text), &Options::default()).unwrap_err();
        assert!(errors.to_string().contains("the character set has no"), "{errors}");
    }
}

#[test]
fn case_can_matter_in_an_as_source() {
    let source = "put macro a,A\n db a,A,\"a\",argcount\n endm\nx equ 1\nX equ 2\n put x,X";
    let options = |dialect| Options { dialect, case_sensitive: true, ..Options::default() };
    let program = assemble(source, &options(Dialect::As)).unwrap();
    assert_eq!(program.image.bytes, [1, 2, b'x', 2]);
    assert_eq!((program.symbol("x"), program.symbol("X")), (Some(1), Some(2)));
    assert!(assemble(" nop", &options(Dialect::M80)).is_err());
}

#[test]
fn a_define_reaches_an_sjasmplus_file_in_another_program() {
    let files = MemoryFiles::default()
        .with("main.asm", " db LEVEL\n include \"old.asm\"")
        .with("old.asm", " ifdef LEVEL\n db LEVEL\n endif");
    let options = Options {
        file_dialects: vec![("old.asm".to_owned(), Dialect::Sjasm)],
        defines: vec![("LEVEL".to_owned(), asm::Define::Number(3))],
        ..Options::default()
    };
    assert_eq!(asm::assemble("main.asm", &files, &options).unwrap().image.bytes, [3, 3]);
}
