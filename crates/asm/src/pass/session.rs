//! What lasts from one pass to the next.

use std::rc::Rc;

use super::evaluator::Evaluator;
use super::evaluator::emitter::Emitter;
use super::evaluator::resolver::Namespace;
use super::statements::callables::Callables;
use crate::dialect::{CASE_SENSITIVE_AS, Language, Vocabulary};
use crate::files::{File, Finder, normalise};
use crate::names::Names;
use crate::object::Object;
use crate::source::SourceMap;
use crate::symbols::Symbols;
use crate::{Dialect, Files, Options};

pub(crate) struct Session<'a> {
    pub(crate) options: &'a Options,
    pub(crate) finder: Finder<'a>,
    /// A pass takes them while it runs.
    pub(crate) symbols: Symbols,
    /// Every mention of a name is recorded, and dropped sections are checked too.
    pub(crate) is_for_editor: bool,
    /// The macros that a pass starts with, and the text that their positions refer to.
    pub(super) inherited: Option<(Callables, SourceMap)>,
    vocabularies: [Option<Rc<Vocabulary>>; Dialect::ALL.len()],
    /// The program has used something that only our own language has.
    declared_native: bool,
    work: usize,
}

impl<'a> Session<'a> {
    pub(crate) fn new(files: &'a dyn Files, options: &'a Options) -> Self {
        Self {
            options,
            finder: Finder::new(files, &options.include_folders),
            symbols: Symbols::default(),
            is_for_editor: false,
            inherited: None,
            vocabularies: Default::default(),
            declared_native: false,
            work: 0,
        }
    }

    pub(super) fn start_pass(&mut self) -> Evaluator {
        let mut namespace = Namespace::new(std::mem::take(&mut self.symbols));
        let language = self.language(self.options.dialect, &mut namespace.symbols.names);
        let object = Object {
            sources: self
                .inherited
                .as_ref()
                .map(|(_, sources)| sources.clone())
                .unwrap_or_default(),
            regions: self.options.regions.clone(),
            checks_dropped: self.is_for_editor,
            ..Object::default()
        };
        let emitter = Emitter::new(object, language.rules, self.work, self.is_for_editor);
        Evaluator::new(language, namespace, emitter)
    }

    pub(super) fn end_pass(&mut self, eval: Evaluator) -> Object {
        (self.symbols, self.work) = (eval.namespace.symbols, eval.emitter.work);
        eval.emitter.object
    }

    pub(super) fn declare_native(&mut self) {
        self.declared_native = true;
    }

    pub(super) fn language(&mut self, dialect: Dialect, names: &mut Names) -> Language {
        let rules = match dialect {
            Dialect::As if self.options.case_sensitive => &CASE_SENSITIVE_AS,
            _ => dialect.rules(!self.declared_native),
        };
        let build = || Rc::new(Vocabulary::new(rules, names));
        let vocabulary = Rc::clone(self.vocabularies[dialect as usize].get_or_insert_with(build));
        Language { rules, vocabulary, mode: rules.mode }
    }

    /// The dialect that the caller has given to `file`.
    pub(super) fn dialect_of(&self, file: &File) -> Option<Dialect> {
        let is_file = |path| normalise("", path).eq_ignore_ascii_case(&file.path);
        self.options.file_dialects.iter().find(|(path, _)| is_file(path)).map(|&(_, it)| it)
    }
}
