//! `LEVELS.DAT`, the archive in which the DOS game and its mods keep their levels.
//!
//! It starts with the offset of its index. The index is a count, then the id, offset and size of
//! each resource. A resource is a checksum, which the game ignores, and then its bytes.

use std::collections::BTreeMap;

use nom::Parser;
use nom::multi::length_count;
use nom::number::complete::{le_u16, le_u32};

/// The id of level 0.
pub(crate) const FIRST_LEVEL_ID: u16 = 2000;

/// The levels of an archive by their numbers, or `None` if it is no archive.
pub(crate) fn levels(archive: &[u8]) -> Option<BTreeMap<u8, &[u8]>> {
    let (_, index) = le_u32::<_, ()>(archive).ok()?;
    let entry = (le_u16::<_, ()>, le_u32, le_u16);
    let (_, entries) = length_count(le_u16, entry).parse(archive.get(index as usize..)?).ok()?;
    let levels = entries.into_iter().filter_map(|(id, offset, size)| {
        let number = u8::try_from(id.checked_sub(FIRST_LEVEL_ID)?).ok()?;
        let resource = archive.get(offset as usize..).and_then(|it| it.get(1..=size.into()));
        Some(resource.map(|bytes| (number, bytes)))
    });
    levels.collect()
}
