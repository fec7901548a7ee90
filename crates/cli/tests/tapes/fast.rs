//! Fast tapes, as sounds that the 8080 loader and the host's decoder must both read.

use std::sync::LazyLock;

use emulator::{Key, Machine, Model, Motor, StartError};
use hardware::port;
use tape::{Cassette, Content, Output, Product, Reading, Refusal, Sound, Tape};

use crate::cable::Cable;
use crate::customer::{CUSTOMER, Customer};

const MODELS: [Model; 3] = [Model::Two, Model::TwoA, Model::Three];
/// The worst that the manual promises.
const POOR: Cable = Cable {
    gain: 1.0,
    speed: 1.0,
    band: 100.0..9000.0,
    noise_decibels: 20.0,
    dropout: 0.0..0.0,
    seed: 0,
};
/// The first files of models 2 and 3 come before it, and the blocks 7, 8 and 9 after it.
const PIECE: usize = 4;
const SEEDS: u64 = 600;

static PRODUCT: LazyLock<Product> =
    LazyLock::new(|| CUSTOMER.publish(&[], Output::FastSound).unwrap());

fn tape() -> &'static Tape {
    PRODUCT.sound.as_ref().unwrap()
}

fn through(cable: &Cable, rate: u32) -> Reading {
    Reading::new(&cable.carry(&PRODUCT.file(Sound { rate, inverted: false }).unwrap())).unwrap()
}

fn playing(model: Model, cassette: impl Into<Cassette>) -> Machine {
    let mut machine = runner::scramble(Machine::new(model), 1);
    machine.start_tape(cassette, None).unwrap();
    machine.set_motor(Motor::Playing);
    machine
}

/// What the tape holds, whatever its leaders.
fn contents(tape: &Tape) -> Vec<(String, Vec<u8>, Option<String>)> {
    let items = tape.items().into_iter();
    items.map(|item| (item.content.to_string(), item.content.data().to_vec(), item.flaw)).collect()
}

#[test]
fn it_starts_in_the_time_that_is_told_and_loads_its_blocks() {
    assert!(
        PRODUCT.to_string().starts_with("type MGLD 00 on models 2, 2A; type MGLD 01 on model 3")
    );
    for model in MODELS {
        let mut machine = playing(model, tape());
        machine.run_to(CUSTOMER.linked.start(), u64::MAX).unwrap();
        let spare = PRODUCT.seconds - hardware::seconds(machine.clock());
        assert!((0.0..0.25).contains(&spare), "{spare} s on model {model}");
        assert!(CUSTOMER.finishes(&mut machine, 4.0));
        assert_eq!(CUSTOMER.byte(&machine, "tape_is_manual"), 1);
    }
}

#[test]
fn either_polarity_and_speed_load_through_a_narrow_noisy_band() {
    let mut seed = 0;
    for (speed, rate) in [(0.95, 48_000), (1.05, 48_000), (0.95, 32_000), (1.05, 44_100)] {
        for gain in [1.0, -0.1] {
            seed += 1;
            let cable = Cable { gain, speed, seed, ..POOR };
            let reading = through(&cable, rate);
            assert_eq!(reading.damage, [], "{cable:?}");
            assert_eq!(contents(&reading.tape), contents(tape()), "{cable:?}");
            let cassette = Cassette::from(reading);
            for model in MODELS {
                let mut machine = playing(model, cassette.clone());
                assert!(CUSTOMER.finishes(&mut machine, 30.0), "model {model}, {cable:?}");
                // It is the recording that plays, and not a signal made from its bytes.
                let end = tape().block_times().last().unwrap().end / speed;
                assert!((hardware::seconds(machine.clock()) - end).abs() < 0.02);
            }
        }
    }
}

#[test]
fn a_dropout_is_reported_and_never_run() {
    let (times, mut rng) = (tape().block_times(), fastrand::Rng::with_seed(3));
    let length = |block: usize| tape().items()[block - 2].content.data().len() as f64 / 750.0;
    // In the data and in the header of the piece, and in the data of the first block.
    let places = [0.5 * length(PIECE), length(PIECE) + 0.015, 0.01].map(|back| (PIECE, back));
    for (seed, (block, back)) in (0..).zip(places.into_iter().chain([(PIECE + 1, 0.4)])) {
        let start = times[block].end - back;
        let cable = Cable { dropout: start..start + 0.002 + 0.02 * rng.f64(), seed, ..POOR };
        let reading = through(&cable, 48_000);
        let [damage] = &reading.damage[..] else { panic!("{cable:?}: {:?}", reading.damage) };
        assert!(damage.block == block && (damage.seconds - start).abs() < 0.1, "{damage}");

        let mut machine = playing(MODELS[seed as usize % 3], reading);
        assert!(!CUSTOMER.finishes(&mut machine, tape().seconds() + 1.0), "{cable:?}");
        if block > PIECE {
            assert_eq!(CUSTOMER.byte(&machine, "failures"), 1);
        }
        machine.insert(tape());
        machine.seek_tape(times[PIECE].start - 1.0);
        machine.set_motor(Motor::Playing);
        assert!(CUSTOMER.finishes(&mut machine, 10.0));
    }
}

