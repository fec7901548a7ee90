//! Tapes that start by themselves.
//!
//! The first file overwrites the return address of `MGLD`, and so starts a loader. That address
//! differs on model 3, which therefore gets a file of its own. The loader moves to a *home* that
//! the program leaves free, and reads the program as numbered pieces, which all models share.

use std::ops::Range;

use hardware::{Model, screen};

use super::loaders::{Loader, Move};
use super::{Boot, Job, Refusal, Start};
use crate::numbered::BOOT_SYNC;
use crate::{Numbered, Tape};

/// What the loader needs: 14 bytes in `tape_find`, and 8 on the way there.
const STACK: usize = 22;
/// A gap shorter than the framing of a piece is filled with zeros.
const FILLED_GAP: usize = 20;
/// The loader counts pieces in a byte.
const MOST_PIECES: usize = 255;
/// What `autostart.asm` takes to show a byte of the picture. It asserts this.
const PICTURE_BYTE_CLOCKS: usize = 44;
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
        let mut plan = Self {
            home: 0..0,
            picture_at: job.program.picture.map(|_| 0),
            unpacked_at: job.options.packed.then_some(0),
            pieces: Vec::new(),
        };
        plan.home = find_home(job, plan.loader(job)?.bytes.len() + STACK)?;
        if let Some(picture) = job.program.picture {
            plan.add_picture(picture);
        }
        let memory = job.memory();
        let mut stretches = plan.stretches(job);
        plan.unpacked_at = None;
        let in_plain_ram = |stretch: &&mut Range<usize>| stretch.end <= plain_ram_end(job);
        if job.options.packed
            && let Some(largest) =
                stretches.iter_mut().filter(in_plain_ram).max_by_key(|it| it.len())
        {
            largest.start = plan.add_packed(job, &memory, largest.clone());
        }
        for stretch in stretches.into_iter().filter(|stretch| !stretch.is_empty()) {
            // Half of memory at a time fits a PTP block.
            for (address, data) in
                (stretch.start..).step_by(0x8000).zip(memory[stretch].chunks(0x8000))
            {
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
            ("PIECES", self.pieces.len()),
            ("PICTURE_BYTE_CLOCKS", PICTURE_BYTE_CLOCKS),
        ];
        constants.extend(self.picture_at.map(|address| ("PICTURE", address)));
        constants.extend(self.unpacked_at.map(|address| ("UNPACKED", address)));
        job.loaders.boot("autostart", self.home.start, &constants)
    }

    /// The picture is unpacked in low RAM, which is still empty, and copied from there. That spares
    /// the monitor's variables, and model 3 cannot read its whole screen back.
    fn add_picture(&mut self, picture: &[u8]) {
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
    }

    /// The program's runs, joined across gaps that cost less to fill than to skip.
    fn stretches(&self, job: &Job) -> Vec<Range<usize>> {
        let plain_end = plain_ram_end(job);
        let widest_gap = if job.options.packed { plain_end } else { FILLED_GAP };
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for &(start, bytes) in &job.runs {
            let end = start + bytes.len();
            let joins = |last: &Range<usize>| {
                let holds_home = (last.end..start).contains(&self.home.start);
                last.end == start
                    || start - last.end <= widest_gap && end <= plain_end && !holds_home
            };
            match stretches.last_mut() {
                Some(last) if joins(last) => last.end = end,
                _ => stretches.push(start..end),
            }
        }
        // What lies in plain RAM can be packed, even if its run goes on beyond.
        let split =
            |it: Range<usize>| [it.start..it.end.min(plain_end), it.start.max(plain_end)..it.end];
        stretches.into_iter().flat_map(split).filter(|stretch| !stretch.is_empty()).collect()
    }

    /// Packs as much of `stretch` as leaves room for the margin. Returns where the rest starts.
    fn add_packed(&mut self, job: &Job, memory: &[u8], stretch: Range<usize>) -> usize {
        let ram_end = plain_ram_end(job);
        let limit =
            if stretch.start < self.home.start { self.home.start.min(ram_end) } else { ram_end };
        let mut end = stretch.end;
        while let Ok(stream) = zx0::pack(&memory[stretch.start..end], zx0::Format::V2)
            && stream.bytes.len() < end - stretch.start
        {
            if end + stream.margin <= limit {
                let address = end + stream.margin - stream.bytes.len();
                self.pieces.push(Piece { address, data: stream.bytes, work: stream.clocks });
                self.unpacked_at = Some(stretch.start);
                return end;
            }
            end = limit.saturating_sub(2 * stream.margin).max(stretch.start);
        }
        stretch.start
    }
}

/// Where the RAM ends that every model can write and read back from address 0.
fn plain_ram_end(job: &Job) -> usize {
    job.models[0].ram()[0].end as usize
}

/// The highest free place below the first file's mover, or else one in the upper half of the screen.
fn find_home(job: &Job, size: usize) -> Result<Range<usize>, Refusal> {
    /// More than the mover takes.
    const MOVER: usize = 32;
    let lowest_stack = job.models.iter().map(|model| model.monitor().loading_stack.start).min();
    let low_ram = 0..lowest_stack.unwrap_or_default() as usize - MOVER;
    let line = |line| usize::from(screen::address(0, line));
    let upper_screen = line(screen::FIRST_FREE_HIDDEN_LINE)..line(screen::FIRST_LINE_UNDER_ROM);
    let highest_in = |area: Range<usize>| {
        let mut end = area.end;
        for &(start, bytes) in job.runs.iter().rev() {
            if start < end && start + bytes.len() + size > end {
                end = start;
            }
        }
        (end >= area.start + size).then(|| end - size..end)
    };
    let on_screen = || highest_in(upper_screen).filter(|_| job.program.picture.is_none());
    highest_in(low_ram).or_else(on_screen).ok_or(Refusal::NoHome { size })
}
