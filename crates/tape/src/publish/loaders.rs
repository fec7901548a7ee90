//! The 8080 code that goes onto a tape with the program.

use super::Refusal;

/// Assembles the sources in `asm/lib/boot`, so that this crate needs no assembler.
pub trait Loaders {
    /// Assembles `path` from the library, with `constants` defined, into the memory from `address`.
    fn assemble(
        &self,
        path: &str,
        address: u16,
        constants: &[(&str, usize)],
    ) -> Result<Loader, miette::Report>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loader {
    pub bytes: Vec<u8>,
    pub entry: u16,
}

/// What `move.asm` takes for a byte. It asserts this.
pub(super) const MOVE_BYTE_CLOCKS: usize = 46;

impl dyn Loaders + '_ {
    pub(super) fn boot(
        &self,
        name: &str,
        address: usize,
        constants: &[(&str, usize)],
    ) -> Result<Loader, Refusal> {
        self.assemble(&format!("lib/boot/{name}.asm"), address as u16, constants)
            .map_err(Refusal::Loader)
    }
}

/// A copy in memory, and the jump after it. The code's size does not depend on the addresses.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) count: usize,
    pub(super) then: u16,
    /// Where to go instead if the monitor found the file's sum wrong.
    pub(super) bad_sum: Option<usize>,
}

impl Move {
    pub(super) fn code(self, address: usize, loaders: &dyn Loaders) -> Result<Vec<u8>, Refusal> {
        let mut constants = vec![
            ("FROM", self.from),
            ("TO", self.to),
            ("COUNT", self.count.max(1)),
            ("THEN", self.then.into()),
            ("BYTE_CLOCKS", MOVE_BYTE_CLOCKS),
        ];
        constants.extend(self.bad_sum.map(|address| ("BAD_SUM", address)));
        Ok(loaders.boot("move", address, &constants)?.bytes)
    }
}
