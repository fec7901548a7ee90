//! The syntax of a recording. Each parser takes the rest of one line.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{char, i8, space0, u8, usize};
use nom::combinator::{all_consuming, opt, value, verify};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};
use rooms_level::plan::MAX_HEALTH;
use rooms_level::{CELLS, Facing, Guard, MAX_ROOMS, RoomCell};

use crate::header::{CELL_UNITS, middle_x};
use crate::line::{Change, Figure, State};
use crate::route::Waypoint;
use crate::{Input, Placing, Start};

/// A word that is wrong. It is empty where one is missing.
pub(crate) struct Fault<'a> {
    pub(crate) word: &'a str,
    pub(crate) message: String,
}

pub(crate) type Parsed<'a, T> = Result<T, Fault<'a>>;

/// What is left of a line.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a>(pub(crate) &'a str);

impl<'a> Words<'a> {
    pub(crate) fn is_empty(self) -> bool {
        self.peek().is_empty()
    }

    /// Takes the next word if it is `keyword`.
    pub(crate) fn accept(&mut self, keyword: &str) -> bool {
        self.peek() == keyword && self.word(keyword, tag(keyword)).is_ok()
    }

    pub(crate) fn level(mut self) -> Parsed<'a, u8> {
        let level = self.number("the level", 1..=u8::MAX)?;
        self.end(level)
    }

    pub(crate) fn begin(mut self) -> Parsed<'a, Start> {
        let most_health = self.number("the most hit points", 1..=MAX_HEALTH)?;
        Ok(Start::Begin { most_health, seed: self.seed()? })
    }

    pub(crate) fn placing(mut self) -> Parsed<'a, Placing> {
        let place = self.place()?;
        // A foot point can be almost a cell away from him.
        let near = middle_x(place) - CELL_UNITS..=middle_x(place) + CELL_UNITS;
        let (x, facing) = (self.number("an x near that cell", near)?, self.facing()?);
        let health = self.number("the hit points", 1..=MAX_HEALTH)?;
        let most_health = self.number("the most hit points", health..=MAX_HEALTH)?;
        let has_sword = self.word("1 if he owns the sword, or else 0", switch)?;
        self.end(Placing { place, x, facing, health, most_health, has_sword })
    }

    pub(crate) fn seed(mut self) -> Parsed<'a, u8> {
        let seed = self.byte("the seed")?;
        self.end(seed)
    }

    pub(crate) fn guard(mut self) -> Parsed<'a, Guard> {
        let (cell, facing) = (self.cell()?, self.facing()?);
        let skill = self.number("the skill", 0..=Guard::MAX_SKILL)?;
        self.end(Guard { cell, facing, skill })
    }

    /// `None` if this is no line of a route.
    pub(crate) fn waypoint(mut self) -> Option<Parsed<'a, Waypoint>> {
        let (rest, keyword) = self.split();
        self.0 = rest;
        let waypoint = match keyword {
            "reach" => self.place().map(Waypoint::Reach),
            "take" => self.place().map(Waypoint::Take),
            "beat" => self.place().map(Waypoint::Beat),
            "wait" => self.byte("the ticks").map(Waypoint::Wait),
            "win" => self.place().map(Waypoint::Win),
            _ => return None,
        };
        Some(waypoint.and_then(|waypoint| self.end(waypoint)))
    }

    /// The first two words of the line of `tick`.
    pub(crate) fn input(&mut self, tick: usize) -> Parsed<'a, Input> {
        let what = match tick {
            0 => "tick 0, or a waypoint: `reach`, `take`, `beat`, `wait` or `win`".to_owned(),
            _ => format!("tick {tick}"),
        };
        self.word(&what, verify(usize, |&found| found == tick))?;
        match tick {
            0 => self.word("`---`, as line 0 is the start", value(Input::default(), tag("---"))),
            _ => self.word("an input: `L`, `R` or `-`; `U`, `D` or `-`; and `B` or `-`", input),
        }
    }

    pub(crate) fn state(mut self) -> Parsed<'a, State> {
        let (frame, x, y) = (self.byte("the frame")?, self.byte("x")?, self.byte("y")?);
        let (facing, room) = (self.facing()?, self.byte("the room")?);
        let (row, action) = (self.word("the row", i8)?, self.byte("the action")?);
        let health = self.byte("the hit points")?;
        let (alive, sword) = (self.number("alive", 0..=1)?, self.number("the sword", 0..=2)?);
        let mut changes = BTreeMap::new();
        while !self.is_empty() {
            let word = self.peek();
            let change = self.word("a change, such as `5.9=148`, `max=4` or `exit`", change)?;
            if changes.insert(change.field(), change).is_some() {
                return Err(Fault { word, message: format!("{} is given twice", change.field()) });
            }
        }
        let player = Figure { frame, x, y, facing, row, health };
        Ok(State { player, room, action, alive, sword, changes })
    }

    pub(crate) fn expected(self, what: &str) -> Fault<'a> {
        Fault { word: self.peek(), message: format!("expected {what}") }
    }

    fn end<T>(self, value: T) -> Parsed<'a, T> {
        if self.is_empty() { Ok(value) } else { Err(self.expected("the end of the line")) }
    }

    fn place(&mut self) -> Parsed<'a, RoomCell> {
        Ok(RoomCell { room: self.number("the room", 1..=MAX_ROOMS)?, cell: self.cell()? })
    }

    fn cell(&mut self) -> Parsed<'a, u8> {
        self.number("the cell", 0..=CELLS as u8 - 1)
    }

    fn facing(&mut self) -> Parsed<'a, Facing> {
        self.word("the facing, `L` or `R`", facing)
    }

    fn byte(&mut self, name: &str) -> Parsed<'a, u8> {
        self.number(name, 0..=u8::MAX)
    }

    fn number(&mut self, name: &str, range: RangeInclusive<u8>) -> Parsed<'a, u8> {
        self.word(name, verify(u8, |number| range.contains(number))).map_err(|fault| {
            let message = format!("{}, {} to {}", fault.message, range.start(), range.end());
            Fault { message, ..fault }
        })
    }

    /// Takes the next word, all of which `parser` must accept.
    fn word<T>(
        &mut self,
        what: &str,
        parser: impl Parser<&'a str, Output = T, Error = ()>,
    ) -> Parsed<'a, T> {
        let (rest, word) = self.split();
        let (_, parsed) = all_consuming(parser).parse(word).map_err(|_| self.expected(what))?;
        self.0 = rest;
        Ok(parsed)
    }

    fn peek(self) -> &'a str {
        self.split().1
    }

    /// What follows the next word, and that word.
    fn split(self) -> (&'a str, &'a str) {
        let end = &self.0[self.0.len()..];
        let word = take_till1::<_, _, ()>(|sign| sign == ' ' || sign == '\t');
        preceded(space0, word).parse(self.0).unwrap_or((end, end))
    }
}

