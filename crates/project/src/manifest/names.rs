//! Names that are safe where they end up: in the output folder, or in generated assembly.

use std::fmt;
use std::hash::Hash;
use std::ops::Deref;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::folder::slashed;
use crate::is_page;

/// Declares a string that has passed `check`, which gives its clean form or what is wrong with it.
macro_rules! checked_string {
    ($(#[$doc:meta])* $name:ident, $check:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(String);

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                $check(text).map(Self)
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

checked_string!(
    /// A path from the project's folder, with forward slashes.
    SourcePath,
    |text: String| Ok(slashed(&text))
);
checked_string!(
    /// A name that every system takes for one file in the output folder.
    FileName,
    file_name
);
checked_string!(
    /// A name that can be part of a label.
    Word,
    word
);

fn file_name(text: String) -> Result<String, String> {
    const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let stem = text.split('.').next().unwrap_or_default().to_lowercase();
    if let Some(bad) = text.chars().find(|&c| c.is_control() || r#"/\:*?"<>|"#.contains(c)) {
        Err(format!("this names a file in the output folder, so it cannot contain {bad:?}"))
    } else if stem.trim().is_empty() {
        Err("this names a file in the output folder, so it cannot be empty or start with a dot"
            .to_owned())
    } else if DEVICES[..4].contains(&&*stem)
        || stem
            .strip_suffix(|c: char| c.is_ascii_digit())
            .is_some_and(|stem| DEVICES[4..].contains(&stem))
    {
        Err(format!("`{stem}` is a device on Windows, and cannot name a file"))
    } else {
        Ok(text)
    }
}

fn word(text: String) -> Result<String, String> {
    let is_word = text.starts_with(|c: char| c.is_alphabetic())
        && text.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_word {
        Ok(text)
    } else {
        Err("this becomes a name in assembly: a letter, then letters, digits and `_`".to_owned())
    }
}

/// A file to write, whose extension says what it is.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct OutputName {
    pub(crate) file: FileName,
    pub(crate) format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Binary,
    IntelHex,
    Page,
    Loadable(tape::Output),
}

impl TryFrom<String> for OutputName {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let file = FileName::try_from(text)?;
        let format = match &*file.rsplit_once('.').unwrap_or_default().1.to_lowercase() {
            "bin" => Format::Binary,
            "hex" | "ihx" => Format::IntelHex,
            other if is_page(other) => Format::Page,
            _ => Format::Loadable(tape::Output::of_name(&file).ok_or_else(|| {
                format!(
                    "an output must end in .{}, .html, .bin or .hex",
                    tape::Output::EXTENSIONS.join(", .")
                )
            })?),
        };
        Ok(Self { file, format })
    }
}

/// A map in the order of the text.
#[derive(Debug, Deserialize)]
#[serde(transparent, bound = "K: Deserialize<'de> + Eq + Hash, V: Deserialize<'de>")]
pub struct Named<K, V>(IndexMap<K, V>);

impl<K, V> Default for Named<K, V> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<K, V> Deref for Named<K, V> {
    type Target = IndexMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<K: Deref<Target = str>, V> Named<K, V> {
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.keys().map(|name| &**name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|candidate| candidate == name)
    }
}
