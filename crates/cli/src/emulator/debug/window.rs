//! The machine's window beside the editor.

use dap::Wish;
use debugger::Debugger;
use emulator::Palette;
use miette::Result;
use window::{Control, Event, Loudspeaker, Window};

use crate::emulator::live::{self, Look};

pub(super) struct DebugWindow {
    window: Window,
    loudspeaker: Option<Loudspeaker>,
    palette: Palette,
}

impl DebugWindow {
    pub(super) fn open(look: &Look) -> Result<Self> {
        let window = look.open_window()?;
        Ok(Self { window, loudspeaker: live::open_loudspeaker(), palette: look.palette })
    }
}

impl dap::Window for DebugWindow {
    fn refresh(&mut self, title: String, debugger: &mut Debugger) -> Option<Wish> {
        let mut wish = None;
        for event in self.window.events() {
            match event {
                Event::Key { key, down } => debugger.set_key(key, down),
                Event::Control(Control::Pause) => wish = Some(Wish::PauseOrGoOn),
                Event::Control(Control::Quit) => wish = Some(Wish::Quit),
                Event::Control(_) => {}
            }
        }
        // What a step or a run backwards has left is not for the ear.
        let sound = debugger.take_sound();
        if let Some(loudspeaker) = self.loudspeaker.as_mut().filter(|_| debugger.is_playing()) {
            loudspeaker.play(&sound);
        }
        self.window.set_title(title);
        let picture = debugger.machine().screen().indices(self.palette);
        let is_shown = self.window.show(&picture, &self.palette.colours()).is_ok();
        if is_shown && self.window.is_open() { wish } else { Some(Wish::Quit) }
    }
}
