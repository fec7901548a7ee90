//! Pictures as sprites, whose origin is the front end of their bottom line.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gfx::{Graphics, Origin};
use miette::{Result, miette};

use crate::{Set, Sword};

/// A picture, and whether it is drawn one pixel forward. Sprites move in steps of two pixels.
type Placed = (usize, bool);

pub(super) struct Sprites {
    /// What `sprite_use_book` takes.
    pub(super) book: Vec<u8>,
    pub(super) encoded: BTreeMap<Placed, Vec<u8>>,
}

impl Sprites {
    pub(super) fn encode(set: &Set) -> Result<Self> {
        let replacements = set.opponents.values().flat_map(|it| it.frames.values());
        let bodies = set.frames.values().chain(replacements).filter_map(|frame| frame.picture);
        let wanted: BTreeSet<Placed> = bodies
            .chain(set.star)
            .map(|it| (it, false))
            .chain(set.swords.iter().map(placed))
            .collect();
        let (mut book, mut encoded) = (Vec::new(), BTreeMap::new());
        for (index, is_forward) in wanted {
            let (path, picture) = set.pictures.get_index(index).expect("the set has its pictures");
            let origin = Origin::At(is_forward.into(), picture.height() as i16 - 1);
            let files = vec![path.clone()];
            let recipe = Graphics {
                files,
                origin,
                outline: true,
                trim: true,
                book: gfx::BookChoice::Outlined,
                ..Graphics::default()
            };
            let converted = recipe.convert(&[picture.to_png()])?;
            let (its_book, bytes) = converted.parts();
            book = its_book.to_vec();
            encoded.insert((index, is_forward), bytes.to_vec());
        }
        Ok(Self { book, encoded })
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
