//! MEGA ROM modules.
//!
//! One starts as a [plain module](super::module) does, but its stubs copy the loader of an
//! autostarting program. After them come the entries of the program's blocks, those of its pieces,
//! the loader, and all data. `asm/lib/boot/module.asm` reads them. Nothing is packed, as reading is
//! quicker than unpacking.

use hardware::{MEGA_MODULE_SIZE, MODULE_SIZE};

use super::autostart::Plan;
use super::module::{self, ERASED, Image, STUBS_SIZE};
use super::readers::Reader;
use super::{Job, Product, Refusal};
use crate::Numbered;
use crate::numbered::FIELDS_SIZE;

/// The fields, the place and the page of the data, and the address of the next entry.
const ENTRY_SIZE: usize = FIELDS_SIZE + 5;

pub(super) fn make(job: &Job) -> Result<Product, Refusal> {
    let mut blocks = Vec::from_iter(job.checked_blocks()?.iter().map(|&(_, block)| block));
    let mut is_new = [true; 256];
    blocks.retain(|block| std::mem::take(&mut is_new[usize::from(block.number)]));

    let job = Job { packs: false, ..job.reading_with(Reader::Module(STUBS_SIZE))? };
    let pieces_at = STUBS_SIZE + blocks.len() * ENTRY_SIZE;
    let plan = Plan::new(&job, Reader::Module(pieces_at))?;
    let pieces = Vec::from_iter(plan.pieces());
    let loader = plan.loader(&job, &job.models)?;
    let at = pieces_at + pieces.len() * ENTRY_SIZE;
    let image = Image { at, size: loader.bytes.len(), address: plan.home(), start: loader.entry };

    let mut product = module::stubs(&job, image);
    let (rom, mut data_at) = (&mut product.bytes, at + image.size);
    rom.resize(STUBS_SIZE, ERASED);
    add_ring(rom, &blocks, &mut data_at);
    add_ring(rom, &pieces, &mut data_at);
    if data_at > MEGA_MODULE_SIZE {
        return Err(Refusal::MegaModuleFull { size: data_at });
    }
    rom.extend(loader.bytes);
    blocks.iter().chain(&pieces).for_each(|block| rom.extend(block.data));
    rom.resize(rom.len().next_multiple_of(MODULE_SIZE), ERASED);
    Ok(product)
}

/// Adds an entry for each of `blocks`, whose data will lie from `data_at` on.
fn add_ring(rom: &mut Vec<u8>, blocks: &[Numbered], data_at: &mut usize) {
    let first = rom.len();
    for (index, block) in blocks.iter().enumerate() {
        let next = first + (index + 1) % blocks.len() * ENTRY_SIZE;
        rom.extend(block.fields());
        rom.extend(((*data_at % MODULE_SIZE) as u16).to_le_bytes());
        rom.push((*data_at / MODULE_SIZE) as u8);
        rom.extend((next as u16).to_le_bytes());
        *data_at += block.data.len();
    }
}
