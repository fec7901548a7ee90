//! The shape of a RON text, with the place of every key and value. serde keeps no places.

use std::collections::HashSet;
use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_until, take_while, take_while1};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::{consumed, cut, fail, not, opt, recognize};
use nom::multi::{many0_count, separated_list0};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Offset, Parser};

/// The ron crate goes no deeper either.
const MAX_DEPTH: usize = 128;

/// A value, with the key that it stands under.
#[derive(Debug, Default)]
pub(crate) struct Node {
    pub(crate) key: Option<Word>,
    /// The value itself if it has no brackets, and otherwise the name before them, if any.
    pub(crate) word: Word,
    pub(crate) span: Range<usize>,
    pub(crate) children: Vec<Node>,
}

/// A name, a number, a character or a string.
#[derive(Debug, Default)]
pub(crate) struct Word {
    /// The same for every spelling: `0x10` is `16`, and a string is its contents.
    pub(crate) meaning: String,
    /// Without a string's quotes.
    pub(crate) span: Range<usize>,
}

impl Node {
    /// `None` if `text` is not RON.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let attribute = (char('#'), is_not("]"), char(']'), blanks);
        let (rest, _) = (blanks, many0_count(attribute)).parse(text).ok()?;
        Some(Grammar { text }.value(rest, 0).ok()?.1)
    }

    /// The first key that stands for the second time in its map or struct.
    pub(crate) fn repeated_key(&self) -> Option<&Word> {
        let mut seen = HashSet::new();
        self.children.iter().find_map(|child| {
            let repeated = child.key.as_ref().filter(|key| !seen.insert(&key.meaning));
            repeated.or_else(|| child.repeated_key())
        })
    }
}

type Parsed<'a, T> = IResult<&'a str, T, ()>;

struct Grammar<'a> {
    text: &'a str,
}

impl<'a> Grammar<'a> {
    fn value(&self, input: &'a str, depth: usize) -> Parsed<'a, Node> {
        if depth > MAX_DEPTH {
            return cut(fail()).parse(input);
        }
        let start = self.offset(input);
        let (rest, word) = opt(|input| self.word(input)).parse(input)?;
        let (rest, children) = opt(|input| self.brackets(input, depth)).parse(rest)?;
        if word.is_none() && children.is_none() {
            return fail().parse(input);
        }
        // Without a name, the opening bracket stands for the value.
        let word = word.unwrap_or(Word { meaning: String::new(), span: start..start + 1 });
        let (span, mut children) = (start..self.offset(rest), children.unwrap_or_default());
        // `Some(...)` may be left out, so it must make no difference.
        if word.meaning == "Some" && children.len() == 1 {
            return Ok((rest, Node { span, ..children.remove(0) }));
        }
        Ok((rest, Node { key: None, word, span, children }))
    }

    fn brackets(&self, input: &'a str, depth: usize) -> Parsed<'a, Vec<Node>> {
        let comma = || (blanks, char(','), blanks);
        let entries = separated_list0(comma(), |input| self.entry(input, depth + 1));
        let end = (opt(comma()), blanks, one_of(")]}"));
        preceded((blanks, one_of("([{"), blanks), cut(terminated(entries, end))).parse(input)
    }

    fn entry(&self, input: &'a str, depth: usize) -> Parsed<'a, Node> {
        let (rest, first) = self.value(input, depth)?;
        let Ok((rest, _)) = (blanks, char(':'), blanks).parse(rest) else {
            return Ok((rest, first));
        };
        let key = if first.children.is_empty() {
            first.word
        } else {
            let meaning = self.text[first.span.clone()].split_whitespace().collect();
            Word { meaning, span: first.span }
        };
        let (rest, value) = self.value(rest, depth)?;
        Ok((rest, Node { key: Some(key), ..value }))
    }

    fn word(&self, input: &'a str) -> Parsed<'a, Word> {
        let (rest, (written, inside)) =
            consumed(alt((string, raw_string, character, bare))).parse(input)?;
        let start = self.offset(inside);
        Ok((rest, Word { meaning: meaning(written, inside), span: start..start + inside.len() }))
    }

    fn offset(&self, part: &str) -> usize {
        self.text.offset(part)
    }
}

fn meaning(written: &str, inside: &str) -> String {
    let is_number = written.starts_with(|sign: char| sign.is_ascii_digit() || "+-".contains(sign));
    match (is_number || inside.contains('\\')).then(|| ron::from_str(written)) {
        Some(Ok(ron::Value::Number(number))) => number.into_f64().to_string(),
        Some(Ok(ron::Value::String(string))) => string,
        Some(Ok(ron::Value::Char(sign))) => sign.to_string(),
        _ => inside.to_owned(),
    }
}

fn string(input: &str) -> Parsed<'_, &str> {
    let contents = many0_count(alt((is_not("\"\\"), recognize((char('\\'), anychar)))));
    delimited((opt(char('b')), char('"')), recognize(contents), char('"')).parse(input)
}

fn raw_string(input: &str) -> Parsed<'_, &str> {
    let hashes = take_while(|sign| sign == '#');
    let (rest, hashes) = delimited((opt(char('b')), char('r')), hashes, char('"')).parse(input)?;
    let end = format!("\"{hashes}");
    terminated(take_until(&*end), tag(&*end)).parse(rest)
}

fn character(input: &str) -> Parsed<'_, &str> {
    let escape = (char('\\'), anychar, take_till(|sign| sign == '\''));
    let contents = alt((recognize(escape), recognize(anychar)));
    delimited((opt(char('b')), char('\'')), contents, char('\'')).parse(input)
}

/// A name or a number.
fn bare(input: &str) -> Parsed<'_, &str> {
    let is_part = |sign: char| !sign.is_whitespace() && !"()[]{},:\"'/".contains(sign);
    preceded(opt(tag("r#")), take_while1(is_part)).parse(input)
}

/// White space and comments.
fn blanks(input: &str) -> Parsed<'_, usize> {
    let space = take_while1(|sign: char| sign.is_whitespace() || "\u{200E}\u{200F}".contains(sign));
    let line_comment = preceded(tag("//"), take_till(|sign| sign == '\n'));
    many0_count(alt((space, line_comment, block_comment))).parse(input)
}

/// These nest.
fn block_comment(input: &str) -> Parsed<'_, &str> {
    let (mut rest, mut depth) = (tag("/*").parse(input)?.0, 1);
    while depth > 0 {
        let mark = || alt((tag("/*").map(|_| 1), tag("*/").map(|_| -1)));
        let (after, change) = preceded(many0_count((not(mark()), anychar)), mark()).parse(rest)?;
        (rest, depth) = (after, depth + change);
    }
    Ok((rest, ""))
}
