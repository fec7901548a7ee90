use std::fs;
use std::path::Path;
use std::process::Command;

use gfx::{Picture, ReadOptions};
use tempfile::TempDir;

fn picture(text: &str) -> Picture {
    text.parse().unwrap()
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hero.png"), picture("#.-##. .#--#-").to_png()).unwrap();
    folder
}

/// The exit status and the messages.
fn gfx(folder: &TempDir, arguments: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
    let ended = command.arg("gfx").args(arguments.split(' ')).current_dir(folder).output().unwrap();
    (ended.status.code().unwrap(), String::from_utf8(ended.stderr).unwrap())
}

fn succeed(folder: &TempDir, arguments: &str) {
    assert_eq!(gfx(folder, arguments), (0, String::new()), "{arguments}");
}

fn read(folder: &TempDir, path: impl AsRef<Path>) -> Picture {
    Picture::read(&fs::read(folder.path().join(path)).unwrap(), &ReadOptions::default()).unwrap()
}

#[test]
fn tiles_come_back_as_they_were_in_both_packed_formats() {
    for options in ["--clocks 0", "--format background", "--budget 100 --weight hero_1=9"] {
        let folder = folder();
        succeed(&folder, &format!("encode hero.png --grid 3x2 -o set.gfx {options}"));
        succeed(&folder, "decode set.gfx -o out --sheet sheet.png");
        assert_eq!(read(&folder, "out/000.png"), picture("#.- .#-"));
        assert_eq!(read(&folder, "out/001.png"), picture("##. -#-"));
        assert!(image::open(folder.path().join("sheet.png")).is_ok());
    }
}

#[test]
fn an_include_file_names_each_image() {
    let folder = folder();
    succeed(&folder, "encode hero.png --rect head=1,0,4,2 --origin -2,1 -o parts.inc");
    let text = fs::read_to_string(folder.path().join("parts.inc")).unwrap();
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in ["head_width equ 4", "head_left equ 2", "section graphics.parts.images", "head: db"]
    {
        assert!(words.contains(part), "{text}");
    }
}

#[test]
fn plain_bytes_decode_once_their_format_is_given() {
    let folder = folder();
    succeed(&folder, "encode hero.png --format bitmap -o hero.bin");
    assert!(gfx(&folder, "decode hero.bin -o out").1.contains("not a file of packed graphics"));
    succeed(&folder, "decode hero.bin --format bitmap --columns 1 -o out");
    assert_eq!(read(&folder, "out/000.png"), picture("#..##. .#..#."));
}

#[test]
fn a_packed_screen_comes_back() {
    let folder = folder();
    let title = picture(&format!("{} {}", "#.".repeat(144), "#..".repeat(96)));
    fs::write(folder.path().join("title.png"), title.to_png()).unwrap();
    succeed(&folder, "encode title.png --format bitmap --packed -o title.bin");
    succeed(&folder, "decode title.bin --format bitmap --packed -o out");
    assert_eq!(read(&folder, "out/000.png"), title);
}

#[test]
fn a_contact_sheet_stops_at_a_sane_height() {
    let folder = folder();
    let mut sheet = Picture::filled(512, 512, gfx::Pixel::Transparent);
    sheet.set(0, 0, gfx::Pixel::Lit);
    fs::write(folder.path().join("big.png"), sheet.to_png()).unwrap();
    let pairs = (0..40).map(|it| format!(" --rect wide{it}=0,0,512,1 --rect tall{it}=0,0,1,512"));
    succeed(&folder, &format!("encode big.png -o s.gfx --sheet s.png{}", String::from_iter(pairs)));
    assert!(image::image_dimensions(folder.path().join("s.png")).unwrap().1 < 12_000);
}

#[test]
fn bad_input_is_named_and_leaves_files_whole() {
    let folder = folder();
    fs::write(folder.path().join("notes.png"), "text").unwrap();
    fs::write(folder.path().join("set.gfx"), "earlier").unwrap();
    for (arguments, status, message) in [
        ("encode hero.png notes.png -o set.gfx", 1, "notes.png: not a readable"),
        ("encode hero.png --budget 1 -o set.gfx", 1, "over the budget of 1"),
        ("encode hero.png -o set.gfx --sheet hero.png", 1, "hero.png"),
        ("encode hero.png -o set.gfx --sheet ./set.gfx", 1, "set.gfx"),
        ("encode hero.png -o hero.png", 1, "hero.png"),
        ("encode hero.png --grid 3 -o set.gfx", 2, "such as 24x48"),
    ] {
        let (ended, text) = gfx(&folder, arguments);
        assert!(ended == status && text.contains(message), "{arguments}: {ended} {text}");
        assert_eq!(fs::read(folder.path().join("set.gfx")).unwrap(), b"earlier");
        assert_eq!(read(&folder, "hero.png").width(), 6);
    }
}
