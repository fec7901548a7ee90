//! `pmd85 tape list`.

use std::path::PathBuf;

use itertools::Itertools;
use miette::{Result, ensure};
use tape::timestamp;

use crate::console::outln;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 tape list game.ptp
  pmd85 tape list cassette.wav")]
pub(crate) struct List {
    /// A PTP or PMD file, or a recording in WAV, FLAC or MP3
    tape: PathBuf,
}

impl List {
    pub(crate) fn run(self) -> Result<()> {
        let reading = super::read(&self.tape)?;
        let times = reading.tape.block_times();
        outln!("block     time  content              address  bytes");
        for item in reading.tape.items() {
            let first = item.blocks.start;
            let start = timestamp(reading.starts[first] + item.time.start - times[first].start);
            let address = item.content.address().map(|address| format!("{address:04X}"));
            let speed = reading.tape.is_fast(first).then_some("fast");
            let row = format!(
                "{:>5} {start:>8}  {:<20} {:>7} {:>6}  {}",
                first + 1,
                item.content,
                address.unwrap_or_default(),
                item.content.data().len(),
                speed.into_iter().chain(item.flaw.as_deref()).join(", ")
            );
            outln!("{}", row.trim_end());
        }
        outln!("The tape plays for {}.", timestamp(reading.tape.seconds()));
        for damage in &reading.damage {
            outln!("{damage}");
        }
        ensure!(reading.damage.is_empty(), "{} is damaged", self.tape.display());
        Ok(())
    }
}
