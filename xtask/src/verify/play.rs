//! Holds the imported game to the recordings of the original.

use std::path::Path;

use miette::Result;

use crate::tool::{self, Tool};

/// The recordings over which the original's times are known.
const TIMED: [&str; 2] = ["random", "duels"];

pub(super) fn check(tool: &Tool, project: &Path, data: &Path) -> Result<()> {
    let source = data.join("apple2").join("Source");
    if !source.is_dir() {
        println!("The recordings were NOT replayed: the game needs {}.", source.display());
        return Ok(());
    }
    let recordings = data.join("apple2-play");
    tool::run(tool.command(["replay", "-C"]).arg(project).arg(&recordings))?;
    let timed = TIMED.map(|folder| recordings.join(folder));
    tool::run(tool.command(["replay", "--times", "-C"]).arg(project).args(timed))
}
