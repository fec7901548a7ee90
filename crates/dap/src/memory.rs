//! Memory as bytes and as instructions.

use base64::prelude::{BASE64_STANDARD, Engine};
use debugger::Change;
use hardware::MEMORY_SIZE;
use itertools::Itertools;
use miette::{IntoDiagnostic, Result, ensure, miette};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::client::Client;
use crate::session::Session;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Span {
    memory_reference: String,
    offset: i64,
    count: usize,
    data: String,
    instruction_offset: i64,
    instruction_count: usize,
}

/// The protocol's name for an address.
pub(crate) fn reference(address: u16) -> String {
    format!("0x{address:04X}")
}

/// It may lie outside memory: a client asks for whole pages around what it shows.
pub(crate) fn address_of(reference: &str, offset: i64) -> Result<i64> {
    let address =
        asm::parse_number(reference).ok_or_else(|| miette!("`{reference}` is no address"))?;
    Ok(address.saturating_add(offset))
}

impl Session<'_> {
    pub(crate) fn read_memory(&self, span: Span) -> Result<Value> {
        let start = address_of(&span.memory_reference, span.offset)?;
        let addresses = u16::try_from(start).into_iter().flat_map(|first| first..=u16::MAX);
        let bytes =
            addresses.take(span.count).map(|it| self.debugger.machine().read(it)).collect_vec();
        let rest = span.count - bytes.len();
        Ok(json!({
            "address": signed_reference(start),
            "data": BASE64_STANDARD.encode(&bytes),
            "unreadableBytes": if start < 0 { rest.min(start.unsigned_abs() as usize) } else { rest },
        }))
    }

    pub(crate) fn write_memory(&mut self, span: Span) -> Result<Value> {
        let start = address_of(&span.memory_reference, span.offset)?;
        let bytes = BASE64_STANDARD.decode(&span.data).into_diagnostic()?;
        let count = bytes.len();
        ensure!(
            (0..=MEMORY_SIZE as i64 - count as i64).contains(&start),
            "these bytes reach outside memory"
        );
        self.debugger.change(Change::Memory { address: start as u16, bytes });
        self.note_change();
        Ok(json!({ "bytesWritten": count }))
    }

    pub(crate) fn disassemble(&self, span: Span, client: &Client) -> Result<Value> {
        let (skip, count) = (span.instruction_offset, span.instruction_count);
        ensure!(count <= MEMORY_SIZE, "memory holds at most {MEMORY_SIZE} instructions");
        let anchor =
            address_of(&span.memory_reference, span.offset)?.clamp(0, u16::MAX.into()) as u16;
        let found = debugger::disassemble(
            self.debugger.map(),
            self.debugger.machine(),
            anchor,
            skip,
            count,
        );
        // The protocol wants as many as were asked for, in the order of their addresses.
        let first =
            found.iter().position(Option::is_some).unwrap_or(if skip < 0 { count } else { 0 });
        let instructions = found.into_iter().enumerate().map(|(index, instruction)| match instruction {
            Some(it) => json!({
                "address": reference(it.address),
                "instructionBytes": it.bytes.iter().map(|byte| format!("{byte:02X}")).join(" "),
                "instruction": it.text,
                "symbol": it.label,
                "location": it.statement.map(|it| self.sources.describe(&it.line.file)),
                "line": it.statement.map(|it| client.line(it.line.line)),
            }),
            None => {
                let address = if index < first { -1 } else { (MEMORY_SIZE + index) as i64 };
                json!({ "address": signed_reference(address), "instruction": "", "presentationHint": "invalid" })
            }
        });
        Ok(json!({ "instructions": instructions.collect::<Value>() }))
    }
}

fn signed_reference(address: i64) -> String {
    if address < 0 { address.to_string() } else { format!("0x{address:04X}") }
}
