//! The order in which the bytes of a level are stored, and the context of each.
//!
//! Rooms come in the reading order of the map, so that what is left of a cell and above it is known
//! before the cell. Each has its number, whether the last room is on its left, the room above,
//! kinds, states and guard. Links to the right and down are taken to be the reverse of these.
//! Then come the plates' links, the header, and patches for any byte that is still wrong.
//!
//! Packing and unpacking take the same walk, and `level_unpack` follows it step for step.

use std::collections::VecDeque;

use super::rules::{
    ABOVE, ABOVE_LAST, BEFORE_LAST, Context, KIND, LAST, NEXT_KIND, REMAINING, SLOTS, Sample,
};
use crate::ram::{self, ROOM_NEIGHBOURS, ROOM_SIZE, ROOM_STATES, UNUSED, room_offset};
use crate::{CELLS, COLUMNS, Level, RoomGrid, Side};

type RamImage = [u8; ram::SIZE];

/// The kinds of byte, each of which has a program of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// From one room's number to the next, modulo 32.
    Step,
    /// 1 if the last room is on the left.
    Follows,
    /// A room's number less that of the room above, modulo 32, or 0 for none.
    Above,
    Kind,
    State,
    GuardCell,
    GuardSkill,
    LinkRoom,
    LinkCell,
    Header,
    /// The page counted from 1, the offset in it and the value; or 0 for the end.
    Patch,
}

impl Field {
    pub(super) const ALL: [Field; 11] = [
        Field::Step,
        Field::Follows,
        Field::Above,
        Field::Kind,
        Field::State,
        Field::GuardCell,
        Field::GuardSkill,
        Field::LinkRoom,
        Field::LinkCell,
        Field::Header,
        Field::Patch,
    ];

    pub(super) fn label(self) -> &'static str {
        match self {
            Field::Step => "step_rules",
            Field::Follows => "follows_rules",
            Field::Above => "above_rules",
            Field::Kind => "kind_rules",
            Field::State => "state_rules",
            Field::GuardCell => "guard_cell_rules",
            Field::GuardSkill => "guard_skill_rules",
            Field::LinkRoom => "link_room_rules",
            Field::LinkCell => "link_cell_rules",
            Field::Header => "header_rules",
            Field::Patch => "patch_rules",
        }
    }
}

/// Where the walk stands when it asks for a byte.
pub(super) struct Progress<'a> {
    image: &'a RamImage,
    /// Where the byte goes, if it is stored as it is.
    offset: usize,
}

/// Every byte that the walk asks for to arrive at the image of `level`.
pub(super) fn script(level: &Level, tile_set: u8) -> Vec<(Field, Sample)> {
    let goal = ram::image(level, tile_set);
    let mut order: VecDeque<u8> = RoomGrid::of(level).rooms().map(|(room, ..)| room).collect();
    let (mut last, mut room) = (0, 0);
    let mut patches: Option<VecDeque<u8>> = None;
    let mut script = Vec::new();
    walk(|field, &context, Progress { image, offset }| {
        let value = match field {
            Field::Step => {
                (last, room) = (room, order.pop_front().unwrap_or(0));
                room.wrapping_sub(last) & ram::ROOM_MASK
            }
            Field::Follows => u8::from(level.neighbour(room, Side::Left) == Some(last)),
            Field::Above => level
                .neighbour(room, Side::Up)
                .map_or(0, |above| room.wrapping_sub(above) & ram::ROOM_MASK),
            Field::Patch => {
                patches.get_or_insert_with(|| differences(image, &goal)).pop_front().unwrap_or(0)
            }
            _ => goal[offset],
        };
        script.push((field, Sample { context, value }));
        value
    });
    script
}

fn differences(image: &RamImage, goal: &RamImage) -> VecDeque<u8> {
    let wrong = (0..ram::SIZE).filter(|&offset| image[offset] != goal[offset]);
    wrong.flat_map(|offset| [(offset / 256 + 1) as u8, offset as u8, goal[offset]]).collect()
}

