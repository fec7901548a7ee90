//! The listing: every statement with its address, bytes and clocks.

use std::fmt::Write;

use isa::OPCODES;

use super::{Line, Program};

/// Of longer data, only this much is listed.
pub(super) const SHOWN_BYTES: usize = 32;
const BYTES_PER_LINE: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) line: Line,
    /// Its section was not dropped.
    pub(crate) is_live: bool,
    pub(crate) is_expanded: bool,
    pub(crate) bytes: Vec<u8>,
    pub(crate) text: String,
}

impl Row {
    /// The PMD 85's clocks, as `plain` or `plain/taken`.
    pub(crate) fn clocks(&self) -> String {
        let (mut code, mut plain, mut taken) = (&self.bytes[..], 0, 0);
        while let Some(opcode) =
            code.first().filter(|_| self.line.is_code).map(|&byte| &OPCODES[usize::from(byte)])
        {
            (plain, taken) =
                (plain + u32::from(opcode.pmd85.plain), taken + u32::from(opcode.pmd85.taken));
            code = code.get(opcode.size.into()..).unwrap_or_default();
        }
        match (plain, taken) {
            (0, _) => String::new(),
            _ if plain == taken => plain.to_string(),
            _ => format!("{plain}/{taken}"),
        }
    }
}

pub(crate) fn hex_bytes(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

impl Program {
    /// Needs [`Options::lines`](crate::Options::lines). The text of dropped sections is left out.
    pub fn listing(&self) -> String {
        let mut text = String::from("  Line  Addr  Bytes        Clocks  Source\n");
        let mut file = None;
        for row in self.rows.iter().filter(|row| row.is_live) {
            let Line { line, address, size, .. } = row.line;
            if file.replace(&row.line.file) != Some(&row.line.file) {
                let _ = writeln!(text, "\n{}:", row.line.file);
            }
            let mut chunks = row.bytes.chunks(BYTES_PER_LINE).map(hex_bytes);
            let has_address =
                size > 0 || row.text.split(';').next().is_some_and(|code| code.contains(':'));
            let shown = if has_address { format!("{address:04X}") } else { String::new() };
            let (mark, first, clocks) = (
                if row.is_expanded { '+' } else { ' ' },
                chunks.next().unwrap_or_default(),
                row.clocks(),
            );
            let whole = format!("{line:6}{mark} {shown:4}  {first:11}  {clocks:>6}  {}", row.text);
            let _ = writeln!(text, "{}", whole.trim_end());
            for (index, chunk) in (1..).zip(chunks) {
                let _ = writeln!(
                    text,
                    "        {:04X}  {chunk}",
                    usize::from(address) + index * BYTES_PER_LINE
                );
            }
            if !row.bytes.is_empty() && size > row.bytes.len() {
                let _ = writeln!(text, "              ({} more)", size - row.bytes.len());
            }
        }
        text
    }
}
