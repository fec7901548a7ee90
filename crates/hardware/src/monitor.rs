//! What the monitor ROM occupies, and the routines that programs call in it.

use std::ops::Range;

use crate::{Model, screen};

/// The lines, from the top, whose hidden bytes hold the variables. Model 1 writes those of some
/// more, but only at a reset.
const VARIABLE_LINES: usize = 8;

/// The addresses at which the monitors differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// The highest byte of low RAM that survives `MGLD` followed by `JUMP`.
    pub highest_safe: u16,
    /// The key macros' end, the line buffers and the stack; on model 3 some code too.
    pub workspace: Range<u32>,
    /// The return address of `MGLD`. A block that overwrites it starts by itself.
    pub autostart_word: u16,
    /// The bytes below the autostart word that the ROM's own calls overwrite while it loads.
    pub loading_stack: Range<u32>,
    /// SP in a program that `JUMP` started.
    pub entry_sp: u16,
    /// The highest number that `MGLD` accepts.
    pub highest_file_number: u8,
    /// The first byte of a ROM module that boots at reset. Model 1 boots none.
    pub module_boot_opcode: Option<u8>,
    /// The mode in which the monitor leaves the system 8255.
    pub system_mode: u8,
}

impl Monitor {
    /// The number of the file to look for; its type follows.
    pub const WANTED_FILE: u16 = 0xC1B0;
    /// The 14 bytes of the last header, or the first 14 of a ROM module.
    pub const LAST_HEADER: u16 = 0xC1B2;
    /// Four bytes of code that run between a header and its body.
    pub(crate) const HEADER_HOOK: u16 = 0xC0F0;
    /// The bit time and level that models 2, 2A and 3 measure, and read while they load.
    pub const TAPE_TIMING: Range<u32> = 0xC173..0xC175;
}

/// Memory that a plainly loaded block must keep out of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reserved {
    pub range: Range<u32>,
    /// A noun phrase for messages.
    pub what: &'static str,
}

/// A routine of the monitor ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Routine {
    /// HL = address, DE = length - 1. Reads the data and its sum; Z = good.
    ReadBlock,
    /// The same, but stores nothing if C = 0.
    ReadOrVerifyBlock,
    /// Finds [`Monitor::WANTED_FILE`] and loads it; Z = good.
    LoadFile,
    /// Reads the next header to [`Monitor::LAST_HEADER`].
    ReadHeader,
    /// Reads a byte into A. On model 1 it only waits for one, which `IN 1Eh` then fetches.
    ReadByte,
    /// HL = address, DE = length - 1.
    WriteBlock,
    /// Copies from the ROM module. Source, count and destination follow the call.
    CopyModule,
}

impl Routine {
    pub const ALL: [Self; 7] = [
        Self::ReadBlock,
        Self::ReadOrVerifyBlock,
        Self::LoadFile,
        Self::ReadHeader,
        Self::ReadByte,
        Self::WriteBlock,
        Self::CopyModule,
    ];

    pub const fn address(self, model: Model) -> u16 {
        let (first, later) = match self {
            Self::ReadBlock => (0xDC2, 0xDC2),
            Self::ReadOrVerifyBlock => (0xDC4, 0xDC4),
            Self::LoadFile => (0xE19, 0xDE2),
            Self::ReadHeader => (0xDE2, 0xEBE),
            Self::ReadByte => (0xE0E, 0xB6C),
            Self::WriteBlock => (0xD6C, 0xD6C),
            Self::CopyModule => (0xC00, 0xC00),
        };
        model.rom().start as u16 + if matches!(model, Model::One) { first } else { later }
    }

    /// The middle of its name in assembly.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::ReadBlock => "READ_BLOCK",
            Self::ReadOrVerifyBlock => "VERIFY_BLOCK",
            Self::LoadFile => "LOAD_FILE",
            Self::ReadHeader => "READ_HEADER",
            Self::ReadByte => "READ_BYTE",
            Self::WriteBlock => "WRITE_BLOCK",
            Self::CopyModule => "COPY_MODULE",
        }
    }
}

impl Model {
    pub const fn monitor(self) -> Monitor {
        let second = Monitor {
            highest_safe: 0x7EEF,
            workspace: 0x7EF0..0x8000,
            autostart_word: 0x7FFB,
            loading_stack: 0x7FEF..0x7FFB,
            entry_sp: 0x7FFD,
            highest_file_number: 99,
            module_boot_opcode: Some(0xCD),
            system_mode: 0x8A,
        };
        match self {
            Self::One => Monitor {
                loading_stack: 0x7FF9..0x7FFB,
                highest_file_number: 63,
                module_boot_opcode: None,
                ..second
            },
            Self::Two | Self::TwoA => second,
            Self::Three => Monitor {
                highest_safe: 0xBDEF,
                workspace: 0xBDF0..0xC000,
                autostart_word: 0xBEFB,
                loading_stack: 0xBEEF..0xBEFB,
                entry_sp: 0xBEFD,
                module_boot_opcode: Some(0xCC),
                system_mode: 0x82,
                ..second
            },
        }
    }

    /// What a block that `MGLD` loads and `JUMP` starts must not cover, in address order.
    pub fn reserved(self) -> Vec<Reserved> {
        let mut reserved = vec![(self.monitor().workspace, "the monitor's buffers and stack")];
        match self {
            Self::One | Self::Two => reserved.push((0x8000..0xC000, "the ROM area")),
            Self::TwoA => {
                reserved.push((self.rom(), "the ROM"));
                reserved.extend(self.rom_mirror().map(|mirror| (mirror, "the ROM's mirror")));
            }
            Self::Three => {}
        }
        let variables = (0..VARIABLE_LINES).map(screen::hidden);
        reserved.extend(variables.map(|range| (range, "the monitor's variables")));
        reserved.into_iter().map(|(range, what)| Reserved { range, what }).collect()
    }
}
