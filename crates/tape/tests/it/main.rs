//! Tapes that are loaded by 8080 code are tested in `crates/cli/tests/tapes`.

mod containers;
mod recordings;
mod snapshots;

use tape::{Header, Name, Tape};

fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| rng.u8(..)).collect()
}

fn header(number: u8, name: &str) -> Header {
    Header { number, kind: Header::CODE, address: 0x1234, length: 0, name: Name::resembling(name) }
}

/// Two files and a headerless block, with the bytes that are hardest to tell from a leader.
fn sample_tape() -> Tape {
    let mut tape = Tape::default();
    let rows = [0x00, 0xFF, 0x55, 0xAA, 0x33, 0xCC].map(|byte| [byte; 12]).concat();
    tape.push_file(header(1, "first"), &[noise(1, 100), rows].concat());
    tape.blocks.push(noise(2, 300));
    tape.push_file(header(2, "second"), &[0xFF]);
    tape
}