fn input(text: &str) -> IResult<&str, Input, ()> {
    let sign = |signs| nom::character::complete::one_of(signs);
    let input = |(across, along, button)| Input {
        left: across == 'L',
        right: across == 'R',
        up: along == 'U',
        down: along == 'D',
        button: button == 'B',
    };
    (sign("LR-"), sign("UD-"), sign("B-")).map(input).parse(text)
}

fn change(text: &str) -> IResult<&str, Change, ()> {
    let place = separated_pair(u8, char('.'), u8).map(|(room, cell)| RoomCell { room, cell });
    let cell = (terminated(place, char('=')), opt(terminated(u8, char(':'))), u8);
    alt((
        cell.map(|(place, new_kind, value)| Change::Cell { place, new_kind, value }),
        preceded(tag("max="), u8).map(Change::MostHealth),
        preceded(tag("slow="), switch).map(Change::SlowFall),
        preceded(tag("flip="), switch).map(Change::UpsideDown),
        preceded(tag("opp="), alt((figure.map(Some), value(None, char('-')))))
            .map(Change::Opponent),
        preceded(tag("seed="), u8).map(Change::Seed),
        value(Change::Exit, tag("exit")),
    ))
    .parse(text)
}

fn figure(text: &str) -> IResult<&str, Figure, ()> {
    let byte = || terminated(u8, char(','));
    (byte(), byte(), byte(), terminated(facing, char(',')), terminated(i8, char(',')), u8)
        .map(|(frame, x, y, facing, row, health)| Figure { frame, x, y, facing, row, health })
        .parse(text)
}

fn facing(text: &str) -> IResult<&str, Facing, ()> {
    alt((value(Facing::Left, char('L')), value(Facing::Right, char('R')))).parse(text)
}

fn switch(text: &str) -> IResult<&str, bool, ()> {
    alt((value(false, char('0')), value(true, char('1')))).parse(text)
}
