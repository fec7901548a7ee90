//! Packs a set of images: chooses their order, their plans, and what a byte is worth.

use itertools::Itertools;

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
/// Halvings of the range of prices: with all plans, and then with those that they chose.
const COARSE_STEPS: usize = 4;
const FINE_STEPS: usize = 7;

type Plan = Vec<Pass>;

struct Attempt {
    packed: Packed,
    /// The plan that each image took.
    plans: Vec<Vec<Plan>>,
}

/// Packs `images` into `budget` bytes, as fast to draw as that allows. With no budget, or one that
/// cannot be met, the result is as small as it can be made.
pub fn pack(images: &[Image], budget: Option<usize>) -> Packed {
    let plans_for = |speed| images.iter().map(|image| plans(image, speed)).collect_vec();
    let small_plans = plans_for(false);
    let alone = |plans| attempt(std::slice::from_ref(plans), &[0], PRICELESS).packed.bytes.len();
    let sizes = small_plans.iter().map(alone).collect_vec();
    let order =
        |class: usize| (0..images.len()).sorted_by_key(|&it| sizes[it] / class).collect_vec();

    let weights = images.iter().map(|image| image.uses.iter().map(|&(_, count)| count).sum());
    let dearest = MOST_CLOCKS_PER_BYTE * weights.max().unwrap_or(0u64);
    let fastest =
        budget.and_then(|it| fastest(plans_for(true), &order(SIZE_CLASSES[0]), it, dearest));
    fastest.unwrap_or_else(|| {
        let attempts = SIZE_CLASSES.map(|class| attempt(&small_plans, &order(class), PRICELESS));
        let smallest = attempts.into_iter().min_by_key(|attempt| attempt.packed.bytes.len());
        smallest.map(|attempt| attempt.packed).unwrap_or_default()
    })
}

/// Looks for the lowest price of a byte, up to `dearest`, at which the result fits `budget`.
fn fastest(
    mut plans: Vec<Vec<Plan>>,
    order: &[usize],
    budget: usize,
    dearest: u64,
) -> Option<Packed> {
    let (mut too_cheap, mut enough) = (1, dearest.clamp(2, u64::from(u32::MAX)));
    let mut best: Option<Packed> = None;
    for step in 1..=COARSE_STEPS + FINE_STEPS {
        let price = (too_cheap * enough).isqrt();
        let Attempt { packed, plans: taken } = attempt(&plans, order, price);
        if step == COARSE_STEPS {
            plans = taken;
        }
        if packed.bytes.len() > budget {
            too_cheap = price;
        } else {
            enough = price;
            best = best.into_iter().chain([packed]).min_by_key(|packed| packed.clocks);
        }
    }
    best
}

/// Packs the images in `order`, each by the cheapest of its `plans`.
fn attempt(plans: &[Vec<Plan>], order: &[usize], byte_price: u64) -> Attempt {
    let mut store = Store::new();
    let mut packed = Packed { images: vec![0..0; order.len()], ..Packed::default() };
    let mut taken = vec![Vec::new(); order.len()];
    for &index in order {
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
