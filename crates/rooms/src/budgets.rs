//! The budgets that only a project with rooms has.

use std::collections::hash_map::Entry;
use std::sync::PoisonError;

use hardware::milliseconds;
use miette::Result;
use project::{Amount, Meter, Part, Unit};
use rooms_renderer::Measures;
use serde::Deserialize;

use crate::Rooms;

#[derive(Deserialize)]
pub(crate) enum Measure {
    /// A tile set's bitmaps and their directory.
    Bitmaps(String),
    /// The mean time that a level takes to unpack.
    LevelUnpack,
    Engine(EngineMeasure),
}

/// What running every room in the emulator shows.
#[derive(Clone, Copy, Deserialize)]
pub(crate) enum EngineMeasure {
    RoomMean,
    RoomWorst,
    FrameMean,
    FrameWorst,
    FigureFrame,
    Stack,
}

impl Rooms {
    pub(crate) fn read_budget(&self, meter: &Meter) -> Result<Amount> {
        match meter.measure()? {
            Measure::Bitmaps(set) => self.bitmaps(meter, &set),
            _ if self.levels.built.is_empty() => {
                Err(meter.error("of", "the project has no levels to time").into())
            }
            Measure::LevelUnpack => self.level_unpack(meter),
            Measure::Engine(measure) => self.engine(meter, measure),
        }
    }

    fn bitmaps(&self, meter: &Meter, name: &str) -> Result<Amount> {
        let sets = &self.keys.tile_sets;
        let index =
            sets.position(name).ok_or_else(|| meter.unknown("tile set", name, sets.names()))?;
        let set = &self.tile_sets.compiled[index];
        let parts =
            set.pieces.iter().map(|(name, bytes)| Part { name: name.clone(), used: *bytes as f64 });
        Ok(Amount { used: set.bitmap_bytes as f64, unit: Unit::Bytes, parts: parts.collect() })
    }

    fn level_unpack(&self, meter: &Meter) -> Result<Amount> {
        let times = self.time_unpacking(meter.project(), meter.linked())?;
        let mean = milliseconds(times.iter().sum()) / times.len() as f64;
        let parts = self.levels.built.iter().zip(times).map(|(level, clocks)| Part {
            name: format!("level {}", level.number),
            used: Unit::Milliseconds.round_up(milliseconds(clocks)),
        });
        Ok(Amount { used: mean, unit: Unit::Milliseconds, parts: parts.collect() })
    }

    fn engine(&self, meter: &Meter, measure: EngineMeasure) -> Result<Amount> {
        let times = self.times_of(meter)?;
        let lacks = |part| meter.error("of", format!("the program has no {part} to time"));
        let clocks = match measure {
            EngineMeasure::RoomMean => times.room_mean,
            EngineMeasure::RoomWorst => times.room_worst,
            EngineMeasure::FrameMean => times.frame_mean.ok_or_else(|| lacks("mover"))?,
            EngineMeasure::FrameWorst => times.frame_worst.ok_or_else(|| lacks("mover"))?,
            EngineMeasure::FigureFrame => {
                times.figure_frame.ok_or_else(|| lacks("figure with a `pose`"))?
            }
            EngineMeasure::Stack => {
                return Ok(Amount::whole(times.stack_bytes as f64, Unit::Bytes));
            }
        };
        Ok(Amount::whole(milliseconds(clocks), Unit::Milliseconds))
    }

    /// One run through the rooms serves all the budgets of a program.
    fn times_of(&self, meter: &Meter) -> Result<Measures> {
        let mut timed = self.timed.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(match timed.entry(meter.linked().name.to_owned()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => *new.insert(self.time_rooms(meter.project(), meter.linked())?),
        })
    }
}
