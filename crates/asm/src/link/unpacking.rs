//! The hidden columns that a program overwrites when it unpacks a picture onto the screen.

use std::ops::Range;

use hardware::{MEMORY_SIZE, screen};
use isa::Flow;

use super::code::{Code, Instruction, Operand};
use super::reach::Reach;
use crate::object::SectionOffset;
use crate::symbols::Symbols;

/// It takes the stream in DE, and fills memory from BC on.
const UNPACKER: &[u8] = b"zx0_unpack";
/// How many bytes before a call its arguments are looked for.
const ARGUMENT_REACH: u32 = 12;

/// The library's unpacker, if the program has it.
pub(super) fn unpacker(symbols: &Symbols, reach: &Reach) -> Option<SectionOffset> {
    let place = symbols[symbols.names.find(UNPACKER, true)?].place()?;
    reach.sections[place.section].then_some(place)
}

/// The addresses that each call of `unpacker` fills, where it is plainly given a place on the screen.
pub(super) fn pictures(code: &Code, reach: &Reach, unpacker: SectionOffset) -> Vec<Range<usize>> {
    let calls = reach.live().flat_map(|id| code.pointers(id)).filter(|it| it.1 == unpacker && it.2);
    calls
        .filter_map(|&(operand, ..)| {
            picture(code, reach, SectionOffset { offset: operand.offset - 1, ..operand })
        })
        .collect()
}

fn picture(code: &Code, reach: &Reach, call: SectionOffset) -> Option<Range<usize>> {
    let loaded = |register| {
        let starts = (call.offset.saturating_sub(ARGUMENT_REACH)..call.offset).rev();
        starts.map(|offset| SectionOffset { offset, ..call }).find_map(|at| {
            let instruction = code.at(at, reach).filter(|it| it.is_with("lxi", register))?;
            leads_to(code, reach, instruction, call).then_some(instruction.operand)
        })
    };
    let start = match loaded("b")? {
        Operand::Number(address) => usize::from(address),
        Operand::SectionOffset(SectionOffset { section, offset }) => {
            usize::from(code.object.sections[section].placement.address?) + offset as usize
        }
        Operand::None => return None,
    };
    let size = match loaded("d") {
        Some(Operand::SectionOffset(stream)) => unpacked_size(code, stream),
        _ => None,
    };
    (start >= screen::BASE.into()).then(|| start..size.map_or(MEMORY_SIZE, |size| start + size))
}

/// Whether straight code goes from `first` to `last`.
fn leads_to(code: &Code, reach: &Reach, first: Instruction, last: SectionOffset) -> bool {
    let next =
        |&at: &SectionOffset| code.at(at, reach).filter(|it| it.opcode.flow == Flow::Next)?.next;
    std::iter::successors(first.next, next).take(ARGUMENT_REACH as usize).any(|at| at == last)
}

fn unpacked_size(code: &Code, stream: SectionOffset) -> Option<usize> {
    let section = &code.object.sections[stream.section];
    if let Some(unpacked) = section.packs {
        return Some(code.object.sections[unpacked].bytes.len());
    }
    let bytes = section.bytes.get(stream.offset as usize..)?;
    let size = |bytes| zx0::unpack(bytes, zx0::Format::V2).map(|data| data.len());
    match size(bytes) {
        Err(zx0::Error::Trailing { count }) => size(&bytes[..bytes.len() - count]).ok(),
        other => other.ok(),
    }
}
