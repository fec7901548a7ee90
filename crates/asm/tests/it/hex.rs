//! Intel HEX, written and read.

use asm::Hex;

const CLEAN: &str = ":0101000001FD\n:0101030002F9\n:00000001FF\n";

#[test]
fn gaps_are_left_out() {
    assert_eq!(crate::program(" org 100h\n db 1\n ds 2\n db 2").intel_hex(), CLEAN);
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let expected = Hex { runs: vec![(0x100, vec![1]), (0x103, vec![2])], entry: None };
    for text in [
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \r\n\r\n").to_lowercase(),
        format!("\u{FEFF}{}\x1A\x1A", CLEAN.trim_end()),
        CLEAN.replace(":00000001FF", ":0000000000"),
    ] {
        assert_eq!(Hex::read(text.as_bytes()).unwrap(), expected, "{text:?}");
    }
}

#[test]
fn the_entry_point_is_found() {
    let written = crate::program(" org 100h\n db 1\nstart: ret\n end start").intel_hex();
    assert!(written.ends_with(":00010101FD\n"), "{written}");
    for end in [":00010301FB", ":00010300FC", ":0400000500000103F3\n:00000001FF"] {
        let text = CLEAN.replace(":00000001FF", end);
        assert_eq!(Hex::read(text.as_bytes()).unwrap().entry, Some(0x103));
    }
}

#[test]
fn segment_and_linear_records_move_the_data_and_the_entry_point() {
    let records = [
        ":020000020020DC",     // Segment 20h.
        ":0100040007F4",       // 7 at offset 4.
        ":0000000000",         // No data, and not the end.
        ":020000040000FA",     // Linear 0, in place of the segment.
        ":0100040008F3",       // 8 at offset 4.
        ":0400000300200004D5", // Start at 20h:4.
        ":00000001FF",
    ];
    let expected = Hex { runs: vec![(4, vec![8]), (0x204, vec![7])], entry: Some(0x204) };
    assert_eq!(Hex::read(records.join("\n").as_bytes()).unwrap(), expected);
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    for (text, message) in [
        ("\r\n:0101000001FE", "line 2 is not a record"),
        (":02FFFF000102FD", "line 1 reaches past the end of memory"),
        (":020000040001F9\n:0101000001FD", "line 2 reaches past the end of memory"),
        (":0101000001FD\n", "cut short"),
    ] {
        let error = Hex::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
