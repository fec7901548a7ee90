use std::sync::Arc;

use emulator::{Footprint, Machine, Observer, Step};
use zx0::Format;

use crate::{harness, library, sample};

const ROUTINES: [&str; 3] = ["zx0_unpack", "zx0_unpack_classic", "zx0_unpack_backwards"];
const OUTPUT: u16 = 0x1000;
const STACK: u16 = 0x0800;

/// Counts as the data sheet does, without wait states.
struct States(u64);

impl Observer for States {
    fn instruction(&mut self, step: &Step) {
        let isa::Opcode { pmd85, data_sheet, .. } = &isa::OPCODES[usize::from(step.opcode)];
        let taken = step.clocks == u64::from(pmd85.taken);
        self.0 += u64::from(if taken { data_sheet.taken } else { data_sheet.plain });
    }
}

/// Unpacks in place, with the least margin that the packer allows. Returns the data sheet's states.
fn check(program: &Arc<asm::Program>, format: Format, data: &[u8]) -> u64 {
    let packed = zx0::pack(data, format).unwrap();
    let [size, packed_size, margin] =
        [data.len(), packed.bytes.len(), packed.margin].map(|it| it as u16);
    let backwards = format == Format::Backwards;
    let stream = if backwards { OUTPUT - margin } else { OUTPUT + size + margin - packed_size };
    let (mut before, mut after) = ((stream, OUTPUT), (stream + packed_size, OUTPUT + size));
    if backwards {
        (before, after) = ((after.0 - 1, after.1 - 1), (before.0 - 1, before.1 - 1));
    }

    let mut harness = harness(Machine::all_ram(), program);
    harness.write(stream, &packed.bytes).unwrap();
    let registers = &mut harness.machine.registers;
    ((registers.de, registers.bc), registers.sp) = (before, STACK);
    let mut observers = (Footprint::default(), States(0));
    let clocks = harness.call_observed(ROUTINES[format as usize], &mut observers).unwrap();
    let (machine, (footprint, States(states))) = (harness.machine, observers);

    assert!(machine.ram()[OUTPUT.into()..].starts_with(data), "{format:?}, {size} bytes");
    assert_eq!((machine.registers.de, machine.registers.bc), after);
    // Two of the bytes are the return address.
    assert!(footprint.writes().all(|at| at < 0x200
        || (STACK - 8..STACK).contains(&at)
        || (OUTPUT..OUTPUT + size).contains(&at)));
    if format == Format::V2 {
        assert_eq!(clocks, packed.clocks);
    }
    states
}

#[test]
fn seeded_data_is_unpacked_in_place_in_the_stated_time() {
    let program = Arc::new(library("lib/zx0.asm", &ROUTINES));
    for seed in 0..120 {
        let data = sample(seed, 1 + fastrand::Rng::with_seed(seed).usize(..1 << (seed % 14)));
        for format in Format::ALL {
            check(&program, format, &data);
        }
    }
}

#[test]
fn the_longest_offset_and_long_steps_are_unpacked() {
    let program = Arc::new(library("lib/zx0.asm", &ROUTINES));
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = (0..32_640).map(|_| rng.u8(..)).collect();
    for data in [[&noise[..], &noise[..9000]].concat(), vec![7; 40_000]] {
        for format in Format::ALL {
            check(&program, format, &data);
        }
    }
}

#[test]
fn code_is_unpacked_within_its_budget() {
    const STATES_PER_BYTE: u64 = 144;
    let program = Arc::new(library("lib/zx0.asm", &ROUTINES));
    let code = library("lib/sprite.asm", &["sprite_draw", "sprite_use_book"]).image.bytes;
    assert!(check(&program, Format::V2, &code) <= STATES_PER_BYTE * code.len() as u64);
}
