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
