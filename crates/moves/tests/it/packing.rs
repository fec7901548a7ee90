//! A character looks the same in either packing.

use std::fs;

use emulator::Machine;
use itertools::Itertools;
use moves::{Compiled, Packing, Set, Step};
use project::Folder;
use runner::Harness;

use crate::project_with;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const HERO: &str = "assets/moves/hero.ron";
const PROGRAM: &str = r#"
SPRITE_COMPACT equ 1
        include "ours.inc"
        include "moves/moves.asm"
        include "lib/sprite.asm"
        include "lib/system.asm"
        section main, at 0
start:  call    system_init
show:   lxi     h, OPPONENT
        shld    me.skin
.own:   call    frame_set
        lxi     h, character_book
        call    sprite_use_aligned_book
        lhld    me.picture
        mov     a, h
        ora     l
        lxi     d, 100
        lxi     b, 100
        mvi     a, SPRITE_PLAIN
        jnz     sprite_draw
        ret
OPPONENT equ    9000h
"#;
const EMPTY_SET: &str = r#"(cutscene: true, frames: {"a": ()}, moves: {"a": [Hold("a")]})"#;

#[test]
fn small_opponents_are_smaller_and_draw_the_same_pixels() {
    let text = fs::read(format!("{ROOT}/{HERO}")).unwrap();
    let set = Set::load(&Folder::new(ROOT), HERO, &text).unwrap();
    let compiled = Compiled::new("ours", &set).unwrap();
    let blank = harness(&compiled);

    let size = |packing| compiled.opponent("guard", packing).len();
    assert!(size(Packing::Small) < size(Packing::Fast));
    for (name, opponent) in &set.opponents {
        let [fast, small] = [Packing::Fast, Packing::Small].map(|it| compiled.opponent(name, it));
        assert!(small.len() <= fast.len(), "{name}");
        for frame in compiled.frames.iter().positions(|it| opponent.frames.contains_key(it)) {
            let [fast, small] = [fast, small].map(|block| {
                let mut harness = blank.clone();
                harness.write(harness.symbol("OPPONENT").unwrap(), block).unwrap();
                harness.machine.registers.a = frame as u8;
                harness.call("show").unwrap();
                screen(&harness)
            });
            assert!(fast == small, "frame {frame} of {name}");
        }
    }
}

#[test]
fn a_fast_move_is_drawn_sooner_and_looks_the_same() {
    let text = fs::read(format!("{ROOT}/{HERO}")).unwrap();
    let mut set = Set::load(&Folder::new(ROOT), HERO, &text).unwrap();
    let drink = set.moves.get_index_of("drink").unwrap();
    let is_drunk = |&frame: &usize| set.moves[drink].contains(&Step::Show(frame));
    let frame = (0..set.frames.len()).rfind(is_drunk).unwrap();
    let [small, fast] = [vec![], vec![drink]].map(|fast| {
        set.fast = fast;
        let compiled = Compiled::new("ours", &set).unwrap();
        let mut harness = harness(&compiled);
        harness.machine.registers.a =
            compiled.frames.iter().position(|&it| it == frame).unwrap() as u8;
        (harness.call("show.own").unwrap(), screen(&harness))
    });
    assert!(fast.0 < small.0 && fast.1 == small.1);
}

fn harness(compiled: &Compiled) -> Harness {
    let files = [("main.asm", PROGRAM), ("ours.inc", &compiled.include), ("hero.ron", EMPTY_SET)];
    let (_root, project) = project_with(&files, "");
    Harness::new(Machine::all_ram(), project.unwrap().link(None).unwrap().program).unwrap()
}

fn screen(harness: &Harness) -> Vec<u8> {
    harness.machine.ram()[hardware::screen::BASE.into()..].to_vec()
}
