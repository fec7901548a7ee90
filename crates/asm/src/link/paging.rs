//! What a program needs while the ROM is paged in.
//!
//! Models 2A and 3 start with their ROM over a part of the RAM. This follows the program's
//! instructions from its start, and watches what they send to the port that pages the ROM.

use hardware::{Model, port};
use isa::Flow;
use rustc_hash::{FxHashMap, FxHashSet};

use super::code::{Code, Instruction, Operand};
use super::reach::Reach;
use crate::object::{SectionId, SectionOffset};

/// Calls inside one another that are followed.
const DEPTH: usize = 100;
/// Instructions that are looked at in all, which is many times the size of memory.
const STEPS: usize = 2_000_000;

pub(super) struct Paging {
    /// For each section, whether it may be read or run while the ROM is paged in.
    pub(super) is_needed_with_rom: Vec<bool>,
    pub(super) hides_rom: bool,
    /// It calls the monitor or returns to it, so the monitor keeps its memory.
    pub(super) uses_monitor: bool,
}

pub(super) fn analyze(code: &Code, reach: &Reach, start: SectionOffset) -> Paging {
    let count = code.object.sections.len();
    let paging =
        Paging { is_needed_with_rom: vec![false; count], hides_rom: false, uses_monitor: false };
    let mut walk = Walk {
        code,
        reach,
        paging,
        returns: FxHashMap::default(),
        is_lost: false,
        calls_rom: false,
        steps: 0,
    };
    let returns = walk.routine(State { at: start, has_rom: true, a: None }, 0);
    // Code whose address is taken may be reached through a table, and may bring the ROM back.
    let taken = || reach.live().flat_map(|id| code.pointers(id)).filter(|it| !it.2);
    for &(_, at, _) in
        taken().filter(|it| code.object.sections[it.1.section].last_instruction.is_some())
    {
        walk.routine(State { at, has_rom: false, a: None }, 0);
    }
    if walk.calls_rom {
        // Any pointer may be handed to the monitor.
        let is_pointer = |&&(at, _, _): &&(SectionOffset, SectionOffset, bool)| {
            let opcode = at
                .offset
                .checked_sub(1)
                .and_then(|offset| code.at(SectionOffset { offset, ..at }, reach));
            !opcode.is_some_and(|it| {
                ["lda", "sta", "lhld", "shld"].contains(&it.opcode.intel.mnemonic)
            })
        };
        taken().filter(is_pointer).for_each(|it| walk.need(it.1.section));
    }
    let Walk { mut paging, is_lost, calls_rom, .. } = walk;
    paging.uses_monitor = calls_rom || returns.with_rom;
    if is_lost || !paging.hides_rom {
        paging.is_needed_with_rom.fill(true);
    }
    paging
}

struct Walk<'a> {
    code: &'a Code<'a>,
    reach: &'a Reach,
    paging: Paging,
    /// How each routine returns that has been entered so far.
    returns: FxHashMap<State, Returns>,
    /// With the ROM paged in, the program goes where it cannot be followed.
    is_lost: bool,
    calls_rom: bool,
    steps: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    at: SectionOffset,
    has_rom: bool,
    /// The value of A, while it holds a constant that was loaded.
    a: Option<u8>,
}

#[derive(Clone, Copy, Default)]
struct Returns {
    with_rom: bool,
    without_rom: bool,
}

impl Returns {
    fn as_entered(has_rom: bool) -> Self {
        Self { with_rom: has_rom, without_rom: !has_rom }
    }

    fn add(&mut self, other: Self) {
        self.with_rom |= other.with_rom;
        self.without_rom |= other.without_rom;
    }
}

