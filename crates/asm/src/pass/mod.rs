//! One reading of the source. Each file here gives [`Pass`] one family of statements.

mod blocks;
mod brackets;
mod conditionals;
mod data;
mod defines;
mod expressions;
mod functions;
mod includes;
mod instructions;
mod labels;
mod loops;
mod macros;
mod messages;
mod scopes;
mod sections;
mod settings;
mod statement;
mod structs;
mod text;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::dialect::{Dialect, Language, Mode, Vocabulary};
use crate::expression::Node;
use crate::fault::{Fault, Outcome};
use crate::files::Finder;
use crate::names::Name;
use crate::object::{Object, Row, SectionId};
use crate::source::Span;
use crate::symbols::{Definition, Symbols};
use crate::syntax::{Cursor, arguments};
use crate::{Files, Options, limits};

/// What lasts from one pass to the next.
pub(crate) struct Session<'a> {
    pub(crate) options: &'a Options,
    pub(crate) finder: Finder<'a>,
    pub(crate) symbols: Symbols,
    /// Every mention of a name is recorded, and dropped sections are checked too.
    pub(crate) is_for_editor: bool,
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
            vocabularies: Default::default(),
            declared_native: false,
            work: 0,
        }
    }

    fn language(&mut self, dialect: Dialect) -> Language {
        let rules = dialect.rules(!self.declared_native);
        let build = || Rc::new(Vocabulary::new(rules, &mut self.symbols.names));
        let vocabulary = Rc::clone(self.vocabularies[dialect as usize].get_or_insert_with(build));
        Language { rules, vocabulary, mode: rules.mode }
    }
}

pub(crate) struct Pass<'a> {
    session: Session<'a>,
    object: Object,
    language: Language,
    saved_modes: Vec<Mode>,
    files: includes::State,
    position: sections::Position,
    labels: labels::State,
    scopes: scopes::State,
    conditionals: Vec<conditionals::Conditional>,
    /// How many of `conditionals` were open before the text that is being read.
    outer_conditionals: usize,
    /// The names that conditionals have found undefined, and have left so.
    missed_names: Vec<(Name, Span)>,
    callables: FxHashMap<Name, Callable>,
    functions: FxHashMap<Name, Rc<functions::UserFunction>>,
    defines: defines::Defines,
    open_struct: Option<structs::OpenStruct>,
    charset: text::Charset,
    strings: Vec<Rc<[u8]>>,
    /// The number of expansions so far, which makes their labels unique.
    expansions: usize,
    nesting: usize,
    /// What a cautious pass has seen of the mnemonics that the two spellings share.
    clash: instructions::Clash,
    stop: Option<Stop>,
    /// The expression that is being read.
    terms: Vec<Node>,
    stack: Vec<i64>,
}

/// What a name can stand for in the place of a mnemonic.
#[derive(Clone)]
enum Callable {
    Macro(Rc<macros::Macro>),
    Struct(Rc<structs::Layout>),
}

/// What the reader is to do after a statement.
enum Next {
    Continue,
    /// Go to the next branch of the innermost conditional.
    SkipBranch,
    /// Take the text up to the matching end as the body of this.
    Block(Box<blocks::Header>),
    Leave(Exit),
}

/// Why the reading of a file or an expansion ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Finished,
    Early,
    /// The macro is to go on from this position with its arguments shifted.
    Shift(u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    End,
    /// The pass has to start again under other rules.
    Restart,
}

/// A name, mnemonic or directive as it stands in the source.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a [u8],
    folded: Name,
    /// `folded` is known to be spelled just so.
    is_exact: bool,
    span: Span,
}

impl Word<'_> {
    fn shown(&self) -> String {
        crate::diagnostic::printable(&self.text[..self.text.len().min(80)])
    }
}

impl<'a> Pass<'a> {
    pub(crate) fn run(entry: &str, mut session: Session<'a>) -> (Object, Session<'a>) {
        loop {
            let mut pass = Self::new(session);
            pass.predefine();
            if let Err(fault) = pass.include(entry, None) {
                pass.object.report(fault);
            }
            if pass.stop != Some(Stop::Restart) {
                pass.finish();
                return (pass.object, pass.session);
            }
            session = pass.session;
        }
    }

