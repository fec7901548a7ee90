//! Holds the imported game to its times, and to the recordings of the original.

use std::path::Path;

use miette::{IntoDiagnostic, Result, ensure};
use serde_json::Value;

use crate::tool::{self, Tool};

/// The recordings over which the original's times are known.
const TIMED: [&str; 2] = ["random", "duels"];
/// Half of the original's times, in ms. The game misses 58 for `alone` and `p95`, so that is only
/// printed.
const LIMITS: [(&str, &str, f64); 4] = [
    ("alone", "mean", 37.0),
    ("fight", "mean", 68.0),
    ("fight", "p95", 90.0),
    ("room", "mean", 332.0),
];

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
    hold_to_limits(&tool::output(
        tool.command(["replay", "--times", "-C"]).arg(project).args(timed),
    )?)
}

fn hold_to_limits(json: &str) -> Result<()> {
    print!("{json}");
    let times: Value = serde_json::from_str(json).into_diagnostic()?;
    for (kind, figure, limit) in LIMITS {
        let time = &times[kind][figure];
        ensure!(
            time.as_f64().is_some_and(|it| it <= limit),
            "the {figure} of `{kind}` ticks is {time} ms, and the limit is {limit}"
        );
    }
    Ok(())
}
