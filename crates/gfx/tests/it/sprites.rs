//! The encoder against its decoders in Rust and on the 8080.

use fastrand::Rng;
use gfx::{Picture, Pixel};
use hardware::screen;
use itertools::iproduct;

use crate::art::{animation, convert, decoded, noise, picture, pictures, refusal};
use crate::stage::{Clip, SCREEN, Stage, random_clip};

#[test]
fn random_sets_draw_right_everywhere() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (width, height) =
            (rng.usize(1..50), rng.usize(1..if seed % 4 == 0 { 120 } else { 50 }));
        let frames = animation(rng, width, height, 6);
        let origin = format!("At({}, {})", rng.i16(-20..60), rng.i16(-20..60));
        let fields = format!(
            "threshold: 128, outline: {}, trim: {}, merge: true, origin: {origin}, book: {}, \
             clocks: {}",
            rng.bool(),
            rng.bool(),
            rng.choice(["Auto", "Fitted"]).unwrap(),
            rng.choice(["None", "0", "12000", "1000000"]).unwrap(),
        );
        let set = convert(&fields, &frames).unwrap();
        assert_eq!(decoded(&set), pictures(&set), "{fields}");
        let mut stage = Stage::new("", set);
        for _ in 0..12 {
            let clip = random_clip(rng);
            stage.clip(clip);
            for _ in 0..12 {
                let x = rng.i16(-70..6 * clip.width as i16 + 70);
                let y = rng.i16(-70..clip.height as i16 + 70);
                stage.draw(rng.usize(..frames.len()), x, y, rng.bool());
            }
        }
    }
}

#[test]
fn a_solid_figure_takes_at_most_28000_clocks() {
    let rng = &mut Rng::with_seed(1);
    let solid = noise(rng, 24, 48, &[Pixel::Lit, Pixel::Unlit]);
    let mut frames = vec![solid.clone(), solid, Picture::filled(24, 48, Pixel::Lit)];
    frames.extend(animation(rng, 22, 46, 12).iter().map(Picture::outlined));
    let mut stage = Stage::new("", convert("origin: BottomCentre", &frames).unwrap());
    for index in 0..frames.len() {
        let promised = u64::from(stage.set.images().nth(index).unwrap().clocks.unwrap());
        let slowest = stage.slowest(index);
        assert!(promised <= 28_000, "{promised}");
        assert!(promised - slowest < 250 + slowest / 16, "{promised} against {slowest}");
    }
}

#[test]
fn time_can_be_traded_for_bytes() {
    let frames = animation(&mut Rng::with_seed(3), 24, 48, 12);
    let cost = |clocks: u32| {
        let set = convert(&format!("outline: true, clocks: {clocks}"), &frames).unwrap();
        (set.size(), set.images().map(|image| image.clocks.unwrap()).sum::<u32>())
    };
    let (fastest, smallest) = (cost(0), cost(1_000_000));
    assert!(smallest.0 < fastest.0 * 2 / 3 && fastest.1 < smallest.1, "{fastest:?} {smallest:?}");
}

#[test]
fn far_positions_draw_nothing() {
    let mut stage = Stage::new("", convert("", &[Picture::filled(384, 9, Pixel::Lit)]).unwrap());
    stage.clip(Clip { width: screen::LINE_STRIDE, ..SCREEN });
    for (place, mirrored) in iproduct!((-32_000..32_000).step_by(254), [false, true]) {
        stage.draw(0, place, 5, mirrored);
        stage.draw(0, 5, place, mirrored);
    }
}

#[test]
fn extreme_shapes_draw_right() {
    let rng = &mut Rng::with_seed(2);
    let mut corner = Picture::filled(288, 256, Pixel::Transparent);
    corner.draw(&picture("...  .#.  ..."), 285, 253);
    let frames = [
        noise(rng, 288, 256, &[Pixel::Lit, Pixel::Unlit]),
        corner,
        picture("---"),
        picture(".#.---------------------.#."),
    ];
    let set = convert("", &frames).unwrap();
    assert_eq!(decoded(&set), frames);
    let mut stage = Stage::new("", set);
    for index in 0..frames.len() {
        stage.draw(index, 0, 0, false);
        stage.draw(index, 284, -3, true);
    }
}

#[test]
fn a_book_of_all_256_codes_draws_right() {
    let pixel = |x: usize, y: usize| {
        [Pixel::Lit, Pixel::Unlit, Pixel::Transparent][y / 3usize.pow(x as u32) % 3]
    };
    let set = convert("", &[Picture::from_fn(6, 256, pixel)]).unwrap();
    assert_eq!(decoded(&set), pictures(&set));
    let mut stage = Stage::new("", set);
    for (x, mirrored) in iproduct!([60, 62, 64], [false, true]) {
        stage.draw(0, x, 0, mirrored);
    }
}

#[test]
fn tables_shrink_when_shifts_or_mirrors_are_not_wanted() {
    let frames = animation(&mut Rng::with_seed(4), 20, 20, 2);
    for (shifts, mirrors, pages) in [(true, false, 10), (false, true, 4), (false, false, 2)] {
        let defines = [(shifts, "SPRITE_NO_SHIFT equ 1\n"), (mirrors, "SPRITE_NO_MIRROR equ 1\n")];
        let defines = defines.map(|(wanted, define)| if wanted { "" } else { define }).concat();
        let mut stage =
            Stage::new(&defines, convert("outline: true, preshift: 2", &frames).unwrap());
        assert_eq!(stage.rig.value("SPRITE_PAGES"), pages);
        for (index, x) in iproduct!(0..6, (-24..300).step_by(if shifts { 14 } else { 18 })) {
            stage.draw(index, x, 7, mirrors && index % 2 == 1);
        }
    }
}

#[test]
fn drawing_writes_only_its_own_memory_and_stack() {
    let frames = animation(&mut Rng::with_seed(5), 24, 48, 40);
    let set = convert("outline: true, clocks: 1000000", &frames).unwrap();
    let own = ["cells", "split", "strip", "whole"].map(|name| format!("lib.sprite.{name}"));
    let writers = Stage::new("", set).sections_written();
    assert!(writers.iter().all(|name| own.contains(name)), "{writers:?}");
}

#[test]
fn a_sheet_that_was_not_cut_is_refused() {
    let sheet = Picture::filled(400, 10, Pixel::Lit);
    assert_eq!(refusal("", &[sheet]), "`a0` is too large for a sprite");
}
