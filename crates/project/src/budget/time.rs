//! Budgets of time.

use hardware::milliseconds;
use miette::{Context, Result};

use super::{Amount, Meter};
use crate::manifest::EngineFigure;
use crate::report::{Part, Unit};

impl Meter<'_> {
    pub(super) fn load(&self) -> Result<Amount> {
        let mut times = self.built.outputs.iter().map(|output| output.product.load_seconds);
        let no_tape = || {
            self.error(
                "Load",
                format!("`{}` has no tape among its outputs", self.built.linked.name),
            )
        };
        Ok(Amount::whole(times.find(|&seconds| seconds > 0.0).ok_or_else(no_tape)?, Unit::Seconds))
    }

    /// The most that the tests called `name` take.
    pub(super) fn clocks(&self, name: &str) -> Result<Amount> {
        let tests = self.project.test_names()?;
        let mut most = None;
        for (file, _) in tests.iter().filter(|(_, test)| test == name) {
            for outcome in self.project.test(file, &|test| test == name)? {
                let failed = || format!("the test of the budget `{}` fails", self.name);
                outcome.failure.map_or(Ok(()), Err).with_context(failed)?;
                most = most.max(Some(outcome.clocks));
            }
        }
        let unknown = || self.unknown("test", name, tests.iter().map(|(_, test)| &**test));
        Ok(Amount::whole(most.ok_or_else(unknown)? as f64, Unit::Clocks))
    }

    pub(super) fn level_unpack(&self) -> Result<Amount> {
        let times = self.project.time_unpacking(&self.built.linked)?;
        let mean = milliseconds(times.iter().sum()) / times.len().max(1) as f64;
        let parts =
            self.project.assets.levels.built.iter().zip(times).map(|(level, clocks)| Part {
                name: format!("level {}", level.number),
                used: Unit::Milliseconds.round_up(milliseconds(clocks)),
            });
        Ok(Amount { used: mean, unit: Unit::Milliseconds, parts: parts.collect() })
    }

    pub(super) fn engine(&self, figure: EngineFigure) -> Result<Amount> {
        let lacks = |part| self.error("of", format!("the program has no {part} to time"));
        let clocks = match figure {
            EngineFigure::RoomMean => self.rooms.room_mean,
            EngineFigure::RoomWorst => self.rooms.room_worst,
            EngineFigure::FrameMean => self.rooms.frame_mean.ok_or_else(|| lacks("mover"))?,
            EngineFigure::FrameWorst => self.rooms.frame_worst.ok_or_else(|| lacks("mover"))?,
            EngineFigure::FigureFrame => {
                self.rooms.figure_frame.ok_or_else(|| lacks("figure with a `pose`"))?
            }
            EngineFigure::Stack => {
                return Ok(Amount::whole(self.rooms.stack_bytes as f64, Unit::Bytes));
            }
        };
        Ok(Amount::whole(milliseconds(clocks), Unit::Milliseconds))
    }
}
