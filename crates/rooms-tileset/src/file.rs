//! A `tileset.ron` as serde reads it, with kinds that are still names.

use std::collections::BTreeMap;

use itertools::Itertools;
use ron_file::Document;
use rooms_level::{KindName, Kinds};
use serde::Deserialize;

use crate::{Covers, Look, Source};

/// Users store these, so a later key must have a default.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "TileSet")]
struct File {
    edge: usize,
    #[serde(default)]
    groups: BTreeMap<String, Vec<KindName>>,
    kinds: BTreeMap<KindName, Look>,
    #[serde(default)]
    figures: Covers,
}

pub(crate) fn read(document: &Document, kinds: &Kinds) -> Result<Source, ron_file::Error> {
    let File { edge, groups, kinds: looks, figures } = document.parse()?;
    let groups = groups.into_iter().map(|(group, names)| {
        let members = names.iter().map(|name| kinds.resolve(name, document, &["groups", &group]));
        members.try_collect().map(|members| (group.clone(), members))
    });
    let looks = looks
        .into_iter()
        .map(|(name, look)| kinds.resolve(&name, document, &["kinds"]).map(|kind| (kind, look)));
    Ok(Source { edge, groups: groups.try_collect()?, kinds: looks.try_collect()?, figures })
}
