//! An expression on its own, whose names the caller knows.

use std::rc::Rc;

use super::{Pass, Session};
use crate::expression::{Node, Unknown, evaluate};
use crate::fault::{Fault, Outcome};
use crate::files::File;
use crate::symbols::shown;
use crate::syntax::Cursor;

impl<'a> Pass<'a> {
    pub(crate) fn evaluate(
        text: &str,
        mut session: Session<'a>,
        symbol: &mut dyn FnMut(&str) -> Option<i64>,
    ) -> Outcome<i64> {
        session.declared_native = true;
        let mut pass = Self::new(session);
        let file = Rc::new(File { path: String::new(), bytes: text.into() });
        let start = pass.object.sources.add_file(&file, None);
        let mut cursor = Cursor::new(&file.bytes, start, false);
        Self::check_lines(&file.bytes, start)?;
        let operand = pass.expression(&mut cursor)?;
        if !cursor.rest().is_empty() {
            return Err(cursor.expected("an operator"));
        }
        let (expr, names, mut last) =
            (pass.pin(operand), &pass.session.symbols.names, String::new());
        let leaf = |node| {
            let Node::Symbol { name, .. } = node else { return None };
            last = shown(names, name);
            symbol(&names.text(name))
        };
        match evaluate(&pass.object.nodes[expr.nodes()], &mut Vec::new(), leaf) {
            Ok(value) => Ok(value),
            Err(Unknown::Leaf) => Err(Fault::at(expr.span, format!("`{last}` is not defined"))),
            Err(Unknown::Trouble(trouble)) => Err(trouble.at(expr.span)),
        }
    }
}
