//! From the command line to a machine that is about to start a program.

use std::path::{Path, PathBuf};

use machine::{Key, Machine, Model, Motor, Observer, Script, Stop, Tracer};
use miette::{Context, IntoDiagnostic, Result, bail, ensure};
use model::{MEMORY_SIZE, MODULE_SIZE};
use project::{Project, disk};
use tape::{Format, Snapshot, Tape};

use super::source::{self, Source};
use crate::projects::Location;

/// What to run.
#[derive(clap::Args)]
pub(super) struct Subject {
    /// A tape, a ROM module (.rmm), a snapshot, a flat .bin or a source [default: the project]
    #[arg(conflicts_with_all = ["folder", "program"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    location: Location,
    /// One of the project's programs [default: the first]
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// Where a tape starts, or where a .bin loads and starts, in hex [default: its first byte]
    #[arg(long, value_name = "ADDRESS", value_parser = source::hex, requires = "file")]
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

/// What to run it on.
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

#[derive(Clone)]
pub(crate) struct Launch {
    pub(super) name: String,
    pub(super) machine: Machine,
    /// The keys and the waiting that load the program and start it.
    start: Script,
    /// What comes after that.
    pub(super) script: Script,
    pub(super) source: Source,
    pub(super) inputs: Vec<PathBuf>,
    /// Waits for the entry of a program that is still on its tape.
    gate: Option<Tracer>,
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
        launch.script.append(hardware.keys.clone().unwrap_or_default());
        Ok(launch)
    }