/// Cuts, repeats, turns over, silences or drowns a stretch of the fast signal.
fn spoil(wav: &[u8], rng: &mut fastrand::Rng) -> Vec<u8> {
    const HEADER_SIZE: usize = 44;
    const SILENCE: u8 = 0x80;
    let fast = tape().block_times()[PIECE].start * f64::from(Sound::USUAL.rate);
    let (mut wav, start) = (wav.to_vec(), rng.usize(HEADER_SIZE + fast as usize..wav.len()));
    let longest = 1 << rng.u32(1..16);
    let stretch = start..wav.len().min(start + rng.usize(1..longest));
    match rng.u8(..6) {
        0 => drop(wav.drain(stretch)),
        1 => drop(wav.splice(start..start, wav[stretch].to_vec())),
        2 => wav[stretch].iter_mut().for_each(|sample| *sample = !*sample),
        3 => wav[stretch].fill(SILENCE),
        4 => wav[stretch].fill_with(|| rng.u8(..)),
        _ => wav.truncate(start),
    }
    wav
}

#[test]
fn a_spoilt_sound_never_gives_wrong_bytes_as_sound_ones() {
    let (wav, right) = (PRODUCT.file(Sound::USUAL).unwrap(), contents(tape()));
    let mut finished = 0;
    for seed in 0..SEEDS {
        let reading = Reading::new(&spoil(&wav, &mut fastrand::Rng::with_seed(seed))).unwrap();
        let is_damaged = |block| reading.damage.iter().any(|damage| damage.block == block);
        for (item, found) in reading.tape.items().iter().zip(contents(&reading.tape)) {
            let is_reported = item.blocks.clone().any(is_damaged);
            assert!(is_reported || right.contains(&found), "seed {seed}: {}", item.content);
        }

        let mut machine = playing(MODELS[seed as usize % MODELS.len()], reading);
        finished += u64::from(CUSTOMER.finishes(&mut machine, tape().seconds() + 1.0));
    }
    assert!((1..SEEDS).contains(&finished), "some harm only a leader, and some a block");
}

#[test]
fn wrong_bits_sound_the_alarm() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut waiting = playing(Model::TwoA, tape());
    let start = tape().block_times()[PIECE].start;
    waiting.run(hardware::clocks(start)).unwrap();
    for _ in 0..30 {
        let mut damaged = tape().clone();
        // The same bit of two bytes an even way apart is what sums of sums overlook.
        let (at, apart) = (rng.usize(..200), 2 * rng.usize(1..100));
        for back in [at, at + apart] {
            *damaged.blocks[PIECE].iter_mut().nth_back(back).unwrap() ^= 0x80;
        }
        let mut machine = waiting.clone();
        machine.insert(&damaged);
        machine.seek_tape(start);
        machine.set_motor(Motor::Playing);
        assert!(!CUSTOMER.finishes(&mut machine, 4.0));
        assert_ne!(machine.input(port::SYSTEM) & port::LED, 0);
    }
}

#[test]
fn a_block_is_found_from_anywhere_and_stop_ends_the_search() {
    let mut started = playing(Model::Three, tape());
    started.run_to(CUSTOMER.linked.start(), u64::MAX).unwrap();
    let times = tape().block_times();
    for step in 0..60 {
        let mut machine = started.clone();
        machine.seek_tape(times[PIECE].end - 0.03 + f64::from(step) * 0.00091);
        assert!(CUSTOMER.finishes(&mut machine, 4.0), "step {step}");
    }
    for motor in [Motor::Stopped, Motor::Playing] {
        let mut machine = started.clone();
        machine.set_motor(motor);
        assert!(!CUSTOMER.finishes(&mut machine, 0.05));
        assert_eq!(CUSTOMER.byte(&machine, "failures"), 0);
        machine.press(Key::STOP);
        assert!(!CUSTOMER.finishes(&mut machine, 0.001));
        assert_ne!(CUSTOMER.byte(&machine, "failures"), 0);
    }
}

#[test]
fn a_clean_sound_gives_its_blocks_and_pauses_back() {
    let reading = Reading::new(&PRODUCT.file(Sound::USUAL).unwrap()).unwrap();
    assert_eq!(contents(&reading.tape), contents(tape()));
    assert!((reading.tape.seconds() - tape().seconds()).abs() < 0.01);
    assert!(matches!(reading.tape.items()[PIECE - 2].content, Content::Piece(_)));
}

#[test]
fn the_smaller_reader_is_replaced_too() {
    let customer = Customer::new("TAPE_WITHOUT_MODEL_1 equ 1");
    assert!(customer.linked.image.bytes.len() < CUSTOMER.linked.image.bytes.len());
    let product = customer.publish(&[Model::TwoA], Output::FastSound).unwrap();
    assert!(customer.finishes(&mut playing(Model::TwoA, &product.sound.unwrap()), 20.0));
    let refusal = customer.publish(&[], Output::Tape(tape::Format::Ptp));
    assert!(matches!(refusal, Err(Refusal::ReaderWithoutModel1)));
}

#[test]
fn what_could_not_load_is_refused() {
    let for_model_1 = CUSTOMER.publish(&[Model::One], Output::FastSound);
    assert!(matches!(for_model_1, Err(Refusal::FastOnModel1)));
    assert!(matches!(Machine::new(Model::One).start_tape(tape(), None), Err(StartError::FastTape)));
    assert!(PRODUCT.file(Sound { rate: 22_050, inverted: false }).is_err());
    let own_format = Customer::new("TAPE_SYNC equ 1234h").publish(&[], Output::FastSound);
    assert!(matches!(own_format, Err(Refusal::NoReader)));
}
