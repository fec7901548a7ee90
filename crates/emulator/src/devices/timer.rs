//! The 8253. Counter 1 counts CPU clocks, counter 2 seconds, and counter 0 nothing.
//!
//! Not emulated: the gates and outputs, which a program cannot see on a stock machine.

use hardware::CLOCK_HZ;

use crate::memory::FLOATING;

#[derive(Clone, Default)]
pub(crate) struct Timer([Counter; 3]);

#[derive(Clone, Default)]
struct Counter {
    control: u8,
    reload: u16,
    /// The tick at which `reload` was complete.
    loaded: Option<u64>,
    latch: Option<u16>,
    writes_high: bool,
    reads_high: bool,
}

/// The bits of a control word that say which bytes of the count go over the bus.
const LOW_BYTE: u8 = 0x10;
const HIGH_BYTE: u8 = 0x20;
const BOTH_BYTES: u8 = LOW_BYTE | HIGH_BYTE;
const DECIMAL: u8 = 0x01;

impl Timer {
    pub(crate) fn read(&mut self, register: u8, now: u64) -> u8 {
        let counter = self.0.get_mut(usize::from(register));
        counter.map_or(FLOATING, |counter| counter.read(ticks(register, now)))
    }

    pub(crate) fn write(&mut self, register: u8, value: u8, now: u64) {
        if let Some(counter) = self.0.get_mut(usize::from(register)) {
            counter.write(value, ticks(register, now));
        } else if let Some(counter) = self.0.get_mut(usize::from(value >> 6)) {
            if value & BOTH_BYTES == 0 {
                counter.latch = counter.latch.or(Some(counter.count(ticks(value >> 6, now))));
            } else {
                *counter = Counter { control: value, ..Counter::default() };
            }
        }
    }
}

fn ticks(counter: u8, now: u64) -> u64 {
    [0, now, now / CLOCK_HZ][usize::from(counter)]
}

impl Counter {
    fn read(&mut self, tick: u64) -> u8 {
        let count = self.latch.unwrap_or_else(|| self.count(tick));
        let high = next_is_high(self.control, &mut self.reads_high);
        if !self.reads_high {
            self.latch = None;
        }
        count.to_le_bytes()[usize::from(high)]
    }

    fn write(&mut self, value: u8, tick: u64) {
        self.reload = if next_is_high(self.control, &mut self.writes_high) {
            u16::from_le_bytes([self.reload as u8, value])
        } else {
            value.into()
        };
        self.loaded = (!self.writes_high).then_some(tick);
    }

    fn count(&self, tick: u64) -> u16 {
        // The first tick loads the count and the later ones lower it.
        let elapsed = self.loaded.map_or(0, |loaded| tick.saturating_sub(loaded + 1));
        let radix: u64 = if self.control & DECIMAL == 0 { 16 } else { 10 };
        let digit = |place: u32| u64::from(self.reload >> (4 * place) & 0x0F) * radix.pow(place);
        let (reload, full) = ((0..4).map(digit).sum::<u64>(), radix.pow(4));
        let period = if reload == 0 { full } else { reload };
        let count = match self.control >> 1 & 7 {
            1 | 5 => period,
            2 | 6 => period - elapsed % period,
            3 | 7 => (period - 2 * (elapsed % period % period.div_ceil(2))) & !1,
            _ => period + full - elapsed % full,
        };
        (0..4).map(|place| ((count / radix.pow(place) % radix) as u16) << (4 * place)).sum()
    }
}

fn next_is_high(control: u8, toggle: &mut bool) -> bool {
    match control & BOTH_BYTES {
        BOTH_BYTES => std::mem::replace(toggle, !*toggle),
        bytes => bytes == HIGH_BYTE,
    }
}
