//! ROM modules.
//!
//! A module starts with a few stubs, then the image. A stub has the monitor copy the image to RAM,
//! and jumps to it. A reset runs the first stub if its first byte is the one that the monitor looks
//! for, and that differs between models. The other models reach their stub by the `JOB` command.

use hardware::{MODULE_SIZE, Model, Monitor, Routine};

use super::one_file::OneFile;
use super::{Job, Product, Refusal, Start};

const CALL: u8 = 0xCD;
const JMP: u8 = 0xC3;
pub(super) const ERASED: u8 = 0xFF;
const STUB_SIZE: usize = 12;
/// There are three at the most.
pub(super) const STUBS_SIZE: usize = 3 * STUB_SIZE;

/// What the stubs copy and start.
#[derive(Clone, Copy)]
pub(super) struct Image {
    /// Where it lies in the module.
    pub(super) at: usize,
    pub(super) size: usize,
    pub(super) address: usize,
    pub(super) start: u16,
}

pub(super) fn make(job: &Job) -> Result<Product, Refusal> {
    let OneFile { address, bytes, start, .. } = OneFile::new(job)?;
    let (at, size) = (families(job).len() * STUB_SIZE, bytes.len());
    if at + size > MODULE_SIZE {
        return Err(Refusal::ModuleFull { size: at + size });
    }
    let mut product = stubs(job, Image { at, size, address, start });
    product.bytes.extend(bytes);
    Ok(product)
}

/// The models for each stub in turn. That of model 1 is never the first, or model 2 would run it.
fn families<'a>(job: &'a Job) -> Vec<&'a [Model]> {
    let mut families: Vec<_> = job.families(boot_opcode).collect();
    families.sort_by_key(|family| boot_opcode(family[0]).is_none());
    if job.models == [Model::One] {
        families.insert(0, &[]);
    }
    families
}

pub(super) fn stubs(job: &Job, image: Image) -> Product {
    let mut product = Product::default();
    for family in families(job) {
        let at = product.bytes.len();
        let Some(&model) = family.first() else {
            product.bytes.resize(at + STUB_SIZE, ERASED);
            continue;
        };
        let booting = boot_opcode(model).filter(|_| at == 0);
        let words = [
            Routine::CopyModule.address(model),
            image.at as u16,
            count(model, image.size),
            image.address as u16,
        ];
        product.bytes.push(booting.unwrap_or(CALL));
        product.bytes.extend(words.map(u16::to_le_bytes).as_flattened());
        product.bytes.push(JMP);
        product.bytes.extend(image.start.to_le_bytes());
        let commands = Vec::from_iter(booting.is_none().then(|| job_command(model, at)));
        product.starts.push(Start { models: family.to_vec(), commands });
    }
    product
}

/// The stub of one of our modules that `model` does not run at a reset, and the command that runs it.
pub fn module_stub(module: &[u8], model: Model) -> Option<(&[u8], String)> {
    let [low, high] = Routine::CopyModule.address(model).to_le_bytes();
    // Models 2 and 2A always have the first.
    let has_later_stub = matches!(model, Model::One | Model::Three);
    let mut later = (0..STUBS_SIZE).step_by(STUB_SIZE).zip(module.chunks_exact(STUB_SIZE)).skip(1);
    let is_own = |stub: &[u8]| stub.starts_with(&[CALL, low, high]) && stub[STUB_SIZE - 3] == JMP;
    let (at, stub) = later.find(|(_, stub)| has_later_stub && is_own(stub))?;
    Some((stub, job_command(model, at)))
}

fn job_command(model: Model, stub_at: usize) -> String {
    format!("JOB {stub_at:04X}{:04X}{:04X}", count(model, STUB_SIZE), Monitor::LAST_HEADER)
}

fn boot_opcode(model: Model) -> Option<u8> {
    model.monitor().module_boot_opcode
}

/// What to tell the monitor so that it copies `size` bytes.
fn count(model: Model, size: usize) -> u16 {
    (if model == Model::One { size + 255 } else { size - 1 }) as u16
}
