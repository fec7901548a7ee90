//! A recording's file.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::ops::Range;

use ron_file::{Document, Error};

use crate::line::State;
use crate::parse::{Fault, Parsed, Words};
use crate::route::{MOST_WAYPOINTS, Route, Waypoint};
use crate::{Header, Input, Line, Start};

#[derive(Clone, Debug)]
pub struct Recording {
    pub header: Header,
    document: Document,
    /// Where the header has its first two lines.
    level_span: Range<usize>,
    start_span: Range<usize>,
    route: Route,
    /// From tick 0.
    ticks: Vec<WrittenTick>,
}

#[derive(Clone, Debug)]
struct WrittenTick {
    span: Range<usize>,
    input: Input,
    /// A line may end after its input.
    state: Option<State>,
}

impl Recording {
    /// The most bytes of a file. An hour of fighting takes less than half.
    pub const SIZE_LIMIT: u64 = 8 << 20;

    /// Reads the file called `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::read(name, bytes, true)
    }

    /// The same, but passes over whatever a line has after its input.
    pub fn parse_inputs(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        Self::read(name, bytes, false)
    }

    pub fn name(&self) -> &str {
        self.document.name()
    }

    /// The input of each tick, from tick 1.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.ticks.iter().skip(1).map(|tick| tick.input)
    }

    /// The file up to its first tick, with its comments and its route.
    pub(crate) fn head(&self) -> &str {
        let text = self.document.text();
        text[..self.ticks.first().map_or(text.len(), |tick| tick.span.start)].trim_end()
    }

    /// The route, with the numbers that `rooms` gives for its rooms.
    pub(crate) fn waypoints(&self, rooms: &BTreeMap<u8, u8>) -> Result<Vec<Waypoint>, Error> {
        if self.route.is_empty() {
            let error = self.error_at_start("the recording has no route");
            return Err(error.with_help("put lines such as `reach 2 15` below its header"));
        }
        let renumbered = self.route.iter().enumerate().map(|(index, &(mut waypoint, _))| {
            if let Some(place) = waypoint.place_mut() {
                let missing = format!("level {} has no room {}", self.header.level, place.room);
                let room = rooms.get(&place.room);
                place.room = *room.ok_or_else(|| self.error_at_waypoint(index, missing))?;
            }
            Ok(waypoint)
        });
        renumbered.collect()
    }

    /// Fails unless every line says what its tick must give, so that a replay proves something.
    pub(crate) fn require_states(&self) -> Result<(), Error> {
        let error = match self.ticks.iter().find(|tick| tick.state.is_none()) {
            Some(tick) => self.document.error(tick.span.clone(), "this line has only an input"),
            None if self.ticks.is_empty() => self.error_at_start("the recording has no ticks"),
            None => return Ok(()),
        };
        Err(error.with_help(if self.ticks.is_empty() && !self.route.is_empty() {
            "`pmd85 replay --plan` finds the ticks that follow its route"
        } else {
            "`pmd85 replay --print` writes the lines that the inputs give"
        }))
    }

    /// Fails if the file says something else of the tick of `actual`.
    pub(crate) fn compare(&self, actual: &Line) -> Result<(), Error> {
        let tick = actual.tick;
        let expected = self.ticks.get(tick).and_then(|it| it.state.as_ref());
        let Some(difference) = expected.and_then(|state| state.difference(&actual.state)) else {
            return Ok(());
        };
        let text = |tick: usize| &self.document.text()[self.ticks[tick].span.clone()];
        let before = tick.checked_sub(1).map(|before| format!("before:   {}\n", text(before)));
        let lines =
            format!("{}expected: {}\nactual:   {actual}", before.unwrap_or_default(), text(tick));
        Err(self
            .error_at_tick(tick, format!("tick {tick} differs in {difference}"))
            .with_help(lines))
    }

    pub(crate) fn error_at_level(&self, message: impl Into<String>) -> Error {
        self.document.error(self.level_span.clone(), message)
    }

    pub(crate) fn error_at_start(&self, message: impl Into<String>) -> Error {
        self.document.error(self.start_span.clone(), message)
    }

    pub(crate) fn error_at_waypoint(&self, index: usize, message: impl Into<String>) -> Error {
        self.document.error(self.route[index].1.clone(), message)
    }

    pub(crate) fn error_at_tick(&self, tick: usize, message: impl Into<String>) -> Error {
        let span = self.ticks.get(tick).map_or(&self.start_span, |tick| &tick.span);
        self.document.error(span.clone(), message)
    }

    fn read(name: &str, bytes: &[u8], has_states: bool) -> Result<Self, Error> {
        let document = Document::up_to(name, bytes, Self::SIZE_LIMIT as usize)?;
        let text = document.text();
        let lines = text.lines().map(|line| line.split_once('#').map_or(line, |it| it.0).trim());
        let lines = lines.filter(|line| !line.is_empty()).peekable();
        let recording = Reader { document: &document, lines }.recording(has_states);
        recording.map_err(|Fault { word, message }| document.error(span(text, word), message))
    }
}

