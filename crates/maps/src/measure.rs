//! Budgets of time, taken by running the tile library as the program has linked it.

use emulator::Machine;
use hardware::milliseconds;
use miette::{Context, Result, ensure};
use project::{Amount, Meter, Part, Unit};
use runner::Harness;
use serde::Deserialize;

use crate::map::Map;

/// Long enough for the actors to cross the screen and each other.
const FRAMES: usize = 256;
/// The pixels that an actor moves in a frame, both across and down.
const STEP: usize = 2;

#[derive(Deserialize)]
pub(crate) enum Measure {
    /// Loading and drawing the slowest screen of a map.
    MapScreen(String),
    /// The slowest `actors_draw` while `count` copies of `model` bounce about the first screen.
    Actors { map: String, model: String, count: usize },
}

impl Measure {
    pub(crate) fn map(&self) -> &str {
        let (Self::MapScreen(map) | Self::Actors { map, .. }) = self;
        map
    }

    pub(crate) fn read(&self, map: &Map, meter: &Meter) -> Result<Amount> {
        let harness = Harness::new(Machine::all_ram(), meter.linked().program.clone())?;
        let mut stage = Stage { harness, map };
        let amount = match self {
            Self::MapScreen(_) => stage.screens(),
            Self::Actors { model, count, .. } => stage.actors(model, *count),
        };
        amount.with_context(|| format!("cannot time the tile library with the map `{}`", map.name))
    }
}

struct Stage<'a> {
    harness: Harness,
    map: &'a Map,
}

impl Stage<'_> {
    fn screens(&mut self) -> Result<Amount> {
        let mut worst = [0, 0];
        for screen in 0..self.map.screens.len() {
            worst =
                std::cmp::max_by_key(worst, self.show(screen as u8)?, |[load, draw]| load + draw);
        }
        let parts = ["map_load", "map_draw"].into_iter().zip(worst);
        let parts = parts.map(|(name, it)| Part { name: name.to_owned(), used: milliseconds(it) });
        let whole = Amount::whole(milliseconds(worst[0] + worst[1]), Unit::Milliseconds);
        Ok(Amount { parts: parts.collect(), ..whole })
    }

    /// The clocks of loading a screen, and of drawing it.
    fn show(&mut self, screen: u8) -> Result<[u64; 2]> {
        self.harness.machine.registers.hl = self.harness.symbol(&self.map.name)?;
        self.harness.machine.registers.a = screen;
        Ok([self.harness.call("map_load")?, self.harness.call("map_draw")?])
    }

    fn actors(&mut self, model: &str, count: usize) -> Result<Amount> {
        let symbol = |name: &str| self.harness.symbol(name);
        let (table, size, most) =
            (symbol("actors")?, symbol("Actor.size")?, symbol("ACTOR_COUNT")?);
        ensure!(count <= most.into(), "the budget has {count} actors, but ACTOR_COUNT is {most}");
        let (model, x_field, y_field) = (symbol(model)?, symbol("Actor.x")?, symbol("Actor.y")?);
        let read = |offset| self.harness.machine.read(model.wrapping_add(offset));
        let record: Vec<u8> = (0..x_field).map(read).collect();
        let actor = [symbol("Actor.width")?, symbol("Actor.height")?].map(read).map(usize::from);
        let (width, height) = self.map.grid.pixels();
        let room = [width.saturating_sub(actor[0]), height.saturating_sub(actor[1])];

        self.use_book()?;
        self.show(0)?;
        let mut worst = 0;
        for frame in 0..FRAMES {
            for index in 0..count {
                let address = table + size * index as u16;
                let [x, y] = place(index, count, frame, room);
                self.harness.write(address, &record)?;
                self.harness.machine.write_word(address + x_field, x);
                self.harness.machine.write_word(address + y_field, y);
            }
            let clocks = self.harness.call("actors_draw")?;
            // The first steps make the stamp of each shift, as `actors_prepare` would.
            if frame >= hardware::screen::PIXELS_PER_BYTE / STEP {
                worst = worst.max(clocks);
            }
        }
        Ok(Amount::whole(milliseconds(worst), Unit::Milliseconds))
    }

    /// Packed sprites need their book, which the program's start-up would choose.
    fn use_book(&mut self) -> Result<()> {
        let sections = &self.harness.program().sections;
        let book = sections.iter().find(|it| it.name.ends_with(".book") && it.size > 0);
        if let Some(book) = book {
            self.harness.machine.registers.hl = book.address;
            self.harness.call("sprite_use_aligned_book")?;
        }
        Ok(())
    }
}

/// The actors start spread out, and go in all four diagonal directions.
fn place(index: usize, count: usize, frame: usize, [across, down]: [usize; 2]) -> [u16; 2] {
    let bounce = |room: usize, rank: usize, goes_back: bool| {
        let start = room * rank / count / STEP * STEP;
        let way =
            (if goes_back { 2 * room - start } else { start } + STEP * frame) % (2 * room).max(1);
        way.min(2 * room - way) as u16
    };
    [bounce(across, index, index & 1 != 0), bounce(down, index * 3 % count, index & 2 != 0)]
}
