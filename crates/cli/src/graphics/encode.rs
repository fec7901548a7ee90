//! `pmd85 gfx encode`.

use std::path::PathBuf;

use gfx::{BookChoice, Clashes, Colour, Cut, Format, Graphics, Origin, Rect};
use itertools::Itertools;
use miette::Report;
use project::disk::{self, Seal};

use super::values;
use crate::console::{self, status};

const READING: &str = "Reading colours";
const CUTTING: &str = "Cutting and shaping";
const SPRITES: &str = "Sprites";
const BACKGROUND: &str = "Background images";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 gfx encode hero.png --grid 24x48 --outline -o hero.inc
  pmd85 gfx encode frames/*.png -o frames.gfx --sheet costs.png
  pmd85 gfx encode frames/*.png --format compact -o hero.inc
  pmd85 gfx encode tiles/*.png --budget 3000 --weight wall=40 -o tiles.gfx
  pmd85 gfx encode title.png --format colorace -o title.bin")]
pub(crate) struct Encode {
    /// The image files: PNG, BMP, GIF or Aseprite
    #[arg(required = true, value_name = "PNG")]
    files: Vec<PathBuf>,
    /// Assembly source if it ends in .inc or .asm, else a binary file
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to convert to [default: sprites, or background if there is a budget]
    #[arg(long, value_parser = values::format())]
    format: Option<Format>,
    /// Also write a contact sheet that shows what each image costs
    #[arg(long, value_name = "PNG")]
    sheet: Option<PathBuf>,
    /// Store a picture as wide as the screen in ZX0, to be unpacked straight onto it
    #[arg(long)]
    packed: bool,
    /// Make a font of a grid of bitmaps: the character of each, in reading order
    #[arg(long, value_name = "TEXT", requires = "grid", allow_hyphen_values = true)]
    charset: Option<String>,

    /// A colour that counts as transparent, such as FF00FF
    #[arg(long, value_name = "COLOUR", help_heading = READING)]
    transparent: Option<Colour>,
    /// Light the pixels whose luma is at least this, 0 to 255
    #[arg(long, value_name = "LUMA", help_heading = READING)]
    threshold: Option<u8>,
    /// Render shades as patterns
    #[arg(long, help_heading = READING)]
    dither: bool,
    /// The art was saved this many times larger
    #[arg(long, value_name = "N", help_heading = READING)]
    scale: Option<usize>,
    /// What becomes of a cell with more than one colour; a refusal marks it in OUT.clashes.png
    #[arg(long, value_parser = values::clashes(), default_value = "refuse", help_heading = READING)]
    clashes: Clashes,

    /// Cut each file into equal tiles
    #[arg(long, value_name = "WxH", value_parser = values::size, help_heading = CUTTING)]
    grid: Option<(usize, usize)>,
    /// Names for the tiles, in reading order
    #[arg(long, value_delimiter = ',', requires = "grid", help_heading = CUTTING)]
    names: Vec<String>,
    /// Cut out a named rectangle; may be repeated
    #[arg(long, value_name = "NAME=X,Y,W,H", value_parser = values::rectangle, conflicts_with = "grid", help_heading = CUTTING)]
    rect: Vec<(String, Rect)>,
    /// Take every frame of an animated GIF or PNG file
    #[arg(long, conflicts_with_all = ["grid", "rect"], help_heading = CUTTING)]
    frames: bool,
    /// The point that an image is placed by: X,Y, top-left, centre, bottom-left or bottom-centre
    #[arg(long, value_parser = values::origin, default_value = "top-left", allow_hyphen_values = true, help_heading = CUTTING)]
    origin: Origin,
    /// Add an unlit outline, and so one pixel on every side
    #[arg(long, help_heading = CUTTING)]
    outline: bool,
    /// Shrink each image to what is visible, keeping its origin
    #[arg(long, help_heading = CUTTING)]
    trim: bool,
    /// Store each image once for every 1, 2 or 3 pixels of a byte
    #[arg(long, value_name = "STEP", help_heading = CUTTING)]
    preshift: Option<usize>,

    /// The code book: the fixed one of outlined cells, or one fitted to the set
    #[arg(long, value_parser = values::book(), default_value = "auto", help_heading = SPRITES)]
    book: BookChoice,
    /// Merge the nearest cells if the set needs more than 256 codes
    #[arg(long, help_heading = SPRITES)]
    merge: bool,
    /// Pack a sprite only so far that it draws within this time; 0 is the fastest
    #[arg(long, help_heading = SPRITES)]
    clocks: Option<u32>,
    /// Make drawing at a multiple of six pixels need no shift
    #[arg(long, help_heading = SPRITES)]
    byte_aligned: bool,

    /// The bytes that the images may take; what is spare goes to drawing speed
    #[arg(long, value_name = "BYTES", help_heading = BACKGROUND)]
    budget: Option<usize>,
    /// How often an image is drawn; may be repeated
    #[arg(long, value_name = "NAME=N", value_parser = values::weight, help_heading = BACKGROUND)]
    weight: Vec<(String, u32)>,
}

impl Encode {
    pub(super) fn run(self) -> miette::Result<()> {
        if let Some((name, _)) = self.rect.iter().duplicates_by(|(name, _)| name).next() {
            miette::bail!("two rectangles are named `{name}`");
        }
        let absolute = |path| std::path::absolute(path).ok();
        if self.sheet.as_ref().is_some_and(|sheet| absolute(sheet) == absolute(&self.output)) {
            miette::bail!("the contact sheet would overwrite {}", self.output.display());
        }
        let contents: Vec<_> = self.files.iter().map(disk::read).try_collect()?;
        let converted = self.graphics().convert(&contents).map_err(|error| self.explain(error))?;
        converted.warnings().for_each(console::report);
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let (output, size) = if extension == "inc" || extension == "asm" {
            let name = self.output.file_stem().unwrap_or_default().to_string_lossy();
            (Seal::Assembly.apply(converted.include(&name)?), converted.size())
        } else {
            let file = converted.to_file()?;
            let size = file.len();
            (file, size)
        };
        let sheet =
            self.sheet.as_ref().map(|path| (path, Seal::picture(converted.contact_sheet())));
        disk::write_all([(&self.output, output)].into_iter().chain(sheet), &self.files)?;
        status!("{}: {} images in {size} bytes", self.output.display(), converted.images().len());
        Ok(())
    }

    /// Writes the picture of the fault, if it has one, and says where.
    fn explain(&self, error: gfx::Error) -> Report {
        let Some(picture) = error.picture().map(Vec::from) else { return error.into() };
        let path = self.output.with_extension("clashes.png");
        let note = match disk::write(&path, &Seal::picture(picture), &self.files) {
            Ok(()) => format!("{} marks the clashes", path.display()),
            Err(cause) => format!("the clashes cannot be marked: {cause}"),
        };
        Report::new(error).wrap_err(note)
    }

    fn graphics(&self) -> Graphics {
        let implied = if self.budget.is_some() { Format::Background } else { Format::Sprites };
        Graphics {
            files: self.files.iter().map(|path| path.display().to_string()).collect(),
            format: self.format.unwrap_or(implied),
            transparent: self.transparent,
            threshold: self.threshold,
            dither: self.dither,
            scale: self.scale,
            clashes: self.clashes,
            cut: match self.grid {
                Some((width, height)) => Cut::Grid { width, height, names: self.names.clone() },
                None if self.frames => Cut::Frames,
                None if self.rect.is_empty() => Cut::Whole,
                None => Cut::Rectangles(self.rect.iter().cloned().collect()),
            },
            cuts: Default::default(),
            origin: self.origin,
            outline: self.outline,
            trim: self.trim,
            preshift: self.preshift,
            book: self.book,
            merge: self.merge,
            clocks: self.clocks,
            byte_aligned: self.byte_aligned,
            budget: self.budget,
            weights: self.weight.iter().cloned().collect(),
            packed: self.packed,
            charset: self.charset.clone(),
        }
    }
}
