//! The files that a linked program becomes.

use std::borrow::Cow;

use hardware::Model;
use miette::{Context, Result};
use runner::Medium;
use serde::{Deserialize, Serialize};
use tape::Format::Ptp;
use tape::Output::{MegaModule, Tape};

use crate::blocks::TapeBlock;
use crate::manifest::{self, Format, OutputName};
use crate::{LIBRARY, Linked, Project, TapeExtras};

/// What a program becomes if the manifest names no outputs.
const USUAL_EXTENSIONS: [&str; 2] = ["ptp", "wav"];

pub(crate) struct Output {
    pub(crate) name: OutputName,
    pub(crate) product: Product,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Product {
    bytes: Vec<u8>,
    /// As in [`tape::Product`].
    sound: Option<tape::Tape>,
    /// What to type, and how long that takes.
    pub(crate) instructions: String,
    jump: Option<u16>,
    pub(crate) load_seconds: f64,
    pub(crate) timeline: Vec<tape::Span>,
}

impl Output {
    pub(crate) fn bytes(&self, sound: tape::Sound) -> Result<Cow<'_, [u8]>> {
        let Some(tape) = &self.product.sound else { return Ok((&self.product.bytes).into()) };
        Ok(tape.to_wav(sound).with_context(|| format!("cannot make {}", self.name.file))?.into())
    }
}

/// What the tape writer needs to know of a linked program that is for `models`.
pub fn loadable<'a>(program: &'a asm::Program, models: &'a [Model]) -> tape::Program<'a> {
    tape::Program {
        runs: program.runs().collect(),
        variables: program.variables(),
        needs_loader: program.needs_loader,
        fill: program.image.fill,
        entry: program.entry,
        models,
        ..tape::Program::default()
    }
}

impl Project {
    /// The program's tape, whether or not the manifest asks for one.
    pub fn tape(&self, linked: &Linked) -> Result<tape::Tape> {
        Ok(self.tape_and_jump(linked)?.0)
    }

    /// The same, with the address to type after `JUMP` unless it starts by itself.
    pub fn tape_and_jump(&self, linked: &Linked) -> Result<(tape::Tape, Option<u16>)> {
        let product = &self.publish(linked, &[Tape(Ptp)])?[0];
        Ok((tape::Tape::read(&product.bytes)?, product.jump))
    }

    /// What to run the program from, with nobody at a recorder. That is its tape, unless it has
    /// blocks and can take them from a MEGA ROM module.
    pub fn medium(&self, linked: &Linked) -> Result<Medium> {
        if !self.tape_extras(linked)?.blocks.is_empty()
            && let Ok(mut products) = self.publish(linked, &[MegaModule])
        {
            return Ok(Medium::MegaModule(products.remove(0).bytes));
        }
        self.tape_and_jump(linked).map(|(tape, jump)| Medium::Tape { tape, jump })
    }

    fn tape_extras(&self, linked: &Linked) -> Result<TapeExtras<'_>> {
        let mut extras = TapeExtras { blocks: self.blocks(linked)?, ..TapeExtras::default() };
        for assets in &self.assets {
            assets.add_to_tape(self, linked, &mut extras)?;
        }
        Ok(extras)
    }

    pub(crate) fn outputs(&self, linked: &Linked) -> Result<Vec<Output>> {
        let names = linked.recipe.output_names(linked.name);
        let loadable = names.iter().filter_map(|name| match name.format {
            Format::Loadable(output) => Some(output),
            Format::Binary | Format::IntelHex | Format::Page => None,
        });
        let mut published = self.publish(linked, &loadable.collect::<Vec<_>>())?.into_iter();
        let plain = |bytes: Vec<u8>| Product { bytes, ..Product::default() };
        let output = |name: OutputName| {
            let product = match name.format {
                Format::Binary => plain(linked.program.image.bytes.clone()),
                Format::IntelHex => plain(linked.program.intel_hex().into_bytes()),
                Format::Loadable(_) => published.next().expect("each was published"),
                Format::Page => self.page(linked)?,
            };
            Ok(Output { name, product })
        };
        names.into_iter().map(output).collect()
    }

    fn page(&self, linked: &Linked) -> Result<Product> {
        let options = &linked.recipe.page;
        self.with_loadable(linked, |program| {
            let inputs = format!("{program:?} {options:?}");
            self.setup.cache.stage(&format!("making the page of {}", linked.name), inputs, || {
                let page = crate::page(program, options)
                    .with_context(|| format!("cannot make the page of `{}`", linked.name))?;
                let instructions = page.to_string();
                Ok(Product { bytes: page.html.into_bytes(), instructions, ..Product::default() })
            })
        })
    }

    fn publish(&self, linked: &Linked, outputs: &[tape::Output]) -> Result<Vec<Product>> {
        if outputs.is_empty() {
            return Ok(Vec::new());
        }
        self.with_loadable(linked, |program| {
            let options = &linked.recipe.tape;
            let inputs = (format!("{program:?}"), options, outputs);
            self.setup.cache.stage(&format!("making the tape of {}", linked.name), inputs, || {
                let products = tape::publish(program, options, outputs, &LIBRARY)
                    .with_context(|| format!("cannot make the outputs of `{}`", linked.name))?;
                Ok(products.into_iter().map(Product::from).collect())
            })
        })
    }

    /// Lends `work` the program with its picture and its blocks.
    fn with_loadable<T>(
        &self,
        linked: &Linked,
        work: impl FnOnce(&tape::Program) -> Result<T>,
    ) -> Result<T> {
        let extras = self.tape_extras(linked)?;
        let program = tape::Program {
            name: linked.name,
            entry: Some(linked.entry),
            picture: extras.picture,
            blocks: extras.blocks.iter().map(TapeBlock::numbered).collect(),
            ..loadable(&linked.program, linked.models())
        };
        work(&program)
    }
}

impl From<tape::Product> for Product {
    fn from(product: tape::Product) -> Self {
        Self {
            jump: product.jump(),
            instructions: product.to_string(),
            bytes: product.bytes,
            sound: product.sound,
            load_seconds: product.seconds,
            timeline: product.timeline,
        }
    }
}

impl manifest::Program {
    pub(crate) fn output_names(&self, program: &str) -> Vec<OutputName> {
        let usual = |extension| {
            format!("{program}.{extension}").try_into().expect("a program's name can name a file")
        };
        self.outputs.clone().unwrap_or_else(|| USUAL_EXTENSIONS.map(usual).into())
    }
}
