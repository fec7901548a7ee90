//! The name of a kind in a file, which only the project's table can give a meaning.

use std::fmt;

use serde::de::{EnumAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A bare word such as `Gate`. [`Kinds::resolve`](super::Kinds::resolve) finds its kind.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct KindName(pub String);

/// As in a file.
impl fmt::Debug for KindName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for KindName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_enum("Kind", &[], AnyVariant)
    }
}

struct AnyVariant;

impl<'de> Visitor<'de> for AnyVariant {
    type Value = KindName;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a kind of tile")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, access: A) -> Result<KindName, A::Error> {
        #[derive(Deserialize)]
        #[serde(field_identifier)]
        enum Word {
            Any(String),
        }
        let (Word::Any(name), variant) = access.variant()?;
        variant.unit_variant().map(|()| KindName(name))
    }
}
