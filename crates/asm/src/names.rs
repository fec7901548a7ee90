//! Interned names.
//!
//! One look-up serves both kinds of dialect. A name is first found without regard to case, which
//! gives the first spelling that was seen; only a different spelling needs a second table.

use std::borrow::Cow;

use hashbrown::HashTable;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Name(u32);

impl Name {
    /// Names are numbered densely from 0, so a vector serves as a map.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    text: Vec<u8>,
    /// Where each name ends in `text`.
    ends: Vec<u32>,
    first_spellings: HashTable<(u32, Name)>,
    other_spellings: FxHashMap<Box<[u8]>, Name>,
}

impl Names {
    /// The name that equals `text` when case is ignored.
    #[inline]
    pub(crate) fn folded(&mut self, text: &[u8]) -> Name {
        let hash = fold_hash(text);
        self.find_hashed(hash, text).unwrap_or_else(|| {
            let name = self.push(text);
            self.first_spellings.insert_unique(widen(hash), (hash, name), |entry| widen(entry.0));
            name
        })
    }

    /// The name that is spelled exactly `text`, given its `folded` one.
    #[inline]
    pub(crate) fn exact(&mut self, folded: Name, text: &[u8]) -> Name {
        self.find_exact(folded, text).unwrap_or_else(|| {
            let name = self.push(text);
            self.other_spellings.insert(text.into(), name);
            name
        })
    }

    pub(crate) fn intern(&mut self, text: &[u8], case_sensitive: bool) -> Name {
        let folded = self.folded(text);
        if case_sensitive { self.exact(folded, text) } else { folded }
    }

    pub(crate) fn find(&self, text: &[u8], case_sensitive: bool) -> Option<Name> {
        let folded = self.find_hashed(fold_hash(text), text)?;
        if case_sensitive { self.find_exact(folded, text) } else { Some(folded) }
    }

    #[inline]
    pub(crate) fn bytes(&self, name: Name) -> &[u8] {
        let start = name.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[name.index()] as usize]
    }

    pub(crate) fn text(&self, name: Name) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(name))
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Name> + use<> {
        (0..self.ends.len() as u32).map(Name)
    }

    /// The names that differ from `name` in case only.
    pub(crate) fn twins(&self, name: Name) -> impl Iterator<Item = Name> {
        let text = self.bytes(name);
        let others = self.other_spellings.iter().filter(|(it, _)| it.eq_ignore_ascii_case(text));
        let all = self.find(text, false).into_iter().chain(others.map(|(_, &twin)| twin));
        all.filter(move |&twin| twin != name)
    }

    /// How many names [`Self::twins`] has to look through.
    pub(crate) fn respellings(&self) -> usize {
        self.other_spellings.len()
    }

    #[inline]
    fn find_hashed(&self, hash: u32, text: &[u8]) -> Option<Name> {
        let same = |&(other, name): &(u32, Name)| {
            other == hash && self.bytes(name).eq_ignore_ascii_case(text)
        };
        self.first_spellings.find(widen(hash), same).map(|&(_, name)| name)
    }

    #[inline]
    fn find_exact(&self, folded: Name, text: &[u8]) -> Option<Name> {
        if self.bytes(folded) == text {
            Some(folded)
        } else {
            self.other_spellings.get(text).copied()
        }
    }

    fn push(&mut self, text: &[u8]) -> Name {
        self.text.extend_from_slice(text);
        self.ends.push(self.text.len() as u32);
        Name(self.ends.len() as u32 - 1)
    }
}

#[inline]
fn fold_hash(text: &[u8]) -> u32 {
    const CASE_BIT: u8 = 0x20;
    text.iter().fold(0, |hash, &byte| (hash ^ u32::from(byte | CASE_BIT)).wrapping_mul(0x0100_0193))
}

/// The table reads both ends of a 64-bit hash.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32)
}
