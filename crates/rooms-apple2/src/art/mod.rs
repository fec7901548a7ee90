//! The background images of one set, as a `tileset.ron` and its PNG files.

mod doors;
mod kinds;
mod narrow;
mod painter;
mod traps;

use gfx::Picture;

pub use narrow::Narrowing;
use painter::Painter;

/// The fewest images in the first and second table of the dungeon and of the palace.
pub(crate) const IMAGE_COUNTS: [[usize; 2]; 2] = [[127, 51], [127, 50]];

/// The files of a set, by their paths inside its folder.
pub(crate) fn tile_set(
    tables: [Vec<Picture>; 2],
    is_palace: bool,
    narrowing: Narrowing,
) -> Vec<(String, Vec<u8>)> {
    let mut painter = Painter::new(tables, is_palace);
    let source = kinds::source(&mut painter);
    let pictures = painter.narrowed(narrowing).into_iter();
    let pictures = pictures.map(|(name, picture)| (format!("{name}.png"), picture.to_png()));
    pictures.chain([("tileset.ron".to_owned(), source.to_ron().into_bytes())]).collect()
}
