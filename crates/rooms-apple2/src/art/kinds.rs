//! The original's drawing rules as a tile set: the groups, the shared pieces and the still kinds.

use rooms_level::Kind;
use rooms_tileset::{Covers, Look, Source, States, Step};

use super::painter::Mode::{And, Copy, Halo, Or};
use super::painter::{EDGE, Mode, Painter, Tie};
use super::{doors, traps};

/// The line that A and B stand on.
pub(super) const FLOOR: isize = EDGE as isize;
/// Pixels in one byte of the original.
pub(super) const BYTE: isize = 7;

/// Kinds with no floor, through which the C of the tile below shows.
const OPEN: &str = "open";
/// Those of them that also show the top of the bars of a gate below.
pub(super) const HOLLOW: &str = "hollow";
/// Kinds whose B would show through the next floor, unless that is masked first.
const TALL: &str = "tall";
/// Kinds whose floor hides the C below it.
const MASKING: &str = "masking";
const CAPITAL: &str = "capital";

// The two halves of a floor meet along a slope, so they lose the same columns. Other pieces of A
// lose their first columns, which makes them overlap B rather than leave a gap.
pub(super) const FLOOR_A: Tie = Tie::keeping_left("floor");
pub(super) const FLOOR_B: Tie = Tie::keeping_left("floor-side");
pub(super) const EDGES: Tie = Tie::at("edge", 20);
pub(super) const POST: Tie = Tie::keeping_right("post");

pub(super) fn source(painter: &mut Painter) -> Source {
    use Kind::*;
    let unmasking = [Empty, PanelFloor, PillarTop, Loose, Panel, ExitLeft, WindowLeft, Gate];
    let hollow = [Empty, PillarTop, Panel];
    let arches = [ArchCapital, ArchSmall, ArchLeft, ArchRight];
    let is_masking = |kind: &Kind| !unmasking.contains(kind) && !arches.contains(kind);
    let groups = [
        (OPEN, [&hollow[..], &arches].concat()),
        (HOLLOW, hollow.to_vec()),
        (TALL, vec![PanelFloor, PillarTop, Panel, Wall]),
        (MASKING, Kind::BUILT_IN.into_iter().filter(is_masking).collect()),
        (CAPITAL, vec![ArchCapital]),
    ];
    let (slab, slab_side) = traps::slab(painter);
    Source {
        edge: EDGE,
        groups: groups.into_iter().map(|(name, kinds)| (name.to_owned(), kinds)).collect(),
        kinds: Kind::BUILT_IN.into_iter().filter_map(|it| Some((it, painter.look(it)?))).collect(),
        figures: Covers {
            bars: doors::bars(painter),
            ledge: vec![painter.floor_mask()],
            slab,
            slab_side,
        },
    }
}

pub(super) fn by_state<const N: usize>(cases: [(&str, Vec<Step>); N]) -> Step {
    Step::ByState(cases.into_iter().map(|(text, steps)| (states(text), steps)).collect())
}

pub(super) fn states(text: &str) -> States {
    States::try_from(text.to_owned()).expect("the importer's lists of states are well formed")
}

pub(super) fn if_open(steps: Vec<Step>) -> Step {
    Step::IfOwn(OPEN.to_owned(), steps)
}

