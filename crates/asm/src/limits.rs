//! Where the assembler gives up. The manual states each of these.

/// Bytes of one source or binary file.
pub(crate) const FILE_SIZE: usize = 32 << 20;
/// Bytes of one line, in a file or in an expansion.
pub(crate) const LINE: usize = 1 << 20;
/// Bytes of a name that is defined, and of the full name of a scope.
pub(crate) const NAME: usize = 1_000;
/// Includes, macro calls and loops inside one another.
pub(crate) const NESTING: usize = 256;
/// Brackets and prefix operators inside one another.
pub(crate) const BRACKETS: u16 = 200;
/// Operands and operators of one expression whose value is not known yet.
pub(crate) const TERMS: usize = 10_000;
/// Bytes of one string.
pub(crate) const TEXT: usize = 1 << 16;
/// How often the text of one define or argument may bring in another.
pub(crate) const SUBSTITUTIONS: usize = 32;
pub(crate) const REPEATS: i64 = 1 << 20;
pub(crate) const PASSES: usize = 32;
pub(crate) const PARAMETERS: usize = 256;
pub(crate) const SCOPES: usize = 32;
/// Errors, warnings and printed messages, each.
pub(crate) const MESSAGES: usize = 100;
/// Bytes of one message. The rest is cut off.
pub(crate) const MESSAGE_SIZE: usize = 2_000;
pub(crate) const SECTIONS: usize = 10_000;
/// Of all regions together.
pub(crate) const RANGES: usize = 2_000;

/// The work of all passes together, in units of roughly one byte read or kept.
/// It bounds time and memory, and keeps every position within 32 bits.
pub(crate) const WORK: usize = 250_000_000;
/// The work of one statement, beyond its text.
pub(crate) const STATEMENT_WORK: usize = 32;
/// The work of one record that outlives its statement: a symbol, a patch, an expansion.
pub(crate) const RECORD_WORK: usize = 64;
/// The work of searching all folders in vain.
pub(crate) const MISSING_FILE_WORK: usize = 100_000;
/// The work of packing one byte, over the rounds of one linking.
pub(crate) const PACKING_WORK: usize = 256;
/// The work of adding up the clocks of a range that may be long.
pub(crate) const CLOCKS_WORK: usize = 20_000;
/// The work of comparing a word with all the keywords.
pub(crate) const SUGGESTION_WORK: usize = 20_000;
