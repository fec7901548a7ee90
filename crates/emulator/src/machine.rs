//! A whole computer, and the verbs that drive it.

use hardware::{Key, MEMORY_SIZE, Model, Routine, port};

use crate::board::Board;
use crate::cpu::{Cpu, State};
use crate::devices::usart;
use crate::{Observer, Registers, RomRead, Screen, StartError, Stop, stand_in};

/// A PMD 85. Times are CPU clocks, wait states included.
#[derive(Clone)]
pub struct Machine {
    pub registers: Registers,
    pub(crate) clock: u64,
    pub(crate) board: Box<Board>,
    /// Without a real ROM, the stand-in answers calls into it.
    pub(crate) has_rom: bool,
}

impl Machine {
    /// Where [`Self::call`] makes a routine return to: the last hidden byte, where no code fits.
    pub const CALLER: u16 = 0xFFFF;

    /// A machine with no monitor ROM, as a program finds it after `JUMP`. Its RAM is all zero.
    pub fn new(model: Model) -> Self {
        let mut machine = Self::powered_on(model, &stand_in::rom(model), false);
        let monitor = model.monitor();
        machine.registers.sp = monitor.entry_sp;
        machine.set_up_ports(monitor.system_mode);
        machine
    }

    /// A machine that has just been switched on, with a real monitor.
    pub fn with_rom(model: Model, rom: &[u8]) -> Result<Self, StartError> {
        let family = |model| if model == Model::Two { Model::TwoA } else { model };
        if !(0x400..=0x2000).contains(&rom.len()) {
            return Err(StartError::RomSize(rom.len()));
        }
        match model_of_rom(rom).filter(|&made_for| family(made_for) != family(model)) {
            Some(made_for) => Err(StartError::RomOfOtherModel { made_for, model }),
            None => Ok(Self::powered_on(model, rom, true)),
        }
    }

    fn powered_on(model: Model, rom: &[u8], has_rom: bool) -> Self {
        let board = Box::new(Board::new(model, rom.into()));
        Self { registers: Registers::default(), clock: 0, board, has_rom }
    }

    /// Leaves the chips as a monitor does.
    pub(crate) fn set_up_ports(&mut self, system_mode: u8) {
        self.board.reset(self.clock);
        self.output(port::SYSTEM_CONTROL, system_mode);
        self.output(port::SYSTEM_CONTROL, port::SHOW_ROM);
        usart::MONITOR_SETUP.into_iter().for_each(|byte| self.output(port::TAPE_STATUS, byte));
    }

    /// Presses the reset key. RAM is kept.
    pub fn reset(&mut self) {
        self.board.reset(self.clock);
        self.registers.pc = if self.has_rom { 0 } else { self.model().rom().start as u16 };
    }

    /// A model 2A with its ROM paged out, so that all 64 KiB are plain RAM.
    pub fn all_ram() -> Self {
        let mut machine = Self::new(Model::TwoA);
        machine.output(port::SYSTEM_CONTROL, port::ALL_RAM);
        machine
    }

    pub fn model(&self) -> Model {
        self.board.model
    }

    /// Clocks since the machine was made.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// All RAM by address, also that beneath the ROM.
    pub fn ram(&self) -> &[u8; MEMORY_SIZE] {
        self.board.memory.ram()
    }

    /// Reads as the CPU would.
    pub fn read(&self, address: u16) -> u8 {
        self.board.memory.read(address)
    }

    pub fn read_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Writes as the CPU would.
    pub fn write(&mut self, address: u16, value: u8) {
        self.board.memory.write(address, value);
    }

    pub fn write_word(&mut self, address: u16, value: u16) {
        self.load(address, &value.to_le_bytes());
    }

