//! Every program of a project, its outputs, and their way to the disk.

use std::borrow::Cow;
use std::fs;
use std::path::PathBuf;

use miette::{Context, Result, Severity, miette};
use rayon::prelude::*;

use crate::leftovers::Written;
use crate::outputs::Output;
use crate::{Linked, OUTPUT_FOLDER, Project, Report, budget, disk, faults, lock, report};

/// All of a project's programs and outputs, in memory.
pub struct Build<'a> {
    pub(crate) project: &'a Project,
    pub(crate) programs: Vec<Built<'a>>,
}

pub(crate) struct Built<'a> {
    pub(crate) linked: Linked<'a>,
    pub(crate) outputs: Vec<Output>,
}

impl<'a> Build<'a> {
    pub fn new(project: &'a Project) -> Result<Self> {
        let names: Vec<&str> = project.program_names().collect();
        if names.is_empty() {
            return Err(project.setup.error(&["programs"], "there is no program").into());
        }
        let programs = names.into_par_iter().map(|name| {
            let linked = project.link(Some(name))?;
            let checked = project.assets.iter().try_for_each(|assets| assets.check(&linked));
            checked.wrap_err_with(|| format!("cannot build `{name}`"))?;
            Ok(Built { outputs: project.outputs(&linked)?, linked })
        });
        Ok(Self { project, programs: faults::all(programs.collect::<Vec<_>>())? })
    }

    pub fn warnings(&self) -> impl Iterator<Item = miette::Report> {
        let of_programs = self.programs.iter().flat_map(|built| &built.linked.program.warnings);
        let of_assets = self.project.assets.iter().flat_map(|assets| assets.warnings());
        let of_assets = of_assets.map(|warning| miette!(severity = Severity::Warning, "{warning}"));
        of_assets.chain(of_programs.cloned().map(Into::into))
    }

    /// Measures the budgets.
    pub fn report(&self) -> Result<Report> {
        Ok(Report::new(self, budget::measure(self)?))
    }

    /// Writes the outputs, then measures the budgets and writes the reports.
    ///
    /// Measuring can take seconds, and the tapes do not wait for it. If it fails, the earlier files
    /// are put back, so that the folder always holds one build.
    pub fn write(&self) -> Result<Report> {
        let _lock = lock::take(&self.path(""));
        let inputs = self.project.folder().inputs();
        let files = self.programs.par_iter().flat_map(Built::files);
        let files: Vec<_> = faults::all(files.collect::<Vec<_>>())?;
        let written = Written::new(files.iter().map(|(name, bytes)| (&name[..], &bytes[..])));
        let changes =
            files.into_par_iter().filter_map(|(name, bytes)| Change::new(self.path(&name), bytes));
        let changes: Vec<Change> = changes.collect();
        disk::write_all(changes.iter().map(|change| (&change.path, &change.bytes)), &inputs)?;

        let report =
            self.write_reports(&inputs).inspect_err(|_| changes.iter().for_each(Change::undo))?;
        written.remove_leftovers(&self.path(""), &inputs);
        self.project.setup.cache.prune();
        Ok(report)
    }

    fn write_reports(&self, inputs: &[PathBuf]) -> Result<Report> {
        let report = self.report()?;
        let pages =
            [("report.json", report.to_json()), ("report.html", report::page(self, &report)?)];
        disk::write_all(pages.map(|(name, text)| (self.path(name), text)), inputs)?;
        Ok(report)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.project.folder().root().join(OUTPUT_FOLDER).join(name)
    }
}

impl Built<'_> {
    fn files(&self) -> impl ParallelIterator<Item = Result<(String, Cow<'_, [u8]>)>> {
        let Linked { name, program, recipe, .. } = &self.linked;
        let texts = asm::Program::TEXTS.into_par_iter().map(move |(extension, text)| {
            Ok((format!("{name}.{extension}"), text(program).into_bytes().into()))
        });
        self.outputs
            .par_iter()
            .map(|output| Ok((output.name.file.to_string(), output.bytes(recipe.tape.sound)?)))
            .chain(texts)
    }
}

/// A file that is about to get other contents.
struct Change<'a> {
    path: PathBuf,
    bytes: Cow<'a, [u8]>,
    earlier: Option<Vec<u8>>,
}

impl<'a> Change<'a> {
    fn new(path: PathBuf, bytes: Cow<'a, [u8]>) -> Option<Self> {
        let earlier = fs::read(&path).ok();
        (earlier.as_deref() != Some(&bytes)).then_some(Self { path, bytes, earlier })
    }

    /// An error is being reported already, so a second one is dropped.
    fn undo(&self) {
        match &self.earlier {
            Some(bytes) => drop(disk::write(&self.path, bytes, disk::NO_INPUTS)),
            None => drop(fs::remove_file(&self.path)),
        }
    }
}
