mod kinds;
mod merge;
mod ours;
mod pack;
mod plan;
mod random;
mod source;
mod unpacker;

use rooms_level::{Errors, Kinds, Level, Source};

/// Reads a level that has only built-in kinds.
fn parse(text: impl AsRef<[u8]>) -> Result<Level, Errors> {
    Source::parse("level.ron", text, &Kinds::default()).map(|source| source.level)
}

fn to_ron(level: &Level) -> String {
    rooms_level::to_ron(level, &Kinds::default())
}
