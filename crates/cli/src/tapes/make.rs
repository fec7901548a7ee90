//! `pmd85 tape make`.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use hardware::Model;
use itertools::Itertools;
use miette::{Context, Result, bail, ensure};
use project::LIBRARY;
use project::disk::{self, Seal};
use tape::{Content, Format, Header, Name, Numbered, Options, Output, Program, Tape};

use super::convert::{SoundOptions, encode};
use super::{cannot_read, extension, index, loadable};
use crate::console::outln;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 tape make game.hex -o game.ptp -o game.wav --packed
  pmd85 tape make game.bin --address 0 -o game.rmm
  pmd85 tape make plain.ptp -o fine.ptp --packed --picture title.png
  pmd85 tape make extracted/tape.ron -o again.ptp")]
pub(crate) struct Make {
    /// Intel HEX (.hex), a tape with one file, a plain binary, or an index from `tape extract` (.ron)
    input: PathBuf,
    /// A file to write: .ptp, .pmd, .wav, .fast.wav, .rmm (ROM module), .mrm (MEGA ROM module), .psn (snapshot)
    /// or .html (web page)
    #[arg(short, long = "output", value_name = "OUTPUT", required = true, value_parser = output)]
    outputs: Vec<(PathBuf, Target)>,
    #[command(flatten)]
    program: ProgramOptions,
    #[command(flatten)]
    sound: SoundOptions,
}

#[derive(clap::Args, Default, PartialEq)]
struct ProgramOptions {
    /// Where a plain binary loads, in hexadecimal
    #[arg(long, value_parser = hardware::hex_address)]
    address: Option<u16>,
    /// Where the program starts, in hexadecimal [default: its lowest address]
    #[arg(long, value_parser = hardware::hex_address)]
    entry: Option<u16>,
    /// The name on tape [default: from the input]
    #[arg(long, value_parser = |text: &str| Name::try_from(text.to_owned()))]
    name: Option<Name>,
    /// What to type after MGLD
    #[arg(long, default_value_t)]
    number: u8,
    /// The models that it must load on [default: 1,2,2a,3]
    #[arg(long = "model", value_name = "MODELS", value_delimiter = ',')]
    models: Vec<Model>,
    /// Unpack after loading
    #[arg(long)]
    packed: bool,
    /// Start without JUMP, through a loader that can fill any RAM
    #[arg(long)]
    autostart: bool,
    /// Show this while loading: a picture of 288 x 256 pixels, or video bytes. Implies --autostart
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Add a numbered block after the program, for `tape_load`
    #[arg(long = "block", value_name = "NUMBER=FILE", value_parser = block)]
    blocks: Vec<(u8, PathBuf)>,
}

#[derive(Clone, Copy)]
enum Target {
    Loadable(Output),
    Page,
}

fn output(text: &str) -> Result<(PathBuf, Target), String> {
    let page = project::is_page(&extension(text.as_ref())).then_some(Target::Page);
    let wrong = || format!("the name must end in .{}, .html", Output::EXTENSIONS.join(", ."));
    Ok((text.into(), loadable(text.as_ref()).map(Target::Loadable).or(page).ok_or_else(wrong)?))
}

fn block(text: &str) -> Result<(u8, PathBuf), &'static str> {
    let parsed =
        text.split_once('=').and_then(|(number, path)| Some((number.parse().ok()?, path.into())));
    parsed.ok_or("expected a number up to 255, `=` and a file")
}

/// A program as its file gives it.
#[derive(Default)]
struct LoadedProgram {
    runs: Vec<(u16, Vec<u8>)>,
    entry: Option<u16>,
    name: Option<Name>,
}

impl Make {
    pub(crate) fn run(self) -> Result<()> {
        if extension(&self.input) == "ron" { self.remake() } else { self.publish() }
    }

    fn remake(&self) -> Result<()> {
        if self.program != ProgramOptions::default() {
            wrong_call("an index states the whole tape, so only --rate and --invert go with it");
        }
        let (tape, inputs) = index::read(&self.input)?;
        let files = self.paths().map(|path| encode(&tape, path, self.sound.sound()));
        Ok(disk::write_all(self.paths().zip(files.collect::<Result<Vec<_>>>()?), &inputs)?)
    }

