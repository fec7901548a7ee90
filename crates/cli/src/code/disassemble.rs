//! `pmd85 disasm`.

use std::path::PathBuf;

use isa::Mnemonics;
use miette::{Context, IntoDiagnostic, Result, bail, ensure};
use model::MEMORY_SIZE;
use project::disk;

use super::extension;
use crate::console::out;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 disasm game.ptp -o game.asm
  pmd85 disasm monitor.rom --origin 8000h --entry 8000h --entry 8DC2h")]
pub(crate) struct Options {
    /// Plain bytes; Intel HEX; or a tape (ptp, pmd, wav), of which the first file is read
    file: PathBuf,
    /// Write the source here rather than to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The address of plain bytes
    #[arg(long, value_name = "ADDRESS", default_value = "0", value_parser = address)]
    origin: u16,
    /// Where code starts; may be repeated [default: the lowest address]
    #[arg(long = "entry", value_name = "ADDRESS", value_parser = address)]
    entries: Vec<u16>,
    /// Read as code also what no entry leads to
    #[arg(long)]
    all_code: bool,
    /// Write Zilog's mnemonics
    #[arg(long)]
    zilog: bool,
}

fn address(text: &str) -> Result<u16, &'static str> {
    asm::parse_number(text)
        .and_then(|value| value.try_into().ok())
        .ok_or("expected an address such as 256, 100h or 0x100")
}

impl Options {
    pub(crate) fn run(self) -> Result<()> {
        let runs = self
            .runs(disk::read(&self.file)?)
            .with_context(|| format!("cannot disassemble {}", self.file.display()))?;
        let disassembly = asm::Disassembly {
            runs: runs.iter().map(|(address, bytes)| (*address, &bytes[..])).collect(),
            entries: self.entries,
            all_code: self.all_code,
            mnemonics: if self.zilog { Mnemonics::Zilog } else { Mnemonics::Intel },
        };
        let source = disassembly.source();
        match self.output {
            Some(path) => disk::write(path, source.as_bytes(), &[self.file])?,
            None => out!("{source}"),
        }
        Ok(())
    }

    fn runs(&self, bytes: Vec<u8>) -> Result<Vec<(u16, Vec<u8>)>> {
        let runs = match &*extension(&self.file) {
            "hex" => hex_runs(&bytes)?,
            "ptp" | "pmd" | "wav" => vec![first_file(&tape::Tape::read(&bytes)?)?],
            _ => vec![(self.origin, bytes)],
        };
        ensure!(runs.iter().any(|(_, bytes)| !bytes.is_empty()), "it holds no bytes");
        for (address, bytes) in &runs {
            ensure!(
                usize::from(*address) + bytes.len() <= MEMORY_SIZE,
                "{} bytes from {address:04X}h pass the end of memory",
                bytes.len()
            );
        }
        Ok(runs)
    }
}

fn hex_runs(file: &[u8]) -> Result<Vec<(u16, Vec<u8>)>> {
    let text = String::from_utf8_lossy(file);
    let lines = (1..).zip(text.trim_start_matches('\u{FEFF}').lines().map(str::trim));
    let mut runs = Vec::new();
    // CP/M pads a file with Ctrl-Z.
    for (number, line) in
        lines.take_while(|(_, line)| !line.starts_with('\x1A')).filter(|(_, line)| !line.is_empty())
    {
        match ihex::Record::from_record_string(line)
            .into_diagnostic()
            .with_context(|| format!("in line {number}"))?
        {
            ihex::Record::Data { offset, value } => runs.push((offset, value)),
            ihex::Record::EndOfFile => break,
            ihex::Record::ExtendedLinearAddress(1..)
            | ihex::Record::ExtendedSegmentAddress(1..) => {
                bail!("line {number} addresses more than 64 KiB")
            }
            _ => {}
        }
    }
    Ok(runs)
}

fn first_file(tape: &tape::Tape) -> Result<(u16, Vec<u8>)> {
    let file = |item: tape::Item| match item.content {
        tape::Content::File { header, body } => {
            Some((header.address, body[..header.length.min(body.len())].to_vec()))
        }
        _ => None,
    };
    tape.items().into_iter().find_map(file).context("the tape holds no file with a header")
}
