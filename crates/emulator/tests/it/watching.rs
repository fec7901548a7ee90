use emulator::{Footprint, Profiler, Stop, Symbols, Tripwire};

use crate::with_code;

/// `outer` calls `leaf` twice and then jumps to it.
const CODE: [u8; 13] = [0xCD, 9, 0, 0xCD, 9, 0, 0xC3, 9, 0, 0x32, 0x00, 0x40, 0xC9];

fn profile(code: &[u8], symbols: &[(&str, u16)]) -> Vec<(String, u64, u64, u64)> {
    let mut profiler = Profiler::new(symbols.iter().copied().collect::<Symbols>());
    let clocks = with_code(code).call_observed(0, 10_000, &mut profiler).unwrap();
    assert_eq!(profiler.total(), clocks);
    let rows = profiler.routines().into_iter();
    rows.map(|cost| (cost.name, cost.calls, cost.own, cost.inclusive)).collect()
}

#[test]
fn a_tail_jump_counts_into_its_caller() {
    let rows = profile(&CODE, &[("outer", 0), ("leaf", 9)]);
    assert_eq!(rows, [("leaf".into(), 3, 78, 78), ("outer".into(), 1, 52, 130)]);
}

#[test]
fn routines_without_symbols_are_named_by_address() {
    assert_eq!(profile(&CODE, &[]), [("0000h".into(), 1, 78, 130), ("0009h".into(), 2, 52, 52)]);
}

#[test]
fn recursion_counts_once() {
    // MVI B, 3; inner: DCR B; CNZ inner; RET
    let rows = profile(&[0x06, 3, 0x05, 0xC4, 2, 0, 0xC9], &[("outer", 0), ("inner", 2)]);
    assert_eq!(rows, [("inner".into(), 3, 108, 108), ("outer".into(), 1, 8, 116)]);
}

#[test]
fn a_footprint_holds_the_writes_and_the_stack() {
    let mut footprint = Footprint::default();
    with_code(&CODE).call_observed(0, 1000, &mut footprint).unwrap();
    assert_eq!(footprint.writes().collect::<Vec<_>>(), [0x4000, 0x7FF9, 0x7FFA]);
    assert_eq!(footprint.lowest_stack(), Some(0x7FF9));
}

#[test]
fn a_tripwire_pauses_each_time() {
    let (mut machine, mut tripwire) = (with_code(&CODE), Tripwire::at([3, 12]));
    for address in [12, 3, 12] {
        assert_eq!(machine.run_observed(1000, &mut tripwire), Err(Stop::Paused { address }));
    }
}