    fn new(mut session: Session<'a>) -> Self {
        session.symbols.start_pass();
        let language = session.language(session.options.dialect);
        let mut object = Object {
            regions: session.options.regions.clone(),
            checks_dropped: session.is_for_editor,
            ..Object::default()
        };
        Self {
            position: sections::Position::start(&mut object, language.rules),
            session,
            object,
            language,
            saved_modes: Vec::new(),
            files: Default::default(),
            labels: Default::default(),
            scopes: Default::default(),
            conditionals: Vec::new(),
            outer_conditionals: 0,
            missed_names: Vec::new(),
            callables: FxHashMap::default(),
            functions: FxHashMap::default(),
            defines: Default::default(),
            open_struct: None,
            charset: Default::default(),
            strings: Vec::new(),
            expansions: 0,
            nesting: 0,
            clash: Default::default(),
            stop: None,
            terms: Vec::new(),
            stack: Vec::new(),
        }
    }

    fn predefine(&mut self) {
        for (name, value) in &self.session.options.defines {
            let name = self.intern(name.as_bytes());
            if self.language.rules.dialect == Dialect::Sjasm {
                self.defines.insert(name, arguments::Argument::made(value.to_string()));
            } else {
                self.session.symbols[name].definition = Definition::Number(*value);
            }
        }
    }

    fn finish(&mut self) {
        let faults = [
            self.unclosed_struct(),
            self.unclosed_scope(),
            self.name_defined_too_late(),
            self.clash.fault(),
        ];
        if !self.object.abandoned {
            faults.into_iter().flatten().for_each(|fault| self.object.report(fault));
        }
    }

    #[inline]
    fn stopped(&self) -> bool {
        self.stop.is_some() || self.object.abandoned
    }

    /// Reads statements up to the end of a file or an expansion.
    fn read(&mut self, cursor: &mut Cursor) -> Exit {
        while !cursor.rest().is_empty() && !self.stopped() {
            let (start, rows) = (*cursor, self.object.rows.len());
            if self.session.options.lines {
                self.start_row(start);
            }
            let next = self.checked_statement(cursor);
            let work = limits::STATEMENT_WORK + (cursor.position() - start.position()) as usize;
            if let Err(fault) = self.spend(work, cursor.since(start.position())) {
                self.object.report(fault);
            }
            if self.object.rows.len() == rows + 1 {
                self.end_row();
            }
            match next {
                Next::Continue => cursor.step_over_terminator(),
                Next::SkipBranch => self.skip_branch(cursor),
                Next::Block(header) => self.block(*header, cursor),
                Next::Leave(Exit::Shift(_)) => return Exit::Shift(cursor.position()),
                Next::Leave(exit) => return exit,
            }
        }
        Exit::Finished
    }

    /// Reads one statement and its comment. After an error, the rest of it is skipped.
    #[inline]
    fn checked_statement(&mut self, cursor: &mut Cursor) -> Next {
        let (start, faults) = (*cursor, self.object.faults.len());
        let result = if self.defines.is_empty() {
            self.statement(cursor)
        } else {
            self.statement_with_defines(cursor)
        };
        let next = match result {
            Ok(next) if self.language.at_end(cursor) => next,
            Ok(next) => {
                if self.object.faults.len() == faults {
                    self.report(cursor.expected("the end of the statement"));
                }
                arguments::rest_of_statement(cursor, &self.language);
                next
            }
            Err(fault) => {
                self.report(fault);
                *cursor = start;
                arguments::rest_of_statement(cursor, &self.language);
                Next::Continue
            }
        };
        let position = cursor.position();
        if let Some(comment) = self.language.comment(cursor)
            && self.language.rules.cautious
        {
            self.check_comment(comment, position);
        }
        next
    }

    /// Runs `read` on text that was included or expanded at `call`.
    fn nested(
        &mut self,
        call: Span,
        read: impl FnOnce(&mut Self) -> Outcome<Exit>,
    ) -> Outcome<Exit> {
        if self.nesting == limits::NESTING {
            let message =
                format!("includes, macros and loops nest more than {} deep", limits::NESTING);
            let help = "something here includes or calls itself without end";
            return Err(Fault::at(call, message).with_help(help).fatal());
        }
        let outer = std::mem::replace(&mut self.outer_conditionals, self.conditionals.len());
        self.nesting += 1;
        let exit = read(self);
        self.nesting -= 1;
        self.close_conditionals(matches!(exit, Ok(Exit::Finished)) && !self.stopped());
        self.outer_conditionals = outer;
        exit
    }

