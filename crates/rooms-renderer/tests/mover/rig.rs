//! The mover in an emulator, and small levels to run it on.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use emulator::{Machine, Register};
use rooms_level::{Facing, Kind, Level, Place, Pose, Room, Tile, ram};

static PROGRAM: LazyLock<asm::Program> = LazyLock::new(|| {
    let packed = rooms_level::pack(&[(&castle(&[&["_"]]), 0)]);
    let mut files = asm::MemoryFiles::default()
        .with("renderer.asm", include_str!("renderer.asm"))
        .with("level/layout.inc", ram::include())
        .with("level/packed.inc", packed.source());
    for folder in ["level", "mover"] {
        let path = format!("{}/../../asm/{folder}", env!("CARGO_MANIFEST_DIR"));
        for file in std::fs::read_dir(path).unwrap().map(Result::unwrap) {
            let name = format!("{folder}/{}", file.file_name().display());
            files = files.with(&name, std::fs::read(file.path()).unwrap());
        }
    }
    asm::assemble("renderer.asm", &files, &asm::Options::default())
        .unwrap_or_else(|errors| panic!("{:?}", miette::Report::new(errors)))
});

pub(crate) struct Rig {
    machine: Machine,
    places: Vec<Place>,
}

impl Rig {
    pub(crate) fn new(level: &Level) -> Rig {
        let mut machine = Machine::all_ram();
        machine.load(0, &[0x76; 0x8000]);
        for (address, bytes) in PROGRAM.runs() {
            machine.load(address, bytes);
        }
        let image = ram::image(level, u8::from(level.tile_set == "palace"));
        machine.load(symbol("level"), &image);
        machine.load(symbol("level") + symbol("TOLD"), &image);
        let mut rig = Rig { machine, places: level.tiles().map(|(place, _)| place).collect() };
        rig.call("mover_reset");
        rig
    }

    pub(crate) fn call(&mut self, routine: &str) -> u64 {
        let stack = self.machine.registers.sp;
        let clocks = self.machine.call(symbol(routine), 1_000_000).unwrap();
        assert_eq!(self.machine.registers.sp, stack);
        clocks
    }

    pub(crate) fn call_on(&mut self, routine: &str, place: Place) {
        self.machine.registers.bc = u16::from_be_bytes([place.room, place.cell]);
        self.call(routine);
    }

    pub(crate) fn put(&mut self, place: Place, tile: Tile) {
        self.machine.registers.a = tile.state;
        self.machine.registers.set(Register::E, tile.kind as u8);
        self.call_on("mover_put", place);
    }

    pub(crate) fn enter(&mut self, room: u8) {
        self.machine.write(symbol("background_room"), room);
        self.call("mover_enter");
    }

    /// Runs a frame, and checks that the renderer has heard of every change that shows.
    pub(crate) fn step(&mut self) -> u64 {
        self.machine.write(symbol("calls"), 0);
        self.machine.write_word(symbol("slabs_end"), symbol("slabs"));
        let clocks = self.call("mover_step");
        for &place in &self.places {
            let tile = self.tile(place);
            let told = self.machine.read(state_address(place) + symbol("TOLD"));
            let told = if tile.kind.is_plate() { told & Tile::PLATE_DOWN } else { told };
            assert_eq!(look(tile), look(Tile::new(tile.kind, told)), "{tile:?} at {place:?}");
        }
        clocks
    }

    /// The states of a cell after each of the next frames.
    pub(crate) fn states(&mut self, place: Place, frames: usize) -> Vec<u8> {
        let state = |_| {
            self.step();
            self.tile(place).state
        };
        (0..frames).map(state).collect()
    }

    /// A plate comes without the number of its link, as in a [`Level`].
    pub(crate) fn tile(&self, place: Place) -> Tile {
        let address = state_address(place);
        let kind = Kind::from_number(self.machine.read(address - ram::ROOM_STATES as u16)).unwrap();
        let mask = if kind.is_plate() { Tile::PLATE_DOWN } else { 0xFF };
        Tile::new(kind, self.machine.read(address) & mask)
    }

