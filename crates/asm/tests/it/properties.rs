//! What holds for any input.

use asm::{Dialect, Disassembly, MemoryFiles, Options};
use isa::Mnemonics;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// What the lines of a random source are made of, beside the dialect's keywords.
const FRAGMENTS: &str = "a b hl m x .y x: 0 1 255 0FFFFh $ $$z @@ @f 1f 'a' \"b\\\" ' , , , : ( ) [ ] < > { } + - * / & ! ? = ; \\ % high clocks sizeof at align packed dup é";

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(85),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn token_soup() -> impl Strategy<Value = (Dialect, String)> {
    select(&Dialect::ALL[..]).prop_flat_map(|dialect| {
        let fragments = || vec(select(FRAGMENTS.split(' ').collect::<Vec<_>>()), 0..5);
        let line = (
            select(&["", "", "x", "y:"][..]),
            select(dialect.keywords().collect::<Vec<_>>()),
            fragments(),
            select(&["", " "][..]),
        );
        let line = line.prop_map(|(label, keyword, operands, blank)| {
            format!("{label} {keyword} {}\n", operands.join(blank))
        });
        (Just(dialect), vec(line, 0..12).prop_map(|lines| lines.concat() + " endm\n endif\n"))
    })
}

/// Runs all that can be run on `source`.
fn survives(dialect: Dialect, source: Vec<u8>) {
    drop(asm::Hex::read(&source));
    drop(asm::evaluate(&String::from_utf8_lossy(&source), &mut |_| Some(1)));
    let analysis = asm::analyze(
        "main.asm",
        &MemoryFiles::default().with("main.asm", source),
        &Options { dialect, ..Options::default() },
    );
    let program = analysis.program;
    drop([program.listing(), program.symbol_file(), program.intel_hex(), program.map()]);
    for diagnostic in analysis.diagnostics {
        assert!(!format!("{:?}", miette::Report::new(diagnostic)).is_empty());
    }
}

#[test]
fn every_opcode_assembles_from_both_its_spellings() {
    for (byte, opcode) in (0..=255).zip(isa::OPCODES).filter(|(_, opcode)| opcode.documented) {
        for (name, mnemonics) in [("intel", Mnemonics::Intel), ("zilog", Mnemonics::Zilog)] {
            let source =
                format!(" mnemonics {name}\n {}", opcode.spelling(mnemonics).with_value(&7));
            assert_eq!(
                crate::program(&*source).image.bytes,
                [byte, 7, 0][..opcode.size.into()],
                "{source}"
            );
        }
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_bytes_disassemble_and_assemble_back(
        bytes in vec(prop_oneof![any::<u8>(), 0..2u8, b' '..b'z'], 1..400),
        start in prop_oneof![Just(0u16), 0..0xFE00u16, Just(0xFFFF)],
        all_code: bool,
        zilog: bool,
    ) {
        let start = start.min((0x10000 - bytes.len()) as u16);
        let mnemonics = if zilog { Mnemonics::Zilog } else { Mnemonics::Intel };
        let source = Disassembly { runs: vec![(start, &bytes)], entries: vec![], all_code, mnemonics }.source();
        prop_assert_eq!(crate::program(source).image, asm::MemoryImage { start, bytes, fill: 0 });
    }

    #[test]
    fn floating_sections_keep_their_constraints_and_never_overlap(
        shapes in vec((1..256usize, select(&["", "", ", nocross", ", align 8", ", align 256"][..]), any::<bool>()), 1..40),
    ) {
        let section = |(index, (size, attribute, stored)): (usize, &(usize, &str, bool))| {
            format!(" section s{index}, keep{attribute}\n ds {size}{}\n", if *stored { ", 1" } else { "" })
        };
        let sections = crate::program(shapes.iter().enumerate().map(section).collect::<String>()).sections;
        prop_assert_eq!(sections.len(), shapes.len());
        let mut end = 0;
        for section in sections {
            let (address, (size, attribute, _)) = (usize::from(section.address), shapes[section.name[1..].parse::<usize>().unwrap()]);
            let align = attribute.strip_prefix(", align ").map_or(1, |step| step.parse().unwrap());
            prop_assert!(address % align == 0 && (attribute != ", nocross" || address % 256 + size <= 256));
            // Every unused byte is charged to the section that caused it.
            prop_assert_eq!(end + section.gap, address);
            end = address + size;
        }
    }
}

proptest! {
    #![proptest_config(config(1000))]

    #[test]
    fn no_words_panic((dialect, source) in token_soup()) {
        survives(dialect, source.into());
    }

    #[test]
    fn no_bytes_panic(dialect in select(&Dialect::ALL[..]), source in vec(any::<u8>(), 0..60)) {
        survives(dialect, source);
    }
}
