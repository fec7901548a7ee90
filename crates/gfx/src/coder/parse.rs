//! Chooses the tokens of one pass: the cheapest path through its steps.

use std::ops::Range;

use super::plan::{Choices, NEXT_COLUMN, Pass, SKIPPED, Symbol, VALUES};
use super::store::{IMAGE_END, Store};
use super::token::{
    self, CALL_STACK, LOOP_STACK, MAX_CALL, MAX_COLUMN_SKIP, MAX_RUN, MAX_SKIP, MAX_STACK,
    SHORTEST_CALL, Token,
};

/// The cheapest known way to a step.
#[derive(Clone, Copy)]
struct Arrival {
    price: u64,
    clocks: u32,
    from: usize,
    token: Token,
}

struct Parser<'a> {
    store: &'a mut Store,
    pass: &'a Pass,
    byte_price: u64,
    arrivals: Vec<Option<Arrival>>,
    /// The tokens in the store before this pass.
    base: usize,
    /// The steps at which the tokens after `base` end. They are the way to the step in hand, so
    /// that a pass can call its own start.
    path: Vec<usize>,
}

/// Appends `pass` to `store` and gives its clocks. A byte is worth `byte_price` weighted clocks.
pub(super) fn append(store: &mut Store, pass: &Pass, is_last: bool, byte_price: u64) -> u32 {
    store.push_fence(&[token::header(pass.mode, pass.first_line)]);
    // The end of the pass is one more step, which a jump takes too.
    let steps = pass.steps.len();
    let mut arrivals = vec![None; steps + 2];
    arrivals[0] = Some(Arrival { price: 0, clocks: 0, from: 0, token: Token::Value(0) });
    let mut parser = Parser { base: store.len(), store, pass, byte_price, arrivals, path: vec![] };
    for step in 0..steps {
        if parser.arrivals[step].is_some() {
            parser.follow(step);
            parser.offer_own_tokens(step);
            parser.offer_loops(step);
            parser.offer_replays(step, is_last);
        }
    }

    let plain = parser.arrivals[steps].expect("every step has a token of its own");
    let jump = parser.arrivals[steps + 1].filter(|jump| jump.price < plain.price + byte_price);
    parser.follow(steps + usize::from(jump.is_some()));
    match (jump, is_last) {
        (Some(_), _) => {}
        (None, true) => store.push_end(),
        (None, false) => store.push_fence(&[token::RUN - token::BIAS]),
    }
    token::PASS_CLOCKS + jump.unwrap_or(plain).clocks
}

