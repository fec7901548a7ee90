//! Where a run is to stop or to log, and on what condition.

use std::ops::RangeInclusive;

use runner::DebugInfo;

use crate::{Error, Expression, Message, SourceMap, Table, Variables, syntax, table};

pub(crate) const ON_ARRIVAL: u8 = 1;
pub(crate) const ON_READ: u8 = 2;
pub(crate) const ON_WRITE: u8 = 4;

#[derive(Clone)]
pub struct Breakpoint {
    pub trigger: Trigger,
    pub condition: Option<Expression>,
    /// It counts the hits at which the condition holds.
    pub count: Option<HitCount>,
    /// With one, it logs and does not stop.
    pub message: Option<Message>,
}

/// Some instructions, or some data.
#[derive(Clone, Debug)]
pub struct Trigger {
    pub(crate) spots: Vec<Spot>,
    pub(crate) data: Option<(Touch, RangeInclusive<u16>)>,
}

/// An instruction to stop before.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub(crate) address: u16,
    /// The statement that must be in memory there, by its index.
    pub(crate) statement: Option<usize>,
    /// The macro calls between the line that was asked for and the instruction's own.
    pub(crate) hidden: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Read = ON_READ as isize,
    Write = ON_WRITE as isize,
    Either = (ON_READ | ON_WRITE) as isize,
}

/// Hits count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitCount {
    Only(u64),
    From(u64),
    Every(u64),
}

pub type BreakpointId = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    pub breakpoint: BreakpointId,
    /// For a breakpoint on data.
    pub access: Option<Access>,
    pub(crate) hidden: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u16,
    /// `None` for a read.
    pub written: Option<u8>,
}

impl Breakpoint {
    pub fn new(trigger: Trigger) -> Self {
        Self { trigger, condition: None, count: None, message: None }
    }

    /// Reads `PLACE if CONDITION log MESSAGE`, of which the last two are optional. With a `touch`
    /// the place is data.
    pub fn parse(text: &str, touch: Option<Touch>, map: &SourceMap) -> Result<Self, Error> {
        Self::parse_with(text, map.info(), |place| match touch {
            Some(touch) => Trigger::data_place(touch, place, map),
            None => Trigger::place(place, map),
        })
    }

    /// The same, with `trigger` to read the place.
    pub fn parse_with<E: From<Error>>(
        text: &str,
        info: &DebugInfo,
        trigger: impl FnOnce(&str) -> Result<Trigger, E>,
    ) -> Result<Self, E> {
        let syntax::Clauses { place, condition, message } = syntax::clauses(text);
        Ok(Self::new(trigger(place)?).with_clauses(condition, None, message, info)?)
    }

    /// Adds a condition, a hit count and a message, as a user writes them. A blank one is none.
    pub fn with_clauses(
        self,
        condition: Option<&str>,
        count: Option<&str>,
        message: Option<&str>,
        info: &DebugInfo,
    ) -> Result<Self, Error> {
        let [condition, count, message] =
            [condition, count, message].map(|it| it.filter(|text| !text.trim().is_empty()));
        let place = self.trigger.address();
        let hit_count =
            |text: &str| syntax::hit_count(text).ok_or(Error::HitCount(text.to_owned()));
        Ok(Self {
            condition: condition.map(|it| Expression::condition(it, info, place)).transpose()?,
            count: count.map(hit_count).transpose()?,
            message: message.map(|it| Message::new(it, info, place)).transpose()?,
            ..self
        })
    }
}

impl Trigger {
    /// `FILE:LINE`, or an address as [`DebugInfo::parse_address`] reads it.
    pub fn place(text: &str, map: &SourceMap) -> Result<Self, Error> {
        if let Some((file, line)) = syntax::file_and_line(text) {
            return Ok(Self::line(map.file(file)?, line, map)?.0);
        }
        let address = map.info().parse_address(text)?;
        // A label in an overlay stands for that overlay's code alone.
        let section =
            map.info().program().symbols().find(|it| it.name == text).and_then(|it| it.section);
        let is_it =
            |it: &crate::Statement| it.line.section == section && it.line.run_address == address;
        let statement = map.statements().iter().position(|it| is_it(it) && it.line.is_code);
        let hidden = statement.map_or(0, |index| map.statements()[index].opens);
        Ok(Self { spots: vec![Spot { address, statement, hidden }], data: None })
    }

