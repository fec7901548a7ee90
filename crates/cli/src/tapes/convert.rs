//! `pmd85 tape convert`.

use std::path::{Path, PathBuf};

use miette::{Context, Result, Severity, miette};
use project::disk;
use tape::{Content, Format, Output, Sound, Tape};

use super::page::PageOptions;
use super::{Leniency, cannot_write, extension, loadable};
use crate::console;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 tape convert game.ptp -o game.wav
  pmd85 tape convert cassette.wav -o cassette.ptp
  pmd85 tape convert game.ptp -o game.html")]
pub(crate) struct Convert {
    /// A PTP or PMD file, or a recording in WAV, FLAC or MP3
    tape: PathBuf,
    /// The file to write: .ptp, .pmd, .wav, or .html for a web page that plays it
    #[arg(short, long, value_parser = tape_path)]
    output: PathBuf,
    #[command(flatten)]
    sound: SoundOptions,
    #[command(flatten)]
    leniency: Leniency,
    #[command(flatten, next_help_heading = "For a web page")]
    page: PageOptions,
}

#[derive(clap::Args)]
pub(super) struct SoundOptions {
    /// Samples a second in a WAV file
    #[arg(long, value_name = "HZ", default_value_t = Sound::default().rate)]
    #[arg(value_parser = rate)]
    rate: u32,
    /// Turn a WAV file's signal upside down, for model 1 behind a player that inverts
    #[arg(long)]
    invert: bool,
}

impl SoundOptions {
    pub(super) fn sound(&self) -> Sound {
        Sound { rate: self.rate, inverted: self.invert }
    }
}

fn rate(text: &str) -> Result<u32, String> {
    let rate = text.parse().ok().filter(|rate| Sound::RATES.contains(rate));
    rate.ok_or_else(|| format!("expected {} to {}", Sound::RATES.start(), Sound::RATES.end()))
}

fn tape_path(text: &str) -> Result<PathBuf, &'static str> {
    let extension = extension(text.as_ref());
    let is_known = Format::from_extension(&extension).is_some() || project::is_page(&extension);
    is_known.then(|| text.into()).ok_or("the name must end in .ptp, .pmd, .wav or .html")
}

impl Convert {
    pub(crate) fn run(self) -> Result<()> {
        let reading = self.leniency.read(&self.tape)?;
        let headerless = |item: &tape::Item| matches!(item.content, Content::Headerless(_));
        if reading.format == Format::Pmd && reading.tape.items().iter().any(headerless) {
            warn(
                &self.tape,
                "does not say where its headerless blocks end; each row is taken as one",
            );
        }
        if project::is_page(&extension(&self.output)) {
            return self.page.write(&reading.tape, &self.tape, &self.output);
        }
        self.page.ensure_unused()?;
        let bytes = encode(&reading.tape, &self.output, self.sound.sound())?;
        Ok(disk::write(&self.output, &bytes, &[&self.tape])?)
    }
}

/// The bytes of `tape` in the format that `path` names.
pub(super) fn encode(tape: &Tape, path: &Path, sound: Sound) -> Result<Vec<u8>> {
    let format = Format::from_extension(&extension(path));
    check_speed(tape, path).with_context(|| cannot_write(path))?;
    let bytes = match format {
        Some(Format::Wav) => tape.to_wav(sound),
        Some(format) => tape.write(format),
        None => {
            let error = miette!("a whole tape can only be written as .ptp, .pmd or .wav");
            return Err(error.context(cannot_write(path)));
        }
    };
    let bytes = bytes.with_context(|| cannot_write(path))?;
    if format == Some(Format::Pmd) && tape.blocks.len() > 2 {
        warn(path, "has no gaps between its blocks, so MAME loads only its first file");
    }
    Ok(bytes)
}

fn check_speed(tape: &Tape, path: &Path) -> Result<()> {
    match (loadable(path), tape.has_fast_blocks()) {
        (Some(Output::Tape(Format::Ptp | Format::Pmd)), true) => Err(miette!(
            help = "write a WAV file, or take the program's ordinary tape",
            "this is a fast tape, and emulators play a PTP or PMD file only at the usual speed"
        )),
        (Some(Output::FastSound), false) => Err(miette!(
            help = "`pmd85 tape make` or `pmd85 build` makes one from the program",
            "a fast tape needs a loader of its own, and this tape has none"
        )),
        _ => Ok(()),
    }
}

fn warn(path: &Path, text: &str) {
    console::report(miette!(severity = Severity::Warning, "{} {text}", path.display()));
}
