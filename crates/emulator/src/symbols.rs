//! Names for addresses.

use std::collections::BTreeMap;

/// The routines of a program. Each reaches from its label up to the next label or end.
#[derive(Clone, Debug, Default)]
pub struct Symbols(BTreeMap<u16, Option<String>>);

impl<Name: Into<String>> FromIterator<(Name, u16)> for Symbols {
    /// Of several names for one address, the first is kept.
    fn from_iter<I: IntoIterator<Item = (Name, u16)>>(labels: I) -> Self {
        let mut symbols = Self::default();
        for (name, address) in labels {
            symbols.0.entry(address).or_insert_with(|| Some(name.into()));
        }
        symbols
    }
}

impl Symbols {
    /// Makes the routine before `address` end there.
    pub fn end_at(&mut self, address: u16) {
        self.0.entry(address).or_default();
    }

    /// The routine in which `address` lies, and where it starts.
    pub fn containing(&self, address: u16) -> Option<(&str, u16)> {
        let (&start, name) = self.0.range(..=address).next_back()?;
        Some((name.as_ref()?, start))
    }

    /// `name`, `name+5`, or the bare address.
    pub fn describe(&self, address: u16) -> String {
        match self.containing(address) {
            Some((name, start)) if start == address => name.to_owned(),
            Some((name, start)) => format!("{name}+{}", address - start),
            None => format!("{address:04X}h"),
        }
    }
}
