//! Compact sprites: the encoder against its decoders in Rust and on the 8080.

use fastrand::Rng;
use gfx::{CompactBook, CompactSprite, Converted, Frame, Origin, Picture, Pixel};
use hardware::screen;
use itertools::{Itertools, iproduct};

use crate::art::{animation, convert, decoded, figures, noise, picture, pictures, refusal};
use crate::rig::{Rig, at, pair};
use crate::stage::{Clip, SCREEN, Stage, random_clip};

const SWITCH: &str = "SPRITE_COMPACT equ 1";
const BOOK_SIZE: usize = 1024;

fn compact(fields: &str, frames: &[Picture]) -> Converted {
    convert(&format!("format: Compact, {fields}"), frames).unwrap()
}

fn book_size(set: &Converted) -> usize {
    set.size() - set.images().map(|image| image.bytes).sum::<usize>()
}

/// Each lit pixel, from the origin.
fn lit_pixels(Frame { picture, origin, .. }: &Frame) -> Vec<(isize, isize)> {
    let places = iproduct!(0..picture.width(), 0..picture.height());
    let lit = places.filter(|&(x, y)| picture.get(x, y) == Pixel::Lit);
    lit.map(|(x, y)| (x as isize - origin.0, y as isize - origin.1)).collect()
}

fn frames(pictures: Vec<Picture>) -> Vec<Frame> {
    pictures.into_iter().map(|picture| Frame::new("figure", picture, Origin::Centre)).collect()
}

#[test]
fn random_sets_draw_right_everywhere() {
    let mut packed_sets = 0;
    for seed in 0..24 {
        let rng = &mut Rng::with_seed(seed);
        let (width, height) =
            (rng.usize(1..60), rng.usize(1..if seed % 4 == 0 { 128 } else { 60 }));
        let mut frames = figures(rng, width, height, if seed % 3 == 0 { 6 } else { 150 });
        // These have unlit pixels too.
        frames.extend(animation(rng, width, height, frames.len() / 3));
        let origin = format!("At({}, {})", rng.i16(-20..60), rng.i16(0..60));
        let clocks = rng.choice(["None", "None", "None", "0", "20000"]).unwrap();
        let fields = format!("trim: {}, origin: {origin}, clocks: {clocks}", rng.bool());
        let set = compact(&fields, &frames);
        assert_eq!(decoded(&set), pictures(&set), "{fields}");
        packed_sets += book_size(&set) / BOOK_SIZE;
        let mut stage = Stage::new(SWITCH, set);
        for _ in 0..12 {
            let clip = random_clip(rng);
            stage.clip(clip);
            for _ in 0..24 {
                let x = rng.i16(-50..6 * clip.width as i16 + 50);
                let y = rng.i16(-50..clip.height as i16 + 50);
                stage.is_shadow = rng.u8(..4) == 0;
                stage.draw(rng.usize(..frames.len()), x, y, rng.bool());
            }
        }
    }
    assert!(packed_sets >= 6, "{packed_sets}");
}

#[test]
fn a_book_lies_on_a_page_and_can_be_used_there() {
    let set = compact("", &figures(&mut Rng::with_seed(10), 30, 50, 150));
    let mut stage = Stage::new(SWITCH, set);
    let (book, copy) = (stage.rig.address("set_book"), stage.rig.address("sprite_book_copy"));
    stage.rig.machine.load(copy, &[0; BOOK_SIZE]);
    stage.rig.call("sprite_use_aligned_book", 0, [0, 0, book]);
    stage.draw(0, 30, 30, false);
}

#[test]
fn every_line_and_column_can_be_the_edge() {
    let frames = figures(&mut Rng::with_seed(1), 30, 40, 150);
    for (clocks, book) in [("None", BOOK_SIZE), ("0", 0)] {
        let set = compact(&format!("origin: Centre, clocks: {clocks}"), &frames);
        assert_eq!(book_size(&set), book);
        let mut stage = Stage::new(SWITCH, set);
        for (width, height) in [(1, 1), (3, 7), (8, 41)] {
            stage.clip(Clip { column: 5, line: 9, width, height });
            let places =
                iproduct!((-20..6 * width as i16 + 20).step_by(2), -22..height as i16 + 22);
            for (turn, (x, y)) in places.step_by(3).enumerate() {
                stage.draw(turn % frames.len(), x, y, turn % 7 < 3);
            }
        }
    }
}

