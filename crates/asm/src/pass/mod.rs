//! One reading of the source. Each file here gives [`Pass`] one family of statements.

mod blocks;
mod brackets;
mod caution;
mod charset;
mod conditionals;
mod data;
mod defines;
mod directives;
mod expressions;
mod functions;
mod includes;
mod instructions;
mod labels;
mod lone;
mod loops;
mod macros;
mod messages;
mod operands;
mod outputs;
mod position;
mod reader;
mod rescan;
mod scopes;
mod sections;
mod session;
mod settings;
mod statement;
mod structs;
mod terms;
mod text;
mod unknown;
mod zilog;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use session::Session;

use crate::dialect::{Language, Quirk};
use crate::expression::Node;
use crate::fault::{Fault, Outcome, brief};
use crate::names::Name;
use crate::object::{Object, SectionId};
use crate::source::Span;
use crate::symbols::{Definition, ScopeId};
use crate::syntax::Cursor;
use crate::{Define, Dialect, limits, link};

pub(crate) struct Pass<'a> {
    session: Session<'a>,
    object: Object,
    language: Language,
    settings: settings::Settings,
    outputs: outputs::Outputs,
    bindings: Vec<rescan::Binding>,
    has_forward_reference: bool,
    unsupported_names: Vec<(Name, ScopeId, Span)>,
    files: includes::State,
    position: position::Position,
    sections: sections::State,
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
    charsets: charset::Charsets,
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
    End(Span),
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
        brief(self.text)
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
            if let Some(inherited) = pass.macros_for_next_pass() {
                pass.session.inherited = Some(inherited);
            } else if pass.stop != Some(Stop::Restart) {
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
        let mut callables = FxHashMap::default();
        if let Some(inherited) = &session.inherited {
            object.sources = inherited.sources.clone();
            callables.extend(
                inherited.macros.iter().map(|(name, it)| (*name, Callable::Macro(Rc::clone(it)))),
            );
        }
        Self {
            position: position::Position::start(&mut object, language.rules),
            sections: Default::default(),
            session,
            object,
            language,
            settings: Default::default(),
            outputs: Default::default(),
            bindings: Vec::new(),
            has_forward_reference: false,
            unsupported_names: Vec::new(),
            files: Default::default(),
            labels: Default::default(),
            scopes: Default::default(),
            conditionals: Vec::new(),
            outer_conditionals: 0,
            missed_names: Vec::new(),
            callables,
            functions: FxHashMap::default(),
            defines: Default::default(),
            open_struct: None,
            charsets: Default::default(),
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
        let options = self.session.options;
        if options.case_sensitive && matches!(options.dialect, Dialect::Dri | Dialect::M80) {
            let message = format!("the dialect `{}` cannot be case-sensitive", options.dialect);
            self.report(Fault::new(None, message).fatal());
        }
        for (name, value) in &options.defines {
            let exact = self.session.symbols.names.intern(name.as_bytes(), true);
            let name = self.intern(name.as_bytes());
            let (text, definition) = match value {
                Define::Number(number) => (number.to_string(), Definition::Number(*number)),
                Define::Text(text) => {
                    self.charsets.note_typed(text.as_bytes());
                    (text.clone(), self.string_constant(text.as_bytes()))
                }
            };
            // Files of both kinds may be part of one program.
            self.defines.insert(exact, text.into());
            if !self.language.has(Quirk::TextDefines) || !options.file_dialects.is_empty() {
                self.session.symbols[name].definition = definition;
            }
        }
    }

    fn finish(&mut self) {
        if self.object.abandoned {
            return;
        }
        self.refuse_unsupported_names();
        let faults = [
            self.select_output().err(),
            self.unclosed_struct(),
            self.unclosed_scope(),
            self.name_defined_too_late(),
            self.clash.fault(),
            self.spend(link::work(&self.object), None).err(),
        ];
        faults.into_iter().flatten().for_each(|fault| self.object.report(fault));
    }

    #[inline]
    fn stopped(&self) -> bool {
        self.stop.is_some() || self.object.abandoned
    }

    fn report(&mut self, fault: Fault) {
        self.session.work += 8 * limits::RECORD_WORK + self.nesting * limits::STATEMENT_WORK;
        self.object.report(fault);
    }

    #[inline(always)]
    fn spend(&mut self, work: usize, span: impl Into<Option<Span>>) -> Outcome {
        self.session.work = self.session.work.saturating_add(work);
        if self.session.work <= limits::WORK || self.object.abandoned {
            return Ok(());
        }
        Err(too_much_work(span.into()))
    }

    #[inline(always)]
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

    #[inline(never)]
    fn expect_word<'t>(&mut self, cursor: &mut Cursor<'t>, what: &str) -> Outcome<Word<'t>> {
        self.word(cursor).ok_or_else(|| cursor.expected(what))
    }

    fn expect_name(&mut self, cursor: &mut Cursor, what: &str) -> Outcome<Name> {
        let word = self.expect_word(cursor, what)?;
        Ok(self.name(word))
    }

    /// The name of `word` under the dialect's rule on case.
    #[inline(always)]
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

#[cold]
fn too_much_work(span: Option<Span>) -> Fault {
    let millions = limits::WORK / 1_000_000;
    let message = format!("the program expands past the limit of {millions} million steps");
    let help = match span {
        Some(_) => "look for a loop or a macro that does not end",
        None => "it has too many sections, or too much to pack, for the passes that it needs",
    };
    Fault::new(span, message).with_help(help).fatal()
}

#[cold]
fn too_long(span: Span, what: &str, limit: usize) -> Fault {
    Fault::at(span, format!("this {what} is longer than {limit} bytes"))
}
