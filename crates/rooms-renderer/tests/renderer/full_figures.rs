//! The full renderer of figures, held to the plain compositor.

use std::collections::HashSet;
use std::sync::LazyLock;

use emulator::Registers;
use fastrand::Rng;
use gfx::{CompactBook, CompactSprite, Frame, Origin, Picture, Pixel};
use hardware::milliseconds;
use itertools::Itertools;
use rooms_level::{Kind, Level, Tile};
use rooms_tileset::{Character, Depth, Figure, Window};

use crate::changes::{change_something, hall};
use crate::random;
use crate::rig::{RIGS, Rig, own_level};

const SLOTS: usize = 10;
const KEPT: &str = "figure_put figures_turn figures_show_scenery sprite0 sprite1 sprite2 sprite3";

/// A walker, a lunge, a sword and a star.
static SPRITES: LazyLock<[CompactSprite; 4]> = LazyLock::new(|| {
    let mut random = Rng::with_seed(7);
    [(20, 44), (50, 38), (18, 7), (8, 8)].map(|(width, height)| {
        let pixel = |_, _| if random.bool() { Pixel::Lit } else { Pixel::Transparent };
        let frame = Frame::new("", Picture::from_fn(width, height, pixel), Origin::BottomCentre);
        CompactBook::default().encode(&frame, None).unwrap()
    })
});

static FULL_RIGS: LazyLock<Vec<Rig>> = LazyLock::new(|| {
    let sprites = SPRITES.iter().enumerate().map(|(index, sprite)| {
        let bytes = sprite.bytes.iter().join(", ");
        format!(" section sprite{index}\n nop\nsprite{index}: db {bytes}\n")
    });
    let source = format!(
        "SPRITE_COMPACT equ 1\nFIGURE_SLOTS equ {SLOTS}\n include \"background/figures.asm\"\n{}",
        sprites.collect::<String>()
    );
    RIGS.iter().map(|rig| rig.with_program(&source, KEPT)).collect()
});

struct Scene {
    rig: Rig,
    level: Level,
    room: u8,
    slots: [Option<Figure<'static>>; SLOTS],
    is_upside_down: bool,
}

impl Scene {
    fn new(set: usize, level: Level, room: u8) -> Self {
        let mut rig = FULL_RIGS[set].clone();
        rig.stage.use_figure_set(0).unwrap();
        rig.enter(&level, room);
        Self { rig, level, room, slots: Default::default(), is_upside_down: false }
    }

    fn enter(&mut self, room: u8) {
        self.rig.enter(&self.level, room);
        (self.room, self.slots) = (room, Default::default());
        self.rig.assert_shows(&self.expected(), "on entering");
    }

    fn turn(&mut self) {
        self.is_upside_down ^= true;
        self.rig.call("figures_turn", |cpu| cpu.a = self.is_upside_down.into());
    }

    fn set_state(&mut self, cell: u8, state: u8) {
        self.level.rooms.get_mut(&self.room).unwrap().tiles[usize::from(cell)].state = state;
        let place = u16::from_be_bytes([self.room, cell]);
        self.rig.call("background_set_state", |cpu| (cpu.a, cpu.bc) = (state, place));
    }

    /// Says whether anything was drawn at once.
    fn show_scenery(&mut self, cell: u8, state: u8) -> bool {
        self.level.rooms.get_mut(&self.room).unwrap().tiles[usize::from(cell)].state = state;
        let set = |cpu: &mut Registers| (cpu.a, cpu.bc) = (state, cell.into());
        !self.rig.call("figures_show_scenery", set).is_empty()
    }

    fn show(&mut self, slot: usize, figure: Option<Figure<'static>>) {
        let a = slot as u8;
        match figure {
            None => self.rig.call("figure_hide", |cpu| cpu.a = a),
            Some(Figure::Slab { cell, height }) => self.rig.call("figure_show_slab", |cpu| {
                (cpu.a, cpu.bc, cpu.de) = (a, cell.into(), height.into());
            }),
            Some(Figure::Character(ref character)) => {
                self.describe(character);
                self.rig.call("figure_put", |cpu| cpu.a = a)
            }
        };
        self.slots[slot] = figure;
    }

