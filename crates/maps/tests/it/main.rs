mod cells;
mod collisions;
mod converting;
mod drawing;
mod manual;
mod refusals;
mod scene;
mod times;

use std::fs;
use std::io::Cursor;

use emulator::Machine;
use image::{ImageFormat, Rgba, RgbaImage};
use project::{AssetKinds, Folder, MANIFEST, Project, Settings};
use runner::Harness;
use tempfile::TempDir;

type File = (String, Vec<u8>);

fn file(path: &str, contents: impl Into<Vec<u8>>) -> File {
    (path.to_owned(), contents.into())
}

/// A project whose program is `main.asm`, with further `keys` in its manifest.
fn open(keys: &str, files: &[File]) -> (TempDir, miette::Result<Project>) {
    let manifest = format!(r#"(programs: {{"main": (source: "main.asm")}}, {keys})"#);
    let root = TempDir::new().unwrap();
    for (path, contents) in files.iter().chain([&file(MANIFEST, manifest)]) {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    let settings = Settings::quiet(AssetKinds(&[graphics::KIND, maps::KIND]));
    let project = Project::open(&Folder::new(root.path()), settings);
    (root, project)
}

/// The program with the sections of `labels`, in a machine whose other memory is noise.
fn harness(project: &Project, labels: &str) -> Harness {
    let keep = labels.split_whitespace().map(String::from).collect();
    let linked = project.link_keeping(None, keep).unwrap_or_else(|it| panic!("{}", message(&it)));
    Harness::new(runner::scramble(Machine::all_ram(), 1), linked.program).unwrap()
}

/// An error with its causes, and with those that it lists.
fn message(error: &miette::Report) -> String {
    let mut text = String::new();
    miette::NarratableReportHandler::new().render_report(&mut text, error.as_ref()).unwrap();
    text
}

fn png(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Vec<u8> {
    let pixel = |x: u32, y: u32| Rgba(pixel(x as usize, y as usize));
    let mut file = Cursor::new(Vec::new());
    let image = RgbaImage::from_fn(width as u32, height as u32, pixel);
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}
