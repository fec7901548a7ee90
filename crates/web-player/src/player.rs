//! A machine for someone who only wants to play: it works the recorder, and hurries over loading.

use std::collections::VecDeque;

use emulator::{Machine, Observer, Script, Step, Stop};
use hardware::screen::{COLUMNS, FRAME_CLOCKS, HEIGHT, PIXEL_MASK};
use hardware::{CLOCK_HZ, Key, port};
use host_keys::Pacer;

use crate::{Program, StartError};

/// Longer than a loader takes to unpack all of memory.
const UNPACKING_CLOCKS: u64 = 10 * CLOCK_HZ;
/// A program that reads so many bytes of its module in a frame is loading.
const LOADING_READS: u32 = 32;
/// A tape is wound back this long before its end, where it holds no more bytes.
const TRAILER_SECONDS: f64 = 0.1;
/// A program that is still listening after so many passes is not loading, or will never be done.
const MOST_HURRIED_REWINDS: u32 = 2;

pub struct Player {
    machine: Machine,
    /// What is still to be done to start the program.
    starting: Script,
    /// Until this clock a black and silent machine is taken to be unpacking.
    unpacks_until: u64,
    tape_seconds: f64,
    /// Since the program began to listen.
    rewinds: u32,
    /// Keys that wait to go down or up.
    keys: VecDeque<(Key, bool)>,
    pacer: Pacer,
}

/// What the machine did in a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    /// It loaded or unpacked, so the next frame is due at once.
    Hurried,
    Played {
        sound: Vec<i16>,
    },
}

impl Player {
    pub fn new(program: &Program) -> Result<Self, StartError> {
        let mut machine = Machine::new(program.model);
        let (starting, tape_seconds) = program.medium.load(&mut machine)?;
        machine.take_sound();
        let (rewinds, keys, pacer) = Default::default();
        let unpacks_until = UNPACKING_CLOCKS;
        Ok(Self { machine, starting, unpacks_until, tape_seconds, rewinds, keys, pacer })
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn set_key(&mut self, key: Key, down: bool) {
        self.keys.push_back((key, down));
    }

    pub fn release_keys(&mut self) {
        self.keys.clear();
        Key::all().for_each(|key| self.machine.release(key));
    }

    /// Runs one frame.
    pub fn advance(&mut self) -> Result<Frame, Stop> {
        self.pass_keys_on();
        let mut module_reads = ModuleReads(0);
        let clocks = FRAME_CLOCKS - self.machine.clock() % FRAME_CLOCKS;
        if self.starting.is_done() {
            self.machine.run_observed(clocks, &mut module_reads)?;
        } else {
            self.starting.play(&mut self.machine, clocks, &mut module_reads)?;
        }
        let sound = self.machine.take_sound();
        let is_loading = self.wind_tape() || module_reads.0 >= LOADING_READS;
        let is_hurried = self.is_unpacking(is_loading, &sound) || is_loading;
        Ok(if is_hurried { Frame::Hurried } else { Frame::Played { sound } })
    }

    fn pass_keys_on(&mut self) {
        self.pacer.next_frame();
        while let Some((key, down)) = self.keys.pop_front_if(|(key, _)| self.pacer.admit(*key)) {
            if down { self.machine.press(key) } else { self.machine.release(key) }
        }
    }

    /// Makes a loop of the tape, so that a program finds the blocks that have gone by too. Tells
    /// whether it is loading.
    fn wind_tape(&mut self) -> bool {
        let is_listening = self.machine.is_loading();
        let is_at_end = self.machine.tape_position() > self.tape_seconds - TRAILER_SECONDS;
        if is_at_end && self.machine.has_tape() {
            self.machine.seek_tape(0.0);
            self.rewinds += 1;
        } else if !is_listening {
            self.rewinds = 0;
        }
        is_listening && self.rewinds <= MOST_HURRIED_REWINDS
    }

    /// Once this has been false it stays so, for a program may darken its screen when it likes.
    fn is_unpacking(&mut self, is_loading: bool, sound: &[i16]) -> bool {
        let now = self.machine.clock();
        if now < self.unpacks_until {
            if is_loading {
                self.unpacks_until = now + UNPACKING_CLOCKS;
            } else if self.is_lit() || sound.iter().any(|&sample| sample != 0) {
                self.unpacks_until = now;
            }
        }
        now < self.unpacks_until
    }

    fn is_lit(&self) -> bool {
        let screen = self.machine.screen();
        (0..HEIGHT).any(|line| (0..COLUMNS).any(|at| screen.byte(at, line) & PIXEL_MASK != 0))
    }
}

struct ModuleReads(u32);

impl Observer for ModuleReads {
    #[inline(always)]
    fn instruction(&mut self, step: &Step) {
        const IN: u8 = 0xDB;
        if step.opcode == IN && step.operand.is_some_and(|it| it as u8 == port::MODULE_DATA) {
            self.0 += 1;
        }
    }
}
