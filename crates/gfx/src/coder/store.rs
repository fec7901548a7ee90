//! The tokens written so far, with what each one draws, so that later ones can replay them.

use std::iter::successors;
use std::mem::replace;
use std::ops::Range;

use super::plan::{Choices, NEXT_COLUMN, SKIPPED, Symbol};
use super::token::{self, FAR_REACH, MAX_CALL, Mode, SHORTEST_CALL, Token};

/// Stands in the symbols for a byte that no call may replay.
const FENCE: Symbol = 66;
/// The same for the end of an image, which is where a jump leads.
pub(super) const IMAGE_END: Symbol = 67;
const SYMBOLS: usize = IMAGE_END as usize + 1;

/// Where a token starts, and the clocks of all tokens before it.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub(super) byte: usize,
    pub(super) symbol: usize,
    clocks: [u32; 3],
    /// The bytes of stack that the token before it takes.
    pub(super) stack: u8,
    /// The token before this one with the same first two symbols.
    earlier: u32,
}

pub(super) struct Store {
    pub(super) bytes: Vec<u8>,
    pub(super) symbols: Vec<Symbol>,
    /// One for each token, and one for the end.
    pub(super) marks: Vec<Mark>,
    /// How many earlier tokens have been tried for a call. It stands for the time that packing took.
    pub(super) work: usize,
    /// For each two symbols, the last token from which they are drawn; 0, a header, for none.
    last_with: Vec<[u32; SYMBOLS]>,
    /// For each symbol, at least those that follow it in `last_with`.
    followers: [Choices; SYMBOLS],
}

impl Store {
    pub(super) fn new() -> Self {
        Self {
            bytes: vec![],
            symbols: vec![],
            marks: vec![Mark::default()],
            work: 0,
            last_with: vec![[0; SYMBOLS]; SYMBOLS],
            followers: [0; SYMBOLS],
        }
    }

    /// The number of tokens.
    pub(super) fn len(&self) -> usize {
        self.marks.len() - 1
    }

    pub(super) fn truncate(&mut self, tokens: usize) {
        for token in (tokens..self.len()).rev() {
            for token in self.completed_by(token).rev() {
                let Mark { symbol, earlier, .. } = self.marks[token];
                let [first, second] = [symbol, symbol + 1].map(|it| usize::from(self.symbols[it]));
                self.last_with[first][second] = earlier;
            }
        }
        self.marks.truncate(tokens + 1);
        self.bytes.truncate(self.marks[tokens].byte);
        self.symbols.truncate(self.marks[tokens].symbol);
    }

    /// The tokens in reach of the next one from which one of `firsts` and one of `seconds` are drawn.
    pub(super) fn starting_with(
        &self,
        firsts: Choices,
        seconds: Choices,
    ) -> impl Iterator<Item = usize> {
        let lasts = each_of(firsts).flat_map(move |first| {
            each_of(seconds & self.followers[first]).map(move |it| self.last_with[first][it])
        });
        lasts.flat_map(|last| {
            successors(Some(last as usize), |&token| Some(self.marks[token].earlier as usize))
                .take_while(|&token| token != 0 && self.gap(token) + 2 <= FAR_REACH)
        })
    }

    pub(super) fn clocks(&self, tokens: Range<usize>, mode: Mode) -> u32 {
        let column = (mode as usize).saturating_sub(1) + usize::from(mode == Mode::And);
        self.marks[tokens.end].clocks[column] - self.marks[tokens.start].clocks[column]
    }

    /// Adds bytes that are not tokens.
    pub(super) fn push_fence(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.symbols.push(FENCE);
        self.close([0; 3], 0);
    }

    pub(super) fn push_end(&mut self) {
        self.bytes.push(token::END);
        self.symbols.push(IMAGE_END);
        self.close([0; 3], 0);
    }

