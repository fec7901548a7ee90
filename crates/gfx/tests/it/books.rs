use fastrand::Rng;
use gfx::{Picture, Pixel};
use itertools::iproduct;

use crate::art::{convert, decoded, noise, picture, pictures, refusal};

const ANY: [Pixel; 3] = [Pixel::Lit, Pixel::Unlit, Pixel::Transparent];

#[test]
fn the_fixed_book_holds_anything_outlined() {
    let art =
        noise(&mut Rng::with_seed(1), 200, 200, &[&ANY[..], &[Pixel::Transparent; 6]].concat());
    let set = convert("outline: true, book: Outlined", std::slice::from_ref(&art)).unwrap();
    assert_eq!(decoded(&set), [art.outlined()]);
    assert_eq!(set.size(), 1 + set.images().next().unwrap().bytes);
}

#[test]
fn the_fixed_book_names_a_bare_pixel() {
    let message = refusal("book: Outlined", &[picture("......... ...#-#-#.")]);
    assert_eq!(message, "`a0` is not outlined: its lit pixel (3, 1) touches a transparent one");
}

fn crowded_set() -> [Picture; 3] {
    let rng = &mut Rng::with_seed(2);
    [noise(rng, 24, 24, &ANY[..2]), noise(rng, 36, 60, &ANY), noise(rng, 12, 4, &ANY)]
}

#[test]
fn an_overflow_names_the_images_that_cause_it() {
    let message = refusal("", &crowded_set());
    assert!(message.ends_with("a book holds 256; it would fit without `a1`"), "{message}");
}

#[test]
fn merging_changes_few_pixels_and_names_them() {
    let wanted = crowded_set();
    let set = convert("merge: true", &wanted).unwrap();
    let drawn = decoded(&set);
    assert_eq!(drawn, pictures(&set));
    let differs = |&(y, x): &(usize, usize)| drawn[1].get(x, y) != wanted[1].get(x, y);
    let changed = Vec::from_iter(iproduct!(0..60, 0..36).filter(differs));
    assert!((1..120).contains(&changed.len()), "{}", changed.len());
    let first = format!("`a1` at ({}, {})", changed[0].1, changed[0].0);
    assert!(set.warnings().next().unwrap().to_string().contains(&first));

    let sheet = image::load_from_memory(&set.contact_sheet()).unwrap().into_rgb8();
    let red = sheet.pixels().filter(|pixel| pixel.0 == [0xFF, 0x20, 0x20]).count();
    assert!(red >= 4 * changed.len());
}

#[test]
fn merging_leaves_a_set_that_fits_alone() {
    let wanted = &crowded_set()[2..];
    let set = convert("merge: true", wanted).unwrap();
    assert!(set.warnings().next().is_none());
    assert_eq!(decoded(&set), wanted);
}