struct Reader<'a, Lines: Iterator> {
    document: &'a Document,
    /// Those that say something.
    lines: Peekable<Lines>,
}

impl<'a, Lines: Iterator<Item = &'a str>> Reader<'a, Lines> {
    fn recording(mut self, has_states: bool) -> Parsed<'a, Recording> {
        let text = self.document.text();
        let level_span = span(text, self.next_line());
        let level = self.take("level").ok_or_else(|| self.expected("`level` and its number"))?;
        let start_span = span(text, self.next_line());
        let header = Header { level: level.level()?, start: self.start()? };
        let mut route = Route::new();
        while let Some(waypoint) = Words(self.next_line()).waypoint() {
            if route.len() == MOST_WAYPOINTS {
                return Err(self.expected(&format!("no more than {MOST_WAYPOINTS} waypoints")));
            }
            if let Some((Waypoint::Win(_), _)) = route.last() {
                return Err(self.expected("no more waypoints after `win`"));
            }
            route.push((waypoint?, span(text, self.next_line())));
            self.lines.next();
        }

        let mut ticks: Vec<WrittenTick> = Vec::new();
        for line in self.lines {
            let mut words = Words(line);
            if ticks.last().and_then(|tick| tick.state.as_ref()).is_some_and(State::is_exit) {
                return Err(words.expected("no more ticks after `exit`"));
            }
            let input = words.input(ticks.len())?;
            let state = (has_states && !words.is_empty()).then(|| words.state()).transpose()?;
            ticks.push(WrittenTick { span: span(text, line), input, state });
        }
        Ok(Recording {
            header,
            document: self.document.clone(),
            level_span,
            start_span,
            route,
            ticks,
        })
    }

    fn start(&mut self) -> Parsed<'a, Start> {
        if let Some(words) = self.take("begin") {
            return words.begin();
        }
        let words = self.take("start").ok_or_else(|| self.expected("`begin` or `start`"))?;
        let player = words.placing()?;
        let Some(seed) = self.take("full").map(Words::seed).transpose()? else {
            return match self.take("guard") {
                Some(Words(word)) => {
                    Err(Fault { word, message: "a `guard` needs `full` before it".to_owned() })
                }
                None => Ok(Start::Alone(player)),
            };
        };
        Ok(Start::Full { player, seed, guard: self.take("guard").map(Words::guard).transpose()? })
    }

    /// The rest of the next line, if that starts with `keyword`.
    fn take(&mut self, keyword: &str) -> Option<Words<'a>> {
        let mut words = Words(self.next_line());
        words.accept(keyword).then(|| self.lines.next()).map(|_| words)
    }

    fn expected(&mut self, what: &str) -> Fault<'a> {
        Words(self.next_line()).expected(what)
    }

    /// At the end of the file it is empty.
    fn next_line(&mut self) -> &'a str {
        let text = self.document.text().trim_end();
        self.lines.peek().copied().unwrap_or(&text[text.len()..])
    }
}

/// Where `part` lies in `text`.
fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
