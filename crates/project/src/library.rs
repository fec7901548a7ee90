//! The assembly library: the repository's `asm` folder, which travels inside the tool.

use std::io;

use include_dir::{Dir, include_dir};
use miette::Report;

pub(crate) static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../asm");

/// The files behind `include "hw/..."`, `"lib/..."` and the like.
#[derive(Clone, Copy, Debug)]
pub struct Library;

impl asm::Files for Library {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match path {
            model::INCLUDE_NAME => Ok(model::include().into_bytes()),
            "level/layout.inc" => Ok(level::ram::include().into_bytes()),
            _ => Ok(FOLDER.get_file(path).ok_or(io::ErrorKind::NotFound)?.contents().to_vec()),
        }
    }
}

impl tape::Loaders for Library {
    fn assemble(
        &self,
        path: &str,
        address: u16,
        constants: &[(&str, usize)],
    ) -> Result<tape::Loader, Report> {
        let options = asm::Options {
            defines: constants
                .iter()
                .map(|&(name, value)| (name.to_owned(), value as i64))
                .collect(),
            regions: vec![asm::Region { name: "ram".to_owned(), ranges: vec![address..=u16::MAX] }],
            ..asm::Options::default()
        };
        let program = asm::assemble(path, self, &options)?;
        Ok(tape::Loader { entry: program.entry.unwrap_or(address), bytes: program.image.bytes })
    }
}
