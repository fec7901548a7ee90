//! A crashed program runs whatever it finds. None of that may harm the host.

use emulator::{Machine, Model, Motor, Profiler, Script, Symbols, Tripwire};
use fastrand::Rng;
use hardware::Routine;
use tape::{Header, Name, Tape};

const SEEDS: u64 = 24;
const PORTS: [u8; 12] = [0x1E, 0x1F, 0x5C, 0x5D, 0x5E, 0x5F, 0xF5, 0xF6, 0xF7, 0xF8, 0xFA, 0xFB];

fn bytes(random: &mut Rng, most: usize) -> Vec<u8> {
    (0..random.usize(1..most)).map(|_| random.u8(..)).collect()
}

/// Random bytes, with many uses of ports and calls of the monitor among them.
fn program(random: &mut Rng, model: Model) -> Vec<u8> {
    let instruction = |_| match random.u8(..20) {
        0 => vec![0x3E, random.u8(..), 0xD3, random.choice(PORTS).unwrap()],
        1 => vec![0xDB, random.choice(PORTS).unwrap()],
        2 => [&[0xCD], &random.choice(Routine::ALL).unwrap().address(model).to_le_bytes()[..]]
            .concat(),
        _ => vec![random.u8(..)],
    };
    (0..50_000).flat_map(instruction).collect()
}

#[test]
fn every_clock_of_a_crashed_program_is_accounted_for() {
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let model = random.choice(Model::ALL).unwrap();
        let mut machine = Machine::with_rom(model, &bytes(random, 0x2000))
            .ok()
            .filter(|_| seed % 4 == 0)
            .unwrap_or_else(|| Machine::new(model));
        let (address, name) = (random.u16(..), Name::resembling(""));
        let mut tape = Tape { blocks: vec![Vec::new(), bytes(random, 99)] };
        tape.push_file(
            Header { number: 0, kind: Header::CODE, address, length: 0, name },
            &bytes(random, 99),
        );
        machine.load(0, &program(random, model));
        machine.insert(&tape);
        machine.plug(&bytes(random, 0x8000)).unwrap();
        let mut watchers = (Profiler::new(Symbols::default()), Tripwire::at([]));
        for _ in 0..100 {
            machine.registers.pc = random.u16(..);
            machine.seek_tape(random.f64() * tape.seconds() * 1.1);
            let motors = [Motor::Automatic, Motor::Patient, Motor::Playing, Motor::Stopped];
            machine.set_motor(random.choice(motors).unwrap());
            let _ = machine.run_observed(random.u64(..40_000), &mut watchers);
        }
        let own: u64 = watchers.0.routines().iter().map(|cost| cost.own).sum();
        assert_eq!(own, machine.clock(), "seed {seed}");
    }
}

#[test]
fn any_text_is_a_script_or_an_error() {
    let words = "{ } { } + \\n wait seek down up tape A K0 SHIFT č 1 0.5 -1 1e308 inf \u{feff}";
    let words: Vec<_> = words.split(' ').chain([" "; 3]).collect();
    let script = |seed| {
        let mut random = Rng::with_seed(seed);
        let text: String =
            (0..random.usize(..8)).map(|_| *random.choice(&words).unwrap()).collect();
        text.parse::<Script>()
    };
    let valid = (0..100 * SEEDS).filter(|&seed| script(seed).is_ok()).count() as u64;
    assert!((SEEDS..99 * SEEDS).contains(&valid));
}
