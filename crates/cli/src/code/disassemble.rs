//! `pmd85 disasm`.

use std::path::PathBuf;

use asm::Hex;
use hardware::MEMORY_SIZE;
use isa::Mnemonics;
use miette::{Context, Result, Severity, bail, ensure, miette};
use project::disk::{self, Seal};

use super::extension;
use crate::console::{self, out};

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
    /// The address of plain bytes, in hex
    #[arg(long, value_name = "ADDRESS", default_value = "0", value_parser = hardware::hex_address)]
    origin: u16,
    /// Where code starts, in hex; may be repeated [default: the entry point, or the lowest address]
    #[arg(long = "entry", value_name = "ADDRESS", value_parser = hardware::hex_address)]
    entries: Vec<u16>,
    /// Read as code also what no entry leads to
    #[arg(long)]
    all_code: bool,
    /// Write Zilog's mnemonics
    #[arg(long)]
    zilog: bool,
}

impl Options {
    pub(crate) fn run(self) -> Result<()> {
        let Hex { runs, entry } = self
            .contents(disk::read(&self.file)?)
            .with_context(|| format!("cannot disassemble {}", self.file.display()))?;
        let disassembly = asm::Disassembly {
            runs: runs.iter().map(|(address, bytes)| (*address, &bytes[..])).collect(),
            entries: if self.entries.is_empty() { Vec::from_iter(entry) } else { self.entries },
            all_code: self.all_code,
            mnemonics: if self.zilog { Mnemonics::Zilog } else { Mnemonics::Intel },
        };
        let source = disassembly.source();
        match self.output {
            Some(path) => disk::write(path, &Seal::Assembly.apply(source), &[self.file])?,
            None => out!("{source}"),
        }
        Ok(())
    }

    fn contents(&self, bytes: Vec<u8>) -> Result<Hex> {
        let Hex { runs, entry } = match &*extension(&self.file) {
            "hex" | "ihx" => Hex::read(&bytes)?,
            other if tape::Format::from_input_extension(other).is_some() => {
                Hex { runs: vec![first_file(&tape::Tape::read(&bytes)?)?], entry: None }
            }
            _ => Hex { runs: vec![(self.origin, bytes)], entry: None },
        };
        ensure!(runs.iter().any(|(_, bytes)| !bytes.is_empty()), "it holds no bytes");
        for (address, bytes) in &runs {
            ensure!(
                usize::from(*address) + bytes.len() <= MEMORY_SIZE,
                "{} bytes from {address:04X}h pass the end of memory",
                bytes.len()
            );
        }
        let holds = |at: u16| {
            runs.iter().any(|(start, bytes)| usize::from(at.wrapping_sub(*start)) < bytes.len())
        };
        if let Some(outside) = self.entries.iter().find(|&&entry| !holds(entry)) {
            bail!("it has no byte at the entry {outside:04X}h; its first is at {:04X}h", runs[0].0);
        }
        let entry = entry.filter(|&entry| holds(entry));
        Ok(Hex { runs, entry })
    }
}

fn first_file(tape: &tape::Tape) -> Result<(u16, Vec<u8>)> {
    let file = |item: tape::Item| match item.content {
        tape::Content::File { header, body } => {
            if let Some(flaw) = item.flaw {
                console::report(miette!(
                    severity = Severity::Warning,
                    "the file on the tape is damaged: {flaw}"
                ));
            }
            Some((header.address, body[..header.length.min(body.len())].to_vec()))
        }
        _ => None,
    };
    tape.items().into_iter().find_map(file).context("the tape holds no file with a header")
}
