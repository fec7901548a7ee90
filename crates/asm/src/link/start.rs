//! Where a program starts that does not say so.

use isa::{Flow, OPCODES};

use crate::fault::Fault;
use crate::names::Names;
use crate::object::{Object, Section, SectionId, SectionOffset};

/// A section of this name is taken to be the program.
const MAIN: &str = "main";

/// The lowest fixed code, or else the first code of the outermost file.
pub(super) fn presumed(object: &Object) -> Option<SectionOffset> {
    let sections = &object.sections;
    let fixed = || {
        let all = SectionId::all(sections.len());
        all.filter(|&id| sections[id].placement.address.is_some() && sections[id].is_stored())
    };
    let section = if fixed().any(|id| has_code(&sections[id])) {
        // A block may be code that came by `incbin`.
        fixed()
            .filter(|&id| has_code(&sections[id]) || sections[id].name.is_none())
            .min_by_key(|&id| sections[id].placement.address)?
    } else {
        *own_code(object).first()?
    };
    let gap = sections[section].gaps.first().filter(|gap| gap.start == 0);
    Some(SectionOffset { section, offset: gap.map_or(0, |gap| gap.end as u32) })
}

/// An error if other code of the outermost file might as well be the program.
///
/// With `has_other_roots` the caller has chosen routines, so to leave the rest out is no surprise.
pub(super) fn doubt(
    object: &Object,
    names: &Names,
    start: SectionId,
    is_live: &[bool],
    has_other_roots: bool,
) -> Option<Fault> {
    let sections = &object.sections;
    let is_main = |id: SectionId| sections[id].name.is_some_and(|name| names.text(name) == MAIN);
    if is_main(start) || sections[start].placement.address == Some(0) {
        return None;
    }
    let is_subroutine = sections[start].last_opcode().is_some_and(|it| it.intel.mnemonic == "ret");
    let is_rival = |&id: &SectionId| match (is_main(id), is_live[id]) {
        (true, is_live) => !is_live || is_subroutine,
        (false, false) => !has_other_roots && (is_subroutine || id.0 < start.0),
        (false, true) => false,
    };
    let rival = own_code(object).into_iter().find(is_rival)?;
    let (start, rival) = (&sections[start], &sections[rival]);
    let message = format!(
        "the program could start in {} or in {}",
        start.describe(names),
        rival.describe(names)
    );
    let fault = Fault::new(rival.span, message).with_note(start.span, "this is the other one");
    Some(fault.with_help("name its first instruction on the last line: `end LABEL`"))
}

/// The floating code of the outermost file that has any. A library that it includes is not the program.
fn own_code(object: &Object) -> Vec<SectionId> {
    let sections = &object.sections;
    let depth = |id: SectionId| object.include_depth(id);
    let code = SectionId::all(sections.len()).filter(|&id| has_code(&sections[id]));
    let outermost = code.clone().map(depth).min();
    code.filter(|&id| sections[id].placement.address.is_none() && Some(depth(id)) == outermost)
        .collect()
}

fn has_code(section: &Section) -> bool {
    // A table of jumps may be written as data.
    let starts_with_jump = section.placement.address.is_some()
        && section.bytes.first().is_some_and(|&byte| {
            let opcode = &OPCODES[usize::from(byte)];
            opcode.flow == Flow::Leave && opcode.size > 1
        });
    (section.last_instruction.is_some() || starts_with_jump) && !section.placement.packed
}
