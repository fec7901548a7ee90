//! What a program comes on, and how each of those gets into a machine.

use std::ops::Range;

use emulator::{Machine, Script};
use hardware::MEMORY_SIZE;
use miette::{Context, ensure};
use tape::{Cassette, Header, Reading, Snapshot, Tape};

use crate::Error;

#[derive(Clone, Debug)]
pub enum Medium {
    /// No program. The monitor boots, and waits for keys.
    Monitor,
    /// `MGLD` loads its first file. Unless that starts by itself, `JUMP` goes to `jump` or else to
    /// its first byte.
    Tape {
        tape: Tape,
        jump: Option<u16>,
    },
    /// The same for the sound of a fast tape, which plays as it was recorded.
    Recording {
        cassette: Cassette,
        jump: Option<u16>,
    },
    /// A ROM module that boots.
    Module(Vec<u8>),
    /// A MEGA ROM module. Where it does not boot, `JOB` starts it.
    MegaModule(Vec<u8>),
    Snapshot(Snapshot),
    /// Bytes, by address, that are put straight into RAM. They start as they would from a tape.
    Memory {
        runs: Vec<(u16, Vec<u8>)>,
        entry: u16,
    },
}

impl Medium {
    /// The program in a file, whose kind is told by `extension` or else by its contents.
    /// `entry` is where it starts, and for plain bytes also where they go.
    pub fn read(extension: &str, file: &[u8], entry: Option<u16>) -> miette::Result<Self> {
        let medium = match &*extension.to_ascii_lowercase() {
            "rmm" => Self::Module(file.to_vec()),
            "mrm" => Self::MegaModule(file.to_vec()),
            "hex" | "ihx" => {
                let hex = asm::Hex::read(file)?;
                let first = hex.runs.first().context("the program stores no bytes")?.0;
                Self::Memory { runs: hex.runs, entry: entry.or(hex.entry).unwrap_or(first) }
            }
            "bin" => {
                let (start, size) = (entry.unwrap_or(0), file.len());
                ensure!(
                    size > 0 && usize::from(start) + size <= MEMORY_SIZE,
                    "{size} bytes at {start:04X}h are no program that fits 64 KiB"
                );
                Self::Memory { runs: vec![(start, file.to_vec())], entry: start }
            }
            _ if Snapshot::is_one(file) => Self::Snapshot(Snapshot::read(file)?),
            _ => match Reading::new(file)?.undamaged()? {
                Reading { tape, signal: None, .. } => Self::Tape { tape, jump: entry },
                reading => Self::Recording { cassette: reading.into(), jump: entry },
            },
        };
        ensure!(
            entry.is_none()
                || !matches!(medium, Self::Module(_) | Self::MegaModule(_) | Self::Snapshot(_)),
            "a ROM module or a snapshot starts by itself, and takes no entry address"
        );
        Ok(medium)
    }

    /// A linked program, to start at `entry` or else at its own start.
    pub fn of_program(program: &asm::Program, entry: Option<u16>) -> Self {
        let runs = program.runs().map(|(start, bytes)| (start, bytes.to_vec())).collect();
        Self::Memory { runs, entry: entry.unwrap_or(program.start()) }
    }

    /// Puts it into `machine`, and gives the keys and the waiting that start it there.
    pub(crate) fn load(&self, machine: &mut Machine) -> Result<Script, Error> {
        match self {
            Self::Monitor => return Ok(machine.boot()),
            Self::Tape { tape, jump } => return Ok(machine.start_tape(tape, *jump)?),
            Self::Recording { cassette, jump } => {
                return Ok(machine.start_tape(cassette.clone(), *jump)?);
            }
            Self::Module(module) => return Ok(machine.start_module(module)?),
            Self::MegaModule(module) => return Ok(machine.start_mega_module(module)?),
            Self::Snapshot(snapshot) => machine.restore(snapshot),
            Self::Memory { runs, entry } => {
                machine.boot().play(machine, u64::MAX, &mut ())?;
                clear_gaps(machine, runs);
                // First, so that the return address on the stack spoils no byte of the program.
                machine.jump(*entry);
                runs.iter().try_for_each(|(start, bytes)| write(machine, *start, bytes))?;
            }
        }
        Ok(Script::default())
    }

    /// Where the machine-code files of a tape go.
    pub(crate) fn file_ranges(&self) -> Vec<Range<usize>> {
        let (Self::Tape { tape, .. } | Self::Recording { cassette: Cassette { tape, .. }, .. }) =
            self
        else {
            return Vec::new();
        };
        let headers = tape.blocks.iter().filter_map(|block| Header::parse(block));
        let range = |file: Header| {
            file.address.into()..MEMORY_SIZE.min(usize::from(file.address) + file.length)
        };
        headers.filter(|header| header.kind == Header::CODE).map(range).collect()
    }
}

/// Writes to RAM, which the model must have there.
pub(crate) fn write(machine: &mut Machine, start: u16, bytes: &[u8]) -> Result<(), Error> {
    let model = machine.model();
    if let Some(address) = (start..=u16::MAX).take(bytes.len()).find(|&it| !model.stores(it)) {
        return Err(Error::NoRam { model, address });
    }
    machine.load(start, bytes);
    Ok(())
}

/// A tape has zeros between a program's bytes, but keeps out of the monitor's memory.
fn clear_gaps(machine: &mut Machine, runs: &[(u16, Vec<u8>)]) {
    let starts = runs.iter().map(|&(start, _)| start);
    let reserved = machine.model().reserved();
    for address in starts.clone().min().unwrap_or(0)..starts.max().unwrap_or(0) {
        if !reserved.iter().any(|it| it.range.contains(&address.into())) {
            machine.write(address, 0);
        }
    }
}
