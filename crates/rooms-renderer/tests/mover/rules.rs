//! The rules for what a player sets off, written plainly.

use std::collections::BTreeMap;

use rooms_level::{COLUMNS, Kind, Level, RoomCell, Side, Tile};

const ROW: u8 = COLUMNS as u8;

pub(crate) struct Rules {
    pub(crate) level: Level,
    motions: BTreeMap<RoomCell, Motion>,
    slabs: Vec<Slab>,
    /// The first cell of the player's row.
    row: Option<RoomCell>,
}

#[derive(Clone, Copy)]
enum Motion {
    Rise,
    Sink,
    Drop { by: u8 },
    Jam,
    ExitOpens,
    Plate { timer: u8 },
    Spikes,
    SlicerStarts { phase: u8 },
    Slicer,
    Shake { next: u8 },
    GiveWay { next: u8 },
}

struct Slab {
    /// The cell whose floor it meets next.
    place: RoomCell,
    height: i32,
    speed: i32,
}

impl Rules {
    pub(crate) fn new(level: Level) -> Rules {
        Rules { level, motions: BTreeMap::new(), slabs: Vec::new(), row: None }
    }

    pub(crate) fn moving(&self) -> usize {
        self.motions.len() + self.slabs.len()
    }

    pub(crate) fn enter(&mut self) {
        self.row = None;
    }

    pub(crate) fn tread(&mut self, place: RoomCell) {
        let Tile { kind, state } = *self.tile(place);
        match (kind, state) {
            (Kind::Spikes, 0) => self.start(place, Motion::Spikes),
            (Kind::Spikes, 128..=254) => self.tile(place).state = 143,
            (Kind::Loose, 0 | 128..) => self.start(place, Motion::GiveWay { next: 1 }),
            (Kind::Opener | Kind::Closer, _) => {
                self.work(place, false);
                self.start(place, Motion::Plate { timer: 5 });
            }
            _ => {}
        }
    }

    pub(crate) fn weigh(&mut self, place: RoomCell) {
        let stuck = match self.tile(place).kind {
            Kind::Opener => Kind::Floor,
            Kind::Closer => Kind::StuckPlate,
            _ => return,
        };
        self.work(place, true);
        self.put(place, stuck.into());
    }

    pub(crate) fn alert(&mut self, row: RoomCell) {
        self.row = Some(row);
        let phases = [15, 12, 9, 6, 13, 10, 7, 14, 11, 8];
        let places = (row.cell..row.cell + ROW).map(|cell| RoomCell { cell, ..row });
        let is_ready =
            |tile: Tile| tile.kind == Kind::Slicer && !(1..6).contains(&(tile.state & 0x7F));
        for (place, phase) in
            Vec::from_iter(places.filter(|&it| is_ready(self.level[it]))).into_iter().zip(phases)
        {
            self.start(place, Motion::SlicerStarts { phase });
        }
    }

    pub(crate) fn shake(&mut self, row: RoomCell) {
        for place in self.idle(row, Kind::Loose) {
            self.start(place, Motion::Shake { next: 128 });
        }
    }

    pub(crate) fn step(&mut self) {
        let slabs = std::mem::take(&mut self.slabs);
        for (place, motion) in std::mem::take(&mut self.motions) {
            if let Some(next) = self.advance(place, motion) {
                self.start(place, next);
            }
        }
        slabs.into_iter().for_each(|slab| self.fall(slab));
    }

