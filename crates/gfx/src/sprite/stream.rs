//! The packed bytes so far, and the shortest-path parse that adds a strip to them.

use super::clocks;
use super::format::{
    CALL_LENGTHS, CALL_SIZE, MAX_DEPTH, PACKED, REPEAT_LENGTHS, STRIP_LINES, call_token,
    repeat_token,
};
use super::phrases::Phrases;

pub(super) struct Stream {
    pub(super) bytes: Vec<u8>,
    /// Every code of every strip so far.
    played: Vec<Played>,
    /// By phrase: the token from which it plays fastest.
    targets: Vec<Option<Target>>,
    /// Each change to `targets` since the last mark: the phrase, and what it had before.
    changes: Vec<(usize, Option<Target>)>,
}

/// The state of the stream that it can go back to.
pub(super) struct Mark {
    bytes: usize,
    played: usize,
}

/// The codes of a strip, each with the phrases that start there.
#[derive(Clone, Copy)]
pub(super) struct Codes<'a> {
    pub(super) codes: &'a [u8],
    pub(super) phrases: &'a [Phrases],
}

/// What it takes to get from one code to the next.
#[derive(Clone, Copy)]
struct Played {
    /// How many calls are open.
    depth: u8,
    clocks: u32,
}

/// Where a token lies in [`Stream::bytes`], and its first code in [`Stream::played`].
#[derive(Clone, Copy)]
struct TokenPosition {
    offset: u32,
    start: u32,
}

#[derive(Clone, Copy)]
struct Target {
    place: TokenPosition,
    /// For playing the phrase from there.
    clocks: u32,
}

#[derive(Clone, Copy)]
enum Token {
    Code,
    Repeat { length: usize },
    Call { length: usize, target: TokenPosition },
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
    /// For a set with so many different phrases.
    pub(super) fn new(phrases: usize) -> Self {
        let targets = vec![None; phrases];
        Self { bytes: Vec::new(), played: Vec::new(), targets, changes: Vec::new() }
    }

    pub(super) fn mark(&mut self) -> Mark {
        self.changes.clear();
        Mark { bytes: self.bytes.len(), played: self.played.len() }
    }

    /// `mark` must be the latest.
    pub(super) fn rewind(&mut self, mark: Mark) {
        self.bytes.truncate(mark.bytes);
        self.played.truncate(mark.played);
        for (phrase, target) in self.changes.drain(..).rev() {
            self.targets[phrase] = target;
        }
    }

    /// Adds a strip, packed if that pays when a byte is worth `price` clocks. Returns the clocks
    /// that packing adds. At a price of 0 it is never packed.
    pub(super) fn add_strip(&mut self, flags: u8, line: u8, strip: Codes, price: u32) -> u32 {
        let count = strip.codes.len();
        let mut tokens = [Token::Code; STRIP_LINES];
        let is_packed = price > 0
            && self.parse(strip, price, &mut tokens) + clocks::PACKED < count as u32 * price;
        self.bytes.extend([flags | if is_packed { PACKED } else { 0 } | count as u8, line]);
        let start = self.played.len();
        let mut places = Vec::with_capacity(count);
        while let at = self.played.len() - start
            && at < count
        {
            let token = if is_packed { tokens[at] } else { Token::Code };
            // A repeat depends on what came before it, so no call starts there.
            if !matches!(token, Token::Repeat { .. }) {
                places.push(TokenPosition {
                    offset: self.bytes.len() as u32,
                    start: (start + at) as u32,
                });
            }
            self.write(token, strip.codes[at]);
        }
        for place in places {
            self.add_target(place, &strip.phrases[place.start as usize - start]);
        }
        let playing: u32 = self.played[start..].iter().map(|played| played.clocks).sum();
        if is_packed { clocks::PACKED + playing } else { 0 }
    }

    /// Finds for each code the token that starts the cheapest way on from there. Returns the cost of
    /// the whole strip in clocks.
    fn parse(&self, strip: Codes, price: u32, tokens: &mut [Token]) -> u32 {
        let mut costs = [0; STRIP_LINES + 1];
        for at in (0..strip.codes.len()).rev() {
            let mut least = u32::MAX;
            self.each_token(strip, at, |token, clocks| {
                let cost = token.size() as u32 * price + clocks + costs[at + token.length()];
                if cost < least {
                    (least, tokens[at]) = (cost, token);
                }
            });
            costs[at] = least;
        }
        costs[0]
    }

    /// Offers every token that could stand for the codes from `at` on, with its clocks.
    fn each_token(&self, strip: Codes, at: usize, mut offer: impl FnMut(Token, u32)) {
        offer(Token::Code, clocks::CODE);
        let (before, rest) = strip.codes.split_at(at);
        let rest = &rest[..rest.len().min(*CALL_LENGTHS.end())];
        let run = rest.iter().take_while(|&code| Some(code) == before.last()).count();
        for length in REPEAT_LENGTHS.take_while(|&length| length <= run) {
            offer(Token::Repeat { length }, clocks::REPEAT + clocks::REPEATED * length as u32);
        }
        // Within a long run, no call can beat repeats.
        if run == rest.len() {
            return;
        }
        for (length, phrase) in strip.phrases[at].iter() {
            let Some(Target { place, clocks }) = self.targets[phrase] else { break };
            offer(Token::Call { length, target: place }, clocks::CALL + clocks);
        }
    }

    /// `phrases` are those that start at `place`, in the strip that ends the stream.
    fn add_target(&mut self, place: TokenPosition, phrases: &Phrases) {
        let played = &self.played[place.start as usize..];
        let callable = played.iter().take_while(|played| played.depth < MAX_DEPTH);
        let sums = callable.scan(0, |sum, played| {
            *sum += played.clocks;
            Some(*sum)
        });
        for ((_, phrase), clocks) in phrases.iter().zip(sums.skip(CALL_LENGTHS.start() - 1)) {
            let target = &mut self.targets[phrase];
            if target.is_none_or(|target| clocks < target.clocks) {
                self.changes.push((phrase, target.replace(Target { place, clocks })));
            }
        }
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
                let distance = (target.offset as usize).wrapping_sub(offset + CALL_SIZE - 1);
                self.bytes.push(call_token(length));
                self.bytes.extend((distance as u16).to_le_bytes());
                let first = target.start as usize;
                self.played.extend_from_within(first..first + length);
                self.played[start..].iter_mut().for_each(|played| played.depth += 1);
                self.played[start].clocks += clocks::CALL;
            }
        }
    }
}