    /// Writes `bytes` from `address` up, wrapping at the top of memory.
    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.write(address.wrapping_add(offset as u16), byte);
        }
    }

    /// Does what `OUT port` would.
    pub fn output(&mut self, port: u8, value: u8) {
        self.board.output(port, value, self.clock);
    }

    /// Does what `IN port` would.
    pub fn input(&mut self, port: u8) -> u8 {
        self.board.input(port, 0xFF, self.clock)
    }

    /// Holds `key` down until [`Self::release`].
    pub fn press(&mut self, key: Key) {
        self.board.set_key(key, true);
    }

    pub fn release(&mut self, key: Key) {
        self.board.set_key(key, false);
    }

    pub fn screen(&self) -> Screen<'_> {
        Screen::new(self)
    }

    /// The speaker's samples since the last call. It is recorded only from the first call on.
    pub fn take_sound(&mut self) -> Vec<i16> {
        self.board.speaker.take(self.clock)
    }

    /// Runs from PC for `clocks`, and to the end of the instruction that is then under way.
    pub fn run(&mut self, clocks: u64) -> Result<(), Stop> {
        self.run_observed(clocks, &mut ())
    }

    pub fn run_observed(&mut self, clocks: u64, observer: &mut impl Observer) -> Result<(), Stop> {
        self.advance(self.clock.saturating_add(clocks), None, observer).map(drop)
    }

    /// Runs until PC next comes to `address`, and returns the clocks that this took.
    pub fn run_to(&mut self, address: u16, limit: u64) -> Result<u64, Stop> {
        self.run_to_observed(address, limit, &mut ())
    }

    pub fn run_to_observed(
        &mut self,
        address: u16,
        limit: u64,
        observer: &mut impl Observer,
    ) -> Result<u64, Stop> {
        let started = self.clock;
        match self.advance(started.saturating_add(limit), Some(address), observer)? {
            Reached::Goal => Ok(self.clock - started),
            Reached::Deadline => Err(Stop::TimedOut { limit, address: self.registers.pc }),
        }
    }

    /// Calls a routine on the present stack and returns its clocks, counting RET but not CALL.
    /// PC is then as it was before.
    pub fn call(&mut self, routine: u16, limit: u64) -> Result<u64, Stop> {
        self.call_observed(routine, limit, &mut ())
    }

    pub fn call_observed(
        &mut self,
        routine: u16,
        limit: u64,
        observer: &mut impl Observer,
    ) -> Result<u64, Stop> {
        let resume = self.registers.pc;
        self.begin_call(routine);
        observer.enter(&self.registers);
        let clocks = self.run_to_observed(Self::CALLER, limit, observer)?;
        self.registers.pc = resume;
        Ok(clocks)
    }

    /// Goes to a routine as if it had been called from [`Self::CALLER`], and runs nothing.
    pub fn begin_call(&mut self, routine: u16) {
        (self.registers.pc, self.registers.sp) = (routine, self.registers.sp.wrapping_sub(2));
        self.write_word(self.registers.sp, Self::CALLER);
    }

    fn advance(
        &mut self,
        deadline: u64,
        goal: Option<u16>,
        observer: &mut impl Observer,
    ) -> Result<Reached, Stop> {
        while self.clock < deadline {
            if self.is_stand_in(self.registers.pc) {
                self.with_cpu(observer, |cpu| cpu.stand_in())?;
            } else if self.execute(deadline, goal, observer) == State::Halted {
                if self.is_stand_in(self.registers.pc) {
                    continue;
                }
                let address = self.registers.pc;
                return Err(match self.missing_rom_read() {
                    Some(read) if self.is_filler(address) => Stop::CopiedRom { address, read },
                    _ => Stop::Halted { address },
                });
            }
            if observer.wants_pause() {
                return Err(Stop::Paused { address: self.registers.pc });
            }
            if goal == Some(self.registers.pc) {
                return Ok(Reached::Goal);
            }
        }
        Ok(Reached::Deadline)
    }

    #[inline(never)]
    fn execute(&mut self, deadline: u64, goal: Option<u16>, observer: &mut impl Observer) -> State {
        self.with_cpu(
            observer,
            #[inline(always)]
            |cpu| cpu.run(deadline, goal),
        )
    }

    /// Whether the ROM, or an empty socket, now shows at `address` in place of RAM.
    pub fn is_rom(&self, address: u16) -> bool {
        self.board.memory.is_covered(address)
    }

    /// Whether `address` lies in a monitor that is not really there, or in the copy that the
    /// program has made of it in the RAM beneath.
    fn is_stand_in(&self, address: u16) -> bool {
        let is_copy = || {
            self.model().is_rom(address)
                && self.missing_rom_read().is_some()
                && self.is_filler(address)
        };
        !self.has_rom && (self.is_rom(address) || is_copy())
    }

    /// The first time that the program took data from a monitor that is not really there.
    pub fn missing_rom_read(&self) -> Option<RomRead> {
        self.board.first_filler_read.filter(|_| !self.has_rom)
    }

    /// Whether `address` is in a run of the bytes that fill a missing ROM. A lone one is a HLT.
    fn is_filler(&self, address: u16) -> bool {
        (0..3).all(|offset| self.read(address.wrapping_add(offset)) == stand_in::FILLER)
    }

    /// Lends the registers to a CPU of its own, which the compiler can keep out of memory.
    #[inline(always)]
    fn with_cpu<O, T>(&mut self, observer: &mut O, work: impl FnOnce(&mut Cpu<O>) -> T) -> T {
        let (registers, clock, board) = (self.registers, self.clock, &mut *self.board);
        let mut cpu = Cpu { registers, clock, board, observer };
        let result = work(&mut cpu);
        (self.registers, self.clock) = (cpu.registers, cpu.clock);
        result
    }
}

enum Reached {
    Goal,
    Deadline,
}

/// The model whose monitor `rom` is, or was made from.
pub fn model_of_rom(rom: &[u8]) -> Option<Model> {
    const CALL: u8 = 0xCD;
    let starts_alike = |&model: &Model| rom.starts_with(&stand_in::first_instruction(model));
    // The monitors of 2 and 2A differ in how they read a header: only the older begins with a call.
    let read_header = u32::from(Routine::ReadHeader.address(Model::Two)) - Model::Two.rom().start;
    let second =
        if rom.get(read_header as usize) == Some(&CALL) { Model::Two } else { Model::TwoA };
    [Model::One, second, Model::Three].into_iter().find(starts_alike)
}
