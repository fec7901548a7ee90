//! Packs a set of images: chooses their order, their plans, and what a byte is worth.

use itertools::Itertools;
use rayon::prelude::*;

use super::plan::{Pass, plans};
use super::store::Store;
use super::{Packed, UnpackedImage, parse};

/// So many weighted clocks that a byte always wins, and clocks only settle ties.
const PRICELESS: u64 = 1 << 46;
/// No use makes a byte worth more than this many clocks for each time that an image is drawn.
const MOST_CLOCKS_PER_BYTE: u64 = 512;
/// Small images first do best, as large ones then find much to call; but neighbours in the given
/// order tend to be alike. So images are sorted by size in classes of these many bytes.
const SIZE_CLASSES: [usize; 8] = [12, 6, 8, 10, 14, 16, 20, 28];
/// Images drawn more than this part as often as the commonest come out plain, and so go first.
const HOT_PART: u64 = 30;
/// A plan that takes this much more alone may still win among other images.
const CLOSE_BYTES: usize = 6;
/// The search for the smallest asks which of so many images had best come next. It packs each image
/// about the square of this number of times, however many images there are.
const LOOKAHEAD: usize = 5;
/// Images that take more than this one by one get fewer tries, as each is slow and gains little.
const FULL_SEARCH_BYTES: usize = 5000;
/// So do images so alike that a step has more than this many earlier tokens to try. That number
/// grows with the set, and the time for each image would grow with it.
const FULL_SEARCH_WORK: usize = 24;
/// The search tries only the plans that an image takes alone at these parts of the highest price.
const SHORTLIST_PRICES: [u64; 2] = [32, 512];
/// Halvings of the range of prices: with the shortlist, and then with the plans that those chose.
/// Last come halvings of the number of images that get what is left.
const COARSE_STEPS: usize = 4;
const FINE_STEPS: usize = 3;
const LEFTOVER_STEPS: usize = 6;
/// The lowest price tried is this part of the highest.
const PRICE_RANGE: u64 = 8192;

type Plan = Vec<Pass>;

struct Attempt {
    packed: Packed,
    /// The plan that each image took.
    plans: Vec<Vec<Plan>>,
    /// As [`Store::work`].
    work: usize,
}

/// Packs `images` into `budget` bytes, as fast to draw as that allows. With no budget, or one that
/// cannot be met, the result is as small as it can be made.
pub fn pack(images: &[UnpackedImage], budget: Option<usize>) -> Packed {
    let small: Vec<_> = images.par_iter().map(|it| shortest(plans(it, false))).collect();
    let (sizes, small_plans): (Vec<_>, Vec<_>) = small.into_iter().unzip();
    let order =
        |class: usize| (0..images.len()).sorted_by_key(|&it| sizes[it] / class).collect_vec();

    let weight = |image: &UnpackedImage| image.uses.iter().map(|&(_, count)| count).sum::<u64>();
    let heaviest = images.iter().map(weight).max().unwrap_or(0);
    let fastest = budget.and_then(|budget| {
        let mut order = order(SIZE_CLASSES[0]);
        order.sort_by_key(|&it| weight(&images[it]) <= heaviest / HOT_PART);
        fastest(images, &order, budget, MOST_CLOCKS_PER_BYTE * heaviest)
    });
    fastest.unwrap_or_else(|| smallest(&small_plans, &SIZE_CLASSES.map(order), sizes.iter().sum()))
}

/// The fewest bytes that any of `plans` takes alone, and the plans that come close to that.
fn shortest(plans: Vec<Plan>) -> (usize, Vec<Plan>) {
    let size = |plan: &Plan| attempt(&[vec![plan.clone()]], &[0], |_| PRICELESS).packed.bytes.len();
    let sizes = plans.iter().map(size).collect_vec();
    let least = sizes.iter().copied().min().unwrap_or(0);
    let close = plans.into_iter().zip(sizes).filter(|&(_, size)| size <= least + CLOSE_BYTES);
    (least, close.map(|(plan, _)| plan).collect())
}

/// Packs in the best of `orders` and improves on that, as far as the time for each image allows.
/// One by one the images take `size` bytes.
fn smallest(plans: &[Vec<Plan>], orders: &[Vec<usize>], size: usize) -> Packed {
    let first = attempt(plans, &orders[0], |_| PRICELESS);
    let steps: usize = plans.iter().flatten().flatten().map(|pass| pass.steps.len()).sum();
    let work = first.work.max(1);
    let fewer = |tries: usize| {
        let by_size = (tries * FULL_SEARCH_BYTES).div_ceil(size.max(1));
        let by_work = tries * FULL_SEARCH_WORK * steps / work;
        by_size.min(by_work).clamp(1, tries)
    };
    let others = orders[1..fewer(orders.len())].par_iter();
    let others: Vec<_> = others.map(|it| (attempt(plans, it, |_| PRICELESS), it)).collect();
    let tried = [(first, &orders[0])].into_iter().chain(others);
    let (best, order) = tried.min_by_key(|it| it.0.packed.bytes.len()).expect("one was tried");
    // Beside its trials, the lookahead packs each image twice.
    let lookahead = fewer(LOOKAHEAD.pow(2) + 2).saturating_sub(2).isqrt();
    if lookahead < 2 {
        return best.packed;
    }
    let improved = attempt(plans, &improved(&best.plans, order.clone(), lookahead), |_| PRICELESS);
    std::cmp::min_by_key(best.packed, improved.packed, |it| it.bytes.len())
}

