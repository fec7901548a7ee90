//! What a program holds beside its bytes.

use asm::{Disassembly, Options, SectionKind, SymbolKind};
use hardware::Model;

use crate::{assemble, program};

const SOURCE: &str = "\
two     macro
        nop
        rz
        endm
        section main, at 0
start:  lxi     h, table
        two
        jmp     start
        section table, align 16
table:  db      1, 2, 3, 4, count
        section unused
idle:   ret
        section count
count:  ds      2
SIZE    equ     5
";

#[test]
fn the_map_accounts_for_every_byte() {
    let expected = "\
First  Last   Bytes  Kind       Section
0000   0007       8  stored     main
0008   0009       2  variables  count
000A   000F       6  gap        to align table
0010   0014       5  stored     table

Region            Bytes    Used    Free
ram               32496      15   32481
hidden             3856       0    3856

The image has 21 bytes from 0000, of which 13 are stored.

Dropped:
  unused
";
    assert_eq!(program(SOURCE).map(), expected);
}

#[test]
fn the_listing_has_bytes_and_clocks() {
    let listing = program(SOURCE).listing();
    for line in [
        "     6  0000  21 10 00        12        start:  lxi",
        "     7+ 0004  C8            6/14        \trz",
        "              08\n",
    ] {
        assert!(listing.contains(line), "{listing}");
    }
    assert!(!listing.contains("idle"));
}

#[test]
fn addresses_lead_back_to_lines_and_labels_to_sections() {
    let program = program(SOURCE);
    let line = |address| program.line_at(address).map(|line| line.line);
    assert_eq!(
        [0, 2, 3, 4, 5, 12, 20].map(line),
        [Some(6), Some(6), Some(2), Some(3), Some(8), None, Some(10)]
    );
    let table = program.symbols().find(|symbol| symbol.name == "table").unwrap();
    assert_eq!(
        (table.kind, &*program.sections[table.section.unwrap()].name),
        (SymbolKind::Label, "table")
    );
    assert_eq!(program.symbol("idle"), None);
}

#[test]
fn the_symbol_file_can_be_included() {
    assert_eq!(program(program(SOURCE).symbol_file() + " db table, SIZE").image.bytes, [16, 5]);
}

#[test]
fn a_packed_section_refers_to_labels_that_its_own_size_moves() {
    let program = program(
        " section main, at 0\n dw text.packed, text.packed_size, text.size, after\n ret
          section text, packed\ninside: ds 500, 7\n dw after, inside, text.packed_size
          section after\nafter: ds 1",
    );
    let section = |name| program.sections.iter().find(|section| section.name == name).unwrap();
    let (stream, place) = (section("text.packed"), section("text"));
    assert_eq!((stream.kind, place.kind), (SectionKind::Stored, SectionKind::Unpacked));
    let words = [section("after").address, place.address, stream.size as u16]
        .map(u16::to_le_bytes)
        .concat();
    assert_eq!(
        zx0::unpack(&stream.bytes, zx0::Format::V2).unwrap(),
        [vec![7; 500], words].concat()
    );
    assert_eq!(
        program.image.bytes[..6],
        [stream.address, stream.size as u16, 506].map(u16::to_le_bytes).concat()
    );
    assert_eq!(program.image.bytes.len(), 9 + stream.size);
}

#[test]
fn bytes_over_the_monitor_name_both_parties() {
    let options = Options { reserved: Model::Two.reserved(), ..Options::default() };
    let errors = assemble(" section high, at 7F00h\n db 1", &options).unwrap_err();
    assert!(errors.to_string().contains("section `high` covers the monitor's buffers"), "{errors}");
    assert!(assemble(" nop\n section high, at 7F00h\n ds 1", &options).is_ok());
}

#[test]
fn an_expression_is_evaluated_with_the_names_of_the_caller() {
    let value = |text| asm::evaluate(text, &mut |name| (name == "field.WIDTH").then_some(40));
    assert_eq!(value(" -field.WIDTH / 2 + hi(1234h) + 'a'"), Ok(-20 + 0x12 + 97));
    assert_eq!(value("1 + HEIGHT").unwrap_err(), "`HEIGHT` is not defined");
    assert_eq!(value("1 / 0").unwrap_err(), "division by zero");
    assert_eq!(value("1 2").unwrap_err(), "expected an operator, found `2`");
}

#[test]
fn an_entry_point_is_an_address() {
    let errors = assemble(" nop\n end 10000h", &Options::default()).unwrap_err();
    assert!(errors.to_string().contains("65536 (10000h) is not an address"), "{errors}");
}

#[test]
fn the_caller_can_keep_a_section() {
    let keep = |name: &str| {
        assemble(SOURCE, &Options { keep: vec![name.to_owned()], ..Options::default() })
    };
    assert!(keep("idle").unwrap().address("idle").is_some());
    assert_eq!(
        keep("idel").unwrap_err().diagnostics[0].help.as_deref(),
        Some("did you mean `idle`?")
    );
}

#[test]
fn the_disassembler_follows_the_code() {
    let image =
        program(" org 100h\n lxi h, text\n sta go + 1\ngo: jmp go\ntext: db 'Hello', 0\n ds 20, 1")
            .image;
    let source =
        Disassembly { runs: vec![(image.start, &image.bytes)], ..Disassembly::default() }.source();
    let statements: Vec<_> =
        source.lines().filter_map(|line| Some(line.split_once(';')?.0.trim())).collect();
    assert_eq!(
        statements,
        [
            "lxi     h, D0109",
            "sta     L0106 + 1",
            "L0106:  jmp     L0106",
            "D0109:  db      'Hello'",
            "db      00h",
            "ds      20, 01h"
        ]
    );
}
