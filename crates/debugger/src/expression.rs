//! The assembler's expressions, with the registers and the memory of a running machine.

use std::iter;

use emulator::Machine;
use runner::DebugInfo;

use crate::syntax::{self, Piece};
use crate::{CpuPart, Error};

/// An expression whose names have been looked up.
#[derive(Clone)]
pub struct Expression {
    text: String,
    parsed: asm::Expression,
    /// One for each of its names.
    meanings: Vec<Meaning>,
}

#[derive(Clone, Copy)]
enum Meaning {
    Symbol(i64),
    Part(CpuPart),
    /// The byte at HL.
    M,
    Clock,
    Tick,
}

/// Text with the values of expressions in it.
#[derive(Clone)]
pub struct Message(Vec<(String, Option<Expression>)>);

impl Expression {
    /// Local names and scopes are those of the code at `place`.
    pub fn new(text: &str, info: &DebugInfo, place: u16) -> Result<Self, Error> {
        let text = text.trim().to_owned();
        let parsed = asm::Expression::parse_for_machine(&text)
            .map_err(|cause| Error::Expression { text: text.clone(), cause })?;
        let meanings = parsed.names().iter().map(|name| {
            let symbol = full_names(name, info, place).find_map(|it| info.program().symbol(&it));
            let meaning = symbol.map(Meaning::Symbol).or_else(|| Meaning::of_machine(name));
            meaning.ok_or_else(|| Error::Unknown { name: name.clone(), help: info.hint(name) })
        });
        Ok(Self { meanings: meanings.collect::<Result<_, _>>()?, text, parsed })
    }

    /// The same, but `score == 5` is refused, where `[score] == 5` must have been meant.
    pub fn condition(text: &str, info: &DebugInfo, place: u16) -> Result<Self, Error> {
        let condition = Self::new(text, info, place)?;
        if condition.is_of_symbols() { Err(Error::Constant(condition.text)) } else { Ok(condition) }
    }

    /// Whether it is an address that is reckoned from a label.
    pub fn names_label(&self, info: &DebugInfo) -> bool {
        self.is_of_symbols()
            && info.global_labels().any(|it| self.parsed.names().iter().any(|name| name == it.name))
    }

    /// Whether it names symbols, and nothing of the machine.
    fn is_of_symbols(&self) -> bool {
        let is_symbol = |meaning: &Meaning| matches!(meaning, Meaning::Symbol(_));
        !self.meanings.is_empty()
            && self.meanings.iter().all(is_symbol)
            && !self.parsed.reads_memory()
    }

    /// `tick` is that of a recording.
    pub fn evaluate(&self, machine: &Machine, tick: usize) -> Result<i64, Error> {
        let name = |index: usize| {
            Some(match self.meanings[index] {
                Meaning::Symbol(value) => value,
                Meaning::Part(part) => part.get(&machine.registers).into(),
                Meaning::M => machine.read(machine.registers.hl).into(),
                Meaning::Clock => machine.clock() as i64,
                Meaning::Tick => tick as i64,
            })
        };
        let value = self.parsed.evaluate(name, |address| machine.read(address));
        value.map_err(|cause| Error::Expression { text: self.text.clone(), cause })
    }
}

impl Meaning {
    /// A symbol of the program hides one of these names, but not its long form, as `cpu.a`.
    fn of_machine(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        Some(match name.strip_prefix("cpu.").unwrap_or(&name) {
            "$" => Self::Part(CpuPart::Pc),
            "m" => Self::M,
            "clock" => Self::Clock,
            "tick" => Self::Tick,
            name => Self::Part(CpuPart::named(name)?),
        })
    }
}

/// What `name` may stand for in the routine at `place`, the likeliest first.
pub(crate) fn full_names<'a>(
    name: &'a str,
    info: &'a DebugInfo,
    place: u16,
) -> impl Iterator<Item = String> {
    let routine = info.routines().containing(place).map_or("", |(routine, _)| routine);
    let local = name.starts_with('.').then(|| format!("{routine}{name}"));
    let scoped =
        routine.rmatch_indices('.').map(move |(dot, _)| format!("{}{name}", &routine[..=dot]));
    local.into_iter().chain(scoped).chain(iter::once(name.to_owned()))
}

impl Message {
    /// Reads text such as `x is {[x]}`.
    pub fn new(text: &str, info: &DebugInfo, place: u16) -> Result<Self, Error> {
        let pieces = syntax::message(text).ok_or_else(|| Error::Message(text.to_owned()))?;
        let part = |piece| match piece {
            Piece::Text(text) => Ok((text.to_owned(), None)),
            Piece::Expression(text) => {
                Ok((String::new(), Some(Expression::new(text, info, place)?)))
            }
        };
        pieces.into_iter().map(part).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn fill_in(&self, machine: &Machine, tick: usize) -> String {
        let part = |(text, expression): &(String, Option<Expression>)| match expression {
            Some(it) => it
                .evaluate(machine, tick)
                .map_or_else(|error| format!("<{error}>"), |it| it.to_string()),
            None => text.clone(),
        };
        self.0.iter().map(part).collect()
    }
}

/// A value in both bases, with at least the hex digits for `bits`.
pub fn number(value: i64, bits: usize) -> String {
    let digits = bits / 4;
    if value < 0 || bits == 1 { value.to_string() } else { format!("{value} ({value:0digits$X}h)") }
}

/// A value for a register or a variable. It may be written as a negative number.
pub(crate) fn fitted(value: i64, bits: usize) -> Result<u16, Error> {
    let end = 1 << bits;
    let fits = (-end / 2..end).contains(&value);
    fits.then_some(value.rem_euclid(end) as u16).ok_or(Error::TooLarge { value, bits })
}