impl Parser<'_> {
    /// Makes the store hold the cheapest way to `step`.
    fn follow(&mut self, mut step: usize) {
        let mut missing = Vec::new();
        let shared = loop {
            match (step, self.path.binary_search(&step), self.arrivals[step]) {
                (_, Ok(index), _) => break index + 1,
                (0, ..) | (.., None) => break 0,
                (.., Some(arrival)) => {
                    missing.push((step, arrival.token));
                    step = arrival.from;
                }
            }
        };
        self.path.truncate(shared);
        self.store.truncate(self.base + shared);
        for (step, token) in missing.into_iter().rev() {
            self.path.push(step);
            self.store.push(token);
        }
    }

    fn offer_own_tokens(&mut self, from: usize) {
        let steps = &self.pass.steps[from..];
        let blanks = |steps: &[Choices], most| {
            steps.iter().take(most).take_while(|&&it| allows(it, SKIPPED)).count()
        };
        let mut offer = |length: usize, token| {
            offer(&mut self.arrivals, self.pass, self.byte_price, from..from + length, token, 0);
        };
        if allows(steps[0], NEXT_COLUMN) {
            (0..=blanks(&steps[1..], MAX_COLUMN_SKIP))
                .for_each(|lines| offer(1 + lines, Token::Column { lines }));
            return;
        }
        (1..=blanks(steps, MAX_SKIP)).for_each(|lines| offer(lines, Token::Skip(lines)));

        let (mut other, mut last) = (VALUES, VALUES);
        for (length, &choices) in (1..=MAX_RUN).zip(steps) {
            (other, last) = (last, other & choices);
            if last == 0 {
                break;
            }
            let both = other & last;
            let [other, last] = if both == 0 { [other, last] } else { [both; 2] }.map(lowest);
            let run = Token::Run { other, last, length };
            offer(length, if length == 1 { Token::Value(last) } else { run });
        }
    }

    fn offer_loops(&mut self, from: usize) {
        let (store, pass) = (&*self.store, self.pass);
        let firsts = (self.base..store.len()).rev().take_while(|&first| {
            store.gap(first) <= MAX_CALL && store.marks[first + 1].stack + LOOP_STACK <= MAX_STACK
        });
        for first in firsts.filter(|&first| store.gap(first) >= SHORTEST_CALL) {
            let body = &store.symbols[store.marks[first].symbol..];
            let steps = pass.steps[from..].iter().zip(body.iter().cycle());
            let matched = steps.take_while(|&(&choices, &symbol)| allows(choices, symbol)).count();
            let clocks = store.clocks(first..store.len(), pass.mode);
            for times in 2..=(matched / body.len()).min(u8::MAX.into()) {
                let (steps, token) =
                    (from..from + times * body.len(), Token::Loop { first, times });
                offer(
                    &mut self.arrivals,
                    pass,
                    self.byte_price,
                    steps,
                    token,
                    clocks * times as u32,
                );
            }
        }
    }

    fn offer_replays(&mut self, from: usize, may_jump: bool) {
        let (store, pass) = (&*self.store, self.pass);
        let steps = &pass.steps[from..];
        let &[firsts, seconds, ..] = steps else { return };
        let mut tried = 0;
        store.starting_with(firsts, seconds).for_each(|first| {
            tried += 1;
            let start = store.marks[first];
            let stored = &store.symbols[start.symbol..];
            let matches = |range: Range<usize>| {
                let pairs = steps.get(range.clone()).map(|steps| steps.iter().zip(&stored[range]));
                pairs.is_some_and(|mut pairs| pairs.all(|(&it, &symbol)| allows(it, symbol)))
            };
            let mut offer = |length, end, token| {
                let (steps, inner) = (from..from + length, store.clocks(first..end, pass.mode));
                offer(&mut self.arrivals, pass, self.byte_price, steps, token, inner);
            };
            let mut matched = 2;
            for (end, mark) in store.marks.iter().enumerate().skip(first + 1) {
                let (length, size) = (mark.symbol - start.symbol, mark.byte - start.byte);
                let is_too_deep = mark.stack + CALL_STACK > MAX_STACK;
                let unchecked = matched..length.max(matched);
                if size > MAX_CALL || is_too_deep || !matches(unchecked.clone()) {
                    break;
                }
                matched = unchecked.end;
                let is_near = size >= SHORTEST_CALL && token::is_near(store.gap(end), size);
                if is_near || size > SHORTEST_CALL {
                    offer(length, end, Token::Call { first, end, is_near });
                }
            }
            if may_jump && stored.get(steps.len()) == Some(&IMAGE_END) && matches(0..steps.len()) {
                let end = store.marks.partition_point(|it| it.symbol < start.symbol + steps.len());
                offer(steps.len() + 1, end, Token::Jump { first });
            }
        });
        self.store.work += tried;
        #[cfg(test)]
        super::tests::WORK.set(super::tests::WORK.get() + 1 + tried);
    }
}

/// Keeps `token` as the way over `steps` if no cheaper way to their end is known.
fn offer(
    arrivals: &mut [Option<Arrival>],
    pass: &Pass,
    byte_price: u64,
    steps: Range<usize>,
    token: Token,
    replayed_clocks: u32,
) {
    let Some(start) = arrivals[steps.start] else { return };
    let clocks = token.clocks(pass.mode) + replayed_clocks;
    // Among ways of one size, plain tokens leave the most for later calls to replay.
    let is_plain = matches!(token, Token::Value(_) | Token::Column { .. });
    let byte_price = if is_plain { byte_price - byte_price / 64 } else { byte_price };
    let price = start.price + token.size() as u64 * byte_price + u64::from(clocks) * pass.weight;
    if arrivals[steps.end].is_none_or(|best| price < best.price) {
        let clocks = start.clocks + clocks;
        arrivals[steps.end] = Some(Arrival { price, clocks, from: steps.start, token });
    }
}

fn allows(choices: Choices, symbol: Symbol) -> bool {
    choices >> symbol & 1 == 1
}

fn lowest(choices: Choices) -> Symbol {
    choices.trailing_zeros() as Symbol
}
