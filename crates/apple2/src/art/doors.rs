//! The two sliding kinds of the original: gates and exits.

use level::{Kind, Tile};
use tileset::{Look, STATES_PER_LINE, Step};

use super::kinds::{BYTE, FLOOR, FLOOR_B, POST, by_state, if_open, states};
use super::narrow::WIDE_CELL;
use super::painter::Mode::{And, Copy, Halo, Or};
use super::painter::{CELL_HEIGHT, Mode, Painter, Stamp, Tie};

const GATE_SIDE: Tie = Tie::keeping_left("gate");
const GATE_TRAVEL: u8 = Tile::GATE_OPEN / STATES_PER_LINE;
const BARS_PERIOD: u8 = 8;
/// The states in which a gate's foot is still over its floor.
const GATE_LOW: &str = "0-47";

const EXIT_TRAVEL: u8 = Tile::EXIT_OPEN / STATES_PER_LINE;
const SLAT_HEIGHT: u8 = 4;
const LOWEST_SLAT: isize = FLOOR + 14;
const LINTEL: isize = FLOOR + 64;

pub(super) fn gate(painter: &mut Painter) -> Look {
    let posts = painter.draw(GATE_SIDE, &[(Or, 0x0C, 0, 0)]);
    let mut top = painter.masked_top(posts);
    top.push(by_phase(BARS_PERIOD, GATE_TRAVEL, |phase| {
        painter.draw(GATE_SIDE, &[(And, 0x0D, 0, 0), (Or, 0x2F + phase, 0, 0)])
    }));
    // Under a low gate the original draws C a second time, so only the floor edge stays masked.
    let edge_mask = painter.draw_below(FLOOR_B, &[(And, 0x04, 0, 0)], FLOOR);
    let mask = by_state([(GATE_LOW, vec![edge_mask]), ("else", vec![painter.side_mask()])]);

    let low = painter.or(GATE_SIDE, 0x44, 3);
    let high = painter.draw(GATE_SIDE, &[(Copy, 0x43, 0, FLOOR + 1)]);
    let foot = by_state([(GATE_LOW, vec![low]), ("else", vec![high])]);
    let look = painter.standing(POST, 0x0A, GATE_SIDE, 0x0B);
    Look {
        c: vec![if_open(top)],
        b: [vec![if_open(vec![mask])], look.b.clone(), vec![slide(painter, foot, Copy)]].concat(),
        front: vec![painter.front(POST, Halo, 0x46, 3, 0)],
        ..look
    }
}

/// The bars alone, for drawing over a figure.
pub(super) fn bars(painter: &mut Painter) -> Vec<Step> {
    let foot = painter.or(GATE_SIDE, 0x44, 3);
    vec![slide(painter, foot, Or)]
}

fn slide(painter: &mut Painter, foot: Step, mode: Mode) -> Step {
    let bars = painter.picture(GATE_SIDE, &[(mode, 0x37, 0, FLOOR + 13)]);
    Step::Slide { travel: GATE_TRAVEL, foot: vec![foot], bars }
}

/// The door is six bytes wide, so the B and C of each half hold three of them.
pub(super) fn exit(painter: &mut Painter, kind: Kind) -> Look {
    let is_left = kind == Kind::ExitLeft;
    let (tie, x, jamb, lintel) = match is_left {
        true => (Tie::at("exit-left", 18), BYTE, 0x4D, 0x4F),
        false => (Tie::at("exit-right", 6), BYTE - WIDE_CELL as isize, 0x4E, 0x50),
    };
    let slat = |y: isize| [(And, 0x6D, x, y), (Or, 0x6C, x, y)];
    let mut stairs = |y: isize| {
        let step = painter.draw(tie, &[(Copy, 0x6B, x, y)]);
        Step::ByBits(Tile::ENTRANCE, vec![(states("0"), vec![step])])
    };
    let (stairs, stairs_top) = (stairs(FLOOR + 12), stairs(FLOOR + 12 - CELL_HEIGHT));

    let door_top = by_phase(SLAT_HEIGHT, EXIT_TRAVEL, |phase| {
        let lines = (LOWEST_SLAT + isize::from(phase)..=LINTEL).step_by(SLAT_HEIGHT.into());
        let stamps: Vec<Stamp> = lines.flat_map(|y| slat(y - CELL_HEIGHT)).collect();
        painter.draw_below(tie, &stamps, LINTEL - CELL_HEIGHT)
    });
    let door_head = painter.draw(tie, &[(Copy, 0x6E, x, LINTEL - CELL_HEIGHT)]);
    let bars = painter.picture(tie, &slat(LOWEST_SLAT));
    let door = Step::Slide { travel: EXIT_TRAVEL, foot: vec![], bars };
    let jamb = painter.or(tie, jamb, 0);
    let c = [vec![stairs_top, door_top, door_head], painter.top(tie, lintel)].concat();
    match is_left {
        true => Look { c, b: vec![jamb, stairs, door], ..painter.floor() },
        false => Look { c, b: vec![stairs, door, jamb], a: vec![], ..painter.floor() },
    }
}

/// Chooses a picture by the lift modulo `period`, a power of two.
fn by_phase(period: u8, travel: u8, picture: impl FnMut(u8) -> Step) -> Step {
    let pictures: Vec<Step> = (0..period).map(picture).collect();
    let open = vec![pictures[usize::from(travel % period)].clone()];
    let phases = (0..).step_by(STATES_PER_LINE.into()).zip(pictures);
    let phases = phases.map(|(state, step): (u8, _)| (states(&state.to_string()), vec![step]));
    let moving = Step::ByBits((period - 1) * STATES_PER_LINE, phases.collect());
    by_state([(&format!("{}-255", travel * STATES_PER_LINE), open), ("else", vec![moving])])
}
