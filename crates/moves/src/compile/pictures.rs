//! Pictures as sprites, whose origin is the front end of their bottom line.

use std::collections::{BTreeMap, HashMap};

use gfx::{CompactBook, Origin};
use itertools::Itertools;
use miette::{Result, miette};

use crate::{Frame, Mark, Role, Set, Sword};

/// A picture, and whether it is drawn one pixel forward. Sprites move in steps of two pixels.
type Placed = (usize, bool);

pub(super) struct Sprites {
    /// What `sprite_use_aligned_book` takes. A small set has none.
    pub(super) book: Vec<u8>,
    pub(super) encoded: BTreeMap<Placed, Vec<u8>>,
}

impl Sprites {
    pub(super) fn encode(set: &Set) -> Result<Self> {
        let replacements = set.opponents.values().flat_map(|it| it.frames.values());
        let bodies = set.frames.values().chain(replacements);
        let bodies = bodies.filter_map(|frame| Some(((frame.picture?, false), is_urgent(frame))));
        let swords = set.swords.iter().map(|sword| (placed(sword), true));
        let mut wanted = BTreeMap::<Placed, bool>::new();
        for (placed, is_urgent) in
            bodies.chain(swords).chain(set.star.map(|it| ((it, false), false)))
        {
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
        let encoded = wanted.into_iter().zip(&frames).map(|((placed, is_urgent), frame)| {
            Ok((placed, book.encode(frame, is_urgent.then_some(0))?.bytes))
        });
        Ok(Self { encoded: encoded.collect::<Result<_>>()?, book: book.to_bytes() })
    }

    pub(super) fn of_picture(&self, picture: usize) -> &[u8] {
        &self.encoded[&(picture, false)]
    }

    /// The sword's sprite, and the even x of its origin from the body's.
    pub(super) fn of_sword(&self, sword: &Sword) -> (&[u8], i8) {
        (&self.encoded[&placed(sword)], (sword.dx & !1).wrapping_neg())
    }

    /// An empty run of sprites, whose first will have the offset `start`.
    pub(super) fn block(&self, start: usize) -> SpriteBlock<'_> {
        SpriteBlock { sprites: self, start, bytes: Vec::new(), offsets: HashMap::new() }
    }
}

/// Whether speed counts for more than size: most ticks are spent running, and the slowest in fights.
fn is_urgent(frame: &Frame) -> bool {
    matches!(frame.role, Role::Run | Role::Stride)
        || frame.sword.is_some() && frame.marks.contains(&Mark::FallsFight)
}

fn placed(sword: &Sword) -> Placed {
    (sword.picture, sword.dx & 1 == 1)
}

pub(super) struct SpriteBlock<'a> {
    sprites: &'a Sprites,
    start: usize,
    pub(super) bytes: Vec<u8>,
    offsets: HashMap<&'a [u8], usize>,
}

impl SpriteBlock<'_> {
    /// Adds the sprite, unless an equal one is there. No picture has the offset 0.
    pub(super) fn offset_of(&mut self, picture: Option<usize>) -> Result<u16> {
        let Some(sprite) = picture.map(|it| self.sprites.of_picture(it)) else { return Ok(0) };
        let offset = *self.offsets.entry(sprite).or_insert_with(|| {
            self.bytes.extend(sprite);
            self.start + self.bytes.len() - sprite.len()
        });
        u16::try_from(offset).map_err(|_| miette!("the pictures take more than 64 KiB"))
    }
}
