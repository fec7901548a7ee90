//! The first line of a macro or a loop.

use super::callables::Callables;
use super::loops::Loop;
use super::macros::Signature;
use super::{Next, loops, macros};
use crate::dialect::{Directive, Fresh, MacroRules};
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::resolver::Label;
use crate::source::Span;
use crate::syntax::{Cursor, arguments};

/// What the first line of a block says.
pub(crate) struct Header {
    pub(crate) span: Span,
    /// `None` after an error. The body is still to be skipped.
    pub(crate) kind: Option<Kind>,
}

pub(crate) enum Kind {
    Macro(Signature),
    Loop(Loop),
}

impl Header {
    /// Which names of the body are new in each expansion.
    pub(crate) fn fresh(&self, rules: &MacroRules) -> Fresh {
        match &self.kind {
            Some(Kind::Macro(signature)) if signature.has_global_labels => Fresh::Nothing,
            Some(Kind::Macro(_)) => rules.fresh_in_macros,
            _ => rules.fresh_in_loops,
        }
    }
}

pub(crate) fn header(
    eval: &mut Evaluator,
    callables: &Callables,
    directive: Directive,
    label: Option<Label>,
    start: Span,
    cursor: &mut Cursor,
) -> Next {
    let kind = match directive {
        Directive::Macro => macros::signature(eval, callables, label, cursor).map(Kind::Macro),
        _ => loops::header(eval, directive, cursor).map(Kind::Loop),
    };
    let span = cursor.since(start.start);
    let kind = kind.map_err(|fault| eval.emitter.report(fault)).ok();
    if kind.is_none() {
        arguments::rest_of_statement(cursor, &eval.language);
    }
    Next::Block(Box::new(Header { span, kind }))
}
