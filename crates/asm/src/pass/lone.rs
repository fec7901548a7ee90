//! An expression on its own, whose names the caller knows.

use std::rc::Rc;

use super::Session;
use super::evaluator::emitter::check_lines;
use crate::expression::{Node, Unknown, evaluate};
use crate::fault::{Fault, Outcome};
use crate::files::File;
use crate::symbols::shown;
use crate::syntax::Cursor;

pub(crate) fn lone_value(
    text: &str,
    mut session: Session,
    symbol: &mut dyn FnMut(&str) -> Option<i64>,
) -> Outcome<i64> {
    session.declare_native();
    let mut eval = session.start_pass();
    let file = Rc::new(File { path: String::new(), bytes: text.into() });
    let start = eval.emitter.object.sources.add_file(&file, None);
    let mut cursor = Cursor::new(&file.bytes, start, false);
    check_lines(&file.bytes, start)?;
    let operand = eval.expression(&mut cursor)?;
    if !cursor.rest().is_empty() {
        return Err(cursor.expected("an operator"));
    }
    let (expr, names, mut last) =
        (eval.emitter.pin(operand), &eval.namespace.symbols.names, String::new());
    let leaf = |node| {
        let Node::Symbol { name, .. } = node else { return None };
        last = shown(names, name);
        symbol(&names.text(name))
    };
    match evaluate(&eval.emitter.object.nodes[expr.nodes()], &mut Vec::new(), leaf) {
        Ok(value) => Ok(value),
        Err(Unknown::Leaf) => Err(Fault::at(expr.span, format!("`{last}` is not defined"))),
        Err(Unknown::Trouble(trouble)) => Err(trouble.at(expr.span)),
    }
}
