//! What needs Node.js and a browser: the checks of a web page, and its times.

use miette::Result;

use crate::tool::{self, Tool};

pub(crate) fn check(pmd85: &Tool) -> Result<()> {
    run(pmd85, &["lint", "types", "test"])
}

pub(crate) fn bench(pmd85: &Tool) -> Result<()> {
    run(pmd85, &["bench"])
}

fn run(pmd85: &Tool, scripts: &[&str]) -> Result<()> {
    tool::run(pmd85.command(["build", "-C"]).arg(tool::root()))?;
    tool::npm("crates/web-page", scripts, pmd85)
}
