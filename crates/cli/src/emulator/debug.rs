//! Breakpoints, and the report of where a program stopped.

use emulator::{Hit, Stop, Tracer};
use isa::OPCODES;
use itertools::Itertools;
use miette::{Result, bail};

use super::launch::Launch;
use crate::console::{out, outln};

const USUAL_HISTORY: u32 = 16;

#[derive(clap::Args)]
pub(super) struct Breaks {
    /// Stop before the instruction at a symbol, SYMBOL+N or hex address
    #[arg(long = "break", value_name = "PLACE")]
    places: Vec<String>,
    /// Stop after a write to a place, or to FIRST..LAST
    #[arg(long, value_name = "PLACE")]
    break_write: Vec<String>,
    /// Pass over this many hits first
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,
    /// Show the last N instructions, however the run ends [default: 16 at a breakpoint]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    trace: Option<u32>,
}

/// A running program, with a tracer if the user is looking for a bug.
#[derive(Clone)]
pub(crate) struct Session {
    pub(super) launch: Launch,
    tracer: Option<Tracer>,
    /// Whether the tracer has been shown the program's first address.
    entered: bool,
}

impl Breaks {
    pub(super) fn attach(&self, launch: Launch) -> Result<Session> {
        if self.places.is_empty() && self.break_write.is_empty() && self.trace.is_none() {
            return Ok(launch.into());
        }
        let mut tracer = Tracer::new(self.trace.unwrap_or(USUAL_HISTORY) as usize, self.skip);
        for place in &self.places {
            tracer.break_at(launch.source.address(place)?);
        }
        for range in &self.break_write {
            let (first, last) = range.split_once("..").unwrap_or((range, range));
            let addresses = launch.source.address(first)?..=launch.source.address(last)?;
            if addresses.is_empty() {
                bail!("`{range}` ends before it starts");
            }
            tracer.break_on_write(addresses);
        }
        Ok(Session { tracer: Some(tracer), ..launch.into() })
    }
}

impl From<Launch> for Session {
    fn from(launch: Launch) -> Self {
        Self { launch, tracer: None, entered: false }
    }
}

impl Session {
    /// Runs for up to `clocks`, also when no keys are left to press.
    pub(super) fn play(&mut self, clocks: u64) -> Result<(), Stop> {
        if self.launch.is_done() {
            self.launch.script.wait(hardware::seconds(clocks));
        }
        let Some(tracer) = &mut self.tracer else { return self.launch.play(clocks, &mut ()) };
        tracer.resume();
        if self.launch.has_started() && !std::mem::replace(&mut self.entered, true) {
            let address = self.launch.machine.registers.pc;
            tracer.arrive(address);
            if tracer.hit().is_some() {
                return Err(Stop::Paused { address });
            }
        }
        self.launch.play(clocks, tracer)
    }

    /// Says how the run ended. A program that halts, returns or meets a breakpoint is no error.
    pub(super) fn report(&self, end: Result<(), Stop>) -> Result<()> {
        let seconds = hardware::seconds(self.launch.machine.clock());
        match (&end, self.tracer.as_ref().and_then(Tracer::hit)) {
            (_, Some(Hit::Arrived(address))) => {
                outln!("after {seconds:.3} s: break at {}", self.name(address));
            }
            (_, Some(Hit::Wrote { address, value })) => {
                outln!("after {seconds:.3} s: {value:02X}h was written to {}", self.name(address));
            }
            (Err(stop @ (Stop::Halted { .. } | Stop::Returned)), _) => {
                outln!("after {seconds:.3} s: {stop}");
            }
            (Ok(()), _) if self.tracer.is_some() => outln!("after {seconds:.3} s: the time is up"),
            _ => {}
        }
        self.tracer.iter().for_each(|tracer| self.show_state(tracer));
        self.launch.fault(end)
    }

    fn show_state(&self, tracer: &Tracer) {
        let registers = self.launch.machine.registers;
        outln!("\n{registers}\n\nCall stack, innermost first:");
        for address in std::iter::once(registers.pc).chain(tracer.calls()) {
            outln!("  {address:04X}  {:28} {}", self.routine(address), self.line(address));
        }
        if tracer.history().len() > 0 {
            outln!("\nLast instructions, with the registers after each:");
        }
        let rows = tracer.history().format_with("", |step, put| {
            let (address, after) = (step.address, step.after);
            let (instruction, line) = (self.instruction(address, step.opcode), self.line(address));
            put(&format_args!("  {address:04X}  {instruction:17} {after}  {line}\n"))
        });
        out!("{rows}");
    }

    fn instruction(&self, address: u16, opcode: u8) -> String {
        let (machine, opcode) = (&self.launch.machine, &OPCODES[usize::from(opcode)]);
        if machine.is_stand_in(address) {
            return "(monitor)".to_owned();
        }
        let operand = machine.read_word(address.wrapping_add(1));
        let byte = operand as u8;
        let value =
            if opcode.size == 3 { format!("{operand:04X}h") } else { format!("{byte:02X}h") };
        opcode.intel.with_value(&value)
    }

    fn routine(&self, address: u16) -> String {
        self.launch.source.routines.describe(address)
    }

    fn name(&self, address: u16) -> String {
        self.launch.source.name(address)
    }

    fn line(&self, address: u16) -> String {
        let line = self.launch.source.line(address);
        line.map(|(place, text)| format!("{place}: {text}")).unwrap_or_default()
    }
}
