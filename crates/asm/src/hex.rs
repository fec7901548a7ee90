//! Intel HEX, written and read.

use hardware::MEMORY_SIZE;
use ihex::Record;

use crate::Program;
use crate::source::{lines, without_padding};

const RECORD_SIZE: usize = 16;

/// What a file of Intel HEX holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hex {
    /// The ranges of memory that it fills, in the order of their addresses.
    pub runs: Vec<(u16, Vec<u8>)>,
    pub entry: Option<u16>,
}

#[derive(Debug, miette::Diagnostic, thiserror::Error)]
pub enum HexError {
    #[error("line {line} is not a record of Intel HEX")]
    Record { line: usize, source: ihex::ReaderError },
    #[error("line {line} reaches past the end of memory")]
    PastMemory { line: usize },
    #[error("it has no end record, so it may have been cut short")]
    #[diagnostic(help("if nothing is missing, add the line `:00000001FF`"))]
    NoEnd,
}

impl Hex {
    /// Where records overlap, the later one wins.
    pub fn read(file: &[u8]) -> Result<Self, HexError> {
        let (mut memory, mut entry) = (vec![None; MEMORY_SIZE], None);
        // What the records of the types 02 and 04 add to the addresses of the data after them.
        let mut base = 0;
        let lines: Vec<_> = lines(without_padding(file)).collect();
        let goes_on =
            |line: usize| lines[line..].iter().any(|it| it.trim_ascii().starts_with(b":"));
        for (line, text) in (1..).zip(&lines) {
            let text = String::from_utf8_lossy(text.trim_ascii());
            if text.is_empty() {
                continue;
            }
            let past_memory = || HexError::PastMemory { line };
            let address = |value: u32| u16::try_from(value).map_err(|_| past_memory());
            match text.parse().map_err(|source| HexError::Record { line, source })? {
                Record::EndOfFile => return Ok(Self::ending_in(&text, &memory, entry)),
                // The tools of CP/M end with an empty record of data instead.
                Record::Data { value, .. } if value.is_empty() && !goes_on(line) => {
                    return Ok(Self::ending_in(&text, &memory, entry));
                }
                Record::Data { offset, value } => {
                    let start = address(u32::from(offset) + base)?;
                    let cells = memory[start.into()..].get_mut(..value.len());
                    let cells = cells.ok_or_else(past_memory)?;
                    cells.iter_mut().zip(value).for_each(|(cell, byte)| *cell = Some(byte));
                }
                Record::ExtendedSegmentAddress(segment) => base = u32::from(segment) << 4,
                Record::ExtendedLinearAddress(high) => base = u32::from(high) << 16,
                Record::StartSegmentAddress { cs, ip } => {
                    entry = Some(address((u32::from(cs) << 4) + u32::from(ip))?)
                }
                Record::StartLinearAddress(start) => entry = Some(address(start)?),
            }
        }
        Err(HexError::NoEnd)
    }

    fn ending_in(record: &str, memory: &[Option<u8>], entry: Option<u16>) -> Self {
        let entry = entry.or(address_field(record).filter(|&address| address > 0));
        Self { runs: runs(memory), entry }
    }
}

/// The 8080's tools put the entry point there in the end record, where `ihex` does not look.
fn address_field(record: &str) -> Option<u16> {
    u16::from_str_radix(record.get(3..7)?, 16).ok()
}

fn runs(memory: &[Option<u8>]) -> Vec<(u16, Vec<u8>)> {
    let (mut runs, mut address) = (Vec::new(), 0);
    for cells in memory.chunk_by(|a, b| a.is_some() == b.is_some()) {
        let bytes: Option<Vec<u8>> = cells.iter().copied().collect();
        runs.extend(bytes.map(|bytes| (address as u16, bytes)));
        address += cells.len();
    }
    runs
}

impl Program {
    pub fn intel_hex(&self) -> String {
        let records = self.runs().flat_map(|(start, bytes)| {
            let offsets = (start..=u16::MAX).step_by(RECORD_SIZE);
            let chunks = offsets.zip(bytes.chunks(RECORD_SIZE));
            chunks.map(|(offset, chunk)| Record::Data { offset, value: chunk.to_vec() })
        });
        let line =
            |record: Record| record.to_record_string().expect("the records are short") + "\n";
        let entry = self.entry.unwrap_or(0);
        let [high, low] = entry.to_be_bytes();
        let sum = ihex::checksum([high, low, ihex::types::END_OF_FILE]);
        records.map(line).chain([format!(":00{entry:04X}01{sum:02X}\n")]).collect()
    }
}
