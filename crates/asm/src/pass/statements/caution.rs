//! What is refused while a source may have been written for another assembler.

use super::skimming::Body;
use crate::Dialect;
use crate::dialect::{Directive, Glue, MacroRules};
use crate::fault::Fault;
use crate::names::Name;
use crate::pass::evaluator::Evaluator;
use crate::source::Span;
use crate::syntax::Cursor;
use crate::syntax::template::Template;

/// Reports a parameter that another assembler would also find in a string, a longer word or beside `&`.
pub(crate) fn refuse_foreign_parameters(
    eval: &mut Evaluator,
    body: &Body,
    parameters: &[Name],
    ours: &Template,
) {
    let names = &eval.namespace.symbols.names;
    let find = |word: &[u8], _| {
        parameters.iter().position(|&name| names.bytes(name).eq_ignore_ascii_case(word))
    };
    let eager = MacroRules { glue: Glue::EitherSide(b"&"), ..Dialect::As.rules(false).macros };
    let theirs = Template::new(body.text, body.start, &eval.language, &eager, find);
    eval.emitter.work += body.text.len() * parameters.len() / 4;
    if let Some(span) = theirs.first_hole_not_in(ours) {
        let ours = "only a whole word outside strings, or `{name}`, is replaced";
        eval.emitter.report(Fault::ambiguous(span, "whether this is a parameter", ours));
    }
}

/// Refuses the comments after which other assemblers lose a line or find a statement.
pub(crate) fn check_comment(eval: &mut Evaluator, comment: &[u8], start: u32) {
    let at = |offset: usize| Span { start: start + offset as u32, end: start + offset as u32 + 1 };
    const OURS: &str = "a comment ends with its line";
    if comment.ends_with(b"\\") {
        eval.emitter.report(Fault::ambiguous(
            at(comment.len() - 1),
            "a comment that ends in `\\`",
            OURS,
        ));
    }
    for bang in memchr::memchr_iter(b'!', comment) {
        let mut after = Cursor::new(&comment[bang + 1..], 0, false);
        let Some(word) = eval.lexer().word(&mut after) else { continue };
        let meaning = eval.language.meaning(word.folded);
        let is_data = matches!(meaning.directive, Some(Directive::Data(_) | Directive::Reserve));
        let operands =
            after.rest().split(|&byte| byte == b'!' || byte == b';').next().unwrap_or_default();
        let is_prose = |item: &[u8]| item.trim_ascii().iter().any(u8::is_ascii_whitespace);
        if (meaning.intel.is_some() || is_data)
            && !operands.split(|&byte| byte == b',').any(is_prose)
        {
            return eval.emitter.report(Fault::ambiguous(
                at(bang),
                "a statement after `!` in a comment",
                OURS,
            ));
        }
    }
}