#[test]
fn the_promised_time_is_near_the_worst() {
    let frames = figures(&mut Rng::with_seed(2), 30, 50, 150);
    for clocks in ["None", "0"] {
        let set = compact(&format!("trim: true, clocks: {clocks}"), &frames);
        let mut stage = Stage::new(SWITCH, set);
        for index in 0..20 {
            let image = stage.set.images().nth(index).unwrap();
            let (promised, height) = (u64::from(image.clocks.unwrap()), image.picture.height());
            let top = stage.rig.value(&format!("a{index}_top")) as i16;
            // It is slowest when nearly all of it shows.
            stage.clip(Clip { height: height - 1, ..SCREEN });
            let places = (-30..0).chain(258..288).step_by(2);
            let slowest = places.map(|x| stage.draw(index, x, -top, false)).max().unwrap();
            assert!(promised < 1000 + slowest * 6 / 5, "{promised} against {slowest}");
        }
    }
}

#[test]
fn the_promised_time_holds_for_each_kind_of_run_and_for_many_strips() {
    let stripes = |width, lines, gap| {
        Picture::from_fn(width, 120, |x, y| {
            let is_lit = y % (lines + gap) < lines && (x + y / lines) % 3 != 0;
            if is_lit { Pixel::Lit } else { Pixel::Transparent }
        })
    };
    let kinds = iproduct!([2, 6, 12], 1..=4, [0, 1, 3]);
    let mut frames = kinds.map(|(width, lines, gap)| stripes(width, lines, gap)).collect_vec();
    frames.extend(frames.iter().map(Picture::shadow).collect_vec());
    frames.push(picture("#"));
    let count = frames.len();
    frames.extend(figures(&mut Rng::with_seed(9), 30, 50, 150));
    for clocks in ["None", "0"] {
        let mut stage = Stage::new(SWITCH, compact(&format!("clocks: {clocks}"), &frames));
        for width in [1, 2, 57, screen::LINE_STRIDE] {
            stage.clip(Clip { width, height: 116, ..SCREEN });
            let right = 6 * width as i16;
            let places = [-250, -4, 0, 2, 4, right - 8, right - 2, right + 2];
            for (index, x, mirrored) in iproduct!(0..count, places, [false, true]) {
                stage.draw(index, x, -i16::from(index + 1 < count), mirrored);
            }
        }
    }
}

#[test]
fn extreme_shapes_draw_right_near_and_far() {
    let rng = &mut Rng::with_seed(3);
    let frames = [
        noise(rng, 126, 127, &[Pixel::Lit, Pixel::Transparent]),
        Picture::filled(126, 127, Pixel::Lit),
        picture("---"),
        picture("#---------------------#"),
    ];
    for origin in ["TopLeft", "At(126, 128)", "At(-126, -127)"] {
        let set = compact(&format!("origin: {origin}"), &frames);
        assert_eq!(decoded(&set), pictures(&set));
        let mut stage = Stage::new(SWITCH, set);
        stage.clip(Clip { width: screen::LINE_STRIDE, ..SCREEN });
        let places = (-32_000..32_000).step_by(4094).chain((-520..800).step_by(22));
        for (turn, (place, mirrored)) in iproduct!(places, [false, true]).enumerate() {
            stage.draw(turn / 2 % frames.len(), place, 100, mirrored);
            stage.draw(turn / 2 % frames.len(), 150, place, mirrored);
        }
    }
}

#[test]
fn a_halo_is_added_within_each_cell() {
    let set = compact("byte_aligned: true", &[picture("-#---##--#  #--------.#")]);
    assert_eq!(pictures(&set), [picture(".#.-.##..#.-  #.-------.#.")]);
}

#[test]
fn no_lit_or_unlit_pixel_is_lost() {
    let rng = &mut Rng::with_seed(11);
    let mut pictures = animation(rng, 30, 40, 20);
    pictures.push(noise(rng, 60, 60, &[Pixel::Lit, Pixel::Unlit, Pixel::Transparent]));
    pictures.push(Picture::filled(20, 20, Pixel::Unlit));
    for frame in frames(pictures) {
        let drawn = CompactBook::default().encode(&frame, None).unwrap().frame;
        assert_eq!(lit_pixels(&drawn), lit_pixels(&frame));
        let mut overdrawn = drawn.picture.clone();
        overdrawn.draw(&frame.picture, drawn.origin.0 - frame.origin.0, 0);
        assert_eq!(overdrawn, drawn.picture);
    }
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    let refused = |picture| refusal("format: Compact", &[picture]);
    for (width, height) in [(128, 1), (1, 128)] {
        let message = refused(Picture::filled(width, height, Pixel::Lit));
        assert_eq!(message, "`a0` is too large for a compact sprite");
    }
}