/// Goes through `order` from the front. Of the next `lookahead` images, that one goes first with
/// which they take the fewest bytes.
fn improved(plans: &[Vec<Plan>], mut order: Vec<usize>, lookahead: usize) -> Vec<usize> {
    let mut store = Store::new();
    for position in 0..order.len() {
        let (next, tokens) = (&order[position..order.len().min(position + lookahead)], store.len());
        let size_with_first = |&first: &usize| {
            for &index in [&next[first..=first], &next[..first], &next[first + 1..]].concat().iter()
            {
                append(&mut store, &plans[index][0], PRICELESS);
            }
            let size = store.bytes.len();
            store.truncate(tokens);
            size
        };
        let first = (0..next.len()).min_by_key(size_with_first).unwrap_or(0);
        order[position..=position + first].rotate_right(1);
        append(&mut store, &plans[order[position]][0], PRICELESS);
    }
    order
}

/// Looks for the lowest price of a byte, up to `highest`, at which the result fits `budget`.
fn fastest(
    images: &[UnpackedImage],
    order: &[usize],
    budget: usize,
    highest: u64,
) -> Option<Packed> {
    let shortlist = |image| {
        let plans = [plans(image, true)];
        let best_alone = |part| attempt(&plans, &[0], |_| highest / part + 1).plans.concat();
        SHORTLIST_PRICES.into_iter().flat_map(best_alone).unique().collect()
    };
    let mut plans: Vec<Vec<Plan>> = images.par_iter().map(shortlist).collect();
    let mut best: Option<Packed> = None;
    let mut fits = |packed: Packed| {
        let fits = packed.bytes.len() <= budget;
        if fits && best.as_ref().is_none_or(|best| packed.clocks < best.clocks) {
            best = Some(packed);
        }
        fits
    };

    let (mut too_cheap, mut enough) = ((highest / PRICE_RANGE).max(1), highest.max(2));
    for step in 1..=COARSE_STEPS + FINE_STEPS {
        let price = (u128::from(too_cheap) * u128::from(enough)).isqrt() as u64;
        let Attempt { packed, plans: taken, .. } = attempt(&plans, order, |_| price);
        if step == COARSE_STEPS {
            plans = taken;
        }
        *(if fits(packed) { &mut enough } else { &mut too_cheap }) = price;
    }
    // Many choices can tip at one price, so give what is left to as many images as it lasts for.
    let (mut affordable, mut too_many) = (0usize, order.len() + 1);
    for _ in 0..LEFTOVER_STEPS {
        let count = affordable.midpoint(too_many);
        let price = |position| if position < count { too_cheap - too_cheap / 8 } else { enough };
        let packed = attempt(&plans, order, price).packed;
        *(if fits(packed) { &mut affordable } else { &mut too_many }) = count;
    }
    best
}

/// Packs the images in `order`, each by the cheapest of its `plans` at the price for its position.
fn attempt(plans: &[Vec<Plan>], order: &[usize], byte_price: impl Fn(usize) -> u64) -> Attempt {
    let mut store = Store::new();
    let (images, image_clocks) = (vec![0..0; order.len()], vec![0; order.len()]);
    let mut packed = Packed { images, image_clocks, ..Packed::default() };
    let mut taken = vec![Vec::new(); order.len()];
    for (position, &index) in order.iter().enumerate() {
        let byte_price = byte_price(position);
        let (tokens, start) = (store.len(), store.bytes.len());
        let price = |plan: &&Plan| {
            let clocks = append(&mut store, plan, byte_price).weighted;
            let price = clocks + (store.bytes.len() - start) as u64 * byte_price;
            store.truncate(tokens);
            price
        };
        let plan = match &plans[index][..] {
            [only] => only,
            all => all.iter().min_by_key(price).expect("an image has a plan"),
        };
        let clocks = append(&mut store, plan, byte_price);
        packed.clocks += clocks.weighted;
        packed.image_clocks[index] = clocks.once;
        packed.images[index] = start..store.bytes.len();
        taken[index] = vec![plan.clone()];
    }
    Attempt { packed: Packed { bytes: store.bytes, ..packed }, plans: taken, work: store.work }
}

/// What an image takes to draw: once, and in all its uses.
#[derive(Default)]
struct Clocks {
    once: u32,
    weighted: u64,
}

fn append(store: &mut Store, plan: &Plan, byte_price: u64) -> Clocks {
    plan.iter().enumerate().fold(Clocks::default(), |sum, (at, pass)| {
        let clocks = parse::append(store, pass, at + 1 == plan.len(), byte_price);
        Clocks { once: sum.once + clocks, weighted: sum.weighted + pass.weight * u64::from(clocks) }
    })
}
