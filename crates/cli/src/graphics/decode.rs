//! `pmd85 gfx decode`.

use std::path::PathBuf;

use gfx::{Converted, Format};
use hardware::screen;
use miette::WrapErr;
use project::disk::{self, Seal};

use super::values;
use crate::console::status;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pmd85 gfx decode frames.gfx -o frames --sheet costs.png
  pmd85 gfx decode title.bin --format colorace -o title")]
pub(crate) struct Decode {
    /// A binary file that `gfx encode` wrote
    file: PathBuf,
    /// The folder for 000.png, 001.png and so on
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also write a contact sheet that shows what each image costs
    #[arg(long, value_name = "PNG", conflicts_with = "format")]
    sheet: Option<PathBuf>,
    /// Read plain video bytes, which do not say what they are
    #[arg(long, value_parser = values::bitmap_format())]
    format: Option<Format>,
    /// Their bytes to a line [default: 48, or 64 for a dump of the whole video memory]
    #[arg(long, value_name = "N", requires = "format")]
    columns: Option<usize>,
    /// They are in ZX0, as `gfx encode --packed` writes them
    #[arg(long, requires = "format", conflicts_with = "columns")]
    packed: bool,
}

impl Decode {
    pub(super) fn run(self) -> miette::Result<()> {
        let file = disk::read(&self.file)?;
        let outputs = self
            .decode(&file)
            .wrap_err_with(|| format!("cannot decode {}", self.file.display()))?;
        let count = outputs.len();
        let sealed = outputs.into_iter().map(|(path, png)| (path, Seal::picture(png)));
        disk::write_all(sealed, &[&self.file])?;
        status!("{}: {count} files", self.output.display());
        Ok(())
    }

    fn decode(&self, file: &[u8]) -> Result<Vec<(PathBuf, Vec<u8>)>, gfx::DecodeError> {
        let path = |name: &str| self.output.join(format!("{name}.png"));
        if let Some(format) = self.format {
            let is_dump = file.len() == screen::SIZE;
            let usual = if is_dump { screen::LINE_STRIDE } else { screen::COLUMNS };
            let png = if self.packed {
                gfx::packed_bitmap_to_png(file, format)?
            } else {
                gfx::bitmap_to_png(file, self.columns.unwrap_or(usual), format)?
            };
            return Ok(vec![(path("000"), png)]);
        }
        let converted = Converted::from_file(file)?;
        let images = converted.images().map(|image| (path(image.name), image.picture.to_png()));
        Ok(images.chain(self.sheet.clone().map(|path| (path, converted.contact_sheet()))).collect())
    }
}
