//! One program with numbered blocks, for the tests of every medium.

use std::sync::LazyLock;

use emulator::{Machine, Model, Stop};
use project::LIBRARY;
use tape::{Numbered, Options, Output, Product, Program, Refusal};

use crate::sample;

/// It loads the blocks 7 and 9, each again until it is sound.
const SOURCE: &str = r#"
        include "lib/tape.asm"
        section main, at 0
start:  lxi     sp, 3000h
        ifdef   TAPE_UNDER_ROM
        call    system_init
        endif
        mvi     a, 7
        lxi     h, 4000h
        call    fetch
        mvi     a, 9
        lxi     h, 1000h
        call    fetch
done:   hlt
fetch:  push    psw
        push    h
        lxi     b, 4000h
        call    tape_load
        pop     h
        pop     b
        rnc
        lda     failures
        inr     a
        sta     failures
        mov     a, b
        jmp     fetch
failures:
        db      0
        end     start
"#;
const FILLING_AT: u16 = 0x6000;

pub(crate) static CUSTOMER: LazyLock<Customer> = LazyLock::new(|| Customer::new(""));

pub(crate) struct Customer {
    pub(crate) linked: asm::Program,
    filling: Vec<u8>,
    /// In the order of the tape.
    pub(crate) blocks: Vec<(u8, Vec<u8>)>,
}

impl Customer {
    pub(crate) fn new(first_line: &str) -> Self {
        let files = asm::MemoryFiles::default().with("main.asm", [first_line, SOURCE].concat());
        let linked = asm::assemble("main.asm", &(&files, &LIBRARY), &Default::default()).unwrap();
        // Rows of one byte are what a decoder takes most easily for a leader.
        let rows = [0x00, 0xFF, 0x55, 0xFE, 0x33].map(|byte| [byte; 30]).concat();
        let blocks =
            vec![(7, [sample(7, 450), rows].concat()), (8, sample(8, 99)), (9, vec![0xFF])];
        Self { linked, filling: sample(1, 900), blocks }
    }

    pub(crate) fn publish(&self, models: &[Model], output: Output) -> Result<Product, Refusal> {
        let mut program = Program { name: "test", ..project::loadable(&self.linked, models) };
        program.runs.push((FILLING_AT, &self.filling));
        for (number, data) in &self.blocks {
            program
                .blocks
                .push(("block", Numbered { number: *number, data, ..Default::default() }));
        }
        let options = Options { packed: true, autostart: true, ..Options::default() };
        Ok(tape::publish(&program, &options, &[output], &LIBRARY)?.remove(0))
    }

    pub(crate) fn byte(&self, machine: &Machine, label: &str) -> u8 {
        machine.read(self.linked.address(label).unwrap())
    }

    /// Runs for up to `seconds`. If the program ends, all that it loaded must be right.
    pub(crate) fn finishes(&self, machine: &mut Machine, seconds: f64) -> bool {
        let Err(stop) = machine.run(hardware::clocks(seconds)) else { return false };
        self.check_end(machine, stop);
        true
    }

    pub(crate) fn check_end(&self, machine: &Machine, stop: Stop) {
        assert_eq!(stop, Stop::Halted { address: self.linked.address("done").unwrap() });
        let block = |number| &self.blocks.iter().find(|it| it.0 == number).unwrap().1;
        for (at, bytes) in [(FILLING_AT, &self.filling), (0x4000, block(7)), (0x1000, block(9))] {
            assert!(
                machine.ram()[at.into()..].starts_with(bytes),
                "{at:04X} on {}",
                machine.model()
            );
        }
    }
}
