mod assumptions;
mod engine;
mod film;
mod loading;
mod packing;
mod programs;

use std::fs;

use gfx::{Picture, Pixel};
use miette::Diagnostic;
use moves::Set;
use project::{AssetKinds, Folder, MANIFEST, Project, Settings};
use tempfile::TempDir;

/// A folder with these files, and the pictures `0.png` to `9.png`.
fn folder_with(files: &[(&str, &str)]) -> (TempDir, Folder) {
    let root = TempDir::new().unwrap();
    fs::create_dir(root.path().join("build")).unwrap();
    for (path, text) in files {
        fs::write(root.path().join(path), text).unwrap();
    }
    for index in 0..10 {
        let pixel = |x, y| if (x * y + x) % 3 == 0 { Pixel::Lit } else { Pixel::Transparent };
        let picture = Picture::from_fn(4 + index, 20 - index, pixel);
        fs::write(root.path().join(format!("{index}.png")), picture.to_png()).unwrap();
    }
    let folder = Folder::new(root.path());
    (root, folder)
}

/// A project whose program is `main.asm`, and whose set `hero` is `hero.ron`.
fn project_with(files: &[(&str, &str)], budgets: &str) -> (TempDir, miette::Result<Project>) {
    let manifest = format!(
        r#"(programs: {{"main": (source: "main.asm")}}, moves: {{"hero": (source: "hero.ron")}},
            budgets: {{{budgets}}})"#
    );
    let (root, folder) = folder_with(&[files, &[(MANIFEST, &manifest)]].concat());
    (root, Project::open(&folder, Settings::quiet(AssetKinds(&[moves::KIND]))))
}

/// The set in `text`, whose opponent may be `rival.ron`.
fn load(text: &str, rival: &str) -> miette::Result<Set> {
    let (_root, folder) = folder_with(&[("rival.ron", rival)]);
    Set::load(&folder, "hero.ron", text.as_bytes())
}

/// Each fault as the text that it points at, and its message.
fn faults(error: &dyn Diagnostic) -> Vec<String> {
    if let Some(related) = error.related() {
        return related.flat_map(faults).collect();
    }
    let span = *error.labels().unwrap().next().unwrap().inner();
    let text = error.source_code().unwrap().read_span(&span, 0, 0).unwrap();
    vec![format!("{}: {error}", str::from_utf8(text.data()).unwrap())]
}
