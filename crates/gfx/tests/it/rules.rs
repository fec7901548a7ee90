//! What the build refuses, because it would be drawn wrongly.

use fastrand::Rng;

use crate::art::{convert, convert_files, figures, picture};
use crate::rig::assemble;

/// `keep` stands for what the program refers to. An empty `refusal` means that it is built.
fn check(source: &str, keep: &str, refusal: &str) {
    let errors = assemble(source, keep).err().unwrap_or_default();
    assert!(
        errors.contains(refusal) && errors.is_empty() == refusal.is_empty(),
        "{keep}: {errors}"
    );
}

fn set(name: &str, art: &str) -> String {
    let files = format!("files: [\"{name}_0.png\"]");
    let set = convert_files(&files, &[picture(art).to_png()]).unwrap();
    // Several sets stand in one file here.
    set.include(name).unwrap().replace(" once\n", "\n")
}

const LIBRARY: &str = " include \"lib/sprite.asm\"\n";

#[test]
fn a_set_needs_its_book_or_an_equal_one() {
    let sets = [set("solid", ".##."), set("other", ".#."), set("bare", "#-#")].concat();
    for source in [format!("{LIBRARY}{sets}"), format!("{sets}{LIBRARY}")] {
        let drawing = |rest, refusal| check(&source, &format!("sprite_draw {rest}"), refusal);
        drawing("sprite_use_book other_book solid_0 other_0", "");
        drawing("sprite_use_book solid_book bare_book solid_0 bare_0", "");
        drawing("sprite_use_book solid_book bare_0", "call sprite_use_book with bare_book");
        drawing("sprite_use_book bare_book other_0", "call sprite_use_book with other_book");
        drawing("solid_book solid_0", "call sprite_use_book with solid_book");
    }
    check(&sets, "bare_0", "");
}

#[test]
fn each_format_of_sprites_needs_its_own_routines() {
    let compact_library = format!("SPRITE_COMPACT equ 1\n{LIBRARY}");
    let compact = |count| {
        let set = convert("format: Compact", &figures(&mut Rng::with_seed(1), 30, 50, count));
        set.unwrap().include("cast").unwrap()
    };
    let (small, large) = (compact(2), compact(150));
    for (library, set, keep, refusal) in [
        (LIBRARY, &small, "a0", "write `SPRITE_COMPACT equ 1`"),
        (&compact_library, &set("solid", ".#."), "solid_0", "convert it to the format Compact"),
        (&compact_library, &small, "a0", ""),
        (&compact_library, &large, "a0", "call sprite_use_book with cast_book"),
        (&compact_library, &large, "a0 cast_book sprite_use_book", ""),
        (&compact_library, &large, "a0 cast_book sprite_use_aligned_book", ""),
    ] {
        check(&format!("{library}{set}"), &format!("sprite_draw {keep}"), refusal);
    }
}

#[test]
fn smaller_tables_refuse_what_they_cannot_draw() {
    let keep = "sprite_draw sprite_use_book set_book a0";
    let source = |define: &str, options| {
        let set = convert(options, &[picture("----.####.")]).unwrap().include("set").unwrap();
        let code = " section main\n ret\n section turn\nturn: mvi a, SPRITE_MIRRORED\n ret\n";
        format!("{set}{define}\n{LIBRARY}{code}")
    };
    check(&source("SPRITE_NO_SHIFT equ 1", ""), keep, "SPRITE_NO_SHIFT would misplace `a0`");
    check(&source("SPRITE_NO_SHIFT equ 1", "byte_aligned: true"), keep, "");
    check(&source("SPRITE_NO_SHIFT equ 0", ""), keep, "");
    check(&source("SPRITE_NO_MIRROR equ 1", ""), keep, "");
    check(&source("SPRITE_NO_MIRROR equ 1", ""), "turn", "the program uses SPRITE_MIRRORED");
    check(&source("SPRITE_NO_MIRROR equ 0", ""), "turn", "");
}

#[test]
fn fixed_places_lie_on_the_screen() {
    let too_long = format!("text_centred 0, \"{}\"", "x".repeat(49));
    for (line, refusal) in [
        ("text_at 47, 248, \"x\"", ""),
        ("text_at 47, 0, \"xy\"", "off the right"),
        ("screen_size 64, 256", ""),
        ("screen_at h, 100, 0", "a column is 0 to 63"),
        ("screen_at h, 0, -1", "a line is 0 to 255"),
        ("screen_size 72, 8", "a width is 1 to 64"),
        ("screen_size 1, 257", "a height is at most 256"),
        ("text_at 0, 249, \"x\"", "off the bottom"),
        (&too_long, "wider than the screen"),
    ] {
        check(
            &format!(" include \"lib/text.asm\"\n section main\nmain: {line}\n ret\n"),
            "main",
            refusal,
        );
    }
}

#[test]
fn a_time_that_cannot_be_kept_is_named() {
    let warnings = |clocks| Vec::from_iter(convert(clocks, &[picture("#")]).unwrap().warnings());
    assert!(warnings("clocks: 0").is_empty() && warnings("clocks: 9000").is_empty());
    assert!(warnings("clocks: 100")[0].to_string().contains("the fastest drawing of `a0`"));
}
