//! What runs in place of a missing monitor ROM: its tape and module routines, on the host.
//!
//! The ROM area is filled with HLT, so the CPU stops there by itself. A routine goes in small
//! steps that keep all their state in the registers and on the stack, with PC naming the next one.
//! Tape routines take the tape's time and miss what has already passed, as the real ones do.

use hardware::{Key, Model, Monitor, Routine, port};

use crate::cpu::Cpu;
use crate::devices::deck::clocks_of_bits;
use crate::devices::usart::CAN_SEND;
use crate::{Flag, Observer, Register, Step, Stop};

/// What the missing ROM is filled with: HLT.
pub(crate) const FILLER: u8 = 0x76;
const NOP: u8 = 0x00;
const RET: u8 = 0xC9;
/// The cost of a step that does not wait for the tape: about that of a byte from a module.
const STEP_CLOCKS: u64 = 90;
/// Models 2, 2A and 3 have a byte as soon as its start bit and its data have passed.
const BITS_TO_READ: u64 = 9;
/// A header's leader ends in a zero and this many bytes of 55.
const LEADER_END: u16 = 16;
const HEADER_FIELDS: u16 = 14;
/// The bit time and the level that a real monitor measures in our signal.
const MEASURED: [u8; 2] = [0x12, 0x85];

/// The first instruction is there, because programs tell the models apart by it.
pub(crate) fn rom(model: Model) -> Vec<u8> {
    let mut rom = first_instruction(model).to_vec();
    rom.resize(model.rom().len(), FILLER);
    rom
}

pub(crate) fn first_instruction(model: Model) -> [u8; 3] {
    match model {
        Model::One => [0xC3, 0x03, 0x80],
        Model::Two | Model::TwoA => [0x31, 0x00, 0x80],
        Model::Three => [0x31, 0x00, 0xBF],
    }
}

/// The steps that are no entry of a real ROM. They take addresses inside its block reader.
#[derive(Clone, Copy)]
pub(crate) enum Inner {
    ReadData,
    ReadSum,
    FindLeader,
    CheckHeader,
    ChooseFile,
    WriteData,
    WriteSum,
    /// `MGLD` has ended, and the address for `JUMP` lies on the stack.
    Loaded,
    /// Where a started program returns to.
    Prompt,
}

impl Inner {
    const ALL: [Self; 9] = {
        use Inner::*;
        [
            ReadData,
            ReadSum,
            FindLeader,
            CheckHeader,
            ChooseFile,
            WriteData,
            WriteSum,
            Loaded,
            Prompt,
        ]
    };

    pub(crate) fn address(self, model: Model) -> u16 {
        Routine::ReadOrVerifyBlock.address(model) + 2 + self as u16
    }
}

enum Next {
    Again,
    Entry(Routine),
    Inner(Inner),
    Return,
    Jump(u16),
}

enum Heard {
    Nothing,
    Byte(u8),
    /// STOP is down or the tape is silent. Only models 2, 2A and 3 notice.
    Failure,
}

