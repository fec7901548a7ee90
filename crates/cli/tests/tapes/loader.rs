//! `lib/tape.asm` against a recorder that is stopped, started and wound.

use emulator::{Flag, Key, Machine, Model, Motor};
use hardware::CLOCK_HZ;
use tape::{Numbered, Tape};

use crate::{harness, library, sample};

const BUFFER: u16 = 0x4000;
const SIZE: usize = 150;
const RETURN: u16 = 0x3000;
const STACK: u16 = 0x7000;
const STACK_USED: u16 = 22;
const UNTOUCHED: u16 = 0xA55A;

#[derive(Debug, PartialEq)]
enum Outcome {
    Loaded(Vec<u8>),
    Damaged,
    Stopped,
}

fn data(number: u8) -> Vec<u8> {
    sample(number.into(), SIZE)
}

fn block(number: u8) -> Vec<u8> {
    Numbered { number, data: &data(number), ..Numbered::default() }.to_block()
}

fn three_blocks() -> Tape {
    Tape { blocks: vec![block(1), block(2), block(3)] }
}

struct Bench {
    machine: Machine,
    tape_load: u16,
}

impl Bench {
    /// Runs `test` on each model, with `tape` playing from its start.
    fn on_all_models(tape: &Tape, test: impl Fn(&mut Self)) {
        let program = library("lib/tape.asm", &["tape_load"]).into();
        for model in Model::ALL {
            let mut machine = harness(Machine::new(model), &program).machine;
            // Model 3 must not be taken for model 1 by what its RAM happens to hold.
            machine.write(0x8000, 0xC3);
            machine.load(RETURN, &[0xC3, 0x00, 0x30]);
            machine.insert(tape);
            machine.set_motor(Motor::Playing);
            test(&mut Self { machine, tape_load: program.address("tape_load").unwrap() });
        }
    }

    fn begin(&mut self, number: u8) {
        let registers = &mut self.machine.registers;
        (registers.a, registers.hl, registers.bc) = (number, BUFFER, SIZE as u16);
        (registers.sp, registers.pc) = (STACK, self.tape_load);
        self.machine.write_word(STACK, RETURN);
        self.machine.write_word(STACK - STACK_USED - 2, UNTOUCHED);
    }

    fn wait(&mut self, seconds: f64) {
        self.machine.run(hardware::clocks(seconds)).unwrap();
    }

    fn is_searching(&self) -> bool {
        !(RETURN..RETURN + 3).contains(&self.machine.registers.pc)
    }

    fn finish(&mut self) -> Outcome {
        let model = self.machine.model();
        if self.is_searching() {
            self.machine.run_to(RETURN, 20 * CLOCK_HZ).unwrap_or_else(|it| panic!("{model}: {it}"));
        }
        let registers = self.machine.registers;
        assert_eq!(registers.sp, STACK + 2);
        assert_eq!(self.machine.read_word(STACK - STACK_USED - 2), UNTOUCHED);
        match (registers.flag(Flag::Carry), registers.flag(Flag::Zero)) {
            (true, true) => Outcome::Stopped,
            (true, false) => Outcome::Damaged,
            _ => Outcome::Loaded(self.machine.ram()[BUFFER.into()..registers.hl.into()].to_vec()),
        }
    }

    fn expect(&mut self, number: u8) {
        self.begin(number);
        assert_eq!(self.finish(), Outcome::Loaded(data(number)), "model {}", self.machine.model());
    }
}

#[test]
fn other_numbers_files_and_longer_blocks_are_passed_over() {
    let too_long = Numbered { number: 2, data: &[0; SIZE + 1], ..Numbered::default() }.to_block();
    let blocks = vec![block(1), sample(9, 100), too_long, block(2), block(3)];
    Bench::on_all_models(&Tape { blocks }, |bench| bench.expect(2));
}

#[test]
fn blocks_with_no_gap_between_them_are_caught() {
    let tape = Tape { blocks: vec![three_blocks().blocks.concat()] };
    Bench::on_all_models(&tape, |bench| {
        for number in 1..=3 {
            bench.expect(number);
            bench.machine.run(10_000).unwrap();
        }
    });
}

