//! A recording at its start, for a debugger that runs the ticks itself.

use emulator::Key;
use miette::Result;
use ron_file::Error;
use runner::Harness;

use crate::{Game, Recording};

pub struct Stage {
    /// As it is after line 0.
    pub harness: Harness,
    /// The routine that plays one tick.
    pub routine: u16,
    /// For each tick from 1 on, the keys that are down or up.
    pub keys: Vec<Vec<(Key, bool)>>,
    /// The first tick that fails or is not as the recording says, and why.
    pub failure: Option<(usize, Error)>,
}

impl Game {
    pub fn stage(&self, recording: &Recording) -> Result<Stage> {
        let harness = self.start(recording)?.0.harness;
        let (mut played, mut differs) = (0, false);
        let end = self.replay(recording, |tick, _| {
            (played, differs) = (tick.line.tick, recording.compare(&tick.line).is_err());
        });
        let failure = end.err().map(|error| (played + usize::from(!differs), error));
        let ticks = if failure.is_some() { usize::MAX } else { played };
        let keys = recording.inputs().take(ticks).map(|input| input.keys().to_vec()).collect();
        Ok(Stage { routine: harness.symbol("game_tick")?, harness, keys, failure })
    }
}
