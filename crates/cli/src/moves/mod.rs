//! `pmd85 moves`: look at a character's moves, and repaint his pictures.

use std::path::PathBuf;

use clap::ValueHint;
use gfx::{Colour, Picture, ReadError, ReadOptions};
use indexmap::IndexMap;
use miette::{Context, IntoDiagnostic, Result, miette};
use moves::{Film, FilmOptions, Opponent, Set, Sheet};
use project::disk::{self, Seal};
use project::{Folder, slashed};

use crate::console::outln;
use crate::emulator::pictures::{animation_path, has_extension, png_path};

const BACKGROUND: Colour = Colour([48, 64, 128]);
/// The colours of `Pixel::Unlit`, `Lit` and `Transparent`.
const PALETTE: &[u8] = [[0; 3], [255; 3], BACKGROUND.0].as_flattened();
/// A tick of the game, in the hundredths of a second that a GIF counts.
const TICK: u16 = 8;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Look at a character's moves, and repaint his pictures
    #[command(subcommand)]
    Moves(Verb),
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Verb {
    /// Draw moves as a strip of their ticks, or as an animation
    Draw(Draw),
    /// Put all the pictures of a character on one sheet, for a paint program
    Export(Export),
    /// Cut such a sheet up again, and replace the pictures that were repainted
    Import(Import),
}

#[derive(clap::Args)]
struct Character {
    /// A set of moves
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Take this opponent's frames
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 moves draw assets/moves/player.ron running_jump -o jump.gif
  pmd85 moves draw assets/moves/player.ron strike parry --opponent guard --boxes -o fight.png")]
pub(crate) struct Draw {
    #[command(flatten)]
    character: Character,
    /// The names of the moves [default: all]
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// A .png for a strip with a row for each move, or a .gif for an animation
    #[arg(short, long, value_name = "FILE", value_parser = animation_path)]
    output: PathBuf,
    /// Outline the box that collides
    #[arg(long)]
    boxes: bool,
    /// Enlarge the picture
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 moves export assets/moves/hero.ron -o hero.png
  pmd85 moves export assets/moves/hero.ron --opponent guard -o guard.png")]
pub(crate) struct Export {
    #[command(flatten)]
    character: Character,
    /// The sheet
    #[arg(short, long, value_name = "PNG", value_parser = png_path)]
    output: PathBuf,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 moves import assets/moves/hero.ron hero.png --force
  pmd85 moves import assets/moves/hero.ron --opponent guard guard.png --force")]
pub(crate) struct Import {
    #[command(flatten)]
    character: Character,
    /// The sheet that `export` has made of him
    #[arg(value_hint = ValueHint::FilePath)]
    sheet: PathBuf,
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Moves(Verb::Draw(command)) => command.run(),
            Self::Moves(Verb::Export(command)) => command.run(),
            Self::Moves(Verb::Import(command)) => command.run(),
        }
    }
}

impl Character {
    fn load(&self, folder: &Folder) -> Result<Set> {
        let path = slashed(&self.file.to_string_lossy());
        Set::load_draft(folder, &path, &folder.read(&path)?)
    }

    fn opponent<'a>(&self, set: &'a Set) -> Result<Option<&'a Opponent>> {
        let index = self.opponent.as_ref().map(|name| find("opponent", name, &set.opponents));
        Ok(index.transpose()?.map(|index| &set.opponents[index]))
    }
}

impl Export {
    fn run(self) -> Result<()> {
        let folder = Folder::default();
        let set = self.character.load(&folder)?;
        let sheet = Sheet::new(&set, self.character.opponent(&set)?)?;
        let file = png(&sheet.draw(), 1).into_diagnostic()?;
        Ok(disk::write(self.output, &Seal::picture(file), &folder.inputs())?)
    }
}

impl Import {
    fn run(self) -> Result<()> {
        let set = self.character.load(&Folder::default())?;
        let sheet = Sheet::new(&set, self.character.opponent(&set)?)?;
        let options = ReadOptions { transparent: Some(BACKGROUND), ..ReadOptions::default() };
        let painted = Picture::read(&disk::read(&self.sheet)?, &options);
        let help = "paint in white, without smoothing, and rub out with the background's colour";
        let painted = painted.map_err(|cause| match cause {
            ReadError::ThirdColour { .. } => miette!(help = help, "{cause}"),
            _ => cause.into(),
        });
        let changes = painted.and_then(|painted| sheet.changes(&painted));
        let changes = changes.with_context(|| format!("cannot import {}", self.sheet.display()))?;
        let files = changes.iter().map(|(path, picture)| (path, picture.to_png()));
        disk::write_all(files, &[&self.sheet])?;
        outln!("Pictures replaced: {}.", changes.len());
        Ok(())
    }
}

impl Draw {
    fn run(self) -> Result<()> {
        let folder = Folder::default();
        let set = self.character.load(&folder)?;
        let moves = match &self.moves[..] {
            [] => (0..set.moves.len()).collect(),
            names => {
                names.iter().map(|it| find("move", it, &set.moves)).collect::<Result<Vec<_>>>()?
            }
        };
        let opponent = self.character.opponent(&set)?;
        let film = Film::new(&set, &moves, FilmOptions { opponent, boxes: self.boxes });
        let file = if has_extension(&self.output, "gif") {
            gif(&film.stills()?, self.scale.into())?
        } else {
            png(&film.strip()?, self.scale.into()).into_diagnostic()?
        };
        Ok(disk::write(self.output, &Seal::picture(file), &folder.inputs())?)
    }
}

fn find<T>(what: &str, name: &str, known: &IndexMap<String, T>) -> Result<usize> {
    known.get_index_of(name).ok_or_else(|| {
        let help = ron_file::suggestion(name, known.keys().map(String::as_str));
        miette!(help = help, "the set has no {what} `{name}`")
    })
}

fn png(picture: &Picture, scale: usize) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let [width, height] = [picture.width(), picture.height()].map(|side| (side * scale) as u32);
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indices(picture, scale))?;
    writer.finish()?;
    Ok(file)
}

fn gif(stills: &[Picture], scale: usize) -> Result<Vec<u8>> {
    let side = |pixels: usize| {
        u16::try_from(pixels * scale).map_err(|_| miette!("the move goes too far for a GIF"))
    };
    let (width, height) = (side(stills[0].width())?, side(stills[0].height())?);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, PALETTE).into_diagnostic()?;
    encoder.set_repeat(gif::Repeat::Infinite).into_diagnostic()?;
    for still in stills {
        let frame = gif::Frame::from_indexed_pixels(width, height, indices(still, scale), None);
        encoder.write_frame(&gif::Frame { delay: TICK, ..frame }).into_diagnostic()?;
    }
    encoder.into_inner().into_diagnostic()
}

fn indices(picture: &Picture, scale: usize) -> Vec<u8> {
    let width = picture.width() * scale;
    let mut indices = vec![0; width * picture.height() * scale];
    for (line, enlarged) in picture.lines().zip(indices.chunks_mut(width * scale)) {
        enlarged.chunks_mut(scale).zip(line).for_each(|(it, &pixel)| it.fill(pixel as u8));
        (1..scale).for_each(|copy| enlarged.copy_within(..width, copy * width));
    }
    indices
}
