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
    first_spellings: HashTable<(Key, Name)>,
    other_spellings: FxHashMap<Box<[u8]>, Name>,
}

impl Names {
    /// The name that equals `text` when case is ignored.
    pub(crate) fn folded(&mut self, text: &[u8]) -> Name {
        self.folded_prefix(text, text.len()).0
    }

    /// The same for the first `length` bytes of `text`, and whether they are sure to be its very spelling.
    #[inline(always)]
    pub(crate) fn folded_prefix(&mut self, text: &[u8], length: usize) -> (Name, bool) {
        let key = Key::new(text, length);
        let is_same = |(other, _): &(Key, Name)| other.words() == key.words();
        match self.first_spellings.find(key.hash(), is_same).filter(|_| length <= HEAD) {
            Some(&(_, name)) => (name, true),
            None => self.folded_slowly(text, length),
        }
    }

    /// For a name that is new, long or in another case.
    #[inline(never)]
    fn folded_slowly(&mut self, text: &[u8], length: usize) -> (Name, bool) {
        let (key, text) = (Key::new(text, length), &text[..length]);
        self.find_key(key, text)
            .map_or_else(|| (self.insert(key, text), true), |name| (name, false))
    }

    fn insert(&mut self, key: Key, text: &[u8]) -> Name {
        let name = self.push(text);
        self.first_spellings.insert_unique(key.hash(), (key, name), |entry| entry.0.hash());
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
        let folded = self.find_key(Key::new(text, text.len()), text)?;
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
    fn find_key(&self, key: Key, text: &[u8]) -> Option<Name> {
        let same = |&(other, name): &(Key, Name)| {
            other.rest == key.rest && self.bytes(name).eq_ignore_ascii_case(text)
        };
        self.first_spellings.find(key.hash(), same).map(|&(_, name)| name)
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

/// The start of a name as two words, so that most names are hashed and compared without a loop.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
struct Key {
    head: [u64; 2],
    /// The length, mixed with any bytes after the head.
    rest: u32,
}

const HEAD: usize = size_of::<u128>();
const CASE_BIT: u8 = 0x20;
/// For each length, the bytes of the head that belong to the name.
static MASKS: [u128; HEAD + 1] = {
    let (mut masks, mut length) = ([0; HEAD + 1], 1);
    while length <= HEAD {
        masks[length] = masks[length - 1] << 8 | 0xFF;
        length += 1;
    }
    masks
};

impl Key {
    /// Reading on past `length` and masking is quicker than stopping there.
    #[inline(always)]
    fn new(text: &[u8], length: usize) -> Self {
        let bytes =
            text.first_chunk().map_or_else(|| padded(text), |&head| u128::from_le_bytes(head));
        let head = bytes & MASKS[length.min(HEAD)];
        let rest = if length > HEAD { hash_tail(&text[..length]) } else { length as u32 };
        Self { head: [head as u64, (head >> 64) as u64], rest }
    }

    #[inline(always)]
    fn words(self) -> (u64, u64, u32) {
        (self.head[0], self.head[1], self.rest)
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        let fold = |word: u64| word | u64::from_le_bytes([CASE_BIT; 8]);
        let (first, second) = (fold(self.head[0]), fold(self.head[1]));
        let product = u128::from(first ^ 0x9E37_79B9_7F4A_7C15)
            * u128::from(second ^ u64::from(self.rest) ^ 0xD6E8_FEB8_6659_FD93);
        product as u64 ^ (product >> 64) as u64
    }
}

#[inline(never)]
fn padded(text: &[u8]) -> u128 {
    text.iter().rfold(0, |head, &byte| head << 8 | u128::from(byte))
}

#[inline(never)]
fn hash_tail(name: &[u8]) -> u32 {
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte | CASE_BIT)).wrapping_mul(0x0100_0193);
    name[HEAD..].iter().fold(name.len() as u32, mix)
}
