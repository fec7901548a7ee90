//! The renderer, linked with a tile set and two sprites, on a machine whose RAM starts as noise.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use emulator::{Footprint, Machine, Observer, Registers};
use fastrand::Rng;
use gfx::{Graphics, Origin, Picture, Pixel};
use hardware::screen;
use rooms_level::{Kinds, Level};
use rooms_renderer::{CompiledSet, Stage};
use rooms_tileset::{CoveringKinds, Figure, TileSet, Window};
use runner::Waits;

use crate::random;

const MAIN: &str = "
        include \"background/figures.asm\"
        include \"graphics/test.inc\"
        section poses
poses:  pose    walker
        pose    fighter
";
const KEPT: &str = "figure_show sprite_use_book test_book poses";
const HOOK_AND_LEVEL: &str = "
        section hook
background_hook:
        lxi     h, 0DEADh
        lxi     d, 0BEEFh
        lxi     b, 0F00Dh
        sbb     h
        ret
        section level, align 256
level:  ds      LEVEL_SIZE
";
const ALWAYS_KEPT: &str = "background_enter background_redraw background_set_state background_set_tile \
    background_use_set tile_sets figure_tile_sets figures_use_set figures_reset \
    figure_show_slab figure_hide figures_redraw";

/// Our two sets, then random ones with both edges. The last has the small renderer.
pub(crate) static RIGS: LazyLock<Vec<Rig>> = LazyLock::new(|| {
    let own = ["dungeon", "palace"].map(|name| (own_set(name), Some(5000)));
    let random = [(1, 3, Some(4500)), (2, 4, Some(6000)), (3, 3, None)];
    let random = random.map(|(seed, edge, allowance)| (random::tile_set(seed, edge), allowance));
    own.into_iter().chain(random).map(|(set, allowance)| Rig::new(set, allowance)).collect()
});

/// One as large as a walking figure, and one as wide as a lunge with a sword.
pub(crate) static SPRITES: LazyLock<[Picture; 2]> = LazyLock::new(|| {
    let mut random = Rng::with_seed(7);
    let shades = [Pixel::Lit, Pixel::Unlit, Pixel::Transparent];
    [(24, 48), (60, 42)].map(|(width, height)| {
        let pattern = Picture::from_fn(6, 5, |_, _| random.choice(shades).unwrap());
        Picture::from_fn(width, height, |x, y| pattern.get(x % 6, (y + x / 6) % 5))
    })
});

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) fn own_set(name: &str) -> TileSet {
    let read = |path: &str| std::fs::read(repository().join("assets").join(name).join(path));
    TileSet::load(name, &read("tileset.ron").unwrap(), &Default::default(), read).unwrap()
}

/// One of our levels, without the links of its plates.
pub(crate) fn own_level(number: u64) -> Level {
    let file = std::fs::read(repository().join(format!("assets/levels/level{number:02}.ron")));
    let source = rooms_level::Source::parse("level", file.unwrap(), &Default::default());
    Level { links: Default::default(), ..source.unwrap().level }
}

struct Library;

impl asm::Files for Library {
    fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
        std::fs::read(repository().join("asm").join(path))
    }
}

#[derive(Clone)]
pub(crate) struct Rig {
    pub(crate) set: TileSet,
    compiled: CompiledSet,
    pub(crate) stage: Stage,
    /// The most that any call has made the hook wait, in clocks, and has taken of the stack.
    pub(crate) longest_wait: u64,
    pub(crate) deepest_stack: u16,
    /// For each address, whether the renderer may write there.
    writable: Vec<bool>,
}

/// Assembles `source` with the library, the tile set `test` and the graphics `test` of [`SPRITES`].
pub(crate) fn link(
    source: &str,
    compiled: &CompiledSet,
    kinds: &Kinds,
    keep: &str,
) -> Result<asm::Program, miette::Report> {
    let files = ["walker.png", "fighter.png"].map(String::from).into();
    let sprites = Graphics { files, origin: Origin::BottomCentre, ..Graphics::default() };
    let sprites = sprites.convert(&SPRITES.each_ref().map(Picture::to_png)).unwrap();
    let mut files = asm::MemoryFiles::default()
        .with("main.asm", source)
        .with(gfx::SPRITE_FORMAT_NAME, gfx::sprite_format())
        .with(hardware::INCLUDE_NAME, hardware::include())
        .with("level/layout.inc", rooms_level::ram::include(kinds))
        .with("graphics/test.inc", sprites.include("test").unwrap());
    for (path, bytes) in rooms_renderer::generated(&[("test", compiled)]) {
        files.insert(&path, bytes);
    }
    let keep = keep.split_whitespace().map(String::from).collect();
    let options = asm::Options { keep, start: asm::Start::Nowhere, ..Default::default() };
    asm::assemble("main.asm", &(files, Library), &options).map_err(miette::Report::new)
}

impl Rig {
    pub(crate) fn new(set: TileSet, allowance: Option<usize>) -> Rig {
        let level = random::level(&mut Rng::with_seed(0), 8);
        let compiled = rooms_renderer::compile(&set, &[&level], allowance).unwrap();
        Rig::linked(set, compiled, MAIN, KEPT)
    }