    fn report(&mut self, fault: Fault) {
        self.session.work += 8 * limits::RECORD_WORK + self.nesting * limits::STATEMENT_WORK;
        self.object.report(fault);
    }

    #[inline]
    fn spend(&mut self, work: usize, span: Span) -> Outcome {
        self.session.work = self.session.work.saturating_add(work);
        if self.session.work <= limits::WORK || self.object.abandoned {
            return Ok(());
        }
        let message = format!(
            "the program expands past the limit of {} million steps",
            limits::WORK / 1_000_000
        );
        Err(Fault::at(span, message)
            .with_help("look for a loop or a macro that does not end")
            .fatal())
    }

    fn start_row(&mut self, mut cursor: Cursor) {
        let start = cursor;
        arguments::rest_of_statement(&mut cursor, &self.language);
        self.language.comment(&mut cursor);
        let indent: &[u8] = if start.in_first_column() { b"" } else { b"\t" };
        let text = [indent, cursor.text_since(start)].concat().into();
        let (span, place) = (cursor.since(start.position()), self.place());
        self.session.work += 2 * limits::RECORD_WORK;
        self.object.rows.push(Row { span, text, place, size: 0, is_code: false });
    }

    fn end_row(&mut self) {
        let (place, section) = (self.place(), &self.object.sections[self.position.section]);
        let Some(row) = self.object.rows.last_mut() else { return };
        if row.place.section != place.section {
            row.place = place;
        }
        row.size = (place.offset - row.place.offset) as usize;
        row.is_code = row.size > 0
            && section.last_instruction.is_some_and(|it| it.end == place.offset as usize);
    }

    #[inline]
    fn word<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<Word<'t>> {
        let (start, rest) = (cursor.position(), cursor.rest());
        let length = match cursor.peek() {
            first if self.language.alphabet().starts_name(first) => {
                self.language.alphabet().name_length(rest)
            }
            b'$' if rest.starts_with(b"$$") => {
                Some(self.language.name_length(rest)).filter(|&length| length > 2)?
            }
            _ => return None,
        };
        let (text, names) = (cursor.advance(length), &mut self.session.symbols.names);
        let (folded, is_exact) = if self.language.rules.names.ignores_dollar && text.contains(&b'$')
        {
            (
                names
                    .folded(&text.iter().copied().filter(|&byte| byte != b'$').collect::<Vec<_>>()),
                false,
            )
        } else {
            names.folded_prefix(rest, length)
        };
        Some(Word { text, folded, is_exact, span: Span { start, end: start + length as u32 } })
    }

    /// Takes the next `length` bytes as a word, whatever they are.
    fn forced_word<'t>(&mut self, length: usize, cursor: &mut Cursor<'t>) -> Word<'t> {
        let (start, text) = (cursor.position(), cursor.advance(length));
        Word {
            text,
            folded: self.session.symbols.names.folded(text),
            is_exact: false,
            span: cursor.since(start),
        }
    }

    fn expect_word<'t>(&mut self, cursor: &mut Cursor<'t>, what: &str) -> Outcome<Word<'t>> {
        self.word(cursor).ok_or_else(|| cursor.expected(what))
    }

    /// The name of `word` under the dialect's rule on case.
    #[inline]
    fn name(&mut self, word: Word) -> Name {
        if !word.is_exact && self.language.rules.names.case_sensitive {
            self.session.symbols.names.exact(word.folded, word.text)
        } else {
            word.folded
        }
    }

    fn intern(&mut self, text: &[u8]) -> Name {
        self.session.work += text.len();
        self.session.symbols.names.intern(text, self.language.rules.names.case_sensitive)
    }

    fn section_id(&self) -> SectionId {
        self.position.section
    }

    fn unsupported(&self, span: Span, what: &str) -> Fault {
        Fault::at(
            span,
            format!("{what} is not supported in the dialect `{}`", self.language.rules.dialect),
        )
    }
}
