//! Independent faults, shown in one run.

use itertools::Itertools;
use miette::{Diagnostic, Report, Result};

const MOST_SHOWN: usize = 20;

#[derive(Debug, Diagnostic, thiserror::Error)]
#[error("the project has {count} faults")]
struct Faults {
    count: usize,
    #[related]
    first: Vec<Report>,
}

/// Every value, or else the errors, in their order.
pub fn all<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let (values, mut faults): (Vec<T>, Vec<Report>) = results.into_iter().partition_result();
    match faults.len() {
        0 => Ok(values),
        1 => Err(faults.remove(0)),
        count => {
            faults.truncate(MOST_SHOWN);
            Err(Faults { count, first: faults }.into())
        }
    }
}
