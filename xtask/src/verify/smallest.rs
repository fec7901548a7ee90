//! Holds the imported art to the sizes that it must reach when no byte is spent on speed.

use std::fs;
use std::path::Path;

use miette::{Context, IntoDiagnostic, Result};

use crate::tool::{self, Tool};

const LIMITS: [(&str, usize); 4] = [
    ("bitmaps.dungeon", 3536),
    ("bitmaps.palace", 3536),
    ("background.dungeon", 5600),
    ("background.palace", 6200),
];

/// Takes the allowances out of an imported project's manifest, and all budgets but those above.
pub(super) fn check(tool: &Tool, project: &Path) -> Result<()> {
    let path = project.join("build/project.ron");
    let text = fs::read_to_string(&path).into_diagnostic()?;
    let (head, budgets) = text.split_once("budgets: {").context("the manifest has no budgets")?;
    let mut parts = head.split(", allowance: ");
    let mut manifest = parts.next().unwrap_or_default().to_owned();
    manifest.extend(parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit())));
    manifest += "budgets: {\n";
    for (name, limit) in LIMITS {
        let key = format!("\"{name}\":");
        let line = budgets.lines().find(|line| line.trim_start().starts_with(&key));
        let (_, measure) = line
            .and_then(|line| line.split_once("of:"))
            .with_context(|| format!("the manifest has no budget `{name}` on one line"))?;
        manifest += &format!("{key} (limit: {limit}, of:{measure}\n");
    }
    fs::write(path, manifest + "})\n").into_diagnostic()?;
    tool::run(tool.command(["check", "-C"]).arg(project))
}
