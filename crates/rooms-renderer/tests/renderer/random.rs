//! Seeded tile sets and levels that obey only the rules of their formats.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;
use gfx::{Picture, Pixel};
use rooms_level::{Facing, Kind, Level, MAX_ROOMS, Pose, Room, RoomCell, Tile};
use rooms_tileset::{CELL_WIDTH, Covers, Look, Source, States, Step, TileSet};

/// Rooms are linked at random, so a room can be its own neighbour, or have none.
pub(crate) fn level(random: &mut Rng, rooms: u8) -> Level {
    assert!(rooms <= MAX_ROOMS);
    let mut room = |number| {
        // Few kinds in a room make cells repeat.
        let palette: Vec<_> =
            (0..random.choice([2, 3, 5, 60]).unwrap()).map(|_| tile(random)).collect();
        let tiles = std::array::from_fn(|_| *random.choice(&palette).unwrap());
        let neighbours =
            [(); 4].map(|()| Some(random.u8(1..=rooms)).filter(|_| random.u8(..4) > 0));
        (number, Room { tiles, neighbours, guard: None })
    };
    Level {
        rooms: (1..=rooms).map(&mut room).collect(),
        tile_set: String::new(),
        start: Pose { place: RoomCell { room: 1, cell: 0 }, facing: Facing::Right },
        checkpoints: vec![],
        first_link: None,
        plans: Default::default(),
        corner: random.choice([Kind::Wall, Kind::Empty]).unwrap(),
        links: BTreeMap::new(),
    }
}

pub(crate) fn tile(random: &mut Rng) -> Tile {
    Tile::new(random.choice(Kind::BUILT_IN).unwrap(), state(random))
}

pub(crate) fn state(random: &mut Rng) -> u8 {
    [0, random.u8(..12), random.u8(..)][random.usize(..3)]
}

/// Kinds that slide, and kinds with nothing as high as their bars.
pub(crate) const DOORS: [Kind; 4] = [Kind::Gate, Kind::ExitLeft, Kind::ExitRight, Kind::Mirror];
pub(crate) const LOW_KINDS: [Kind; 2] = [Kind::Floor, Kind::Loose];
const LOWEST_BAR: usize = 16;

pub(crate) fn tile_set(seed: u64, edge: usize) -> TileSet {
    let mut maker =
        Maker { random: Rng::with_seed(seed), height: 60 + edge, files: BTreeMap::new() };
    let groups = ["one", "two"].map(|name| {
        (name.to_owned(), Kind::BUILT_IN.into_iter().filter(|_| maker.random.bool()).collect())
    });
    let floor = [maker.draw(0..edge, Fill::Solid), maker.draw(edge..16, Fill::Lit)];
    let kinds: BTreeMap<_, _> = Kind::BUILT_IN.map(|kind| (kind, maker.look(kind, &floor))).into();
    let figures = Covers {
        // All of the gate from its `Slide` on.
        bars: kinds[&Kind::Gate].b[1..].to_vec(),
        ledge: vec![maker.draw(0..16, Fill::Solid)],
        slab: vec![maker.draw(0..16, Fill::Mixed)],
        slab_side: vec![maker.draw(0..16, Fill::Outlined)],
    };
    let source = Source { edge, groups: groups.into(), kinds, figures };
    let read = |path: &str| Ok::<_, std::io::Error>(maker.files[path].clone());
    TileSet::load("random.ron", source.to_ron().as_bytes(), &Default::default(), read).unwrap()
}

#[derive(Clone, Copy, PartialEq)]
enum Fill {
    /// Opaque over the whole width.
    Solid,
    Lit,
    Outlined,
    Mixed,
}

struct Maker {
    random: Rng,
    height: usize,
    files: BTreeMap<String, Vec<u8>>,
}

impl Maker {
    fn look(&mut self, kind: Kind, [edge, floor]: &[Step; 2]) -> Look {
        let height = self.height;
        let mut look = Look {
            c: self.steps(0..if height == 64 { LOWEST_BAR } else { 20 }),
            b: self.steps(0..height),
            a: self.steps(0..height),
            front: self.steps(0..height),
            still_next_door: self.random.u8(..4) == 0,
            ..Look::default()
        };
        if self.random.bool() {
            (look.d, look.b) = (vec![edge.clone()], [&[floor.clone()][..], &look.b].concat());
        }
        match kind {
            Kind::Wall => look.front = vec![self.draw(0..height, Fill::Solid)],
            Kind::Torch => {
                let flames = self.choice(30..50);
                look = Look { b: vec![self.draw(25..45, Fill::Lit), flames], ..Look::default() };
            }
            Kind::Flask => {
                let phases = ["32-35", "36-63"];
                let bubbles = phases.map(|it| (states(it), vec![self.draw(24..30, Fill::Solid)]));
                look.a = vec![self.draw(0..28, Fill::Mixed), Step::ByState(bubbles.into())];
                look.front = vec![self.draw(4..24, Fill::Mixed)];
                (look.b, look.c) = (vec![floor.clone()], vec![]);
            }
            _ if DOORS.contains(&kind) => look = Look { b: self.door(kind), ..Look::default() },
            _ if LOW_KINDS.contains(&kind) => {
                (look.a, look.front) = (vec![self.choice(4..LOWEST_BAR)], vec![]);
            }
            _ => {}
        }
        look
    }

