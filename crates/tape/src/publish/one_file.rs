//! A program as one row of bytes that the monitor can load and start.

use std::ops::Range;

use hardware::{Model, Reserved, screen};

use super::loaders::{MOVE_BYTE_CLOCKS, Move};
use super::{Job, Refusal};

/// The stack that is left below the monitor's for unpacking.
const STACK: usize = 16;
/// More than the unpacker and a usual stream's margin take.
const UNPACKER_ROOM: usize = 160;
/// The monitor's buffers, from the last byte that it leaves to a program up to its stack.
const UNPACKER_ROOM_IN_MONITOR: usize = 250;

pub(super) struct OneFile {
    pub(super) address: usize,
    pub(super) bytes: Vec<u8>,
    /// Where to jump once it is in memory.
    pub(super) start: u16,
    /// From that jump to the program's entry.
    pub(super) clocks: u64,
}

impl OneFile {
    pub(super) fn new(job: &Job) -> Result<Self, Refusal> {
        let (last, bytes) = job.runs[job.runs.len() - 1];
        let span = job.runs[0].0..last + bytes.len();
        let plain = Self {
            address: span.start,
            bytes: job.memory()[span].to_vec(),
            start: job.entry,
            clocks: 0,
        };
        let packed = if job.packs { plain.packed(job)? } else { None };
        let image = packed.unwrap_or(plain);
        check_clear_of_monitor(job, image.span())?;
        Ok(image)
    }

    fn span(&self) -> Range<usize> {
        self.address..self.address + self.bytes.len()
    }

    /// A mover, the stream and the unpacker. The mover lifts the other two until the stream can be
    /// unpacked over itself. `None` if that is no smaller.
    fn packed(&self, job: &Job) -> Result<Option<Self>, Refusal> {
        // The unpacker stays behind the last byte that it writes. With the variables that start
        // there as zeros in the stream, it stays behind those.
        let mut end = self.span().end;
        for variables in &job.program.variables {
            if variables.start < end + UNPACKER_ROOM {
                end = end.max(variables.end);
            }
        }
        let last_safe = usize::from(job.models[0].monitor().highest_safe);
        let fits = end + UNPACKER_ROOM <= last_safe + UNPACKER_ROOM_IN_MONITOR;
        let mut bytes = self.bytes.clone();
        bytes.resize(if fits { end - self.address } else { bytes.len() }, 0);
        let stream = zx0::pack(&bytes, zx0::Format::V2).expect("memory holds a valid size");
        let unpacker = |stream_at: usize, address: usize| {
            let entry = job.entry.into();
            let constants = [("STREAM", stream_at), ("UNPACKED", self.address), ("ENTRY", entry)];
            job.loaders.boot("unpack", address, &constants)
        };
        let mover_size = Move::default().code(0, job.loaders)?.len();
        let count = stream.bytes.len() + unpacker(0, 0)?.bytes.len();
        if mover_size + count >= self.bytes.len() {
            return Ok(None);
        }
        let from = self.address + mover_size;
        let to = self.address + bytes.len() + stream.margin - stream.bytes.len();
        for &model in &job.models {
            let room = model.ram().iter().find(|ram| ram.contains(&(self.address as u32)));
            let ram_end = room.map_or(0, |ram| ram.end as usize);
            let stack = usize::from(model.monitor().entry_sp) - STACK;
            let limit = if self.address < stack { stack.min(ram_end) } else { ram_end };
            if to + count > limit {
                check_clear_of_monitor(job, self.span())?;
                return Err(Refusal::NoRoomToUnpack { end: to + count, model });
            }
        }
        let unpacker = unpacker(to, to + stream.bytes.len())?;
        let lift = Move { from, to, count, then: unpacker.entry, bad_sum: None };
        Ok(Some(Self {
            address: self.address,
            bytes: [lift.code(self.address, job.loaders)?, stream.bytes, unpacker.bytes].concat(),
            start: self.address as u16,
            clocks: (count * MOVE_BYTE_CLOCKS) as u64 + stream.clocks,
        }))
    }
}

fn check_clear_of_monitor(job: &Job, span: Range<usize>) -> Result<(), Refusal> {
    for &model in &job.models {
        for reserved in model.reserved().into_iter().chain(printed_on(model)) {
            let range = reserved.range.start as usize..reserved.range.end as usize;
            if range.start < span.end && span.start < range.end {
                return Err(Refusal::OverMonitor { span, range, what: reserved.what, model });
            }
        }
    }
    Ok(())
}

/// Where the monitor prints between a reset and the start of a program.
fn printed_on(model: Model) -> impl Iterator<Item = Reserved> {
    const ECHO: Range<usize> = 18..27;
    const DIALOGUE: Range<usize> = 245..screen::HEIGHT;
    let echo = (model != Model::One).then_some((ECHO, "the screen lines that repeat `JUMP`"));
    echo.into_iter().chain([(DIALOGUE, "the monitor's command line")]).map(|(lines, what)| {
        let start = screen::address(0, lines.start).into();
        Reserved { range: start..screen::hidden(lines.end - 1).end, what }
    })
}
