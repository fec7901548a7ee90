//! The packed bytes so far, and the shortest-path parse that adds a strip to them.

use rustc_hash::FxHashMap;

use super::clocks;
use super::format::{
    CALL_LENGTHS, CALL_SIZE, MAX_DEPTH, PACKED, REPEAT_LENGTHS, call_token, repeat_token,
};

/// How many of the latest places with the same key are tried.
const SEARCH_DEPTH: usize = 128;

const LONGEST_CALL: usize = *CALL_LENGTHS.end();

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

/// What it takes to get from one code to the next.
#[derive(Clone, Copy)]
struct Played {
    /// How many calls are open.
    depth: u8,
    clocks: u32,
}

/// Where a token lies in [`Stream::bytes`], and its first code in [`Stream::played`].
#[derive(Clone, Copy, Default)]
struct Place {
    offset: usize,
    start: usize,
}

/// All that the search needs to know of a token, in one piece, as most time goes there.
struct Target {
    place: Place,
    codes: u128,
    /// For playing one code from here, two, and so on; the maximum where that cannot be done.
    clocks: [u32; LONGEST_CALL],
}

/// The first codes as one number, the first in its lowest byte.
fn window(codes: &[u8]) -> u128 {
    codes.iter().take(LONGEST_CALL).rfold(0, |window, &code| window << 8 | u128::from(code))
}

#[derive(Clone, Copy)]
enum Token {
    Code,
    Repeat { length: usize },
    Call { length: usize, target: Place },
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
        let mut places = Vec::new();
        for token in packed.map_or_else(|| vec![Token::Code; codes.len()], |(_, tokens)| tokens) {
            // A repeat depends on what came before it, so no call starts there.
            if !matches!(token, Token::Repeat { .. }) {
                places.push(Place { offset: self.bytes.len(), start: self.played.len() });
            }
            self.write(token, codes[self.played.len() - start]);
        }
        places.into_iter().for_each(|place| self.add_target(place, &codes[place.start - start..]));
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
        if run >= rest.len().min(LONGEST_CALL) {
            return;
        }
        let targets = rest.first_chunk().and_then(|key| self.targets.get(key));
        let (wanted, mut fastest) = (window(rest), [(u32::MAX, Place::default()); LONGEST_CALL]);
        for target in targets.into_iter().flatten().rev().take(SEARCH_DEPTH) {
            let common = ((target.codes ^ wanted).trailing_zeros() / u8::BITS) as usize;
            let calls = fastest.iter_mut().zip(&target.clocks);
            for (best, &clocks) in calls.take(common).skip(CALL_LENGTHS.start() - 1) {
                if clocks < best.0 {
                    *best = (clocks, target.place);
                }
            }
        }
        for (length, (clocks, target)) in (1..=rest.len()).zip(fastest) {
            if clocks < u32::MAX {
                offer(Token::Call { length, target }, clocks::CALL + clocks);
            }
        }
    }

    /// `rest` is the strip from `place` on, which ends the stream.
    fn add_target(&mut self, place: Place, rest: &[u8]) {
        let Some(&key) = rest.first_chunk() else { return };
        let (mut clocks, mut sum) = ([u32::MAX; LONGEST_CALL], 0);
        let callable = self.played[place.start..].iter().take_while(|it| it.depth < MAX_DEPTH);
        for (clocks, played) in clocks.iter_mut().zip(callable) {
            sum += played.clocks;
            *clocks = sum;
        }
        self.targets.entry(key).or_default().push(Target { place, codes: window(rest), clocks });
        self.keys.push(key);
    }

    /// `code` is the first that the token stands for.
    fn write(&mut self, token: Token, code: u8) {
        let (offset, start) = (self.bytes.len(), self.played.len());
        let played = |clocks| Played { depth: 0, clocks };
        match token {
            Token::Code => {
                self.bytes.push(code);
                self.played.push(played(clocks::CODE));
            }
            Token::Repeat { length } => {
                self.bytes.push(repeat_token(length));
                self.played.resize(start + length, played(clocks::REPEATED));
                self.played[start].clocks += clocks::REPEAT;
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
    }
}
