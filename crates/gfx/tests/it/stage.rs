//! Draws sprites on the 8080, and holds the result to their pictures.

use emulator::{Footprint, Register};
use fastrand::Rng;
use gfx::{Converted, Pixel};
use hardware::screen;
use itertools::{Itertools, iproduct};

use crate::rig::{Rig, at, pair};

/// A rectangle of video memory, in columns and lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clip {
    pub(crate) column: usize,
    pub(crate) line: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

pub(crate) const SCREEN: Clip =
    Clip { column: 0, line: 0, width: screen::COLUMNS, height: screen::HEIGHT };

pub(crate) struct Stage {
    pub(crate) rig: Rig,
    pub(crate) set: Converted,
    clip: Clip,
    /// Draws with `SPRITE_SHADOW`.
    pub(crate) is_shadow: bool,
}

impl Stage {
    pub(crate) fn new(defines: &str, set: Converted) -> Self {
        let source =
            format!("{defines}\n include \"lib/sprite.asm\"\n{}", set.include("set").unwrap());
        let mut rig =
            Rig::new(&source, "sprite_use_book sprite_clip sprite_draw set_book set_table");
        let clocks = rig.call("sprite_use_book", 0, [0, 0, rig.address("set_book")]);
        assert!(clocks <= hardware::CLOCK_HZ * 3 / 10, "{clocks}");
        Self { rig, set, clip: SCREEN, is_shadow: false }
    }

    pub(crate) fn clip(&mut self, clip: Clip) {
        let pairs = [pair(clip.width, clip.height), 1, screen::address(clip.column, clip.line)];
        assert_eq!(self.rig.call("sprite_clip", 0, pairs), 76);
        assert_eq!(self.rig.pairs(), pairs);
        self.clip = clip;
    }

    /// Draws an image, checks every bit of video memory and the time, and returns the time.
    pub(crate) fn draw(&mut self, index: usize, x: i16, y: i16, mirrored: bool) -> u64 {
        let image = self.set.images().nth(index).unwrap();
        let [left, top] = ["left", "top"].map(|it| self.rig.value(&format!("{}_{it}", image.name)));
        let picture = if self.is_shadow { &image.picture.shadow() } else { image.picture };
        let mut expected = self.rig.video();
        for (down, across) in iproduct!(0..image.picture.height(), 0..image.picture.width()) {
            let offset = left + across as i64;
            let x = (i64::from(x & !1) + if mirrored { -1 - offset } else { offset }) as usize;
            let y = (i64::from(y) + top + down as i64) as usize;
            if x / 6 < self.clip.width && y < self.clip.height {
                let byte = &mut expected[at(self.clip.column + x / 6, self.clip.line + y)];
                match picture.get(across, down) {
                    Pixel::Lit => *byte |= 1 << (x % 6),
                    Pixel::Unlit => *byte &= !(1 << (x % 6)),
                    Pixel::Transparent => {}
                }
            }
        }
        let pairs = [y as u16, x as u16, self.rig.address(image.name)];
        let shadow = if self.is_shadow { self.rig.value("SPRITE_SHADOW") as u8 } else { 0 };
        let clocks = self.rig.call("sprite_draw", u8::from(mirrored) | shadow, pairs);
        let case = format!("{} at {x}, {y}, mirrored {mirrored}, in {:?}", image.name, self.clip);
        assert!(self.rig.video() == expected, "{case}: {picture:?}");
        let promised = u64::from(image.clocks.unwrap()) * if self.is_shadow { 2 } else { 1 };
        assert!(clocks <= promised, "{case}: {clocks} > {promised}");
        clocks
    }

    /// Draws each image, whole and cut, and names what that wrote besides the screen and its stack.
    pub(crate) fn sections_written(self) -> Vec<String> {
        let Self { mut rig, set, .. } = self;
        let mut footprint = Footprint::default();
        for (image, x, y) in iproduct!(set.images(), [96, 100], [-20i16, 100]) {
            let sprite = rig.address(image.name);
            let registers = &mut rig.machine.registers;
            registers.set(Register::A, 0);
            [registers.bc, registers.de, registers.hl] = [y as u16, x, sprite];
            rig.call_observed("sprite_draw", &mut footprint).unwrap();
        }
        let top = rig.machine.registers.sp;
        let stack = top - rig.address("SPRITE_STACK")..top;
        let writes =
            footprint.writes().filter(|it| !screen::is_visible(*it) && !stack.contains(it));
        let owner = |address: u16| {
            let mut sections = rig.program().sections.iter();
            let owner = sections.find(|it| usize::from(address.wrapping_sub(it.address)) < it.size);
            owner.map_or(format!("{address:04X}"), |section| section.name.to_string())
        };
        writes.map(owner).sorted().dedup().collect()
    }

    pub(crate) fn slowest(&mut self, index: usize) -> u64 {
        let cases = iproduct!([120, 122, 124], 100..104, [false, true]);
        cases.map(|(x, y, mirrored)| self.draw(index, x, y, mirrored)).max().unwrap()
    }
}

pub(crate) fn random_clip(rng: &mut Rng) -> Clip {
    let (column, line) = (rng.usize(..screen::LINE_STRIDE), rng.usize(..screen::HEIGHT));
    let width = rng.usize(1..=screen::LINE_STRIDE - column);
    let any = Clip { column, line, width, height: rng.usize(1..=screen::HEIGHT - line) };
    let hidden = Clip { column: screen::COLUMNS, line: 64, width: 16, height: 128 };
    let tiny = Clip { width: 1, height: any.height.min(3), ..any };
    rng.choice([any, any, hidden, tiny, SCREEN]).unwrap()
}
