//! The custom properties of a tile, an object or a map.

use std::collections::BTreeMap;

use itertools::{Either, Itertools};
use miette::{Result, bail};
use tiled::PropertyValue;

use crate::limits::{self, at_most};

/// What is not listed is false or 0.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Properties {
    pub(crate) flags: BTreeMap<String, bool>,
    pub(crate) numbers: BTreeMap<String, u8>,
}

impl Properties {
    pub(crate) fn read(properties: &tiled::Properties) -> Result<Self> {
        Self::of(wanted(properties))
    }

    /// Those of a map, which may also be strings.
    pub(crate) fn read_with_texts(properties: &tiled::Properties) -> Result<(Numbers, Texts)> {
        let (texts, others): (Texts, Vec<_>) =
            wanted(properties).partition_map(|(name, value)| match value {
                PropertyValue::StringValue(text) => Either::Left((name.clone(), text.clone())),
                _ => Either::Right((name, value)),
            });
        for (name, text) in &texts {
            at_most(text.len(), limits::TEXT_BYTES, &format!("bytes in the property `{name}`"))?;
        }
        Ok((Self::of(others.into_iter())?.into_numbers(), texts))
    }

    fn of<'a>(properties: impl Iterator<Item = (&'a String, &'a PropertyValue)>) -> Result<Self> {
        let mut all = Self::default();
        for (name, value) in properties {
            match *value {
                PropertyValue::BoolValue(on) => drop(all.flags.insert(name.clone(), on)),
                PropertyValue::IntValue(number @ -128..=255) => {
                    all.numbers.insert(name.clone(), number as u8);
                }
                PropertyValue::IntValue(number) => {
                    bail!("the property `{name}` is {number}, but a byte holds -128 to 255")
                }
                _ => bail!(
                    help = "change its type, or start its name with `_` to have it left out",
                    "the property `{name}` is neither a bool nor an int"
                ),
            }
        }
        Ok(all)
    }

    /// Lays `upper` over these: its numbers replace them, and the flags of both hold.
    pub(crate) fn cover(&mut self, upper: Self) {
        for (name, on) in upper.flags {
            *self.flags.entry(name).or_default() |= on;
        }
        self.numbers.extend(upper.numbers);
    }

    /// All as numbers, with 1 for true.
    pub(crate) fn into_numbers(self) -> Numbers {
        self.flags.into_iter().map(|(name, on)| (name, on.into())).chain(self.numbers).collect()
    }
}

pub(crate) type Numbers = BTreeMap<String, u8>;
pub(crate) type Texts = BTreeMap<String, String>;

/// In the order of their names, without those that are only for the people who edit the map.
pub(crate) fn wanted(
    properties: &tiled::Properties,
) -> impl Iterator<Item = (&String, &PropertyValue)> {
    properties.iter().filter(|(name, _)| !name.starts_with('_')).sorted_by_key(|(name, _)| *name)
}

/// For what cannot hand its properties on to the program.
pub(crate) fn refuse_any(properties: &tiled::Properties) -> Result<()> {
    let Some((name, _)) = wanted(properties).next() else { return Ok(()) };
    bail!(
        help = "give it to tiles, objects or the map, or start its name with `_`",
        "its property `{name}` cannot be converted"
    )
}

/// For each name that any of `rows` has, its value in each of them.
pub(crate) fn tables<'a, T: Clone + Default + 'a>(
    rows: impl Iterator<Item = &'a BTreeMap<String, T>> + Clone,
    of: &str,
) -> Result<Vec<(&'a str, Vec<T>)>> {
    let names = rows.clone().flat_map(BTreeMap::keys).sorted().dedup().collect_vec();
    at_most(names.len(), limits::NUMBERS, &format!("properties of {of}"))?;
    let table =
        |name: &String| rows.clone().map(|it| it.get(name).cloned().unwrap_or_default()).collect();
    Ok(names.into_iter().map(|name| (&**name, table(name))).collect())
}
