//! Holds the imported game to its times, and to the recordings of the original.

use std::path::Path;

use miette::Result;

use crate::tool::{self, Tool};

/// The recordings over which the original's times are known.
const TIMED: [&str; 2] = ["random", "duels"];

pub(super) fn check(tool: &Tool, project: &Path, data: &Path) -> Result<()> {
    let source = data.join("apple2").join("Source");
    if !source.is_dir() {
        println!(
            "The game was NOT timed, replayed or held to `characters`: it needs {}.",
            source.display()
        );
        return Ok(());
    }
    let figure_times = tool::root().join("xtask/src/verify/figure_times.ron");
    tool::run(tool.command(["test", "-C"]).arg(project).arg(figure_times))?;
    let recordings = data.join("apple2-play");
    tool::run(tool.command(["replay", "-C"]).arg(project).arg(&recordings))?;
    let timed = TIMED.map(|folder| recordings.join(folder));
    tool::run(tool.command(["replay", "--times", "-C"]).arg(project).args(timed))
}