impl Painter {
    /// `None` for a kind of which this set has only placeholders.
    fn look(&mut self, kind: Kind) -> Option<Look> {
        use Kind::*;
        let is_palace = self.is_palace;
        Some(match kind {
            _ if !self.has(kind) => return None,
            Custom(_) => return None,
            Empty => self.empty(),
            Floor => {
                let [plain, first, second] = [0x02, 0xA2, 0xA4].map(|it| self.or(FLOOR_B, it, 0));
                let decor = [("1", vec![first]), ("2-3", vec![second]), ("else", vec![plain])];
                Look { b: vec![by_state(decor)], ..self.floor() }
            }
            Posts => {
                let side = Tie::keeping_left("posts-side");
                let tie = Tie::keeping_right("posts");
                let mode = if is_palace { Halo } else { Copy };
                Look {
                    c: self.top(side, 0x09),
                    front: vec![self.front(tie, mode, 0x45, 1, 1)],
                    ..self.standing(tie, 0x07, side, 0x08)
                }
            }
            PanelFloor | Panel => self.panel(kind),
            PillarFoot | PillarTop => self.pillar(kind),
            Mirror => {
                let tie = Tie::at("mirror", 4);
                let front = vec![self.front(tie, Halo, 0x0F, 1, 1)];
                Look { front, ..self.standing(tie, 0x14, Tie::keeping_left("mirror-side"), 0x4A) }
            }
            Rubble => {
                let (tie, side) = (Tie::keeping_right("rubble"), Tie::keeping_left("rubble-side"));
                let mut look = self.standing(tie, 0x20, side, 0x21);
                look.b.extend(self.stripe());
                Look { d: self.edge(0x2E), front: vec![self.front(tie, Halo, 0x13, 0, 0)], ..look }
            }
            Wall => self.wall(),
            Bones => self.standing(
                Tie::keeping_right("bones"),
                0x97,
                Tie::keeping_left("bones-side"),
                0x98,
            ),
            WindowLeft => {
                let tie = Tie::free("window");
                Look { c: self.top(tie, 0x93), b: vec![self.or(tie, 0x91, 0)], ..self.floor() }
            }
            WindowRight => {
                let tie = Tie::free("window-side");
                let b = vec![self.or(tie, 0x92, 0)];
                Look { c: self.top(tie, 0x94), b, a: vec![], ..self.floor() }
            }
            ArchColumn | ArchCapital | ArchSmall | ArchLeft | ArchRight => self.arch(kind),
            Gate => doors::gate(self),
            ExitLeft | ExitRight => doors::exit(self, kind),
            Spikes => traps::spikes(self),
            Loose => traps::loose(self),
            Slicer => traps::slicer(self),
            StuckPlate | Closer | Opener => traps::plate(self, kind),
            Torch => traps::torch(self),
            Flask => traps::flask(self),
            Sword => traps::sword(self),
        })
    }

    /// ORs an image `lift` lines above the floor.
    pub(super) fn or(&mut self, tie: Tie, image: u8, lift: isize) -> Step {
        self.draw(tie, &[(Or, image, 0, FLOOR + lift)])
    }

    pub(super) fn front(&mut self, tie: Tie, mode: Mode, image: u8, x: isize, lift: isize) -> Step {
        self.draw(tie, &[(mode, image, x * BYTE, FLOOR + lift)])
    }

    pub(super) fn edge(&mut self, image: u8) -> Vec<Step> {
        vec![self.draw(EDGES, &[(Copy, image, 0, 0)])]
    }

    pub(super) fn stripe(&mut self) -> Option<Step> {
        self.is_palace.then(|| self.or(FLOOR_B, 0x47, 32))
    }

    fn floor_mask(&mut self) -> Step {
        self.draw(FLOOR_A, &[(And, 0x03, 0, FLOOR)])
    }

    /// What hides C behind the floor of the tile above it.
    pub(super) fn side_mask(&mut self) -> Step {
        self.draw(FLOOR_B, &[(And, 0x04, 0, 0)])
    }

    /// The A plane of a tile with a floor.
    pub(super) fn masked(&mut self, step: Step) -> Vec<Step> {
        vec![Step::IfLeft(TALL.to_owned(), vec![self.floor_mask()]), step]
    }

    pub(super) fn masked_top(&mut self, step: Step) -> Vec<Step> {
        vec![step, Step::IfLeft(MASKING.to_owned(), vec![self.side_mask()])]
    }

    /// The C plane of a still tile.
    pub(super) fn top(&mut self, tie: Tie, image: u8) -> Vec<Step> {
        let step = self.draw(tie, &[(Or, image, 0, 0)]);
        vec![if_open(self.masked_top(step))]
    }

    pub(super) fn standing(&mut self, tie: Tie, a: u8, side: Tie, b: u8) -> Look {
        let (a, b) = (self.or(tie, a, 0), self.or(side, b, 0));
        Look { b: vec![b], d: self.edge(0x15), a: self.masked(a), ..Look::default() }
    }

    /// In the palace, its B has the stripe in it.
    pub(super) fn floor(&mut self) -> Look {
        self.standing(FLOOR_A, 0x01, FLOOR_B, 0x02)
    }

