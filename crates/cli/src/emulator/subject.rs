//! The options that say what to run and on which hardware, and the [`Launch`] that they make.

use std::path::{Path, PathBuf};

use emulator::{Machine, Model, Motor, Script};
use hardware::MEMORY_SIZE;
use miette::{Context, Result, ensure};
use project::disk;
use tape::{Format, Snapshot, Tape};

use super::launch::Launch;
use super::source::{self, Source};
use crate::projects::Location;

#[derive(clap::Args)]
pub(super) struct Subject {
    /// A tape, a ROM module (.rmm), a snapshot, a .hex, a flat .bin or a source [default: the project]
    #[arg(conflicts_with_all = ["folder", "program"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    location: Location,
    /// One of the project's programs [default: the first]
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// Where a program starts, or where a .bin loads and starts, in hex [default: its first byte]
    #[arg(long, value_name = "ADDRESS", value_parser = hardware::hex_address, requires = "file")]
    entry: Option<u16>,
    /// Only boot the ROM and insert the tape, if there is one; the typing is left to you
    #[arg(long, requires = "rom", conflicts_with_all = ["entry", "folder", "program"])]
    manual: bool,
    /// A tape for the program to read, where FILE is no tape itself
    #[arg(long, value_name = "FILE", requires = "file")]
    tape: Option<PathBuf>,
    /// Let the tape run on while a loader pauses, as a project's tape always does
    #[arg(long, requires = "file")]
    strict_tape: bool,
    #[command(flatten)]
    hardware: Hardware,
}

#[derive(Clone, clap::Args)]
pub(crate) struct Hardware {
    /// 1, 2, 2a or 3 [default: what the ROM or the program is for, else 2a]
    #[arg(long)]
    model: Option<Model>,
    /// A real monitor ROM to boot
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// A ROM module to plug in
    #[arg(long, value_name = "FILE")]
    module: Option<PathBuf>,
    /// Keys to press once the program has loaded, such as 'A\n{wait 1}{LEFT 0.5}'
    #[arg(long, value_name = "SCRIPT")]
    keys: Option<Script>,
}

impl Subject {
    pub(super) fn launch(&self) -> Result<Launch> {
        let hardware = &self.hardware;
        let mut launch = match &self.file {
            Some(path) => {
                self.file(path).with_context(|| format!("cannot run {}", path.display()))?
            }
            None if self.manual => {
                hardware.launch("monitor", &Model::ALL)?.then(|machine| Ok(machine.boot()))?
            }
            None => {
                let project = self.location.open()?;
                return Launch::of_project(&project, self.program.as_deref(), hardware);
            }
        };
        if let Some(path) = &self.tape {
            ensure!(!launch.machine.has_tape(), "there are two tapes, and only one recorder");
            let tape = Tape::read(&disk::read_up_to(path, Format::FILE_LIMIT)?);
            launch
                .machine
                .insert(&tape.with_context(|| format!("cannot play {}", path.display()))?);
        }
        launch.machine.set_motor(if self.strict_tape { Motor::Automatic } else { Motor::Patient });
        launch.inputs.extend(self.file.iter().chain(&self.tape).cloned());
        Ok(launch)
    }

    fn file(&self, path: &Path) -> Result<Launch> {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let blank = || self.hardware.launch(&name, &Model::ALL);
        let mut launch = match extension.to_str().unwrap_or_default() {
            "asm" | "a80" | "a8080" | "s" | "mac" => return self.source(path, blank()?),
            "rmm" => {
                let module = disk::read(path)?;
                let boots =
                    |model: &Model| model.monitor().module_boot_opcode == module.first().copied();
                let models: Vec<_> = Model::ALL.into_iter().filter(boots).collect();
                self.hardware.launch(&name, &models)?.then(|it| Ok(it.start_module(&module)?))?
            }
            "hex" | "ihx" => {
                let asm::Hex { runs, entry } = asm::Hex::read(&disk::read(path)?)?;
                let first = runs.first().context("the program stores no bytes")?.0;
                let runs = runs.iter().map(|(start, bytes)| (*start, &bytes[..]));
                blank()?.poke(runs, self.entry.or(entry).unwrap_or(first))?
            }
            "bin" => {
                let (bytes, start) = (disk::read(path)?, self.entry.unwrap_or(0));
                ensure!(
                    !bytes.is_empty() && usize::from(start) + bytes.len() <= MEMORY_SIZE,
                    "{} bytes at {start:04X}h are no program that fits 64 KiB",
                    bytes.len()
                );
                blank()?.poke([(start, &bytes[..])], start)?
            }
            _ => self.tape_or_snapshot(&name, &disk::read_up_to(path, Format::FILE_LIMIT)?)?,
        };
        // Another tool's symbol file must not keep a tape from running.
        let symbols = path.with_extension("sym");
        if let Ok(source) = Source::of_symbol_file(&symbols) {
            launch.source = source;
            launch.inputs.push(symbols);
        }
        Ok(launch)
    }

    fn tape_or_snapshot(&self, name: &str, file: &[u8]) -> Result<Launch> {
        if Snapshot::is_one(file) {
            let snapshot = Snapshot::read(file)?;
            let own_rom = Some(&snapshot.rom[..]).filter(|rom| !rom.is_empty());
            let model = self.hardware.model.unwrap_or(snapshot.model);
            ensure!(
                model == snapshot.model,
                "the snapshot is of model {}, not {model}",
                snapshot.model
            );
            let hardware = Hardware { model: Some(model), ..self.hardware.clone() };
            let mut launch = hardware.launch_with(own_rom, name, &[])?;
            launch.machine.restore(&snapshot);
            return Ok(launch);
        }
        let tape = Tape::read(file)?;
        self.hardware.launch(name, &Model::ALL)?.then(|machine| {
            if self.manual {
                machine.insert(&tape);
                return Ok(machine.boot());
            }
            Ok(machine.start_tape(&tape, self.entry)?)
        })
    }

    fn source(&self, path: &Path, launch: Launch) -> Result<Launch> {
        let (project, path) = source::project_around(path)?;
        let program = asm::assemble(&path, &project.files(), &project.options())?;
        let entry = self.entry.or(program.entry).unwrap_or(program.image.start);
        let mut launch = launch.poke(program.runs(), entry)?;
        launch.learn(program, &project);
        Ok(launch)
    }
}

impl Hardware {
    /// An empty machine. Where nothing else decides its model, it is one of `models`.
    pub(super) fn launch(&self, name: &str, models: &[Model]) -> Result<Launch> {
        self.launch_with(None, name, models)
    }

    /// The same, with a ROM for the case that `--rom` names none.
    fn launch_with(&self, rom: Option<&[u8]>, name: &str, models: &[Model]) -> Result<Launch> {
        let named = self.rom.as_ref().map(disk::read).transpose()?;
        let rom = named.as_deref().or(rom);
        let suited =
            |model| if models.contains(&model) { model } else { *models.first().unwrap_or(&model) };
        let of_rom = rom.and_then(emulator::model_of_rom);
        let model = self.model.or(of_rom).unwrap_or(suited(Model::default()));
        let mut machine =
            rom.map_or(Ok(Machine::new(model)), |rom| Machine::with_rom(model, rom))?;
        if let Some(module) = &self.module {
            machine.plug(&disk::read(module)?)?;
        }
        let inputs = self.rom.iter().chain(&self.module).cloned().collect();
        let mut launch = Launch::new(name, machine, inputs);
        launch.script = self.keys.clone().unwrap_or_default();
        Ok(launch)
    }
}
