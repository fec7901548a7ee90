//! The commands of the debug console, for what the protocol or an editor has no button for.

use debugger::{Breakpoint, Change, Motion, Touch, Trigger};
use emulator::Script;
use miette::{IntoDiagnostic, Result};

use crate::client::Client;
use crate::session::Session;

const HELP: &str = "\
back VARIABLE    runs back to the last write of it; `if CONDITION` may follow
break PLACE      stops there; `if CONDITION` and `log TEXT` may follow
write PLACE      the same after a write, also to FIRST..LAST
read PLACE       the same after a read
clear            removes the breakpoints that were set here
keys SCRIPT      presses keys from now on, as `run --keys` does
tick N           goes to the start of a tick of the recording
screenshot FILE  writes the screen as a PNG file
All else is an expression: hl, [score], word[sp], man.y, hl as Actor, buffer as byte[16]";

impl Session<'_> {
    /// Gives the reply, unless `line` is no command.
    pub(crate) fn obey(
        &mut self,
        line: &str,
        place: u16,
        client: &mut Client,
    ) -> Option<Result<String>> {
        let (command, argument) = line.split_once(' ').map_or((line, ""), |it| (it.0, it.1.trim()));
        // A program may have a label such as `keys`.
        let is_symbol = self.debugger.map().info().program().symbol(command).is_some();
        if is_symbol
            && (argument.is_empty()
                || argument.starts_with("as ")
                || argument.starts_with(['+', '-']))
        {
            return None;
        }
        let result = match (command, argument) {
            ("help", "") => return Some(Ok(HELP.to_owned())),
            ("clear", "") => {
                self.typed_breakpoints.drain(..).for_each(|id| self.debugger.remove(id));
                Ok(())
            }
            (_, "") => return None,
            ("back", _) => self.run_back_to_write(argument, place, client),
            ("break", _) => self.add_breakpoint(argument, None),
            ("write", _) => self.add_breakpoint(argument, Some(Touch::Write)),
            ("read", _) => self.add_breakpoint(argument, Some(Touch::Read)),
            ("keys", _) => self.press(argument),
            ("tick", _) => self.go_to_tick(argument.parse().ok()?, client),
            ("screenshot", _) => self.host.screenshot(
                &self.launch,
                self.debugger.machine(),
                &self.launch.resolve(argument),
            ),
            _ => return None,
        };
        Some(result.map(|()| String::new()))
    }

    fn run_back_to_write(&mut self, text: &str, place: u16, client: &mut Client) -> Result<()> {
        let trigger =
            |name: &str| self.addresses_of(name, place).map(|it| Trigger::data(Touch::Write, it));
        let id =
            self.debugger.add(Breakpoint::parse_with(text, self.debugger.map().info(), trigger)?);
        if let Some(earlier) = self.passing_breakpoint.replace(id) {
            self.debugger.remove(earlier);
        }
        self.go_unasked(Motion::RunBack(Some(id)), client).map(drop)
    }

    fn add_breakpoint(&mut self, text: &str, touch: Option<Touch>) -> Result<()> {
        let breakpoint = Breakpoint::parse(text, touch, self.debugger.map())?;
        self.typed_breakpoints.push(self.debugger.add(breakpoint));
        Ok(())
    }

    fn press(&mut self, script: &str) -> Result<()> {
        self.debugger.change(Change::Keys(script.parse::<Script>().into_diagnostic()?));
        Ok(())
    }

    fn go_to_tick(&mut self, tick: usize, client: &mut Client) -> Result<()> {
        let pause = self.debugger.go_to_tick(tick)?;
        self.arrive(pause, None, client);
        Ok(())
    }
}
