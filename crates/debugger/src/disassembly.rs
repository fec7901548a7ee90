//! Memory as instructions, in step with the source where there is one.

use emulator::Machine;
use hardware::MEMORY_SIZE;
use isa::OPCODES;
use itertools::Itertools;
use runner::DebugInfo;

use crate::{SourceMap, Statement};

/// Data is shown in pieces of this size too.
const LONGEST_INSTRUCTION: usize = 3;
/// Without sources, decoding from this far before the first instruction all but surely finds it.
const RUN_UP: usize = 32;

pub struct Instruction<'a> {
    pub address: u16,
    pub bytes: Vec<u8>,
    pub text: String,
    pub label: Option<&'a str>,
    pub statement: Option<&'a Statement>,
}

/// Gives `count` instructions, from the one that is `skip` after the one at `anchor`. Those beyond
/// either end of memory are `None`.
pub fn disassemble<'a>(
    map: &'a SourceMap,
    machine: &Machine,
    anchor: u16,
    skip: i64,
    count: usize,
) -> Vec<Option<Instruction<'a>>> {
    let (anchor, skip) =
        (usize::from(anchor), skip.clamp(-2 * MEMORY_SIZE as i64, MEMORY_SIZE as i64));
    let before = (-skip).max(0) as usize;
    let mut address = anchor.saturating_sub(before * LONGEST_INSTRUCTION + RUN_UP);
    let (mut found, mut first) = (Vec::new(), 0);
    while address < MEMORY_SIZE
        && (address <= anchor || (found.len() as i64) < first + count as i64)
    {
        if address == anchor {
            first = found.len() as i64 + skip;
        }
        let instruction =
            decode(map, machine, address, if address < anchor { anchor } else { MEMORY_SIZE });
        address += instruction.bytes.len();
        found.push(Some(instruction));
    }
    let take = |index: i64| found.get_mut(usize::try_from(index).ok()?)?.take();
    (first..first + count as i64).map(take).collect()
}

/// What stands at `start`. It ends before `limit`.
fn decode<'a>(
    map: &'a SourceMap,
    machine: &Machine,
    start: usize,
    limit: usize,
) -> Instruction<'a> {
    let (address, opcode) = (start as u16, machine.read(start as u16));
    let statement = map.at(address, machine);
    let room = statement.map_or(limit, |it| it.range().end.min(limit)) - start;
    let size = usize::from(OPCODES[usize::from(opcode)].size);
    let is_code = address == machine.registers.pc && size <= limit - start
        || statement.is_none_or(|it| it.line.is_code) && size <= room;
    let size = if is_code { size } else { room.min(LONGEST_INSTRUCTION) };
    let bytes = (start..start + size).map(|it| machine.read(it as u16)).collect_vec();
    let text = match is_code {
        true => spell(opcode, machine.read_word(address.wrapping_add(1)), Some(map.info())),
        false => format!("db      {}", bytes.iter().map(|it| format!("{it:02X}h")).join(", ")),
    };
    let label = map.routine(address, machine).filter(|it| it.1 == address).map(|it| it.0);
    Instruction { address, bytes, text, label, statement }
}

/// With `info`, an operand that is the address of a label is followed by its name.
pub(crate) fn spell(opcode: u8, operand: u16, info: Option<&DebugInfo>) -> String {
    let opcode = &OPCODES[usize::from(opcode)];
    let label = info.and_then(|it| it.routines().containing(operand)).filter(|it| it.1 == operand);
    opcode.intel.with_value(&match (opcode.size, label) {
        (3, Some((name, _))) => format!("{operand:04X}h ; {name}"),
        (3, None) => format!("{operand:04X}h"),
        _ => format!("{:02X}h", operand as u8),
    })
}