    /// A gate has only bars, an exit a jamb in one half, and a mirror anything before its bars.
    fn door(&mut self, kind: Kind) -> Vec<Step> {
        let (half, height) = (CELL_WIDTH / 2, self.height);
        let (opening, jamb) = match kind {
            Kind::Gate => (0..CELL_WIDTH, None),
            Kind::ExitLeft => (half..CELL_WIDTH, Some(0..half)),
            Kind::ExitRight => (0..half, Some(half..CELL_WIDTH)),
            _ => (0..CELL_WIDTH, Some(0..CELL_WIDTH)),
        };
        let period = self.random.choice([2, 4, 8]).unwrap();
        let bars = Picture::from_fn(CELL_WIDTH, period, |x, _| {
            if opening.contains(&x) && self.random.bool() { Pixel::Lit } else { Pixel::Unlit }
        });
        let foot = (opening.len() == CELL_WIDTH).then(|| self.draw(5..15, Fill::Mixed));
        let bars = (self.add(&bars), 0, LOWEST_BAR);
        let stairs = self.draw_within(opening, 0..height, Fill::Mixed);
        let steps = [
            Step::ByBits(1, vec![(states("0"), vec![stairs])]),
            Step::Slide { travel: 47, foot: Vec::from_iter(foot), bars },
        ];
        steps.into_iter().chain(jamb.map(|it| self.draw_within(it, 0..height, Fill::Lit))).collect()
    }

    fn steps(&mut self, lines: Range<usize>) -> Vec<Step> {
        let fill = self.random.choice([Fill::Lit, Fill::Outlined, Fill::Mixed]).unwrap();
        let group = self.random.choice(["one", "two"]).unwrap().to_owned();
        match self.random.u8(..12) {
            0..3 => vec![self.draw(lines, fill)],
            3 => vec![self.choice(lines)],
            4 => vec![Step::IfOwn(group, vec![self.draw(lines, fill)])],
            5 => vec![
                Step::IfLeft(group, vec![self.draw(lines.clone(), fill)]),
                self.draw(lines, fill),
            ],
            _ => vec![],
        }
    }

    fn choice(&mut self, lines: Range<usize>) -> Step {
        let cases = ["1 4", "2-3 128-200", "0 9"];
        Step::ByState(
            cases.map(|it| (states(it), vec![self.draw(lines.clone(), Fill::Mixed)])).into(),
        )
    }

    fn draw(&mut self, lines: Range<usize>, fill: Fill) -> Step {
        self.draw_within(0..CELL_WIDTH, lines, fill)
    }

    /// A picture somewhere within `columns` and `lines`; a solid one takes the lines whole.
    fn draw_within(&mut self, columns: Range<usize>, lines: Range<usize>, fill: Fill) -> Step {
        let random = &mut self.random;
        let (x, y) = (random.usize(columns.start..columns.end - 2), random.usize(lines.clone()));
        let size = (random.usize(1..=(columns.end - x).min(14)), random.usize(1..=lines.end - y));
        let ((x, y), (width, height)) = if fill == Fill::Solid {
            ((0, lines.start), (CELL_WIDTH, lines.len()))
        } else {
            ((x, y), size)
        };
        let shades: &[Pixel] = match fill {
            Fill::Solid => &[Pixel::Lit, Pixel::Unlit],
            Fill::Lit | Fill::Outlined => &[Pixel::Lit, Pixel::Transparent, Pixel::Transparent],
            Fill::Mixed => &[Pixel::Lit, Pixel::Unlit, Pixel::Transparent],
        };
        let period = random.choice([1, 2, 2, 3, 5]).unwrap();
        let pattern = Picture::from_fn(width, period, |_, _| *random.choice(shades).unwrap());
        let picture = Picture::from_fn(width, height, |column, line| {
            let beside = [column.wrapping_sub(1), column + 1].into_iter();
            let mut beside = beside.filter(|&it| x.wrapping_add(it) / 6 == (x + column) / 6);
            match pattern.get(column, line % period) {
                Pixel::Transparent
                    if fill == Fill::Outlined
                        && beside.any(|it| pattern.get(it, line % period) == Pixel::Lit) =>
                {
                    Pixel::Unlit
                }
                pixel => pixel,
            }
        });
        Step::Draw(self.add(&picture), x, y)
    }

    fn add(&mut self, picture: &Picture) -> String {
        let name = format!("p{}", self.files.len());
        self.files.insert(format!("{name}.png"), picture.to_png());
        name
    }
}

fn states(text: &str) -> States {
    States::try_from(text.to_owned()).unwrap()
}
