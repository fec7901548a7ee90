//! Packs a set of images: chooses their order, their plans, and what a byte is worth.

use itertools::Itertools;
use rayon::prelude::*;

use super::plan::{Pass, plans};
use super::store::Store;
use super::{Image, Packed, parse};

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
/// How many other orders the search for the smallest tries, and how many of them side by side.
const MOST_MOVES: usize = 120;
const MOVES_AT_ONCE: usize = 2;
/// Images that take more than this one by one get fewer tries, as each is slow and gains little.
const FULL_SEARCH_BYTES: usize = 5000;
/// The search tries only the plans that an image takes alone at these parts of the dearest price.
const SHORTLIST_PRICES: [u64; 2] = [32, 512];
/// Halvings of the range of prices: with the shortlist, and then with the plans that those chose.
/// Last come halvings of the number of images that get what is left.
const COARSE_STEPS: usize = 4;
const FINE_STEPS: usize = 3;
const LEFTOVER_STEPS: usize = 6;
/// The lowest price tried is this part of the dearest.
const PRICE_RANGE: u64 = 8192;

type Plan = Vec<Pass>;

struct Attempt {
    packed: Packed,
    /// The plan that each image took.
    plans: Vec<Vec<Plan>>,
}

/// Packs `images` into `budget` bytes, as fast to draw as that allows. With no budget, or one that
/// cannot be met, the result is as small as it can be made.
pub fn pack(images: &[Image], budget: Option<usize>) -> Packed {
    let small: Vec<_> = images.par_iter().map(|it| shortest(plans(it, false))).collect();
    let (sizes, small_plans): (Vec<_>, Vec<_>) = small.into_iter().unzip();
    let order =
        |class: usize| (0..images.len()).sorted_by_key(|&it| sizes[it] / class).collect_vec();

    let weight = |image: &Image| image.uses.iter().map(|&(_, count)| count).sum::<u64>();
    let heaviest = images.iter().map(weight).max().unwrap_or(0);
    let fastest = budget.and_then(|budget| {
        let mut order = order(SIZE_CLASSES[0]);
        order.sort_by_key(|&it| weight(&images[it]) <= heaviest / HOT_PART);
        fastest(images, &order, budget, MOST_CLOCKS_PER_BYTE * heaviest)
    });
    fastest.unwrap_or_else(|| {
        let size = sizes.iter().sum::<usize>().max(FULL_SEARCH_BYTES);
        let fewer = |tries: usize| (tries * FULL_SEARCH_BYTES).div_ceil(size);
        let orders = SIZE_CLASSES.into_iter().take(fewer(SIZE_CLASSES.len())).map(order);
        smallest(&small_plans, orders.collect(), fewer(fewer(MOST_MOVES)).min(images.len()))
    })
}

/// The fewest bytes that any of `plans` takes alone, and the plans that come close to that.
fn shortest(plans: Vec<Plan>) -> (usize, Vec<Plan>) {
    let size = |plan: &Plan| attempt(&[vec![plan.clone()]], &[0], |_| PRICELESS).packed.bytes.len();
    let sizes = plans.iter().map(size).collect_vec();
    let least = sizes.iter().copied().min().unwrap_or(0);
    let close = plans.into_iter().zip(sizes).filter(|&(_, size)| size <= least + CLOSE_BYTES);
    (least, close.map(|(plan, _)| plan).collect())
}

/// Starts from the best of `orders`, and keeps those of `moves` of one image that do no harm.
fn smallest(plans: &[Vec<Plan>], orders: Vec<Vec<usize>>, moves: usize) -> Packed {
    let tried =
        |plans: &[Vec<Plan>], order: Vec<usize>| (attempt(plans, &order, |_| PRICELESS), order);
    let size = |(attempt, _): &(Attempt, _)| attempt.packed.bytes.len();
    let starts: Vec<_> = orders.into_par_iter().map(|order| tried(plans, order)).collect();
    let Some(mut best) = starts.into_iter().min_by_key(size) else { return Packed::default() };
    let (plans, count) = (best.0.plans.clone(), best.1.len());
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..moves / MOVES_AT_ONCE {
        let moves =
            [(); MOVES_AT_ONCE].map(|()| [(); 2].map(|()| random.u32(..count as u32) as usize));
        let moved = moves.into_par_iter().map(|[from, to]| {
            let mut order = best.1.clone();
            let image = order.remove(from);
            order.insert(to, image);
            tried(&plans, order)
        });
        let moved: Vec<_> = moved.collect();
        if let Some(better) =
            moved.into_iter().min_by_key(size).filter(|it| size(it) <= size(&best))
        {
            best = better;
        }
    }
    best.0.packed
}

/// Looks for the lowest price of a byte, up to `dearest`, at which the result fits `budget`.
fn fastest(images: &[Image], order: &[usize], budget: usize, dearest: u64) -> Option<Packed> {
    let shortlist = |image| {
        let plans = [plans(image, true)];
        let best_alone = |part| attempt(&plans, &[0], |_| dearest / part + 1).plans.concat();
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

    let (mut too_cheap, mut enough) = ((dearest / PRICE_RANGE).max(1), dearest.max(2));
    for step in 1..=COARSE_STEPS + FINE_STEPS {
        let price = (u128::from(too_cheap) * u128::from(enough)).isqrt() as u64;
        let Attempt { packed, plans: taken } = attempt(&plans, order, |_| price);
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
    let mut packed = Packed { images: vec![0..0; order.len()], ..Packed::default() };
    let mut taken = vec![Vec::new(); order.len()];
    for (position, &index) in order.iter().enumerate() {
        let byte_price = byte_price(position);
        let (tokens, start) = (store.len(), store.bytes.len());
        let mut append = |plan: &Plan| {
            store.truncate(tokens);
            let passes = plan.iter().enumerate().map(|(at, pass)| {
                let clocks = parse::append(&mut store, pass, at + 1 == plan.len(), byte_price);
                pass.weight * u64::from(clocks)
            });
            let clocks: u64 = passes.sum();
            (clocks + (store.bytes.len() - start) as u64 * byte_price, clocks)
        };
        let plan = match &plans[index][..] {
            [only] => only,
            all => all.iter().min_by_key(|plan| append(plan).0).expect("an image has a plan"),
        };
        packed.clocks += append(plan).1;
        packed.images[index] = start..store.bytes.len();
        taken[index] = vec![plan.clone()];
    }
    Attempt { packed: Packed { bytes: store.bytes, ..packed }, plans: taken }
}
