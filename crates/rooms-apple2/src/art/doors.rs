//! The two sliding kinds of the original: gates and exits.

use std::array::from_fn;
use std::ops::Range;

use gfx::Pixel;
use itertools::Itertools;
use rooms_level::{Kind, Tile};
use rooms_tileset::{Look, Step};

use super::kinds::{BYTE, FLOOR, HOLLOW, POST, by_state, if_open, states};
use super::narrow::WIDE_CELL;
use super::painter::Mode::{And, Copy, Halo, Or};
use super::painter::{CELL_HEIGHT, Painter, Stamp, Tie};

/// The line above a floor's surface.
const SILL: isize = FLOOR + 12;

const GATE_SIDE: Tie = Tie::keeping_left("gate");
const GATE_TRAVEL: u8 = Tile::GATE_OPEN / Tile::STATES_PER_LINE;
const LOWEST_BAR: isize = FLOOR + 13;
const BARS_PERIOD: u8 = 8;
/// The states in which a gate's foot is still over its floor.
const GATE_LOW: &str = "0-47";

const EXIT_TRAVEL: u8 = Tile::EXIT_OPEN / Tile::STATES_PER_LINE;
const SLAT_HEIGHT: u8 = 4;
const STAIRS: isize = SILL;
const LOWEST_SLAT: isize = FLOOR + 14;
const LINTEL: isize = FLOOR + 64;

pub(super) fn gate(painter: &mut Painter) -> Look {
    let posts = painter.draw(GATE_SIDE, &[(Or, 0x0C, 0, 0)]);
    let mut top = painter.masked_top(posts);
    let bars_top = by_phase(BARS_PERIOD, GATE_TRAVEL, |phase| {
        painter.draw(GATE_SIDE, &[(And, 0x0D, 0, 0), (Or, 0x2F + phase, 0, 0)])
    });
    let arches = [Kind::ArchCapital, Kind::ArchSmall, Kind::ArchLeft, Kind::ArchRight];
    top.push(match arches.into_iter().any(|arch| painter.has(arch)) {
        true => Step::IfOwn(HOLLOW.to_owned(), vec![bars_top]),
        false => bars_top,
    });
    // Under a low gate the original draws C a second time, without the mask.
    let mask = by_state([(GATE_LOW, vec![]), ("else", vec![painter.side_mask()])]);

    let foot = painter.or(GATE_SIDE, 0x44, 3);
    let (bars, side) = ([(Copy, 0x37, 0, LOWEST_BAR)], [(Or, 0x0B, 0, FLOOR)]);
    let doorway = Doorway::new(painter, GATE_SIDE, &bars, LOWEST_BAR).with_posts(painter, &side);
    let b = vec![
        if_open(vec![mask]),
        doorway.lit_part(painter, &side, |x, line| line < SILL || !doorway.is_beside[x]),
        Step::Slide { travel: GATE_TRAVEL, foot: vec![foot], bars: doorway.bars(painter, &bars) },
        doorway.beside(painter, &side),
    ];
    let post = painter.or(POST, 0x0A, 0);
    Look {
        c: vec![if_open(top)],
        b,
        a: painter.masked(post),
        front: vec![painter.front(POST, Halo, 0x46, 3, 0)],
        ..painter.floor()
    }
}

/// The bars alone, for drawing over a figure.
pub(super) fn bars(painter: &mut Painter) -> Vec<Step> {
    let foot = vec![painter.or(GATE_SIDE, 0x44, 3)];
    let bars = painter.picture(GATE_SIDE, &[(Or, 0x37, 0, LOWEST_BAR)], |_, _, pixel| pixel);
    vec![Step::Slide { travel: GATE_TRAVEL, foot, bars }]
}

