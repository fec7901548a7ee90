//! The tape and packer commands, and the 8080 code that reads what they write.

mod cable;
mod commands;
mod customer;
mod fast;
mod loader;
mod mega_module;
mod publishing;
mod quick_loading;
mod replacing;
mod unpacker;

use emulator::Machine;
use project::LIBRARY;

/// Library routines, assembled from address 0.
fn library(file: &str, routines: &[&str]) -> asm::Program {
    let keep = routines.iter().map(|&name| name.to_owned()).collect();
    asm::assemble(file, &LIBRARY, &asm::Options { keep, ..Default::default() }).unwrap()
}

fn harness(machine: Machine, program: &std::sync::Arc<asm::Program>) -> runner::Harness {
    runner::Harness::new(machine, program.clone()).unwrap()
}

/// Bytes that pack by about a third, with near, far and changed copies.
fn sample(seed: u64, length: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut data = vec![rng.u8(..)];
    while data.len() < length {
        let (offset, changes) = (rng.usize(1..=data.len()), rng.u8(..));
        let longest = if rng.u8(..) == 0 { 600 } else { 30 };
        for _ in 0..rng.usize(1..longest) {
            let copied = data[data.len() - offset];
            data.push(if rng.u8(..) < changes { rng.u8(..) } else { copied });
        }
    }
    data.truncate(length);
    data
}
