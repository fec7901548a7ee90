//! One HTML file that plays a program, with no ROM and no network.
//!
//! The file holds the program, `player.wasm`, and the script and style from the folder `page`.
//! `cargo xtask wasm` builds `player.wasm` from the crate `web-player`.

mod markup;
mod options;
mod script;
mod trial;

use std::fmt;

use emulator::RomRead;
use hardware::Model;
pub use options::{Button, Options, Pad};
pub use trial::Refusal;
pub use web_player::{Medium, Program};

/// It displays as how to start it.
pub struct Page {
    pub html: String,
    model: Model,
    rom_read: Option<RomRead>,
}

impl Page {
    /// Refuses a program that does not start without a ROM. `name` stands in for a missing title.
    pub fn new(name: &str, program: &Program, options: &Options) -> Result<Self, Refusal> {
        let rom_read = trial::run(program)?;
        let html = markup::page(options.title.as_deref().unwrap_or(name), program, options);
        Ok(Self { html: html.into_string(), model: program.model, rom_read })
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "plays in a browser, as model {}", self.model)?;
        self.rom_read.map_or(Ok(()), |RomRead { address, .. }| {
            write!(f, "; it reads the monitor ROM at {address:04X}h, and gets no real data there")
        })
    }
}
