//! Finds a program that makes itself and its samples small together, and runs quickly.
//!
//! A block of rules is some tests, each with a block of its own, and then some guesses. What they
//! all miss falls through to the enclosing block. The search is greedy: it adds the test that saves
//! most, until none pays for its three bytes. Costs are integers, so that every machine finds the
//! same program.

use std::cmp::Reverse;

use itertools::Itertools;

use super::coder::USUAL_RANGE;
use super::rules::{CERTAIN, PLAIN, SLOTS, Sample, TEST};

/// Costs are in these parts of a bit.
const BIT: i64 = 1 << 16;
const GUESS_COST: i64 = 16 * BIT;
const TEST_COST: i64 = 24 * BIT;
/// What the time to run one test once is worth.
const TEST_TIME: i64 = BIT / 40;
/// How many tests a sample is taken to be spared when a block settles it.
const TESTS_SPARED: i64 = 3;
/// The most that a test can skip.
const MAX_BLOCK: usize = 255;

/// How often each value occurs, commonest first.
type Counts = Vec<(u8, i64)>;
/// What each value costs.
type Prices = [i64; 256];

pub(super) fn program(mut samples: Vec<Sample>) -> Vec<u8> {
    // What no rule gives is stored plain. The commonest value does not count towards that width,
    // as it is often a marker beyond the range of the others.
    let counts = count(&samples);
    let usual_bits = bits(counts.iter().skip(1).map(|&(value, _)| value));
    let prices = std::array::from_fn(|value| match bits([value as u8]) {
        bits if bits <= usual_bits => BIT * i64::from(usual_bits),
        _ => 64 * BIT,
    });
    let mut program = block(&mut samples, &prices, usize::MAX);
    if !samples.is_empty() {
        program.extend([PLAIN, bits(samples.iter().map(|sample| sample.value)).max(1)]);
    }
    program
}

/// Rules of at most `room` bytes. `samples` is left with those that fall through, at `prices`.
fn block(samples: &mut Vec<Sample>, prices: &Prices, room: usize) -> Vec<u8> {
    let mut rules = Vec::new();
    // The second half is kept for guesses.
    while rules.len() < room / 2
        && let Some(test) = best_test(samples, prices)
    {
        let mut inside =
            samples.extract_if(.., |sample| sample.context[test.slot] == test.value).collect();
        let inner =
            block(&mut inside, &test.prices, (room - rules.len()).saturating_sub(3).min(MAX_BLOCK));
        samples.append(&mut inside);
        if inner.is_empty() {
            break;
        }
        rules.extend([TEST + test.slot as u8, test.value, inner.len() as u8]);
        rules.extend(inner);
    }
    for guess in
        Guesses::plan(&count(samples), prices).list.into_iter().take((room - rules.len()) / 2)
    {
        samples.retain(|sample| sample.value != guess.value);
        rules.extend([guess.odds(), guess.value]);
    }
    rules
}

struct Test {
    slot: usize,
    value: u8,
    /// What the samples that fall out of its block will cost.
    prices: Prices,
}

fn best_test(samples: &[Sample], prices: &Prices) -> Option<Test> {
    let all = count(samples);
    let untested = Guesses::plan(&all, prices);
    let untested_prices = untested.prices(prices);
    let mut rank = [0; 256];
    for (index, &(value, _)) in all.iter().enumerate() {
        rank[usize::from(value)] = index;
    }

    let (mut best, mut best_gain) = (None, 0);
    for slot in 0..SLOTS {
        let mut table = vec![Vec::new(); 256];
        for sample in samples {
            let row = &mut table[usize::from(sample.context[slot])];
            row.resize(all.len(), 0);
            row[rank[usize::from(sample.value)]] += 1;
        }
        for (value, row) in (0..=u8::MAX).zip(table).filter(|(_, row)| !row.is_empty()) {
            let outside =
                sorted(all.iter().zip(&row).map(|(&(value, all), inside)| (value, all - inside)));
            if outside.is_empty() {
                continue;
            }
            let outside = Guesses::plan(&outside, prices);
            // A value that occurs only inside would look more expensive to let through than it is.
            let mut prices = outside.prices(prices);
            for &(value, _) in &all {
                prices[usize::from(value)] =
                    prices[usize::from(value)].min(untested_prices[usize::from(value)] + 3 * BIT);
            }
            let inside = Guesses::plan(
                &sorted(all.iter().zip(row).map(|(&(value, _), count)| (value, count))),
                &prices,
            );
            let settled: i64 = inside.list.iter().map(|guess| guess.hits).sum();
            let time = TEST_TIME * (samples.len() as i64 - TESTS_SPARED * settled);
            let gain = untested.cost - outside.cost - inside.cost - TEST_COST - time;
            if settled > 0 && gain > best_gain {
                (best, best_gain) = (Some(Test { slot, value, prices }), gain);
            }
        }
    }
    best
}