#[test]
fn the_tape_may_start_anywhere_in_the_block_before() {
    let tape = Tape { blocks: vec![[block(1), block(2)].concat()] };
    let first = tape.block_times()[0].start;
    Bench::on_all_models(&tape, |bench| {
        for step in 0..40 {
            bench.machine.seek_tape(first + 1.55 - f64::from(step) * 0.00131);
            bench.expect(2);
        }
    });
}

#[test]
fn a_pause_before_the_block_does_no_harm() {
    let tape = three_blocks();
    let times = tape.block_times();
    Bench::on_all_models(&tape, |bench| {
        for pause_at in [1.0, times[0].start + 0.1, times[0].start + 0.7, times[1].start - 0.01] {
            bench.machine.seek_tape(pause_at - 0.3);
            bench.begin(2);
            bench.wait(0.3);
            bench.machine.set_motor(Motor::Stopped);
            bench.wait(1.234);
            bench.machine.set_motor(Motor::Playing);
            assert_eq!(bench.finish(), Outcome::Loaded(data(2)));
        }
    });
}

#[test]
fn a_block_that_was_missed_is_found_after_rewinding() {
    let tape = three_blocks();
    Bench::on_all_models(&tape, |bench| {
        bench.machine.seek_tape(tape.block_times()[1].start + 0.5);
        bench.begin(2);
        bench.wait(5.0);
        assert!(bench.is_searching());
        bench.machine.seek_tape(tape.block_times()[0].start + 0.777);
        bench.machine.set_motor(Motor::Playing);
        assert_eq!(bench.finish(), Outcome::Loaded(data(2)));
    });
}

#[test]
fn a_pause_inside_the_block_is_reported_at_once_and_another_try_works() {
    let tape = three_blocks();
    Bench::on_all_models(&tape, |bench| {
        bench.begin(1);
        bench.wait(tape.block_times()[0].start + 0.8);
        bench.machine.set_motor(Motor::Stopped);
        bench.wait(0.5);
        assert!(!bench.is_searching());
        assert_eq!(bench.finish(), Outcome::Damaged);
        bench.machine.seek_tape(1.5);
        bench.machine.set_motor(Motor::Playing);
        bench.expect(1);
    });
}

#[test]
fn damage_that_a_plain_sum_would_miss_is_reported() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        |block| block.swap(17, 40),
        |block| block[50] ^= 0x80,
        |block| block.truncate(100),
        |block| block.truncate(block.len() - 1),
    ];
    for damage in damages {
        let mut tape = Tape { blocks: vec![block(1), block(1)] };
        damage(&mut tape.blocks[0]);
        Bench::on_all_models(&tape, |bench| {
            bench.begin(1);
            assert_eq!(bench.finish(), Outcome::Damaged);
            bench.expect(1);
        });
    }
}

#[test]
fn the_stop_key_ends_a_search() {
    Bench::on_all_models(&three_blocks(), |bench| {
        bench.machine.set_motor(Motor::Stopped);
        bench.begin(1);
        bench.wait(1.0);
        bench.machine.press(Key::STOP);
        assert_eq!(bench.finish(), Outcome::Stopped);
    });
}

#[test]
fn the_signal_may_be_a_fifth_too_fast_or_too_slow() {
    const STEP: u64 = 20;
    let tape = Tape { blocks: vec![block(1)] };
    let start = tape.block_times()[0].start - 0.1;
    Bench::on_all_models(&tape, |bench| {
        // On model 1 the hardware decodes, and the speed is its affair.
        let speeds = if bench.machine.model() == Model::One { &[][..] } else { &[0.8, 1.2] };
        for speed in speeds {
            bench.begin(1);
            let began = bench.machine.clock();
            while bench.is_searching() && bench.machine.clock() - began < 4 * CLOCK_HZ {
                let seconds = hardware::seconds(bench.machine.clock() - began);
                bench.machine.seek_tape(start + seconds * speed);
                bench.machine.run(STEP).unwrap();
            }
            assert_eq!(bench.finish(), Outcome::Loaded(data(1)), "at {speed}");
        }
    });
}
