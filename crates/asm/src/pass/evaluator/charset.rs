//! The character sets through which strings reach the output.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::names::Name;
use crate::source::Span;
use crate::syntax::Cursor;

/// One character of a string.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Letter {
    /// ASCII, or one of an 8-bit code page.
    Byte(u8),
    /// One of several bytes.
    Utf8(char),
}

fn letters(text: &[u8]) -> impl Iterator<Item = Letter> {
    let letter = |it: char| if it.is_ascii() { Letter::Byte(it as u8) } else { Letter::Utf8(it) };
    text.utf8_chunks().flat_map(move |chunk| {
        chunk.valid().chars().map(letter).chain(chunk.invalid().iter().copied().map(Letter::Byte))
    })
}

#[derive(Clone, Default)]
struct Charset {
    codes: FxHashMap<Letter, u8>,
    /// It lists letters beyond ASCII, so it is meant to have all that the strings use.
    is_national: bool,
}

impl Charset {
    fn code(&self, byte: u8) -> u8 {
        self.codes.get(&Letter::Byte(byte)).copied().unwrap_or(byte)
    }

    fn lacks(&self, letter: Letter) -> bool {
        let has = |letter| self.codes.contains_key(&letter);
        !has(letter)
            && match letter {
                Letter::Byte(byte) => self.is_national && !byte.is_ascii(),
                Letter::Utf8(it) => !it.encode_utf8(&mut [0; 4]).bytes().map(Letter::Byte).all(has),
            }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct PageId(usize);

/// The character set in use, and the others that AS's `codepage` has made.
pub(crate) struct Charsets {
    pages: Vec<Charset>,
    by_name: FxHashMap<Name, PageId>,
    current: PageId,
    /// The letters beyond ASCII that stand in strings as themselves. An escape is a code, not a letter.
    typed: FxHashSet<Letter>,
}

impl Default for Charsets {
    fn default() -> Self {
        let (by_name, current, typed) = Default::default();
        Self { pages: vec![Charset::default()], by_name, current, typed }
    }
}

impl Charsets {
    pub(crate) fn page(&self) -> PageId {
        self.current
    }

    pub(crate) fn return_to(&mut self, page: PageId) {
        self.current = page;
    }

    pub(crate) fn note_typed(&mut self, text: &[u8]) {
        if !text.is_ascii() {
            self.typed.extend(letters(text));
        }
    }

    pub(crate) fn encode<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        let charset = &self.pages[self.current.0];
        if charset.codes.is_empty() {
            return text.into();
        }
        let mut encoded = Vec::with_capacity(text.len());
        for letter in letters(text) {
            match (charset.codes.get(&letter), letter) {
                (Some(&code), _) | (None, Letter::Byte(code)) => encoded.push(code),
                (None, Letter::Utf8(it)) => {
                    encoded.extend(it.encode_utf8(&mut [0; 4]).bytes().map(|it| charset.code(it)))
                }
            }
        }
        encoded.into()
    }

    /// The string that AS makes of `number`. It drops the codes that no character has.
    pub(crate) fn decode(&self, number: u64) -> Vec<u8> {
        let charset = &self.pages[self.current.0];
        let codes = &number.to_be_bytes()[number.leading_zeros() as usize / 8..];
        let character = |&code: &u8| (0..=u8::MAX).find(|&byte| charset.code(byte) == code);
        codes.iter().filter_map(character).collect()
    }

    /// Refuses a letter of `text` that would pass the character set untranslated.
    pub(crate) fn check(&self, text: &[u8], span: Span) -> Outcome {
        let charset = &self.pages[self.current.0];
        if charset.codes.is_empty() {
            return Ok(());
        }
        match letters(text).find(|it| charset.lacks(*it) && self.typed.contains(it)) {
            None => Ok(()),
            Some(Letter::Utf8(letter)) => {
                Err(Fault::at(span, format!("the character set has no `{letter}`")).with_help(
                    format!("give it a code with `charset \"{letter}\", code`, in a UTF-8 file"),
                ))
            }
            Some(Letter::Byte(byte)) => {
                let message = format!("the character set has no letter with the byte {byte:02X}h");
                Err(Fault::at(span, message).with_help(
                    "this file is not in UTF-8: save it in the encoding of the `charset` line",
                ))
            }
        }
    }

    fn find(&self, name: Name, spelling: &[u8]) -> Option<PageId> {
        let is_standard = spelling.eq_ignore_ascii_case(b"standard");
        is_standard.then(PageId::default).or_else(|| self.by_name.get(&name).copied())
    }

    /// Takes the current set away, so that strings stay as they are until it is put back.
    fn take(&mut self) -> Charset {
        std::mem::take(&mut self.pages[self.current.0])
    }

    fn put(&mut self, charset: Charset) {
        self.pages[self.current.0] = charset;
    }
}

/// `charset` alone; or a first character, then a code, a last character and a code, or a string of codes.
pub(crate) fn charset(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    // The operands themselves are not translated.
    let mut charset = eval.charsets.take();
    if eval.language.at_end(cursor) {
        return Ok(());
    }
    let result = extend_charset(eval, &mut charset, cursor);
    eval.charsets.put(charset);
    result
}

/// `codepage name, original`. A new page starts as a copy of `original`, or else of the current one.
pub(crate) fn code_page(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    let word = eval.lexer().expect_word(cursor, "a name for the code page")?;
    let (name, mut original) = (eval.lexer().name(word), eval.charsets.current);
    if cursor.eat(b',') {
        let word = eval.lexer().expect_word(cursor, "the name of a code page")?;
        let name = eval.lexer().name(word);
        original = eval.charsets.find(name, word.text).ok_or_else(|| {
            Fault::at(word.span, format!("there is no code page `{}`", word.shown()))
        })?;
    }
    let charsets = &mut eval.charsets;
    charsets.current = charsets.find(name, word.text).unwrap_or_else(|| {
        let page = PageId(charsets.pages.len());
        charsets.pages.push(charsets.pages[original.0].clone());
        charsets.by_name.insert(name, page);
        page
    });
    let size = charsets.pages[original.0].codes.len();
    eval.emitter.spend(limits::RECORD_WORK * (1 + size), word.span)
}

fn extend_charset(eval: &mut Evaluator, charset: &mut Charset, cursor: &mut Cursor) -> Outcome {
    let mut ahead = *cursor;
    if let Some(text) = eval.whole_text(&mut ahead)?.filter(|text| text.len() > 1) {
        *cursor = ahead;
        cursor.expect(b',')?;
        let count = letters(&text).count() as i64;
        let first = eval.constant_in(0..=256 - count, "a first code", cursor)?;
        charset.codes.extend(letters(&text).zip(first as u8..=u8::MAX));
        charset.is_national |= !text.is_ascii();
        return Ok(());
    }
    let first = eval.constant_in(0..=255, "a character", cursor)?;
    cursor.expect(b',')?;
    let mut ahead = *cursor;
    let codes = match eval.whole_text(&mut ahead)?.filter(|_| eval.language.at_end(&ahead)) {
        Some(codes) => {
            *cursor = ahead;
            codes
        }
        None => {
            let second = eval.constant_in(0..=255, "a character or code", cursor)?;
            match cursor.eat(b',') {
                false => vec![second as u8],
                true => {
                    let code = eval.constant_in(
                        0..=255 - (second - first).max(0),
                        "a first code",
                        cursor,
                    )?;
                    (code..=code + second - first).map(|code| code as u8).collect()
                }
            }
        }
    };
    charset.codes.extend((first as u8..=u8::MAX).map(Letter::Byte).zip(codes));
    Ok(())
}
