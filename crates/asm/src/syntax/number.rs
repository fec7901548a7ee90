//! Numbers in all their spellings.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::recognize;
use nom::sequence::delimited;

use super::Parsed;

/// The spellings that a dialect accepts.
#[derive(Clone, Copy)]
pub(crate) struct NumberRules {
    /// In lower case, with their radix.
    pub(crate) prefixes: &'static [(&'static str, u32)],
    pub(crate) suffixes: &'static [(u8, u32)],
    /// Signs that may stand between digits.
    pub(crate) separators: &'static [u8],
    /// Whether `X'FF'` and its like are numbers.
    pub(crate) quoted: bool,
    pub(crate) leading_zero_is_octal: bool,
    /// The radix of a number that names none.
    pub(crate) radix: u32,
}

impl NumberRules {
    /// The value and the length of the commonest kind of number, which all dialects read alike.
    #[inline(always)]
    pub(crate) fn small_decimal(&self, input: &[u8]) -> Option<(u16, usize)> {
        let mut value = 0;
        for (length, &byte) in input.first_chunk::<5>()?.iter().enumerate() {
            match byte {
                b'0'..=b'9' if length == 0 || value > 0 => {
                    value = value * 10 + u32::from(byte - b'0')
                }
                // The blanks, and the signs that are part of a number in no dialect.
                ..=b' ' | b'&' | b')'..=b'-' | b'/' | b';'..=b'>'
                    if length > 0 && self.radix == 10 =>
                {
                    return Some((value as u16, length));
                }
                _ => break,
            }
        }
        None
    }

    /// Recognises the text of a number, valid or not.
    #[inline(always)]
    pub(crate) fn token<'a>(&self, input: &'a [u8]) -> Parsed<'a, &'a [u8]> {
        let inner = |byte: u8| byte.is_ascii_alphanumeric() || self.separators.contains(&byte);
        match *input {
            [b'0'..=b'9', ..] => take_while(inner)(input),
            [sign, first, ..] if self.starts_number(sign, first) => {
                recognize((satisfy(|_| true), take_while(inner))).parse_complete(input)
            }
            [_, b'\'', ..] if self.quoted => {
                let digits = take_while1(|byte: u8| byte.is_ascii_hexdigit());
                let letter = alt((one_of("xhobq"), one_of("XHOBQ")));
                recognize((letter, delimited(char('\''), digits, char('\'')))).parse_complete(input)
            }
            _ => Err(nom::Err::Error(())),
        }
    }

    #[inline]
    fn starts_number(&self, sign: u8, first: u8) -> bool {
        let is_prefix = |&(prefix, radix): &(&str, u32)| {
            prefix.as_bytes() == [sign] && char::from(first).is_digit(radix)
        };
        !sign.is_ascii_alphabetic() && self.prefixes.iter().any(is_prefix)
    }

    /// The value of a token, if it is a valid number of at most 64 bits.
    #[inline(always)]
    pub(crate) fn value(&self, token: &[u8]) -> Option<i64> {
        let (&last, stem) = token.split_last()?;
        if let [letter, b'\'', digits @ ..] = stem
            && letter.is_ascii_alphabetic()
        {
            let radix = match letter.to_ascii_lowercase() {
                b'b' => 2,
                b'o' | b'q' => 8,
                _ => 16,
            };
            return self.digits(digits, radix);
        }
        let prefixed = || {
            self.prefixes.iter().find_map(|&(prefix, radix)| {
                let (start, digits) = token.split_at_checked(prefix.len())?;
                start.eq_ignore_ascii_case(prefix.as_bytes()).then(|| self.digits(digits, radix))?
            })
        };
        let suffixed = || {
            let suffix = self.suffixes.iter().find(|it| it.0 == last.to_ascii_lowercase())?;
            self.digits(stem, suffix.1)
        };
        let octal =
            || (self.leading_zero_is_octal && token[0] == b'0').then(|| self.digits(token, 8))?;
        octal().or_else(|| self.digits(token, self.radix)).or_else(suffixed).or_else(prefixed)
    }

    #[inline(always)]
    fn digits(&self, digits: &[u8], radix: u32) -> Option<i64> {
        let first = char::from(*digits.first()?).to_digit(radix)?;
        let value =
            digits[1..].iter().try_fold(u64::from(first), |value, &byte| {
                match char::from(byte).to_digit(radix) {
                    Some(digit) => value.checked_mul(radix.into())?.checked_add(digit.into()),
                    None => self.separators.contains(&byte).then_some(value),
                }
            });
        value.map(|value| value as i64)
    }
}