/// The guesses that pay for some samples, and what these then cost, the guesses included.
struct Guesses {
    list: Vec<Guess>,
    cost: i64,
}

#[derive(Clone, Copy)]
struct Guess {
    value: u8,
    hits: i64,
    misses: i64,
}

impl Guesses {
    fn plan(counts: &Counts, prices: &Prices) -> Guesses {
        let mut remaining: i64 = counts.iter().map(|&(_, count)| count).sum();
        let mut guesses = Guesses { list: Vec::new(), cost: 0 };
        for &(value, hits) in counts {
            let guess = Guess { value, hits, misses: remaining - hits };
            let guessed = GUESS_COST
                + guess.hits * guess.price(guess.hits)
                + guess.misses * guess.price(guess.misses);
            let passed = hits * prices[usize::from(value)];
            if guessed < passed {
                guesses.list.push(guess);
                remaining -= hits;
            }
            guesses.cost += guessed.min(passed);
        }
        guesses
    }

    /// What each value costs from the first guess on, given what it costs after the last.
    fn prices(&self, after: &Prices) -> Prices {
        let all_missed: i64 = self.list.iter().map(|guess| guess.price(guess.misses)).sum();
        let mut prices = after.map(|price| price + all_missed);
        let mut missed = 0;
        for guess in &self.list {
            prices[usize::from(guess.value)] = missed + guess.price(guess.hits);
            missed += guess.price(guess.misses);
        }
        prices
    }
}

impl Guess {
    /// The cost of an outcome that occurs `count` times.
    fn price(self, count: i64) -> i64 {
        log2(self.hits + self.misses) - if count == 0 { -BIT } else { log2(count) }
    }

    /// The first byte of its rule.
    fn odds(self) -> u8 {
        if self.misses == 0 {
            return CERTAIN;
        }
        let total = self.hits + self.misses;
        let width = (USUAL_RANGE * self.hits.min(self.misses) + total / 2) / total;
        2 * width.max(1) as u8 + u8::from(self.hits < self.misses)
    }
}

fn count(samples: &[Sample]) -> Counts {
    let mut counts = [0; 256];
    for sample in samples {
        counts[usize::from(sample.value)] += 1;
    }
    sorted((0..=u8::MAX).zip(counts))
}

fn sorted(counts: impl Iterator<Item = (u8, i64)>) -> Counts {
    counts
        .filter(|&(_, count)| count > 0)
        .sorted_by_key(|&(value, count)| (Reverse(count), value))
        .collect()
}

/// How many bits the largest of `values` has.
fn bits(values: impl IntoIterator<Item = u8>) -> u8 {
    values.into_iter().max().and_then(u8::checked_ilog2).map_or(0, |log| log as u8 + 1)
}

/// In parts of a [`BIT`]: each squaring of the mantissa gives one more binary place.
fn log2(number: i64) -> i64 {
    const ONE: u32 = 30;
    let mut log = i64::from(number.ilog2());
    let mut mantissa = (number << ONE) >> log;
    for _ in 0..BIT.ilog2() {
        mantissa = (mantissa * mantissa) >> ONE;
        let overflow = mantissa >> (ONE + 1);
        mantissa >>= overflow;
        log = 2 * log + overflow;
    }
    log
}
