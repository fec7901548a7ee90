//! Assembles a program with the project's sources, assets and layout.

use hardware::Model;
use miette::{Result, miette};

use crate::Project;
use crate::manifest::{self, Regions};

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
        (&self.generated, (self.folder(), self.setup.kinds))
    }

    /// The options for a source that is none of the programs, such as a test.
    pub fn options(&self) -> asm::Options {
        self.options_for(&[])
    }

    pub fn program_names(&self) -> impl Iterator<Item = &str> {
        self.setup.manifest.programs.names()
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
    pub fn link_keeping(&self, name: Option<&str>, keep: Vec<String>) -> Result<Linked<'_>> {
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
        if let Some(overlay) =
            program.absent_overlays().find(|it| !options.loaded_later.contains(&it.name))
        {
            let section = &overlay.name;
            let message = format!("the bytes of the overlay section `{section}` are in no output");
            let help = format!(
                "put it on the tape with `blocks: [(number: 1, of: Section({section:?}))]`"
            );
            return Err(self.setup.error(&["programs", name], message).with_help(help).into());
        }
        let entry = program.start();
        Ok(Linked { name, program, entry, recipe })
    }

    pub(crate) fn options_of(&self, recipe: &manifest::Program) -> asm::Options {
        let mut options = self.options_for(&recipe.models);
        lay_out(&mut options.regions, &recipe.layout);
        asm::Options {
            dialect: recipe.dialect,
            defines: recipe.defines.iter().map(|(name, it)| (name.clone(), it.clone())).collect(),
            case_sensitive: recipe.case_sensitive,
            fill: recipe.fill,
            start: recipe.entry.clone().map_or(asm::Start::AsWritten, asm::Start::At),
            keep: recipe.keep.clone(),
            loaded_later: recipe
                .blocks
                .iter()
                .filter_map(|it| it.of.section())
                .map(String::from)
                .collect(),
            ..options
        }
    }

    /// The same as [`Self::options`], for a source that is only for `models`.
    pub fn options_for(&self, models: &[Model]) -> asm::Options {
        let manifest = &self.setup.manifest;
        let mut options = asm::Options::for_models(models);
        lay_out(&mut options.regions, &manifest.layout);
        asm::Options {
            include_folders: manifest.include.iter().map(ToString::to_string).collect(),
            file_dialects: manifest
                .dialects
                .iter()
                .map(|(path, &dialect)| (path.to_string(), dialect))
                .collect(),
            lines: true,
            ..options
        }
    }
}

fn lay_out(regions: &mut Vec<asm::Region>, layout: &Regions) {
    for (name, spans) in layout.iter() {
        let ranges = spans.iter().map(|span| span.0.clone()).collect();
        match regions.iter_mut().find(|region| region.name == **name) {
            Some(region) => region.ranges = ranges,
            None => regions.push(asm::Region { name: name.to_string(), ranges }),
        }
    }
}
