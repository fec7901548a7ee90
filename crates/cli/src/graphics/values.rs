//! The values that the options of `pmd85 gfx` take.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gfx::{BookChoice, Clashes, Format, Origin, Rect};
use itertools::Itertools;

/// The formats of plain video bytes come last.
const FORMATS: [(&str, Format); 8] = [
    ("sprites", Format::Sprites),
    ("compact", Format::Compact),
    ("background", Format::Background),
    ("bitmap", Format::Bitmap),
    ("brightness", Format::Brightness),
    ("greys", Format::Greys),
    ("rgb", Format::Rgb),
    ("colorace", Format::ColorAce),
];

pub(super) fn format() -> impl TypedValueParser<Value = Format> {
    one_of(&FORMATS)
}

pub(super) fn bitmap_format() -> impl TypedValueParser<Value = Format> {
    one_of(&FORMATS[3..])
}

pub(super) fn book() -> impl TypedValueParser<Value = BookChoice> {
    use BookChoice::{Auto, Fitted, Outlined};
    one_of(&[("auto", Auto), ("outlined", Outlined), ("fitted", Fitted)])
}

pub(super) fn clashes() -> impl TypedValueParser<Value = Clashes> {
    one_of(&[("refuse", Clashes::Refuse), ("nearest", Clashes::Nearest)])
}

fn one_of<T: Copy + Send + Sync>(values: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&(name, _)| name)).map(|chosen| {
        values.iter().find(|&&(name, _)| name == chosen).expect("clap checked the name").1
    })
}

pub(super) fn size(text: &str) -> Result<(usize, usize), &'static str> {
    numbers(text, 'x').map(|[width, height]| (width, height)).ok_or("expected a size such as 24x48")
}

pub(super) fn origin(text: &str) -> Result<Origin, &'static str> {
    Ok(match text {
        "top-left" => Origin::TopLeft,
        "centre" => Origin::Centre,
        "bottom-left" => Origin::BottomLeft,
        "bottom-centre" => Origin::BottomCentre,
        _ => numbers(text, ',')
            .map(|[x, y]| Origin::At(x, y))
            .ok_or("expected X,Y or top-left, centre, bottom-left or bottom-centre")?,
    })
}

pub(super) fn rectangle(text: &str) -> Result<(String, Rect), &'static str> {
    named(text, |rest| numbers(rest, ',').map(|[x, y, width, height]| Rect { x, y, width, height }))
        .ok_or("expected a name and four numbers, such as head=0,0,12,8")
}

pub(super) fn weight(text: &str) -> Result<(String, u32), &'static str> {
    named(text, |rest| rest.parse().ok()).ok_or("expected a name and a number, such as wall=40")
}

fn named<T>(text: &str, value: impl Fn(&str) -> Option<T>) -> Option<(String, T)> {
    let (name, rest) = text.rsplit_once('=')?;
    Some((name.to_owned(), value(rest)?))
}

fn numbers<T: std::str::FromStr, const N: usize>(text: &str, separator: char) -> Option<[T; N]> {
    let numbers: Vec<T> = text.split(separator).map(|it| it.trim().parse()).try_collect().ok()?;
    numbers.try_into().ok()
}
