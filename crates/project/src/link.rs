//! Assembles a program with the project's sources, assets and layout.

use hardware::Model;
use miette::{Result, miette};

use crate::manifest::{self, Layout};
use crate::{Library, Project};

/// One of the manifest's programs, assembled.
pub struct Linked<'a> {
    pub name: &'a str,
    pub program: asm::Program,
    /// The address at which it starts.
    pub entry: u16,
    pub(crate) recipe: &'a manifest::Program,
}

impl Linked<'_> {
    /// The models that it is meant for.
    pub fn models(&self) -> &[Model] {
        if self.recipe.models.is_empty() { &Model::ALL } else { &self.recipe.models }
    }
}

impl Project {
    /// The generated files, laid over the project's folder, laid over the library.
    pub fn files(&self) -> impl asm::Files + Sync {
        (&self.assets.generated, (self.folder(), Library))
    }

    /// The options for a source that is none of the programs, such as a test.
    pub fn options(&self) -> asm::Options {
        self.options_for(Model::One)
    }

    /// The source of each program, with the options that it is assembled with.
    pub fn programs(&self) -> impl Iterator<Item = (&str, asm::Options)> {
        self.setup
            .manifest
            .programs
            .values()
            .map(|recipe| (&*recipe.source, self.options_of(recipe)))
    }

    /// Assembles the program called `name`, or else the first.
    pub fn link(&self, name: Option<&str>) -> Result<Linked<'_>> {
        self.link_keeping(name, Vec::new())
    }

    /// The same, but with the sections of the labels in `keep`, used or not.
    pub(crate) fn link_keeping(&self, name: Option<&str>, keep: Vec<String>) -> Result<Linked<'_>> {
        let programs = &self.setup.manifest.programs;
        let index = name.map_or(Ok(0), |name| {
            let help = || ron_file::suggestion(name, programs.names());
            programs
                .position(name)
                .ok_or_else(|| miette!(help = help(), "the project has no program `{name}`"))
        })?;
        let (name, recipe) = programs
            .get_index(index)
            .ok_or_else(|| self.setup.error(&["programs"], "there is no program"))?;
        self.setup.read("programs", &recipe.source)?;

        let mut options = self.options_of(recipe);
        options.keep.extend(keep);
        let program = asm::assemble(&recipe.source, &self.files(), &options)?;
        let address = |label: &String| {
            let message = format!("`{label}` is not an address in the program");
            program
                .address(label)
                .ok_or_else(|| self.setup.error(&["programs", name, "entry", label], message))
        };
        let entry = recipe.entry.as_ref().map(address).transpose()?;
        let entry = entry.or(program.entry).unwrap_or(program.image.start);
        Ok(Linked { name, program, entry, recipe })
    }

    pub(crate) fn options_of(&self, recipe: &manifest::Program) -> asm::Options {
        // The oldest model leaves the least memory.
        let mut options =
            self.options_for(recipe.models.iter().copied().min().unwrap_or(Model::One));
        lay_out(&mut options.regions, &recipe.layout);
        asm::Options {
            dialect: recipe.dialect,
            defines: recipe.defines.iter().map(|(name, it)| (name.clone(), it.clone())).collect(),
            case_sensitive: recipe.case_sensitive,
            fill: recipe.fill,
            keep: recipe.keep.iter().chain(&recipe.entry).cloned().collect(),
            ..options
        }
    }

    fn options_for(&self, model: Model) -> asm::Options {
        let manifest = &self.setup.manifest;
        let mut regions = asm::Region::of(model);
        lay_out(&mut regions, &manifest.layout);
        asm::Options {
            include_folders: manifest.include.iter().map(ToString::to_string).collect(),
            file_dialects: manifest
                .dialects
                .iter()
                .map(|(path, &dialect)| (path.to_string(), dialect))
                .collect(),
            regions,
            lines: true,
            ..asm::Options::default()
        }
    }
}

fn lay_out(regions: &mut Vec<asm::Region>, layout: &Layout) {
    for (name, spans) in layout.iter() {
        let ranges = spans.iter().map(|span| span.0.clone()).collect();
        match regions.iter_mut().find(|region| region.name == **name) {
            Some(region) => region.ranges = ranges,
            None => regions.push(asm::Region { name: name.to_string(), ranges }),
        }
    }
}
