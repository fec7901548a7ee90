//! The small renderer of figures, which shows poses.

use fastrand::Rng;
use gfx::{Frame, Origin, Picture};
use rooms_level::{Kind, Level, Tile};
use rooms_tileset::{Character, Window};

use crate::changes::{change_something, hall};
use crate::random;
use crate::rig::{RIGS, Rig, SPRITES, own_level};

#[derive(Clone, Copy, Debug)]
enum Figure {
    Sprite { pose: usize, x: i16, y: i16, is_mirrored: bool },
    Slab { cell: u8, height: u8 },
}

fn show(rig: &mut Rig, slot: u8, figure: Option<Figure>) {
    let (poses, size) = (rig.symbol("poses"), rig.symbol("Pose.size"));
    match figure {
        None => rig.call("figure_hide", |cpu| cpu.a = slot),
        Some(Figure::Slab { cell, height }) => rig.call("figure_show_slab", |cpu| {
            (cpu.a, cpu.bc, cpu.de) = (slot, cell.into(), height.into());
        }),
        Some(Figure::Sprite { pose, x, y, is_mirrored }) => rig.call("figure_show", |cpu| {
            (cpu.a, cpu.hl) = (slot | u8::from(is_mirrored) << 7, poses + pose as u16 * size);
            (cpu.de, cpu.bc) = (x as u16, y as u16);
        }),
    };
}

fn compose(rig: &Rig, window: &Window, figures: &[Option<Figure>]) -> Picture {
    let frames = SPRITES.clone().map(|it| Frame::new("", it, Origin::BottomCentre));
    let figures = figures.iter().flatten().map(|&figure| match figure {
        Figure::Sprite { pose, x, y, is_mirrored } => rooms_tileset::Figure::Character(
            Character::new(&frames[pose], (x.into(), y.into()), is_mirrored),
        ),
        Figure::Slab { cell, height } => rooms_tileset::Figure::Slab { cell, height },
    });
    rig.compose_figures(window, &figures.collect::<Vec<_>>())
}

fn moved(figure: Option<Figure>, random: &mut Rng) -> Option<Figure> {
    let (pose, is_mirrored) = (random.usize(..2), random.bool());
    match (figure, random.u8(..10)) {
        (_, 0) => None,
        (_, 1) => Some(Figure::Slab { cell: random.u8(..30), height: random.u8(..64) }),
        (Some(Figure::Sprite { x, y, .. }), 2..8) => Some(Figure::Sprite {
            pose,
            x: x + 2 * random.i16(-3..=3),
            y: y + random.i16(-3..=3),
            is_mirrored,
        }),
        _ => {
            let y = if random.bool() { 60 + 64 * random.i16(0..3) } else { random.i16(-20..260) };
            Some(Figure::Sprite { pose, x: 2 * random.i16(-25..150), y, is_mirrored })
        }
    }
}

fn start(rig: &mut Rig, level: &Level, room: u8) {
    rig.stage.use_book(rig.symbol("test_book")).unwrap();
    rig.stage.use_figure_set(0).unwrap();
    rig.enter(level, room);
}

/// Moves four figures and changes tiles for a few frames, in a random room.
pub(crate) fn play(rig: &mut Rig, random: &mut Rng) -> Level {
    let mut level = random::level(random, 3);
    start(rig, &level, 1);
    let mut figures = [None; 4];
    for _ in 0..8 {
        for (slot, figure) in (0..).zip(&mut figures) {
            *figure = moved(*figure, random);
            show(rig, slot, *figure);
        }
        change_something(rig, &mut level, random);
        rig.call("figures_redraw", |_| {});
    }
    level
}

