//! A program as a web page.

use hardware::Model;
use miette::Result;
use tape::Format::Ptp;
use tape::Output;
use web_page::{Medium, Page};

use crate::LIBRARY;

/// Whether a file's name asks for a page.
pub fn is_page(extension: &str) -> bool {
    ["html", "htm"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

pub fn page(program: &tape::Program, options: &web_page::Options) -> Result<Page> {
    let is_meant = |model| program.models.is_empty() || program.models.contains(&model);
    let model = if is_meant(Model::default()) { Model::default() } else { program.models[0] };
    let program = tape::Program { models: &[model], ..program.clone() };
    // It is not packed: the page packs what it holds, and a browser unpacks that faster.
    let publish = |output| {
        tape::publish(&program, &Default::default(), &[output], &LIBRARY).map(|mut it| it.remove(0))
    };
    // A program that reads its blocks with code of its own needs the tape.
    let medium = match publish(Output::MegaModule) {
        Ok(module) => Medium::Module(module.bytes),
        Err(_) => {
            let tape = publish(Output::Tape(Ptp))?;
            Medium::Tape { jump: tape.jump(), file: tape.bytes }
        }
    };
    Ok(Page::new(program.name, &web_page::Program { model, medium }, options)?)
}