/// Builds an image from the bytes that `next` gives.
pub(super) fn walk(next: impl FnMut(Field, &Context, Progress) -> u8) -> RamImage {
    let mut walk = Walk { image: [UNUSED; ram::SIZE], context: [UNUSED; SLOTS], next };
    walk.rooms();
    let mut link = ram::LINKS;
    while walk.store(Field::LinkRoom, link) != UNUSED {
        walk.store(Field::LinkCell, link + 1);
        link += ram::LINK_SIZE;
    }
    for offset in 0..ROOM_SIZE {
        walk.context[REMAINING] = (ROOM_SIZE - offset) as u8;
        walk.store(Field::Header, offset);
    }
    while let Some(page) = walk.read(Field::Patch, 0).checked_sub(1) {
        let offset = usize::from(u16::from_be_bytes([page, walk.read(Field::Patch, 0)]));
        walk.store(Field::Patch, offset);
    }
    walk.image
}

struct Walk<F> {
    image: RamImage,
    context: Context,
    next: F,
}

impl<F: FnMut(Field, &Context, Progress) -> u8> Walk<F> {
    fn rooms(&mut self) {
        let mut last = 0;
        loop {
            let room = (last + self.read(Field::Step, 0)) & ram::ROOM_MASK;
            if room == 0 {
                return;
            }
            let left = last * self.read(Field::Follows, 0);
            self.link(room, Side::Left, left);
            let above = match self.read(Field::Above, 0) {
                0 => 0,
                step => room.wrapping_sub(step) & ram::ROOM_MASK,
            };
            self.link(room, Side::Up, above);

            self.plane(Field::Kind, [room, left, above].map(room_offset));
            self.plane(
                Field::State,
                [room, left, above].map(|room| room_offset(room) + ROOM_STATES),
            );
            let guard = ram::GUARDS + ram::GUARD_SIZE * usize::from(room);
            self.store(Field::GuardCell, guard);
            self.store(Field::GuardSkill, guard + 1);
            last = room;
        }
    }

    /// Links both ways, and closes the far side. With no neighbour, the way back lands in the
    /// header, which is written later.
    fn link(&mut self, room: u8, side: Side, neighbour: u8) {
        let offset = |room, side: Side| room_offset(room) + ROOM_NEIGHBOURS + side as usize;
        self.image[offset(room, side)] = neighbour;
        self.image[offset(room, side.opposite())] = 0;
        self.image[offset(neighbour, side.opposite())] = room;
    }

    /// The kinds or the states, given where they start in the room and in its two neighbours.
    fn plane(&mut self, field: Field, [own, left, above]: [usize; 3]) {
        let mut row_above = above + CELLS - COLUMNS;
        for row in (0..CELLS).step_by(COLUMNS) {
            self.context[LAST] = self.image[left + row + COLUMNS - 1];
            self.context[REMAINING] = COLUMNS as u8;
            for column in 0..COLUMNS {
                let offset = own + row + column;
                self.context[ABOVE_LAST] = self.context[ABOVE];
                self.context[ABOVE] = self.image[row_above + column];
                self.context[KIND] = self.image[offset - ROOM_STATES];
                self.context[NEXT_KIND] = self.image[offset - ROOM_STATES + 1];
                self.store(field, offset);
                self.context[REMAINING] -= 1;
            }
            row_above = own + row;
        }
    }

    fn store(&mut self, field: Field, offset: usize) -> u8 {
        self.image[offset] = self.read(field, offset);
        self.image[offset]
    }

    fn read(&mut self, field: Field, offset: usize) -> u8 {
        let value = (self.next)(field, &self.context, Progress { image: &self.image, offset });
        self.context[BEFORE_LAST] = self.context[LAST];
        self.context[LAST] = value;
        value
    }
}
