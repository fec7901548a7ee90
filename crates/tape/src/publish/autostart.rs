//! Tapes that start by themselves.
//!
//! The first file overwrites the return address of `MGLD`, and so starts a loader. That address
//! differs on model 3, which therefore gets a file of its own. The loader moves to a *home* that
//! the program leaves free, and reads the program as numbered pieces, which all models share.
//! A fast tape and a MEGA ROM module have the same loader, each with its own reader.

use std::ops::Range;

use hardware::{Model, Routine, screen};

use super::free::{Use, Uses};
use super::loaders::{Loader, Move};
use super::readers::{Reader, WITHOUT_MODEL_1};
use super::{Boot, Job, Refusal, Start};
use crate::header::VEIL;
use crate::numbered::{self, BOOT_SYNC, FILLER};
use crate::{Numbered, Tape, fast};

/// What the loader needs: 24 bytes in `tape_find` if that calls the monitor, and 4 on the way there.
const STACK: usize = 28;
/// A gap shorter than the framing of a piece is loaded too.
const FILLED_GAP: usize = 20;
/// The loader counts pieces in a byte.
const MOST_PIECES: usize = 255;
/// What `autostart.asm` takes to show a byte of the picture. It asserts this.
const PICTURE_BYTE_CLOCKS: usize = 44;
/// The same for clearing a byte.
const CLEAR_BYTE_CLOCKS: usize = 44;
/// Work between pieces is given this much more tape, in case the recorder runs fast.
const SPARE_TIME: f64 = 1.25;

/// The seconds of leader before the first fast piece, in which the loader moves home.
const FIRST_FAST_LEADER: f64 = 0.2;
/// GPMD85Emulator plays a veiled file in real time, and offers the next block a fifth of a second later.
const VEILED_WAIT_MS: usize = 300;

struct Piece {
    address: usize,
    data: Vec<u8>,
    /// Clocks that the loader spends on it once it is loaded.
    work: u64,
}

/// What the loader is assembled with. Its size depends only on which of these are present.
pub(super) struct Plan {
    reader: Reader,
    home: Range<usize>,
    picture_at: Option<usize>,
    /// The number of the packed piece, and where it is unpacked.
    packed: Option<(usize, usize)>,
    pieces: Vec<Piece>,
    /// What is cleared after the last piece. Their table comes before the loader's code.
    blanks: Vec<Range<usize>>,
    entry_stack: Option<usize>,
}

pub(super) fn boot(job: &Job, reader: Reader) -> Result<Boot, Refusal> {
    let plan = Plan::new(job, reader)?;
    let mut boot = Boot { tape: Tape::default(), starts: Vec::new(), last_work: 0 };
    for (later, family) in (0..).zip(families(job)) {
        let number = job.options.number.saturating_add(later);
        let (address, file) = first_file(job, family, &plan.loader(job, family)?, plan.home())?;
        let header = boot.tape.blocks.len();
        boot.tape.push_file(job.header(number, address, family)?, &file);
        if later > 0 {
            boot.tape.blocks[header].insert(0, VEIL);
        }
        let commands = vec![format!("MGLD {number:02}")];
        boot.starts.push(Start { models: family.to_vec(), commands });
    }
    let blocks = &mut boot.tape.blocks;
    for piece in plan.pieces() {
        let is_first = piece.number == 0;
        if reader == Reader::Fast {
            let pause = if is_first { FIRST_FAST_LEADER } else { piece.pause };
            blocks.push(fast::frame(&Numbered { pause, ..piece }, BOOT_SYNC));
            continue;
        }
        let framed = piece.framed(BOOT_SYNC);
        match blocks.last_mut() {
            Some(block) if !is_first && block.len() + framed.len() <= usize::from(u16::MAX) => {
                block.extend(framed);
            }
            _ => blocks.push(framed),
        }
    }
    let cleared = plan.blanks.iter().map(Range::len).sum::<usize>() * CLEAR_BYTE_CLOCKS;
    boot.last_work = plan.pieces.last().map_or(0, |piece| piece.work) + cleared as u64;
    Ok(boot)
}

/// The seconds of filler that cover `clocks` of work.
pub(super) fn pause_for(clocks: u64) -> f64 {
    SPARE_TIME * hardware::seconds(clocks)
}

