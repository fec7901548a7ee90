//! Defining symbols, and finding the full name of one that is mentioned.

use rustc_hash::FxHashMap;

use super::emitter::Emitter;
use super::lexer::{Lexer, Word};
use super::scopes::Scopes;
use crate::dialect::{Anonymous, Function, Language, Quirk};
use crate::expression::{Expr, Node};
use crate::fault::{Fault, Outcome, too_long};
use crate::names::Name;
use crate::source::Span;
use crate::symbols::{Definition, GENERATED, Recipe, ScopeId, Symbol, Symbols, of_section, shown};
use crate::syntax::Cursor;
use crate::syntax::arguments::Argument;
use crate::{Dialect, SymbolKind, limits};

#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    pub(crate) word: Word<'a>,
    /// Added to the address, to point at an operand.
    pub(crate) shift: u8,
    /// It does not start a new range of local names.
    pub(crate) quiet: bool,
}

impl<'a> Label<'a> {
    pub(crate) fn new(word: Word<'a>) -> Self {
        Self { word, shift: 0, quiet: false }
    }
}

/// The names that a pass has defined so far.
#[derive(Default)]
pub(crate) struct Namespace {
    pub(crate) symbols: Symbols,
    pub(crate) scopes: Scopes,
    /// The full name of the label to which local names belong.
    pub(crate) owner: Option<Name>,
    pub(crate) has_forward_reference: bool,
    /// The uses of names that only the original assembler defines.
    pub(crate) unsupported_names: Vec<(Name, ScopeId, Span)>,
    /// How many anonymous labels of each kind there have been.
    anonymous: FxHashMap<Vec<u8>, i64>,
    /// The number of expansions so far, which makes their labels unique.
    expansions: usize,
}

impl Namespace {
    pub(crate) fn new(mut symbols: Symbols) -> Self {
        symbols.start_pass();
        Self { symbols, ..Self::default() }
    }
}

/// The [`Namespace`] under the rules of a dialect, with the position that a label gets.
pub(crate) struct Resolver<'p> {
    pub(crate) language: &'p Language,
    pub(crate) namespace: &'p mut Namespace,
    pub(crate) emitter: &'p mut Emitter,
}