    fn describe(&mut self, it: &Character) {
        let rig = &mut self.rig;
        let address = |frame: &Frame| {
            let index = SPRITES.iter().position(|it| std::ptr::eq(&it.frame, frame)).unwrap();
            rig.symbol(&format!("sprite{index}")) as isize
        };
        let flags = [
            ("FIGURE_FLIPPED", it.is_mirrored),
            ("FIGURE_SHADOW", it.is_shadow),
            ("BEHIND_FLOORS", it.depth == Some(Depth::Floors)),
            ("BEHIND_LEDGES", it.depth == Some(Depth::Ledges)),
            ("BEHIND_BARS", it.depth == Some(Depth::Bars)),
        ];
        let look: u16 = flags.iter().filter(|it| it.1).map(|it| rig.symbol(it.0)).sum();
        let (sword, (dx, dy)) = it.sword.map_or((0, (0, 0)), |(it, by)| (address(it), by));
        let fields = [
            ("picture", 2, address(it.body)),
            ("x", 2, it.place.0),
            ("y", 2, it.place.1),
            ("look", 1, look as isize),
            ("sword", 2, sword),
            ("sword_x", 1, dx),
            ("sword_y", 1, dy),
            ("crop_left", 1, it.columns.start as isize),
            ("crop_right", 1, it.columns.end as isize),
            ("crop_top", 1, it.top as isize),
        ];
        for (field, size, value) in fields {
            let address = rig.symbol(&format!("figure.{field}"));
            rig.stage.harness.machine.load(address, &value.to_le_bytes()[..size]);
        }
    }

    fn expected(&self) -> Picture {
        let figures = self.slots.iter().flatten().cloned().collect_vec();
        let room = self.rig.compose_figures(&Window::of(&self.level, self.room), &figures);
        let line = |y| if self.is_upside_down { room.height() - 1 - y } else { y };
        Picture::from_fn(room.width(), room.height(), |x, y| room.get(x, line(y)))
    }

    /// Gives the number of bytes written to the screen.
    fn redraw(&mut self, case: &str) -> usize {
        self.rig.redraw("figures_redraw", &self.expected(), case)
    }

    fn move_figures(&mut self, count: usize, random: &mut Rng) {
        for slot in (0..SLOTS).rev().step_by(SLOTS / count).take(count) {
            if random.u8(..5) > 0 {
                self.show(slot, moved(self.slots[slot].clone(), random));
            }
        }
    }
}

fn standing(x: isize) -> Option<Figure<'static>> {
    let character = Character::new(&SPRITES[0].frame, (x, 124), false);
    Some(Figure::Character(Character { depth: Some(Depth::Front), ..character }))
}

fn bubbling(flask: Tile, random: &mut Rng) -> u8 {
    flask.state >> Tile::POTION_SHIFT << Tile::POTION_SHIFT | random.u8(..9)
}

