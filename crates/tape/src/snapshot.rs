//! PSN files, version 1: the state of a machine, as GPMD85Emulator saves it.
//!
//! Not kept: the GPIO ports, the timer and the 8251. They are written as a monitor leaves them.

use hardware::{MEMORY_SIZE, Model};

const MAGIC: &[u8] = b"PSN\x01";
const HEADER_SIZE: usize = 56;
const BANK: usize = MEMORY_SIZE / 4;

/// Offsets in the header.
const DATA_START: usize = 4;
const MODEL: usize = 6;
const CPU_STATE: usize = 7;
const REGISTERS: usize = 8;
const ROM_SIZE: usize = 20;
const BANK_SIZES: usize = 22;
const SYSTEM_PORTS: usize = 30;
const GPIO_MODE: usize = 33;
const USART: usize = 52;

const INTERRUPTS_ON: u8 = 0x01;
const ROM_NOT_PACKED: usize = 0x8000;
const ALL_INPUTS: u8 = 0x9B;
/// Mode, two sync bytes and command, as the monitors leave them.
const USART_STATE: [u8; 4] = [0xED, 0, 0, 0x25];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub model: Model,
    pub interrupts: bool,
    /// AF, BC, DE, HL, PC, SP.
    pub registers: [u16; 6],
    /// The system 8255: its mode, port C and port A.
    pub system_ports: [u8; 3],
    /// The monitor, or nothing if it was left out.
    pub rom: Vec<u8>,
    /// [`MEMORY_SIZE`] bytes, zero where the model has none.
    pub ram: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq, miette::Diagnostic, thiserror::Error)]
pub enum SnapshotError {
    #[error("this is no PSN snapshot of version 1")]
    Unknown,
    #[error("the snapshot is of machine {0}, which is none of the PMD 85 models")]
    Model(u8),
    #[error("the snapshot's memory at {0:04X} is cut short or has the wrong size")]
    Bank(usize),
    #[error("the snapshot's ROM is cut short or too large")]
    Rom,
}

impl Snapshot {
    pub fn is_one(file: &[u8]) -> bool {
        file.starts_with(&MAGIC[..3])
    }

    pub fn read(file: &[u8]) -> Result<Self, SnapshotError> {
        let header = file.first_chunk::<HEADER_SIZE>().filter(|header| header.starts_with(MAGIC));
        let header = header.ok_or(SnapshotError::Unknown)?;
        let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let model = Model::ALL.get(usize::from(header[MODEL]));
        let model = *model.ok_or(SnapshotError::Model(header[MODEL]))?;
        let mut data = file.get(word(DATA_START).into()..).unwrap_or_default();
        let rom = match usize::from(word(ROM_SIZE)) {
            size @ ROM_NOT_PACKED.. => data.split_off(..size - ROM_NOT_PACKED).map(<[u8]>::to_vec),
            size => data.split_off(..size).and_then(unpack),
        };
        let rom = rom.filter(|rom| rom.len() <= BANK).ok_or(SnapshotError::Rom)?;
        let mut ram = Vec::new();
        for index in 0..MEMORY_SIZE / BANK {
            let bank = data.split_off(..word(BANK_SIZES + 2 * index).into()).and_then(expand);
            ram.extend(bank.ok_or(SnapshotError::Bank(index * BANK))?);
        }
        Ok(Self {
            model,
            interrupts: header[CPU_STATE] & INTERRUPTS_ON != 0,
            registers: std::array::from_fn(|index| word(REGISTERS + 2 * index)),
            system_ports: std::array::from_fn(|index| header[SYSTEM_PORTS + index]),
            rom,
            ram,
        })
    }

    pub fn write(&self) -> Vec<u8> {
        let mut file = vec![0; HEADER_SIZE];
        let mut data = self.rom.clone();
        let mut put = |at: usize, bytes: &[u8]| file[at..][..bytes.len()].copy_from_slice(bytes);
        put(0, MAGIC);
        put(DATA_START, &(HEADER_SIZE as u16).to_le_bytes());
        put(MODEL, &[self.model as u8]);
        put(CPU_STATE, &[INTERRUPTS_ON * u8::from(self.interrupts)]);
        put(REGISTERS, self.registers.map(u16::to_le_bytes).as_flattened());
        if !self.rom.is_empty() {
            put(ROM_SIZE, &((ROM_NOT_PACKED + self.rom.len()) as u16).to_le_bytes());
        }
        put(SYSTEM_PORTS, &self.system_ports);
        put(GPIO_MODE, &[ALL_INPUTS]);
        put(USART, &USART_STATE);
        for (index, bank) in self.ram.chunks(BANK).enumerate() {
            if self.model.stores((index * BANK) as u16) {
                let size = if bank.iter().all(|&byte| byte == bank[0]) { 1 } else { BANK };
                put(BANK_SIZES + 2 * index, &(size as u16).to_le_bytes());
                data.extend(&bank[..size]);
            }
        }
        [file, data].concat()
    }
}

/// A bank is absent, one byte that fills it, plain, or packed.
fn expand(stored: &[u8]) -> Option<Vec<u8>> {
    match *stored {
        [] => Some(vec![0; BANK]),
        [byte] => Some(vec![byte; BANK]),
        _ if stored.len() == BANK => Some(stored.to_vec()),
        _ => unpack(stored).filter(|bank| bank.len() == BANK),
    }
}

/// Each control byte starts a run of one byte, or from 80h up a row of any bytes.
fn unpack(mut stored: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some(&control) = stored.split_off_first() {
        let count = usize::from(control & 0x7F);
        if control < 0x80 {
            bytes.extend(std::iter::repeat_n(stored.split_off_first()?, count + 3));
        } else {
            bytes.extend(stored.split_off(..=count)?);
        }
    }
    Some(bytes)
}
