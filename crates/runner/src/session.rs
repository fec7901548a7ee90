//! A program on its way from its medium to its first instruction, and on from there.

use std::ops::Range;

use emulator::{Key, LONGEST_SECONDS, Machine, Observer, Script, Stop, Tripwire};
use hardware::CLOCK_HZ;
use tape::Cassette;

use crate::{DebugInfo, Error, Medium, MissingRomData};

/// Longer than a loader takes to unpack all of memory.
const UNPACKING_SECONDS: f64 = 10.0;

/// A machine with all that gets its program started, and the keys to press after that.
#[derive(Clone)]
pub struct Session {
    pub machine: Machine,
    /// What is still to be done once the program has loaded.
    pub keys: Script,
    info: DebugInfo,
    /// The keys and the waiting that load the program and start it.
    loading: Script,
    /// Where the files of its tape go.
    files: Vec<Range<usize>>,
    awaited: Option<AwaitedEntry>,
}

/// The first instruction of a program that is still on its tape, or packed.
#[derive(Clone)]
struct AwaitedEntry {
    tripwire: Tripwire,
    /// What is left of the time for it, once the tape is over.
    unpacking: Script,
}

impl Session {
    pub fn new(mut machine: Machine, medium: &Medium) -> Result<Self, Error> {
        let (loading, files) = (medium.load(&mut machine)?, medium.file_ranges());
        Ok(Self { loading, files, ..Self::running(machine) })
    }

    /// For a machine that needs no loading.
    pub(crate) fn running(machine: Machine) -> Self {
        let (keys, info, loading, files, awaited) = Default::default();
        Self { machine, keys, info, loading, files, awaited }
    }

    pub fn with_debug_info(self, info: DebugInfo) -> Self {
        Self { info, ..self }
    }

    /// Tells where the program starts once its loaders are done. Observers see nothing
    /// before that, since a loader may run at the program's own addresses.
    pub fn with_entry(mut self, entry: u16) -> Self {
        if !self.loading.is_done() || self.machine.registers.pc != entry {
            self.await_any_of([entry]);
        }
        self
    }

    /// A program that sets itself up first does not miss the first key: it stays down until read.
    pub fn with_keys(self, keys: Script) -> Self {
        Self { keys: keys.holding_first_key_until_read(), ..self }
    }

    /// Puts in a tape for the program, or for the user, to load from.
    pub fn with_tape(mut self, tape: impl Into<Cassette>) -> Result<Self, Error> {
        if self.machine.has_tape() {
            return Err(Error::TwoTapes);
        }
        self.machine.insert(tape);
        Ok(self)
    }

    pub fn debug_info(&self) -> &DebugInfo {
        &self.info
    }

    /// Runs for up to `clocks`. It ends early where loading or the keys do.
    pub fn play(&mut self, clocks: u64) -> Result<(), Stop> {
        self.play_observed(clocks, &mut ())
    }

    pub fn play_observed(&mut self, clocks: u64, observer: &mut impl Observer) -> Result<(), Stop> {
        let Self { machine, loading, keys, .. } = self;
        let Some(AwaitedEntry { tripwire, unpacking }) = &mut self.awaited else {
            return play_first_of([loading, keys], machine, clocks, observer);
        };
        let end = play_first_of([loading, unpacking, keys], machine, clocks, tripwire);
        // A loader may go on reading after a pause that ended `loading`.
        if machine.is_loading() {
            *unpacking = time_to_unpack();
        }
        match end {
            // After a reset, a real monitor runs at 0000 too.
            Err(Stop::Paused { .. })
                if self.info.is_loaded_in(machine) && !machine.is_rom(machine.registers.pc) =>
            {
                self.awaited = None;
            }
            Err(Stop::Paused { .. }) => {}
            other => return other,
        }
        Ok(())
    }

    /// Runs to the program's entry. For a tape whose entry was not told, that is the first
    /// instruction in one of its files.
    pub fn skip_loading(&mut self) -> Result<(), Error> {
        if self.awaited.is_none() && !self.files.is_empty() {
            self.await_any_of(self.files.clone().into_iter().flatten().map(|it| it as u16));
        }
        self.files.clear();
        self.run_until("its entry", &mut (), |session| session.awaited.is_none())
    }

