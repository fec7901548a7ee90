//! The listing: every statement with its address, bytes and clocks.

use std::fmt::Write;

use isa::OPCODES;

use super::{Line, Program};

/// Of longer data, only this much is listed.
pub(super) const SHOWN_BYTES: usize = 32;
const BYTES_PER_LINE: usize = 4;
/// Of one line that expands to more, only this many statements are shown on their own.
const SHOWN_ROWS: usize = 24;
const HEADING: &str = "Addr  Bytes       Clocks        Source";

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: Line,
    /// Its section was not dropped.
    pub(super) is_live: bool,
    pub(super) bytes: Vec<u8>,
    pub(super) text: String,
}

impl Row {
    fn is_expanded(&self) -> bool {
        self.line.expanded_from().is_some()
    }

    /// The file and the line under which it is listed. For an expansion, those of the outermost call.
    fn listed_at(&self) -> (&str, u32) {
        let own = (&*self.line.file, self.line.line);
        self.line.expanded_from().map_or(own, |call| (&call.file, call.line))
    }

    fn write(&self, margin: &str, text: &mut String) {
        let Line { address, size, .. } = self.line;
        let mut chunks = self.bytes.chunks(BYTES_PER_LINE).map(hex_bytes);
        let has_label = self.text.split(';').next().is_some_and(|code| code.contains(':'));
        let shown = if self.is_live && (size > 0 || has_label) {
            format!("{address:04X}")
        } else {
            String::new()
        };
        let (first, clocks) = (chunks.next().unwrap_or_default(), self.clocks());
        // The source starts at a tab stop, so that its own tabs line up.
        let whole = format!("{margin}{shown:4}  {first:11}  {clocks:>5}        {}", self.text);
        let _ = writeln!(text, "{}", whole.trim_end());
        let indent = margin.len() + 6;
        for chunk in chunks {
            let _ = writeln!(text, "{:indent$}{chunk}", "");
        }
        if !self.bytes.is_empty() && size > self.bytes.len() {
            let _ = writeln!(text, "{:indent$}({} more)", "", size - self.bytes.len());
        }
    }

    /// The PMD 85's clocks, as `plain` or `plain/taken`.
    fn clocks(&self) -> String {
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

fn hex_bytes(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ")
}

impl Program {
    /// The part of the listing that stems from one line, be it in a dropped section.
    pub fn listing_of(&self, file: &str, line: u32) -> String {
        let rows = self
            .rows
            .iter()
            .filter(|row| row.listed_at() == (file, line) || row.line.stems_from(file, line));
        let mut text = String::new();
        rows.filter(|row| row.line.size > 0)
            .take(SHOWN_ROWS)
            .for_each(|row| row.write("", &mut text));
        if text.is_empty() { text } else { format!("{HEADING}\n{text}") }
    }

    /// Needs [`Options::lines`](crate::Options::lines). The text of dropped sections is left out.
    pub fn listing(&self) -> String {
        let mut text = format!("  Line  {HEADING}\n");
        let mut file = None;
        for row in self
            .rows
            .iter()
            .filter(|row| row.is_live && !(row.is_expanded() && row.text.trim().is_empty()))
        {
            let (path, line) = row.listed_at();
            if file.replace(path) != Some(path) {
                let _ = writeln!(text, "\n{path}:");
            }
            let mark = if row.is_expanded() { '+' } else { ' ' };
            row.write(&format!("{line:6}{mark} "), &mut text);
        }
        text
    }
}
