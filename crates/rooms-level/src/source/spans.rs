//! Where each part of a level stands in its file.
//!
//! serde keeps no places, so the text is parsed once more into borrowed slices of itself.

use std::ops::Range;

use ron::value::RawValue;
use ron_file::Document;
use serde::Deserialize;

use super::file::{Entries, File};
use crate::{COLUMNS, Place};

pub(super) type Span = Range<usize>;

/// Lists are in the order of the file.
#[derive(Clone, Debug)]
pub(super) struct Spans {
    pub tile_set: Span,
    /// The start, then the checkpoints.
    pub starts: Vec<Span>,
    pub map: Vec<Text>,
    /// Key and value.
    pub legend: Vec<(Span, Span)>,
    pub rooms: Vec<RoomSpans>,
}

#[derive(Clone, Debug)]
pub(super) struct RoomSpans {
    number: u8,
    pub key: Span,
    pub rows: Vec<Text>,
    pub guard: Span,
    pub neighbours: [Span; 4],
}

/// A value that holds one string literal.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub whole: Span,
    /// Where the contents start, unless escapes make them differ from what is written.
    verbatim: Option<usize>,
    contents: String,
}

#[derive(Deserialize)]
#[serde(rename = "Level", bound(deserialize = "'de: 'a"))]
struct RawFile<'a> {
    tile_set: &'a RawValue,
    start: &'a RawValue,
    #[serde(default)]
    checkpoints: Vec<&'a RawValue>,
    #[serde(default)]
    map: Vec<&'a RawValue>,
    #[serde(default)]
    legend: Entries<&'a RawValue, &'a RawValue>,
    rooms: Entries<&'a RawValue, RawRoom<'a>>,
}

#[derive(Deserialize)]
#[serde(rename = "Room", bound(deserialize = "'de: 'a"))]
struct RawRoom<'a> {
    rows: Vec<&'a RawValue>,
    guard: Option<&'a RawValue>,
    left: Option<&'a RawValue>,
    right: Option<&'a RawValue>,
    up: Option<&'a RawValue>,
    down: Option<&'a RawValue>,
}

impl Spans {
    /// `file` is what `document` has been parsed to.
    pub(super) fn find(document: &Document, file: &File) -> Result<Spans, ron_file::Error> {
        let raw: RawFile = document.parse()?;
        let span = |value: &RawValue| {
            let slice = value.trim().get_ron();
            let start = slice.as_ptr().addr() - document.text().as_ptr().addr();
            start..start + slice.len()
        };
        let texts = |values: &[&RawValue], strings: &[String]| {
            values
                .iter()
                .zip(strings)
                .map(|(value, string)| Text::new(document, span(value), string))
                .collect()
        };
        let rooms = raw.rooms.0.iter().zip(&file.rooms.0).map(|((key, raw), (number, room))| {
            let or_key = |value: Option<&RawValue>| span(value.unwrap_or(key));
            RoomSpans {
                number: *number,
                key: span(key),
                rows: texts(&raw.rows, &room.rows),
                guard: or_key(raw.guard),
                neighbours: [raw.left, raw.right, raw.up, raw.down].map(or_key),
            }
        });
        Ok(Spans {
            tile_set: span(raw.tile_set),
            starts: [raw.start]
                .into_iter()
                .chain(raw.checkpoints.iter().copied())
                .map(span)
                .collect(),
            map: texts(&raw.map, &file.map),
            legend: raw.legend.0.iter().map(|(key, value)| (span(key), span(value))).collect(),
            rooms: rooms.collect(),
        })
    }

    pub(super) fn room(&self, number: u8) -> &RoomSpans {
        self.rooms
            .iter()
            .find(|room| room.number == number)
            .expect("each room of a level comes from its file")
    }

    pub(super) fn cell(&self, place: Place) -> Span {
        let cell = usize::from(place.cell);
        self.room(place.room).rows[cell / COLUMNS].character(cell % COLUMNS)
    }
}

impl Text {
    pub(super) fn new(document: &Document, whole: Span, contents: &str) -> Text {
        let written = document.text()[whole.clone()].split_once('"');
        let verbatim = written
            .filter(|(_, rest)| rest.starts_with(contents))
            .map(|(opening, _)| whole.start + opening.len() + 1);
        Text { whole, verbatim, contents: contents.to_owned() }
    }

    /// The place of these bytes of the contents.
    pub(super) fn part(&self, bytes: Range<usize>) -> Span {
        self.verbatim.map_or(self.whole.clone(), |start| start + bytes.start..start + bytes.end)
    }

    pub(super) fn character(&self, index: usize) -> Span {
        let found = self.contents.char_indices().nth(index);
        found.map_or(self.whole.clone(), |(at, character)| self.part(at..at + character.len_utf8()))
    }
}
