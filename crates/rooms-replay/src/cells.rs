//! Finds the cells that a tick has changed, leaving out what only changes their looks.

use rooms::GameLevel;
use rooms_level::plan::Twin;
use rooms_level::{CELLS, Kind, MAX_LINKS, RoomCell, Tile, ram};

use crate::line::Change;

/// A plate's timer is the top of the first byte of its first link.
const TIMER_SHIFT: u8 = 5;

/// Each image is the bytes of the level in RAM.
pub(crate) struct Cells<'a> {
    level: &'a GameLevel,
    first: Vec<u8>,
    last: Vec<u8>,
}

impl<'a> Cells<'a> {
    pub(crate) fn new(level: &'a GameLevel, image: &[u8]) -> Self {
        Self { level, first: image.to_vec(), last: image.to_vec() }
    }

    /// What is not as it was the last time.
    pub(crate) fn changes(&mut self, image: &[u8]) -> Vec<Change> {
        let last = &self.last[..];
        let links = ram::link_offset(0)..ram::link_offset(MAX_LINKS as u8);
        let has_new_timers = image[links.clone()] != last[links];
        let mut changes = Vec::new();
        for (&room, &built) in &self.level.rooms {
            let bytes = ram::room_offset(built)..ram::room_offset(built + 1);
            if !has_new_timers && image[bytes.clone()] == last[bytes] {
                continue;
            }
            for cell in 0..CELLS as u8 {
                let at = ram::cell_offset(RoomCell { room: built, cell });
                let (new_kind, now) =
                    (Some(image[at]).filter(|&kind| kind != last[at]), value(image, image, at));
                if new_kind.is_some() || now != value(last, last, at) {
                    changes.push(Change::Cell {
                        place: RoomCell { room, cell },
                        new_kind,
                        value: now,
                    });
                }
            }
        }
        for &Twin { cell: place, of } in &self.level.placed.plan.twins {
            let at = ram::cell_offset(of);
            // A plate's twin keeps the link, whatever becomes of the plate.
            let is_plate = kind(&self.first, at).is_some_and(Kind::is_plate);
            let [now, before] =
                [image, last].map(|it| value(if is_plate { &self.first } else { it }, it, at));
            changes.extend((now != before).then_some(Change::Cell {
                place,
                new_kind: None,
                value: now,
            }));
        }
        self.last.copy_from_slice(image);
        changes
    }
}

/// The value of the cell at the offset `at` in the image `tiles`, with the timers of the image `links`.
fn value(tiles: &[u8], links: &[u8], at: usize) -> u8 {
    let state = tiles[at + ram::ROOM_STATES];
    match kind(tiles, at) {
        Some(Kind::Spikes | Kind::Gate | Kind::Loose | Kind::Slicer) => state,
        Some(Kind::ExitLeft) => state & !Tile::ENTRANCE,
        Some(Kind::Flask) => state >> Tile::POTION_SHIFT,
        Some(Kind::Opener | Kind::Closer) => {
            let link = links.get(ram::link_offset(state & !Tile::PLATE_DOWN));
            link.map_or(0, |byte| byte >> TIMER_SHIFT)
        }
        _ => 0,
    }
}

fn kind(image: &[u8], at: usize) -> Option<Kind> {
    Kind::BUILT_IN.get(usize::from(image[at])).copied()
}
