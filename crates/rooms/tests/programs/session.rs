//! A program at work in the emulator.

use std::sync::LazyLock;

use emulator::{Key, Machine, Model, Observer};
use gfx::{Picture, Pixel};
use hardware::CLOCK_HZ;
use project::{Folder, Project, Settings};
use rooms_level::{Kinds, Level, Tile, ram};
use rooms_tileset::{TileSet, Window};
use tape::Tape;

pub(crate) const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub(crate) const KINDS: project::AssetKinds =
    project::AssetKinds(&[graphics::KIND, rooms::KIND, moves::KIND, rooms_replay::KIND]);

pub(crate) static PROJECT: LazyLock<Project> =
    LazyLock::new(|| Project::open(&Folder::new(ROOT), Settings::quiet(KINDS)).unwrap());

pub(crate) struct Program {
    pub(crate) linked: asm::Program,
    pub(crate) tape: Tape,
}

impl Program {
    pub(crate) fn build(name: &str) -> Program {
        let linked = PROJECT.link(Some(name)).unwrap();
        Program { tape: PROJECT.tape(&linked).unwrap(), linked: linked.program }
    }

    pub(crate) fn symbol(&self, name: &str) -> u16 {
        self.linked.symbol(name).unwrap_or_else(|| panic!("no symbol {name}")) as u16
    }
}

#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) machine: Machine,
    pub(crate) program: &'static Program,
}

impl Session {
    /// Loads the program into RAM that is full of noise, and runs to its first instruction.
    pub(crate) fn load(program: &'static Program, model: Model) -> Session {
        let medium = runner::Medium::Tape { tape: program.tape.clone(), jump: None };
        let noisy = runner::scramble(Machine::new(model), 1);
        let machine = runner::Session::new(noisy, &medium).unwrap().machine;
        let mut session = Session { machine, program };
        session.run_to("system_init");
        session
    }

    /// Returns the seconds that it took.
    pub(crate) fn run_to(&mut self, label: &str) -> f64 {
        let clocks = self.machine.run_to(self.program.symbol(label), 400 * CLOCK_HZ);
        hardware::seconds(clocks.unwrap_or_else(|stop| panic!("on the way to {label}: {stop}")))
    }

    /// Runs until the next frame is on screen, and returns the seconds that it took.
    pub(crate) fn frame(&mut self) -> f64 {
        self.run_to("viewer_run.drawn")
    }

    pub(crate) fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.frame();
        }
    }

    /// Holds a key for one frame and lets it go for another.
    pub(crate) fn tap(&mut self, key: &str) {
        self.tap_observed(key, &mut ());
    }

    pub(crate) fn tap_observed(&mut self, key: &str, observer: &mut impl Observer) {
        let drawn = self.program.symbol("viewer_run.drawn");
        for act in [Machine::press, Machine::release] {
            act(&mut self.machine, named(key));
            self.machine.run_to_observed(drawn, 5 * CLOCK_HZ, observer).unwrap();
        }
    }

    pub(crate) fn byte(&self, label: &str) -> u8 {
        self.machine.read(self.program.symbol(label))
    }

    /// The level's index, and the room.
    pub(crate) fn place(&self) -> (usize, u8) {
        (self.byte("viewer_level").into(), self.byte("background_room"))
    }

    pub(crate) fn tile(&self, room: u8, cell: usize) -> Tile {
        let kinds = self.program.symbol("level") + (ram::room_offset(room) + cell) as u16;
        let kind = Kinds::default().by_number(self.machine.read(kinds)).unwrap();
        Tile::new(kind, self.machine.read(kinds + ram::ROOM_STATES as u16))
    }

    /// The pixels in which the screen differs from the compositor's picture of the room on screen.
    /// `level` gives the map; the tiles are those in RAM.
    pub(crate) fn strays(&self, level: &Level, set: &TileSet) -> Vec<(usize, usize)> {
        let mut level = level.clone();
        for (&number, room) in &mut level.rooms {
            room.tiles = std::array::from_fn(|cell| self.tile(number, cell));
        }
        let picture: Picture = set.compose(&Window::of(&level, self.place().1));
        let left = usize::from(self.program.symbol("BACKGROUND_LEFT")) * gfx::PIXELS_PER_CELL;
        let top = usize::from(self.program.symbol("BACKGROUND_TOP"));
        let screen = self.machine.screen();
        itertools::iproduct!(0..picture.width(), 0..picture.height())
            .filter(|&(x, y)| screen.is_lit(left + x, top + y) != (picture.get(x, y) == Pixel::Lit))
            .collect()
    }

    /// Checks that the level with this index is in memory, and shows the first room of its tour.
    pub(crate) fn assert_tours_level(&mut self, index: usize) {
        let (level, set, _) = PROJECT.assets::<rooms::Rooms>().levels().nth(index).unwrap();
        assert_eq!(self.place(), (index, level.start.place.room));
        for (place, tile) in level.tiles() {
            assert_eq!(self.tile(place.room, place.cell.into()).kind, tile.kind, "{place:?}");
        }
        self.tap("SPACE");
        assert_eq!(self.strays(level, set).first(), None);
    }

    /// The two digits of the status line at the column that `label` names.
    pub(crate) fn status(&self, label: &str) -> usize {
        let (line, digits) =
            (self.program.symbol("STATUS_LINE"), self.program.symbol("status_digits"));
        let shows = |column: u16, digit: u16| {
            (0..self.program.symbol("DIGIT_LINES")).all(|down| {
                let byte = self.machine.screen().byte(column.into(), (line + down).into());
                byte == self.machine.read(digits + digit + 10 * down)
            })
        };
        let digit = |column| (0..10).position(|digit| shows(column, digit)).unwrap();
        let column = self.program.symbol(label);
        10 * digit(column) + digit(column + 1)
    }
}

pub(crate) fn named(key: &str) -> Key {
    key.parse().unwrap()
}