    pub(super) fn push(&mut self, token: Token) {
        let mut clocks = [Mode::Outlined, Mode::Or, Mode::Copy].map(|mode| token.clocks(mode));
        let mut stack = 0;
        match token {
            Token::Value(value) => {
                self.bytes.push(token::VALUE | value);
                self.symbols.push(value);
            }
            Token::Skip(lines) => {
                self.push_code(token::SKIP | (lines as u8).wrapping_neg() & 7);
                self.symbols.extend(std::iter::repeat_n(SKIPPED, lines));
            }
            Token::Column { lines } => {
                self.push_code((lines as u8).wrapping_neg());
                self.symbols.push(NEXT_COLUMN);
                self.symbols.extend(std::iter::repeat_n(SKIPPED, lines));
            }
            Token::Run { other, last, length } => {
                self.push_code(token::RUN | length.div_ceil(2) as u8);
                let first = other | if length % 2 == 1 { token::RUN_IS_ODD } else { 0 };
                match other == last {
                    true => self.bytes.push(first),
                    false => self.bytes.extend([first | token::RUN_OF_TWO, last]),
                }
                self.symbols.extend((0..length).rev().map(|left| [last, other][left % 2]));
                stack = token::RUN_STACK;
            }
            Token::Call { first, end, is_near } => {
                let size = self.marks[end].byte - self.marks[first].byte;
                match is_near {
                    true => self.push_code(token::near_call(self.gap(end), size)),
                    false => self.push_far(end, MAX_CALL - size),
                }
                stack = token::CALL_STACK + self.replay(first..end, &mut clocks);
            }
            Token::Loop { first, times } => {
                self.push_code(token::LOOP | (MAX_CALL - self.gap(first)) as u8);
                self.bytes.push(times as u8);
                for _ in 0..times {
                    stack = token::LOOP_STACK + self.replay(first..self.len(), &mut clocks);
                }
            }
            Token::Jump { first } => {
                self.push_far(first, MAX_CALL - SHORTEST_CALL);
                self.symbols.push(FENCE);
            }
        }
        self.close(clocks, stack);
    }

    /// The bytes from the start of `token` to the end of the store.
    pub(super) fn gap(&self, token: usize) -> usize {
        self.bytes.len() - self.marks[token].byte
    }

    /// Adds what `tokens` draw and take. Gives the most stack that one of them takes.
    fn replay(&mut self, tokens: Range<usize>, clocks: &mut [u32; 3]) -> u8 {
        let (from, to) = (self.marks[tokens.start], self.marks[tokens.end]);
        self.symbols.extend_from_within(from.symbol..to.symbol);
        *clocks = [0, 1, 2].map(|mode| clocks[mode] + to.clocks[mode] - from.clocks[mode]);
        self.marks[tokens.start + 1..=tokens.end].iter().fold(0, |it, mark| it.max(mark.stack))
    }

    fn push_code(&mut self, code: u8) {
        self.bytes.push(code.wrapping_sub(token::BIAS));
    }

    fn push_far(&mut self, token: usize, length_code: usize) {
        let [low, high] = ((FAR_REACH - 2 - self.gap(token)) as u16).to_le_bytes();
        self.push_code(token::FAR_CALL | high << 3 | length_code as u8);
        self.bytes.push(low);
    }

    fn close(&mut self, clocks: [u32; 3], stack: u8) {
        let (token, start) = (self.len(), self.marks[self.len()]);
        let clocks = [0, 1, 2].map(|it| start.clocks[it] + clocks[it]);
        let (byte, symbol) = (self.bytes.len(), self.symbols.len());
        self.marks.push(Mark { byte, symbol, clocks, stack, earlier: 0 });
        for token in self.completed_by(token) {
            let symbol = self.marks[token].symbol;
            let [first, second] = [symbol, symbol + 1].map(|it| usize::from(self.symbols[it]));
            self.marks[token].earlier = replace(&mut self.last_with[first][second], token as u32);
            self.followers[first] |= 1 << second;
        }
    }

    /// The tokens whose second symbol is drawn by `token`: the one before it, itself, both or none.
    fn completed_by(&self, token: usize) -> Range<usize> {
        let is_single = |it: usize| self.marks[it + 1].symbol - self.marks[it].symbol == 1;
        token - usize::from(token > 0 && is_single(token - 1))
            ..token + usize::from(!is_single(token))
    }
}

fn each_of(choices: Choices) -> impl Iterator<Item = usize> {
    let rests = successors(Some(choices), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
