//! What lasts from one pass to the next.

use std::rc::Rc;

use super::macros::Inherited;
use crate::dialect::{CASE_SENSITIVE_AS, Dialect, Language, Vocabulary};
use crate::files::Finder;
use crate::symbols::Symbols;
use crate::{Files, Options};

pub(crate) struct Session<'a> {
    pub(crate) options: &'a Options,
    pub(crate) finder: Finder<'a>,
    pub(crate) symbols: Symbols,
    /// Every mention of a name is recorded, and dropped sections are checked too.
    pub(crate) is_for_editor: bool,
    vocabularies: [Option<Rc<Vocabulary>>; Dialect::ALL.len()],
    /// The program has used something that only our own language has.
    pub(super) declared_native: bool,
    pub(super) inherited: Option<Inherited>,
    pub(super) work: usize,
}

impl<'a> Session<'a> {
    pub(crate) fn new(files: &'a dyn Files, options: &'a Options) -> Self {
        Self {
            options,
            finder: Finder::new(files, &options.include_folders),
            symbols: Symbols::default(),
            is_for_editor: false,
            vocabularies: Default::default(),
            declared_native: false,
            inherited: None,
            work: 0,
        }
    }

    pub(super) fn language(&mut self, dialect: Dialect) -> Language {
        let rules = match dialect {
            Dialect::As if self.options.case_sensitive => &CASE_SENSITIVE_AS,
            _ => dialect.rules(!self.declared_native),
        };
        let build = || Rc::new(Vocabulary::new(rules, &mut self.symbols.names));
        let vocabulary = Rc::clone(self.vocabularies[dialect as usize].get_or_insert_with(build));
        Language { rules, vocabulary, mode: rules.mode }
    }
}
