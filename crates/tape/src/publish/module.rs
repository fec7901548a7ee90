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
const STUB_SIZE: usize = 12;

pub(super) fn make(job: &Job) -> Result<Product, Refusal> {
    let image = OneFile::new(job)?;
    let boot_opcode = |model: Model| model.monitor().module_boot_opcode;
    let mut families: Vec<_> = job.families(boot_opcode).collect();
    families.sort_by_key(|family| boot_opcode(family[0]).is_none());
    let image_at = families.len() * STUB_SIZE;
    if image_at + image.bytes.len() > MODULE_SIZE {
        return Err(Refusal::ModuleFull { size: image_at + image.bytes.len() });
    }
    let mut product = Product::default();
    for family in families {
        let (model, at) = (family[0], product.bytes.len());
        let booting = boot_opcode(model).filter(|_| at == 0);
        let words = [
            Routine::CopyModule.address(model),
            image_at as u16,
            count(model, image.bytes.len()),
            image.address as u16,
        ];
        product.bytes.push(booting.unwrap_or(CALL));
        product.bytes.extend(words.map(u16::to_le_bytes).as_flattened());
        product.bytes.push(JMP);
        product.bytes.extend(image.start.to_le_bytes());
        let by_job =
            format!("JOB {at:04X}{:04X}{:04X}", count(model, STUB_SIZE), Monitor::LAST_HEADER);
        let commands = if booting.is_some() { Vec::new() } else { vec![by_job] };
        product.starts.push(Start { models: family.to_vec(), commands });
    }
    product.bytes.extend(image.bytes);
    Ok(product)
}

/// What to tell the monitor so that it copies `size` bytes.
fn count(model: Model, size: usize) -> u16 {
    (if model == Model::One { size + 255 } else { size - 1 }) as u16
}
