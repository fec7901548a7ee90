//! Tapes that start by themselves.
//!
//! The first file overwrites the return address of `MGLD`, and so starts a loader. That address
//! differs on model 3, which therefore gets a file of its own. The loader moves to a *home* that
//! the program leaves free, and reads the program as numbered pieces, which all models share.

use std::ops::Range;

use hardware::{Model, screen};

use super::free::{Use, Uses};
use super::loaders::{Loader, Move};
use super::{Boot, Job, Refusal, Start};
use crate::numbered::BOOT_SYNC;
use crate::{Numbered, Tape};

/// What the loader needs: 14 bytes in `tape_find`, and 8 on the way there.
const STACK: usize = 22;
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

struct Piece {
    address: usize,
    data: Vec<u8>,
    /// Clocks that the loader spends on it once it is loaded.
    work: u64,
}

/// What the loader is assembled with. Its size depends only on which of these are present.
struct Plan {
    home: Range<usize>,
    picture_at: Option<usize>,
    unpacked_at: Option<usize>,
    pieces: Vec<Piece>,
    /// What is cleared after the last piece. Their table comes before the loader's code.
    blanks: Vec<Range<usize>>,
    entry_stack: Option<usize>,
}

pub(super) fn boot(job: &Job) -> Result<Boot, Refusal> {
    let plan = Plan::new(job)?;
    let loader = plan.loader(job)?;
    let mut boot = Boot { tape: Tape::default(), starts: Vec::new(), last_work: 0 };
    for (later, family) in (0..).zip(job.families(|model| model.monitor().autostart_word)) {
        let number = job.options.number.saturating_add(later);
        let (address, file) = first_file(job, family, &loader, plan.home.start)?;
        boot.tape.push_file(job.header(number, address, family)?, &file);
        let commands = vec![format!("MGLD {number:02}")];
        boot.starts.push(Start { models: family.to_vec(), commands });
    }
    let mut block = Vec::new();
    for (number, piece) in plan.pieces.iter().enumerate() {
        let pause = SPARE_TIME * hardware::seconds(boot.last_work);
        let (number, address) = (number as u8, piece.address as u16);
        let framed = Numbered { number, address, data: &piece.data, pause }.framed(BOOT_SYNC);
        if block.len() + framed.len() > usize::from(u16::MAX) {
            boot.tape.blocks.push(std::mem::take(&mut block));
        }
        block.extend(framed);
        boot.last_work = piece.work;
    }
    boot.tape.blocks.push(block);
    boot.last_work +=
        (plan.blanks.iter().map(Range::len).sum::<usize>() * CLEAR_BYTE_CLOCKS) as u64;
    Ok(boot)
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
    fn new(job: &Job) -> Result<Self, Refusal> {
        let mut uses = Uses::of(job);
        // The table's size is needed before the home is known. Short gaps will be loaded, and take
        // no entry; the home, the picture and the end of plain RAM may each add one.
        let mut blanks_at_most = blanks(job, &uses);
        let spare = if blanks_at_most.is_empty() && job.program.picture.is_none() { 0 } else { 3 };
        let is_run = |address: usize| job.runs[1..].iter().any(|run| run.0 == address);
        blanks_at_most.retain(|it| it.len() > FILLED_GAP || !is_run(it.end));
        blanks_at_most.extend(std::iter::repeat_n(0..0, spare));
        let mut plan = Self {
            home: 0..0,
            picture_at: job.program.picture.map(|_| 0),
            unpacked_at: job.options.packed.then_some(0),
            pieces: Vec::new(),
            blanks: blanks_at_most,
            entry_stack: entry_stack(job, &uses),
        };
        plan.home = find_home(job, &uses, plan.loader(job)?.bytes.len() + STACK)?;
        if let Some(picture) = job.program.picture {
            uses.soil(plan.add_picture(picture));
        }
        let memory = job.memory();
        let mut parts = plan.parts(job);
        parts.iter().chain([&plan.home]).for_each(|loaded| uses.take(loaded.clone()));
        plan.blanks = blanks(job, &uses);
        plan.unpacked_at = None;
        let in_plain_ram = |part: &&mut Range<usize>| part.end <= job.plain_ram_end();
        if job.options.packed
            && let Some(largest) = parts.iter_mut().filter(in_plain_ram).max_by_key(|it| it.len())
        {
            largest.start = plan.add_packed(job, &memory, largest.clone());
        }
        for part in parts.into_iter().filter(|part| !part.is_empty()) {
            // Half of memory at a time fits a PTP block.
            for (address, data) in (part.start..).step_by(0x8000).zip(memory[part].chunks(0x8000)) {
                plan.pieces.push(Piece { address, data: data.to_vec(), work: 0 });
            }
        }
        match plan.pieces.len() {
            count if count > MOST_PIECES => {
                Err(Refusal::TooManyPieces { count, most: MOST_PIECES })
            }
            _ => Ok(plan),
        }
    }

    fn loader(&self, job: &Job) -> Result<Loader, Refusal> {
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
        constants.extend(self.unpacked_at.map(|address| ("UNPACKED", address)));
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
        let widest_gap = if job.options.packed { plain_end } else { FILLED_GAP };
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

    /// Packs as much of `part` as leaves room for the margin. Returns where the rest starts.
    fn add_packed(&mut self, job: &Job, memory: &[u8], part: Range<usize>) -> usize {
        let ram_end = job.plain_ram_end();
        let limit =
            if part.start < self.home.start { self.home.start.min(ram_end) } else { ram_end };
        let mut end = part.end;
        while let Ok(stream) = zx0::pack(&memory[part.start..end], zx0::Format::V2)
            && stream.bytes.len() < end - part.start
        {
            if end + stream.margin <= limit {
                let address = end + stream.margin - stream.bytes.len();
                self.pieces.push(Piece { address, data: stream.bytes, work: stream.clocks });
                self.unpacked_at = Some(part.start);
                return end;
            }
            end = limit.saturating_sub(2 * stream.margin).max(part.start);
        }
        part.start
    }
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
