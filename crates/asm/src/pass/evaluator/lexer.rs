//! Reading words: names, mnemonics and directives.

use super::resolver::Namespace;
use crate::dialect::Language;
use crate::encoding::Register;
use crate::fault::{Fault, Outcome, brief};
use crate::names::{Name, Names};
use crate::source::Span;
use crate::syntax::{Cursor, arguments};

/// A name, mnemonic or directive as it stands in the source.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) folded: Name,
    /// `folded` is known to be spelled just so.
    pub(crate) is_exact: bool,
    pub(crate) span: Span,
}

impl Word<'_> {
    pub(crate) fn shown(&self) -> String {
        brief(self.text)
    }
}

/// Takes words from a cursor by the rules of a dialect, and gives each its [`Name`].
pub(crate) struct Lexer<'p> {
    language: &'p Language,
    names: &'p mut Names,
}

impl<'p> Lexer<'p> {
    #[inline(always)]
    pub(crate) fn new(language: &'p Language, namespace: &'p mut Namespace) -> Self {
        Self { language, names: &mut namespace.symbols.names }
    }

    #[inline(always)]
    pub(crate) fn word<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<Word<'t>> {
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
        let (text, names) = (cursor.advance(length), &mut *self.names);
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
    pub(crate) fn forced_word<'t>(&mut self, length: usize, cursor: &mut Cursor<'t>) -> Word<'t> {
        let (start, text) = (cursor.position(), cursor.advance(length));
        Word { text, folded: self.names.folded(text), is_exact: false, span: cursor.since(start) }
    }

    #[inline(never)]
    pub(crate) fn expect_word<'t>(
        &mut self,
        cursor: &mut Cursor<'t>,
        what: &str,
    ) -> Outcome<Word<'t>> {
        self.word(cursor).ok_or_else(|| cursor.expected(what))
    }

    pub(crate) fn expect_name(&mut self, cursor: &mut Cursor, what: &str) -> Outcome<Name> {
        let word = self.expect_word(cursor, what)?;
        Ok(self.name(word))
    }

    /// The name of `word` under the dialect's rule on case.
    #[inline(always)]
    pub(crate) fn name(&mut self, word: Word) -> Name {
        if !word.is_exact && self.language.rules.names.case_sensitive {
            self.names.exact(word.folded, word.text)
        } else {
            word.folded
        }
    }

    /// A word, or one of the operations that are spelled with signs.
    #[inline(always)]
    pub(crate) fn operation_word<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<Word<'t>> {
        match cursor.rest() {
            [b':', b'=', ..] => Some(self.forced_word(2, cursor)),
            [b'=', ..] => Some(self.forced_word(1, cursor)),
            _ => self.word(cursor),
        }
    }

    #[inline(always)]
    pub(crate) fn skip_comment_line(&self, cursor: &mut Cursor) -> bool {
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

    /// Reads one of the words of `choices`.
    pub(crate) fn choose<T: Copy>(
        &mut self,
        choices: &[(&str, T)],
        cursor: &mut Cursor,
    ) -> Outcome<T> {
        let start = cursor.position();
        let word = arguments::argument(cursor, self.language)?.text;
        let found = choices.iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(&word));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let word = brief(&word);
            let help = ron_file::suggestion(&word, choices.iter().map(|&(name, _)| name));
            Fault::at(cursor.since(start), format!("`{word}` is not supported here"))
                .with_help(help)
        })
    }

    #[inline(always)]
    pub(crate) fn register(&mut self, cursor: &mut Cursor) -> Option<Register> {
        if let Some(register) = self.language.vocabulary.letter_register(cursor.rest()) {
            cursor.advance(1);
            return Some(register);
        }
        let word = self.word(cursor)?;
        self.language.meaning(word.folded).register
    }
}
