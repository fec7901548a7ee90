//! Starts a program as its page will, so that no page is made that cannot.

use emulator::{LONGEST_SECONDS, RomRead, Stop};
use hardware::screen::FRAME_CLOCKS;
use web_player::{Frame, Player, Program, StartError};

/// How long it must run once it has loaded.
const TRIAL_SECONDS: f64 = 3.0;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Refusal {
    #[error(transparent)]
    #[diagnostic(help("a page has no ROM, and starts the first machine-code file of a tape"))]
    Start(#[from] StartError),
    #[error(transparent)]
    #[diagnostic(help("a page has no ROM, but for the routines that read tapes and modules"))]
    Stopped(#[from] Stop),
    #[error("the program is still loading after {LONGEST_SECONDS} seconds of the machine's time")]
    EndlessLoading,
}

/// Gives the first place at which the program took data from the missing ROM.
pub(crate) fn run(program: &Program) -> Result<Option<RomRead>, Refusal> {
    let mut player = Player::new(program)?;
    let mut frames_left = hardware::clocks(TRIAL_SECONDS) / FRAME_CLOCKS;
    while frames_left > 0 {
        match player.advance() {
            Ok(Frame::Played { .. }) => frames_left -= 1,
            Ok(Frame::Hurried) if hardware::seconds(player.machine().clock()) > LONGEST_SECONDS => {
                return Err(Refusal::EndlessLoading);
            }
            Ok(Frame::Hurried) => {}
            Err(Stop::Halted { .. } | Stop::Returned) => break,
            Err(stop) => return Err(stop.into()),
        }
    }
    Ok(player.machine().missing_rom_read())
}
