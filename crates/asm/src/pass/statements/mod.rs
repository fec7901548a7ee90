//! The families of statements. Each owns its state, and reads its operands through the evaluator.

pub(super) mod assignments;
pub(super) mod blocks;
pub(super) mod callables;
pub(super) mod caution;
pub(super) mod conditionals;
pub(super) mod data;
pub(super) mod defines;
pub(super) mod heads;
pub(super) mod includes;
pub(super) mod instructions;
pub(super) mod loops;
pub(super) mod macros;
pub(super) mod messages;
pub(super) mod outputs;
pub(super) mod position;
pub(super) mod rescan;
pub(super) mod sections;
pub(super) mod settings;
pub(super) mod skimming;
pub(super) mod structs;
pub(super) mod unknown;
pub(super) mod zilog;

use blocks::Header;

/// What the reader is to do after a statement.
pub(crate) enum Next {
    Continue,
    /// Go to the next branch of the innermost conditional.
    SkipBranch,
    /// Take the text up to the matching end as the body of this.
    Block(Box<Header>),
    Leave(Exit),
}

/// Why the reading of a file or an expansion ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Finished,
    Early,
    /// The macro is to go on from this position with its arguments shifted.
    Shift(u32),
}
