//! `pmd85 asm`.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use asm::{Define, Diagnostic, Dialect, Program, SectionKind, Start};
use hardware::Model;
use itertools::Itertools;
use miette::{IntoDiagnostic, Result, ensure, miette};
use project::disk::{self, Seal};
use project::{Folder, LIBRARY};

use super::extension;
use crate::ASSET_KINDS;
use crate::console::{self, outln, status};
use crate::tapes::loadable;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 asm game.asm -o game.ptp
  pmd85 asm game.asm -o game.bin -o game.lst -o game.map -D DEBUG=1
  pmd85 asm monitor.asm --dialect as -I include -o monitor.hex")]
pub(crate) struct Options {
    /// The file in which the program starts
    source: String,
    /// A file to write; may be repeated. By its extension: hex, ihx, ptp, pmd, wav, fast.wav, rmm, mrm,
    /// psn, html, lst, map, sym, or else the bytes from the lowest address to the highest. With none,
    /// only check
    #[arg(short, long = "output", value_name = "FILE")]
    outputs: Vec<PathBuf>,
    /// The assembler that the source was written for: as, sjasm, dri or m80
    #[arg(long, default_value_t)]
    dialect: Dialect,
    /// A further folder to look for included files in
    #[arg(short = 'I', long = "include", value_name = "DIR")]
    include_folders: Vec<String>,
    /// Define a constant as a number or a string; without a value it is 1
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = define)]
    defines: Vec<(String, String)>,
    /// Let letter case matter in the names of an AS source, as `asl -U` does
    #[arg(long)]
    case_sensitive: bool,
    /// The byte for the gaps between the parts of the program
    #[arg(long, value_name = "BYTE", default_value = "0", value_parser = byte)]
    fill: u8,
    /// Keep the section of this label even if nothing refers to it
    #[arg(long, value_name = "LABEL")]
    keep: Vec<String>,
    /// The models that it is for: 1, 2, 2a, 3 [default: all]
    #[arg(long = "model", value_name = "MODEL", value_delimiter = ',')]
    models: Vec<Model>,
    /// Make a tape that starts by itself
    #[arg(long)]
    autostart: bool,
    /// Make a tape that unpacks itself
    #[arg(long)]
    packed: bool,
    /// Print errors and warnings on standard output, as one JSON object a line
    #[arg(long)]
    json: bool,
}

fn define(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=').unwrap_or((text, "1")) {
        ("", _) => Err("the name is missing"),
        (name, value) => Ok((name.to_owned(), value.to_owned())),
    }
}

fn byte(text: &str) -> Result<u8, &'static str> {
    let value = asm::parse_number(text).and_then(|value| value.try_into().ok());
    value.ok_or("expected a byte such as 255, 0FFh or 0xFF")
}

impl Options {
    pub(crate) fn run(self) -> Result<()> {
        let is_tape = |path: &PathBuf| loadable(path).is_some();
        ensure!(
            !(self.autostart || self.packed) || self.outputs.iter().any(is_tape),
            "--autostart and --packed apply to a tape, and no output is one"
        );
        let folder = Folder::default();
        let program = match asm::assemble(
            &self.source,
            &(&folder, ASSET_KINDS),
            &self.assembler_options()?,
        ) {
            Ok(program) => program,
            Err(errors) => {
                let count = errors
                    .diagnostics
                    .iter()
                    .filter(|it| it.severity == asm::Severity::Error)
                    .count();
                self.show(errors.diagnostics)?;
                return Err(miette!(
                    "{} has {count} error{}",
                    self.source,
                    if count == 1 { "" } else { "s" }
                ));
            }
        };
        self.show(program.warnings.clone())?;
        let files =
            self.outputs.iter().map(|path| Ok((path.clone(), self.contents(path, &program)?)));
        let files = files.collect::<Result<Vec<_>>>()?;
        disk::write_all(files.into_iter().chain(self.overlays(&program)), &folder.inputs())?;
        status!("{} bytes from {:04X}h", program.image.bytes.len(), program.image.start);
        Ok(())
    }

