//! The few words around places and expressions. Those themselves are the assembler's to read.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_until, take_until1, take_while1};
use nom::character::complete::{char, space0, u16, u32, u64};
use nom::combinator::{all_consuming, opt, rest, success, value};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::HitCount;

/// `PLACE if CONDITION log MESSAGE`.
pub(crate) struct Clauses<'a> {
    pub(crate) place: &'a str,
    pub(crate) condition: Option<&'a str>,
    pub(crate) message: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Expression(&'a str),
}

/// `ADDRESS as TYPE`, or `ADDRESS as TYPE[COUNT]`.
pub(crate) struct Cast<'a> {
    pub(crate) address: &'a str,
    pub(crate) kind: &'a str,
    pub(crate) count: Option<u16>,
}

pub(crate) fn clauses(text: &str) -> Clauses<'_> {
    let split = |text, word: &'static str| {
        let parts = whole(text, (take_until(word), preceded(tag(word), rest)));
        parts.map_or((text, None), |(before, after)| (before, Some(after)))
    };
    let (text, message) = split(text, " log ");
    let (place, condition) = split(text, " if ");
    Clauses { place: place.trim(), condition, message }
}

/// `FILE:LINE`. The file may start with the letter of a drive.
pub(crate) fn file_and_line(text: &str) -> Option<(&str, u32)> {
    let (file, line) = text.rsplit_once(':')?;
    Some((file, whole(line, u32)?)).filter(|_| !file.contains('?'))
}

pub(crate) fn hit_count(text: &str) -> Option<HitCount> {
    type Rule = fn(u64) -> HitCount;
    let rule = alt((
        value(HitCount::From as Rule, tag(">=")),
        value((|count| HitCount::From(count.saturating_add(1))) as Rule, tag(">")),
        value(HitCount::Every as Rule, tag("%")),
        value(HitCount::Only as Rule, alt((tag("=="), tag("="), success("")))),
    ));
    let (rule, count) = whole(text.trim(), (rule, preceded(space0, u64)))?;
    Some(rule(count)).filter(|it| !matches!(it, HitCount::Every(0) | HitCount::Only(0)))
}

/// Text with expressions in braces. `{{` is a brace.
pub(crate) fn message(text: &str) -> Option<Vec<Piece<'_>>> {
    let piece = alt((
        value(Piece::Text("{"), tag("{{")),
        is_not("{").map(Piece::Text),
        delimited(char('{'), is_not("}"), char('}')).map(Piece::Expression),
    ));
    whole(text, many0(piece))
}

pub(crate) fn cast(text: &str) -> Option<Cast<'_>> {
    let kind = preceded((tag(" as "), space0), take_while1(is_in_name));
    let count = opt(delimited(char('['), u16, char(']')));
    let (address, kind, count) = whole(text, (take_until1(" as "), kind, count))?;
    Some(Cast { address, kind, count })
}

/// The names and numbers of a statement, and each sign between them, without its comment.
pub(crate) fn tokens(statement: &str) -> Vec<&str> {
    let sign = nom::bytes::complete::take(1_usize);
    let tokens: IResult<_, _, ()> =
        many0(preceded(space0, alt((take_while1(is_in_name), sign)))).parse(statement);
    tokens.map_or(Vec::new(), |(_, all)| all.into_iter().take_while(|&it| it != ";").collect())
}

fn is_in_name(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || "_.".contains(sign) || !sign.is_ascii()
}

fn whole<'a, T>(text: &'a str, parser: impl Parser<&'a str, Output = T, Error = ()>) -> Option<T> {
    Some(all_consuming(parser).parse(text).ok()?.1)
}