/// Moves the `pause` before the program's first block to the end of its pieces, if there is room.
/// An emulator loads a block quickly only if it is asked for within a second of its start.
pub(super) fn take_pause(tape: &mut Tape, pause: &mut f64) {
    let last = tape.blocks.len() - 1;
    let size = tape.blocks[last].len() + numbered::filler_for(*pause);
    if !tape.is_fast(last) && size <= usize::from(u16::MAX) {
        tape.blocks[last].resize(size, FILLER);
        *pause = 0.0;
    }
}

/// The models that share a first file.
fn families<'a>(job: &'a Job) -> impl Iterator<Item = &'a [Model]> {
    job.families(|model| model.monitor().autostart_word)
}

/// The loader, a mover that takes it home, the gap that the monitor's stack needs, and the address
/// of the mover. Returns where that loads, and its bytes.
fn first_file(
    job: &Job,
    family: &[Model],
    loader: &Loader,
    home: usize,
) -> Result<(usize, Vec<u8>), Refusal> {
    let model = family[family.len() - 1];
    let (monitor, count) = (model.monitor(), loader.bytes.len());
    let bad_sum = Some(model.rom().start as usize);
    let mut mover = Move { from: 0, to: home, count, then: loader.entry, bad_sum };
    let mover_at = monitor.loading_stack.start as usize - mover.code(0, job.loaders)?.len();
    mover.from = mover_at - count;
    let mut file = [&loader.bytes[..], &mover.code(mover_at, job.loaders)?].concat();
    file.resize(usize::from(monitor.autostart_word) - mover.from, 0);
    file.extend((mover_at as u16).to_le_bytes());
    Ok((mover.from, file))
}

impl Plan {
    pub(super) fn new(job: &Job, reader: Reader) -> Result<Self, Refusal> {
        let mut uses = Uses::of(job);
        // The table's size is needed before the home is known. Short gaps will be loaded, and take
        // no entry; the home, the picture and the end of plain RAM may each add one.
        let mut blanks_at_most = blanks(job, &uses);
        let spare = if blanks_at_most.is_empty() && job.program.picture.is_none() { 0 } else { 3 };
        let is_run = |address: usize| job.runs[1..].iter().any(|run| run.0 == address);
        blanks_at_most.retain(|it| it.len() > FILLED_GAP || !is_run(it.end));
        blanks_at_most.extend(std::iter::repeat_n(0..0, spare));
        let mut plan = Self {
            reader,
            home: 0..0,
            picture_at: job.program.picture.map(|_| 0),
            packed: job.packs.then_some((0, 0)),
            pieces: Vec::new(),
            blanks: blanks_at_most,
            entry_stack: entry_stack(job, &uses),
        };
        let size = families(job).try_fold(0, |largest: usize, family| {
            plan.loader(job, family).map(|loader| largest.max(loader.bytes.len()))
        })?;
        plan.home = find_home(job, &uses, size + STACK)?;
        if let Some(picture) = job.program.picture {
            uses.soil(plan.add_picture(picture));
        }
        let memory = job.memory();
        let mut parts = plan.parts(job);
        parts.iter().chain([&plan.home]).for_each(|loaded| uses.take(loaded.clone()));
        plan.blanks = blanks(job, &uses);
        let in_plain_ram = |part: &&mut Range<usize>| part.end <= job.plain_ram_end();
        let largest = parts.iter_mut().filter(in_plain_ram).max_by_key(|it| it.len());
        let packed = largest.filter(|_| job.packs).and_then(|part| plan.pack(job, &memory, part));
        // Unpacking comes as late as it can: an emulator that loads quickly does not wait for it.
        // Only the bytes that the stream would cover come after it.
        let stream = packed.as_ref().map_or(0..0, |(_, it)| it.address..it.address + it.data.len());
        let split = |it: &Range<usize>| {
            let end = if stream.contains(&it.start) { stream.end.min(it.end) } else { it.start };
            (it.start..end, end..it.end)
        };
        let (late, early): (Vec<_>, Vec<_>) = parts.iter().map(split).unzip();
        plan.add_plain(&memory, early);
        plan.packed = packed.as_ref().map(|&(address, _)| (plan.pieces.len(), address));
        plan.pieces.extend(packed.map(|(_, piece)| piece));
        plan.add_plain(&memory, late);
        match plan.pieces.len() {
            count if count > MOST_PIECES => {
                Err(Refusal::TooManyPieces { count, most: MOST_PIECES })
            }
            _ => Ok(plan),
        }
    }

