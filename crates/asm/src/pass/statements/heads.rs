//! The start of a statement: its label and its operation.

use super::callables::{Callable, Callables};
use crate::dialect::{Anonymous, Directive, Labels, Language, Quirk};
use crate::fault::Outcome;
use crate::names::Name;
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::emitter::Emitter;
use crate::pass::evaluator::lexer::{Lexer, Word};
use crate::pass::evaluator::resolver::{Label, Namespace, Resolver};
use crate::syntax::Cursor;

/// Tells labels from operations, which depends on the dialect and on the macros so far.
pub(crate) struct Heads<'p> {
    pub(crate) language: &'p Language,
    pub(crate) emitter: &'p mut Emitter,
    namespace: &'p mut Namespace,
    callables: &'p Callables,
}

/// What the first word of a statement is.
enum Role<'a> {
    Operation,
    Label,
    /// It is what this operation defines, as `equ` does.
    NameFor(Word<'a>),
}

impl<'p> Heads<'p> {
    #[inline(always)]
    pub(crate) fn new(eval: &'p mut Evaluator, callables: &'p Callables) -> Self {
        let Evaluator { language, namespace, emitter, .. } = eval;
        Self { language, emitter, namespace, callables }
    }

    #[inline(always)]
    pub(crate) fn lexer(&mut self) -> Lexer<'_> {
        Lexer::new(self.language, self.namespace)
    }

    #[inline(always)]
    fn resolver(&mut self) -> Resolver<'_> {
        Resolver { language: self.language, namespace: self.namespace, emitter: self.emitter }
    }

    /// Whether an indented `word` can be nothing but an instruction. The cursor stands after it.
    #[inline(always)]
    pub(crate) fn is_plain_mnemonic(&mut self, word: Word, cursor: &Cursor) -> bool {
        let meaning = self.language.meaning(word.folded);
        meaning.directive.is_none()
            && meaning.mnemonic(self.language.mode.spellings).is_some()
            && cursor.peek() != b':'
            && self.callable(word).is_none()
    }

    /// Reads the label, if there is one, and the word after it. The cursor stands after the `first` word.
    #[inline(always)]
    pub(crate) fn head<'t>(
        &mut self,
        first: Option<Word<'t>>,
        first_column: bool,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<(Option<Label<'t>>, Option<Word<'t>>)> {
        let mut label = match first {
            Some(word) => match self.role(word, first_column, cursor) {
                Role::Operation => return Ok((None, Some(word))),
                Role::NameFor(operation) => return Ok((Some(Label::new(word)), Some(operation))),
                Role::Label => Some(self.named_label(word, cursor)?),
            },
            None => self.unnamed_label(first_column, cursor)?,
        };
        loop {
            let operation = self.lexer().operation_word(cursor);
            match operation {
                Some(word)
                    if self.has_colon(cursor)
                        || label.is_none() && self.is_label(word, false, cursor) =>
                {
                    self.resolver().place_label(label);
                    label = Some(self.named_label(word, cursor)?);
                }
                _ => return Ok((label, operation)),
            }
        }
    }

    /// Reads what may follow the name of a label.
    #[inline(always)]
    fn named_label<'t>(&mut self, word: Word<'t>, cursor: &mut Cursor<'t>) -> Outcome<Label<'t>> {
        let mut label = Label::new(word);
        if cursor.peek() == b'+'
            && cursor.touches_last_token()
            && self.language.has(Quirk::ShiftedLabels)
        {
            // On the 8080, the operand that `+*` asks for always follows the first byte.
            label.shift = match cursor.peek_at(1) {
                b'*' => 1,
                digit @ b'0'..=b'9' => digit - b'0',
                _ => return Err(cursor.expected("a colon")),
            };
            cursor.advance(2);
        }
        if !cursor.rest().starts_with(b":=")
            && cursor.eat(b':')
            && self.language.has(Quirk::DoubleColon)
        {
            // Two colons make the label public, and here everything is.
            cursor.eat(b':');
        }
        Ok(label)
    }

    /// Reads a label that does not start like a name. A line number is skipped.
    fn unnamed_label<'t>(
        &mut self,
        first_column: bool,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<Option<Label<'t>>> {
        let rules = &self.language.rules.names;
        let digits = cursor.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let length = match (rules.anonymous, cursor.peek()) {
            (Anonymous::Signs, b'+' | b'-' | b'/') if first_column => 1,
            (Anonymous::Numbers, b'0'..=b'9') if first_column => digits,
            (Anonymous::Numbers, sign @ (b'>' | b'!')) if sign == b'>' || first_column => {
                cursor.advance(1);
                let word = self.lexer().expect_word(cursor, "a label")?;
                return Ok(Some(Label { quiet: sign == b'!', ..self.named_label(word, cursor)? }));
            }
            _ if self.language.has(Quirk::LineNumbers) && first_column => {
                cursor.advance(digits);
                self.lexer().skip_comment_line(cursor);
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let word = self.lexer().forced_word(length, cursor);
        self.named_label(word, cursor).map(Some)
    }

    #[inline(always)]
    fn has_colon(&self, cursor: &Cursor) -> bool {
        cursor.peek() == b':' && self.language.rules.names.labels != Labels::InFirstColumn
    }

    /// Whether the first word of a statement is its label. The cursor stands after it.
    pub(crate) fn is_label(&mut self, word: Word, first_column: bool, cursor: &Cursor) -> bool {
        !matches!(self.role(word, first_column, &mut { *cursor }), Role::Operation)
    }

    /// The cursor stands after `word`, and moves only over the operation of [`Role::NameFor`].
    #[inline(always)]
    fn role<'t>(&mut self, word: Word, first_column: bool, cursor: &mut Cursor<'t>) -> Role<'t> {
        if self.has_colon(cursor)
            && (cursor.touches_last_token() || first_column || !self.is_operation(word))
        {
            return Role::Label;
        }
        let labels = self.language.rules.names.labels;
        match labels {
            Labels::WithColonOrInFirstColumn | Labels::InFirstColumn => {
                let is_directive = self.language.mode.directives_in_first_column
                    && self.language.meaning(word.folded).directive.is_some()
                    && cursor.peek() != b':';
                if first_column && !is_directive { Role::Label } else { Role::Operation }
            }
            Labels::WithColonOrUnknown if !self.is_operation(word) => Role::Label,
            _ if first_column || !self.is_operation(word) => {
                self.defining_word(cursor).map_or(Role::Operation, Role::NameFor)
            }
            _ => Role::Operation,
        }
    }

    /// Takes the operation at `cursor` if it defines the name before it.
    #[inline(always)]
    fn defining_word<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<Word<'t>> {
        let start = *cursor;
        let word = self.lexer().operation_word(cursor)?;
        match self.language.meaning(word.folded).directive {
            Some(Directive::Macro) => return Some(word),
            Some(it) if it.takes_name() && !self.language.at_end(cursor) => return Some(word),
            _ => *cursor = start,
        }
        None
    }

    #[inline(always)]
    pub(crate) fn is_operation(&mut self, word: Word) -> bool {
        let meaning = self.language.meaning(word.folded);
        let mnemonic = meaning.mnemonic(self.language.mode.spellings);
        mnemonic.is_some() || meaning.directive.is_some() || self.callable(word).is_some()
    }

    #[inline(always)]
    pub(crate) fn callable(&mut self, word: Word) -> Option<Callable> {
        if self.callables.is_empty() {
            return None;
        }
        let name = self.lexer().name(word);
        let name = self.callable_in_scope(name);
        self.callables.get(name).cloned()
    }

    /// The full name of the innermost struct or macro `name`.
    #[inline]
    fn callable_in_scope(&mut self, name: Name) -> Name {
        let symbols = &mut self.namespace.symbols;
        let mut candidates = self.namespace.scopes.open().map(|scope| symbols.qualify(name, scope));
        candidates.find(|full| self.callables.get(*full).is_some()).unwrap_or(name)
    }
}
