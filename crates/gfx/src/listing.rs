//! Lists in messages.

use std::fmt::Display;

use itertools::Itertools;

const SHOWN: usize = 12;

/// The first few `items`, and how many more there are.
pub(crate) fn some_of(mut items: impl Iterator<Item = impl Display>) -> String {
    let shown = items.by_ref().take(SHOWN).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