    /// The first line from `line` on that has code, and its number. In a macro or a loop, that is
    /// each of its copies.
    pub fn line(file: &str, line: u32, map: &SourceMap) -> Result<(Self, u32), Error> {
        let (line, spots) = map.spots(file, line)?;
        Ok((Self { spots, data: None }, line))
    }

    pub fn instruction(address: u16) -> Self {
        Self { spots: vec![Spot { address, statement: None, hidden: 0 }], data: None }
    }

    pub fn data(touch: Touch, addresses: RangeInclusive<u16>) -> Self {
        Self { spots: Vec::new(), data: Some((touch, addresses)) }
    }

    /// All bytes of a variable such as `crowd[2].y`, or else an address or `FIRST..LAST`.
    fn data_place(touch: Touch, text: &str, map: &SourceMap) -> Result<Self, Error> {
        let addresses = match Variables::new(map).with_path(text) {
            Some(variable) => variable.addresses(),
            None => map.info().parse_range(text)?,
        };
        Ok(Self::data(touch, addresses))
    }

    /// Its first address.
    pub fn address(&self) -> u16 {
        let data = self.data.as_ref().map(|(_, addresses)| *addresses.start());
        self.spots.first().map(|spot| spot.address).or(data).unwrap_or_default()
    }

    pub(crate) fn is_touched_by(&self, access: Access) -> bool {
        let mark = if access.written.is_some() { ON_WRITE } else { ON_READ };
        let watched = self.data.as_ref();
        watched.is_some_and(|(touch, it)| *touch as u8 & mark != 0 && it.contains(&access.address))
    }
}

impl HitCount {
    pub(crate) fn stops_at(self, hit: u64) -> bool {
        match self {
            Self::Only(count) => hit == count,
            Self::From(count) => hit >= count,
            Self::Every(count) => hit.is_multiple_of(count),
        }
    }
}

impl Access {
    pub fn describe(self, info: &DebugInfo) -> String {
        match self.written {
            Some(value) => format!("{value:02X}h was written to {}", info.name(self.address)),
            None => format!("{} was read", info.name(self.address)),
        }
    }
}

/// All that are set, with a mark at each address where one of them may be hit.
#[derive(Clone)]
pub(crate) struct Breakpoints {
    pub(crate) entries: Vec<Entry>,
    pub(crate) marks: Table<u8>,
    next_id: BreakpointId,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) id: BreakpointId,
    pub(crate) breakpoint: Breakpoint,
    /// The first clock at which a hit is counted.
    pub(crate) counts_from: u64,
}

impl Breakpoints {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), marks: table(0), next_id: 1 }
    }

    pub(crate) fn add(&mut self, breakpoint: Breakpoint, counts_from: u64) -> BreakpointId {
        let id = self.next_id;
        self.next_id += 1;
        mark(&mut self.marks, &breakpoint.trigger);
        self.entries.push(Entry { id, breakpoint, counts_from });
        id
    }

    pub(crate) fn remove(&mut self, id: BreakpointId) {
        self.entries.retain(|entry| entry.id != id);
        self.marks.fill(0);
        self.entries.iter().for_each(|entry| mark(&mut self.marks, &entry.breakpoint.trigger));
    }
}

fn mark(marks: &mut Table<u8>, trigger: &Trigger) {
    trigger.spots.iter().for_each(|spot| marks[usize::from(spot.address)] |= ON_ARRIVAL);
    if let Some((touch, addresses)) = trigger.data.clone() {
        addresses.for_each(|address| marks[usize::from(address)] |= touch as u8);
    }
}
