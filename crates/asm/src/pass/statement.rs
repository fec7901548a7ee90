//! One statement: a label, an operation, and the way to the code that reads its operands.

use super::labels::Label;
use super::{Callable, Next, Pass, Word};
use crate::dialect::{Directive, Labels, Quirk, Spellings};
use crate::fault::Outcome;
use crate::syntax::Cursor;

/// What the first word of a statement is.
enum Role<'a> {
    Operation,
    Label,
    /// It is what this operation defines, as `equ` does.
    NameFor(Word<'a>),
}

impl Pass<'_> {
    #[inline(always)]
    pub(super) fn statement(&mut self, cursor: &mut Cursor) -> Outcome<Next> {
        if self.language.at_end(cursor) || self.skip_comment_line(cursor) {
            return Ok(Next::Continue);
        }
        self.start_statement();
        let (label, operation) = self.head(cursor)?;
        if self.open_struct.is_some() {
            return self.member(label, operation, cursor);
        }
        let Some(word) = operation else {
            if self.language.has(Quirk::BangSkipsMacros) && cursor.eat(b'!') {
                let word = self.expect_word(cursor, "an instruction")?;
                return self.unhidden_operation(label, word, cursor);
            }
            self.place_label(label);
            if self.language.at_end(cursor) {
                return Ok(Next::Continue);
            }
            return Err(cursor.expected("an instruction"));
        };
        self.operation(label, word, cursor)
    }

    #[inline(always)]
    pub(super) fn operation(
        &mut self,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        match self.callable(word) {
            Some(Callable::Macro(definition)) => self.call(&definition, label, word, cursor)?,
            Some(Callable::Struct(layout)) => self.instance(&layout, label, word, cursor)?,
            None => return self.built_in(label, word, cursor),
        }
        Ok(Next::Continue)
    }

    #[inline(always)]
    fn built_in(&mut self, label: Option<Label>, word: Word, cursor: &mut Cursor) -> Outcome<Next> {
        if let Some(directive) = self.language.meaning(word.folded).directive {
            return self.directive(directive, label, word, cursor);
        }
        self.place_label(label);
        if self.instruction(word, cursor)? {
            return Ok(Next::Continue);
        }
        self.other_operation(label.is_some(), word, cursor)
    }

    /// The instruction or directive `word`, even if a macro has its name.
    #[inline(never)]
    fn unhidden_operation(
        &mut self,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        self.built_in(label, word, cursor)
    }

    #[inline(never)]
    fn other_operation(
        &mut self,
        has_label: bool,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        match (self.language.has(Quirk::PrefixedOperations), word.text) {
            (true, [b'.', b'0'..=b'9', ..]) => self.repeat_statement(word, cursor),
            (true, b".") if cursor.peek() == b'(' => self.repeat_statement(word, cursor),
            (true, [b'@', plain @ ..]) if !plain.starts_with(b"@") => {
                let folded = self.session.symbols.names.folded(plain);
                self.unhidden_operation(
                    None,
                    Word { text: plain, folded, is_exact: false, ..word },
                    cursor,
                )
            }
            _ => Err(self.unknown_operation(word, !has_label)),
        }
    }

    /// Reads the label, if there is one, and the word after it.
    #[inline(always)]
    fn head<'t>(
        &mut self,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<(Option<Label<'t>>, Option<Word<'t>>)> {
        let first_column = cursor.in_first_column();
        let mut label = match self.word(cursor) {
            Some(word) => match self.role(word, first_column, cursor) {
                Role::Operation => return Ok((None, Some(word))),
                Role::NameFor(operation) => return Ok((Some(Label::new(word)), Some(operation))),
                Role::Label => Some(self.named_label(word, cursor)?),
            },
            None => self.unnamed_label(first_column, cursor)?,
        };
        loop {
            let operation = self.operation_word(cursor);
            match operation {
                Some(word)
                    if self.has_colon(cursor)
                        || label.is_none() && self.is_label(word, false, cursor) =>
                {
                    self.place_label(label);
                    label = Some(self.named_label(word, cursor)?);
                }
                _ => return Ok((label, operation)),
            }
        }
    }

    /// A word, or one of the operations that are spelled with signs.
    #[inline(always)]
    pub(super) fn operation_word<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<Word<'t>> {
        match cursor.rest() {
            [b':', b'=', ..] => Some(self.forced_word(2, cursor)),
            [b'=', ..] => Some(self.forced_word(1, cursor)),
            _ => self.word(cursor),
        }
    }

    #[inline(always)]
    fn has_colon(&self, cursor: &Cursor) -> bool {
        cursor.peek() == b':' && self.language.rules.names.labels != Labels::InFirstColumn
    }

    /// Whether the first word of a statement is its label. The cursor stands after it.
    pub(super) fn is_label(&mut self, word: Word, first_column: bool, cursor: &Cursor) -> bool {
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
        let word = self.operation_word(cursor)?;
        match self.language.meaning(word.folded).directive {
            Some(Directive::Macro) => return Some(word),
            Some(it) if it.takes_name() && !self.language.at_end(cursor) => return Some(word),
            _ => *cursor = start,
        }
        None
    }

    #[inline(always)]
    pub(super) fn is_operation(&mut self, word: Word) -> bool {
        let meaning = self.language.meaning(word.folded);
        let mnemonic = match self.language.mode.spellings {
            Spellings::Intel => meaning.intel,
            Spellings::Zilog => meaning.zilog,
            Spellings::Both => meaning.intel.or(meaning.zilog),
        };
        mnemonic.is_some() || meaning.directive.is_some() || self.callable(word).is_some()
    }

    #[inline(always)]
    pub(super) fn callable(&mut self, word: Word) -> Option<Callable> {
        if self.callables.is_empty() {
            return None;
        }
        let name = self.name(word);
        let name = self.callable_in_scope(name);
        self.callables.get(&name).cloned()
    }

    #[inline(always)]
    pub(super) fn skip_comment_line(&self, cursor: &mut Cursor) -> bool {
        let starts = self.language.rules.comment_lines;
        let found = !starts.is_empty()
            && matches!(cursor.peek(), b'*' | b'$')
            && starts.iter().any(|it| cursor.eat_all(it));
        if found {
            let rest = cursor.rest();
            cursor.advance(
                rest.iter().position(|&it| self.language.ends_comment(it)).unwrap_or(rest.len()),
            );
        }
        found
    }
}
