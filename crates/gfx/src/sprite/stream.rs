//! The packed bytes so far, and the shortest-path parse that adds a strip to them.

use rustc_hash::FxHashMap;

use super::clocks;
use super::format::{
    CALL_SIZE, FIRST_CALL, LONGEST_CALL, LONGEST_REPEAT, MAX_DEPTH, PACKED, SHORTEST_CALL,
    SHORTEST_REPEAT, repeat_token,
};

/// A call of fewer codes saves nothing.
const KEY_LENGTH: usize = CALL_SIZE + 1;
/// How many of the latest places with the same key are tried.
const SEARCH_DEPTH: usize = 48;

type Key = [u8; KEY_LENGTH];

#[derive(Default)]
pub(super) struct Stream {
    pub(super) bytes: Vec<u8>,
    /// The codes that `tokens` stand for, joined.
    codes: Vec<u8>,
    tokens: Vec<Written>,
    /// The tokens that a call may start at, by the codes that follow from there.
    targets: FxHashMap<Key, Vec<usize>>,
}

/// A state of the stream to go back to.
pub(super) struct Mark {
    bytes: usize,
    codes: usize,
    tokens: usize,
}

#[derive(Clone, Copy)]
enum Kind {
    Code,
    Repeat,
    Call { first: usize, count: usize },
}

#[derive(Clone, Copy)]
struct Token {
    kind: Kind,
    /// How many codes it stands for.
    length: usize,
    clocks: u32,
    depth: u8,
}

struct Written {
    token: Token,
    offset: usize,
    /// Where its codes start in [`Stream::codes`].
    start: usize,
    key: Option<Key>,
    ends_strip: bool,
}

impl Token {
    const CODE: Self = Self { kind: Kind::Code, length: 1, clocks: clocks::CODE, depth: 0 };

    fn size(self) -> usize {
        if matches!(self.kind, Kind::Call { .. }) { CALL_SIZE } else { 1 }
    }
}

impl Stream {
    pub(super) fn mark(&self) -> Mark {
        Mark { bytes: self.bytes.len(), codes: self.codes.len(), tokens: self.tokens.len() }
    }

    pub(super) fn rewind(&mut self, mark: &Mark) {
        self.bytes.truncate(mark.bytes);
        self.codes.truncate(mark.codes);
        for key in self.tokens.drain(mark.tokens..).filter_map(|written| written.key) {
            self.targets.entry(key).or_default().pop();
        }
    }

    /// Adds a strip, packed if that pays when a byte is worth `price` clocks. Returns the clocks
    /// that packing adds. At a price of 0 it is never packed.
    pub(super) fn add_strip(&mut self, flags: u8, line: u8, codes: &[u8], price: u32) -> u32 {
        let packed = (price > 0).then(|| self.parse(codes, price));
        let plain_cost = codes.len() as u64 * u64::from(price);
        let (flags, tokens, added_clocks) = match packed {
            Some((cost, tokens)) if cost + u64::from(clocks::PACKED) < plain_cost => {
                let added = clocks::PACKED + tokens.iter().map(|token| token.clocks).sum::<u32>();
                (flags | PACKED, tokens, added)
            }
            _ => (flags, vec![Token::CODE; codes.len()], 0),
        };
        self.bytes.extend([flags | tokens.len() as u8, line]);
        let mut rest = codes;
        for token in tokens {
            self.write(token, rest);
            rest = &rest[token.length..];
        }
        added_clocks
    }

    /// The cheapest tokens for `codes`, and their cost in clocks.
    fn parse(&self, codes: &[u8], price: u32) -> (u64, Vec<Token>) {
        let mut best = vec![(0, Token::CODE); codes.len() + 1];
        for at in (0..codes.len()).rev() {
            best[at].0 = u64::MAX;
            self.each_token(codes, at, |token| {
                let own = token.size() as u64 * u64::from(price) + u64::from(token.clocks);
                let cost = own + best[at + token.length].0;
                if cost < best[at].0 {
                    best[at] = (cost, token);
                }
            });
        }
        let starts = std::iter::successors(Some(0), |&at| {
            Some(at + best[at].1.length).filter(|&next| next < codes.len())
        });
        (best[0].0, starts.map(|at| best[at].1).collect())
    }

    /// Offers every token that could stand for the codes from `at` on.
    fn each_token(&self, codes: &[u8], at: usize, mut offer: impl FnMut(Token)) {
        offer(Token::CODE);
        let (before, rest) = codes.split_at(at);
        let run = rest.iter().take_while(|&code| Some(code) == before.last()).take(LONGEST_REPEAT);
        for length in SHORTEST_REPEAT..=run.count() {
            offer(Token { kind: Kind::Repeat, length, clocks: clocks::repeat(length), depth: 0 });
        }
        let Some(targets) = rest.first_chunk().and_then(|key| self.targets.get(key)) else {
            return;
        };
        for &first in targets.iter().rev().take(SEARCH_DEPTH) {
            let source = &self.codes[self.tokens[first].start..];
            let common = rest.iter().zip(source).take_while(|(a, b)| a == b).count();
            let mut call = Token { length: 0, clocks: clocks::CALL, ..Token::CODE };
            for (count, replayed) in (1..=LONGEST_CALL).zip(&self.tokens[first..]) {
                call.kind = Kind::Call { first, count };
                call.length += replayed.token.length;
                call.clocks += replayed.token.clocks;
                call.depth = call.depth.max(replayed.token.depth + 1);
                if call.length > common || call.depth > MAX_DEPTH {
                    break;
                }
                if count >= SHORTEST_CALL {
                    offer(call);
                }
                if replayed.ends_strip {
                    break;
                }
            }
        }
    }

    /// `rest` is the strip from this token on.
    fn write(&mut self, token: Token, rest: &[u8]) {
        let offset = self.bytes.len();
        match token.kind {
            Kind::Code => self.bytes.push(rest[0]),
            Kind::Repeat => self.bytes.push(repeat_token(token.length)),
            Kind::Call { first, count } => {
                let distance = self.tokens[first].offset.wrapping_sub(offset + CALL_SIZE - 1);
                self.bytes.push(FIRST_CALL + (count - SHORTEST_CALL) as u8);
                self.bytes.extend((distance as u16).to_le_bytes());
            }
        }
        // A repeat depends on what came before it, so no call starts there.
        let key = rest.first_chunk().copied().filter(|_| !matches!(token.kind, Kind::Repeat));
        if let Some(key) = key {
            self.targets.entry(key).or_default().push(self.tokens.len());
        }
        let (start, ends_strip) = (self.codes.len(), token.length == rest.len());
        self.tokens.push(Written { token, offset, start, key, ends_strip });
        self.codes.extend(&rest[..token.length]);
    }
}
