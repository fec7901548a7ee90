//! Folders of pictures, clashes and loading pictures.

use image::{Rgb, RgbImage};

use crate::Sandbox;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const PROGRAM: &str = " section main, at 0\nstay: jmp stay\n";

/// A picture whose first pixels have these colours, on black.
fn paint(sandbox: &Sandbox, name: &str, (width, height): (u32, u32), colours: &[[u8; 3]]) {
    let colour = |x, y| Rgb(*colours.get((y * width + x) as usize).unwrap_or(&[0; 3]));
    sandbox.write(name, "");
    RgbImage::from_fn(width, height, colour).save(sandbox.path(name)).unwrap();
}

fn with_set(fields: &str) -> Sandbox {
    let source = format!("{PROGRAM} dw art_table\n include \"graphics/art.inc\"\n");
    Sandbox::of(&source, "", &format!(r#"graphics: {{"art": (format: Rgb, {fields})}}"#))
}

/// The images of the set, in the order of their addresses.
fn images(sandbox: &Sandbox) -> Vec<String> {
    sandbox.ok("build");
    let map = sandbox.text("build/out/a.map");
    let names = map.lines().filter_map(|line| line.split_once("graphics.art.images."));
    names.map(|(_, name)| name.trim().to_owned()).collect()
}

#[test]
fn a_folder_or_a_pattern_gives_its_pictures_in_the_order_of_their_numbers() {
    let sandbox = with_set(r#"files: ["žlutá cesta"]"#);
    for name in ["Walk10.PNG", "walk2.bmp", "jump.png", ".hidden.png", "old/walk3.png"] {
        paint(&sandbox, &format!("žlutá cesta/{name}"), (1, 1), &[RED]);
    }
    sandbox.write("žlutá cesta/walk.txt", "notes");
    assert_eq!(images(&sandbox), ["jump", "walk2", "Walk10"]);
    sandbox.edit(
        "build/project.ron",
        "žlutá cesta",
        r#"žlutá cesta\\walk*", "žlutá cesta/j?mp.png"#,
    );
    assert_eq!(images(&sandbox), ["walk2", "Walk10", "jump"]);
    sandbox.edit("build/project.ron", "j?mp", "run*");
    assert!(sandbox.run("build", 1).contains("run*.png` has no file that ends in .png"));
}

#[test]
fn a_pattern_leads_through_folders_and_gives_each_file_once() {
    let sandbox = with_set(r#"files: ["art/z.png", "**/*.png"]"#);
    for name in ["art/z", "art/bat/a", "art/cat/old/b", "art/.old/c", "build/out/d"] {
        paint(&sandbox, &format!("{name}.png"), (1, 1), &[RED]);
    }
    assert_eq!(images(&sandbox), ["z", "a", "b"]);
    sandbox.edit("build/project.ron", "**/*.png", "art/?at/*");
    assert_eq!(images(&sandbox), ["z", "a"]);
    sandbox.edit("build/project.ron", "?at", "[at");
    assert!(sandbox.run("build", 1).contains("is no pattern"));
    sandbox.edit("build/project.ron", "[at", &"**/".repeat(40));
    assert!(sandbox.run("build", 1).contains("4096 folders"));
    sandbox.edit("build/project.ron", "art/**", &"**/".repeat(40));
    assert!(sandbox.run("build", 1).contains("64 parts"));
}

#[test]
fn a_new_file_in_a_folder_is_a_change() {
    let sandbox = with_set(r#"files: ["art"]"#);
    paint(&sandbox, "art/a.png", (1, 1), &[RED]);
    let old = std::time::SystemTime::UNIX_EPOCH;
    let _ = std::fs::File::open(sandbox.path("art")).and_then(|folder| folder.set_modified(old));
    let folder = project::Folder::new(sandbox.path(""));
    let settings = project::Settings::quiet(project::AssetKinds(&[graphics::KIND]));
    project::Project::open(&folder, settings).unwrap();
    assert!(!folder.has_changed());
    paint(&sandbox, "art/b.png", (1, 1), &[RED]);
    assert!(folder.has_changed());
}

#[test]
fn a_build_marks_clashes_until_they_are_resolved() {
    let sandbox = with_set(r#"files: ["a.png"]"#);
    paint(&sandbox, "a.png", (6, 1), &[RED, BLUE, BLUE]);
    let marked = sandbox.path("build/out/art.clashes.png");
    assert!(sandbox.run("check", 1).contains("colours clash") && !marked.exists());
    assert!(sandbox.run("build", 1).contains("build/out/art.clashes.png") && marked.exists());
    sandbox.edit("build/project.ron", "format: Rgb", "format: Rgb, clashes: Nearest");
    sandbox.ok("build");
    assert!(!marked.exists());

    let encode = "gfx encode a.png --format rgb -o b.bin";
    assert!(sandbox.run(encode, 1).contains("b.clashes.png marks"));
    assert_eq!(image::open(sandbox.path("b.clashes.png")).unwrap().width(), 24);
    sandbox.ok(&format!("{encode} --clashes nearest"));
    assert_eq!(sandbox.read("b.bin"), [0x87]);
}

#[test]
fn a_colour_picture_is_a_loading_picture_as_it_is() {
    let entry = r#"graphics: {"title": (files: ["title.png"], format: ColorAce)}"#;
    let tapes = [("title.png", ""), ("title", entry)].map(|(picture, rest)| {
        let sandbox = Sandbox::of(PROGRAM, &format!("picture: {picture:?}"), rest);
        paint(&sandbox, "title.png", (288, 256), &[[RED; 6], [BLUE; 6]].concat());
        sandbox.ok("build");
        sandbox.read("build/out/a.ptp")
    });
    assert!(tapes[0] == tapes[1]);
}

#[test]
fn the_clashes_of_a_loading_picture_are_marked() {
    let sandbox = Sandbox::of(PROGRAM, r#"picture: "art/title.png""#, "");
    paint(&sandbox, "art/title.png", (288, 256), &[RED, BLUE]);
    assert!(sandbox.run("build", 1).contains("build/out/title.clashes.png"));
    let marked = sandbox.path("build/out/title.clashes.png");
    assert!(marked.exists());
    sandbox.edit("build/project.ron", r#"picture: "art/title.png""#, "");
    sandbox.ok("build");
    assert!(!marked.exists());
}
