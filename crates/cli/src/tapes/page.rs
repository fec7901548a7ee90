//! A tape as a web page.

use std::path::{Path, PathBuf};

use hardware::Model;
use miette::{Context, Result, ensure};
use project::disk::{self, Seal};
use tape::{Format, Tape};
use web_page::{Medium, Options, Page, Program};

use super::cannot_write;
use crate::console::outln;

#[derive(clap::Args, Default, PartialEq)]
pub(super) struct PageOptions {
    /// 1, 2, 2a or 3 [default: 2a]
    #[arg(long)]
    model: Option<Model>,
    /// Where the program starts, in hexadecimal [default: its first byte]
    #[arg(long, value_name = "ADDRESS", value_parser = hardware::hex_address)]
    entry: Option<u16>,
    /// A RON file with the title, the key help and the controls, as under `page` in a manifest
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
}

impl PageOptions {
    pub(super) fn write(&self, tape: &Tape, input: &Path, output: &Path) -> Result<()> {
        let options = self.page.as_deref().map(read_options).transpose()?.unwrap_or_default();
        let file = tape.write(Format::Ptp).with_context(|| cannot_write(output))?;
        let medium = Medium::Tape { file, jump: self.entry };
        let program = Program { model: self.model.unwrap_or_default(), medium };
        let name = output.file_stem().unwrap_or_default().to_string_lossy();
        let page = Page::new(&name, &program, &options).with_context(|| cannot_write(output))?;
        let inputs: Vec<_> = self.page.as_deref().into_iter().chain([input]).collect();
        disk::write(output, &Seal::Markup.apply(&*page.html), &inputs)?;
        outln!("{}: {page}", output.display());
        Ok(())
    }

    pub(super) fn ensure_unused(&self) -> Result<()> {
        ensure!(
            *self == Self::default(),
            "--model, --entry and --page apply to a web page, and the output is none"
        );
        Ok(())
    }
}

fn read_options(path: &Path) -> Result<Options> {
    Ok(ron_file::parse(&path.to_string_lossy(), &disk::read(path)?)?)
}
