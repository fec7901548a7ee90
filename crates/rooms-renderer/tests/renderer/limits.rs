//! What the renderer promises about its hook and its stack.

use fastrand::Rng;
use gfx::{Picture, Pixel};
use hardware::milliseconds;
use rooms_level::Kind;
use rooms_tileset::TileSet;

use crate::changes::hall;
use crate::figures::play;
use crate::rig::{RIGS, Rig, own_set};

/// Every kind has four whole cells of noise in one plane.
fn heavy_set() -> TileSet {
    let steps = r#"[Draw("0", 0, 0), Draw("1", 0, 0), Draw("2", 0, 0), Draw("3", 0, 0)]"#;
    let kinds = Kind::BUILT_IN.map(|kind| format!("{kind:?}: (b: {steps}),")).concat();
    let mut random = Rng::with_seed(1);
    let shades = [Pixel::Lit, Pixel::Unlit, Pixel::Transparent];
    TileSet::load(
        "heavy.ron",
        format!("(edge: 4, kinds: {{{kinds}}})").as_bytes(),
        &Default::default(),
        |_| {
            let noise = Picture::from_fn(24, 64, |_, _| random.choice(shades).unwrap());
            Ok::<_, std::io::Error>(noise.to_png())
        },
    )
    .unwrap()
}

/// Makes every cell change at once: to each kind in turn, and then to another state.
fn change_everything(rig: &mut Rig) {
    rig.enter(&hall(Kind::Empty.into()), 1);
    for kind in Kind::BUILT_IN {
        for (routine, state) in [("background_set_tile", 0), ("background_set_state", 5)] {
            for cell in 0..30 {
                let kind = if cell % 3 == 2 { Kind::Empty } else { kind };
                rig.call(routine, |cpu| {
                    (cpu.a, cpu.bc, cpu.de) = (state, 0x100 + cell, kind.number().into())
                });
            }
            rig.call("background_redraw", |_| {});
        }
    }
}

#[test]
fn the_hook_comes_every_25_ms_and_the_stack_stays_within_its_measure() {
    let more = [(own_set("dungeon"), None), (heavy_set(), Some(6000))];
    let more = more.map(|(set, allowance)| Rig::new(set, allowance));
    for (index, mut rig) in RIGS.iter().cloned().chain(more).enumerate() {
        let mut random = Rng::with_seed(index as u64);
        (0..6).for_each(|_| drop(play(&mut rig, &mut random)));
        change_everything(&mut rig);
        let wait = milliseconds(rig.longest_wait);
        assert!(wait <= 25.0, "set {index}: {wait} ms");

        let measured = rig.stage.deepest_stack(0, &Default::default()).unwrap();
        let promised = rig.symbol("BACKGROUND_STACK");
        let depths = [rig.deepest_stack, measured, promised];
        assert!(depths.is_sorted(), "set {index}: reached, measured and promised are {depths:?}");
    }
}
