//! The machine's window beside the editor.

use dap::Wish;
use debugger::Debugger;
use emulator::Palette;
use miette::Result;
use window::{Control, Event, Window};

use crate::emulator::live::Look;

pub(super) struct DebugWindow {
    window: Window,
    palette: Palette,
}

impl DebugWindow {
    pub(super) fn open(look: &Look) -> Result<Self> {
        Ok(Self { window: look.open_window()?, palette: look.palette })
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
        self.window.set_title(title);
        let picture = debugger.machine().screen().indices(self.palette);
        let is_shown = self.window.show(&picture, &self.palette.colours()).is_ok();
        if is_shown && self.window.is_open() { wish } else { Some(Wish::Quit) }
    }
}