    /// The same tile set in another program, which keeps the labels in `kept` too.
    pub(crate) fn with_program(&self, source: &str, kept: &str) -> Rig {
        Rig::linked(self.set.clone(), self.compiled.clone(), source, kept)
    }

    fn linked(set: TileSet, compiled: CompiledSet, source: &str, kept: &str) -> Rig {
        let (source, kept) = ([source, HOOK_AND_LEVEL].concat(), format!("{ALWAYS_KEPT} {kept}"));
        let program = link(&source, &compiled, set.kinds(), &kept).unwrap();
        let mut stage = Stage::on(runner::scramble(Machine::all_ram(), 5), &program).unwrap();
        stage.harness.machine.registers.sp = screen::BASE;
        let writable = vec![false; 0x10000];
        let mut rig = Rig { set, compiled, stage, longest_wait: 0, deepest_stack: 0, writable };
        let sections = program.sections.iter().flat_map(|it| it.addresses()).map(|it| it as u16);
        let stack = screen::BASE - rig.symbol("BACKGROUND_STACK")..screen::BASE;
        for address in sections.chain(stack).chain(rig.room_addresses()) {
            rig.writable[usize::from(address)] = true;
        }
        rig
    }

    pub(crate) fn enter(&mut self, level: &Level, room: u8) {
        self.stage.load_level(level, 0).unwrap();
        self.call("background_enter", |cpu| cpu.a = room);
    }

    pub(crate) fn compose_figures(&self, window: &Window, figures: &[Figure]) -> Picture {
        let list = self.stage.table_entry("covers.before_bars", 0).unwrap();
        let list = (list..).map(|it| self.stage.harness.machine.read(it));
        let numbers: Vec<u8> = list.take_while(|&kind| kind != 0xFF).collect();
        let all = || self.set.kinds().all();
        let open = self.set.source().groups.get("open");
        let kinds = CoveringKinds {
            floors: all().filter(|kind| open.is_none_or(|it| !it.contains(kind))).collect(),
            before_bars: all().filter(|kind| numbers.contains(&kind.number())).collect(),
        };
        self.set.compose_figures(window, figures, &kinds)
    }

    /// Calls a routine that may write only to the room, the stack and the program's own sections.
    pub(crate) fn call(
        &mut self,
        routine: &str,
        set_up: impl FnOnce(&mut Registers),
    ) -> Vec<(u16, u8)> {
        let waits = Waits::of(self.symbol("background_hook"));
        let mut observer = (Footprint::default(), (Writes::default(), waits));
        self.stage.call_observed(routine, set_up, &mut observer).unwrap();
        let (footprint, (writes, waits)) = observer;
        let stray = footprint.writes().find(|&address| !self.writable[usize::from(address)]);
        assert_eq!(stray, None, "{routine} wrote astray");
        if routine.ends_with("redraw") {
            self.longest_wait = self.longest_wait.max(waits.longest());
        }
        let stack = footprint.writes().find(|&address| address >= screen::BASE - 256);
        self.deepest_stack =
            self.deepest_stack.max(screen::BASE.saturating_sub(stack.unwrap_or(screen::BASE)));
        writes.0
    }

    /// Calls a redraw, and checks that it shows `expected` with no other value on the way.
    pub(crate) fn redraw(&mut self, routine: &str, expected: &Picture, case: &str) -> usize {
        let before = *self.stage.harness.machine.ram();
        let writes = self.call(routine, |_| {});
        self.assert_shows(expected, case);
        for &(address, value) in &writes {
            let allowed = [before[usize::from(address)], self.stage.harness.machine.read(address)];
            assert!(allowed.contains(&value), "{case}: {address:04X} flickers");
        }
        writes.len()
    }

    /// Compares all eight bits of each byte.
    pub(crate) fn assert_shows(&self, expected: &Picture, case: &str) {
        let mut bytes = self.room_addresses().into_iter().zip(expected.cells()).enumerate();
        let wrong = bytes.find(|&(_, (address, cell))| {
            self.stage.harness.machine.read(address) != cell.or_mask()
        });
        let place =
            wrong.map(|(index, _)| (index % expected.columns(), index / expected.columns()));
        assert_eq!(place, None, "{case}: this column and line differ");
    }

    pub(crate) fn room_addresses(&self) -> Vec<u16> {
        let [left, top] = ["BACKGROUND_LEFT", "BACKGROUND_TOP"].map(|it| self.symbol(it));
        let lines =
            (top..top + self.set.room_height() as u16).map(|it| screen::BASE + 64 * it + left);
        lines.flat_map(|start| start..start + 40).collect()
    }

    pub(crate) fn symbol(&self, name: &str) -> u16 {
        self.stage.symbol(name).unwrap()
    }
}

/// What is written to the visible screen.
#[derive(Default)]
struct Writes(Vec<(u16, u8)>);

impl Observer for Writes {
    fn write(&mut self, address: u16, value: u8) {
        if screen::is_visible(address) {
            self.0.push((address, value));
        }
    }
}
