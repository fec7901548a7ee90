//! The loop over the statements of a file or an expansion.

use super::Pass;
use super::statements::{Exit, Next, caution, unknown};
use crate::dialect::{Directive, Quirk, Test};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::syntax::{Cursor, arguments};

impl Pass<'_> {
    /// Reads statements up to the end of a file or an expansion.
    pub(super) fn read(&mut self, cursor: &mut Cursor) -> Exit {
        while !cursor.rest().is_empty() && !self.stopped() {
            let (start, rows) = (*cursor, self.eval.emitter.object.rows.len());
            if self.session.options.lines {
                self.eval.emitter.start_row(&self.eval.language, start);
            }
            let next = self.checked_statement(start, cursor);
            let length = (cursor.position() - start.position()) as usize;
            let work =
                (limits::STATEMENT_WORK + length) * (1 + self.eval.namespace.scopes.search_work());
            if let Err(fault) = self.eval.emitter.spend(work, cursor.since(start.position())) {
                self.eval.emitter.object.report(fault);
            }
            if self.eval.emitter.object.rows.len() == rows + 1 {
                self.eval.emitter.end_row();
            }
            match next {
                Next::Continue => cursor.step_over_terminator(),
                Next::SkipBranch => self.heads().skip_branch(cursor),
                Next::Block(header) => self.block(*header, cursor),
                Next::Leave(Exit::Shift(_)) => return Exit::Shift(cursor.position()),
                Next::Leave(exit) => return exit,
            }
        }
        Exit::Finished
    }

    /// Reads one statement and its comment. After an error, the rest of it is skipped.
    #[inline(always)]
    fn checked_statement<'t>(&mut self, start: Cursor<'t>, cursor: &mut Cursor<'t>) -> Next {
        let faults = self.eval.emitter.object.faults.len();
        let result = if self.eval.language.has(Quirk::TextDefines) && self.defines.are_in_use() {
            self.statement_with_defines(cursor)
        } else {
            self.statement(cursor)
        };
        let next = match result {
            Ok(next) if self.eval.language.at_end(cursor) => next,
            Ok(next) => {
                if self.eval.emitter.object.faults.len() == faults {
                    self.report_in_statement(cursor.expected("the end of the statement"), start);
                }
                arguments::rest_of_statement(cursor, &self.eval.language);
                next
            }
            Err(fault) => {
                self.report_in_statement(fault, start);
                *cursor = start;
                arguments::rest_of_statement(cursor, &self.eval.language);
                Next::Continue
            }
        };
        let position = cursor.position();
        if let Some(comment) = self.eval.language.comment(cursor)
            && self.eval.language.rules.cautious
        {
            caution::check_comment(&mut self.eval, comment, position);
        }
        next
    }

    #[cold]
    fn report_in_statement(&mut self, fault: Fault, start: Cursor) {
        self.eval.emitter.report(unknown::explained(&self.eval.language, fault, start));
    }

    /// Replaces the defines in the statement at `cursor`, and reads what results.
    fn statement_with_defines(&mut self, cursor: &mut Cursor) -> Outcome<Next> {
        use Directive::{Define, DefineArray, If, Macro, Undefine};
        let (start, mut end) = (*cursor, *cursor);
        let directive = self.heads().skim_head(&mut end).directive;
        if let Some(Define | DefineArray | Undefine | Macro | If(Test::Defined(_))) = directive {
            return self.statement(cursor);
        }
        arguments::rest_of_statement(&mut end, &self.eval.language);
        let replaced = self.defines.replace(&mut self.eval, start, end)?;
        let Some((text, position)) = replaced else { return self.statement(cursor) };
        *cursor = end;
        let start = Cursor::new(&text, position, start.in_first_column());
        let mut inner = start;
        let next = self
            .statement(&mut inner)
            .map_err(|fault| unknown::explained(&self.eval.language, fault, start))?;
        if !self.eval.language.at_end(&inner) {
            self.report_in_statement(inner.expected("the end of the statement"), start);
        }
        Ok(next)
    }
}
