//! Sets a machine up as a test says, and runs it.

use asm::Program;
use emulator::{Footprint, Key, Machine, Model, Registers, Stop};
use hardware::{CLOCK_HZ, MEMORY_SIZE};
use ron_file::{Document, Error, item};
use runner::{Errand, Harness};
use tape::Tape;

use crate::Read;
use crate::case::{Data, State, Step};
use crate::value::Value;

/// A step that has not ended by then never will. `max_clocks` can allow more.
const USUAL_LIMIT: u64 = 60 * CLOCK_HZ;
const LONGEST_SECONDS: f64 = 600.0;
/// What a run counts for at least, so that millions of empty ones come to the limit too.
const LEAST_RUN: u64 = 100;
const NO_KEY: &str = "-";

/// Registers start as junk, so that no test passes on a zero that it never asked for.
const JUNK: Registers =
    Registers { a: 0xA7, flags: 0x95, bc: 0xB3C5, de: 0xD9E1, hl: 0x9B6D, sp: 0, pc: 0 };

pub(crate) struct Run<'a> {
    document: &'a Document,
    pub(crate) read: Read<'a>,
    /// The words that lead to the present step in the document.
    path: Vec<String>,
    pub(crate) harness: Harness,
    pub(crate) clocks: u64,
    pub(crate) screen: Option<Vec<u8>>,
    /// The machine as it was before the last run, and what it did then.
    pub(crate) staged: Option<(Harness, Errand)>,
    pub(crate) keeps_stage: bool,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        document: &'a Document,
        program: &Program,
        read: Read<'a>,
        model: Option<Model>,
    ) -> Result<Self, Error> {
        let machine = model.map_or_else(Machine::all_ram, Machine::new);
        let mut harness = Harness::new(machine, program.clone())
            .map_err(|error| document.error_at(&["model"], error.to_string()))?;
        let Registers { sp, pc, .. } = harness.machine.registers;
        harness.machine.registers = Registers { sp, pc, ..JUNK };
        let (path, clocks, screen, staged, keeps_stage) = Default::default();
        Ok(Self { document, read, path, harness, clocks, screen, staged, keeps_stage })
    }

    pub(crate) fn for_test(&self, index: usize) -> Self {
        let (path, harness) = (vec!["tests".to_owned(), item(index)], self.harness.clone());
        Self { path, harness, clocks: 0, screen: None, staged: None, ..*self }
    }

    pub(crate) fn prepare(&mut self, steps: &[Step]) -> Result<(), Error> {
        steps.iter().enumerate().try_for_each(|(index, step)| {
            let outer = self.path.len();
            self.path.extend(["prepare".to_owned(), item(index)]);
            let result = self.step(step);
            self.path.truncate(outer);
            result
        })
    }

    pub(crate) fn step(&mut self, step: &Step) -> Result<(), Error> {
        self.prepare(&step.prepare)?;
        self.set(&step.before)?;
        let (before, mut footprint) = (self.harness.machine.registers, Footprint::default());
        self.clocks = match &step.press {
            Some(words) => self.execute_pressing(step, words, &mut footprint)?,
            None => self.execute(step, &mut footprint)?,
        };
        self.check(step, &before, &footprint)
    }

    fn set(&mut self, state: &State) -> Result<(), Error> {
        for (register, value) in state.registers() {
            let value = self.sized(&["before", &register.name()], value, register.bytes())?;
            register.set(&mut self.harness.machine.registers, value);
        }
        for (_, flag, on) in state.flags() {
            self.harness.machine.registers.set_flag(flag, on);
        }
        for (address, data) in &state.memory {
            let (start, bytes) = self.block("before", address, data)?;
            self.harness.write(start, &bytes).map_err(|error| {
                self.error(&["before", "memory", &address.to_string()], error.to_string())
            })?;
        }
        if let Some(patch) = &state.picture {
            let patch = patch.read(self.read);
            patch
                .map_err(|why| self.error(&["before", "picture"], why))?
                .draw(&mut self.harness.machine);
        }
        if let Some(path) = &state.tape {
            const KEYS: &[&str] = &["before", "tape"];
            let tape = Tape::read(&self.file(KEYS, path)?);
            self.harness
                .machine
                .insert(&tape.map_err(|error| self.error(KEYS, format!("{path}: {error}")))?);
        }
        match &state.keys {
            Some(names) => self.hold(&["before", "keys"], names.iter().map(String::as_str)),
            None => Ok(()),
        }
    }

    /// Presses these keys, and lets all others go.
    fn hold<'k>(
        &mut self,
        place: &[&str],
        names: impl Iterator<Item = &'k str>,
    ) -> Result<(), Error> {
        Key::all().for_each(|key| self.harness.machine.release(key));
        for name in names {
            let key = name.parse::<Key>().map_err(|error| {
                let help = ron_file::suggestion(name, Key::all().map(Key::name));
                self.error(&[place, &[name]].concat(), error.to_string()).with_help(help)
            })?;
            self.harness.machine.press(key);
        }
        Ok(())
    }

    /// Runs the step for each of the words of its `press`, and gives the clocks of the slowest run.
    fn execute_pressing(
        &mut self,
        step: &Step,
        words: &str,
        footprint: &mut Footprint,
    ) -> Result<u64, Error> {
        const PLACE: &[&str] = &["press"];
        let (mut slowest, mut total) = (None, 0);
        for word in words.split_whitespace() {
            let (names, count) = word.split_once('*').unwrap_or((word, "1"));
            let Ok(count @ 1..) = count.parse::<u16>() else {
                return Err(self.error(PLACE, format!("`{word}` has no count from 1 to 65535")));
            };
            self.hold(PLACE, names.split('+').filter(|_| names != NO_KEY))?;
            for _ in 0..count {
                let clocks = self.execute(step, footprint)?;
                slowest = slowest.max(Some(clocks));
                total += clocks.max(LEAST_RUN);
                if total > hardware::clocks(LONGEST_SECONDS) {
                    let message = format!("the runs take more than {LONGEST_SECONDS} seconds");
                    return Err(self.error(PLACE, message));
                }
            }
        }
        slowest.ok_or_else(|| self.error(PLACE, "nothing runs: name keys, or `-` for none"))
    }

    fn execute(&mut self, step: &Step, footprint: &mut Footprint) -> Result<u64, Error> {
        let stated = step.max_clocks.as_ref().or(step.clocks.as_ref());
        let stated = stated.map_or(Ok(0), |value| self.count(&[], value))?;
        let limit = stated.saturating_mul(2).clamp(USUAL_LIMIT, hardware::clocks(LONGEST_SECONDS));
        let started = self.harness.machine.clock();
        let (key, errand) = match (&step.call, &step.until, step.seconds) {
            (None, None, None) if step.measures_a_run() => {
                return Err(self.error(&[], "nothing runs: give `call`, `until` or `seconds`"));
            }
            (None, None, None) => return Ok(0),
            (Some(routine), None, None) => {
                ("call", Errand::Call { routine: self.sized(&["call"], routine, 2)?, limit })
            }
            (None, Some(goal), None) => {
                ("until", Errand::Reach { goal: self.sized(&["until"], goal, 2)?, limit })
            }
            (None, None, Some(seconds @ 0.0..=LONGEST_SECONDS)) => {
                ("seconds", Errand::Run(hardware::clocks(seconds)))
            }
            (None, None, Some(_)) => {
                let message = format!("a test runs for 0 to {LONGEST_SECONDS} seconds");
                return Err(self.error(&["seconds"], message));
            }
            _ => return Err(self.error(&[], "give only one of `call`, `until` and `seconds`")),
        };
        self.staged = self.keeps_stage.then(|| (self.harness.clone(), errand));
        errand
            .run(&mut self.harness.machine, footprint)
            .map_err(|stop| self.stopped(key, &stop))?;
        Ok(self.harness.machine.clock() - started)
    }

    fn stopped(&self, key: &str, stop: &Stop) -> Error {
        let registers = self.harness.machine.registers;
        let place = self.harness.debug_info().routines().describe(registers.pc);
        self.error(&[key], stop.to_string()).with_help(format!("at {place}: {registers}"))
    }

    pub(crate) fn error(&self, keys: &[&str], message: impl Into<String>) -> Error {
        let path = self.path.iter().map(String::as_str).chain(keys.iter().copied());
        self.document.error_at(&path.collect::<Vec<_>>(), message)
    }

    fn file(&self, keys: &[&str], path: &str) -> Result<Vec<u8>, Error> {
        (self.read)(path).map_err(|error| self.error(keys, format!("cannot read {path}: {error}")))
    }

    fn number(&self, keys: &[&str], value: &Value) -> Result<i64, Error> {
        let fail = |why| self.error(&[keys, &[&value.to_string()]].concat(), why);
        value.evaluate(self.harness.program()).map_err(fail)
    }

    pub(crate) fn count(&self, keys: &[&str], value: &Value) -> Result<u64, Error> {
        let number = self.number(keys, value)?;
        number.try_into().map_err(|_| self.error(keys, format!("{number} is negative")))
    }

    /// A value of one or two bytes, which may be written as a negative number.
    pub(crate) fn sized(&self, keys: &[&str], value: &Value, bytes: usize) -> Result<u16, Error> {
        let (number, end) = (self.number(keys, value)?, 1 << (8 * bytes));
        if !(-end / 2..end).contains(&number) {
            return Err(self.error(keys, format!("{number} does not fit {} bits", 8 * bytes)));
        }
        Ok(number.rem_euclid(end) as u16)
    }

    /// One entry of `memory`.
    pub(crate) fn block(
        &self,
        state: &str,
        address: &Value,
        data: &Data,
    ) -> Result<(u16, Vec<u8>), Error> {
        let start = self.sized(&[state, "memory"], address, 2)?;
        let keys = &[state, "memory", &address.to_string()];
        let encode = |items: &[Value], size| {
            let item = |item| Ok(self.sized(keys, item, size)?.to_le_bytes()[..size].to_vec());
            Ok::<_, Error>(items.iter().map(item).collect::<Result<Vec<_>, Error>>()?.concat())
        };
        let bytes = match data {
            Data::Bytes(items) => encode(items, 1)?,
            Data::Words(items) => encode(items, 2)?,
            Data::Text(text) if text.is_ascii() => text.as_bytes().to_vec(),
            Data::Text(_) => return Err(self.error(keys, "`Text` takes ASCII only; use `Bytes`")),
            Data::Fill(byte, count) => {
                let count = self.count(keys, count)?.min(MEMORY_SIZE as u64 + 1);
                vec![self.sized(keys, byte, 1)? as u8; count as usize]
            }
            Data::File(path) => self.file(keys, path)?,
        };
        if usize::from(start) + bytes.len() > MEMORY_SIZE {
            return Err(self.error(keys, format!("this reaches from {start:04X}h past FFFFh")));
        }
        Ok((start, bytes))
    }
}
