//! A stack for a program that is given the monitor's memory, where its stack would be.

use isa::Flow;

use super::code::Code;
use super::ends::Sequel;
use super::reach::Reach;
use crate::expression::{Expr, Node};
use crate::names::Names;
use crate::object::{Field, Fit, Instruction, Object, Patch, Section, SectionId, SectionOffset};
use crate::source::Span;

/// As much as a program finds on the monitor's stack.
const STACK_SIZE: usize = 200;
/// `lxi sp` and `jmp`.
const START_CODE: [u8; 6] = [0x31, 0, 0, 0xC3, 0, 0];

/// Whether the program sets SP before it can have used the stack.
pub(super) fn is_set_first(code: &Code, reach: &Reach, start: SectionOffset) -> bool {
    /// More instructions than any program has before that.
    const MOST: usize = 64;
    let mut at = Some(start);
    for _ in 0..MOST {
        let Some(instruction) = at.and_then(|at| code.at(at, reach)) else { break };
        if instruction.is_with("lxi", "sp") || instruction.is("sphl") {
            return true;
        }
        at = match instruction.opcode.flow {
            Flow::Next if !["push", "pop", "xthl"].iter().any(|it| instruction.is(it)) => {
                instruction.next
            }
            Flow::Leave => instruction.place(),
            _ => None,
        };
    }
    false
}

/// Adds a stack, and code that points SP at it and goes on to `start`. The program now starts there.
pub(super) fn add(object: &mut Object, names: &mut Names, reach: &mut Reach, start: SectionOffset) {
    let span = object.sections[start.section].span;
    let mut section = |name: &str, section: Section| {
        let name = Some(names.intern(name.as_bytes(), true));
        object.sections.push(Section { name, span, ..section });
        reach.sections.push(true);
        reach.sequels.push(Sequel::Free);
        SectionId(object.sections.len() as u16 - 1)
    };
    let gaps = Vec::from_iter(Some(0..STACK_SIZE));
    let stack =
        section("linker.stack", Section { bytes: vec![0; STACK_SIZE], gaps, ..Section::default() });
    let span: Span = span.unwrap_or_default();
    let last_instruction = Some(Instruction { span, opcode: START_CODE[3], end: START_CODE.len() });
    let code = section(
        "linker.start",
        Section { bytes: START_CODE.into(), last_instruction, ..Section::default() },
    );
    let top = SectionOffset { section: stack, offset: STACK_SIZE as u32 };
    for (offset, to, is_target) in [(1, top, false), (4, start, true)] {
        let first = object.nodes.len() as u32;
        object.nodes.push(Node::Offset(to.section, to.offset));
        let expr = Expr { first, end: first + 1, span, section: code };
        object.patches.push(Patch {
            expr,
            offset,
            field: Field { width: 2, fit: Fit::Refuse },
            is_target,
        });
    }
    (reach.start, reach.first) = (Some(SectionOffset { section: code, offset: 0 }), Some(code));
}
