//! Names for addresses.

/// The routines of a program. Each reaches from its label up to the next one.
#[derive(Clone, Debug, Default)]
pub struct Symbols(Vec<(u16, String)>);

impl<Name: Into<String>> FromIterator<(Name, u16)> for Symbols {
    /// Of several names for one address, the first is kept.
    fn from_iter<I: IntoIterator<Item = (Name, u16)>>(labels: I) -> Self {
        let mut labels: Vec<_> = labels.into_iter().map(|(name, at)| (at, name.into())).collect();
        labels.sort_by_key(|&(address, _)| address);
        labels.dedup_by_key(|&mut (address, _)| address);
        Self(labels)
    }
}

impl Symbols {
    /// The routine in which `address` lies, and where it starts.
    pub fn containing(&self, address: u16) -> Option<(&str, u16)> {
        let (start, name) = self.0[..self.0.partition_point(|it| it.0 <= address)].last()?;
        Some((name, *start))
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
