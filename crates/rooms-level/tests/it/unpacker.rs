//! `asm/level/unpack.asm`, run in the emulator.

use std::sync::Arc;

use asm::{MemoryFiles, Options, Program, Region};
use emulator::{Footprint, Machine};
use rooms_level::{Kinds, Level, Packed, ram};

use crate::{ours, random};

const STACK_TOP: u16 = 0xF000;
/// What the routine's contract allows, and the return address.
const STACK_BYTES: u16 = 18 + 2;
const BLOCK: u16 = 0xC0F7;

fn assemble(packed: &Packed, entry: &str, origin: u16) -> Arc<Program> {
    let files = MemoryFiles::default()
        .with("unpack.asm", include_str!("../../../../asm/level/unpack.asm"))
        .with("level/layout.inc", ram::include(&Kinds::default()))
        .with("level/packed.inc", packed.source());
    let regions = vec![Region { name: "ram".to_owned(), ranges: vec![origin..=0xBFFF] }];
    let (keep, start) = (vec![entry.into()], asm::Start::Nowhere);
    let options = Options { keep, start, regions, ..Options::default() };
    asm::assemble("unpack.asm", &files, &options).unwrap().into()
}

/// Calls `entry` on a machine full of rubbish, checks what it writes, and gives its clocks.
fn check(
    program: &Arc<Program>,
    entry: &str,
    level: &Level,
    prepare: impl Fn(&mut Machine),
) -> u64 {
    let machine = runner::scramble(Machine::all_ram(), 1);
    let mut harness = runner::Harness::new(machine, Arc::clone(program)).unwrap();
    harness.machine.registers.sp = STACK_TOP;
    prepare(&mut harness.machine);
    let mut footprint = Footprint::default();
    let clocks = harness.call_observed(entry, &mut footprint).unwrap();

    let start = harness.symbol("level").unwrap();
    assert_eq!(
        harness.machine.ram()[usize::from(start)..][..ram::SCRATCH],
        ram::image(level, 1)[..ram::SCRATCH]
    );
    let allowed = [start..start + ram::SIZE as u16, STACK_TOP - STACK_BYTES..STACK_TOP];
    let stray =
        footprint.writes().find(|address| !allowed.iter().any(|range| range.contains(address)));
    assert_eq!(stray, None);
    clocks
}

fn pack(levels: &[Level]) -> Packed {
    rooms_level::pack(&Vec::from_iter(levels.iter().map(|level| (level, 1))))
}

#[test]
fn our_levels_load_by_their_index_within_the_budgets() {
    let levels = ours::levels();
    let program = assemble(&pack(&levels), "level_load", 0);
    let load = |(index, level)| {
        check(&program, "level_load", level, |machine| machine.registers.a = index)
    };
    let clocks: u64 = (0..).zip(&levels).map(load).sum();
    assert!(clocks / levels.len() as u64 <= 2_048_000);
    let sections = program.sections.iter().filter(|section| section.name.starts_with("levels."));
    assert!(sections.map(|section| section.size).sum::<usize>() <= 4888);
}

#[test]
fn any_level_unpacks_from_a_block_of_its_own_at_any_address() {
    for (seed, origin) in (0..10).zip([0, 0x7400, 0x7B00, 0x8000, 0xAC00].into_iter().cycle()) {
        let levels = [random::level(seed), random::level(!seed)];
        let packed = pack(&levels);
        let program = assemble(&packed, "level_unpack", origin);
        assert!(program.dropped.contains(&"levels.data".to_owned()));
        for (level, block) in levels.iter().zip(&packed.levels) {
            check(&program, "level_unpack", level, |machine| {
                machine.load(BLOCK, block);
                machine.registers.hl = BLOCK;
            });
        }
    }
}
