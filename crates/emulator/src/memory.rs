//! RAM, and the ROM that may cover parts of it.

use std::sync::Arc;

use hardware::{MEMORY_SIZE, Model};

const PAGE_SIZE: usize = 0x1000;
/// What an address reads when nothing answers.
pub(crate) const FLOATING: u8 = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Paging {
    /// After reset: the ROM shows at 0000 too, and on model 3 everywhere.
    Startup,
    Rom,
    AllRam,
}

#[derive(Clone)]
pub(crate) struct Memory {
    /// What the CPU reads. Paging copies into it, so that a read is a plain index.
    visible: [u8; MEMORY_SIZE],
    ram: [u8; MEMORY_SIZE],
    /// For each page, whether something else than RAM shows there.
    covered: [bool; MEMORY_SIZE / PAGE_SIZE],
    paging: Paging,
    rom: Arc<[u8]>,
    model: Model,
}

impl Memory {
    pub(crate) fn new(model: Model, rom: Arc<[u8]>) -> Self {
        let (visible, ram) = ([0; MEMORY_SIZE], [0; MEMORY_SIZE]);
        let (covered, paging) = (Default::default(), Paging::AllRam);
        Self { visible, ram, covered, paging, rom, model }
    }

    #[inline(always)]
    pub(crate) fn read(&self, address: u16) -> u8 {
        self.visible[usize::from(address)]
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, address: u16, value: u8) {
        if self.is_covered(address) {
            std::hint::cold_path();
            if !self.model.stores(address) {
                return;
            }
        } else {
            self.visible[usize::from(address)] = value;
        }
        self.ram[usize::from(address)] = value;
    }

    #[inline(always)]
    pub(crate) fn is_covered(&self, address: u16) -> bool {
        self.covered[usize::from(address) / PAGE_SIZE]
    }

    pub(crate) fn ram(&self) -> &[u8; MEMORY_SIZE] {
        &self.ram
    }

    pub(crate) fn page(&mut self, paging: Paging) {
        if std::mem::replace(&mut self.paging, paging) == paging {
            return;
        }
        for (page, visible) in self.visible.chunks_exact_mut(PAGE_SIZE).enumerate() {
            let start = page * PAGE_SIZE;
            let cover = rom_offset(self.model, paging, start, self.rom.len());
            if let Some(offset) = cover {
                let rom = self.rom.get(offset..).unwrap_or_default();
                let length = rom.len().min(PAGE_SIZE);
                visible[..length].copy_from_slice(&rom[..length]);
                visible[length..].fill(FLOATING);
            } else if self.covered[page] {
                visible.copy_from_slice(&self.ram[start..][..PAGE_SIZE]);
            }
            self.covered[page] = cover.is_some();
        }
    }
}

/// Which part of the ROM's 8 KiB socket shows at `address`, unless RAM does.
fn rom_offset(model: Model, paging: Paging, address: usize, rom_size: usize) -> Option<usize> {
    let offset = address % (2 * PAGE_SIZE);
    let shows = match (paging, model) {
        (Paging::AllRam, _) => false,
        (Paging::Startup, Model::Three) => true,
        (Paging::Rom, Model::Three) => model.is_rom(address as u16),
        (Paging::Startup, _) if address < 0x4000 => true,
        _ => (0x8000..0xC000).contains(&address) && (offset < rom_size || !model.has_all_ram()),
    };
    shows.then_some(offset)
}