#[test]
fn it_takes_fewer_bytes_than_the_format_sprites() {
    let frames = figures(&mut Rng::with_seed(4), 30, 50, 150);
    let sizes = [compact("", &frames), convert("outline: true", &frames).unwrap()];
    let [compact, outlined] = sizes.map(|set| set.size());
    assert!(compact < outlined * 3 / 4, "{compact} against {outlined}");
}

#[test]
fn other_pictures_are_packed_with_a_book_and_drawn_from_anywhere() {
    let rng = &mut Rng::with_seed(5);
    let book = CompactBook::train(&frames(figures(rng, 30, 50, 150))).unwrap();
    let source = format!("{SWITCH}\n include \"lib/sprite.asm\"\n");
    let mut rig = Rig::new(&source, "sprite_use_aligned_book sprite_clip sprite_draw");
    rig.machine.load(0x4000, &book.to_bytes());
    rig.call("sprite_use_aligned_book", 0, [0, 0, 0x4000]);
    rig.call("sprite_clip", 0, [pair(10, 60), 0, screen::BASE]);
    let (mut packed, mut unpacked) = (0, 0);
    for frame in frames(figures(rng, 30, 50, 30)) {
        let sprite = book.encode(&frame, None).unwrap();
        assert_eq!(lit_pixels(&sprite.frame), lit_pixels(&frame));
        packed += sprite.bytes.len();
        unpacked += book.encode(&frame, Some(0)).unwrap().bytes.len();

        let address = rng.u16(0x5000..0x7000);
        rig.machine.load(address, &sprite.bytes);
        rig.machine.load(screen::BASE, &[0; screen::SIZE]);
        rig.call("sprite_draw", 0, [30, 30, address]);
        let video = rig.video();
        let places =
            iproduct!(0..60, 0..60).filter(|(x, y)| video[at(x / 6, *y)] >> (x % 6) & 1 == 1);
        let drawn = places.map(|(x, y)| (x as isize - 30, y as isize - 30)).collect_vec();
        assert_eq!(drawn, lit_pixels(&frame));
    }
    assert!(packed < unpacked * 3 / 4, "{packed} against {unpacked}");
}

#[test]
fn the_box_holds_all_that_is_drawn() {
    let rng = &mut Rng::with_seed(6);
    for frame in frames([figures(rng, 30, 50, 40), animation(rng, 30, 50, 10)].concat()) {
        let CompactSprite { bytes, frame, .. } =
            CompactBook::default().encode(&frame, None).unwrap();
        let [left, width, top, height] = [0, 1, 2, 3].map(|at| isize::from(bytes[at] as i8));
        let drawn = frame.picture.bounds().unwrap();
        let (x, y) = (drawn.x as isize - frame.origin.0, drawn.y as isize - frame.origin.1);
        assert!((left..left + 6).contains(&x) && left % 2 == 0);
        assert_eq!(
            (left + width, top, height),
            (x + drawn.width as isize, y, drawn.height as isize)
        );
    }
}

#[test]
fn drawing_writes_only_its_own_memory_and_stack() {
    let set = compact("outline: true", &figures(&mut Rng::with_seed(7), 30, 50, 150));
    let writers = Stage::new(SWITCH, set).sections_written();
    let own = ["column", "crop", "draw", "layers", "pair", "runs", "strips", "unpack"];
    assert_eq!(writers, own.map(|name| format!("lib.sprite.{name}")));
}

#[test]
fn a_hook_may_change_every_register() {
    let hook = "sprite_hook: lxi b, 0\n lxi d, 0\n lxi h, 0\n xra a\n ret";
    let frames = figures(&mut Rng::with_seed(8), 30, 50, 150);
    for clocks in ["None", "0"] {
        let set = compact(&format!("clocks: {clocks}"), &frames);
        let mut stage = Stage::new(&format!("{SWITCH}\n section hook\n{hook}"), set);
        for index in 0..10 {
            stage.draw(index, 30, 30, false);
        }
    }
}
