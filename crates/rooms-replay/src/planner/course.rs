//! A route laid on its level, and where the program has what the planner looks at.

use miette::Result;
use rooms_level::{Level, RoomCell};
use runner::Harness;

use super::distances::{Distances, Ways};
use crate::probe::Probe;
use crate::route::Waypoint;

/// Guesses, in ticks, of what is left to do when he has come to a waypoint.
const TAKING: u32 = 30;
const LEAVING: u32 = 40;
pub(super) const HIT: u32 = 80;
/// To drive a skeleton back by one unit.
pub(super) const PUSH: u32 = 2;
pub(super) const FIGHT: u32 = 10 * HIT;

pub(super) struct Course<'a> {
    pub(super) level: &'a Level,
    pub(super) probe: &'a Probe,
    pub(super) rules: Rules,
    pub(super) start: RoomCell,
    pub(super) legs: Vec<Leg>,
}

pub(super) struct Leg {
    /// With its room as the program numbers it.
    pub(super) waypoint: Waypoint,
    pub(super) distances: Distances,
    /// The ticks from arriving at the waypoint to the end of the route.
    pub(super) rest: u32,
}

/// Symbols of the rules.
pub(super) struct Rules {
    pub(super) play_tick: u16,
    /// The routines that start a level again.
    pub(super) restart: [u16; 2],
    pub(super) past_checkpoint: u16,
    /// What the rules leave for the rest of the game to act on, and to clear.
    pub(super) signals: [u16; 2],
    pub(super) role: u16,
    pub(super) traits: u16,
    pub(super) column: u16,
    pub(super) weight: u8,
    pub(super) shadow: u8,
    pub(super) skeleton: u8,
    pub(super) stand: u8,
    pub(super) hang: u8,
    pub(super) running: [u8; 4],
}

impl<'a> Course<'a> {
    pub(super) fn new(
        level: &'a Level,
        probe: &'a Probe,
        rules: Rules,
        start: RoomCell,
        waypoints: &[Waypoint],
    ) -> Self {
        let (ways, mut last) = (Ways::new(level), start);
        let mut legs = Vec::<Leg>::new();
        for &waypoint in waypoints {
            let place = waypoint.place().unwrap_or(last);
            let distances = ways.distances(place);
            let there = match waypoint {
                Waypoint::Reach(_) => 0,
                Waypoint::Take(_) => TAKING,
                Waypoint::Beat(_) => FIGHT,
                Waypoint::Wait(ticks) => ticks.into(),
                Waypoint::Win(_) => LEAVING,
            };
            let ticks = distances.ticks_from(last) + there;
            legs.iter_mut().for_each(|earlier| earlier.rest += ticks);
            legs.push(Leg { waypoint, distances, rest: there });
            last = place;
        }
        Self { level, probe, rules, start, legs }
    }
}

impl Rules {
    pub(super) fn new(harness: &Harness) -> Result<Self> {
        let constant = |name| harness.symbol(name).map(|value| value as u8);
        Ok(Self {
            play_tick: harness.symbol("play_tick")?,
            restart: [harness.symbol("use_loaded_level")?, harness.symbol("play_begin")?],
            past_checkpoint: harness.symbol("past_checkpoint")?,
            signals: [harness.symbol("tune_wanted")?, harness.symbol("flip_changed")?],
            role: harness.symbol("me.role")?,
            traits: harness.symbol("me.traits")?,
            column: harness.symbol("me.column")?,
            weight: constant("TRAIT_WEIGHT")?,
            shadow: constant("SHADOW")?,
            skeleton: constant("SKELETON")?,
            stand: constant("ROLE_STAND")?,
            hang: constant("ROLE_HANG")?,
            running: [
                constant("ROLE_SET_OFF")?,
                constant("ROLE_SPEED")?,
                constant("ROLE_RUN")?,
                constant("ROLE_STRIDE")?,
            ],
        })
    }
}
