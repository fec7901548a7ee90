//! The kinds of the original that move by changing their picture.

use itertools::Itertools;
use rooms_level::{Kind, Tile};
use rooms_tileset::{Look, Step};

use super::kinds::{BYTE, FLOOR, FLOOR_A, FLOOR_B, by_state, states};
use super::painter::Mode::{And, Copy, Halo, Or};
use super::painter::{Painter, Tie};

const DOWN: &str = "128-255";
const POTION_BITS: u8 = 0xE0;
const PHASE_BITS: u8 = 0x1F;

/// A choice among `frames`, each a list of states and what `draw` needs to make its picture.
fn animation<T>(
    frames: impl IntoIterator<Item = (&'static str, T)>,
    mut draw: impl FnMut(T) -> Vec<Step>,
) -> Step {
    Step::ByState(frames.into_iter().map(|(text, frame)| (states(text), draw(frame))).collect())
}

pub(super) fn spikes(painter: &mut Painter) -> Look {
    let (tie, side) = (Tie::at("spikes", 4), Tie::keeping_left("spikes-side"));
    let frames = [("1 8", 0x22), ("2 7", 0x24), ("3", 0x26), ("4 6", 0x28), ("5 128-255", 0x2A)];
    let frames =
        frames.map(|(text, image)| (text, Some(image))).into_iter().chain([("else", None)]);
    // The blades' images repeat most of the floor, so each frame becomes one picture with it.
    let [a, b] = [(tie, 0x05, 0), (side, 0x06, 1)].map(|(tie, floor, offset)| {
        animation(frames.clone(), |image| {
            let blades = image.map(|image| (Or, image + offset, 0, FLOOR + 1));
            vec![
                painter.draw(tie, &[(Or, floor, 0, FLOOR)].into_iter().chain(blades).collect_vec()),
            ]
        })
    });
    let b = [b].into_iter().chain(painter.stripe()).collect();
    Look { b, a: painter.masked(a), ..painter.floor() }
}

pub(super) fn loose(painter: &mut Painter) -> Look {
    let frames = [
        ("1 129 139-255", (0x1E, 0x2C, -1)),
        ("3-4 8-10 131-132 136-138", (0x1F, 0x2D, 1)),
        ("else", (0x01, 0x15, 0)),
    ];
    let a = animation(frames, |(image, ..)| vec![painter.or(FLOOR_A, image, 0)]);
    let side = animation(frames, |(.., lift)| vec![painter.or(FLOOR_B, 0x1B, lift)]);
    Look {
        b: painter.stripe().into_iter().chain([side]).collect(),
        d: vec![animation(frames, |(_, edge, _)| painter.edge(edge))],
        a: painter.masked(a),
        ..Look::default()
    }
}

/// A falling slab: what it draws in its own column, and in the next.
pub(super) fn slab(painter: &mut Painter) -> (Vec<Step>, Vec<Step>) {
    let top = [(And, 0x03, 0, FLOOR), (Or, 0x1F, 0, FLOOR)];
    let own = [vec![painter.draw(FLOOR_A, &top)], painter.edge(0x2D)].concat();
    (own, vec![painter.or(FLOOR_B, 0x1B, 1)])
}

pub(super) fn plate(painter: &mut Painter, kind: Kind) -> Look {
    let sunk = (0x01, 0x1B, 0x18, -1);
    let level = |edge| (0x01, 0x02, edge, 0);
    let frames = match kind {
        Kind::Closer => vec![(DOWN, sunk), ("else", level(0x19))],
        Kind::Opener => vec![(DOWN, level(0x15)), ("else", (0x4B, 0x1B, 0x4C, 1))],
        _ => vec![("else", sunk)],
    };
    let a = animation(frames.clone(), |(a, .., lift)| vec![painter.or(FLOOR_A, a, lift.min(0))]);
    let side = animation(frames.clone(), |(_, b, _, lift)| {
        let stripe = painter.stripe().filter(|_| b != 0x02);
        [painter.or(FLOOR_B, b, lift)].into_iter().chain(stripe).collect()
    });
    Look {
        b: vec![side],
        d: vec![animation(frames, |(_, _, edge, _)| painter.edge(edge))],
        a: painter.masked(a),
        ..Look::default()
    }
}

pub(super) fn slicer(painter: &mut Painter) -> Look {
    let tie = Tie::at("slicer", 12);
    // Lower jaw, the same with blood, upper jaw with its height, and FRONT.
    let frames = [
        ("1", (0x5B, 0x90, Some((0x5A, 46)), 0x67)),
        ("2", (0x57, 0x8E, None, 0x65)),
        ("3", (0x59, 0x8F, Some((0x58, 38)), 0x66)),
        ("4", (0x5F, 0x5F, Some((0x5E, 55)), 0x69)),
        ("else", (0x5D, 0x5D, Some((0x5C, 53)), 0x68)),
    ];
    let by_phase = |step| match step {
        Step::ByState(cases) => Step::ByBits(0x7F, cases),
        other => other,
    };
    let clean = by_phase(animation(frames, |(jaw, ..)| vec![painter.or(tie, jaw, 0)]));
    let bloody = by_phase(animation(frames, |(_, jaw, ..)| vec![painter.or(tie, jaw, 0)]));
    let upper = animation(frames, |(_, _, jaw, _)| {
        Vec::from_iter(jaw.map(|(image, lift)| painter.or(tie, image, lift)))
    });
    let front = animation(frames, |(.., image)| vec![painter.front(tie, Halo, image, 0, 0)]);
    Look {
        a: vec![by_state([(DOWN, vec![bloody]), ("else", vec![clean])]), by_phase(upper)],
        front: vec![by_phase(front)],
        ..painter.floor()
    }
}

pub(super) fn torch(painter: &mut Painter) -> Look {
    const FLAMES: [u8; Tile::FLAMES as usize] = [
        0x52, 0x53, 0x54, 0x55, 0x56, 0x61, 0x62, 0x63, 0x64, 0x52, 0x54, 0x56, 0x63, 0x61, 0x55,
        0x53, 0x64, 0x62,
    ];
    let tie = Tie::keeping_left("torch");
    let flames = FLAMES.iter().unique().map(|&image| {
        let text = FLAMES.iter().positions(|&other| other == image).join(" ");
        (states(&text), vec![painter.draw(tie, &[(Copy, image, BYTE, FLOOR + 43)])])
    });
    let flames = Step::ByState(flames.collect());
    Look { b: vec![painter.or(tie, 0x51, 1), flames], still_next_door: true, ..painter.floor() }
}

pub(super) fn flask(painter: &mut Painter) -> Look {
    let tie = Tie::keeping_right("flask");
    let mut bubbles = |x: isize, lift: isize, frames: &[(&'static str, u8)]| {
        let mut draw = |image| vec![painter.draw(tie, &[(Copy, image, x, FLOOR + lift)])];
        let cases = frames.iter().map(|&(text, image)| (states(text), draw(image)));
        vec![Step::ByBits(PHASE_BITS, cases.collect())]
    };
    let frames = [("1 5 8", 0xAF), ("2 4 7", 0xB0), ("3 6", 0xB1), ("else", 0xB2)];
    let potions = vec![
        (states("0"), bubbles(16, 14, &frames[3..])),
        (states("32"), bubbles(16, 14, &frames)),
        (states("64"), bubbles(16, 18, &frames)),
        (states("96-160"), bubbles(17, 18, &frames)),
    ];
    let bottles = [("0-63 160-191", 0x87), ("else", 0x95)];
    let front = animation(bottles, |image| vec![painter.front(tie, Halo, image, 2, 3)]);
    let mut look = painter.floor();
    look.a.push(Step::ByBits(POTION_BITS, potions));
    Look { front: vec![front], ..look }
}

pub(super) fn sword(painter: &mut Painter) -> Look {
    let tie = Tie::free("sword");
    let frames = [("1", 0xB3), ("else", 0x99)];
    let a = animation(frames, |image| vec![painter.draw(tie, &[(Copy, image, 0, FLOOR)])]);
    Look { a: vec![a], ..painter.floor() }
}
