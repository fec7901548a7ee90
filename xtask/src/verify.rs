//! The checks that need files which cannot be distributed with this repository.

mod graphics;
mod play;
mod smallest;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use image::GrayImage;
use miette::{Context, IntoDiagnostic, Result, ensure};

use crate::tool::{self, Tool};

/// An Apple II byte shows seven pixels, and `--narrow drop` loses the last.
const APPLE_PIXELS_PER_BYTE: u32 = 7;
const KEPT_PIXELS_PER_BYTE: u32 = 6;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Holds apple2/ (the game's Images and Levels), apple2-rooms/ (its rooms as it draws them)
    /// and pngsuite/ (Willem van Schaik's PngSuite). If apple2/ has the game's Source too, the
    /// recordings in apple2-play/ are replayed
    #[arg(default_value_os_t = Options::default().data)]
    pub(crate) data: PathBuf,
}

impl Default for Options {
    fn default() -> Self {
        Self { data: tool::root().with_file_name("shared").join("data") }
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let tool = Tool::build()?;
    let scratch = tempfile::tempdir().into_diagnostic()?;
    let import = |narrow: &str| {
        let project = scratch.path().join(narrow);
        let mut command = tool.command(["import", "apple2", "--narrow", narrow, "-o"]);
        tool::run(command.arg(&project).arg(options.data.join("apple2"))).map(|()| project)
    };

    graphics::png_suite(&tool, &options.data.join("pngsuite"))?;
    let dropped = import("drop")?;
    graphics::characters(&tool, &dropped)?;

    let shots = scratch.path().join("shots");
    tool::run(tool.command(["shot", "-C"]).arg(dropped).arg("--all").arg(&shots))?;
    compare_rooms(&shots, &options.data.join("apple2-rooms"))?;
    let seamed = import("seam")?;
    play::check(&tool, &seamed, &options.data)?;
    tool::run(tool.command(["check", "-C"]).arg(&seamed))?;
    let redraw = tool::root().join("asm/tests/redraw.ron");
    tool::run(tool.command(["test", "-C"]).arg(&seamed).arg(redraw))?;
    smallest::check(&tool, &seamed)
}

fn compare_rooms(shots: &Path, originals: &Path) -> Result<()> {
    let (drawn, expected) = (file_names(shots)?, file_names(originals)?);
    ensure!(!expected.is_empty(), "there are no pictures in {}", originals.display());
    let mut faults = 0;
    for name in &expected {
        let fault = if drawn.contains(name) {
            difference(&open(&shots.join(name))?, &open(&originals.join(name))?)
        } else {
            Some("was not drawn".to_owned())
        };
        if let Some(fault) = fault {
            eprintln!("{} {fault}", name.display());
            faults += 1;
        }
    }
    ensure!(faults == 0, "{faults} of {} rooms differ from the original's", expected.len());
    println!("All {} rooms equal the original's.", expected.len());
    Ok(())
}

fn difference(shot: &GrayImage, original: &GrayImage) -> Option<String> {
    let size = (original.width() / APPLE_PIXELS_PER_BYTE * KEPT_PIXELS_PER_BYTE, original.height());
    if shot.dimensions() != size {
        return Some(format!("measures {:?}, not {size:?}", shot.dimensions()));
    }
    let mut wrong = shot.enumerate_pixels().filter(|&(x, y, pixel)| {
        (pixel[0] > 0) != (original.get_pixel(x + x / KEPT_PIXELS_PER_BYTE, y)[0] > 0)
    });
    let (x, y, _) = wrong.next()?;
    Some(format!("differs in {} pixels, first at ({x}, {y})", 1 + wrong.count()))
}

fn file_names(folder: &Path) -> Result<BTreeSet<OsString>> {
    let names = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
    names.into_diagnostic().with_context(|| format!("cannot list {}", folder.display()))
}

fn open(path: &Path) -> Result<GrayImage> {
    let picture = image::open(path)
        .into_diagnostic()
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(picture.into_luma8())
}