    fn assembler_options(&self) -> Result<asm::Options> {
        let define = |(name, value): &(String, String)| {
            let value = Define::parse(value, self.dialect);
            Ok((name.clone(), value.map_err(|why| miette!("cannot define `{name}`: {why}"))?))
        };
        let models = if self.models.is_empty() { &Model::ALL[..] } else { &self.models };
        let outputs = || self.outputs.iter().map(|path| extension(path));
        // A loader of our own can put bytes where the monitor's cannot.
        let is_for_monitor = !self.autostart
            && self.outputs.iter().any(|it| matches!(loadable(it), Some(tape::Output::Tape(_))));
        Ok(asm::Options {
            dialect: self.dialect,
            include_folders: self.include_folders.clone(),
            defines: self.defines.iter().map(define).collect::<Result<_>>()?,
            case_sensitive: self.case_sensitive,
            fill: self.fill,
            keep: self.keep.clone(),
            start: if self.images().next().is_some() { Start::AsWritten } else { Start::Nowhere },
            reserved: models
                .iter()
                .filter(|_| is_for_monitor)
                .flat_map(|model| model.reserved())
                .collect(),
            lines: outputs().any(|it| it == "lst"),
            ..asm::Options::for_models(&self.models)
        })
    }

    fn show(&self, diagnostics: Vec<Diagnostic>) -> Result<()> {
        for diagnostic in diagnostics {
            if self.json {
                outln!("{}", serde_json::to_string(&diagnostic).into_diagnostic()?);
            } else {
                console::report(diagnostic);
            }
        }
        Ok(())
    }

    /// The outputs that hold the program itself.
    fn images(&self) -> impl Iterator<Item = &PathBuf> {
        self.outputs.iter().filter(|path| Program::text_for(&extension(path)).is_none())
    }

    fn contents(&self, path: &Path, program: &Program) -> Result<Vec<u8>> {
        let extension = extension(path);
        if let Some(text) = Program::text_for(&extension) {
            return Ok(text(program).into_bytes());
        }
        ensure!(!program.image.bytes.is_empty(), "{} holds no code or data to write", self.source);
        Ok(match loadable(path) {
            Some(output) => self.publish(output, path, program)?,
            None if project::is_page(&extension) => self.page(path, program)?,
            None if matches!(&*extension, "hex" | "ihx") => program.intel_hex().into_bytes(),
            None => program.image.bytes.clone(),
        })
    }

    /// Beside the images, a file for each overlay, which the program can load.
    fn overlays(&self, program: &Program) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
        let overlays = program.sections.iter().filter(|it| it.kind == SectionKind::Overlay);
        let files = self.images().cartesian_product(overlays).map(|(path, overlay)| {
            (path.with_extension(format!("{}.bin", overlay.name)), overlay.bytes.clone())
        });
        files.unique_by(|(path, _)| path.clone())
    }

    fn publish(&self, output: tape::Output, path: &Path, program: &Program) -> Result<Vec<u8>> {
        let options =
            tape::Options { autostart: self.autostart, packed: self.packed, ..Default::default() };
        let program = self.named(path, program);
        let product = tape::publish(&program, &options, &[output], &LIBRARY)?.remove(0);
        self.announce(path, &product);
        Ok(product.file(options.sound)?.into_owned())
    }

    fn page(&self, path: &Path, program: &Program) -> Result<Vec<u8>> {
        let page = project::page(&self.named(path, program), &Default::default())?;
        self.announce(path, &page);
        Ok(Seal::Markup.apply(page.html))
    }

    fn named<'a>(&'a self, path: &'a Path, program: &'a Program) -> tape::Program<'a> {
        let name = path.file_stem().and_then(OsStr::to_str).unwrap_or_default();
        let name = name.strip_suffix(".fast").unwrap_or(name);
        tape::Program { name, ..project::loadable(program, &self.models) }
    }

    fn announce(&self, path: &Path, how_to_start: &impl Display) {
        // Standard output holds nothing but messages under `--json`.
        if !self.json {
            outln!("{}: {how_to_start}", path.display());
        }
    }
}
