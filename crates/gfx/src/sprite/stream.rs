//! The packed bytes so far, and the shortest-path parse that adds a strip to them.

use rustc_hash::FxHashMap;

use super::clocks;
use super::format::{
    CALL_LENGTHS, CALL_SIZE, MAX_DEPTH, PACKED, REPEAT_LENGTHS, call_token, repeat_token,
};

/// How many of the latest places with the same key are tried.
const SEARCH_DEPTH: usize = 128;

type Key = [u8; *CALL_LENGTHS.start()];

#[derive(Default)]
pub(super) struct Stream {
    pub(super) bytes: Vec<u8>,
    /// Every code of every strip so far.
    played: Vec<Played>,
    /// The tokens that a call may start at, by the codes that follow from there.
    targets: FxHashMap<Key, Vec<Target>>,
    /// The key of each target, in the order in which they were added.
    keys: Vec<Key>,
}

/// A state of the stream to go back to.
pub(super) struct Mark {
    bytes: usize,
    played: usize,
    keys: usize,
}

/// One code, and what it takes to get from the one before it to this one.
#[derive(Clone, Copy)]
struct Played {
    code: u8,
    /// How many calls are open.
    depth: u8,
    clocks: u32,
}

#[derive(Clone, Copy)]
struct Target {
    offset: usize,
    /// Where its codes start in [`Stream::played`], and how many are left of their strip.
    start: usize,
    length: usize,
}

#[derive(Clone, Copy)]
enum Token {
    Code,
    Repeat { length: usize },
    Call { length: usize, target: Target },
}

impl Token {
    /// How many codes it stands for.
    fn length(self) -> usize {
        match self {
            Self::Code => 1,
            Self::Repeat { length } | Self::Call { length, .. } => length,
        }
    }

    fn size(self) -> usize {
        if matches!(self, Self::Call { .. }) { CALL_SIZE } else { 1 }
    }
}

impl Stream {
    pub(super) fn mark(&self) -> Mark {
        Mark { bytes: self.bytes.len(), played: self.played.len(), keys: self.keys.len() }
    }

    pub(super) fn rewind(&mut self, mark: &Mark) {
        self.bytes.truncate(mark.bytes);
        self.played.truncate(mark.played);
        for key in self.keys.drain(mark.keys..) {
            self.targets.entry(key).or_default().pop();
        }
    }

    /// Adds a strip, packed if that pays when a byte is worth `price` clocks. Returns the clocks
    /// that packing adds. At a price of 0 it is never packed.
    pub(super) fn add_strip(&mut self, flags: u8, line: u8, codes: &[u8], price: u32) -> u32 {
        let plain_cost = codes.len() as u32 * price;
        let packed = (price > 0).then(|| self.parse(codes, price));
        let packed = packed.filter(|(cost, _)| cost + clocks::PACKED < plain_cost);
        let is_packed = packed.is_some();
        self.bytes.extend([flags | if is_packed { PACKED } else { 0 } | codes.len() as u8, line]);
        let start = self.played.len();
        for token in packed.map_or_else(|| vec![Token::Code; codes.len()], |(_, tokens)| tokens) {
            self.write(token, &codes[self.played.len() - start..]);
        }
        let playing: u32 = self.played[start..].iter().map(|played| played.clocks).sum();
        if is_packed { clocks::PACKED + playing } else { 0 }
    }

    /// The cheapest tokens for `codes`, and their cost in clocks.
    fn parse(&self, codes: &[u8], price: u32) -> (u32, Vec<Token>) {
        let mut best = vec![(0, Token::Code); codes.len() + 1];
        for at in (0..codes.len()).rev() {
            best[at].0 = u32::MAX;
            self.each_token(codes, at, |token, clocks| {
                let cost = token.size() as u32 * price + clocks + best[at + token.length()].0;
                if cost < best[at].0 {
                    best[at] = (cost, token);
                }
            });
        }
        let starts = std::iter::successors(Some(0), |&at| {
            Some(at + best[at].1.length()).filter(|&next| next < codes.len())
        });
        (best[0].0, starts.map(|at| best[at].1).collect())
    }

    /// Offers every token that could stand for the codes from `at` on, with its clocks.
    fn each_token(&self, codes: &[u8], at: usize, mut offer: impl FnMut(Token, u32)) {
        offer(Token::Code, clocks::CODE);
        let (before, rest) = codes.split_at(at);
        let run = rest.iter().take_while(|&code| Some(code) == before.last()).count();
        for length in REPEAT_LENGTHS.take_while(|&length| length <= run) {
            offer(Token::Repeat { length }, clocks::REPEAT + clocks::REPEATED * length as u32);
        }
        // Within a long run, no call can beat repeats.
        if run >= rest.len().min(*CALL_LENGTHS.end()) {
            return;
        }
        let targets = rest.first_chunk().and_then(|key| self.targets.get(key));
        for &target in targets.into_iter().flatten().rev().take(SEARCH_DEPTH) {
            let source = &self.played[target.start..][..target.length.min(*CALL_LENGTHS.end())];
            let mut clocks = clocks::CALL;
            for (length, (played, &code)) in (1..).zip(source.iter().zip(rest)) {
                if played.code != code || played.depth == MAX_DEPTH {
                    break;
                }
                clocks += played.clocks;
                if CALL_LENGTHS.contains(&length) {
                    offer(Token::Call { length, target }, clocks);
                }
            }
        }
    }

    /// `rest` is the strip from this token on.
    fn write(&mut self, token: Token, rest: &[u8]) {
        let (offset, start) = (self.bytes.len(), self.played.len());
        let played = |clocks| Played { code: rest[0], depth: 0, clocks };
        match token {
            Token::Code => {
                self.bytes.push(rest[0]);
                self.played.push(played(clocks::CODE));
            }
            Token::Repeat { length } => {
                self.bytes.push(repeat_token(length));
                self.played.resize(start + length, played(clocks::REPEATED));
                self.played[start].clocks += clocks::REPEAT;
                // A repeat depends on what came before it, so no call starts here.
                return;
            }
            Token::Call { length, target } => {
                let distance = target.offset.wrapping_sub(offset + CALL_SIZE - 1);
                self.bytes.push(call_token(length));
                self.bytes.extend((distance as u16).to_le_bytes());
                self.played.extend_from_within(target.start..target.start + length);
                self.played[start..].iter_mut().for_each(|played| played.depth += 1);
                self.played[start].clocks += clocks::CALL;
            }
        }
        if let Some(&key) = rest.first_chunk() {
            self.targets.entry(key).or_default().push(Target { offset, start, length: rest.len() });
            self.keys.push(key);
        }
    }
}