#[test]
fn figures_go_between_the_planes_of_our_levels() {
    for number in 1..=14 {
        let mut level = own_level(number);
        let mut rig = RIGS[usize::from(level.tile_set == "palace")].clone();
        let mut random = Rng::with_seed(number);
        for room in level.rooms.keys().copied().step_by(3).collect::<Vec<_>>() {
            start(&mut rig, &level, room);
            let mut figures = [None; 4];
            for _ in 0..10 {
                for (slot, figure) in
                    (0..).zip(&mut figures).filter(|(slot, _)| slot % 2 == room % 2)
                {
                    *figure = moved(*figure, &mut random);
                    show(&mut rig, slot, *figure);
                }
                for (cell, tile) in (0..).zip(&mut level.rooms.get_mut(&room).unwrap().tiles) {
                    if matches!(tile.kind, Kind::Torch | Kind::Gate | Kind::Spikes) && random.bool()
                    {
                        tile.state = random.u8(..if tile.kind == Kind::Gate { 189 } else { 9 });
                        rig.call("background_set_state", |cpu| {
                            (cpu.a, cpu.bc) = (tile.state, u16::from_be_bytes([room, cell]));
                        });
                    }
                }
                let expected = compose(&rig, &Window::of(&level, room), &figures);
                rig.redraw(
                    "figures_redraw",
                    &expected,
                    &format!("level {number}, room {room}, {figures:?}"),
                );
            }
        }
    }
}

#[test]
fn figures_leave_no_trace_in_any_set_while_anything_changes() {
    for (index, rig) in RIGS.iter().enumerate() {
        let (mut rig, mut random) = (rig.clone(), Rng::with_seed(index as u64));
        for round in 0..10 {
            let level = play(&mut rig, &mut random);
            (0..4).for_each(|slot| show(&mut rig, slot, None));
            let expected = rig.set.compose(&Window::of(&level, 1));
            rig.redraw("figures_redraw", &expected, &format!("set {index}, round {round}"));
        }
    }
}

#[test]
fn a_figure_that_stands_still_costs_no_drawing() {
    let (mut rig, level) = (RIGS[0].clone(), random::level(&mut Rng::with_seed(1), 1));
    start(&mut rig, &level, 1);
    let writes = [(); 2].map(|()| {
        show(&mut rig, 0, Some(Figure::Sprite { pose: 0, x: 100, y: 124, is_mirrored: false }));
        rig.call("figures_redraw", |_| {}).len()
    });
    assert!(writes[0] > 0 && writes[1] == 0);
}

#[test]
fn a_ledge_or_bars_change_nothing_beside_the_figure_whatever_kind_is_there() {
    for (index, rig) in RIGS.iter().enumerate() {
        let mut rig = rig.clone();
        for kind in Kind::BUILT_IN {
            let mut level = hall(Kind::Empty.into());
            let row = [kind, Kind::Floor, Kind::Empty, kind, Kind::Gate, kind];
            level.rooms.get_mut(&1).unwrap().tiles[10..16].copy_from_slice(&row.map(Tile::from));
            start(&mut rig, &level, 1);
            for x in (12..156).step_by(12) {
                let hanging = Figure::Sprite { pose: 0, x, y: 150, is_mirrored: false };
                show(&mut rig, 0, Some(hanging));
                rig.call("figures_redraw", |_| {});
            }
            show(&mut rig, 0, None);
            let expected = rig.set.compose(&Window::of(&level, 1));
            rig.redraw("figures_redraw", &expected, &format!("set {index}, {kind:?}"));
        }
    }
}

#[test]
fn entering_a_room_empties_the_slots() {
    let (mut rig, level) = (RIGS[0].clone(), hall(Kind::Torch.into()));
    let figure = Some(Figure::Sprite { pose: 0, x: 100, y: 124, is_mirrored: false });
    for _ in 0..2 {
        start(&mut rig, &level, 1);
        rig.redraw("figures_redraw", &compose(&rig, &Window::of(&level, 1), &[]), "no figure");
        show(&mut rig, 0, figure);
        rig.redraw("figures_redraw", &compose(&rig, &Window::of(&level, 1), &[figure]), "a figure");
    }
}

#[test]
fn a_redraw_of_the_background_alone_does_not_rub_out_a_figure() {
    let (mut rig, mut level) = (RIGS[0].clone(), hall(Kind::Torch.into()));
    let figure = Some(Figure::Sprite { pose: 0, x: 108, y: 124, is_mirrored: false });
    start(&mut rig, &level, 1);
    show(&mut rig, 0, figure);
    rig.call("figures_redraw", |_| {});
    level.rooms.get_mut(&1).unwrap().tiles[13].state = 1;
    rig.call("background_set_state", |cpu| (cpu.a, cpu.bc) = (1, 0x010D));
    rig.redraw("background_redraw", &compose(&rig, &Window::of(&level, 1), &[figure]), "a flame");
}
