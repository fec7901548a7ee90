//! Decides whether a suspicion is a fault, and puts it into words.

use emulator::Machine;
use isa::{Flow, OPCODES, Operand};

use super::{Checks, Fault, Suspicion, UNSET, push_index};
use crate::SourceMap;

/// How many instructions a loop that copies may have between its load and its store.
const LONGEST_COPY: usize = 4;

/// The machine just after a suspect instruction.
struct Scene<'a> {
    instruction: u16,
    machine: &'a Machine,
    map: &'a SourceMap,
}

/// What has happened, and a hint.
type Finding = Option<(String, String)>;

impl Checks {
    pub(crate) fn judge(
        &mut self,
        suspicion: Suspicion,
        instruction: u16,
        machine: &Machine,
        map: &SourceMap,
    ) -> Option<Fault> {
        let scene = Scene { instruction, machine, map };
        let (what, help) = match suspicion {
            Suspicion::Overflow { floor } => scene.overflow(floor),
            _ if machine.is_rom(instruction) => None,
            Suspicion::Unset { address } => scene.unset_read(address),
            Suspicion::Return { slot } => {
                let (pushed_to, pusher) = self.pushes[push_index(slot)];
                scene.stray_return((pushed_to == slot).then_some(pusher))
            }
            Suspicion::Data { is_written } => scene.run_into_data(is_written),
        }?;
        if let Suspicion::Unset { address } = suspicion {
            let variable = map.at(address, machine).map_or(0..0, |it| it.range());
            for address in variable.map(|it| it as u16).chain([address]) {
                self.memory[usize::from(address)] &= !UNSET;
            }
        } else {
            // All that follows would be the same fault again.
            self.memory.fill(0);
            self.is_on = false;
        }
        Some(Fault { address: instruction, place: scene.place(instruction), what, help })
    }
}

impl Scene<'_> {
    /// To move what is unset does no harm: a block is copied with its gaps, POP reads ahead, and
    /// LHLD fetches a byte together with its neighbour.
    fn unset_read(&self, address: u16) -> Finding {
        let opcode = self.machine.read(self.instruction);
        let operand = self.machine.read_word(self.instruction.wrapping_add(1));
        let starts_variable =
            || self.map.at(address, self.machine).is_some_and(|it| it.line.run_address == address);
        let is_harmless = match OPCODES[usize::from(opcode)].intel.mnemonic {
            "pop" | "xthl" => true,
            "lhld" => address != operand && starts_variable(),
            "ldax" => self.is_stored_next("a"),
            "mov" => self.is_stored_next(register_names(opcode).next().unwrap_or_default()),
            _ => false,
        };
        (!is_harmless && !self.machine.is_rom(address)).then(|| {
            let what = format!("reads {}, which nothing has set", self.map.info().name(address));
            (what, "on a real machine, a variable starts with whatever was in RAM".to_owned())
        })
    }

    /// Whether the next use of `register` is to store it through a pointer.
    fn is_stored_next(&self, register: &str) -> bool {
        let next = (0..LONGEST_COPY as u16).map(|it| self.machine.registers.pc.wrapping_add(it));
        let mut opcodes = next.map(|address| self.machine.read(address));
        let is_aside = |&opcode: &u8| {
            ["inx", "dcx", "inr", "dcr", "dad", "xchg"]
                .contains(&OPCODES[usize::from(opcode)].intel.mnemonic)
                && register_names(opcode).all(|name| name != register)
        };
        opcodes.find(|opcode| !is_aside(opcode)).is_some_and(|opcode| {
            match OPCODES[usize::from(opcode)].intel.mnemonic {
                "stax" => register == "a",
                "mov" => register_names(opcode).eq(["m", register]),
                _ => false,
            }
        })
    }

    fn stray_return(&self, pusher: Option<u16>) -> Finding {
        // Code that the program has made or loaded for itself keeps its own rules.
        self.map.at(self.instruction, self.machine).filter(|it| it.line.is_code)?;
        let target = self.map.info().name(self.machine.registers.pc);
        let help = match pusher {
            Some(pusher) => {
                format!("that word was pushed at {}; is a `pop` missing?", self.place(pusher))
            }
            None => "look for a `pop` too many, or a write over the stack".to_owned(),
        };
        Some((format!("returns to {target}, where no call came from"), help))
    }

    fn overflow(&self, floor: u16) -> Finding {
        let spoilt = (floor - 1).min(self.machine.registers.sp.wrapping_add(1));
        let (info, statement) = (self.map.info(), self.map.at(spoilt, self.machine));
        let sections = &info.program().sections;
        let around = || sections.iter().find(|it| it.addresses().any(|it| it == spoilt.into()));
        let section = statement.and_then(|it| Some(&sections[it.line.section?])).or_else(around)?;
        let what = format!(
            "the stack grows into the section `{}`, over {}",
            section.name,
            info.name(spoilt)
        );
        Some((
            what,
            "give it more room, or look for a call or a `push` that is never undone".to_owned(),
        ))
    }

    fn run_into_data(&self, is_written: bool) -> Finding {
        let (machine, pc) = (self.machine, self.machine.registers.pc);
        let opcode = &OPCODES[usize::from(machine.read(self.instruction))];
        let runs_on =
            opcode.flow != Flow::Leave && pc == self.instruction.wrapping_add(opcode.size.into());
        // A jump to what the program has written is how it runs code of its own making.
        if machine.is_rom(pc) || is_written && !runs_on {
            return None;
        }
        let name = self.map.info().name(pc);
        let goal = match self.map.at(pc, machine) {
            Some(_) => format!("data: {name}, from {}", self.place(pc)),
            // A loader may have left code there.
            None if machine.read(pc) != 0 => return None,
            None => format!("empty memory at {name}"),
        };
        let help =
            if runs_on { "is a `ret` or a `jmp` missing?" } else { "no instruction stands there" };
        Some((format!("runs into {goal}"), help.to_owned()))
    }

    /// The file and the line, with each macro call that led there.
    fn place(&self, address: u16) -> String {
        match self.map.at(address, self.machine) {
            Some(statement) => runner::SourceLine { line: &statement.line, text: "" }.to_string(),
            None => self.map.info().name(address),
        }
    }
}

fn register_names(opcode: u8) -> impl Iterator<Item = &'static str> {
    OPCODES[usize::from(opcode)].intel.operands().filter_map(|operand| match operand {
        Operand::Name(name) => Some(name),
        _ => None,
    })
}
