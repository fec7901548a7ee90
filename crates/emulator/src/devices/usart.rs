//! The 8251, through which tapes are read and written.
//!
//! Model 1 receives whole bytes. The others see the raw signal on DSR. All of them send.
//! Not emulated: modes other than the monitors' 8 bits at 1200 baud, and the error flags.

use hardware::{CLOCK_HZ, Model, port};
use tape::Tape;

use super::deck::{BITS_PER_BYTE, Deck, Frame, clocks_of_bits};

pub(crate) const MONITOR_SETUP: [u8; 2] = [0xED, 0x25];
pub(crate) const CAN_SEND: u8 = 0x01;
const ALL_SENT: u8 = 0x04;
const RECEIVER_ON: u8 = 0x04;
const INTERNAL_RESET: u8 = 0x40;
/// A byte has arrived once its start bit, its data and a stop bit have passed.
const BITS_TO_RECEIVE: u64 = 10;
/// A longer pause in sending starts a new block.
const GAP: u64 = CLOCK_HZ / 20;

#[derive(Clone, Default)]
pub(crate) struct Usart {
    pub(crate) deck: Deck,
    pub(crate) sent: Tape,
    /// None while the chip expects its mode.
    command: Option<u8>,
    /// The start bit of the byte that was last fetched.
    fetched: Option<u64>,
    /// The clock at which the last byte will have left.
    busy_until: u64,
}

impl Usart {
    pub(crate) fn reset(&mut self) {
        self.command = None;
    }

    pub(crate) fn control(&mut self, value: u8) {
        self.command = match self.command {
            None => Some(0),
            Some(_) => Some(value).filter(|command| command & INTERNAL_RESET == 0),
        };
    }

    /// Only a program that wants the tape's bit is listening. Monitors poll the others all the time.
    pub(crate) fn status(&mut self, model: Model, wanted: u8, now: u64) -> u8 {
        let bit_if = |condition, bit| if condition { bit } else { 0 };
        let tape_bit = if model == Model::One { port::TAPE_BYTE_READY } else { port::TAPE_LEVEL };
        let is_set = wanted & tape_bit != 0 && {
            let bit = self.deck.listen(now);
            let is_new = |frame: Frame| Some(frame.start_bit) != self.fetched;
            if model == Model::One {
                self.received(bit).is_some_and(is_new)
            } else {
                self.deck.level()
            }
        };
        bit_if(is_set, tape_bit)
            | bit_if(self.can_send(now), CAN_SEND)
            | bit_if(now >= self.busy_until, ALL_SENT)
    }

    pub(crate) fn fetch(&mut self, model: Model, now: u64) -> u8 {
        if model != Model::One {
            return 0;
        }
        let bit = self.deck.listen(now);
        let frame = self.received(bit);
        self.fetched = frame.map(|frame| frame.start_bit);
        frame.map_or(0, |frame| frame.byte)
    }

    fn received(&self, bit: u64) -> Option<Frame> {
        self.command.filter(|command| command & RECEIVER_ON != 0)?;
        self.deck.frame_before(bit.checked_sub(BITS_TO_RECEIVE)?)
    }

    /// One byte can wait while another leaves.
    fn can_send(&self, now: u64) -> bool {
        now + clocks_of_bits(BITS_PER_BYTE) >= self.busy_until
    }

    pub(crate) fn send(&mut self, byte: u8, now: u64) {
        if !self.can_send(now) {
            return;
        }
        match self.sent.blocks.last_mut() {
            Some(block) if now < self.busy_until + GAP => block.push(byte),
            _ => self.sent.blocks.push(vec![byte]),
        }
        self.busy_until = self.busy_until.max(now) + clocks_of_bits(BITS_PER_BYTE);
    }
}