/// The door is six bytes wide, so the B and C of each half hold three of them.
pub(super) fn exit(painter: &mut Painter, kind: Kind) -> Look {
    let is_left = kind == Kind::ExitLeft;
    let (tie, x, jamb, lintel) = match is_left {
        true => (Tie::at("exit-left", 18), BYTE, 0x4D, 0x4F),
        false => (Tie::at("exit-right", 6), BYTE - WIDE_CELL as isize, 0x4E, 0x50),
    };
    let slat = |y: isize| [(And, 0x6D, x, y), (Or, 0x6C, x, y)];
    let by_use = |exit: Step, entrance: Option<Step>| {
        let cases = [("0", vec![exit]), ("else", Vec::from_iter(entrance))];
        Step::ByBits(Tile::ENTRANCE, cases.map(|(text, steps)| (states(text), steps)).into())
    };

    let stairs_top = painter.draw(tie, &[(Copy, 0x6B, x, STAIRS - CELL_HEIGHT)]);
    let door_top = by_phase(SLAT_HEIGHT, EXIT_TRAVEL, |phase| {
        let lines = (LOWEST_SLAT + isize::from(phase)..=LINTEL).step_by(SLAT_HEIGHT.into());
        let stamps: Vec<Stamp> = lines.flat_map(|y| slat(y - CELL_HEIGHT)).collect();
        painter.draw_part(tie, &stamps, |_, line| line < LINTEL - CELL_HEIGHT)
    });
    let door_head = painter.draw(tie, &[(Copy, 0x6E, x, LINTEL - CELL_HEIGHT)]);
    let c = [vec![by_use(stairs_top, None), door_top, door_head], painter.top(tie, lintel)];

    // The stairs replace the left jamb, and the right jamb goes over them.
    let (jamb, stairs) = ([(Or, jamb, 0, FLOOR)], (Copy, 0x6B, x, STAIRS));
    let both = if is_left { [jamb[0], stairs] } else { [stairs, jamb[0]] };
    let doorway = Doorway::new(painter, tie, &slat(LOWEST_SLAT), LOWEST_SLAT);
    let bars =
        doorway.bars(painter, &[&slat(LOWEST_SLAT)[..], &jamb[usize::from(is_left)..]].concat());
    let b = vec![
        doorway.sill(painter, &jamb),
        by_use(doorway.inside(painter, &both), Some(doorway.inside(painter, &jamb))),
        Step::Slide { travel: EXIT_TRAVEL, foot: vec![], bars },
        by_use(doorway.beside(painter, &both), Some(doorway.beside(painter, &jamb))),
    ];
    let floor = painter.floor();
    Look { c: c.concat(), b, a: if is_left { floor.a } else { vec![] }, ..floor }
}

/// Our bars are whole lines, and the original's are narrower. This splits what stands around them.
struct Doorway {
    tie: Tie,
    /// The lines of one period of the bars, when they are down.
    lines: Range<isize>,
    /// For each column, what the bars get where they have nothing of their own.
    filling: [Pixel; WIDE_CELL],
    /// For each column, whether it must be drawn after the bars.
    is_beside: [bool; WIDE_CELL],
}

impl Doorway {
    fn new(painter: &Painter, tie: Tie, bars: &[Stamp], lowest: isize) -> Self {
        let bars = painter.cell(bars);
        let y = (CELL_HEIGHT - lowest) as usize - 1;
        Self {
            tie,
            lines: lowest..lowest + bars.bounds().map_or(1, |it| it.height) as isize,
            filling: [Pixel::Unlit; WIDE_CELL],
            is_beside: from_fn(|x| bars.get(x, y) == Pixel::Transparent),
        }
    }

    /// Makes the plain columns of `around` a part of the bars.
    fn with_posts(mut self, painter: &Painter, around: &[Stamp]) -> Self {
        let around = painter.cell(around);
        let height = (CELL_HEIGHT - self.lines.start) as usize;
        for x in 0..WIDE_CELL {
            if let Ok(is_lit) =
                (0..height).map(|y| around.get(x, y) == Pixel::Lit).all_equal_value()
            {
                self.is_beside[x] = false;
                self.filling[x] = if is_lit { Pixel::Lit } else { Pixel::Unlit };
            }
        }
        self
    }

    fn bars(&self, painter: &mut Painter, stamps: &[Stamp]) -> (String, usize, usize) {
        painter.picture(self.tie, stamps, |x, line, pixel| match pixel {
            _ if !self.lines.contains(&line) => Pixel::Transparent,
            _ if self.is_beside[x] => Pixel::Unlit,
            Pixel::Transparent => self.filling[x],
            pixel => pixel,
        })
    }

    fn sill(&self, painter: &mut Painter, stamps: &[Stamp]) -> Step {
        self.lit_part(painter, stamps, |_, line| line < SILL)
    }

    fn inside(&self, painter: &mut Painter, stamps: &[Stamp]) -> Step {
        self.lit_part(painter, stamps, |x, line| line >= SILL && !self.is_beside[x])
    }

    fn beside(&self, painter: &mut Painter, stamps: &[Stamp]) -> Step {
        self.lit_part(painter, stamps, |x, line| line >= SILL && self.is_beside[x])
    }

    fn lit_part(
        &self,
        painter: &mut Painter,
        stamps: &[Stamp],
        is_kept: impl Fn(usize, isize) -> bool,
    ) -> Step {
        let (name, x, y) = painter.picture(self.tie, stamps, |x, line, pixel| {
            if pixel == Pixel::Lit && is_kept(x, line) { pixel } else { Pixel::Transparent }
        });
        Step::Draw(name, x, y)
    }
}

/// Chooses a picture by the lift modulo `period`, a power of two.
fn by_phase(period: u8, travel: u8, picture: impl FnMut(u8) -> Step) -> Step {
    let pictures: Vec<Step> = (0..period).map(picture).collect();
    let open = vec![pictures[usize::from(travel % period)].clone()];
    let phases = (0..).step_by(Tile::STATES_PER_LINE.into()).zip(pictures);
    let phases = phases.map(|(state, step): (u8, _)| (states(&state.to_string()), vec![step]));
    let moving = Step::ByBits((period - 1) * Tile::STATES_PER_LINE, phases.collect());
    by_state([(&format!("{}-255", travel * Tile::STATES_PER_LINE), open), ("else", vec![moving])])
}