    /// Runs, with the keys, until the program comes to the address that `place` names.
    pub fn skip_to(&mut self, place: &str) -> Result<(), Error> {
        let address = self.info.parse_address(place)?;
        self.run_until(&format!("`{place}`"), &mut Tripwire::at([address]), |session| {
            session.awaited.is_none() && session.machine.registers.pc == address
        })
    }

    /// Whether an observer is shown the run by now.
    pub fn has_entered(&self) -> bool {
        self.awaited.is_none()
    }

    /// Whether the program has loaded and all keys have been pressed.
    pub fn is_done(&self) -> bool {
        self.loading.is_done() && !self.awaits_entry() && self.keys.is_done()
    }

    /// Whether the time goes to reading the tape or to unpacking.
    pub fn is_loading(&self) -> bool {
        self.awaits_entry() || self.machine.is_loading()
    }

    /// Where loading does not count as time, this ends a run whose program never stops at it.
    pub fn check_loading_time(&self) -> Result<(), Error> {
        (self.machine.loading_time() <= LONGEST_SECONDS).then_some(()).ok_or(Error::EndlessLoading)
    }

    /// The error in the way a run ended. To halt, return or meet a breakpoint is none.
    pub fn check_end(&self, end: Result<(), Stop>) -> Result<(), Error> {
        let (stop, culprit) = match end {
            Ok(()) | Err(Stop::Halted { .. } | Stop::Returned | Stop::Paused { .. }) => {
                return Ok(());
            }
            Err(stop @ Stop::MissingRom { return_address, .. }) => {
                (stop, return_address.wrapping_sub(1))
            }
            Err(stop @ Stop::CopiedRom { read, .. }) => (stop, read.instruction),
            Err(stop) => return Err(stop.into()),
        };
        Err(match self.info.line(culprit) {
            Some(line) => Error::StoppedIn { context: line.to_string(), source: stop },
            None => stop.into(),
        })
    }

    /// Whether the program has taken data, such as a font, from a monitor that is not there.
    pub fn missing_rom_data(&self) -> Option<MissingRomData> {
        let read = self.machine.missing_rom_read()?;
        let line = self.info.line(read.instruction);
        let reader = line.map_or("the program".to_owned(), |line| line.position());
        Some(MissingRomData { reader, address: read.address })
    }

    /// Presses the reset key, and gives up the loading and the keys.
    pub fn reset(&mut self) {
        self.machine.reset();
        (self.loading, self.keys, self.awaited, self.files) = Default::default();
        Key::all().for_each(|key| self.machine.release(key));
    }

    /// Whether the entry is known and is expected to come yet.
    pub(crate) fn awaits_entry(&self) -> bool {
        self.awaited.as_ref().is_some_and(|entry| !entry.unpacking.is_done())
    }

    /// Whether there is nothing to look at yet but the monitor or a loader.
    pub fn is_starting(&self) -> bool {
        let has_source = !self.info.program().sections.is_empty();
        self.awaits_entry() || !self.loading.is_done() && !has_source
    }

    fn await_any_of(&mut self, entries: impl IntoIterator<Item = u16>) {
        let tripwire = Tripwire::at(entries);
        self.awaited = Some(AwaitedEntry { tripwire, unpacking: time_to_unpack() });
    }

    fn run_until(
        &mut self,
        goal: &str,
        observer: &mut impl Observer,
        is_there: impl Fn(&Self) -> bool,
    ) -> Result<(), Error> {
        while !is_there(self) {
            let end = self.play_observed(CLOCK_HZ, observer);
            self.check_loading_time()?;
            let is_over = !matches!(end, Ok(()) | Err(Stop::Paused { .. })) || self.is_done();
            self.check_end(end)?;
            if is_over && !is_there(self) {
                return Err(Error::NotReached(goal.to_owned()));
            }
        }
        Ok(())
    }
}

fn time_to_unpack() -> Script {
    let mut script = Script::default();
    script.wait(UNPACKING_SECONDS);
    script
}

/// Plays the first script that is not done, or else lets the machine run.
fn play_first_of<const N: usize>(
    scripts: [&mut Script; N],
    machine: &mut Machine,
    clocks: u64,
    observer: &mut impl Observer,
) -> Result<(), Stop> {
    match scripts.into_iter().find(|script| !script.is_done()) {
        Some(script) => script.play(machine, clocks, observer),
        None => machine.run_observed(clocks, observer),
    }
}
