//! The encoder against its decoders in Rust and on the 8080.

use emulator::Footprint;
use fastrand::Rng;
use gfx::{Converted, Picture, Pixel};
use hardware::screen;
use itertools::iproduct;

use crate::art::{animation, convert, decoded, noise, picture, pictures, refusal};
use crate::rig::{Rig, at, pair};

/// A rectangle of video memory, in columns and lines.
#[derive(Clone, Copy, Debug)]
struct Clip {
    column: usize,
    line: usize,
    width: usize,
    height: usize,
}

const SCREEN: Clip = Clip { column: 0, line: 0, width: screen::COLUMNS, height: screen::HEIGHT };

struct Stage {
    rig: Rig,
    set: Converted,
    clip: Clip,
}

impl Stage {
    fn new(defines: &str, set: Converted) -> Self {
        let source =
            format!("{defines}\n include \"lib/sprite.asm\"\n{}", set.include("set").unwrap());
        let mut rig =
            Rig::new(&source, "sprite_use_book sprite_clip sprite_draw set_book set_table");
        let clocks = rig.call("sprite_use_book", 0, [0, 0, rig.address("set_book")]);
        assert!(clocks <= hardware::CLOCK_HZ * 3 / 10, "{clocks}");
        Self { rig, set, clip: SCREEN }
    }

    fn clip(&mut self, clip: Clip) {
        let pairs = [pair(clip.width, clip.height), 1, screen::address(clip.column, clip.line)];
        assert_eq!(self.rig.call("sprite_clip", 0, pairs), 76);
        assert_eq!(self.rig.pairs(), pairs);
        self.clip = clip;
    }

    /// Draws an image, checks every bit of video memory and the time, and returns the time.
    fn draw(&mut self, index: usize, x: i16, y: i16, mirrored: bool) -> u64 {
        let image = self.set.images().nth(index).unwrap();
        let [left, top] = ["left", "top"].map(|it| self.rig.value(&format!("{}_{it}", image.name)));
        let mut expected = self.rig.video();
        for (down, across) in iproduct!(0..image.picture.height(), 0..image.picture.width()) {
            let offset = left + across as i64;
            let x = (i64::from(x & !1) + if mirrored { -1 - offset } else { offset }) as usize;
            let y = (i64::from(y) + top + down as i64) as usize;
            if x / 6 < self.clip.width && y < self.clip.height {
                let byte = &mut expected[at(self.clip.column + x / 6, self.clip.line + y)];
                match image.picture.get(across, down) {
                    Pixel::Lit => *byte |= 1 << (x % 6),
                    Pixel::Unlit => *byte &= !(1 << (x % 6)),
                    Pixel::Transparent => {}
                }
            }
        }
        let pairs = [y as u16, x as u16, self.rig.address(image.name)];
        let clocks = self.rig.call("sprite_draw", mirrored.into(), pairs);
        let case = format!("{} at {x}, {y}, mirrored {mirrored}, in {:?}", image.name, self.clip);
        assert!(self.rig.video() == expected, "{case}: {:?}", image.picture);
        assert!(clocks <= image.clocks.unwrap().into(), "{case}: {clocks} > {:?}", image.clocks);
        clocks
    }

    fn slowest(&mut self, index: usize) -> u64 {
        let cases = iproduct!([120, 122, 124], 100..104, [false, true]);
        cases.map(|(x, y, mirrored)| self.draw(index, x, y, mirrored)).max().unwrap()
    }
}

fn random_clip(rng: &mut Rng) -> Clip {
    let (column, line) = (rng.usize(..screen::LINE_STRIDE), rng.usize(..screen::HEIGHT));
    let width = rng.usize(1..=screen::LINE_STRIDE - column);
    let any = Clip { column, line, width, height: rng.usize(1..=screen::HEIGHT - line) };
    let hidden = Clip { column: screen::COLUMNS, line: 64, width: 16, height: 128 };
    let tiny = Clip { width: 1, height: any.height.min(3), ..any };
    rng.choice([any, any, hidden, tiny, SCREEN]).unwrap()
}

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
    let Stage { mut rig, set, .. } =
        Stage::new("", convert("outline: true, clocks: 1000000", &frames).unwrap());
    let mut footprint = Footprint::default();
    for image in set.images() {
        let sprite = rig.address(image.name);
        let registers = &mut rig.machine.registers;
        [registers.bc, registers.de, registers.hl] = [100, 100, sprite];
        rig.call_observed("sprite_draw", &mut footprint).unwrap();
    }
    let top = rig.machine.registers.sp;
    let stack = top - rig.address("SPRITE_STACK")..top;
    for address in footprint.writes().filter(|it| !screen::is_visible(*it) && !stack.contains(it)) {
        let owner =
            rig.program().sections.iter().rfind(|section| section.address <= address).unwrap();
        assert!(usize::from(address - owner.address) < owner.size, "{address:04X}");
        assert!(
            ["lib.sprite.strip", "lib.sprite.cells", "lib.sprite.whole", "lib.sprite.split"]
                .contains(&&*owner.name)
        );
    }
}

#[test]
fn a_sheet_that_was_not_cut_is_refused() {
    let sheet = Picture::filled(400, 10, Pixel::Lit);
    assert_eq!(refusal("", &[sheet]), "`a0` is too large for a sprite");
}
