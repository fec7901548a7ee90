use emulator::Footprint;
use fastrand::Rng;
use gfx::{Picture, Pixel};
use hardware::screen;
use rooms_level::{COLUMNS, Kind, Kinds, Level, RoomCell, Tile, ram};
use rooms_tileset::{TileSet, Window};

use crate::random;
use crate::rig::{RIGS, Rig};

/// Changes one tile in `level` and on the machine: its state by a little or a lot, or its kind.
pub(crate) fn change_something(rig: &mut Rig, level: &mut Level, random: &mut Rng) {
    change_among(&Kind::BUILT_IN, rig, level, random);
}

fn change_among(kinds: &[Kind], rig: &mut Rig, level: &mut Level, random: &mut Rng) {
    let room = if random.bool() { 1 } else { random.u8(1..=level.rooms.len() as u8) };
    let cell = random.u8(..30);
    let tile = &mut level.rooms.get_mut(&room).unwrap().tiles[usize::from(cell)];
    let routine = if random.u8(..5) == 0 { "background_set_tile" } else { "background_set_state" };
    *tile = match routine {
        "background_set_tile" => Tile::new(*random.choice(kinds).unwrap(), random::state(random)),
        _ if random.bool() => {
            Tile::new(tile.kind, tile.state.wrapping_add_signed(random.i8(-4..=4)))
        }
        _ => Tile::new(tile.kind, random::state(random)),
    };
    rig.call(routine, |cpu| {
        (cpu.a, cpu.bc, cpu.de) =
            (tile.state, u16::from_be_bytes([room, cell]), tile.kind.number().into());
    });
}

fn assert_level_is(rig: &Rig, level: &Level) {
    let start = usize::from(rig.symbol("level"));
    assert!(rig.stage.harness.machine.ram()[start..][..ram::SIZE] == ram::image(level, 0));
}

/// Room 1 is all `tile`, with nothing around it.
pub(crate) fn hall(tile: Tile) -> Level {
    let mut level = random::level(&mut Rng::with_seed(0), 1);
    let room = level.rooms.get_mut(&1).unwrap();
    (room.tiles, room.neighbours) = ([tile; 30], [None; 4]);
    level
}

#[test]
fn any_sequence_of_changes_ends_as_a_full_redraw_would_without_flicker() {
    for (index, rig) in RIGS.iter().enumerate() {
        let mut rig = rig.clone();
        for seed in 0..30 {
            let mut random = Rng::with_seed(seed);
            let mut level = random::level(&mut random, 4);
            rig.enter(&level, 1);
            for frame in 0..12 {
                (0..random.u8(1..12))
                    .for_each(|_| change_something(&mut rig, &mut level, &mut random));
                let expected = rig.set.compose(&Window::of(&level, 1));
                rig.redraw(
                    "background_redraw",
                    &expected,
                    &format!("set {index}, seed {seed}, frame {frame}"),
                );
            }
            assert_level_is(&rig, &level);
        }
    }
}

#[test]
fn doors_move_beside_anything_that_changes() {
    let kinds =
        [&random::DOORS[..], &random::LOW_KINDS, &random::LOW_KINDS, &[Kind::Posts]].concat();
    for (index, rig) in RIGS.iter().enumerate() {
        let (mut rig, mut random) = (rig.clone(), Rng::with_seed(1));
        let mut level = hall(Kind::Floor.into());
        rig.enter(&level, 1);
        for frame in 0..300 {
            (0..25).for_each(|_| change_among(&kinds, &mut rig, &mut level, &mut random));
            let expected = rig.set.compose(&Window::of(&level, 1));
            rig.redraw("background_redraw", &expected, &format!("set {index}, frame {frame}"));
        }
    }
}

#[test]
fn a_door_skips_the_buffer_above_its_foot_and_leaves_its_jamb_alone() {
    let rise = |door: Kind, beside: Kind| {
        let (mut rig, mut level) = (RIGS[3].clone(), hall(beside.into()));
        level.rooms.get_mut(&1).unwrap().tiles[14] = door.into();
        rig.enter(&level, 1);
        level.rooms.get_mut(&1).unwrap().tiles[14].state = 4;
        rig.call("background_set_state", |cpu| (cpu.a, cpu.bc) = (4, 0x010E));
        let mut footprint = Footprint::default();
        rig.clone().stage.call_observed("background_redraw", |_| {}, &mut footprint).unwrap();
        let hidden = footprint.writes().filter(|&it| it >= screen::BASE && !screen::is_visible(it));
        let expected = rig.set.compose(&Window::of(&level, 1));
        (hidden.count(), rig.redraw("background_redraw", &expected, "a door"))
    };
    let (buffered, shown) = rise(Kind::Mirror, Kind::Floor);
    assert!(rise(Kind::Gate, Kind::Floor).0 < buffered * 2 / 3);
    for exit in [Kind::ExitLeft, Kind::ExitRight] {
        assert!(rise(exit, Kind::Floor).1 <= shown / 2);
    }
}

