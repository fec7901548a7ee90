//! Where a program stopped, as text.

use std::{fmt, iter};

use emulator::{Hit, Step, Stop, Tracer};
use isa::OPCODES;

use crate::Session;

/// Whole lines, or nothing if the run ended as it was meant to or with an error.
pub struct Report<'a> {
    pub(crate) session: &'a Session,
    pub(crate) end: &'a Result<(), Stop>,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cause) = self.cause() {
            writeln!(f, "after {:.3} s: {cause}", hardware::seconds(self.session.machine.clock()))?;
        }
        let Some(tracer) = self.session.tracer() else { return Ok(()) };
        let registers = self.session.machine.registers;
        writeln!(f, "\n{registers}\n\nCall stack, innermost first:")?;
        for address in iter::once(registers.pc).chain(tracer.calls()) {
            let routine = self.session.debug_info().routines().describe(address);
            writeln!(f, "  {address:04X}  {routine:28} {}", self.line(address))?;
        }
        if tracer.history().len() > 0 {
            writeln!(f, "\nLast instructions, with the registers after each:")?;
        }
        for step @ Step { address, after, .. } in tracer.history() {
            let (instruction, line) = (self.instruction(step), self.line(*address));
            writeln!(f, "  {address:04X}  {instruction:17} {after}  {line}")?;
        }
        Ok(())
    }
}

impl Report<'_> {
    fn cause(&self) -> Option<String> {
        let (info, tracer) = (self.session.debug_info(), self.session.tracer());
        Some(match (self.end, tracer.and_then(Tracer::hit)) {
            (_, Some(Hit::Arrived(address))) => format!("break at {}", info.name(address)),
            (_, Some(Hit::Wrote { address, value })) => {
                format!("{value:02X}h was written to {}", info.name(address))
            }
            (Err(stop @ (Stop::Halted { .. } | Stop::Returned)), _) => stop.to_string(),
            (Ok(()), _) if tracer.is_some() => "the time is up".to_owned(),
            _ => return None,
        })
    }

    fn instruction(&self, step: &Step) -> String {
        let opcode = &OPCODES[usize::from(step.opcode)];
        match (step.operand, opcode.size) {
            (None, _) => "(monitor)".to_owned(),
            (Some(word), 3) => opcode.intel.with_value(&format!("{word:04X}h")),
            (Some(word), _) => opcode.intel.with_value(&format!("{:02X}h", word as u8)),
        }
    }

    fn line(&self, address: u16) -> String {
        self.session.debug_info().line(address).map(|line| line.to_string()).unwrap_or_default()
    }
}
