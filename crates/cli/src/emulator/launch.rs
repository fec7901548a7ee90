//! A machine with all that gets its program started, and the keys to press after that.

use std::path::PathBuf;

use emulator::{Key, LONGEST_SECONDS, Machine, Observer, Script, Stop, Tracer};
use miette::{Context, IntoDiagnostic, Result, bail, ensure};
use project::Project;

use super::Hardware;
use super::source::Source;

/// Longer than a loader takes to unpack all of memory.
const UNPACKING_SECONDS: f64 = 10.0;

#[derive(Clone)]
pub(crate) struct Launch {
    pub(super) name: String,
    pub(super) machine: Machine,
    /// The keys and the waiting that load the program and start it.
    start: Script,
    gate: Option<Gate>,
    /// What comes after both.
    pub(super) script: Script,
    pub(super) source: Source,
    pub(super) inputs: Vec<PathBuf>,
}

/// Waits for the entry of a program that is still on its tape, or packed.
#[derive(Clone)]
struct Gate {
    entry: Tracer,
    /// What is left of the time for it, once the tape is over.
    unpacking: Script,
}

impl Launch {
    pub(super) fn new(name: &str, machine: Machine, inputs: Vec<PathBuf>) -> Self {
        let (start, gate, script, source) = Default::default();
        Self { name: name.to_owned(), machine, start, gate, script, source, inputs }
    }

    /// Starts a project's program from its tape, as its users will.
    pub(crate) fn of_project(project: &Project, name: Option<&str>, on: &Hardware) -> Result<Self> {
        let linked = project.link(name)?;
        let (tape, entry) = project.tape_and_jump(&linked)?;
        let blank = on.launch(linked.name, linked.models())?;
        let mut launch = blank.then(|machine| Ok(machine.start_tape(&tape, entry)?))?;
        let mut gate = Gate { entry: Tracer::new(0, 0), unpacking: Script::default() };
        gate.entry.break_at(linked.entry);
        gate.unpacking.wait(UNPACKING_SECONDS);
        launch.gate = Some(gate);
        launch.learn(linked.program, project);
        Ok(launch)
    }

    /// Takes the symbols and lines of the program that `project` has made.
    pub(super) fn learn(&mut self, program: asm::Program, project: &Project) {
        self.source = Source::of_program(program, &project.files());
        self.inputs.extend(project.folder().inputs());
    }

    pub(super) fn then(
        mut self,
        start: impl FnOnce(&mut Machine) -> Result<Script>,
    ) -> Result<Self> {
        self.start = start(&mut self.machine)?;
        Ok(self)
    }

    /// Puts a program straight into RAM, once the monitor is ready.
    pub(super) fn poke<'a>(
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

    /// Whether it is expected to begin yet.
    pub(super) fn is_awaited(&self) -> bool {
        self.gate.as_ref().is_some_and(|gate| !gate.unpacking.is_done())
    }

    pub(super) fn is_loading(&self) -> bool {
        self.is_awaited() || self.machine.is_loading()
    }

    /// Loading is not counted as time, so this ends a run whose program never stops at it.
    pub(super) fn check_loading_time(&self) -> Result<()> {
        ensure!(
            self.machine.loading_time() <= LONGEST_SECONDS,
            "the program has read the tape for longer than the limit of {LONGEST_SECONDS} seconds"
        );
        Ok(())
    }

    /// Whether the user has nothing to look at yet but the monitor or a loader.
    pub(super) fn is_starting(&self) -> bool {
        self.is_awaited() || !self.start.is_done() && !self.source.is_known()
    }

    pub(super) fn is_done(&self) -> bool {
        self.start.is_done() && !self.is_awaited() && self.script.is_done()
    }

    pub(super) fn forget_keys(&mut self) {
        (self.start, self.script, self.gate) = Default::default();
        Key::all().for_each(|key| self.machine.release(key));
    }

    /// Plays the script for up to `clocks`. The observer sees nothing of the loaders, which may
    /// run at the program's addresses, and the play ends early when a stage does.
    pub(super) fn play(&mut self, clocks: u64, observer: &mut impl Observer) -> Result<(), Stop> {
        let Some(Gate { entry, unpacking }) = &mut self.gate else {
            let script = if self.start.is_done() { &mut self.script } else { &mut self.start };
            return script.play(&mut self.machine, clocks, observer);
        };
        let stage = [&mut self.start, unpacking].into_iter().find(|stage| !stage.is_done());
        match stage.unwrap_or(&mut self.script).play(&mut self.machine, clocks, entry) {
            Err(Stop::Paused { .. }) if self.source.is_in(&self.machine) => self.gate = None,
            Err(Stop::Paused { .. }) => entry.resume(),
            other => return other,
        }
        Ok(())
    }
}