    fn file(&self, path: &Path) -> Result<Launch> {
        let name = path.file_name().unwrap_or_default().display().to_string();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let blank = || self.hardware.launch(&name, &Model::ALL);
        let mut launch = match extension.to_str().unwrap_or_default() {
            "asm" | "a80" | "a8080" | "s" | "mac" => return self.source(path, blank()?),
            "rmm" => {
                let module = disk::read_up_to(path, MODULE_SIZE as u64)?;
                let boots =
                    |model: &Model| model.monitor().module_boot_opcode == module.first().copied();
                let models: Vec<_> = Model::ALL.into_iter().filter(boots).collect();
                self.hardware.launch(&name, &models)?.then(|it| Ok(it.start_module(&module)?))?
            }
            "bin" => {
                let (bytes, start) = (disk::read(path)?, self.entry.unwrap_or(0));
                if bytes.is_empty() || usize::from(start) + bytes.len() > MEMORY_SIZE {
                    bail!("{} bytes at {start:04X}h are no program that fits 64 KiB", bytes.len());
                }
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
            let mut launch = self.hardware.launch(name, &[snapshot.model])?;
            if launch.machine.model() != snapshot.model {
                bail!(
                    "the snapshot is of model {}, not {}",
                    snapshot.model,
                    launch.machine.model()
                );
            }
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
        let launch = launch.poke(program.runs(), entry)?;
        let inputs = [launch.inputs.clone(), project.folder().inputs()].concat();
        Ok(Launch { source: Source::of_program(program, &project.files()), inputs, ..launch })
    }
}

impl Hardware {
    /// An empty machine. Where nothing else decides its model, it is one of `models`.
    fn launch(&self, name: &str, models: &[Model]) -> Result<Launch> {
        let rom = self.rom.as_ref().map(disk::read).transpose()?;
        let suited =
            |model| if models.contains(&model) { model } else { *models.first().unwrap_or(&model) };
        let model = self.model.unwrap_or(match rom.as_deref().and_then(machine::model_of_rom) {
            Some(Model::TwoA) if suited(Model::TwoA) == Model::Two => Model::Two,
            Some(model) => model,
            None => suited(Model::default()),
        });
        let mut machine =
            rom.map_or(Ok(Machine::new(model)), |rom| Machine::with_rom(model, &rom))?;
        if let Some(module) = &self.module {
            machine.plug(&disk::read(module)?)?;
        }
        let inputs = self.rom.iter().chain(&self.module).cloned().collect();
        let (start, script, source) = Default::default();
        Ok(Launch { name: name.to_owned(), machine, start, script, source, inputs, gate: None })
    }
}

impl Launch {
    /// Starts a project's program from its tape, as its users will.
    pub(crate) fn of_project(project: &Project, name: Option<&str>, on: &Hardware) -> Result<Self> {
        let linked = project.link(name)?;
        let (tape, entry) = project.tape_and_jump(&linked)?;
        let blank = on.launch(linked.name, linked.models())?;
        let mut launch = blank.then(|machine| Ok(machine.start_tape(&tape, entry)?))?;
        launch.gate.insert(Tracer::new(0, 0)).break_at(linked.entry);
        launch.script.append(on.keys.clone().unwrap_or_default());
        launch.inputs.extend(project.folder().inputs());
        Ok(Self { source: Source::of_program(linked.program, &project.files()), ..launch })
    }

    fn then(mut self, start: impl FnOnce(&mut Machine) -> Result<Script>) -> Result<Self> {
        self.start = start(&mut self.machine)?;
        Ok(self)
    }

    /// Puts a program straight into RAM, once the monitor is ready.
    fn poke<'a>(
        mut self,
        runs: impl IntoIterator<Item = (u16, &'a [u8])>,
        entry: u16,
    ) -> Result<Self> {
        self.machine.boot().play(&mut self.machine, u64::MAX, &mut ()).into_diagnostic()?;
        self.machine.jump(entry);
        let model = self.machine.model();
        for (start, bytes) in runs {
            if let Some(address) =
                (start..=u16::MAX).take(bytes.len()).find(|&it| !model.stores(it))
            {
                bail!("model {model} has no RAM at {address:04X}h");
            }
            self.machine.load(start, bytes);
        }
        Ok(self)
    }

    /// The error in the way a run ended, if there is one.
    pub(super) fn fault(&self, end: Result<(), Stop>) -> Result<()> {
        match end {
            Ok(()) | Err(Stop::Halted { .. } | Stop::Returned | Stop::Paused { .. }) => Ok(()),
            Err(stop @ Stop::MissingRom { return_address, .. }) => {
                match self.source.line(return_address.wrapping_sub(1)) {
                    Some((place, text)) => Err(stop).context(format!("{place}: {text}")),
                    None => Err(stop.into()),
                }
            }
            Err(stop) => Err(stop.into()),
        }
    }

    /// Whether the program's own code has begun, as far as that is known.
    pub(super) fn has_started(&self) -> bool {
        self.gate.is_none()
    }

    /// Whether the user has nothing to look at yet but the monitor or a loader.
    pub(super) fn is_starting(&self) -> bool {
        !self.start.is_done() && (self.gate.is_some() || !self.source.is_known())
    }

    pub(super) fn is_done(&self) -> bool {
        self.start.is_done() && self.script.is_done()
    }

    pub(super) fn forget_keys(&mut self) {
        (self.start, self.script, self.gate) = Default::default();
        Key::all().for_each(|key| self.machine.release(key));
    }

    /// Plays the script for up to `clocks`. The observer sees nothing of the loaders, which may
    /// run at the program's addresses, and the play ends early when a stage does.
    pub(super) fn play(&mut self, clocks: u64, observer: &mut impl Observer) -> Result<(), Stop> {
        let script = if self.start.is_done() { &mut self.script } else { &mut self.start };
        let Some(gate) = &mut self.gate else {
            return script.play(&mut self.machine, clocks, observer);
        };
        match script.play(&mut self.machine, clocks, gate) {
            Err(Stop::Paused { .. }) if self.source.is_in(&self.machine) => self.gate = None,
            Err(Stop::Paused { .. }) => gate.resume(),
            other => return other,
        }
        Ok(())
    }
}
