//! Seeded tile sets and levels that obey only the rules of their formats.

use std::collections::BTreeMap;

use fastrand::Rng;
use gfx::{Picture, Pixel};
use level::{Facing, Kind, Level, MAX_ROOMS, Place, Pose, Room, Tile};
use tileset::{CELL_WIDTH, Look, Source, States, Step, TileSet};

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
        start: Pose { place: Place { room: 1, cell: 0 }, facing: Facing::Right },
        checkpoints: vec![],
        corner: random.choice([Kind::Wall, Kind::Empty]).unwrap(),
        links: BTreeMap::new(),
    }
}

pub(crate) fn tile(random: &mut Rng) -> Tile {
    Tile::new(random.choice(Kind::ALL).unwrap(), state(random))
}

pub(crate) fn state(random: &mut Rng) -> u8 {
    [0, random.u8(..12), random.u8(..)][random.usize(..3)]
}

pub(crate) fn tile_set(seed: u64, edge: usize) -> TileSet {
    let mut maker =
        Maker { random: Rng::with_seed(seed), height: 60 + edge, files: BTreeMap::new() };
    let groups = ["one", "two"].map(|name| {
        (name.to_owned(), Kind::ALL.into_iter().filter(|_| maker.random.bool()).collect())
    });
    let floor = [maker.draw(0..edge, Fill::Solid), maker.draw(edge..16, Fill::Lit)];
    let kinds = Kind::ALL.map(|kind| (kind, maker.look(kind, &floor))).into();
    let source = Source { edge, groups: groups.into(), kinds, ..Source::default() };
    let read = |path: &str| Ok::<_, std::io::Error>(maker.files[path].clone());
    TileSet::load("random.ron", source.to_ron().as_bytes(), read).unwrap()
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
            c: self.steps(0..20),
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
            Kind::Gate | Kind::ExitLeft => {
                let period = self.random.choice([1, 4, 8]).unwrap();
                let Step::Draw(name, ..) = self.draw(0..period, Fill::Solid) else {
                    unreachable!()
                };
                let foot = vec![self.draw(5..15, Fill::Mixed)];
                let slide =
                    Step::Slide { travel: 47, foot, bars: (name, 0, self.random.usize(10..18)) };
                let stairs =
                    Step::ByBits(1, vec![(states("0"), vec![self.draw(0..height, Fill::Mixed)])]);
                look = Look {
                    b: vec![stairs, slide, self.draw(0..height, Fill::Lit)],
                    ..Look::default()
                };
            }
            _ => {}
        }
        look
    }

    fn steps(&mut self, lines: std::ops::Range<usize>) -> Vec<Step> {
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

    fn choice(&mut self, lines: std::ops::Range<usize>) -> Step {
        let cases = ["1 4", "2-3 128-200", "0 9"];
        Step::ByState(
            cases.map(|it| (states(it), vec![self.draw(lines.clone(), Fill::Mixed)])).into(),
        )
    }

    /// A picture somewhere within `lines`; a solid one takes them all.
    fn draw(&mut self, lines: std::ops::Range<usize>, fill: Fill) -> Step {
        let random = &mut self.random;
        let (x, y) = (random.usize(..CELL_WIDTH - 2), random.usize(lines.clone()));
        let size = (random.usize(1..=(CELL_WIDTH - x).min(14)), random.usize(1..=lines.end - y));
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
        let name = format!("p{}", self.files.len());
        self.files.insert(format!("{name}.png"), picture.to_png());
        Step::Draw(name, x, y)
    }
}

fn states(text: &str) -> States {
    States::try_from(text.to_owned()).unwrap()
}
