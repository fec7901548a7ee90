//! Pictures as sprites, whose origin is the front end of their bottom line.

use std::collections::{BTreeMap, HashMap};

use gfx::{CompactBook, Origin};
use itertools::Itertools;
use miette::{Result, miette};

use super::frames::IN_OPPONENT;
use crate::{Frame, Mark, Role, Set, Step, Sword};

/// A picture, and whether it is drawn one pixel forward. Sprites move in steps of two pixels.
type Placed = (usize, bool);

/// How the pictures of an opponent's fight are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// As the set's own are, for speed.
    Fast,
    /// With the book, which saves a third of the bytes.
    Small,
}

pub(super) struct Sprites {
    /// What `sprite_use_aligned_book` takes. A small set has none.
    pub(super) book: Vec<u8>,
    pub(super) encoded: BTreeMap<Placed, Vec<u8>>,
    /// The opponents' pictures once more, in the fewest bytes.
    small: HashMap<usize, Vec<u8>>,
}

impl Sprites {
    pub(super) fn encode(set: &Set) -> Result<Self> {
        let replacements = set.opponents.values().flat_map(|it| it.frames.values());
        let bodies = set.frames.values().chain(replacements.clone());
        let bodies = bodies.filter_map(|frame| Some(((frame.picture?, false), is_urgent(frame))));
        let swords = set.swords.iter().map(|sword| (placed(sword), true));
        let star = set.star.map(|it| ((it, false), false));
        let fast = pictures_of_fast_moves(set).map(|it| ((it, false), true));
        let mut wanted = BTreeMap::<Placed, bool>::new();
        for (placed, is_urgent) in bodies.chain(swords).chain(star).chain(fast) {
            *wanted.entry(placed).or_default() |= is_urgent;
        }
        let frames = wanted.keys().map(|&(index, is_forward)| {
            let (path, picture) = (&set.pictures.keys()[index], set.pictures[index].clone());
            let origin = Origin::At(is_forward.into(), picture.height() as i16 - 1);
            gfx::Frame::new(path, picture, origin)
        });
        let frames = frames.collect_vec();
        // The fastest form of a sprite does without the book.
        let packed = frames.iter().zip(wanted.values()).filter(|(_, is_urgent)| !**is_urgent);
        let book = CompactBook::train(&packed.map(|(frame, _)| frame.clone()).collect_vec())?;
        let frames: BTreeMap<_, _> = wanted.keys().copied().zip(frames).collect();
        let encode = |placed, clocks| book.encode(&frames[&placed], clocks).map(|it| it.bytes);
        let encoded = wanted.iter().map(|(&placed, is_urgent)| {
            encode(placed, is_urgent.then_some(0)).map(|bytes| (placed, bytes))
        });
        let small = replacements.filter_map(|frame| frame.picture).unique();
        let small = small.map(|index| encode((index, false), None).map(|bytes| (index, bytes)));
        Ok(Self {
            encoded: encoded.try_collect()?,
            small: small.try_collect()?,
            book: book.to_bytes(),
        })
    }

    pub(super) fn of_opponent(&self, picture: usize, packing: Packing) -> &[u8] {
        match packing {
            Packing::Fast => self.of_picture(picture),
            Packing::Small => &self.small[&picture],
        }
    }

    pub(super) fn of_picture(&self, picture: usize) -> &[u8] {
        &self.encoded[&(picture, false)]
    }

    /// The sword's sprite, and the even x of its origin from the body's.
    pub(super) fn of_sword(&self, sword: &Sword) -> (&[u8], i8) {
        (&self.encoded[&placed(sword)], (sword.dx & !1).wrapping_neg())
    }
}

/// Whether speed counts for more than size: most ticks are spent standing or running, and the
/// slowest in fights.
fn is_urgent(frame: &Frame) -> bool {
    matches!(frame.role, Role::Stand | Role::Run | Role::Stride)
        || frame.sword.is_some() && frame.marks.contains(&Mark::FallsFight)
}

fn pictures_of_fast_moves(set: &Set) -> impl Iterator<Item = usize> {
    set.fast.iter().flat_map(|&index| &set.moves[index]).filter_map(|step| match *step {
        Step::Show(frame) | Step::Hold(frame) => set.frames[frame].picture,
        _ => None,
    })
}

fn placed(sword: &Sword) -> Placed {
    (sword.picture, sword.dx & 1 == 1)
}

/// Sprites end to end.
pub(super) struct SpriteBlock<'a> {
    start: usize,
    pub(super) bytes: Vec<u8>,
    offsets: HashMap<&'a [u8], u16>,
}

impl<'a> SpriteBlock<'a> {
    /// The first sprite will have the offset `start`.
    pub(super) fn new(start: usize) -> Self {
        Self { start, bytes: Vec::new(), offsets: HashMap::new() }
    }

    pub(super) fn find(&self, sprite: &[u8]) -> Option<u16> {
        self.offsets.get(sprite).copied()
    }

    /// Adds the sprite, unless an equal one is there, and gives its offset.
    pub(super) fn add(&mut self, sprite: &'a [u8]) -> Result<u16> {
        if let Some(offset) = self.find(sprite) {
            return Ok(offset);
        }
        let offset = u16::try_from(self.start + self.bytes.len()).ok();
        let offset = offset
            .filter(|&offset| offset < IN_OPPONENT)
            .ok_or_else(|| miette!("the pictures of one character take more than 32 KiB"))?;
        self.offsets.insert(sprite, offset);
        self.bytes.extend(sprite);
        Ok(offset)
    }
}
