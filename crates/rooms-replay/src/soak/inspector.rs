//! Watches the game for what it must never do, whatever keys it gets.

use std::ops::Range;

use asm::{SectionKind, is_within};
use emulator::{Observer, Step};
use hardware::{MEMORY_SIZE, screen};
use itertools::iproduct;
use miette::{Result, bail, miette};
use runner::{DebugInfo, Harness};

/// The groups of sections that only the loader may write to. The renderer marks places in a tile set.
const CONSTANT: [&str; 6] =
    ["characters", "opponents", "graphics", "plans", "levels.loaded", "lib.sprite.tables"];
const LOADER: &str = "lib.tape";
/// The groups whose code draws the room, and nothing around it.
const RENDERER: [&str; 3] = ["background", "figures", "lib.sprite"];

/// What an address holds.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Nothing,
    Constant,
    Variables,
    Loader,
    Renderer,
    OtherCode,
    Room,
    Margin,
}

#[derive(Clone, Copy)]
enum Offence {
    Writes(u16),
    Strays(u16),
    Overflows,
}

/// As an [`Observer`], it pauses the run at the first offence, which [`Self::verdict`] then names.
#[derive(Clone)]
pub struct Inspector {
    info: DebugInfo,
    grounds: Vec<Ground>,
    stack: Range<u16>,
    lowest_stack: u16,
    /// The room's byte columns and lines on the screen.
    room: (Range<usize>, Range<usize>),
    /// A write of the present instruction that only some code may make.
    doubtful: Option<u16>,
    /// With the address of its instruction.
    offence: Option<(u16, Offence)>,
}

impl Inspector {
    /// `room_lines` is the height of a room in the tile set that is in use.
    pub fn new(harness: &Harness, room_lines: usize) -> Result<Self> {
        let sections = &harness.program().sections;
        let number = |name| harness.symbol(name).map(usize::from);
        let (left, top) = (number("BACKGROUND_LEFT")?, number("BACKGROUND_TOP")?);
        let room = (left..left + number("ROOM_BYTES")?, top..top + room_lines);
        let mut grounds = vec![Ground::Nothing; MEMORY_SIZE];
        for (column, line) in iproduct!(0..screen::COLUMNS, 0..screen::HEIGHT) {
            let is_in_room = room.0.contains(&column) && room.1.contains(&line);
            grounds[usize::from(screen::address(column, line))] =
                if is_in_room { Ground::Room } else { Ground::Margin };
        }
        for section in sections.iter().filter(|it| !is_within(&it.name, "startup")) {
            section.addresses().for_each(|address| grounds[address] = ground_of(section));
        }
        let top = harness.symbol("game_stack")?;
        let stack =
            sections.iter().find(|it| usize::from(it.address) + it.size == usize::from(top));
        let stack = stack.ok_or_else(|| miette!("`game_stack` does not end a section"))?.address;
        Ok(Self {
            info: harness.debug_info().clone(),
            grounds,
            stack: stack..top,
            lowest_stack: top,
            room,
            doubtful: None,
            offence: None,
        })
    }

    pub fn verdict(&self) -> Result<()> {
        let Some((at, offence)) = self.offence else { return Ok(()) };
        let name = |address| self.info.routines().describe(address);
        let deed = match offence {
            Offence::Overflows => "overflows the stack".to_owned(),
            Offence::Strays(to) => format!("jumps to {to:04X}h, where there is no code"),
            Offence::Writes(to) => match self.grounds[usize::from(to)] {
                Ground::Margin => format!("draws outside the room, at {to:04X}h"),
                Ground::Constant => format!("writes over {} at {to:04X}h", name(to)),
                _ => format!("writes to {to:04X}h, which is in no section"),
            },
        };
        bail!("{} {deed}", name(at))
    }

    /// The bytes of the stack that nothing has reached.
    pub fn spare_stack(&self) -> u16 {
        self.lowest_stack.saturating_sub(self.stack.start)
    }

    /// Fails unless the room on screen is as it would be if it were drawn afresh.
    pub fn check_picture(&self, harness: &Harness) -> Result<()> {
        let mut fresh = harness.clone();
        fresh.machine.registers.a = fresh.byte("background_room")?;
        fresh.call("view_enter")?;
        fresh.call("game_show")?;
        let [shown, wanted] = [harness, &fresh].map(|it| it.machine.screen());
        let mut wrong = iproduct!(self.room.1.clone(), self.room.0.clone())
            .filter(|&(line, column)| shown.byte(column, line) != wanted.byte(column, line));
        let Some((line, column)) = wrong.next() else { return Ok(()) };
        let (count, x) = (1 + wrong.count(), column * screen::PIXELS_PER_BYTE);
        bail!("stray pixels are left in {count} bytes, the first at x {x} on line {line}")
    }

    #[cold]
    fn judge_write(&mut self, at: u16, to: u16) {
        let writer = self.grounds[usize::from(at)];
        let is_allowed = match self.grounds[usize::from(to)] {
            Ground::Margin => writer != Ground::Renderer,
            Ground::Constant => writer == Ground::Loader,
            _ => false,
        };
        if !is_allowed {
            self.offence = Some((at, Offence::Writes(to)));
        }
    }
}

impl Observer for Inspector {
    #[inline]
    fn write(&mut self, address: u16, _: u8) {
        let ground = self.grounds[usize::from(address)];
        if matches!(ground, Ground::Nothing | Ground::Constant | Ground::Margin) {
            self.doubtful = Some(address);
        }
    }

    #[inline]
    fn instruction(&mut self, step: &Step) {
        if let Some(address) = self.doubtful.take() {
            self.judge_write(step.address, address);
        }
        let (sp, pc) = (step.after.sp, step.after.pc);
        // Elsewhere SP is a pointer to data.
        if sp < self.lowest_stack && sp + 2 >= self.stack.start && step.pushed() {
            self.lowest_stack = sp;
            if sp < self.stack.start {
                self.offence = Some((step.address, Offence::Overflows));
            }
        }
        let is_data = matches!(self.grounds[usize::from(pc)], Ground::Nothing | Ground::Variables);
        if is_data && pc < screen::BASE {
            self.offence = Some((step.address, Offence::Strays(pc)));
        }
    }

    #[inline]
    fn wants_pause(&self) -> bool {
        self.offence.is_some()
    }
}

fn ground_of(section: &asm::Section) -> Ground {
    let is_in = |groups: &[&str]| groups.iter().any(|group| is_within(&section.name, group));
    match section.kind {
        _ if is_in(&CONSTANT) => Ground::Constant,
        SectionKind::Variables => Ground::Variables,
        _ if is_in(&[LOADER]) => Ground::Loader,
        _ if is_in(&RENDERER) => Ground::Renderer,
        _ => Ground::OtherCode,
    }
}
