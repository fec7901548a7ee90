use miette::Result;

use super::Bench;

pub(super) fn run(_: &Bench) -> Result<()> {
    Ok(())
}