#[test]
fn a_game_can_write_the_arrays_itself_and_the_change_lasts() {
    let (mut rig, mut level) = (RIGS[0].clone(), hall(Kind::Floor.into()));
    rig.enter(&level, 1);
    let place = RoomCell { room: 1, cell: COLUMNS as u8 + 4 };
    let offset = 2 * rig.symbol("WINDOW_ROW") + 5;
    for (state, mark) in [(0, "XCHG_ID"), (100, "XCHG_ATTR")] {
        level.rooms.get_mut(&1).unwrap().tiles[usize::from(place.cell)] =
            Tile::new(Kind::Gate, state);
        for (array, value) in
            [("ID", Kind::Gate.number()), ("ATTR", state), ("XCHG", rig.symbol(mark) as u8)]
        {
            rig.stage.harness.machine.write(rig.symbol(array) + offset, value);
        }
        rig.redraw("background_redraw", &rig.set.compose(&Window::of(&level, 1)), mark);
        assert_level_is(&rig, &level);
    }
}

#[test]
fn a_redraw_writes_no_more_than_a_change_touches() {
    let written = |tile: Tile, state: u8| {
        let (mut rig, mut level) = (RIGS[0].clone(), hall(tile));
        rig.enter(&level, 1);
        level.rooms.get_mut(&1).unwrap().tiles[14].state = state;
        rig.call("background_set_state", |cpu| (cpu.a, cpu.bc) = (state, 0x010E));
        rig.redraw("background_redraw", &rig.set.compose(&Window::of(&level, 1)), "one change")
    };
    assert_eq!(written(Tile::new(Kind::Gate, 40), 41), 0);
    assert!((1..=2 * 16).contains(&written(Kind::Torch.into(), 1)));
    assert!((1..=2 * 4 * 20).contains(&written(Kind::Loose.into(), 1)));
}

#[test]
fn a_change_to_a_missing_room_changes_nothing() {
    let (mut rig, level) = (RIGS[0].clone(), hall(Kind::Floor.into()));
    rig.enter(&level, 1);
    for cell in 0..30 {
        rig.call("background_set_tile", |cpu| {
            (cpu.a, cpu.bc, cpu.de) = (1, cell, Kind::Gate.number().into())
        });
    }
    assert_eq!(
        rig.redraw("background_redraw", &rig.set.compose(&Window::of(&level, 1)), "room 0"),
        0
    );
    assert_level_is(&rig, &level);
}

#[test]
fn as_many_kinds_as_a_project_can_add_are_drawn_and_redrawn() {
    let mut kinds = Kinds::default();
    let added = (0..).map_while(|it| kinds.add(&format!("Own{it}"), &Default::default()).ok());
    let added: Vec<_> = added.collect();
    let look = |it| {
        let spin = format!(r#"[ByState([("1-99", [Draw("dot", {it}, 9)])])]"#);
        format!(r#"Own{it}: (a: {spin}, b: [Draw("dot", 3, {it})], c: [Draw("dot", {it}, 1)]),"#)
    };
    let text = format!("(edge: 4, kinds: {{{}}})", (0..added.len()).map(look).collect::<String>());
    let dot = |_: &str| Ok::<_, std::io::Error>(Picture::filled(2, 2, Pixel::Lit).to_png());
    let mut rig =
        Rig::new(TileSet::load("set.ron", text.as_bytes(), &kinds, dot).unwrap(), Some(2000));

    let (mut level, mut random) = (hall(added[added.len() - 1].into()), Rng::with_seed(1));
    rig.enter(&level, 1);
    for frame in 0..40 {
        (0..20).for_each(|_| change_among(&added, &mut rig, &mut level, &mut random));
        let expected = rig.set.compose(&Window::of(&level, 1));
        rig.redraw("background_redraw", &expected, &format!("frame {frame}"));
    }
}
