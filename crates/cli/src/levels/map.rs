use std::path::PathBuf;

use itertools::Itertools;
use miette::{Result, miette};
use project::disk::{self, Seal};
use rooms::Manifest;
use rooms_level::{Level, MapStyle};
use rooms_tileset::{TileSet, Window};

use super::Home;
use crate::emulator::pictures::png_path;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 level map 12 -o keep.png
  pmd85 level map assets/levels/level03.ron --plain -o ossuary.png")]
pub(crate) struct Map {
    /// A level file, or the number of a level as the project builds it, after merging
    level: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "PNG", value_parser = png_path)]
    output: PathBuf,
    /// Leave out the gaps, the room numbers and the lines from plates to their targets
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    home: Home,
}

impl Map {
    pub(crate) fn run(self) -> Result<()> {
        let number = self.level.to_str().and_then(|text| text.parse().ok());
        let (folder, (level, set)) = if let Some(number) = number {
            let folder = self.home.find(None)?;
            let built = built(&Manifest::new(&super::open(&folder)?)?, number)?;
            (folder, built)
        } else {
            let folder = self.home.find(Some(&self.level))?;
            let setup = super::open(&folder)?;
            let manifest = Manifest::new(&setup)?;
            let source = super::read(&self.level, &manifest.kinds)?;
            let set = manifest.tile_set_for(&source)?;
            (folder, (source.level, set))
        };

        let style = if self.plain { MapStyle::Plain } else { MapStyle::Marked };
        let png = rooms_level::map(&level, style, set.cell_height(), |room| {
            set.compose(&Window::of(&level, room))
        });
        let mut inputs = folder.inputs();
        inputs.push(self.level);
        Ok(disk::write(self.output, &Seal::picture(png), &inputs)?)
    }
}

fn built(manifest: &Manifest, number: usize) -> Result<(Level, TileSet)> {
    let levels = manifest.built_levels()?;
    let numbers = levels.iter().map(|(number, _)| number).join(", ");
    let (_, level) = levels.into_iter().find(|(other, _)| *other == number).ok_or_else(|| {
        let help = format!("after merging, its levels are: {numbers}");
        miette!(help = help, "the project builds no level {number}")
    })?;
    let set = manifest.tile_set(&level.tile_set)?.expect("a built level has its tile set");
    Ok((level, set))
}