    pub(super) fn home(&self) -> usize {
        self.home.start
    }

    /// Each has a pause for the work on the one before.
    pub(super) fn pieces(&self) -> impl Iterator<Item = Numbered<'_>> {
        let work_before = [0].into_iter().chain(self.pieces.iter().map(|piece| piece.work));
        self.pieces.iter().zip(work_before).enumerate().map(|(number, (piece, work))| Numbered {
            number: number as u8,
            address: piece.address as u16,
            data: &piece.data,
            pause: pause_for(work),
        })
    }

    pub(super) fn loader(&self, job: &Job, family: &[Model]) -> Result<Loader, Refusal> {
        let mut constants = vec![
            ("TAPE_SYNC", BOOT_SYNC.into()),
            ("ENTRY", job.entry.into()),
            ("STACK", self.home.end),
            ("ENTRY_STACK", self.entry_stack.unwrap_or(self.home.end)),
            ("CLEAR_BYTE_CLOCKS", CLEAR_BYTE_CLOCKS),
            ("PIECES", self.pieces.len()),
            ("PICTURE_BYTE_CLOCKS", PICTURE_BYTE_CLOCKS),
        ];
        constants.extend(self.picture_at.map(|address| ("PICTURE", address)));
        if let Some((number, address)) = self.packed {
            constants.extend([("PACKED_PIECE", number), ("UNPACKED", address)]);
        }
        constants.extend(match self.reader {
            Reader::Usual => usual_constants(job, family),
            other => other.constants(),
        });
        if self.blanks.is_empty() {
            return job.loaders.boot("autostart", self.home.start, &constants);
        }
        let table = self.blanks.iter().flat_map(|blank| [blank.len(), blank.start]).chain([0]);
        let table: Vec<u8> = table.flat_map(|word| (word as u16).to_le_bytes()).collect();
        constants.extend([("BLANKS", self.home.start), ("FILL", job.program.fill.into())]);
        let code = job.loaders.boot("autostart", self.home.start + table.len(), &constants)?;
        Ok(Loader { bytes: [table, code.bytes].concat(), ..code })
    }

    /// The picture is unpacked in low RAM, which is still empty, and copied from there. That spares
    /// the monitor's variables, and model 3 cannot read its whole screen back. Returns that memory.
    fn add_picture(&mut self, picture: &[u8]) -> Range<usize> {
        let lines = || picture.chunks(picture.len() / screen::HEIGHT);
        let by_columns: Vec<u8> =
            (0..screen::COLUMNS).flat_map(|column| lines().map(move |line| line[column])).collect();
        let stream = zx0::pack(&by_columns, zx0::Format::V2).expect("a screen has a valid size");
        let room = by_columns.len() + stream.margin;
        let at = if room <= self.home.start { 0 } else { self.home.end };
        self.picture_at = Some(at);
        self.pieces.push(Piece {
            address: at + room - stream.bytes.len(),
            work: stream.clocks + (by_columns.len() * PICTURE_BYTE_CLOCKS) as u64,
            data: stream.bytes,
        });
        at..at + room
    }

    /// The program's runs, joined across gaps that cost less to fill than to skip.
    fn parts(&self, job: &Job) -> Vec<Range<usize>> {
        let plain_end = job.plain_ram_end();
        let widest_gap = if job.packs { plain_end } else { FILLED_GAP };
        let mut parts: Vec<Range<usize>> = Vec::new();
        for &(start, bytes) in &job.runs {
            let end = start + bytes.len();
            let joins = |last: &Range<usize>| {
                let holds_home = (last.end..start).contains(&self.home.start);
                last.end == start
                    || start - last.end <= widest_gap && end <= plain_end && !holds_home
            };
            match parts.last_mut() {
                Some(last) if joins(last) => last.end = end,
                _ => parts.push(start..end),
            }
        }
        // What lies in plain RAM can be packed, even if its run goes on beyond.
        let split =
            |it: Range<usize>| [it.start..it.end.min(plain_end), it.start.max(plain_end)..it.end];
        parts.into_iter().flat_map(split).filter(|part| !part.is_empty()).collect()
    }

    fn add_plain(&mut self, memory: &[u8], parts: Vec<Range<usize>>) {
        for part in parts {
            // Half of memory at a time fits a PTP block.
            for (address, data) in (part.start..).step_by(0x8000).zip(memory[part].chunks(0x8000)) {
                self.pieces.push(Piece { address, data: data.to_vec(), work: 0 });
            }
        }
    }

    /// Takes as much off the front of `part` as leaves room for the margin. Returns where that
    /// starts, and its piece.
    fn pack(&self, job: &Job, memory: &[u8], part: &mut Range<usize>) -> Option<(usize, Piece)> {
        let ram_end = job.plain_ram_end();
        let limit =
            if part.start < self.home.start { self.home.start.min(ram_end) } else { ram_end };
        let mut end = part.end;
        while let Ok(stream) = zx0::pack(&memory[part.start..end], zx0::Format::V2)
            && stream.bytes.len() < end - part.start
        {
            if end + stream.margin <= limit {
                let address = end + stream.margin - stream.bytes.len();
                let piece = Piece { address, data: stream.bytes, work: stream.clocks };
                return Some((std::mem::replace(&mut part.start, end), piece));
            }
            end = limit.saturating_sub(2 * stream.margin).max(part.start);
        }
        None
    }
}

