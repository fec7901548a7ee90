//! The tags of Aseprite files, as lists of a set's images.

use crate::aseprite::Aseprite;
use crate::frame::shifted_name;
use crate::graphics::stem;
use crate::limits::{MAX_ANIMATION_FRAMES, TooMuch, at_most};
use crate::sheet::numbered;
use crate::{Cut, Graphics};

#[derive(Clone, Debug)]
pub struct Animation {
    /// `FILE_TAG`.
    pub name: String,
    /// One round, in the order of playing. With `preshift`, each frame has all of its copies.
    pub images: Vec<String>,
    /// How long each frame lasts.
    pub milliseconds: Vec<u16>,
}

impl Graphics {
    /// Those of `files`, which have been read without an error.
    pub(crate) fn animations(&self, files: &[(&str, &[u8])]) -> Result<Vec<Animation>, TooMuch> {
        let (mut animations, mut frames) = (Vec::new(), 0);
        for &(file, bytes) in files {
            let (stem, cut) = (stem(file), self.cut_of(file, bytes));
            let is_whole = matches!(cut, Cut::Whole | Cut::Frames);
            let Some(aseprite) = Aseprite::of(bytes).filter(|_| is_whole) else { continue };
            let images = |&frame: &usize| {
                let name = if *cut == Cut::Frames { numbered(&stem, frame) } else { stem.clone() };
                match self.shifts() {
                    Some(shifts) => shifts.map(|pixels| shifted_name(&name, pixels)).collect(),
                    None => vec![name],
                }
            };
            for tag in &aseprite.tags {
                let order = tag.order();
                frames += order.len();
                at_most(frames, MAX_ANIMATION_FRAMES, "frames in its animations")?;
                animations.push(Animation {
                    name: format!("{stem}_{}", tag.name),
                    images: order.iter().flat_map(images).collect(),
                    milliseconds: order.iter().map(|&it| aseprite.milliseconds(it)).collect(),
                });
            }
        }
        Ok(animations)
    }
}
