//! The custom properties of a tile, an object or a map.

use std::collections::BTreeMap;

use itertools::Itertools;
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
        let mut all = Self::default();
        let wanted = properties.iter().filter(|(name, _)| !is_note(name));
        for (name, value) in wanted.sorted_by_key(|(name, _)| *name) {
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

/// A property that is only for the people who edit the map.
pub(crate) fn is_note(name: &str) -> bool {
    name.starts_with('_')
}

/// For each name that any of `rows` has, its value in each of them.
pub(crate) fn tables<'a>(
    rows: impl Iterator<Item = &'a Numbers> + Clone,
    of: &str,
) -> Result<Vec<(&'a str, Vec<u8>)>> {
    let names = rows.clone().flat_map(Numbers::keys).sorted().dedup().collect_vec();
    at_most(names.len(), limits::NUMBERS, &format!("properties of {of}"))?;
    let table = |name: &String| rows.clone().map(|it| it.get(name).map_or(0, |&it| it)).collect();
    Ok(names.into_iter().map(|name| (&**name, table(name))).collect())
}