    fn publish(&self) -> Result<()> {
        let given = &self.program;
        let loaded = self.load()?;
        let picture = given.picture.as_deref().map(video_bytes).transpose()?;
        let blocks: Vec<_> = given.blocks.iter().map(|(_, path)| disk::read(path)).try_collect()?;
        let program = Program {
            name: &self.input.file_stem().unwrap_or_default().to_string_lossy(),
            runs: loaded.runs.iter().map(|(address, bytes)| (*address, &bytes[..])).collect(),
            entry: given.entry.or(loaded.entry),
            models: &given.models,
            picture: picture.as_deref(),
            blocks: (given.blocks.iter().zip(&blocks))
                .map(|((number, path), data)| {
                    let block = Numbered { number: *number, data, ..Numbered::default() };
                    (path.to_str().unwrap_or_default(), block)
                })
                .collect(),
            ..Program::default()
        };
        let &ProgramOptions { name, number, packed, autostart, .. } = given;
        let sound = self.sound.sound();
        let options = Options { name: name.or(loaded.name), number, packed, autostart, sound };
        let (files, instructions): (Vec<_>, Vec<_>) =
            self.make(&program, &options)?.into_iter().unzip();
        let block_paths = given.blocks.iter().map(|(_, path)| path);
        let inputs: Vec<_> = block_paths.chain(&given.picture).chain([&self.input]).collect();
        disk::write_all(self.paths().zip(files), &inputs)?;
        for (path, instructions) in self.paths().zip(instructions) {
            outln!("{}: {instructions}", path.display());
        }
        Ok(())
    }

    /// The bytes of each output, and how to start it.
    fn make(&self, program: &Program, options: &Options) -> Result<Vec<(Vec<u8>, String)>> {
        let targets = self.outputs.iter().map(|&(_, target)| target);
        let loadable = targets.clone().filter_map(|target| match target {
            Target::Loadable(output) => Some(output),
            Target::Page => None,
        });
        let products = tape::publish(program, options, &loadable.collect_vec(), &LIBRARY)?;
        let mut products = products.into_iter();
        let make = |target| match target {
            Target::Loadable(_) => {
                let product = products.next().expect("each was published");
                Ok((product.file(options.sound)?.into_owned(), product.to_string()))
            }
            Target::Page => {
                let page = project::page(program, &Default::default())?;
                Ok((Seal::Markup.apply(&*page.html), page.to_string()))
            }
        };
        targets.map(make).collect()
    }

    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.outputs.iter().map(|(path, _)| path)
    }

    fn load(&self) -> Result<LoadedProgram> {
        let extension = extension(&self.input);
        let is_hex = matches!(extension.as_str(), "hex" | "ihx");
        let format = Format::from_input_extension(&extension);
        let has_addresses = is_hex || format.is_some();
        match (self.program.address, has_addresses) {
            (Some(_), true) => {
                wrong_call("the input has its own addresses, so leave out --address")
            }
            (None, false) => wrong_call("a plain binary needs --address"),
            _ => {}
        }
        let limit = if format == Some(Format::Wav) { Format::FILE_LIMIT } else { disk::FILE_LIMIT };
        let file = disk::read_up_to(&self.input, limit)?;
        let loaded = match self.program.address {
            Some(address) => {
                Ok(LoadedProgram { runs: vec![(address, file)], ..LoadedProgram::default() })
            }
            None if is_hex => from_hex(&file),
            None => from_tape(&file),
        };
        loaded.with_context(|| cannot_read(&self.input))
    }
}

fn wrong_call(message: &str) -> ! {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).exit()
}

fn from_hex(file: &[u8]) -> Result<LoadedProgram> {
    let asm::Hex { runs, entry } = asm::Hex::read(file)?;
    Ok(LoadedProgram { runs, entry, name: None })
}

fn from_tape(file: &[u8]) -> Result<LoadedProgram> {
    let tape = Tape::read(file)?;
    let items = tape.items();
    let [item @ tape::Item { content: Content::File { header, .. }, flaw: None, .. }] = &items[..]
    else {
        bail!(help = "`pmd85 tape extract` takes it apart", "the tape is not one sound file");
    };
    ensure!(header.kind == Header::CODE, "its file is not machine code");
    let runs = vec![(header.address, item.content.data().to_vec())];
    Ok(LoadedProgram { runs, entry: None, name: Some(header.name) })
}

fn video_bytes(path: &Path) -> Result<Vec<u8>> {
    let file = disk::read(path)?;
    if !gfx::EXTENSIONS.contains(&extension(path).as_str()) {
        return Ok(file);
    }
    gfx::whole_screen(&file).with_context(|| cannot_read(path))
}
