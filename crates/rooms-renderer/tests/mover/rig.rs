//! The mover in an emulator, and small levels to run it on.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use emulator::{Machine, Register};
use rooms_level::{Facing, Kind, Kinds, Level, Pose, Room, RoomCell, Tile, mover, ram};
use runner::Harness;

/// The mover as a project without kinds of its own has it.
static USUAL: LazyLock<Arc<asm::Program>> =
    LazyLock::new(|| Build::default().assemble(&castle(&[&["_"]])));

/// What the mover is assembled for.
#[derive(Default)]
pub(crate) struct Build {
    pub(crate) kinds: Kinds,
    /// Where it and the level lie. All RAM up to the screen is theirs.
    pub(crate) origin: u16,
    pub(crate) shows_every_step: bool,
}

impl Build {
    fn assemble(&self, level: &Level) -> Arc<asm::Program> {
        let tables = mover::include(&self.kinds, [level], self.shows_every_step);
        let mut files = asm::MemoryFiles::default()
            .with("renderer.asm", include_str!("renderer.asm"))
            .with(ram::INCLUDE_NAME, ram::include(&self.kinds))
            .with(mover::INCLUDE_NAME, tables)
            .with("level/packed.inc", rooms_level::pack(&[(level, 0)]).source());
        for folder in ["level", "mover"] {
            let path = format!("{}/../../asm/{folder}", env!("CARGO_MANIFEST_DIR"));
            for file in std::fs::read_dir(path).unwrap().map(Result::unwrap) {
                let name = format!("{folder}/{}", file.file_name().display());
                files = files.with(&name, std::fs::read(file.path()).unwrap());
            }
        }
        let ram = asm::Region { name: "ram".to_owned(), ranges: vec![self.origin..=0xBFFF] };
        let options = asm::Options {
            regions: vec![ram],
            start: asm::Start::Nowhere,
            ..asm::Options::default()
        };
        asm::assemble("renderer.asm", &files, &options)
            .unwrap_or_else(|errors| panic!("{:?}", miette::Report::new(errors)))
            .into()
    }

    pub(crate) fn rig(self, level: &Level) -> Rig {
        Rig::start(self.assemble(level), self.kinds, level)
    }
}

pub(crate) struct Rig {
    harness: Harness,
    kinds: Kinds,
    places: Vec<RoomCell>,
}

impl Rig {
    pub(crate) fn new(level: &Level) -> Rig {
        Rig::start(Arc::clone(&USUAL), Kinds::default(), level)
    }

    fn start(program: Arc<asm::Program>, kinds: Kinds, level: &Level) -> Rig {
        let places = level.tiles().map(|(place, _)| place).collect();
        let mut harness = Harness::new(runner::scramble(Machine::all_ram(), 1), program).unwrap();
        // Above the record, wherever the level lies.
        harness.machine.registers.sp = 0xF000;
        let mut rig = Rig { harness, kinds, places };
        let image = ram::image(level, u8::from(level.tile_set == "palace"));
        for address in [rig.symbol("level"), rig.symbol("level") + rig.symbol("TOLD")] {
            rig.harness.write(address, &image).unwrap();
        }
        rig.call("mover_reset");
        rig
    }

    pub(crate) fn call(&mut self, routine: &str) -> u64 {
        self.harness.call(routine).unwrap()
    }

    pub(crate) fn call_on(&mut self, routine: &str, place: RoomCell) {
        self.harness.machine.registers.bc = u16::from_be_bytes([place.room, place.cell]);
        self.call(routine);
    }

    pub(crate) fn put(&mut self, place: RoomCell, tile: Tile) {
        self.harness.machine.registers.a = tile.state;
        self.harness.machine.registers.set(Register::E, tile.kind.number());
        self.call_on("mover_put", place);
    }

    pub(crate) fn enter(&mut self, room: u8) {
        self.harness.machine.write(self.symbol("background_room"), room);
        self.call("mover_enter");
    }

    /// Runs a frame, and checks that the renderer has heard of every change that shows.
    pub(crate) fn step(&mut self) -> u64 {
        self.harness.machine.write(self.symbol("calls"), 0);
        self.harness.machine.write_word(self.symbol("slabs_end"), self.symbol("slabs"));
        let clocks = self.call("mover_step");
        for &place in &self.places {
            let tile = self.tile(place);
            let told = self.told(place);
            let told = if tile.kind.is_plate() { told & Tile::PLATE_DOWN } else { told };
            assert_eq!(look(tile), look(Tile::new(tile.kind, told)), "{tile:?} at {place:?}");
        }
        clocks
    }

    /// The states of a cell after each of the next frames.
    pub(crate) fn states(&mut self, place: RoomCell, frames: usize) -> Vec<u8> {
        let state = |_| {
            self.step();
            self.tile(place).state
        };
        (0..frames).map(state).collect()
    }

    /// A plate comes without the number of its link, as in a [`Level`].
    pub(crate) fn tile(&self, place: RoomCell) -> Tile {
        let address = self.state_address(place);
        let kind = self
            .kinds
            .by_number(self.harness.machine.read(address - ram::ROOM_STATES as u16))
            .unwrap();
        let mask = if kind.is_plate() { Tile::PLATE_DOWN } else { 0xFF };
        Tile::new(kind, self.harness.machine.read(address) & mask)
    }

    /// How often the last frame called the renderer.
    pub(crate) fn calls(&self) -> u8 {
        self.harness.machine.read(self.symbol("calls"))
    }

    /// Cell and height of each slab that the last frame reported.
    pub(crate) fn slabs(&self) -> Vec<(u8, u8)> {
        let record = self.symbol("slabs")..self.harness.machine.read_word(self.symbol("slabs_end"));
        record
            .step_by(2)
            .map(|at| (self.harness.machine.read(at), self.harness.machine.read(at + 1)))
            .collect()
    }

    pub(crate) fn is_still(&self) -> bool {
        self.harness.machine.read(self.symbol("mover_end")) == self.symbol("mover_list") as u8
    }

    /// The last state of a cell that the renderer has heard of.
    pub(crate) fn told(&self, place: RoomCell) -> u8 {
        self.harness.machine.read(self.state_address(place) + self.symbol("TOLD"))
    }

    /// Whether `mover_traits` gives `kind` the trait with this name.
    pub(crate) fn has_trait(&mut self, kind: Kind, name: &str) -> bool {
        self.harness.machine.registers.a = kind.number();
        self.call("mover_traits");
        u16::from(self.harness.machine.registers.a) & self.symbol(name) != 0
    }

    pub(crate) fn symbol(&self, name: &str) -> u16 {
        self.harness.symbol(name).unwrap()
    }

    fn state_address(&self, place: RoomCell) -> u16 {
        let states = ram::room_offset(place.room) + ram::ROOM_STATES;
        self.symbol("level") + states as u16 + u16::from(place.cell)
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

pub(crate) fn at(room: u8, cell: u8) -> RoomCell {
    RoomCell { room, cell }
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
        first_link: None,
        plans: Default::default(),
        corner: Kind::Wall,
        rooms: rooms.collect(),
        links: BTreeMap::new(),
    };
    let places = |wanted: fn(Kind) -> bool| -> Vec<RoomCell> {
        level.tiles().filter(|(_, tile)| wanted(tile.kind)).map(|(place, _)| place).collect()
    };
    let targets = places(Kind::is_target);
    level.links =
        places(Kind::is_plate).into_iter().map(|plate| (plate, targets.clone())).collect();
    level.settle_exits();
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
        '1'..='9' => Kind::Custom(sign as u8 - b'1').into(),
        _ => panic!("no tile is written {sign:?}"),
    }
}