    /// How often the last frame called the renderer.
    pub(crate) fn calls(&self) -> u8 {
        self.machine.read(symbol("calls"))
    }

    /// Cell and height of each slab that the last frame reported.
    pub(crate) fn slabs(&self) -> Vec<(u8, u8)> {
        let record = symbol("slabs")..self.machine.read_word(symbol("slabs_end"));
        record.step_by(2).map(|at| (self.machine.read(at), self.machine.read(at + 1))).collect()
    }

    pub(crate) fn is_still(&self) -> bool {
        self.machine.read(symbol("mover_end")) == symbol("mover_list") as u8
    }
}

/// One state for all those of a tile that give the same picture.
pub(crate) fn look(Tile { kind, state }: Tile) -> u8 {
    match kind {
        Kind::Gate => state.min(Tile::GATE_OPEN) / 4,
        Kind::Spikes if state >= 128 => 5,
        Kind::Slicer if state & 0x7F >= 5 => state & 0x80,
        Kind::Sword => u8::from(state == 1),
        _ => state,
    }
}

fn symbol(name: &str) -> u16 {
    PROGRAM.symbol(name).unwrap_or_else(|| panic!("no symbol {name}")) as u16
}

fn state_address(place: Place) -> u16 {
    symbol("level")
        + (ram::room_offset(place.room) + ram::ROOM_STATES) as u16
        + u16::from(place.cell)
}

pub(crate) fn at(room: u8, cell: u8) -> Place {
    Place { room, cell }
}

/// Up to four rooms, 1 and 2 above 3 and 4. Short rows go on as empty space, and every plate works
/// every gate and exit.
pub(crate) fn castle(rooms: &[&[&str]]) -> Level {
    let exists = |number: u8| (usize::from(number) <= rooms.len()).then_some(number);
    let neighbours = [[0, 2, 0, 3], [1, 0, 0, 4], [0, 4, 1, 0], [3, 0, 2, 0]];
    let rooms = (1..).zip(rooms).zip(neighbours).map(|((number, rows), neighbours)| {
        let sign = |cell: usize| rows.get(cell / 10).and_then(|row| row.chars().nth(cell % 10));
        let tiles = std::array::from_fn(|cell| tile(sign(cell).unwrap_or(' ')));
        let neighbours = neighbours.map(|number| exists(number).filter(|&number| number != 0));
        (number, Room { tiles, neighbours, guard: None })
    });
    let mut level = Level {
        tile_set: "dungeon".to_owned(),
        start: Pose { place: at(1, 0), facing: Facing::Right },
        checkpoints: Vec::new(),
        corner: Kind::Wall,
        rooms: rooms.collect(),
        links: BTreeMap::new(),
    };
    level.settle_exits();
    let places = |wanted: fn(Kind) -> bool| -> Vec<Place> {
        level.tiles().filter(|(_, tile)| wanted(tile.kind)).map(|(place, _)| place).collect()
    };
    let targets = places(Kind::is_target);
    level.links =
        places(Kind::is_plate).into_iter().map(|plate| (plate, targets.clone())).collect();
    level
}

fn tile(sign: char) -> Tile {
    match sign {
        'G' => Tile::new(Kind::Gate, Tile::GATE_OPEN),
        'f' => Tile::new(Kind::Flask, 5 << Tile::POTION_SHIFT),
        'X' => Tile::new(Kind::Slicer, 0x80),
        ' ' => Kind::Empty.into(),
        '_' => Kind::Floor.into(),
        '|' => Kind::Posts.into(),
        'n' => Kind::ArchSmall.into(),
        'g' => Kind::Gate.into(),
        '[' => Kind::ExitLeft.into(),
        ']' => Kind::ExitRight.into(),
        'o' => Kind::Opener.into(),
        'c' => Kind::Closer.into(),
        '^' => Kind::Spikes.into(),
        'x' => Kind::Slicer.into(),
        '~' => Kind::Loose.into(),
        '*' => Kind::Torch.into(),
        '/' => Kind::Sword.into(),
        _ => panic!("no tile is written {sign:?}"),
    }
}
