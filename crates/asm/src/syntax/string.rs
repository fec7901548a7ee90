//! Quoted strings.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till, take_till1, take_while_m_n};
use nom::character::complete::{char, one_of};
use nom::combinator::{fail, recognize};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};

use super::Parsed;

/// How the text between one kind of quotes is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quoting {
    /// The quote is written twice to stand for itself.
    Doubled,
    Backslash(Escapes),
}

/// What follows a backslash, beyond the letters that all agree on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escapes {
    /// `\0` and `\x41`.
    C,
    /// Decimal, octal and hex numbers, `\h`, `\i` and `\{expression}`.
    As,
    /// `\0` and `\d`.
    Sjasm,
}

pub(crate) enum Fragment<'a> {
    Plain(&'a [u8]),
    Byte(u8),
    /// The text of an expression to write out.
    Expression(&'a [u8]),
}

impl Quoting {
    /// Recognises a string and gives what stands between its quotes.
    pub(crate) fn contents(self, input: &[u8]) -> Parsed<'_, &[u8]> {
        let quote = input.first().copied().unwrap_or(b'"');
        let escapes = self != Self::Doubled;
        let special =
            |byte| byte == quote || byte == b'\n' || byte == b'\r' || escapes && byte == b'\\';
        let pair = |input| match self {
            Self::Doubled => tag(&[quote, quote][..]).parse_complete(input),
            Self::Backslash(_) => {
                let escaped = take_while_m_n(1, 1, |byte| byte != b'\n' && byte != b'\r');
                recognize((char('\\'), escaped)).parse_complete(input)
            }
        };
        let inside = recognize(many0_count(alt((take_till1(special), pair))));
        delimited(char(quote.into()), inside, char(quote.into())).parse_complete(input)
    }

    /// How much to skip at the quote that `text` starts with. One that nothing closes is a plain sign.
    pub(crate) fn length(self, text: &[u8]) -> usize {
        if let Ok((rest, _)) = self.contents(text) {
            return text.len() - rest.len();
        }
        // The quotes that follow are all escaped, and each would start the same search again.
        let line = &text[..memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())];
        let last = memchr::memrchr(text[0], line).filter(|_| self != Self::Doubled);
        last.unwrap_or(0) + 1
    }

    /// Reads the next part of what [`Self::contents`] gave.
    pub(crate) fn fragment(self, quote: u8, input: &[u8]) -> Parsed<'_, Fragment<'_>> {
        let special = if self == Self::Doubled { quote } else { b'\\' };
        let escape = |input| match self {
            Self::Doubled => take(1usize).map(Fragment::Plain).parse_complete(input),
            Self::Backslash(escapes) => escapes.parse(input),
        };
        let plain = take_till1(|byte| byte == special).map(Fragment::Plain);
        alt((plain, preceded(char(special.into()), escape))).parse_complete(input)
    }
}

impl Escapes {
    fn parse(self, input: &[u8]) -> Parsed<'_, Fragment<'_>> {
        let byte = |most, radix| {
            let digits = take_while_m_n(1, most, move |byte| char::from(byte).is_digit(radix));
            digits
                .map_opt(move |digits| u8::from_str_radix(str::from_utf8(digits).ok()?, radix).ok())
        };
        let named = match (input.first().map_or(0, u8::to_ascii_lowercase), self) {
            (b'x', Self::C | Self::As) => {
                return preceded(one_of("xX"), byte(2, 16))
                    .map(Fragment::Byte)
                    .parse_complete(input);
            }
            (b'0', Self::As) => return byte(4, 8).map(Fragment::Byte).parse_complete(input),
            (b'1'..=b'9', Self::As) => {
                return byte(3, 10).map(Fragment::Byte).parse_complete(input);
            }
            (b'{', Self::As) => {
                let text = delimited(char('{'), take_till(|byte| byte == b'}'), char('}'));
                return text.map(Fragment::Expression).parse_complete(input);
            }
            (b'h', Self::As) => b'\'',
            (b'i', Self::As) => b'"',
            (b'd', Self::Sjasm) => 0x7F,
            (b'0', _) => 0,
            (b'a', _) => 7,
            (b'b', _) => 8,
            (b't', _) => b'\t',
            (b'n', _) => b'\n',
            (b'v', _) => 11,
            (b'f', _) => 12,
            (b'r', _) => b'\r',
            (b'e', _) => 27,
            (sign @ (b'\\' | b'\'' | b'"' | b'?'), _) => sign,
            _ => return fail().parse_complete(input),
        };
        Ok((&input[1..], Fragment::Byte(named)))
    }
}
