//! Pictures and animations of a replay.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use emulator::Machine;
use hardware::screen::FRAME_CLOCKS;
use miette::{Result, ensure};
use project::disk::{self, Seal};
use rooms_replay::{Game, Recording, TICK_CLOCKS, Tick};

use crate::emulator::live::Look;
use crate::emulator::pictures::{self, Animation};

/// Some minutes of play.
const MOST_PICTURES: usize = 5000;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("film").multiple(true).conflicts_with("mode")))]
pub(super) struct Film {
    /// Compare nothing, and write the ticks as an animated .gif or .png
    #[arg(long, value_name = "FILE", value_parser = pictures::animation_path, group = "film")]
    animation: Option<PathBuf>,
    /// Compare nothing, and write each tick as DIR/NAME-TICK.png
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, group = "film")]
    pictures: Option<PathBuf>,
    /// The ticks to show, such as 7,40..90 [default: all]
    #[arg(long, value_name = "LIST", value_parser = ticks, value_delimiter = ',', requires = "film")]
    ticks: Vec<RangeInclusive<usize>>,
    #[command(flatten)]
    pub(super) look: Look,
}

fn ticks(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse(), last.parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a tick, or FIRST..LAST"),
    }
}

/// What has been filmed so far.
struct Reel {
    animation: Animation,
    /// The time that has passed and is in no frame of the animation yet.
    spare_clocks: u64,
    files: Vec<(PathBuf, Vec<u8>)>,
}

impl Film {
    pub(super) fn is_wanted(&self) -> bool {
        self.animation.is_some() || self.pictures.is_some()
    }

    pub(super) fn run(&self, game: &Game, recording: &Recording, inputs: &[PathBuf]) -> Result<()> {
        let animation = Animation::new(self.look.palette, self.look.scale.unwrap_or(1));
        let mut reel = Reel { animation, spare_clocks: 0, files: Vec::new() };
        let (mut filming, mut last) = (Ok(()), 0);
        let end = game.replay(recording, |tick, play| {
            last = tick.line.tick;
            let is_chosen = self.ticks.is_empty() || self.ticks.iter().any(|it| it.contains(&last));
            if is_chosen && filming.is_ok() {
                filming = self.add(&mut reel, recording, tick, play.machine());
            }
        });
        filming.and(end.map_err(Into::into))?;
        let missed = self.ticks.iter().map(RangeInclusive::start).find(|&&first| first > last);
        ensure!(missed.is_none(), "there is no tick {}: the last is {last}", missed.unwrap_or(&0));
        if let Some(path) = &self.animation {
            reel.files.push((path.clone(), Seal::picture(reel.animation.encode(path)?)));
        }
        Ok(disk::write_all(reel.files, inputs)?)
    }

    fn add(&self, reel: &mut Reel, of: &Recording, tick: &Tick, machine: &Machine) -> Result<()> {
        if let Some(folder) = &self.pictures {
            ensure!(
                reel.files.len() < MOST_PICTURES,
                help = "choose some with `--ticks`",
                "there would be more than {MOST_PICTURES} pictures"
            );
            let name = Path::new(of.name()).file_stem().unwrap_or_default().display();
            let png =
                pictures::screenshot(machine, self.look.palette, self.look.scale.unwrap_or(1));
            let path = folder.join(format!("{name}-{:04}.png", tick.line.tick));
            reel.files.push((path, Seal::picture(png?)));
        }
        if self.animation.is_some() {
            reel.spare_clocks += tick.time.map_or(0, |(_, clocks)| clocks).max(TICK_CLOCKS);
            (0..reel.spare_clocks / FRAME_CLOCKS).try_for_each(|_| reel.animation.add(machine))?;
            reel.spare_clocks %= FRAME_CLOCKS;
        }
        Ok(())
    }
}
