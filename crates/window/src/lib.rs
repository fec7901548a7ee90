//! A window that shows a PMD 85's screen and gathers its keys. It knows no emulator.

mod input;
mod keymap;
mod sound;

use std::cell::RefCell;
use std::rc::Rc;

use hardware::screen::{HEIGHT, WIDTH};
pub use input::{Control, Event};
use minifb::WindowOptions;
pub use sound::{Loudspeaker, Silence};

use crate::input::{Input, Listener};

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("cannot use a window: {0}")]
#[diagnostic(help("`pmd85 run --headless` needs none"))]
pub struct Error(String);

impl From<minifb::Error> for Error {
    fn from(error: minifb::Error) -> Self {
        Self(format!("{error:?}"))
    }
}

pub struct Window {
    native: minifb::Window,
    input: Rc<RefCell<Input>>,
    was_active: bool,
    title: String,
    /// What is on show: the size of the window, and the picture before scaling.
    shown: ((usize, usize), Vec<u32>),
    scaled: Vec<u32>,
}

impl Window {
    pub fn open(scale: usize) -> Result<Self, Error> {
        let options = WindowOptions { resize: true, ..WindowOptions::default() };
        let mut native = minifb::Window::new("pmd85", WIDTH * scale, HEIGHT * scale, options)?;
        // The caller keeps time.
        native.set_target_fps(0);
        let input = Rc::default();
        native.set_input_callback(Box::new(Listener(Rc::clone(&input))));
        let (title, shown, scaled) = Default::default();
        Ok(Self { native, input, was_active: false, title, shown, scaled })
    }

    pub fn is_open(&self) -> bool {
        self.native.is_open()
    }

    pub fn set_title(&mut self, title: String) {
        if title != self.title {
            self.native.set_title(&title);
            self.title = title;
        }
    }

    /// Shows 288 x 256 indices into `colours`, at the largest whole scale that fits.
    pub fn show(&mut self, indices: &[u8], colours: &[[u8; 3]]) -> Result<(), Error> {
        let packed = |[red, green, blue]: [u8; 3]| u32::from_be_bytes([0, red, green, blue]);
        let picture = indices.iter().map(|&index| packed(colours[usize::from(index)])).collect();
        let (width, height) = self.native.get_size();
        let size = (width.max(WIDTH), height.max(HEIGHT));
        let wanted = (size, picture);
        if wanted != self.shown {
            self.scaled = scale(&wanted.1, size);
            self.shown = wanted;
        }
        Ok(self.native.update_with_buffer(&self.scaled, size.0, size.1)?)
    }

    /// What the user did, to be asked once for each emulated frame.
    pub fn events(&mut self) -> Vec<Event> {
        let mut input = self.input.borrow_mut();
        // minifb 0.29 gives the opposite on macOS.
        let is_active = self.native.is_active() != cfg!(target_os = "macos");
        if std::mem::replace(&mut self.was_active, is_active) && !is_active {
            input.lose_focus();
        }
        input.next_frame()
    }
}

fn scale(picture: &[u32], (width, height): (usize, usize)) -> Vec<u32> {
    let factor = (width / WIDTH).min(height / HEIGHT);
    let (left, top) = ((width - WIDTH * factor) / 2, (height - HEIGHT * factor) / 2);
    let mut scaled = vec![0; width * height];
    for (y, line) in scaled.chunks_mut(width).skip(top).take(HEIGHT * factor).enumerate() {
        let source = &picture[y / factor * WIDTH..][..WIDTH];
        line[left..].chunks_mut(factor).zip(source).for_each(|(run, &pixel)| run.fill(pixel));
    }
    scaled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_centred_at_a_whole_scale() {
        let (mut picture, width) = (vec![0; WIDTH * HEIGHT], 3 * WIDTH);
        picture[0] = 1;
        let scaled = scale(&picture, (width, 2 * HEIGHT + 2));
        let lit =
            (0..scaled.len()).filter(|&at| scaled[at] == 1).map(|at| (at % width, at / width));
        assert_eq!(lit.collect::<Vec<_>>(), [(144, 1), (145, 1), (144, 2), (145, 2)]);
    }
}