/// Fits the reader for the usual speed to the models that run one first file.
fn usual_constants(job: &Job, family: &[Model]) -> Vec<(&'static str, usize)> {
    let last = family[family.len() - 1];
    let (is_third, has_third) = (last == Model::Three, job.models.contains(&Model::Three));
    let constants = [
        (family[0] != Model::One, WITHOUT_MODEL_1),
        (last != Model::One, ("MONITOR_READ_BYTE", Routine::ReadByte.address(last).into())),
        (is_third && job.models.len() > 1, ("MONITOR_WAIT_MS", VEILED_WAIT_MS)),
        // After `JUMP FFF0`, model 3 runs a copy of the older monitor, and takes the older file.
        (has_third && !is_third, ("MONITOR_MAY_BE_COPY", 1)),
    ];
    constants.into_iter().filter_map(|(applies, constant)| applies.then_some(constant)).collect()
}

/// The gaps and variables in low RAM. The loader clears them last of all, which also removes what
/// it has left there itself.
fn blanks(job: &Job, uses: &Uses) -> Vec<Range<usize>> {
    let low_ram = 0..usize::from(job.models[0].monitor().highest_safe) + 1;
    uses.ranges(low_ram, |it| matches!(it, Use::Gap | Use::Variables))
}

/// A place below the first file's mover that the program needs least, or else one in the upper half of the screen.
fn find_home(job: &Job, uses: &Uses, size: usize) -> Result<Range<usize>, Refusal> {
    /// More than the mover takes.
    const MOVER: usize = 32;
    let lowest_stack = job.models.iter().map(|model| model.monitor().loading_stack.start).min();
    let low_ram = 0..lowest_stack.unwrap_or_default() as usize - MOVER;
    let line = |line| usize::from(screen::address(0, line));
    let upper_screen = line(screen::FIRST_FREE_HIDDEN_LINE)..line(screen::FIRST_LINE_UNDER_ROM);
    let highest_in = |area: Range<usize>| {
        [Use::Free, Use::Gap, Use::Variables]
            .into_iter()
            .find_map(|most| uses.highest(area.clone(), size, most))
    };
    let on_screen = || highest_in(upper_screen).filter(|_| job.program.picture.is_none());
    highest_in(low_ram).or_else(on_screen).ok_or(Refusal::NoHome { size })
}

/// SP for the program: where the monitor would have it, or the highest place below that is not the program's.
fn entry_stack(job: &Job, uses: &Uses) -> Option<usize> {
    /// Enough for a program to get as far as setting SP.
    const LEAST: usize = 32;
    let usual = job.models[0].monitor().entry_sp.into();
    Some(uses.highest(0..usual, LEAST, Use::Gap)?.end)
}