impl<O: Observer> Cpu<'_, O> {
    /// Takes the step at PC, which is in the ROM area.
    pub(crate) fn stand_in(&mut self) -> Result<(), Stop> {
        let (address, started, model) = (self.registers.pc, self.clock, self.board.model);
        let entry = Routine::ALL.into_iter().find(|it| it.address(model) == address);
        let inner = Inner::ALL.into_iter().find(|it| it.address(model) == address);
        let next = match (entry, inner) {
            (Some(routine), _) => self.enter(routine),
            (_, Some(inner)) => self.proceed(inner)?,
            _ if u32::from(address) <= model.rom().start + 3 && model.is_rom(address) => {
                return Err(Stop::Returned);
            }
            _ => {
                let return_address = self.read_word(self.registers.sp);
                return Err(Stop::MissingRom { model, address, return_address });
            }
        };
        self.registers.pc = match next {
            Next::Again => address,
            Next::Entry(routine) => routine.address(model),
            Next::Inner(inner) => inner.address(model),
            Next::Return => self.pop(),
            Next::Jump(target) => target,
        };
        self.clock = self.clock.max(started + STEP_CLOCKS).next_multiple_of(2);
        let opcode = if matches!(next, Next::Return) { RET } else { NOP };
        let clocks = self.clock - started;
        let step = Step { address, opcode, operand: None, clocks, after: self.registers };
        self.observer.instruction(&step);
        Ok(())
    }

    fn enter(&mut self, routine: Routine) -> Next {
        match routine {
            Routine::ReadBlock => {
                self.registers.set(Register::C, 0xFF);
                Next::Entry(Routine::ReadOrVerifyBlock)
            }
            Routine::ReadOrVerifyBlock => {
                if !self.is_model_1() {
                    self.push(self.registers.hl);
                }
                self.registers.set(Register::B, 0);
                Next::Inner(Inner::ReadData)
            }
            Routine::LoadFile => self.call_entry(Routine::ReadHeader, Inner::ChooseFile),
            Routine::ReadHeader => {
                self.registers.hl = 0;
                Next::Inner(Inner::FindLeader)
            }
            Routine::ReadByte if self.is_model_1() => {
                if self.has_status(port::TAPE_BYTE_READY) {
                    Next::Return
                } else {
                    Next::Again
                }
            }
            Routine::ReadByte => match self.hear() {
                Heard::Nothing => Next::Again,
                Heard::Byte(byte) => {
                    self.registers.a = byte;
                    self.finish(false, false)
                }
                Heard::Failure => self.finish(true, true),
            },
            Routine::WriteBlock => {
                self.registers.set(Register::B, 0);
                Next::Inner(Inner::WriteData)
            }
            Routine::CopyModule => self.copy_module(),
        }
    }

    fn proceed(&mut self, inner: Inner) -> Result<Next, Stop> {
        let sum = self.registers.get(Register::B);
        Ok(match inner {
            Inner::ReadData | Inner::ReadSum => match (self.hear(), inner) {
                (Heard::Nothing, _) => Next::Again,
                (Heard::Byte(byte), Inner::ReadData) => {
                    if self.registers.get(Register::C) != 0 {
                        self.write(self.registers.hl, byte);
                    }
                    self.count_byte(byte, Inner::ReadSum)
                }
                (Heard::Byte(byte), _) if self.is_model_1() => {
                    self.registers.a = byte;
                    self.finish(byte == sum, byte < sum)
                }
                (Heard::Byte(byte), _) => {
                    (self.registers.a, self.registers.hl) = (byte ^ sum, self.pop());
                    self.finish(byte == sum, false)
                }
                (Heard::Failure, _) => {
                    self.registers.bc = self.pop();
                    self.finish(true, true)
                }
            },
            Inner::FindLeader => self.find_leader(),
            Inner::CheckHeader if self.succeeded() => Next::Return,
            Inner::CheckHeader => Next::Entry(Routine::ReadHeader),
            Inner::ChooseFile => self.choose_file(),
            Inner::WriteData | Inner::WriteSum if !self.has_status(CAN_SEND) => Next::Again,
            Inner::WriteData => {
                let byte = self.read(self.registers.hl);
                self.board.output(port::TAPE_DATA, byte, self.clock);
                self.count_byte(byte, Inner::WriteSum)
            }
            Inner::WriteSum => {
                self.board.output(port::TAPE_DATA, sum, self.clock);
                Next::Return
            }
            Inner::Loaded if self.succeeded() => {
                let entry = self.pop();
                self.push(Inner::Prompt.address(self.board.model));
                Next::Jump(entry)
            }
            Inner::Loaded => return Err(Stop::LoadFailed),
            Inner::Prompt => return Err(Stop::Returned),
        })
    }

    /// HL counts the bytes of the leader's end that have come so far.
    fn find_leader(&mut self) -> Next {
        if self.is_stop_down() {
            return self.finish(false, true);
        }
        match (self.hear(), self.registers.hl) {
            (Heard::Byte(0x55), LEADER_END) => {
                if !self.is_model_1() {
                    Monitor::TAPE_TIMING
                        .zip(MEASURED)
                        .for_each(|(at, byte)| self.write(at as u16, byte));
                }
                (self.registers.hl, self.registers.de) = (Monitor::LAST_HEADER, HEADER_FIELDS - 1);
                return self.call_entry(Routine::ReadBlock, Inner::CheckHeader);
            }
            (Heard::Byte(0x55), 1..) => self.registers.hl += 1,
            (Heard::Byte(byte), _) => self.registers.hl = (byte == 0).into(),
            _ => {}
        }
        Next::Again
    }

    fn choose_file(&mut self) -> Next {
        if !self.succeeded() {
            return Next::Return;
        }
        let [wanted_number, wanted_kind] = self.read_word(Monitor::WANTED_FILE).to_le_bytes();
        let [number, kind] = self.read_word(Monitor::LAST_HEADER).to_le_bytes();
        let takes_any = wanted_number == 0 && !self.is_model_1();
        if !(takes_any || number == wanted_number) || ![0, kind].contains(&wanted_kind) {
            return Next::Entry(Routine::LoadFile);
        }
        self.registers.hl = self.read_word(Monitor::LAST_HEADER + 2);
        self.registers.de = self.read_word(Monitor::LAST_HEADER + 4);
        self.registers.set(Register::C, wanted_kind);
        Next::Entry(Routine::ReadOrVerifyBlock)
    }

    fn copy_module(&mut self) -> Next {
        let words = self.pop();
        let [source, count, target] = [0, 2, 4].map(|at| self.read_word(words.wrapping_add(at)));
        self.push(words.wrapping_add(6));
        let last = if self.is_model_1() { count.saturating_sub(0x100) } else { count };
        self.board.output(port::MODULE_CONTROL, port::MODULE_READ, self.clock);
        for offset in 0..=last {
            let [low, high] = source.wrapping_add(offset).to_le_bytes();
            self.board.output(port::MODULE_LOW, low, self.clock);
            self.board.output(port::MODULE_HIGH, high, self.clock);
            let byte = self.board.input(port::MODULE_DATA, 0xFF, self.clock);
            self.write(target.wrapping_add(offset), byte);
            self.clock += STEP_CLOCKS;
        }
        self.board.output(port::MODULE_HIGH, 0xFF, self.clock);
        self.registers.de = target.wrapping_add(last).wrapping_add(1);
        Next::Return
    }

    /// Listens for up to one bit, and to the end of a byte that starts in that time.
    fn hear(&mut self) -> Heard {
        // The real routines make calls of their own, and so spoil the stack below SP.
        let is_byte_reader = self.registers.pc == Routine::ReadByte.address(self.board.model);
        let depth = if self.is_model_1() { 0 } else { 8 } + if is_byte_reader { 0 } else { 2 };
        for below in 1..=depth {
            self.write(self.registers.sp.wrapping_sub(below), FILLER);
        }
        if self.is_model_1() {
            let is_ready = self.has_status(port::TAPE_BYTE_READY);
            let byte = is_ready.then(|| self.board.input(port::TAPE_DATA, 0xFF, self.clock));
            return byte.map_or(Heard::Nothing, Heard::Byte);
        }
        let is_stop_down = self.is_stop_down();
        let deck = &mut self.board.usart.deck;
        let bit = deck.listen(self.clock);
        let frame = deck.frame_before(bit).filter(|frame| frame.start_bit == bit);
        let fails = is_stop_down || !deck.has_more(self.clock);
        let bits = if frame.is_some() && !fails { BITS_TO_READ } else { 1 };
        self.clock += clocks_of_bits(bit + bits) - deck.position(self.clock);
        deck.listen(self.clock);
        if fails { Heard::Failure } else { frame.map_or(Heard::Nothing, |it| Heard::Byte(it.byte)) }
    }

    /// Polls the 8251, and lets a quarter of a bit pass if `bit` is not set yet.
    fn has_status(&mut self, bit: u8) -> bool {
        let is_set = self.board.input(port::TAPE_STATUS, bit, self.clock) & bit != 0;
        self.clock += if is_set { 0 } else { clocks_of_bits(1) / 4 };
        is_set
    }

    /// Adds a byte of a block to the sum in B, and counts it in HL and DE.
    fn count_byte(&mut self, byte: u8, after_last: Inner) -> Next {
        let registers = &mut self.registers;
        registers.set(Register::B, registers.get(Register::B).wrapping_add(byte));
        (registers.hl, registers.de) = (registers.hl.wrapping_add(1), registers.de.wrapping_sub(1));
        if registers.de == 0xFFFF { Next::Inner(after_last) } else { Next::Again }
    }

    fn call_entry(&mut self, routine: Routine, then: Inner) -> Next {
        self.push(then.address(self.board.model));
        Next::Entry(routine)
    }

    fn finish(&mut self, zero: bool, carry: bool) -> Next {
        self.registers.set_flag(Flag::Zero, zero);
        self.registers.set_flag(Flag::Carry, carry);
        Next::Return
    }

    fn succeeded(&self) -> bool {
        self.registers.flag(Flag::Zero) && !self.registers.flag(Flag::Carry)
    }

    fn is_stop_down(&self) -> bool {
        self.board.keyboard.rows(0) & Key::STOP.mask() == 0
    }

    fn is_model_1(&self) -> bool {
        self.board.model == Model::One
    }
}
