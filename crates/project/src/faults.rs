//! Independent faults, shown in one run.

use miette::{Diagnostic, Report, Result};

#[derive(Debug, Diagnostic, thiserror::Error)]
#[error("the project has {} faults", faults.len())]
struct Faults {
    #[related]
    faults: Vec<Report>,
}

/// Every value, or else every error, in their order.
pub(crate) fn all<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let (values, mut faults): (Vec<T>, Vec<Report>) =
        itertools::Itertools::partition_result(results.into_iter());
    match faults.len() {
        0 => Ok(values),
        1 => Err(faults.remove(0)),
        _ => Err(Faults { faults }.into()),
    }
}