    fn empty(&mut self) -> Look {
        let tie = Tie::keeping_left("decor");
        let [first, second] = [0xA3, 0xA5].map(|image| self.or(tie, image, 20));
        let window = self.or(Tie::free("decor-window"), 0xA6, 0);
        let decor = by_state([("1", vec![first]), ("2", vec![second]), ("3", vec![window])]);
        Look { b: vec![decor], ..Look::default() }
    }

    fn wall(&mut self) -> Look {
        let side = Tie::keeping_left("wall-side");
        let [first, other] = [0x6F, 0x84].map(|image| self.or(side, image, -2));
        let top = self.top(side, 0x85);
        let face = Tie::at("wall", 8);
        Look {
            c: vec![by_state([("0-254", top)])],
            b: vec![by_state([("1", vec![first]), ("else", vec![other])])],
            d: vec![self.draw(face, &[(Copy, 0x86, 0, 0)])],
            front: vec![self.front(face, Copy, 0x83, 0, 0)],
            ..Look::default()
        }
    }

    fn panel(&mut self, kind: Kind) -> Look {
        let side = Tie::free("panel-side");
        // The top line of two of these overshoots the cell, but their C draws it again.
        let [b0, b1, b2] = [0x9E, 0x9A, 0x81].map(|image| vec![self.or(side, image, -FLOOR)]);
        let [c0, c1, c2] = [0x9F, 0x9B, 0x82].map(|it| vec![self.draw(side, &[(Or, it, 0, 0)])]);
        let c0 = if self.is_palace { vec![] } else { c0 };
        let top = by_state([("0", c0), ("1", c1), ("2", c2)]);
        let (d, a) = if kind == Kind::PanelFloor {
            let post = self.or(POST, 0x0A, 0);
            (vec![self.draw(POST, &[(Copy, 0x16, 0, 0)])], self.masked(post))
        } else {
            let arch_end = self
                .has(Kind::ArchCapital)
                .then(|| Step::IfLeft(CAPITAL.into(), vec![self.or(POST, 0xA1, 0)]));
            (vec![self.draw(POST, &[(Or, 0x17, 0, 0)])], Vec::from_iter(arch_end))
        };
        Look {
            c: vec![if_open(self.masked_top(top))],
            b: vec![by_state([("0", b0), ("1", b1), ("2", b2)])],
            d,
            a,
            front: vec![self.front(POST, Halo, 0x46, 3, 0)],
            ..Look::default()
        }
    }

    fn pillar(&mut self, kind: Kind) -> Look {
        let (tie, side) = (Tie::keeping_right("pillar"), Tie::keeping_left("pillar-side"));
        if kind == Kind::PillarFoot {
            let front = vec![self.front(tie, Halo, 0x48, 1, 1)];
            return Look { front, ..self.standing(tie, 0x10, side, 0x1A) };
        }
        Look {
            c: self.top(side, 0x1D),
            b: vec![self.or(side, 0x1C, -FLOOR)],
            front: vec![self.front(tie, Halo, 0x49, 1, -FLOOR)],
            ..Look::default()
        }
    }

    fn arch(&mut self, kind: Kind) -> Look {
        let column = Tie::keeping_right("arch-column");
        let (tie, image) = match kind {
            Kind::ArchColumn => {
                let front = vec![self.front(column, Halo, 0xA8, 1, 1)];
                return Look { front, ..self.standing(column, 0xA7, FLOOR_B, 0x02) };
            }
            Kind::ArchCapital => {
                let d = vec![self.draw(column, &[(Copy, 0xAB, 0, 0)])];
                return Look { d, a: vec![self.or(column, 0xA9, 0)], ..Look::default() };
            }
            Kind::ArchSmall => (Tie::at("arch-small", 12), 0xAA),
            Kind::ArchLeft => (Tie::keeping_left("arch-left"), 0xAC),
            _ => (Tie::keeping_right("arch-right"), 0xAD),
        };
        let front = vec![self.front(Tie::free("arch-frieze"), Copy, 0xAE, 0, 36)];
        Look { a: vec![self.or(tie, image, 4)], front, ..Look::default() }
    }
}
