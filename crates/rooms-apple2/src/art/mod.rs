//! The background images of one set, as a `tileset.ron` and its PNG files.

mod doors;
mod kinds;
mod narrow;
mod painter;
mod traps;

use std::collections::BTreeSet;

use rooms_level::Kind;

pub use narrow::Narrowing;
use painter::{Painter, Tables};

/// The fewest images in the first and second table of the dungeon and of the palace.
pub(crate) const IMAGE_COUNTS: [[usize; 2]; 2] = [[127, 51], [127, 50]];

/// The files of a set, by their paths inside its folder. `tables` are the dungeon's and the
/// palace's, so that the set can borrow the pictures of `used` kinds that only the other has.
pub(crate) fn tile_set(
    tables: &[Tables; 2],
    is_palace: bool,
    used: &BTreeSet<Kind>,
    narrowing: Narrowing,
) -> Vec<(String, Vec<u8>)> {
    let mut painter = Painter::new(tables, is_palace, used);
    let source = kinds::source(&mut painter);
    let pictures = painter.narrowed(narrowing).into_iter();
    let pictures = pictures.map(|(name, picture)| (format!("{name}.png"), picture.to_png()));
    pictures.chain([("tileset.ron".to_owned(), source.to_ron().into_bytes())]).collect()
}
