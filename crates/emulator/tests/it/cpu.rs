use emulator::{Machine, Registers, Stop};
use iz80::{Machine as _, Reg16};

use crate::with_code;

const HLT: u8 = 0x76;
const IN: u8 = 0xDB;
const OUT: u8 = 0xD3;

#[test]
fn random_programs_agree_with_an_independent_emulator() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut ours, mut memory) = (Machine::all_ram(), iz80::PlainMachine::new());
        for address in 0..=u16::MAX {
            let byte = random.u8(..);
            ours.write(address, byte);
            memory.poke(address, byte);
        }
        let mut theirs = iz80::Cpu::new_8080();
        for step in 0..5000 {
            // Fresh registers now and then keep a program from settling in a loop.
            if step % 50 == 0 || [HLT, IN, OUT].contains(&ours.read(ours.registers.pc)) {
                let [psw, bc, de, hl, sp, pc] = [(); 6].map(|()| random.u16(..));
                ours.registers = Registers { bc, de, hl, sp, pc, ..Registers::default() };
                ours.registers.set_psw(psw);
                for (pair, value) in pairs(&ours.registers) {
                    theirs.registers().set16(pair, value);
                }
                theirs.registers().set_pc(pc);
                continue;
            }
            let (before, opcode) = (ours.registers, ours.read(ours.registers.pc));
            ours.run(1).unwrap();
            theirs.execute_instruction(&mut memory);
            for (pair, value) in pairs(&ours.registers) {
                let expected = theirs.registers().get16(pair);
                assert_eq!(value, expected, "{pair:?} after {opcode:02X} from {before}");
            }
            assert_eq!(ours.registers.pc, theirs.registers().pc(), "{opcode:02X}");
        }
        assert!((0..=u16::MAX).all(|address| ours.read(address) == memory.peek(address)));
    }
}

fn pairs(registers: &Registers) -> [(Reg16, u16); 5] {
    use Reg16::{AF, BC, DE, HL, SP};
    let Registers { bc, de, hl, sp, .. } = *registers;
    [(AF, registers.psw()), (BC, bc), (DE, de), (HL, hl), (SP, sp)]
}

/// The lowest and highest cost of an opcode, derived from the bus rule and not from `isa`:
/// a read cycle starts on an even clock and a write cycle on an odd one.
fn clocks_by_the_bus_rule(opcode: u8) -> [u64; 2] {
    let (y, z) = (opcode >> 3 & 7, opcode & 7);
    // The length of the fetch, then the other cycles: read, write, XTHL's long write, idle.
    let [plain, taken] = match (opcode >> 6, y, z) {
        (0, _, 1) if y % 2 == 0 => ["4rr"; 2],
        (0, _, 1) => ["4ii"; 2],
        (0, _, 2) => [["4w", "4r", "4w", "4r", "4rrww", "4rrrr", "4rrw", "4rrr"][y as usize]; 2],
        (0, 6, 4..=6) => ["4rw"; 2],
        (1, 6, _) => ["4w"; 2],
        (_, _, 6) => ["4r"; 2],
        (3, 5 | 7, 1) | (0, _, 3..=5) | (1, ..) => ["5"; 2],
        (0 | 2, ..) | (3, 5..=7, 3) => ["4"; 2],
        (_, _, 0) => ["5", "5rr"],
        (_, 2, 3) => ["4rw"; 2],
        (_, 4, 3) => ["4rrwx"; 2],
        (_, _, 1 | 2) | (_, _, 3) => ["4rr"; 2],
        (_, _, 4) => ["5rr", "5rrww"],
        (_, 1 | 3 | 5 | 7, 5) => ["5rrww"; 2],
        _ => ["5ww"; 2],
    };
    [plain, taken].map(|cycles| {
        let end = cycles.chars().fold(0u64, |clock, cycle| match cycle {
            'r' => clock.next_multiple_of(2) + 3,
            'w' => (clock | 1) + 3,
            'x' => (clock | 1) + 5,
            'i' => clock + 3,
            fetch => fetch.to_digit(10).unwrap().into(),
        });
        end.next_multiple_of(2)
    })
}

#[test]
fn every_opcode_waits_as_the_video_makes_it() {
    for opcode in (0..=255).filter(|&opcode| opcode != HLT) {
        let mut measured = [0x00, 0xFF].map(|flags| {
            let mut machine = with_code(&[opcode]);
            machine.registers.set_psw(flags);
            machine.run(1).unwrap();
            machine.clock()
        });
        measured.sort_unstable();
        assert_eq!(measured, clocks_by_the_bus_rule(opcode), "{opcode:02X}");
    }
}

#[test]
fn a_call_counts_the_return_but_not_itself() {
    let mut machine = with_code(&[0x05, 0xC2, 0, 0, 0xC9]);
    machine.registers.bc = 0x0300;
    let before = machine.registers;
    assert_eq!(machine.call(0, 1000), Ok(3 * (6 + 12) + 12));
    assert_eq!((machine.registers.sp, machine.registers.pc), (before.sp, before.pc));
}

#[test]
fn a_call_that_never_returns_says_why() {
    assert_eq!(with_code(&[0xC3, 0, 0]).call(0, 99), Err(Stop::TimedOut { limit: 99, address: 0 }));
    assert_eq!(with_code(&[0, HLT]).call(0, 99), Err(Stop::Halted { address: 1 }));
}
