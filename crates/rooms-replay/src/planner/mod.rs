//! Finds inputs that take the player along a recording's route, by trying them on the game's rules.
//!
//! He plays in gestures, as a person does. Outside fights, the search takes a gesture only if he
//! comes to no harm when any one key since his last rest goes down or up a tick early or late.

mod course;
mod distances;
mod gesture;
mod search;
mod trial;

use itertools::Itertools;
use ron_file::Error;
use rooms_level::RoomCell;

use self::course::{Course, Rules};
use self::search::{Phrase, Stuck, search};
use self::trial::Trial;
use crate::{Game, Input, Recording};

/// He plans for this many waypoints, so that he passes the first in a way that suits the next.
const FORESIGHT: usize = 2;
/// An hour. A player who needs more goes round in circles.
const MOST_TICKS: usize = 43_500;

/// How a route was played.
pub struct Planned {
    pub inputs: Vec<Input>,
    /// How often he was hurt.
    pub wounds: u32,
    /// How often a key came a tick early or late.
    pub slips: usize,
    /// Whether he started again from a checkpoint.
    pub has_restarted: bool,
}

impl Game {
    /// With `clumsy`, which is a random seed, one key slips on each way from a rest to the next. He
    /// then plans anew from where that has left him. He also starts again as soon as he has passed
    /// a checkpoint, and so loses all that he had done to the level.
    pub fn plan(&self, recording: &Recording, clumsy: Option<u64>) -> Result<Planned, Error> {
        let (play, _) = self.start(recording)?;
        let level = play.level();
        let rules = Rules::new(&play.harness)
            .map_err(|cause| recording.error_at_start(cause.to_string()))?;
        let waypoints = recording.waypoints(&level.rooms)?;
        let placing = recording.header.start.placing().map(|player| player.place);
        let placing = placing.map(|place| RoomCell { room: level.rooms[&place.room], ..place });
        let (map, start) = (&self.map(level).level, placing.unwrap_or(level.placed.start.place));
        let course = Course::new(map, self.probe(), rules, start, &waypoints);
        let stuck = |Stuck { passed, place }| {
            let room = level.rooms.iter().find(|&(_, &built)| built == place.room);
            let room = room.map_or(0, |(&in_file, _)| in_file);
            let nearest = format!("he came nearest in room {room}, cell {}", place.cell);
            let tile = waypoints[passed].place().map(|it| &self.kinds()[map[it].kind].noun);
            let tile = tile.map(|noun| format!(", the {noun},")).unwrap_or_default();
            let error =
                recording.error_at_waypoint(passed, format!("no way to here{tile} was found"));
            error.with_help(format!("{nearest}: put a waypoint between, or mend the level"))
        };

        let trial = Trial::new(&course, play.harness.machine.clone());
        let trial = trial.ok_or_else(|| recording.error_at_start("he dies as the level starts"))?;
        let dice = clumsy.map(fastrand::Rng::with_seed);
        let mut player = Player { trial, dice, slips: 0, has_restarted: false };
        while player.trial.passed < waypoints.len() {
            let (passed, place) = (player.trial.passed, player.trial.place);
            let phrases = search(&player.trial, waypoints.len().min(passed + FORESIGHT));
            let went_on = player.follow(&phrases.map_err(stuck)?);
            if player.trial.inputs.len() > MOST_TICKS {
                return Err(recording.error_at_waypoint(passed, "the route takes over an hour"));
            }
            if went_on.is_none() {
                return Err(stuck(Stuck { passed, place }));
            }
        }
        let Player { trial, slips, has_restarted, .. } = player;
        Ok(Planned { inputs: trial.inputs, wounds: trial.wounds, slips, has_restarted })
    }
}

struct Player<'a> {
    trial: Trial<'a>,
    /// They choose his slips, if he is clumsy.
    dice: Option<fastrand::Rng>,
    slips: usize,
    has_restarted: bool,
}

impl Player<'_> {
    /// Goes on until he has passed a waypoint, or is not where he meant to be. `None` if he dies.
    fn follow(&mut self, phrases: &[Phrase]) -> Option<()> {
        let passed = self.trial.passed;
        for Phrase { gestures, situation } in phrases {
            let slips = gestures.iter().enumerate();
            let slips = slips.flat_map(|(at, it)| it.slips().map(move |slip| (at, slip)));
            let chosen = self.dice.as_mut().and_then(|dice| dice.choice(slips.collect_vec()));
            self.slips += usize::from(chosen.is_some());
            for (index, gesture) in gestures.iter().enumerate() {
                let slip = chosen.filter(|&(at, _)| at == index).map(|(_, slip)| slip);
                self.trial = self.trial.after(gesture, slip)?;
            }
            if self.dice.is_some() && !self.has_restarted && self.trial.is_past_checkpoint() {
                (self.trial, self.has_restarted) = (self.trial.restarted()?, true);
                break;
            }
            if self.trial.passed > passed || self.trial.situation() != *situation {
                break;
            }
        }
        Some(())
    }
}
