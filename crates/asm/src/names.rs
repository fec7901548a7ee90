//! Interned names.
//!
//! One look-up serves both kinds of dialect. A name is first found without regard to case, which
//! gives the first spelling that was seen; only a different spelling needs a second table.
//!
//! A large source is mostly names, and touching new memory is most of what they cost, so a name
//! takes little more than its text.

use std::borrow::Cow;
use std::ops::Range;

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
    /// With its hash at hand, the table grows without reading a name.
    first_spellings: HashTable<(Hash, Name)>,
    other_spellings: FxHashMap<Box<[u8]>, Name>,
}

impl Names {
    /// Makes room for the names of a source of `size` bytes, as growing moves all that are there.
    pub(crate) fn expect_source(&mut self, size: usize) {
        const BYTES_PER_DEFINITION: usize = 24;
        self.first_spellings.reserve(size / BYTES_PER_DEFINITION, |it| it.0.wide());
    }

    /// The name that equals `text` when case is ignored.
    pub(crate) fn folded(&mut self, text: &[u8]) -> Name {
        self.folded_prefix(text, text.len()).0
    }

    /// The same for the first `length` bytes of `text`, and whether they are sure to be its very spelling.
    #[inline(always)]
    pub(crate) fn folded_prefix(&mut self, text: &[u8], length: usize) -> (Name, bool) {
        let (own_head, text) = (head(text), &text[..length]);
        let hash = Hash::of(own_head, text);
        let Some(&(_, name)) = self.first_spellings.find(hash.wide(), |it| it.0 == hash) else {
            return (self.insert(hash, text), true);
        };
        let range = self.range(name);
        if length <= HEAD
            && range.len() == length
            && (head(&self.text[range.start..]) ^ own_head) & MASKS[length] == 0
        {
            return (name, true);
        }
        self.find_folded(hash, text)
            .map_or_else(|| (self.insert(hash, text), true), |name| (name, false))
    }

    #[inline(never)]
    fn insert(&mut self, hash: Hash, text: &[u8]) -> Name {
        let name = self.push(text);
        self.first_spellings.insert_unique(hash.wide(), (hash, name), |it| it.0.wide());
        name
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
        let folded = self.find_folded(Hash::of(head(text), text), text)?;
        if case_sensitive { self.find_exact(folded, text) } else { Some(folded) }
    }

    #[inline]
    pub(crate) fn bytes(&self, name: Name) -> &[u8] {
        &self.text[self.range(name)]
    }

    #[inline(always)]
    fn range(&self, name: Name) -> Range<usize> {
        let start = name.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[name.index()] as usize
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

    #[inline(never)]
    fn find_folded(&self, hash: Hash, text: &[u8]) -> Option<Name> {
        let is_same = |&(other, name): &(Hash, Name)| {
            other == hash && self.bytes(name).eq_ignore_ascii_case(text)
        };
        self.first_spellings.find(hash.wide(), is_same).map(|&(_, name)| name)
    }

    #[inline]
    fn find_exact(&self, folded: Name, text: &[u8]) -> Option<Name> {
        if self.bytes(folded) == text {
            Some(folded)
        } else {
            self.other_spellings.get(text).copied()
        }
    }

    #[inline]
    fn push(&mut self, text: &[u8]) -> Name {
        self.text.extend_from_slice(text);
        self.ends.push(self.text.len() as u32);
        Name(self.ends.len() as u32 - 1)
    }
}

/// So many bytes of a name are hashed and compared as one number, without a loop.
const HEAD: usize = size_of::<u128>();
const CASE_BIT: u8 = 0x20;
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
/// For each length, the bytes of the head that belong to the name.
static MASKS: [u128; HEAD + 1] = {
    let (mut masks, mut length) = ([0; HEAD + 1], 1);
    while length <= HEAD {
        masks[length] = masks[length - 1] << 8 | 0xFF;
        length += 1;
    }
    masks
};

/// Reading on past the end of a name and masking is quicker than stopping there.
#[inline(always)]
fn head(text: &[u8]) -> u128 {
    text.first_chunk().map_or_else(|| padded(text), |&bytes| u128::from_le_bytes(bytes))
}

#[inline(never)]
fn padded(text: &[u8]) -> u128 {
    let mut bytes = [0; HEAD];
    bytes[..text.len()].copy_from_slice(text);
    u128::from_le_bytes(bytes)
}

/// It is the same for all spellings of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hash(u32);

impl Hash {
    /// Very many names come from a generator that numbers them. The last byte is only added, so
    /// that such names lie side by side in a table that has outgrown the processor's caches.
    #[inline(always)]
    fn of(head: u128, text: &[u8]) -> Self {
        let Some((last, stem)) = text.split_last() else { return Self(0) };
        let folded = (head | u128::from_le_bytes([CASE_BIT; HEAD])) & MASKS[stem.len().min(HEAD)];
        let tail = if stem.len() > HEAD { hash_tail(&stem[HEAD..]) } else { 0 };
        let product = u128::from(folded as u64 ^ GOLDEN_RATIO)
            * u128::from((folded >> 64) as u64 ^ tail ^ 0xD6E8_FEB8_6659_FD93);
        let mixed = product as u64 ^ (product >> 64) as u64;
        Self(((mixed ^ mixed >> 32) as u32).wrapping_add((last | CASE_BIT).into()))
    }

    /// The table takes the place from the low bits, and tells neighbours apart by the high ones.
    #[inline(always)]
    fn wide(self) -> u64 {
        u64::from(self.0).wrapping_mul(GOLDEN_RATIO << 32 | 1)
    }
}

#[inline(never)]
fn hash_tail(tail: &[u8]) -> u64 {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte | CASE_BIT)).wrapping_mul(0x0100_01B3);
    tail.iter().fold(0, mix)
}
