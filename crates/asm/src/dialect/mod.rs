//! Dialects. Each is a table of [`Rules`] that the one parser consults.

mod asl;
mod cpm;
mod keywords;
mod native;
mod quirks;
mod rules;
mod sjasm;
mod vocabulary;

use std::fmt;
use std::rc::Rc;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use asl::{CASE_SENSITIVE_AS, RELAXED_NUMBERS};
pub(crate) use keywords::{Directive, Ending, Function, Output, Test};
pub(crate) use quirks::{Quirk, Quirks};
pub(crate) use rules::*;
pub(crate) use vocabulary::{Alphabet, Meaning, Vocabulary};

use crate::fault::Fault;
use crate::names::Name;
use crate::source::Span;
use crate::syntax::Cursor;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dialect {
    #[default]
    #[serde(alias = "native")]
    Native,
    /// Alfred Arnold's Macro Assembler AS.
    #[serde(alias = "as")]
    As,
    /// sjasmplus with `--i8080`.
    #[serde(alias = "sjasm")]
    Sjasm,
    /// Digital Research's ASM and MAC.
    #[serde(alias = "dri")]
    Dri,
    /// Microsoft's MACRO-80.
    #[serde(alias = "m80")]
    M80,
}

impl Dialect {
    pub const ALL: [Self; 5] = [Self::Native, Self::As, Self::Sjasm, Self::Dri, Self::M80];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::As => "as",
            Self::Sjasm => "sjasm",
            Self::Dri => "dri",
            Self::M80 => "m80",
        }
    }

    /// Its mnemonics and directives, in lower case.
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        let rules = self.rules(false);
        rules.keywords(rules.mode.spellings)
    }

    /// A `cautious` native source is one that may have been written for another assembler.
    pub(crate) fn rules(self, cautious: bool) -> &'static Rules {
        match self {
            Self::Native if cautious => &native::CAUTIOUS,
            Self::Native => &native::NATIVE,
            Self::As => &asl::AS,
            Self::Sjasm => &sjasm::SJASM,
            Self::Dri => &cpm::DRI,
            Self::M80 => &cpm::M80,
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|dialect| dialect.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let help = ron_file::suggestion(name, Self::ALL.map(Self::name));
            format!("there is no dialect `{name}`; {help}")
        })
    }
}

/// A dialect as it is being read.
#[derive(Clone)]
pub(crate) struct Language {
    pub(crate) rules: &'static Rules,
    pub(crate) vocabulary: Rc<Vocabulary>,
    pub(crate) mode: Mode,
}

impl Language {
    #[inline]
    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.vocabulary.alphabet
    }

    #[inline]
    pub(crate) fn meaning(&self, folded: Name) -> &Meaning {
        self.vocabulary.meaning(folded)
    }

    #[inline]
    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.rules.has(quirk)
    }

    /// Whether only a comment is left of the statement.
    #[inline]
    pub(crate) fn at_end(&self, cursor: &Cursor) -> bool {
        self.alphabet().ends_statement(cursor.peek())
    }

    /// The length of the name that `text` starts with, counting a `$$` in front where that makes it local.
    pub(crate) fn name_length(&self, text: &[u8]) -> usize {
        let has_prefix = text.starts_with(b"$$") && self.rules.names.local_prefixes.contains(&"$$");
        let prefix = if has_prefix { 2 } else { 0 };
        match self.alphabet().name_length(&text[prefix..]) {
            0 => 0,
            length => prefix + length,
        }
    }

    /// Changes to `guest`, the language of an included file or a macro, and gives the one to return to.
    /// Within one foreign dialect nothing changes: there, settings carry over as in the original.
    #[inline]
    pub(crate) fn make_way_for(&mut self, guest: &Self) -> Option<Self> {
        let changes = guest.rules.dialect != self.rules.dialect || self.rules.is_native();
        changes.then(|| std::mem::replace(self, guest.clone()))
    }

    /// Whether `name` belongs to the last ordinary label.
    #[inline]
    pub(crate) fn is_local(&self, name: &[u8]) -> bool {
        self.rules.names.local_prefixes.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
    }

    /// An error for something that the original assembler has and we lack.
    pub(crate) fn unsupported(&self, span: Span, what: &str) -> Fault {
        Fault::at(span, format!("{what} is not supported in the dialect `{}`", self.rules.dialect))
    }

    pub(crate) fn ends_comment(&self, byte: u8) -> bool {
        matches!(byte, b'\n' | b'\r')
            || self.rules.separator_ends_comment && Some(byte) == self.rules.separator
    }

    /// Takes the comment at the cursor, if there is one.
    #[inline(always)]
    pub(crate) fn comment<'a>(&self, cursor: &mut Cursor<'a>) -> Option<&'a [u8]> {
        let rest = cursor.rest();
        let separator = self.rules.separator.filter(|_| self.rules.separator_ends_comment);
        let end = || memchr::memchr3(b'\n', b'\r', separator.unwrap_or(b'\n'), rest);
        (cursor.peek() == b';').then(|| cursor.advance(end().unwrap_or(rest.len())))
    }
}
