//! A linked program with the engine in it, on an emulated machine.

use std::sync::Arc;

use asm::SectionKind;
use emulator::{Machine, Observer, Registers};
use gfx::{Picture, Pixel};
use itertools::Itertools;
use rooms_level::{COLUMNS, Level, ROWS};
use rooms_tileset::CELL_WIDTH;
use runner::Harness;

/// The most that any routine of the engine may take: five seconds.
const CLOCK_LIMIT: u64 = 5 * hardware::CLOCK_HZ;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum StageError {
    #[error("the program has no `{0}`")]
    #[diagnostic(help("rooms are drawn and timed with a program that includes the engine"))]
    Missing(String),
    #[error(transparent)]
    #[diagnostic(transparent)]
    Run(#[from] runner::Error),
    #[error("the level has no room {0}")]
    NoRoom(u8),
}

/// Calls the engine's routines as a game would. A clone is a machine of its own.
#[derive(Clone)]
pub struct Stage {
    pub harness: Harness,
    /// The program's poses, by address.
    pub(crate) poses: Arc<[LinkedPose]>,
    /// The code book that sprites are drawn with.
    book: Option<u16>,
}

#[derive(Clone, Copy)]
pub(crate) struct LinkedPose {
    pub(crate) address: u16,
    /// The code book of its sprite.
    pub(crate) book: u16,
}

impl Stage {
    pub fn new(program: &asm::Program) -> Result<Self, StageError> {
        Self::on(Machine::all_ram(), program)
    }

    /// Puts the program into a machine whose ROM is hidden.
    pub fn on(machine: Machine, program: &asm::Program) -> Result<Self, StageError> {
        let mut harness = Harness::new(machine, program.clone())?;
        harness.limit = CLOCK_LIMIT;
        let stage = Self { harness, poses: poses(program), book: None };
        stage.symbol("background_enter")?;
        Ok(stage)
    }

    /// The room alone, as the 8080 draws it before anything moves.
    ///
    /// `from_tape` is the tile set's bytes, for a program that has only a buffer for them.
    pub fn shot(
        &self,
        level: &Level,
        set: u8,
        from_tape: Option<&[u8]>,
        room: u8,
    ) -> Result<Picture, StageError> {
        if !level.rooms.contains_key(&room) {
            return Err(StageError::NoRoom(room));
        }
        let mut stage = self.clone();
        if let Some(bytes) = from_tape {
            let buffer = self.symbol("loaded_tiles")?;
            stage.harness.machine.load(buffer, bytes);
            stage.load_level_with(level, set, buffer)?;
        } else {
            stage.load_level(level, set)?;
        }
        stage.call("background_enter", |cpu| cpu.a = room)?;
        stage.picture()
    }

    /// Puts `level` where the engine reads it, and chooses the tile set with the index `set`.
    pub fn load_level(&mut self, level: &Level, set: u8) -> Result<(), StageError> {
        self.load_level_with(level, set, self.table_entry("tile_sets", set)?)
    }

    /// `tiles` is the address of the set.
    fn load_level_with(&mut self, level: &Level, set: u8, tiles: u16) -> Result<(), StageError> {
        self.harness.machine.load(self.symbol("level")?, &rooms_level::ram::image(level, set));
        self.call("background_use_set", |cpu| cpu.hl = tiles).map(drop)
    }

    /// Chooses the part for figures of the tile set with the index `set`.
    pub fn use_figure_set(&mut self, set: u8) -> Result<(), StageError> {
        let covers = self.table_entry("figure_tile_sets", set)?;
        self.call("figures_use_set", |cpu| cpu.hl = covers).map(drop)
    }

    /// Chooses the code book at the address `book`, unless it is chosen.
    pub fn use_book(&mut self, book: u16) -> Result<(), StageError> {
        if self.book.replace(book) != Some(book) {
            self.call("sprite_use_book", |cpu| cpu.hl = book)?;
        }
        Ok(())
    }

    /// Calls a routine with the registers that `set_up` gives it. Returns its clocks.
    pub fn call(
        &mut self,
        routine: &str,
        set_up: impl FnOnce(&mut Registers),
    ) -> Result<u64, StageError> {
        self.call_observed(routine, set_up, &mut ())
    }

    pub fn call_observed(
        &mut self,
        routine: &str,
        set_up: impl FnOnce(&mut Registers),
        observer: &mut impl Observer,
    ) -> Result<u64, StageError> {
        set_up(&mut self.harness.machine.registers);
        Ok(self.harness.call_observed(routine, observer)?)
    }

    pub fn symbol(&self, name: &str) -> Result<u16, StageError> {
        self.harness.symbol(name).map_err(|_| StageError::Missing(name.to_owned()))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.harness.program().symbol(name).is_some()
    }

    /// Word number `index` of the table with the label `table`.
    pub fn table_entry(&self, table: &str, index: u8) -> Result<u16, StageError> {
        Ok(self.harness.machine.read_word(self.symbol(table)? + 2 * u16::from(index)))
    }

    /// What the screen shows of the room.
    pub fn picture(&self) -> Result<Picture, StageError> {
        let left = usize::from(self.symbol("BACKGROUND_LEFT")?) * gfx::PIXELS_PER_CELL;
        let top = usize::from(self.symbol("BACKGROUND_TOP")?);
        let screen = self.harness.machine.screen();
        Ok(Picture::from_fn(COLUMNS * CELL_WIDTH, self.row_end(ROWS)?.into(), |x, y| {
            if screen.is_lit(left + x, top + y) { Pixel::Lit } else { Pixel::Unlit }
        }))
    }

    /// The line of the room below row `row` of the window, with the tile set of the room on screen.
    pub(crate) fn row_end(&self, row: usize) -> Result<u8, StageError> {
        let lines = self.table_entry("tiles.lines", 0)?;
        Ok(self.harness.machine.read(lines + self.symbol("ROW_ENDS")? + row as u16))
    }
}

/// The `pose` macro leaves a symbol `IMAGE.pose`. The image's section tells its set, and so its book.
fn poses(program: &asm::Program) -> Arc<[LinkedPose]> {
    let poses = program.symbols().filter_map(|symbol| {
        let sprite = usize::from(program.address(symbol.name.strip_suffix(".pose")?)?);
        let mut stored = program.sections.iter().filter(|it| it.kind == SectionKind::Stored);
        let section =
            stored.find(|it| (0..it.size).contains(&sprite.wrapping_sub(it.address.into())))?;
        let set = section.name.strip_prefix("graphics.")?.strip_suffix(".images")?;
        Some(LinkedPose {
            address: symbol.value as u16,
            book: program.address(&format!("{set}_book"))?,
        })
    });
    poses.sorted_by_key(|pose| pose.address).collect()
}