    fn advance(&mut self, place: RoomCell, motion: Motion) -> Option<Motion> {
        let state = self.tile(place).state;
        let until = |done: bool| (!done).then_some(motion);
        let (state, next) = match motion {
            Motion::Rise if state >= 184 => (238, Some(Motion::Sink)),
            Motion::Jam if state >= 184 => (255, None),
            Motion::Rise | Motion::Jam => (state + 4, Some(motion)),
            Motion::Sink => (state - 1, until(state == 1)),
            Motion::Drop { by } => {
                (state.saturating_sub(by), (state > by).then_some(Motion::Drop { by: by + 20 }))
            }
            Motion::ExitOpens => (state + 4, until(state + 4 >= 172)),
            Motion::Plate { timer: 2 } => (0, None),
            Motion::Plate { timer } => (Tile::PLATE_DOWN, Some(Motion::Plate { timer: timer - 1 })),
            Motion::Spikes => match state {
                5 => (143, Some(motion)),
                129 => (6, Some(motion)),
                9 => (0, None),
                128.. => (state - 1, Some(motion)),
                _ => (state + 1, Some(motion)),
            },
            Motion::SlicerStarts { phase } => (state & 0x80 | phase, Some(Motion::Slicer)),
            Motion::Slicer => {
                let row = RoomCell { cell: place.cell / ROW * ROW, ..place };
                let phase = (state & 0x7F) % 15 + 1;
                (state & 0x80 | phase, until(phase >= 6 && self.row != Some(row)))
            }
            Motion::Shake { next: 132 } => (0, None),
            Motion::Shake { next } => (next, Some(Motion::Shake { next: next + 1 })),
            Motion::GiveWay { next: 10 } => {
                let striped = u8::from(self.level.tile_set == "palace");
                self.put(place, Tile::new(Kind::Empty, striped));
                self.pass(Slab { place, height: 0, speed: 0 });
                return None;
            }
            Motion::GiveWay { next } => (next, Some(Motion::GiveWay { next: next + 1 })),
        };
        self.tile(place).state = state;
        next
    }

    fn fall(&mut self, mut slab: Slab) {
        slab.speed = (slab.speed + 3).min(30);
        slab.height -= slab.speed;
        if slab.height > 0 {
            return self.slabs.push(slab);
        }
        match self.tile(slab.place).kind {
            Kind::Empty | Kind::ArchSmall => self.pass(slab),
            Kind::Floor | Kind::Spikes => self.put(slab.place, Kind::Rubble.into()),
            kind => assert!(!kind.is_plate() && kind != Kind::Loose, "has a test of its own"),
        }
    }

    fn pass(&mut self, slab: Slab) {
        let RoomCell { room, cell } = slab.place;
        let below = match cell.checked_sub(2 * ROW) {
            Some(cell) => {
                self.level.neighbour(room, Side::Down).map(|room| RoomCell { room, cell })
            }
            None => Some(RoomCell { room, cell: cell + ROW }),
        };
        self.slabs.extend(below.map(|place| Slab { place, height: slab.height + 63, ..slab }));
    }

    fn work(&mut self, plate: RoomCell, for_good: bool) {
        let opens = self.tile(plate).kind == Kind::Opener;
        for target in self.level.links[&plate].clone() {
            let Tile { kind, state } = *self.tile(target);
            match (kind, state) {
                (Kind::ExitLeft, 0 | Tile::ENTRANCE) => {
                    self.start(target, Motion::ExitOpens);
                    self.start(RoomCell { cell: target.cell + 1, ..target }, Motion::ExitOpens);
                }
                (Kind::Gate, 1..) if !opens => self.start(target, Motion::Drop { by: 40 }),
                (Kind::Gate, _) if opens && for_good => self.start(target, Motion::Jam),
                (Kind::Gate, ..188) if opens => self.start(target, Motion::Rise),
                (Kind::Gate, ..255) if opens => self.tile(target).state = 238,
                _ => {}
            }
        }
    }

    fn idle(&self, row: RoomCell, kind: Kind) -> Vec<RoomCell> {
        let places = (row.cell..row.cell + ROW).map(|cell| RoomCell { cell, ..row });
        places
            .filter(|place| !self.motions.contains_key(place))
            .filter(|&place| self.level.tile(place).unwrap().kind == kind)
            .collect()
    }

    fn start(&mut self, place: RoomCell, motion: Motion) {
        self.motions.insert(place, motion);
    }

    fn put(&mut self, place: RoomCell, tile: Tile) {
        *self.tile(place) = tile;
        self.motions.remove(&place);
    }

    fn tile(&mut self, place: RoomCell) -> &mut Tile {
        &mut self.level.rooms.get_mut(&place.room).unwrap().tiles[usize::from(place.cell)]
    }
}
