//! Every check that a change must pass. `.ci/run` and the GitHub workflow both call this.

use miette::Result;

use crate::tool::{self, Tool, cargo};
use crate::{verify, wasm, web};

pub(crate) fn run() -> Result<()> {
    wasm::ensure_fresh()?;
    tool::run(&mut cargo(["fmt", "--all", "--check"]))?;
    tool::run(&mut cargo(["clippy", "--workspace", "--all-targets", "--", "--deny", "warnings"]))?;
    tool::run(&mut cargo(["test", "--workspace"]))?;
    let pmd85 = Tool::build()?;
    for verb in ["test", "check"] {
        tool::run(pmd85.command([verb, "-C"]).arg(tool::root()))?;
    }
    web::check(&pmd85)?;

    tool::npm(crate::dist::EXTENSION, &["lint", "types", "package"], &pmd85)?;

    let original = verify::Options::default();
    if original.data.is_dir() {
        verify::run(&original)
    } else {
        println!(
            "Not verified against the original game: there is no {}.",
            original.data.display()
        );
        Ok(())
    }
}
