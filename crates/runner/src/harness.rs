//! Drives a program by its symbols: calls a routine, runs to a label, reads a variable.

use std::sync::Arc;

use emulator::{Machine, Observer, Stop};
use hardware::{CLOCK_HZ, screen};

use crate::{DebugInfo, Error, Session, medium};

/// What has not ended by then never will.
const USUAL_LIMIT: u64 = 60 * CLOCK_HZ;

/// A program in a machine. Times are clocks, with wait states.
#[derive(Clone)]
pub struct Harness {
    pub machine: Machine,
    /// The most clocks that one call or run may take. It starts as a minute.
    pub limit: u64,
    info: DebugInfo,
}

/// What a machine is to do in a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Call the routine, which has `limit` clocks to return.
    Call { routine: u16, limit: u64 },
    /// Run until PC comes to the goal.
    Reach { goal: u16, limit: u64 },
    /// Run for these clocks.
    Run(u64),
}

impl Errand {
    pub fn run(self, machine: &mut Machine, observer: &mut impl Observer) -> Result<(), Stop> {
        match self {
            Self::Call { routine, limit } => {
                machine.call_observed(routine, limit, observer).map(drop)
            }
            Self::Reach { goal, limit } => machine.run_to_observed(goal, limit, observer).map(drop),
            Self::Run(clocks) => machine.run_observed(clocks, observer),
        }
    }
}

impl Harness {
    /// The bytes that are kept free below the stack pointer.
    pub const STACK_ROOM: u16 = 128;

    /// Puts the program straight into RAM, with PC at its start. No other byte is cleared, so that
    /// [`scramble`] shows up a routine that counts on one.
    ///
    /// The stack is the monitor's, or the nearest free place if the program lies there.
    pub fn new(mut machine: Machine, program: impl Into<Arc<asm::Program>>) -> Result<Self, Error> {
        let info = DebugInfo::new(program);
        let program = info.program();
        program.runs().try_for_each(|(start, bytes)| medium::write(&mut machine, start, bytes))?;
        machine.registers.pc = program.start();
        machine.registers.sp = free_stack(&machine, program).ok_or(Error::NoStack)?;
        Ok(Self { machine, limit: USUAL_LIMIT, info })
    }

    /// Loads the program of `session` from its medium, and stands at its entry.
    pub fn after_loading(mut session: Session) -> Result<Self, Error> {
        session.skip_loading()?;
        let info = session.debug_info().clone();
        Ok(Self { machine: session.machine, limit: USUAL_LIMIT, info })
    }

    /// The machine as it stands, for someone who runs it bit by bit.
    pub fn into_session(self) -> Session {
        Session::running(self.machine).with_debug_info(self.info)
    }

    pub fn debug_info(&self) -> &DebugInfo {
        &self.info
    }

    pub fn program(&self) -> &asm::Program {
        self.info.program()
    }

    /// The value of a label or a constant.
    pub fn symbol(&self, name: &str) -> Result<u16, Error> {
        self.info.symbol(name)
    }

    pub fn byte(&self, label: &str) -> Result<u8, Error> {
        Ok(self.machine.read(self.symbol(label)?))
    }

    pub fn word(&self, label: &str) -> Result<u16, Error> {
        Ok(self.machine.read_word(self.symbol(label)?))
    }

    /// Writes to RAM. Unlike the CPU, it notices where the model has none.
    pub fn write(&mut self, address: u16, bytes: &[u8]) -> Result<(), Error> {
        medium::write(&mut self.machine, address, bytes)
    }

    /// Calls a routine with the present registers, and gives its clocks, counting RET but not CALL.
    /// It must leave SP as it found it.
    pub fn call(&mut self, routine: &str) -> Result<u64, Error> {
        self.call_observed(routine, &mut ())
    }

    pub fn call_observed(
        &mut self,
        routine: &str,
        observer: &mut impl Observer,
    ) -> Result<u64, Error> {
        let (address, stack) = (self.symbol(routine)?, self.machine.registers.sp);
        let clocks = self.machine.call_observed(address, self.limit, observer);
        let clocks =
            clocks.map_err(|stop| self.stopped(&format!("`{routine}` did not return"), stop))?;
        if self.machine.registers.sp != stack {
            return Err(Error::StackChanged(routine.to_owned()));
        }
        Ok(clocks)
    }

    /// Runs until PC next comes to `label`, and gives the clocks that this took.
    pub fn run_to(&mut self, label: &str) -> Result<u64, Error> {
        self.run_to_observed(label, &mut ())
    }

    pub fn run_to_observed(
        &mut self,
        label: &str,
        observer: &mut impl Observer,
    ) -> Result<u64, Error> {
        let clocks = self.machine.run_to_observed(self.symbol(label)?, self.limit, observer);
        clocks.map_err(|stop| self.stopped(&format!("the program did not reach `{label}`"), stop))
    }

    fn stopped(&self, failure: &str, source: Stop) -> Error {
        let place = self.info.routines().describe(self.machine.registers.pc);
        Error::StoppedIn { context: format!("{failure}, and stopped at {place}"), source }
    }
}

/// Fills all RAM with noise, as a real machine has it when it is switched on.
pub fn scramble(mut machine: Machine, seed: u64) -> Machine {
    let mut noise = vec![0; hardware::MEMORY_SIZE];
    fastrand::Rng::with_seed(seed).fill(&mut noise);
    machine.load(0, &noise);
    machine
}

/// The free place nearest to the machine's present stack.
fn free_stack(machine: &Machine, program: &asm::Program) -> Option<u16> {
    let is_free = |&top: &u16| {
        let Some(bottom) = top.checked_sub(Harness::STACK_ROOM) else { return false };
        let is_ram = |address| machine.model().stores(address) && !machine.is_rom(address);
        let is_apart = |it: &asm::Section| {
            it.address >= top || usize::from(it.address) + it.size <= bottom.into()
        };
        (bottom..top).all(is_ram) && program.sections.iter().all(is_apart)
    };
    let usual = machine.registers.sp;
    let starts = program.sections.iter().map(|section| section.address);
    let tops = [usual, screen::BASE].into_iter().chain(starts);
    tops.filter(is_free).min_by_key(|top| top.abs_diff(usual))
}
