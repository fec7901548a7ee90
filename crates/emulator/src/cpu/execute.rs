//! What each opcode does.
//!
//! Every opcode has an arm of its own with constant operands, so that after inlining there is
//! one jump per instruction and the registers stay in the host's.

use super::Flag::{Carry, Parity, Sign, Zero};
use super::Operand::{self, Immediate as N, Memory as M};
use super::State::{self, Halted, Running};
use super::{Cpu, Register, Registers};
use crate::Observer;

const A: Operand = Operand::Register(Register::A);
const B: Operand = Operand::Register(Register::B);
const C: Operand = Operand::Register(Register::C);
const D: Operand = Operand::Register(Register::D);
const E: Operand = Operand::Register(Register::E);
const H: Operand = Operand::Register(Register::H);
const L: Operand = Operand::Register(Register::L);

impl<O: Observer> Cpu<'_, O> {
    #[rustfmt::skip]
    #[inline(always)]
    pub(super) fn execute(&mut self, opcode: u8) -> State {
        let Registers { a, bc, de, hl, sp, .. } = self.registers;
        match opcode {
            0x40 => self.mov(B, B), 0x41 => self.mov(B, C), 0x42 => self.mov(B, D), 0x43 => self.mov(B, E),
            0x44 => self.mov(B, H), 0x45 => self.mov(B, L), 0x46 => self.mov(B, M), 0x47 => self.mov(B, A),
            0x48 => self.mov(C, B), 0x49 => self.mov(C, C), 0x4A => self.mov(C, D), 0x4B => self.mov(C, E),
            0x4C => self.mov(C, H), 0x4D => self.mov(C, L), 0x4E => self.mov(C, M), 0x4F => self.mov(C, A),
            0x50 => self.mov(D, B), 0x51 => self.mov(D, C), 0x52 => self.mov(D, D), 0x53 => self.mov(D, E),
            0x54 => self.mov(D, H), 0x55 => self.mov(D, L), 0x56 => self.mov(D, M), 0x57 => self.mov(D, A),
            0x58 => self.mov(E, B), 0x59 => self.mov(E, C), 0x5A => self.mov(E, D), 0x5B => self.mov(E, E),
            0x5C => self.mov(E, H), 0x5D => self.mov(E, L), 0x5E => self.mov(E, M), 0x5F => self.mov(E, A),
            0x60 => self.mov(H, B), 0x61 => self.mov(H, C), 0x62 => self.mov(H, D), 0x63 => self.mov(H, E),
            0x64 => self.mov(H, H), 0x65 => self.mov(H, L), 0x66 => self.mov(H, M), 0x67 => self.mov(H, A),
            0x68 => self.mov(L, B), 0x69 => self.mov(L, C), 0x6A => self.mov(L, D), 0x6B => self.mov(L, E),
            0x6C => self.mov(L, H), 0x6D => self.mov(L, L), 0x6E => self.mov(L, M), 0x6F => self.mov(L, A),
            0x70 => self.mov(M, B), 0x71 => self.mov(M, C), 0x72 => self.mov(M, D), 0x73 => self.mov(M, E),
            0x74 => self.mov(M, H), 0x75 => self.mov(M, L), 0x76 => return Halted,  0x77 => self.mov(M, A),
            0x78 => self.mov(A, B), 0x79 => self.mov(A, C), 0x7A => self.mov(A, D), 0x7B => self.mov(A, E),
            0x7C => self.mov(A, H), 0x7D => self.mov(A, L), 0x7E => self.mov(A, M), 0x7F => self.mov(A, A),

            0x06 => self.mov(B, N), 0x0E => self.mov(C, N), 0x16 => self.mov(D, N), 0x1E => self.mov(E, N),
            0x26 => self.mov(H, N), 0x2E => self.mov(L, N), 0x36 => self.mov(M, N), 0x3E => self.mov(A, N),

            0x80 => self.add(B), 0x81 => self.add(C), 0x82 => self.add(D), 0x83 => self.add(E),
            0x84 => self.add(H), 0x85 => self.add(L), 0x86 => self.add(M), 0x87 => self.add(A),
            0x88 => self.adc(B), 0x89 => self.adc(C), 0x8A => self.adc(D), 0x8B => self.adc(E),
            0x8C => self.adc(H), 0x8D => self.adc(L), 0x8E => self.adc(M), 0x8F => self.adc(A),
            0x90 => self.sub(B), 0x91 => self.sub(C), 0x92 => self.sub(D), 0x93 => self.sub(E),
            0x94 => self.sub(H), 0x95 => self.sub(L), 0x96 => self.sub(M), 0x97 => self.sub(A),
            0x98 => self.sbb(B), 0x99 => self.sbb(C), 0x9A => self.sbb(D), 0x9B => self.sbb(E),
            0x9C => self.sbb(H), 0x9D => self.sbb(L), 0x9E => self.sbb(M), 0x9F => self.sbb(A),
            0xA0 => self.ana(B), 0xA1 => self.ana(C), 0xA2 => self.ana(D), 0xA3 => self.ana(E),
            0xA4 => self.ana(H), 0xA5 => self.ana(L), 0xA6 => self.ana(M), 0xA7 => self.ana(A),
            0xA8 => self.xra(B), 0xA9 => self.xra(C), 0xAA => self.xra(D), 0xAB => self.xra(E),
            0xAC => self.xra(H), 0xAD => self.xra(L), 0xAE => self.xra(M), 0xAF => self.xra(A),
            0xB0 => self.ora(B), 0xB1 => self.ora(C), 0xB2 => self.ora(D), 0xB3 => self.ora(E),
            0xB4 => self.ora(H), 0xB5 => self.ora(L), 0xB6 => self.ora(M), 0xB7 => self.ora(A),
            0xB8 => self.cmp(B), 0xB9 => self.cmp(C), 0xBA => self.cmp(D), 0xBB => self.cmp(E),
            0xBC => self.cmp(H), 0xBD => self.cmp(L), 0xBE => self.cmp(M), 0xBF => self.cmp(A),

            0xC6 => self.add(N), 0xCE => self.adc(N), 0xD6 => self.sub(N), 0xDE => self.sbb(N),
            0xE6 => self.ana(N), 0xEE => self.xra(N), 0xF6 => self.ora(N), 0xFE => self.cmp(N),

            0x04 => self.inr(B), 0x0C => self.inr(C), 0x14 => self.inr(D), 0x1C => self.inr(E),
            0x24 => self.inr(H), 0x2C => self.inr(L), 0x34 => self.inr(M), 0x3C => self.inr(A),
            0x05 => self.dcr(B), 0x0D => self.dcr(C), 0x15 => self.dcr(D), 0x1D => self.dcr(E),
            0x25 => self.dcr(H), 0x2D => self.dcr(L), 0x35 => self.dcr(M), 0x3D => self.dcr(A),

            0x01 => self.registers.bc = self.fetch_word(),
            0x11 => self.registers.de = self.fetch_word(),
            0x21 => self.registers.hl = self.fetch_word(),
            0x31 => self.registers.sp = self.fetch_word(),
            0x03 => self.registers.bc = bc.wrapping_add(1),
            0x13 => self.registers.de = de.wrapping_add(1),
            0x23 => self.registers.hl = hl.wrapping_add(1),
            0x33 => self.registers.sp = sp.wrapping_add(1),
            0x0B => self.registers.bc = bc.wrapping_sub(1),
            0x1B => self.registers.de = de.wrapping_sub(1),
            0x2B => self.registers.hl = hl.wrapping_sub(1),
            0x3B => self.registers.sp = sp.wrapping_sub(1),
            0x09 => self.registers.dad(bc),
            0x19 => self.registers.dad(de),
            0x29 => self.registers.dad(hl),
            0x39 => self.registers.dad(sp),

            0xC2 => self.jump_if(Zero, false),             0xCA => self.jump_if(Zero, true),
            0xD2 => self.jump_if(Carry, false),            0xDA => self.jump_if(Carry, true),
            0xE2 => self.jump_if(Parity, false),           0xEA => self.jump_if(Parity, true),
            0xF2 => self.jump_if(Sign, false),             0xFA => self.jump_if(Sign, true),
            0xC4 => self.call_if(Zero, false, opcode),     0xCC => self.call_if(Zero, true, opcode),
            0xD4 => self.call_if(Carry, false, opcode),    0xDC => self.call_if(Carry, true, opcode),
            0xE4 => self.call_if(Parity, false, opcode),   0xEC => self.call_if(Parity, true, opcode),
            0xF4 => self.call_if(Sign, false, opcode),     0xFC => self.call_if(Sign, true, opcode),
            0xC0 => self.return_if(Zero, false, opcode),   0xC8 => self.return_if(Zero, true, opcode),
            0xD0 => self.return_if(Carry, false, opcode),  0xD8 => self.return_if(Carry, true, opcode),
            0xE0 => self.return_if(Parity, false, opcode), 0xE8 => self.return_if(Parity, true, opcode),
            0xF0 => self.return_if(Sign, false, opcode),   0xF8 => self.return_if(Sign, true, opcode),

            0xC3 | 0xCB => self.registers.pc = self.fetch_word(),
            0xE9 => self.registers.pc = hl,
            0xC9 | 0xD9 => self.registers.pc = self.pop(),
            0xCD | 0xDD | 0xED | 0xFD => { let target = self.fetch_word(); self.call(target) }
            0xC7 | 0xCF | 0xD7 | 0xDF | 0xE7 | 0xEF | 0xF7 | 0xFF => self.call((opcode & 0x38).into()),

            0xC5 => self.push(bc),
            0xD5 => self.push(de),
            0xE5 => self.push(hl),
            0xF5 => self.push(self.registers.psw()),
            0xC1 => self.registers.bc = self.pop(),
            0xD1 => self.registers.de = self.pop(),
            0xE1 => self.registers.hl = self.pop(),
            0xF1 => { let psw = self.pop(); self.registers.set_psw(psw) }
            0xE3 => { self.registers.hl = self.read_word(sp); self.write_word(sp, hl) }
            0xEB => (self.registers.de, self.registers.hl) = (hl, de),
            0xF9 => self.registers.sp = hl,

            0x02 => self.write(bc, a),
            0x12 => self.write(de, a),
            0x0A => self.registers.a = self.read(bc),
            0x1A => self.registers.a = self.read(de),
            0x22 => { let address = self.fetch_word(); self.write_word(address, hl) }
            0x32 => { let address = self.fetch_word(); self.write(address, a) }
            0x2A => { let address = self.fetch_word(); self.registers.hl = self.read_word(address) }
            0x3A => { let address = self.fetch_word(); self.registers.a = self.read(address) }

            0x07 => self.registers.shift_left(a & 0x80 != 0),
            0x0F => self.registers.shift_right(a & 0x01 != 0),
            0x17 => self.registers.shift_left(self.registers.flag(Carry)),
            0x1F => self.registers.shift_right(self.registers.flag(Carry)),
            0x27 => self.registers.daa(),
            0x2F => self.registers.a = !a,
            0x37 => self.registers.set_flag(Carry, true),
            0x3F => self.registers.set_flag(Carry, !self.registers.flag(Carry)),

            0xD3 => { std::hint::cold_path(); let port = self.fetch(); self.board.output(port, a, self.clock) }
            0xDB => { std::hint::cold_path(); self.input() }

            // Nothing interrupts a PMD 85, so DI and EI do no more than NOP.
            0xF3 | 0xFB | 0x00 | 0x08 | 0x10 | 0x18 | 0x20 | 0x28 | 0x30 | 0x38 => {}
        }
        Running
    }
}
