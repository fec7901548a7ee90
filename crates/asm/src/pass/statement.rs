//! One statement: a label, an operation, and the way to the code that reads its operands.

use super::labels::Label;
use super::{Callable, Next, Pass, Word};
use crate::dialect::{Directive, Labels, Quirk, Spellings};
use crate::fault::Outcome;
use crate::syntax::Cursor;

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

    #[inline]
    fn built_in(&mut self, label: Option<Label>, word: Word, cursor: &mut Cursor) -> Outcome<Next> {
        if let Some(directive) = self.language.meaning(word.folded).directive {
            return self.directive(directive, label, word, cursor);
        }
        self.place_label(label);
        if self.instruction(word, cursor)? {
            return Ok(Next::Continue);
        }
        match (self.language.has(Quirk::PrefixedOperations), word.text) {
            (true, [b'.', b'0'..=b'9', ..]) => self.repeat_statement(word, cursor),
            (true, [b'@', plain @ ..]) if !plain.starts_with(b"@") => {
                let folded = self.session.symbols.names.folded(plain);
                self.built_in(None, Word { text: plain, folded, is_exact: false, ..word }, cursor)
            }
            _ => Err(self.unknown_operation(word, label.is_none())),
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
            Some(word) if !self.is_label(word, first_column, cursor) => {
                return Ok((None, Some(word)));
            }
            Some(word) => Some(self.named_label(word, cursor)?),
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
    #[inline(always)]
    pub(super) fn is_label(&mut self, word: Word, first_column: bool, cursor: &Cursor) -> bool {
        if self.has_colon(cursor)
            && (cursor.touches_last_token() || first_column || !self.is_operation(word))
        {
            return true;
        }
        let labels = self.language.rules.names.labels;
        match labels {
            Labels::WithColonOrInFirstColumn | Labels::InFirstColumn => {
                let is_directive = self.language.meaning(word.folded).directive.is_some();
                first_column
                    && !(self.language.mode.directives_in_first_column
                        && is_directive
                        && cursor.peek() != b':')
            }
            Labels::WithColonOrUnknown if !self.is_operation(word) => true,
            _ => (first_column || !self.is_operation(word)) && self.names_something(*cursor),
        }
    }

    /// Whether the operation at `cursor` defines the name before it.
    #[inline(always)]
    fn names_something(&mut self, mut cursor: Cursor) -> bool {
        let directive = self
            .operation_word(&mut cursor)
            .and_then(|it| self.language.meaning(it.folded).directive);
        directive.is_some_and(|it| {
            it == Directive::Macro || it.takes_name() && !self.language.at_end(&cursor)
        })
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
        let name = self.struct_in_scope(name);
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
