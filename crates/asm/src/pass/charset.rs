//! The character set through which strings reach the output.

use std::borrow::Cow;
use std::collections::HashMap;

use super::Pass;
use crate::fault::Outcome;
use crate::syntax::Cursor;

#[derive(Default)]
pub(super) struct Charset {
    /// `None` while every byte stands for itself.
    bytes: Option<Box<[u8; 256]>>,
    /// Characters of several bytes.
    letters: HashMap<char, u8>,
}

impl Charset {
    pub(super) fn encode<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        if self.bytes.is_none() && self.letters.is_empty() {
            return text.into();
        }
        let byte = |&byte: &u8| self.bytes.as_ref().map_or(byte, |table| table[usize::from(byte)]);
        let mut encoded = Vec::new();
        for chunk in text.utf8_chunks() {
            for letter in chunk.valid().chars() {
                match self.letters.get(&letter) {
                    Some(&code) => encoded.push(code),
                    None => {
                        encoded.extend(letter.encode_utf8(&mut [0; 4]).as_bytes().iter().map(byte))
                    }
                }
            }
            encoded.extend(chunk.invalid().iter().map(byte));
        }
        encoded.into()
    }

    fn set(&mut self, byte: u8, code: u8) {
        let identity = || Box::new(std::array::from_fn(|index| index as u8));
        self.bytes.get_or_insert_with(identity)[usize::from(byte)] = code;
    }
}

impl Pass<'_> {
    /// `charset` alone; or a first character, then a code, a last character and a code, or a string of codes.
    pub(super) fn charset(&mut self, cursor: &mut Cursor) -> Outcome {
        if self.language.at_end(cursor) {
            self.charset = Charset::default();
            return Ok(());
        }
        // The operands themselves are not translated.
        let mut charset = std::mem::take(&mut self.charset);
        let result = self.extend_charset(&mut charset, cursor);
        self.charset = charset;
        result
    }

    fn extend_charset(&mut self, charset: &mut Charset, cursor: &mut Cursor) -> Outcome {
        let mut ahead = *cursor;
        if let Some(letters) = self.whole_text(&mut ahead)?.filter(|text| text.len() > 1) {
            *cursor = ahead;
            cursor.expect(b',')?;
            let letters: Vec<_> = match str::from_utf8(&letters) {
                Ok(text) => text
                    .chars()
                    .map(|it| if it.is_ascii() { Ok(it as u8) } else { Err(it) })
                    .collect(),
                Err(_) => letters.into_iter().map(Ok).collect(),
            };
            let first = self.constant_in(0..=256 - letters.len() as i64, "a first code", cursor)?;
            for (letter, code) in letters.into_iter().zip(first as u8..=u8::MAX) {
                match letter {
                    Ok(byte) => charset.set(byte, code),
                    Err(letter) => drop(charset.letters.insert(letter, code)),
                }
            }
            return Ok(());
        }
        let first = self.constant_in(0..=255, "a character", cursor)?;
        cursor.expect(b',')?;
        let mut ahead = *cursor;
        let codes = match self.whole_text(&mut ahead)?.filter(|_| self.language.at_end(&ahead)) {
            Some(codes) => {
                *cursor = ahead;
                codes
            }
            None => {
                let second = self.constant_in(0..=255, "a character or code", cursor)?;
                match cursor.eat(b',') {
                    false => vec![second as u8],
                    true => {
                        let code = self.constant_in(
                            0..=255 - (second - first).max(0),
                            "a first code",
                            cursor,
                        )?;
                        (code..=code + second - first).map(|code| code as u8).collect()
                    }
                }
            }
        };
        (first as u8..=u8::MAX).zip(codes).for_each(|(byte, code)| charset.set(byte, code));
        Ok(())
    }
}