impl Resolver<'_> {
    #[inline(always)]
    pub(crate) fn lexer(&mut self) -> Lexer<'_> {
        Lexer::new(self.language, self.namespace)
    }

    pub(crate) fn intern(&mut self, text: &[u8]) -> Name {
        self.emitter.work += text.len();
        self.namespace.symbols.names.intern(text, self.language.rules.names.case_sensitive)
    }

    /// The name that `word` mentions, and the scope in which to start looking for it.
    #[inline(always)]
    pub(crate) fn mentioned_name(&mut self, word: Word) -> (Name, ScopeId) {
        if word.text[0].is_ascii_alphabetic() {
            return (self.lexer().name(word), self.namespace.scopes.current());
        }
        let rules = &self.language.rules.names;
        let all = |letter: u8| {
            word.text.len() > 1 && word.text[1..].iter().all(|it| it.eq_ignore_ascii_case(&letter))
        };
        let distance = word.text.len() as i64 - 1;
        let name = match word.text {
            [b'@', ..] if rules.anonymous == Anonymous::At && all(b'f') => {
                self.anonymous_name(b"@@", distance)
            }
            [b'@', ..] if rules.anonymous == Anonymous::At && all(b'b') => {
                self.anonymous_name(b"@@", 1 - distance)
            }
            [first, rest @ ..]
                if Some(*first) == rules.global_prefix && self.language.is_local(rest) =>
            {
                self.local_name(rest)
            }
            [first, rest @ ..] if Some(*first) == rules.global_prefix => self.intern(rest),
            text if self.language.is_local(text) => self.local_name(text),
            _ => return (self.lexer().name(word), self.namespace.scopes.current()),
        };
        (name, ScopeId::GLOBAL)
    }

    /// The full name that `word` defines. If it `owns` and is not local, local names now belong to it.
    #[inline(always)]
    pub(crate) fn defined_name(&mut self, word: Word, owns: bool) -> Name {
        let (name, scope) = self.mentioned_name(word);
        let full = self.name_in_scope(name, scope);
        let bare = word.text.strip_prefix(b"@").unwrap_or(word.text);
        if word.text.len() > limits::NAME {
            self.emitter.report(too_long(word.span, "name", limits::NAME).fatal());
        } else if owns && !self.language.is_local(bare) && !word.text.contains(&GENERATED) {
            self.namespace.owner = Some(full);
        }
        full
    }

    fn local_name(&mut self, text: &[u8]) -> Name {
        let owner = self.namespace.owner.filter(|_| !text.contains(&GENERATED));
        let full = [owner.map_or(&[][..], |owner| self.namespace.symbols.names.bytes(owner)), text]
            .concat();
        self.intern(&full)
    }

    /// The anonymous label that lies `distance` further on. The last one so far is at 0.
    pub(crate) fn anonymous_name(&mut self, kind: &[u8], distance: i64) -> Name {
        let number = self.namespace.anonymous.get(kind).unwrap_or(&0) + distance;
        self.intern(&[kind, &[GENERATED], number.to_string().as_bytes()].concat())
    }

    #[inline(always)]
    pub(crate) fn define(&mut self, name: Name, new: Symbol) {
        self.emitter.work += limits::RECORD_WORK;
        let old = &mut self.namespace.symbols[name];
        if old.is_defined() {
            return self.define_again(name, new);
        }
        let used = old.used;
        *old = new;
        old.used = used;
        self.define_exported(name);
    }

    #[inline(never)]
    fn define_again(&mut self, name: Name, new: Symbol) {
        let old = self.namespace.symbols[name];
        if old.kind == SymbolKind::Variable && new.kind == SymbolKind::Variable {
            self.namespace.symbols[name].definition = new.definition;
            return self.define_exported(name);
        }
        let repeats = self.language.rules.names.may_repeat_constant
            && self
                .emitter
                .estimate_of(old.definition)
                .is_some_and(|value| self.emitter.estimate_of(new.definition) == Some(value));
        if !repeats {
            let message =
                format!("`{}` is defined twice", shown(&self.namespace.symbols.names, name));
            let fault =
                Fault::new(new.span(), message).with_note(old.span(), "it was first defined here");
            self.emitter.report(match old.span() {
                None => fault.with_help("the command line or the manifest defines it too"),
                Some(first) if self.differs_in_case(first, new.span()) => {
                    fault.with_help("if it was built with `asl -U`, use `--case-sensitive`")
                }
                Some(_) => fault,
            });
        }
    }

    fn differs_in_case(&self, first: Span, second: Option<Span>) -> bool {
        let written = |span| {
            let (file, range) =
                self.emitter.object.sources.locate(self.emitter.object.sources.as_written(span));
            &file.bytes[range]
        };
        let (first, second) = (written(first), written(second.unwrap_or(first)));
        self.language.rules.dialect == Dialect::As
            && first != second
            && first.eq_ignore_ascii_case(second)
    }

    pub(crate) fn define_constant(&mut self, name: Name, definition: Definition, span: Span) {
        self.define(name, Symbol::new(SymbolKind::Constant, definition, span));
    }

    pub(crate) fn define_label(&mut self, label: Label, definition: Definition) -> Name {
        let symbol = Symbol::new(SymbolKind::Label, definition, label.word.span)
            .labelling(self.emitter.place());
        let kinds: &[&[u8]] = match (self.language.rules.names.anonymous, label.word.text) {
            (Anonymous::Signs, b"/") => &[b"+", b"-"],
            (Anonymous::Signs, b"+" | b"-")
            | (Anonymous::At, b"@@")
            | (Anonymous::Numbers, [b'0'..=b'9', ..]) => &[label.word.text],
            _ => {
                let name = self.defined_name(label.word, !label.quiet);
                self.define(name, symbol);
                return name;
            }
        };
        for kind in kinds {
            *self.namespace.anonymous.entry(kind.to_vec()).or_default() += 1;
            let name = self.anonymous_name(kind, 0);
            self.define(name, symbol);
        }
        label.word.folded
    }

    /// Gives `label` the current address.
    #[inline(always)]
    pub(crate) fn place_label(&mut self, label: Option<Label>) {
        if let Some(label) = label {
            self.define_label(label, self.emitter.address(label.shift.into()));
        }
    }

    /// Where letter case could silently change the bytes, a cautious pass refuses names that differ only in it.
    pub(crate) fn refuse_twin(&mut self, name: Name, span: Span) -> Outcome {
        if !self.language.rules.cautious {
            return Ok(());
        }
        let symbols = &self.namespace.symbols;
        self.emitter.work += symbols.names.respellings();
        match symbols.names.twins(name).find(|&twin| symbols[twin].is_defined()) {
            Some(twin) => {
                let what = format!(
                    "whether `{}` is `{}`",
                    symbols.names.text(name),
                    symbols.names.text(twin)
                );
                Err(Fault::ambiguous(span, &what, "letter case matters"))
            }
            None => Ok(()),
        }
    }

    /// Reads a name, and tells whether it has been defined so far.
    pub(crate) fn is_defined(&mut self, cursor: &mut Cursor) -> Outcome<bool> {
        let word = self.lexer().expect_word(cursor, "a name")?;
        let (name, scope) = self.mentioned_name(word);
        let meaning = self.language.meaning(word.folded);
        let is_predefined = meaning.constant.is_some()
            && !self.language.has(Quirk::NumericKeywords)
            || meaning.is_unsupported
            || meaning.function == Some(Function::Processor);
        let defined = is_predefined || self.namespace.symbols.seen_from(name, scope).is_defined();
        if defined {
            self.emitter.mention(name, Some(scope), word.span);
        } else {
            self.refuse_twin(name, word.span)?;
        }
        Ok(defined)
    }

    /// A symbol for the answer to a question about `word` that only the whole program can give.
    pub(crate) fn ask_linker(
        &mut self,
        question: &str,
        word: Word,
        recipe: fn(Expr) -> Recipe,
    ) -> Node {
        let (name, scope) = self.mentioned_name(word);
        let about = self.name_in_scope(name, scope);
        let answer =
            [question.as_bytes(), &[GENERATED], self.namespace.symbols.names.bytes(about)].concat();
        let answer = self.intern(&answer);
        if !self.namespace.symbols[answer].is_defined() {
            let subject = self.emitter.store(&[Node::symbol(name, scope, word.span)], word.span);
            self.define_for_linker(answer, recipe(subject));
        }
        Node::symbol(answer, ScopeId::GLOBAL, word.span)
    }

    pub(crate) fn define_for_linker(&mut self, name: Name, recipe: Recipe) {
        let definition =
            self.emitter.formula(recipe, self.namespace.symbols.earlier(name).unwrap_or(0));
        self.define(name, Symbol::built_in(definition));
    }

    pub(crate) fn unique_name(&mut self, stem: &str) -> Name {
        self.namespace.expansions += 1;
        self.intern(
            format!("{stem}{}{}", char::from(GENERATED), self.namespace.expansions).as_bytes(),
        )
    }

    pub(crate) fn section_symbol(&mut self, is_size: bool, section: &[u8]) -> Name {
        self.intern(&of_section(section, is_size))
    }

    /// Reads a label or `$`.
    pub(crate) fn code_label(&mut self, cursor: &mut Cursor) -> Outcome<Node> {
        let start = cursor.position();
        let (name, scope) = if cursor.eat(b'$') {
            let name = self.unique_name("$");
            self.define(
                name,
                Symbol::built_in(Definition::Number(0)).labelling(self.emitter.place()),
            );
            (name, ScopeId::GLOBAL)
        } else {
            let word = self.lexer().expect_word(cursor, "a label or `$`")?;
            self.mentioned_name(word)
        };
        self.emitter.mention(name, Some(scope), cursor.since(start));
        Ok(Node::symbol(name, scope, cursor.since(start)))
    }

    /// Reports the symbols that only the original defines, unless the source has defined them by now.
    pub(crate) fn refuse_unsupported_names(&mut self) {
        for (name, scope, span) in std::mem::take(&mut self.namespace.unsupported_names) {
            if !self.namespace.symbols.seen_from(name, scope).is_defined() {
                self.namespace.symbols[name].definition = Definition::Failed;
                let what = format!(
                    "the symbol `{}`",
                    self.namespace.symbols.names.text(name).to_uppercase()
                );
                self.emitter.object.report(self.language.unsupported(span, &what));
            }
        }
    }

    /// Appends to `arguments` the spellings of the fresh names for one expansion.
    pub(crate) fn add_fresh_names(&mut self, fresh: &[Vec<u8>], arguments: &mut Vec<Argument>) {
        self.namespace.expansions += 1;
        let unique = |name: &Vec<u8>| {
            [name, &[GENERATED][..], self.namespace.expansions.to_string().as_bytes()].concat()
        };
        arguments.extend(fresh.iter().map(unique).map(Argument::made));
    }
}
