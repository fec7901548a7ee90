//! What the blocks of a tape mean.

use std::fmt;
use std::ops::Range;

use crate::header::LEADER;
use crate::numbered::{FILLER, Found};
use crate::signal::BYTES_PER_SECOND;
use crate::{Header, Numbered, Tape, fast, sum};

/// One thing on a tape.
#[derive(Clone, Debug, PartialEq)]
pub struct Item<'a> {
    pub content: Content<'a>,
    /// The blocks that hold it. Numbered blocks may share one.
    pub blocks: Range<usize>,
    /// When it plays in our signal, in seconds and without its first leader.
    pub time: Range<f64>,
    /// What is wrong with its bytes. Some real tapes work in spite of it.
    pub flaw: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content<'a> {
    /// The body ends in its sum, and is empty if the tape has none.
    File {
        header: Header,
        body: &'a [u8],
    },
    Numbered(Numbered<'a>),
    /// A part of an autostarting program.
    Piece(Numbered<'a>),
    Headerless(&'a [u8]),
}

impl Tape {
    pub fn items(&self) -> Vec<Item<'_>> {
        let times = self.block_times();
        let mut items = Vec::new();
        let mut index = 0;
        while let Some(block) = self.blocks.get(index) {
            let first = index;
            index += 1;
            let (content, flaw) = if let Some(header) = Header::parse(block) {
                // A file may well begin with the bytes of a header.
                let body = self.blocks.get(index).filter(|next| {
                    next.len() == header.length + 1 || Header::parse(next).is_none()
                });
                index += usize::from(body.is_some());
                let body = body.map_or(&[][..], Vec::as_slice);
                (Content::File { header, body }, body_flaw(header, body))
            } else if let Some(found) = fast::read(block) {
                meaning(found)
            } else if let Some(numbered) = numbered_items(block, first, times[first].end) {
                items.extend(numbered);
                continue;
            } else {
                let flaw = block.starts_with(&LEADER).then(|| "a damaged header".to_owned());
                (Content::Headerless(block), flaw)
            };
            let time = times[first].start..times[index - 1].end;
            items.push(Item { content, blocks: first..index, time, flaw });
        }
        items
    }
}

fn body_flaw(header: Header, body: &[u8]) -> Option<String> {
    match body.split_at_checked(header.length) {
        _ if body.is_empty() => Some("no body".to_owned()),
        Some((data, &[check, ..])) if check != sum(data) => {
            Some(format!("wrong sum: {check:02X} for {:02X}", sum(data)))
        }
        Some((_, [_])) => None,
        Some((_, [_, extra @ ..])) => Some(format!("{} bytes follow the sum", extra.len())),
        _ => Some(format!("the body lacks {} bytes", header.length + 1 - body.len())),
    }
}

/// The items of a block that consists of numbered ones, and may end in a pause.
fn numbered_items(mut bytes: &[u8], index: usize, end: f64) -> Option<Vec<Item<'_>>> {
    let time_before = |rest: &[u8]| end - rest.len() as f64 / BYTES_PER_SECOND;
    let mut items = Vec::new();
    while items.is_empty() || bytes.iter().any(|&byte| byte != FILLER) {
        let start = time_before(bytes);
        let (content, flaw) = meaning(Numbered::take(&mut bytes)?);
        items.push(Item {
            content,
            blocks: index..index + 1,
            time: start..time_before(bytes),
            flaw,
        });
    }
    Some(items)
}

fn meaning(Found { block, boot, sound }: Found) -> (Content, Option<String>) {
    let content = if boot { Content::Piece(block) } else { Content::Numbered(block) };
    (content, (!sound).then(|| "wrong check".to_owned()))
}

impl Content<'_> {
    /// Where it loads, if the tape says.
    pub fn address(&self) -> Option<u16> {
        match self {
            Self::File { header, .. } => Some(header.address),
            Self::Numbered(block) | Self::Piece(block) => Some(block.address),
            Self::Headerless(_) => None,
        }
    }

    /// Its bytes without their framing, where that is known.
    pub fn data(&self) -> &[u8] {
        match self {
            Self::File { header, body } => &body[..body.len().min(header.length)],
            Self::Numbered(block) | Self::Piece(block) => block.data,
            Self::Headerless(bytes) => bytes,
        }
    }
}

impl fmt::Display for Content<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::File { header: Header { number, kind, name, .. }, .. } => {
                format!("file {number:02}/{} {name}", kind.escape_ascii())
            }
            Self::Numbered(block) => format!("numbered {}", block.number),
            Self::Piece(block) => format!("piece {}", block.number),
            Self::Headerless(_) => "headerless".to_owned(),
        })
    }
}
