//! Arithmetic and its flags.

use super::{Flag, Registers};

const CARRY: u8 = Flag::Carry as u8;
const AUX_CARRY: u8 = Flag::AuxCarry as u8;

/// Sign, zero and parity of each result.
static RESULT_FLAGS: [u8; 256] = {
    let mut table = [0; 256];
    let mut result = 0;
    while result < table.len() {
        let parity = if result.count_ones() % 2 == 0 { Flag::Parity as u8 } else { 0 };
        table[result] = result as u8 & Flag::Sign as u8 | parity;
        result += 1;
    }
    table[0] |= Flag::Zero as u8;
    table
};

impl Registers {
    #[inline(always)]
    fn sum(&mut self, value: u8, carry: bool) -> u8 {
        let sum = u16::from(self.a) + u16::from(value) + u16::from(carry);
        let [result, carry] = sum.to_le_bytes();
        let aux_carry = (self.a ^ value ^ result) & AUX_CARRY;
        self.flags = RESULT_FLAGS[usize::from(result)] | aux_carry | carry;
        result
    }

    /// The 8080 adds the complement and then inverts the carry, but not the auxiliary carry.
    #[inline(always)]
    fn difference(&mut self, value: u8, borrow: bool) -> u8 {
        let result = self.sum(!value, !borrow);
        self.flags ^= CARRY;
        result
    }

    #[inline(always)]
    fn logic(&mut self, result: u8, aux_carry: u8) {
        self.a = result;
        self.flags = RESULT_FLAGS[usize::from(result)] | aux_carry;
    }

    #[inline(always)]
    pub(super) fn add(&mut self, value: u8) {
        self.a = self.sum(value, false);
    }

    #[inline(always)]
    pub(super) fn adc(&mut self, value: u8) {
        self.a = self.sum(value, self.flag(Flag::Carry));
    }

    #[inline(always)]
    pub(super) fn sub(&mut self, value: u8) {
        self.a = self.difference(value, false);
    }

    #[inline(always)]
    pub(super) fn sbb(&mut self, value: u8) {
        self.a = self.difference(value, self.flag(Flag::Carry));
    }

    #[inline(always)]
    pub(super) fn cmp(&mut self, value: u8) {
        self.difference(value, false);
    }

    /// The auxiliary carry is the OR of the operands' bits 3.
    #[inline(always)]
    pub(super) fn ana(&mut self, value: u8) {
        self.logic(self.a & value, (self.a | value) << 1 & AUX_CARRY);
    }

    #[inline(always)]
    pub(super) fn xra(&mut self, value: u8) {
        self.logic(self.a ^ value, 0);
    }

    #[inline(always)]
    pub(super) fn ora(&mut self, value: u8) {
        self.logic(self.a | value, 0);
    }

    /// INR adds 01 and DCR adds FF. Both keep the carry.
    #[inline(always)]
    pub(super) fn count(&mut self, value: u8, by: u8) -> u8 {
        let result = value.wrapping_add(by);
        let aux_carry = (value ^ by ^ result) & AUX_CARRY;
        self.flags = RESULT_FLAGS[usize::from(result)] | aux_carry | self.flags & CARRY;
        result
    }

    #[inline(always)]
    pub(super) fn dad(&mut self, value: u16) {
        let (sum, carry) = self.hl.overflowing_add(value);
        self.hl = sum;
        self.set_flag(Flag::Carry, carry);
    }

    #[inline(always)]
    pub(super) fn shift_left(&mut self, incoming: bool) {
        self.set_flag(Flag::Carry, self.a & 0x80 != 0);
        self.a = self.a << 1 | u8::from(incoming);
    }

    #[inline(always)]
    pub(super) fn shift_right(&mut self, incoming: bool) {
        self.set_flag(Flag::Carry, self.a & 0x01 != 0);
        self.a = self.a >> 1 | u8::from(incoming) << 7;
    }

    #[inline(always)]
    pub(super) fn daa(&mut self) {
        let low = self.a & 0x0F > 9 || self.flag(Flag::AuxCarry);
        let high = self.a > 0x99 || self.flag(Flag::Carry);
        self.add(0x06 * u8::from(low) + 0x60 * u8::from(high));
        self.set_flag(Flag::Carry, high);
    }
}