impl Walk<'_> {
    fn routine(&mut self, entry: State, depth: usize) -> Returns {
        if let Some(&known) = self.returns.get(&entry) {
            return known;
        }
        // A call from within itself finds this.
        self.returns.insert(entry, Returns::as_entered(entry.has_rom));
        let (mut returns, mut seen, mut waiting) =
            (Returns::default(), FxHashSet::default(), vec![entry]);
        while let Some(state) = waiting.pop() {
            self.steps += 1;
            if depth > DEPTH || self.steps > STEPS {
                self.is_lost = true;
                return Returns::as_entered(entry.has_rom);
            }
            let Some(instruction) =
                self.code.at(state.at, self.reach).filter(|_| seen.insert(state))
            else {
                continue;
            };
            self.note_needs(state, &instruction);
            let (has_rom, a) =
                (self.paging_after(state, &instruction, entry), a_after(state, &instruction));
            let mut go = |at: Option<SectionOffset>, has_rom, a| {
                waiting.extend(at.map(|at| State { at, has_rom, a }))
            };
            if instruction.opcode.flow == Flow::Call {
                let called = match instruction.place() {
                    Some(at) => self.routine(State { at, ..state }, depth + 1),
                    None => Returns::as_entered(has_rom),
                };
                go(instruction.next.filter(|_| called.with_rom), true, None);
                go(instruction.next.filter(|_| called.without_rom), false, None);
                go(instruction.next.filter(|_| instruction.is_conditional()), has_rom, a);
                continue;
            }
            if instruction.opcode.flow != Flow::Next {
                go(instruction.place(), has_rom, a);
                if instruction.place().is_none() {
                    // A return, or a jump to code that is taken to return.
                    returns.add(Returns::as_entered(has_rom));
                }
            }
            go(instruction.next.filter(|_| instruction.may_go_on()), has_rom, a);
        }
        self.returns.insert(entry, returns);
        returns
    }

    fn note_needs(&mut self, state: State, instruction: &Instruction) {
        // The stack outlasts any paging.
        if let Some(place) =
            instruction.place().filter(|_| state.has_rom || instruction.is_with("lxi", "sp"))
        {
            self.need(place.section);
        }
        if state.has_rom {
            self.need(state.at.section);
            self.is_lost |= instruction.is("pchl");
            let is_rom = |address| Model::ALL.iter().any(|model| model.is_rom(address));
            self.calls_rom |= instruction.opcode.flow != Flow::Next
                && matches!(instruction.operand, Operand::Number(address) if is_rom(address));
        }
    }

    /// Notes `id`, and all that it points at if it is a table.
    fn need(&mut self, id: SectionId) {
        let mut waiting = vec![id];
        while let Some(id) = waiting.pop() {
            let is_new = !std::mem::replace(&mut self.paging.is_needed_with_rom[id], true);
            if is_new && self.code.object.sections[id].last_instruction.is_none() {
                waiting.extend(self.code.pointers(id).iter().map(|it| it.1.section));
            }
        }
    }

    /// Whether the ROM is paged in after `instruction`, in the routine that began at `entry`.
    fn paging_after(&mut self, state: State, instruction: &Instruction, entry: State) -> bool {
        /// In a mode word of the 8255, the bit that makes the upper half of port C an input.
        const UPPER_C_IS_INPUT: u8 = 0x08;
        const MODE: u8 = 0x80;
        if !instruction.is("out")
            || instruction.operand != Operand::Number(port::SYSTEM_CONTROL.into())
        {
            return state.has_rom;
        }
        let has_rom = match state.a {
            Some(mode @ MODE..) => mode & UPPER_C_IS_INPUT != 0,
            Some(command) if command | 1 == port::SHOW_ROM => command == port::SHOW_ROM,
            Some(_) => return state.has_rom,
            // A value from memory puts back what the routine found.
            None => return entry.has_rom,
        };
        self.paging.hides_rom |= !has_rom;
        has_rom
    }
}

fn a_after(state: State, instruction: &Instruction) -> Option<u8> {
    match instruction.operand {
        Operand::Number(value) if instruction.is_with("mvi", "a") => Some(value as u8),
        _ => state.a.filter(|_| keeps_a(instruction)),
    }
}

fn keeps_a(instruction: &Instruction) -> bool {
    const NEVER_CHANGE_A: [&str; 14] = [
        "nop", "di", "ei", "out", "sta", "stax", "lxi", "lhld", "shld", "inx", "dcx", "xchg",
        "sphl", "push",
    ];
    let changes_other = |it: &&str| instruction.is(it) && !instruction.is_with(it, "a");
    instruction.opcode.flow != Flow::Next
        || NEVER_CHANGE_A.contains(&instruction.opcode.intel.mnemonic)
        || ["mov", "mvi", "inr", "dcr"].iter().any(changes_other)
}
