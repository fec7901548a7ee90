//! The program's instructions and what they point at, before any section has its address.

use isa::{Flow, OPCODES, Opcode};
use rustc_hash::{FxHashMap, FxHashSet};

use super::place::SectionLayout;
use super::reach::Reach;
use super::values::{self, Values};
use crate::object::{Object, SectionId, SectionOffset};
use crate::symbols::Symbols;

/// Floating sections get made-up addresses this far apart, so that a value tells its section.
const SPACING: usize = 1 << 20;

pub(super) struct Code<'a> {
    pub(super) object: &'a Object,
    /// The value of each word that the linker fills in, by the place of its first byte.
    words: FxHashMap<SectionOffset, i64>,
    /// For each section, the places that its words point at. The flag marks a jump or a call.
    pointers: Vec<Vec<(SectionOffset, SectionOffset, bool)>>,
}

#[derive(Clone, Copy)]
pub(super) struct Instruction {
    pub(super) opcode: &'static Opcode,
    pub(super) operand: Operand,
    /// What follows it in memory, if that is known.
    pub(super) next: Option<SectionOffset>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operand {
    None,
    /// A number, or an address outside the program.
    Number(u16),
    SectionOffset(SectionOffset),
}

impl<'a> Code<'a> {
    /// `order` has the formulas, each after those that it needs.
    pub(super) fn new(object: &'a Object, symbols: &Symbols, reach: &Reach, order: &[u32]) -> Self {
        let mut sketch = SectionLayout::empty(object.sections.len());
        for id in reach.live() {
            let fixed = object.sections[id].placement.address.map(usize::from);
            sketch.addresses[id] = fixed.or(Some((usize::from(id.0) + 1) * SPACING));
        }
        let mut ignored = Vec::new();
        values::settle(object, symbols, &mut sketch, reach, order, &mut ignored);
        let mut values = Values::new(symbols, &sketch);
        let pointers = vec![Vec::new(); object.sections.len()];
        let mut code = Self { object, words: FxHashMap::default(), pointers };
        for patch in object.patches.iter().filter(|it| reach.sections[it.expr.section]) {
            let Some(value) = values.of(object, patch.expr, &mut ignored) else { continue };
            let at = SectionOffset { section: patch.expr.section, offset: patch.offset };
            code.words.insert(at, value);
            if let (Operand::SectionOffset(to), 2) = (code.meaning(value), patch.field.width) {
                code.pointers[at.section].push((at, to, patch.is_target));
            }
        }
        code
    }

    /// `None` past the end of the section.
    pub(super) fn at(&self, place: SectionOffset, reach: &Reach) -> Option<Instruction> {
        let place = self.skip_ends(place, reach)?;
        let bytes = &self.object.sections[place.section].bytes[place.offset as usize..];
        let opcode = &OPCODES[usize::from(bytes[0])];
        let written = bytes.get(1..opcode.size.into())?;
        let patched = self.words.get(&SectionOffset { offset: place.offset + 1, ..place }).copied();
        let operand = match *written {
            [byte] => Operand::Number(patched.map_or(byte, |value| value as u8).into()),
            [low, high] => self.meaning(patched.unwrap_or(u16::from_le_bytes([low, high]).into())),
            _ if opcode.flow == Flow::Call => self.meaning((bytes[0] & 0x38).into()),
            _ => Operand::None,
        };
        let next = SectionOffset { offset: place.offset + u32::from(opcode.size), ..place };
        Some(Instruction { opcode, operand, next: self.skip_ends(next, reach) })
    }

    /// Every instruction that can follow `starts`, and `with_callees` those of the routines that they call.
    pub(super) fn run_from(
        &self,
        starts: impl IntoIterator<Item = SectionOffset>,
        reach: &Reach,
        with_callees: bool,
    ) -> impl Iterator<Item = (SectionOffset, Instruction)> {
        let (mut waiting, mut seen) = (Vec::from_iter(starts), FxHashSet::default());
        std::iter::from_fn(move || {
            let (at, instruction) = std::iter::from_fn(|| waiting.pop())
                .find_map(|at| Some((at, self.at(at, reach).filter(|_| seen.insert(at))?)))?;
            let flow = instruction.opcode.flow;
            let goes_there = flow != Flow::Next && (with_callees || flow != Flow::Call);
            waiting.extend(instruction.place().filter(|_| goes_there));
            waiting.extend(instruction.next.filter(|_| instruction.may_go_on()));
            Some((at, instruction))
        })
    }

    /// Where the words of `section` stand, what they point at, and whether each is a jump or a call.
    pub(super) fn pointers(&self, section: SectionId) -> &[(SectionOffset, SectionOffset, bool)] {
        &self.pointers[section]
    }

    /// The same place, as a byte of the section that follows if it is the end of its own.
    pub(super) fn skip_ends(
        &self,
        mut place: SectionOffset,
        reach: &Reach,
    ) -> Option<SectionOffset> {
        while place.offset as usize >= self.object.sections[place.section].bytes.len() {
            place = SectionOffset { section: reach.follower(place.section)?, offset: 0 };
        }
        Some(place)
    }

    fn meaning(&self, value: i64) -> Operand {
        let spacing = SPACING as i64;
        // An address may lie a little before its section.
        let index = (value + spacing / 2) / spacing;
        let place = match u16::try_from(index - 1) {
            Ok(id) if usize::from(id) < self.object.sections.len() => {
                let offset = (value - index * spacing).max(0) as u32;
                Some(SectionOffset { section: SectionId(id), offset })
            }
            _ => self.object.fixed_place(value),
        };
        place.map_or(Operand::Number(value as u16), Operand::SectionOffset)
    }
}

impl Instruction {
    pub(super) fn is(&self, mnemonic: &str) -> bool {
        self.opcode.intel.mnemonic == mnemonic
    }

    /// Whether it is `mnemonic` with `register` as its first operand.
    pub(super) fn is_with(&self, mnemonic: &str, register: &'static str) -> bool {
        self.is(mnemonic)
            && self.opcode.intel.operands().next() == Some(isa::Operand::Name(register))
    }

    pub(super) fn place(&self) -> Option<SectionOffset> {
        if let Operand::SectionOffset(place) = self.operand { Some(place) } else { None }
    }

    /// Whether the next instruction may run without a call or a return in between.
    pub(super) fn may_go_on(&self) -> bool {
        self.opcode.flow != Flow::Leave && !self.is("hlt")
    }

    /// Whether it is a return, or a jump to an address that is computed.
    pub(super) fn may_return(&self) -> bool {
        matches!(self.opcode.flow, Flow::Branch | Flow::Leave) && self.operand == Operand::None
    }

    pub(super) fn is_conditional(&self) -> bool {
        let clocks = self.opcode.pmd85;
        self.opcode.flow == Flow::Branch || clocks.plain != clocks.taken
    }
}
