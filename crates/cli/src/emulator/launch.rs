//! The options that say what to run and on which hardware, and the [`Launch`] that they make.

use std::path::{Path, PathBuf};

use emulator::{Model, Motor, Script};
use miette::{Context, Result};
use project::{Folder, Project, disk};
use runner::{DebugInfo, Medium, Session, Setup};
use tape::{Cassette, Format, Reading};

use super::paths;
use crate::projects::Location;

const SOURCE_EXTENSIONS: [&str; 5] = ["asm", "a80", "a8080", "s", "mac"];

/// A session that is ready to run.
pub(crate) struct Launch {
    pub(super) name: String,
    pub(crate) session: Session,
    /// The files that it was made from, which must not be written over.
    pub(super) inputs: Vec<PathBuf>,
    /// Where its sources are, if they were opened for it.
    pub(super) project: Option<Project>,
}

#[derive(clap::Args)]
pub(super) struct Subject {
    /// A tape, a ROM module (.rmm, .mrm), a snapshot, a .hex, a flat .bin or a source [default: the project]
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

#[derive(clap::Args)]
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
        let mut launch = match &self.file {
            Some(path) => {
                self.file(path).with_context(|| format!("cannot run {}", path.display()))?
            }
            None if self.manual => self.hardware.launch("monitor", &Medium::Monitor, &[])?,
            None => {
                let project = self.location.open()?;
                let launch = Launch::of_project(&project, self.program.as_deref(), &self.hardware)?;
                return Ok(Launch { project: Some(project), ..launch });
            }
        };
        if let Some(path) = &self.tape {
            let tape = Reading::new(&disk::read_up_to(path, Format::FILE_LIMIT)?);
            let tape = tape.and_then(Reading::undamaged);
            let tape = tape.with_context(|| format!("cannot play {}", path.display()))?;
            launch.session = launch.session.with_tape(tape)?;
        }
        let motor = if self.strict_tape { Motor::Automatic } else { Motor::Patient };
        launch.session.machine.set_motor(motor);
        launch.inputs.extend(self.file.iter().chain(&self.tape).cloned());
        Ok(launch)
    }

    fn file(&self, path: &Path) -> Result<Launch> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        if SOURCE_EXTENSIONS.iter().any(|it| it.eq_ignore_ascii_case(&extension)) {
            let (project, path) = paths::project_around(path)?;
            let options = project.options_for(self.hardware.model.as_slice());
            let program = asm::assemble(&path, &project.files(), &options)?;
            let medium = Medium::of_program(&program, self.entry);
            let launch = self.hardware.launch(&name, &medium, &[])?.with_sources(program, &project);
            return Ok(Launch { project: Some(project), ..launch });
        }
        let file = disk::read_up_to(path, Format::FILE_LIMIT)?;
        let mut launch = match Medium::read(&extension, &file, self.entry)? {
            Medium::Tape { tape, .. } if self.manual => self.by_hand(&name, (&tape).into())?,
            Medium::Recording { cassette, .. } if self.manual => self.by_hand(&name, cassette)?,
            medium => self.hardware.launch(&name, &medium, &[])?,
        };
        // Another tool's symbol file must not keep a tape from running.
        let (symbols, options) = (path.with_extension("sym"), asm::Options::default());
        if let Ok(program) = asm::assemble(&paths::slashed(&symbols), &Folder::default(), &options)
        {
            launch.session = launch.session.with_debug_info(DebugInfo::new(program));
            launch.inputs.push(symbols);
        }
        Ok(launch)
    }

    fn by_hand(&self, name: &str, cassette: Cassette) -> Result<Launch> {
        let launch = self.hardware.launch(name, &Medium::Monitor, &[])?;
        Ok(Launch { session: launch.session.with_tape(cassette)?, ..launch })
    }
}

impl Hardware {
    fn launch(&self, name: &str, medium: &Medium, program_models: &[Model]) -> Result<Launch> {
        let setup = Setup {
            model: self.model,
            rom: self.rom.as_ref().map(disk::read).transpose()?,
            module: self.module.as_ref().map(disk::read).transpose()?,
            program_models: program_models.to_vec(),
        };
        let session = Session::new(setup.machine_for(medium)?, medium)?;
        Ok(Launch {
            name: name.to_owned(),
            session: session.with_keys(self.keys.clone().unwrap_or_default()),
            inputs: self.rom.iter().chain(&self.module).cloned().collect(),
            project: None,
        })
    }
}

impl Launch {
    /// Starts a project's program from a medium that its users may have.
    pub(crate) fn of_project(project: &Project, name: Option<&str>, on: &Hardware) -> Result<Self> {
        let linked = project.link(name)?;
        let medium = match on.module {
            Some(_) => {
                project.tape_and_jump(&linked).map(|(tape, jump)| Medium::Tape { tape, jump })
            }
            None => project.medium(&linked),
        };
        let mut launch = on.launch(linked.name, &medium?, linked.models())?;
        launch.session = launch.session.with_entry(linked.entry);
        Ok(launch.with_sources(linked.program, project))
    }

    fn with_sources(mut self, program: asm::Program, project: &Project) -> Self {
        let info = DebugInfo::new(program).with_sources(&project.files());
        self.inputs.extend(project.folder().inputs());
        Self { session: self.session.with_debug_info(info), ..self }
    }
}
