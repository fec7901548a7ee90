//! Plays with seeded random keys, in short bouts from all over the levels, under an [`Inspector`].

mod inspector;

use std::iter;

use fastrand::Rng;
use itertools::Itertools;
use miette::{Report, Result};
use rooms_level::{Barrier, Facing, RoomCell};

pub use self::inspector::Inspector;
use crate::header::middle_x;
use crate::{Game, Header, Input, Placing, Recording, Start, Tick, TickKind};

const MINUTE_TICKS: usize = 725;
/// Long enough for a fight, and short enough that he is not stuck in one pit for good.
const BOUT_TICKS: usize = 240;
/// A bout goes on for so long after his death, so that he comes to rest.
const DYING_TICKS: usize = 20;
/// Drawing the room afresh takes as long as several ticks, and a stray pixel tends to stay.
const PICTURE_PERIOD: usize = 3;

/// What a soak has seen, when all went well.
#[derive(Clone, Copy)]
pub struct Soaked {
    pub bouts: usize,
    /// The bytes of the stack that were never used.
    pub spare_stack: u16,
}

/// A bout that went wrong.
pub struct Mishap {
    /// The text of a recording whose last tick shows it.
    pub recording: String,
    pub cause: Report,
}

impl Game {
    /// Plays for a minute of random keys. Each bout starts on some floor of some level or, half of
    /// the time, somewhere on the way of one of `recordings`, which is how it meets the events.
    pub fn soak_minute(&self, seed: u64, recordings: &[Recording]) -> Result<Soaked, Mishap> {
        let mut dice = Rng::with_seed(seed);
        let (mut soaked, mut ticks) = (Soaked { bouts: 0, spare_stack: u16::MAX }, 0);
        while ticks < MINUTE_TICKS {
            let (header, mut inputs) = match dice.choice(recordings).filter(|_| dice.bool()) {
                Some(recording) => {
                    let count = dice.usize(..=recording.inputs().count());
                    (recording.header, recording.inputs().take(count).collect_vec())
                }
                None => (self.random_start(&mut dice), Vec::new()),
            };
            let lead_in = inputs.len();
            let spare_stack = self.bout(header, &mut inputs, &mut dice).map_err(|cause| {
                let lines = iter::once(Input::default()).chain(inputs.clone()).enumerate();
                let lines = lines.map(|(tick, input)| format!("{tick} {input}\n")).join("");
                let cause =
                    cause.wrap_err(format!("level {}, tick {}", header.level, inputs.len()));
                Mishap { recording: format!("{header}{lines}"), cause }
            })?;
            soaked.bouts += 1;
            soaked.spare_stack = soaked.spare_stack.min(spare_stack);
            ticks += (inputs.len() - lead_in).max(1);
        }
        Ok(soaked)
    }

    /// Plays `inputs` and then random ones, and leaves in `inputs` all that it has played. It gives
    /// the spare bytes of the stack.
    fn bout(&self, header: Header, inputs: &mut Vec<Input>, dice: &mut Rng) -> Result<u16> {
        let lead_in = std::mem::take(inputs);
        let (mut play, _) =
            self.start(&Recording::parse("bout", header.to_string().as_bytes())?)?;
        let mut inspector = Inspector::new(&play.harness, self.map(play.level()).room_lines)?;
        let mut dead_ticks = 0;
        for input in lead_in.iter().copied().chain(random_inputs(dice).take(BOUT_TICKS)) {
            if play.is_over() || dead_ticks == DYING_TICKS && inputs.len() >= lead_in.len() {
                break;
            }
            inputs.push(input);
            let tick = play.tick_observed(input, &mut inspector);
            inspector.verdict()?;
            let Tick { line, time } = tick?;
            dead_ticks = DYING_TICKS.min(dead_ticks + usize::from(line.state.alive == 0));
            // In a new room the flames get their states only after it has been drawn.
            let is_new_room = matches!(time, Some((TickKind::Room, _)));
            let is_due = line.tick > lead_in.len() && line.tick.is_multiple_of(PICTURE_PERIOD);
            if is_due && !is_new_room {
                inspector.check_picture(&play.harness)?;
            }
        }
        Ok(inspector.spare_stack())
    }

    fn random_start(&self, dice: &mut Rng) -> Header {
        let number = dice.usize(..self.levels().len());
        let level = self.levels().nth(number).expect("it is one of them");
        let map = self.map(level);
        let floors = level.rooms.iter().flat_map(|(&room, built)| {
            let tiles = (0..).zip(map.level.rooms[built].tiles);
            tiles.filter_map(move |(cell, tile)| {
                let traits = self.kinds()[tile.kind].traits;
                (traits.floor && traits.barrier == Barrier::None).then_some(RoomCell { room, cell })
            })
        });
        let (seed, most_health) = (dice.u8(..), dice.u8(3..=6));
        let start = dice.choice(floors.collect_vec()).map(|place| Placing {
            place,
            x: middle_x(place),
            facing: if dice.bool() { Facing::Left } else { Facing::Right },
            health: dice.u8(1..=most_health),
            most_health,
            has_sword: dice.u8(..8) > 0,
        });
        let start = match start {
            Some(player) => Start::Full { player, seed, guard: None },
            None => Start::Begin { most_health, seed },
        };
        Header { level: number as u8 + 1, start }
    }
}

/// Each is held for a while. He tends to keep his direction, or he would never leave a room.
pub fn random_inputs(dice: &mut Rng) -> impl Iterator<Item = Input> {
    let mut goes_left = dice.bool();
    let holds = iter::repeat_with(move || {
        goes_left ^= dice.u8(..6) == 0;
        let (moves, upright) = (dice.u8(..5) < 3, dice.u8(..8));
        let input = Input {
            left: moves && goes_left,
            right: moves && !goes_left,
            up: upright < 2,
            down: upright == 2,
            button: dice.u8(..3) == 0,
        };
        let longest = if dice.bool() { 3 } else { 14 };
        iter::repeat_n(input, dice.usize(1..=longest))
    });
    holds.flatten()
}
