//! The open documents, and the programs that they belong to.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_types::{Diagnostic, PublishDiagnosticsParams, TextDocumentPositionParams, Uri};
use project::{AssetKinds, Folder, Project};
use tempfile::TempDir;

use crate::answers::Spot;
use crate::client::Settings;
use crate::unit::Unit;
use crate::{diagnostics, locations, plan};

pub(crate) type Documents = BTreeMap<PathBuf, Document>;

pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) text: String,
}

pub(crate) struct Workspace {
    settings: Settings,
    kinds: AssetKinds,
    documents: Documents,
    /// By folder, each with the reason why it is only a stand-in.
    projects: HashMap<PathBuf, (Rc<Project>, Option<String>)>,
    units: Vec<Unit>,
    is_stale: bool,
    /// By URI.
    published: BTreeMap<String, Vec<Diagnostic>>,
    copies: TempDir,
}

impl Workspace {
    pub(crate) fn new(settings: Settings, kinds: AssetKinds) -> io::Result<Self> {
        let copies = TempDir::with_prefix("pmd85-")?;
        Ok(Self {
            settings,
            kinds,
            documents: Documents::new(),
            projects: HashMap::new(),
            units: Vec::new(),
            is_stale: false,
            published: BTreeMap::new(),
            copies,
        })
    }

    /// `None` closes the document.
    pub(crate) fn set_text(&mut self, uri: Uri, text: Option<String>) {
        let Some(path) =
            locations::path_of(&uri).filter(|path| !path.starts_with(self.copies.path()))
        else {
            return;
        };
        match text {
            Some(text) => drop(self.documents.insert(path, Document { uri, text })),
            None => drop(self.documents.remove(&path)),
        }
        self.is_stale = true;
    }

    /// After a save, a manifest or an `include` may say something else.
    pub(crate) fn forget_plans(&mut self) {
        self.projects.retain(|_, (project, failure)| {
            failure.is_none()
                && project.programs().next().is_some()
                && !project.folder().has_changed()
        });
        self.units.clear();
        self.is_stale = true;
    }

    pub(crate) fn refresh(&mut self) {
        // The editor tells nothing of a manifest or a picture that is saved.
        if self.projects.values().any(|(project, _)| project.folder().has_new_stamps()) {
            self.forget_plans();
        }
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        let is_wanted =
            |unit: &Unit| self.documents.keys().any(|path| unit.name_of(path).is_some());
        let again = |unit: Unit| Unit::new(unit.plan, &self.documents, self.copies.path());
        self.units =
            std::mem::take(&mut self.units).into_iter().filter(is_wanted).map(again).collect();
        for path in self.documents.keys().cloned().collect::<Vec<_>>() {
            if self.units.iter().all(|unit| unit.name_of(&path).is_none())
                && let Some(project) = self.project_of(&path)
            {
                let analyze = |plan| Unit::new(plan, &self.documents, self.copies.path());
                self.units.extend(plan::find(&path, &project, &self.settings, analyze));
            }
        }
    }

    fn project_of(&mut self, file: &Path) -> Option<Rc<Project>> {
        let (around, kinds) = (Project::around(file), self.kinds);
        let root = around.as_ref().map_or(file.parent(), |folder| Some(folder.root()))?.to_owned();
        if !self.projects.contains_key(&root) {
            let opened = around
                .as_ref()
                .map(|folder| Project::open(folder, project::Settings::quiet(kinds)));
            let (project, failure) = match opened {
                Some(Ok(project)) => (project, None),
                // The same folder knows what was read, and so notices when that is mended.
                other => (
                    Project::bare(&around.unwrap_or_else(|| Folder::new(&root)), kinds).ok()?,
                    other.and_then(Result::err).map(|error| error.to_string()),
                ),
            };
            self.projects.insert(root.clone(), (Rc::new(project), failure));
        }
        Some(Rc::clone(&self.projects[&root].0))
    }

    /// The diagnostics of each file for which they differ from those that were last returned.
    pub(crate) fn changed_diagnostics(&mut self) -> Vec<PublishDiagnosticsParams> {
        let mut current: BTreeMap<_, Vec<_>> =
            self.published.keys().map(|uri| (uri.clone(), Vec::new())).collect();
        current
            .extend(self.documents.values().map(|document| (document.uri.to_string(), Vec::new())));
        for unit in &self.units {
            let failure =
                self.projects.get(unit.plan.root()).and_then(|(_, failure)| failure.as_deref());
            for (uri, diagnostic) in diagnostics::of(unit, failure) {
                let list = current.entry(uri.to_string()).or_default();
                if !list.contains(&diagnostic) {
                    list.push(diagnostic);
                }
            }
        }
        let changed = current.iter().filter(|&(uri, list)| self.published.get(uri) != Some(list));
        let changed = changed
            .map(|(uri, list)| {
                PublishDiagnosticsParams::new(uri.as_str().into(), None, list.clone())
            })
            .collect();
        self.published = current;
        changed
    }

    /// The program that reads the file, and its name for it.
    pub(crate) fn file(&self, uri: &Uri) -> Option<(&Unit, &str)> {
        let path = locations::path_of(uri)?;
        self.units.iter().find_map(|unit| Some((unit, unit.name_of(&path)?)))
    }

    pub(crate) fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The programs of the project around `unit`, each assembled afresh.
    pub(crate) fn siblings(&self, unit: &Unit) -> Vec<Unit> {
        let project = &unit.plan.project;
        let plans = project.programs().map(|(entry, options)| plan::Plan {
            project: Rc::clone(project),
            entry: entry.to_owned(),
            options,
        });
        plans.map(|plan| Unit::new(plan, &self.documents, self.copies.path())).collect()
    }

    pub(crate) fn spot(&self, at: &TextDocumentPositionParams) -> Option<Spot<'_>> {
        let (unit, file) = self.file(&at.text_document.uri)?;
        let line = at.position.line.checked_add(1)? as usize;
        Some(Spot {
            unit,
            file,
            line,
            byte: locations::byte_column(unit.line(file, line), at.position.character),
        })
    }
}
