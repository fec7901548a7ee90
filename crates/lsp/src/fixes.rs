//! Quick fixes: the assembler's "did you mean" as an edit.

use std::ops::RangeInclusive;

use lsp_types::TextEdit;

use crate::unit::Unit;

/// For the errors in `lines` of `file`, which count from 0.
pub(crate) fn of(unit: &Unit, file: &str, lines: RangeInclusive<u32>) -> Vec<TextEdit> {
    let fix = |diagnostic: &asm::Diagnostic| {
        let location = diagnostic.location.as_ref().filter(|it| it.file == file)?;
        let (suggestion, written, range) =
            (diagnostic.suggestion()?, unit.text(location), unit.range(location));
        // The message quotes the slip in full. In a macro's body it may not be what is written.
        let owner = diagnostic
            .message
            .split('`')
            .skip(1)
            .step_by(2)
            .find_map(|it| it.strip_suffix(&*written))?;
        let new = suggestion.strip_prefix(owner).unwrap_or(suggestion);
        lines.contains(&range.start.line).then(|| TextEdit::new(range, new.to_owned()))
    };
    let mut fixes = Vec::from_iter(unit.analysis.diagnostics.iter().filter_map(fix));
    fixes.dedup();
    fixes
}