fn moved(figure: Option<Figure<'static>>, random: &mut Rng) -> Option<Figure<'static>> {
    let place = match (figure, random.u8(..12)) {
        (_, 0) => return None,
        (_, 1) => return Some(Figure::Slab { cell: random.u8(..30), height: random.u8(..64) }),
        (Some(Figure::Slab { cell, height: height @ 9.. }), _) => {
            return Some(Figure::Slab { cell, height: height - 9 });
        }
        (Some(Figure::Character(Character { place: (x, y), .. })), 2..10) => {
            (x + random.isize(-9..=9), y + random.isize(-3..=3))
        }
        _ if random.bool() => (random.isize(-50..300), 60 + 64 * random.isize(0..3)),
        _ => (random.isize(-50..300), random.isize(-20..270)),
    };
    let body = &SPRITES[random.choice([0, 0, 1, 1, 3]).unwrap()].frame;
    let mut it = Character::new(body, place, random.bool());
    it.sword =
        random.bool().then(|| (&SPRITES[2].frame, (random.isize(-40..9), random.isize(-50..9))));
    it.is_shadow = random.u8(..5) == 0;
    it.depth = random.choice([Depth::Floors, Depth::Ledges, Depth::Bars, Depth::Front]);
    let mut column = || (place.0 / 6 + random.isize(-4..5)).clamp(0, 40) as usize;
    let (left, right) = (column(), column());
    match random.u8(..8) {
        0 => it.columns.start = left,
        1 => it.columns.end = right,
        2 => it.top = (place.1 - random.isize(0..50)).clamp(0, 255) as usize,
        _ => {}
    }
    Some(Figure::Character(it))
}

#[test]
fn figures_go_between_the_planes_of_our_levels_either_way_up() {
    for number in 1..=14 {
        let (level, mut random) = (own_level(number), Rng::with_seed(number));
        let rooms = level.rooms.keys().copied().step_by(5).collect_vec();
        let mut scene = Scene::new(usize::from(level.tile_set == "palace"), level, rooms[0]);
        for room in rooms {
            scene.enter(room);
            let count = random.choice([1, 2, 2, 5, SLOTS]).unwrap();
            for tick in 0..12 {
                scene.move_figures(count, &mut random);
                for (cell, tile) in (0..).zip(scene.level.rooms[&room].tiles) {
                    match tile.kind {
                        Kind::Torch if tick % 4 == 3 => scene.set_state(cell, random.u8(..20)),
                        Kind::Torch => _ = scene.show_scenery(cell, random.u8(..18)),
                        Kind::Flask => _ = scene.show_scenery(cell, bubbling(tile, &mut random)),
                        Kind::Spikes if random.bool() => scene.set_state(cell, random.u8(..9)),
                        Kind::Gate if random.bool() => scene.set_state(cell, random.u8(..189)),
                        _ => {}
                    }
                }
                if random.u8(..16) == 0 {
                    scene.turn();
                }
                scene.redraw(&format!("level {number}, room {room}, tick {tick}"));
            }
        }
    }
}

#[test]
fn figures_leave_no_trace_and_keep_the_limits_in_any_set() {
    for set in 0..RIGS.len() {
        let mut random = Rng::with_seed(set as u64);
        for round in 0..8 {
            let mut scene = Scene::new(set, random::level(&mut random, 3), 1);
            if round % 4 == 3 {
                scene.turn();
            }
            for _ in 0..8 {
                scene.move_figures([2, SLOTS][round % 2], &mut random);
                change_something(&mut scene.rig, &mut scene.level, &mut random);
                scene.rig.call("figures_redraw", |_| {});
            }
            if scene.is_upside_down {
                scene.turn();
            }
            (0..SLOTS).for_each(|slot| scene.show(slot, None));
            let (rig, case) = (&mut scene.rig, format!("set {set}, round {round}"));
            rig.redraw("figures_redraw", &rig.set.compose(&Window::of(&scene.level, 1)), &case);
            let wait = milliseconds(rig.longest_wait);
            assert!(wait <= 25.0, "{case}: the hook waited {wait} ms");
            assert!(rig.deepest_stack <= rig.symbol("BACKGROUND_STACK"), "{case}");
        }
    }
}

#[test]
fn flames_and_bubbles_are_drawn_at_once_where_the_set_allows() {
    let mut drawn_at_once = HashSet::new();
    for set in 0..RIGS.len() {
        let mut random = Rng::with_seed(set as u64);
        let mut level = hall(Kind::Floor.into());
        let tiles = [Kind::Torch.into(), Kind::Floor.into(), Tile::new(Kind::Flask, 32)];
        let tiles = std::array::from_fn(|_| random.choice(tiles).unwrap());
        level.rooms.get_mut(&1).unwrap().tiles = tiles;
        let mut scene = Scene::new(set, level, 1);
        for tick in 0..12 {
            scene.show(tick % 2, standing(random.isize(0..240)));
            for (cell, tile) in (0..).zip(tiles).filter(|it| it.1.kind != Kind::Floor) {
                let is_torch = tile.kind == Kind::Torch;
                let state = if is_torch { random.u8(..18) } else { bubbling(tile, &mut random) };
                if scene.show_scenery(cell, state) {
                    drawn_at_once.insert(tile.kind);
                }
            }
            scene.redraw(&format!("set {set}, tick {tick}"));
        }
    }
    assert_eq!(drawn_at_once, [Kind::Torch, Kind::Flask].into());
}

#[test]
fn only_a_figure_that_has_changed_is_drawn() {
    let mut scene = Scene::new(0, hall(Kind::Floor.into()), 1);
    let writes = [100, 100, 102].map(|x| {
        scene.show(0, standing(x));
        scene.redraw("standing") > 0
    });
    assert_eq!(writes, [true, false, true]);
}

#[test]
fn no_figure_is_drawn_twice_where_figures_and_changing_tiles_meet() {
    let mut level = hall(Kind::Floor.into());
    let row = [Kind::Torch, Kind::Floor, Kind::Gate, Kind::Floor].map(Tile::from);
    level.rooms.get_mut(&1).unwrap().tiles[13..17].copy_from_slice(&row);
    let mut scene = Scene::new(0, level, 1);
    for tick in 0..8 {
        scene.show(0, standing(104 + 2 * isize::from(tick)));
        scene.show(1, standing(146 - 2 * isize::from(tick)));
        scene.show(2, standing(126));
        scene.show_scenery(13, tick + 1);
        scene.set_state(15, 8 * tick);
        let writes = scene.rig.call("figures_redraw", |_| {});
        let (crowd, room) = (scene.expected(), scene.rig.set.compose(&Window::of(&scene.level, 1)));
        scene.rig.assert_shows(&crowd, "a crowd");
        let bytes = scene.rig.room_addresses().into_iter().zip(crowd.cells().zip(room.cells()));
        for (address, _) in bytes.filter(|(_, (crowd, room))| crowd != room) {
            assert!(writes.iter().filter(|it| it.0 == address).count() <= 1, "tick {tick}");
        }
    }
}

#[test]
fn a_slot_that_the_program_lacks_shows_nothing() {
    let mut scene = Scene::new(0, hall(Kind::Floor.into()), 1);
    for routine in ["figure_show_slab", "figure_hide"] {
        scene.rig.call(routine, |cpu| (cpu.a, cpu.bc, cpu.de) = (SLOTS as u8, 12, 20));
        assert_eq!(scene.redraw(routine), 0);
    }
}
