//! A project with kinds of its own, from its files to the screen.

use std::fs;
use std::process::Command;

use gfx::{Picture, Pixel};
use tempfile::TempDir;

const MANIFEST: &str = r#"(
    programs: {"game": (source: "main.asm")},
    tile_kinds: {
        "Coin": (glyph: 'o', item: true, animation: Cycle(states: 3, frames: 2)),
        "Lamp": (glyph: 'L', animation: Routine("lamp_blink")),
    },
    tile_sets: {"plain": (source: "set.ron", ALLOWANCE)},
    levels: ["level.ron"],
)"#;

/// Each picture is a lit line of so many pixels. The gate has a look for its very first step.
const TILE_SET: &str = r#"(edge: 4, kinds: {
    Empty: (),
    Floor: (),
    Opener: (),
    Coin: (a: [ByState([("0", [Draw("1", 0, 9)]), ("1", [Draw("2", 0, 9)]), ("2", [Draw("3", 0, 9)])])]),
    Lamp: (b: [ByState([("0", [Draw("4", 0, 9)]), ("1", [Draw("5", 0, 9)])])]),
    Gate: (a: [ByState([("0-187", [Draw("1", 0, 9)]), ("237", [Draw("6", 0, 9)])])]),
})"#;

const LEVEL: &str = r#"(
    tile_set: "plain",
    start: (room: 1, row: 1, column: 0, facing: Right),
    legend: {'2': Tile(Coin, 2), 'G': Gate, 'g': Opener("G")},
    rooms: {1: (rows: ["          ", "o2L_Gg____", "          "])},
)"#;

const SOURCE: &str = r#"
        include "background/background.asm"
        include "mover/mover.asm"
        include "lib/system.asm"

        section main
start:  call    system_init
        xra     a
        call    level_load
        lxi     h, tiles_plain
        call    background_use_set
        call    mover_reset
        mvi     a, 1
        call    background_enter
        call    mover_enter
        lxi     b, 1 * 256 + 15
        call    mover_tread
entered:
        mvi     a, 3
        call    play
moved:  lxi     b, 1 * 256 + 10
        call    take_item
        lxi     b, 1 * 256 + 12
        call    take_item
        mvi     a, 45
        call    play
taken:  hlt

play:   push    psw
        call    mover_step
        call    background_redraw
        pop     psw
        dcr     a
        jnz     play
        ret

take_item:
        call    mover_kind
        call    mover_traits
        ani     TRAIT_ITEM
        rz
        mvi     e, KIND_FLOOR
        xra     a
        jmp     mover_put

slab_seen:
        ret

lamp_blink:
        xri     1
        call    mover_show
        jmp     lamp_blink

        end     start
"#;

/// Line 9 of the middle row, counted from the top of the room.
const LINE: usize = 4 + 2 * 64 - 1 - 9;

fn project(manifest: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("build")).unwrap();
    let texts = [
        ("build/project.ron", manifest),
        ("set.ron", TILE_SET),
        ("level.ron", LEVEL),
        ("main.asm", SOURCE),
    ];
    for (name, text) in texts {
        fs::write(folder.path().join(name), text).unwrap();
    }
    for width in 1..=6 {
        let png = Picture::filled(width, 1, Pixel::Lit).to_png();
        fs::write(folder.path().join(format!("{width}.png")), png).unwrap();
    }
    folder
}

/// Gives what it says on standard error if it fails.
fn pmd85(folder: &TempDir, arguments: &str) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

/// The lit pixels in `LINE` of the first five cells, in the room at `(left, top)` of a picture.
fn widths(folder: &TempDir, png: &str, (left, top): (usize, usize)) -> [usize; 5] {
    let picture = image::open(folder.path().join(png)).unwrap().into_luma8();
    let is_lit = |&x: &usize| picture[((left + x) as u32, (top + LINE) as u32)].0[0] > 127;
    std::array::from_fn(|cell| (24 * cell..24 * (cell + 1)).filter(is_lit).count())
}

#[test]
fn custom_kinds_are_drawn_moved_and_picked_up() {
    for allowance in ["", "allowance: 2000"] {
        let folder = project(&MANIFEST.replace("ALLOWANCE", allowance));
        let at = |label: &str| {
            pmd85(&folder, &format!("run --headless --break {label} --screenshot {label}.png"))
                .unwrap();
            widths(&folder, &format!("{label}.png"), (24, 24))
        };
        assert_eq!(at("entered"), [1, 3, 0, 4, 1]);
        assert_eq!(at("moved"), [2, 1, 0, 5, 1]);
        assert_eq!(at("taken"), [0, 3, 0, 4, 6]);

        pmd85(&folder, "level map level.ron --plain -o map.png").unwrap();
        assert_eq!(widths(&folder, "map.png", (0, 0)), [1, 3, 0, 4, 1]);
    }
}

#[test]
fn faults_point_into_the_manifest_and_the_tile_set() {
    let fault = |from, to| {
        let manifest = MANIFEST.replace("ALLOWANCE", "").replace(from, to);
        pmd85(&project(&manifest), "level check").unwrap_err()
    };
    let text = fault("'L'", "'o'");
    assert!(
        text.contains("'o' stands for the coin already") && text.contains("project.ron:5:"),
        "{text}"
    );
    let text = fault("\"Lamp\"", "\"Lump\"");
    assert!(text.contains("did you mean `Lump`?") && text.contains("set.ron:6:5"), "{text}");
}
