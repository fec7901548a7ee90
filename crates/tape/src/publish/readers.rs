//! The 8080 code that finds and reads numbered blocks, of which each medium has its own.
//!
//! A program is linked once, with the reader for the usual tape. For another medium those bytes are
//! replaced, so no program pays for a medium that it did not come on.

use hardware::Model;

use super::{Job, Refusal};
use crate::fast;

/// The section of a program that may differ from medium to medium.
pub const READER_SECTION: &str = "lib.tape";
pub(super) const WITHOUT_MODEL_1: (&str, usize) = ("TAPE_WITHOUT_MODEL_1", 1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reader {
    Usual,
    Fast,
    /// With the address of its first entry in the module.
    Module(usize),
}

impl Reader {
    /// What makes `lib/boot/reader.asm` this one.
    pub(super) fn constants(self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Usual => Vec::new(),
            Self::Fast => vec![
                ("FAST_BAUD", fast::BAUD as usize),
                ("FAST_POLYNOMIAL", fast::POLYNOMIAL.into()),
            ],
            Self::Module(directory) => vec![("MODULE_DIRECTORY", directory)],
        }
    }
}

impl Job<'_> {
    /// The same job, with `reader` for the program's blocks.
    pub(super) fn reading_with(&self, reader: Reader) -> Result<Self, Refusal> {
        let mut job = self.clone();
        if !self.program.blocks.is_empty() {
            let address = self.find_reader(&[])?.or(self.find_reader(&[WITHOUT_MODEL_1])?);
            let address = address.ok_or(Refusal::NoReader)?;
            let constants = [reader.constants(), vec![("REPLACEMENT", 1)]].concat();
            job.patch = (address, self.loaders.boot("resident", address, &constants)?.bytes);
        }
        Ok(job)
    }

    /// Refuses a program that would wait for ever for its blocks on model 1.
    pub(super) fn check_reader(&self) -> Result<(), Refusal> {
        let matters = self.models.contains(&Model::One) && !self.program.blocks.is_empty();
        if matters && self.find_reader(&[WITHOUT_MODEL_1])?.is_some() {
            return Err(Refusal::ReaderWithoutModel1);
        }
        Ok(())
    }

    /// Goes by the bytes, as a HEX file or a binary has no symbols.
    fn find_reader(&self, constants: &[(&str, usize)]) -> Result<Option<usize>, Refusal> {
        let at =
            |address| Ok::<_, Refusal>(self.loaders.boot("resident", address, constants)?.bytes);
        let (code, moved) = (at(0)?, at(1)?);
        let opening = &code[..code.iter().zip(&moved).take_while(|(a, b)| a == b).count()];
        for &(start, bytes) in &self.runs {
            for (address, candidate) in (start..).zip(bytes.windows(code.len())) {
                if candidate.starts_with(opening) && candidate == at(address)? {
                    return Ok(Some(address));
                }
            }
        }
        Ok(None)
    }
}
