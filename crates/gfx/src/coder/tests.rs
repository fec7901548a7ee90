use super::*;
use crate::Pixel;

thread_local! {
    /// The steps that this thread has parsed, and the earlier tokens that it has tried for them.
    pub(super) static WORK: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Stripes, dither and noise, so that every kind of token is worth having.
fn random_picture(random: &mut fastrand::Rng) -> Picture {
    let (width, height) = (random.usize(1..40), random.usize(1..=MAX_HEIGHT));
    let shades = [Pixel::Lit, Pixel::Transparent, Pixel::Unlit];
    let shades = &shades[..random.usize(2..=3)];
    let pattern =
        Picture::from_fn(width, random.usize(1..9), |_, _| *random.choice(shades).unwrap());
    let noise = random.choice([0, 1, 20]).unwrap();
    Picture::from_fn(width, height, |x, y| match random.u8(..100) < noise {
        true => *random.choice(shades).unwrap(),
        false => pattern.get(x, y % pattern.height()),
    })
}

fn random_set(seed: u64) -> (Vec<Picture>, Vec<UnpackedImage>) {
    let mut random = fastrand::Rng::with_seed(seed);
    let pictures: Vec<_> = (0..6).map(|_| random_picture(&mut random)).collect();
    let images = pictures.iter().map(|it| UnpackedImage::new(it, random.u64(1..50))).collect();
    (pictures, images)
}

#[test]
fn any_picture_comes_back_at_any_budget() {
    for seed in 0..12 {
        let (pictures, images) = random_set(seed);
        for budget in [None, Some(700), Some(usize::MAX)] {
            let packed = pack(&images, budget);
            for (picture, place) in pictures.iter().zip(&packed.images) {
                let mut drawn =
                    Picture::filled(picture.width(), picture.height(), Pixel::Transparent);
                draw(&packed.bytes, place.start, &mut drawn).unwrap();
                assert_eq!(&drawn, picture, "seed {seed}, budget {budget:?}");
            }
        }
    }
}

#[test]
fn spare_bytes_buy_speed_and_stay_within_the_budget() {
    let (_, images) = random_set(1);
    let smallest = pack(&images, None);
    let budget = smallest.bytes.len() + 100;
    let faster = pack(&images, Some(budget));
    assert!(faster.bytes.len() <= budget);
    assert!(faster.clocks < smallest.clocks);
    assert_eq!(pack(&images, Some(1)), smallest);
}

#[test]
fn the_work_for_each_image_stays_level_from_a_few_dozen_on() {
    let work = |count: usize| {
        let stripes = |tile: usize| {
            let is_lit = |x: usize, y: usize| (x + y) % 5 < 2 || (x + 24 * y) % 191 == tile;
            Picture::from_fn(24, 48, |x, y| if is_lit(x, y) { Pixel::Lit } else { Pixel::Unlit })
        };
        let images: Vec<_> = (0..count).map(|tile| UnpackedImage::new(&stripes(tile), 1)).collect();
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        one_thread.install(|| {
            pack(&images, None);
            WORK.get()
        })
    };
    let usual = work(25) / 25;
    for count in [60, 120, 250] {
        let each = work(count) / count;
        assert!(2 * each <= 3 * usual, "{each} for each of {count}, and {usual} for each of 25");
    }
}

#[test]
fn damaged_bytes_end_in_a_picture_or_an_error() {
    let packed = pack(&random_set(2).1, None);
    let mut random = fastrand::Rng::with_seed(2);
    let mut errors = 0;
    for _ in 0..5000 {
        let mut bytes = packed.bytes.clone();
        for _ in 0..random.usize(1..20) {
            bytes[random.usize(..packed.bytes.len())] = random.u8(..);
        }
        let start = random.choice(&packed.images).unwrap().start;
        errors +=
            usize::from(draw(&bytes, start, &mut Picture::filled(42, 64, Pixel::Unlit)).is_err());
    }
    assert!(errors > 1000);
}
