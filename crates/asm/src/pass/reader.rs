//! The loop over the statements of a file or an expansion.

use super::{Exit, Next, Pass, too_long};
use crate::dialect::Quirk;
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::object::Row;
use crate::source::Span;
use crate::syntax::{Cursor, arguments};

impl Pass<'_> {
    /// Reads statements up to the end of a file or an expansion.
    pub(super) fn read(&mut self, cursor: &mut Cursor) -> Exit {
        while !cursor.rest().is_empty() && !self.stopped() {
            let (start, rows) = (*cursor, self.object.rows.len());
            if self.session.options.lines {
                self.start_row(start);
            }
            let next = self.checked_statement(start, cursor);
            let length = (cursor.position() - start.position()) as usize;
            let work = (limits::STATEMENT_WORK + length) * (1 + self.scopes.search_work());
            if let Err(fault) = self.spend(work, cursor.since(start.position())) {
                self.object.report(fault);
            }
            if self.object.rows.len() == rows + 1 {
                self.end_row();
            }
            match next {
                Next::Continue => cursor.step_over_terminator(),
                Next::SkipBranch => self.skip_branch(cursor),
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
        let faults = self.object.faults.len();
        let result = if self.language.has(Quirk::TextDefines) && self.defines.are_in_use() {
            self.statement_with_defines(cursor)
        } else {
            self.statement(cursor)
        };
        let next = match result {
            Ok(next) if self.language.at_end(cursor) => next,
            Ok(next) => {
                if self.object.faults.len() == faults {
                    self.report(self.explained(cursor.expected("the end of the statement"), start));
                }
                arguments::rest_of_statement(cursor, &self.language);
                next
            }
            Err(fault) => {
                self.report(self.explained(fault, start));
                *cursor = start;
                arguments::rest_of_statement(cursor, &self.language);
                Next::Continue
            }
        };
        let position = cursor.position();
        if let Some(comment) = self.language.comment(cursor)
            && self.language.rules.cautious
        {
            self.check_comment(comment, position);
        }
        next
    }

    /// Runs `read` on text that was included or expanded at `call`.
    pub(super) fn nested(
        &mut self,
        call: Span,
        read: impl FnOnce(&mut Self) -> Outcome<Exit>,
    ) -> Outcome<Exit> {
        if self.nesting == limits::NESTING {
            let message =
                format!("includes, macros and loops nest more than {} deep", limits::NESTING);
            let help = "something here includes or calls itself without end";
            return Err(Fault::at(call, message).with_help(help).fatal());
        }
        let outer = std::mem::replace(&mut self.outer_conditionals, self.conditionals.len());
        self.nesting += 1;
        let exit = read(self);
        self.nesting -= 1;
        self.close_conditionals(matches!(exit, Ok(Exit::Finished)) && !self.stopped());
        self.outer_conditionals = outer;
        exit
    }

    /// Refuses a line of `text` that is too long. The work of a statement is only counted after it.
    pub(super) fn check_lines(text: &[u8], start: u32) -> Outcome {
        let mut at = 0;
        while let Some(window) = text.get(at..=at + limits::LINE) {
            let span = Span { start: start + at as u32, end: start + at as u32 + 1 };
            let end = memchr::memrchr2(b'\n', b'\r', window);
            at += 1 + end.ok_or_else(|| too_long(span, "line", limits::LINE).fatal())?;
        }
        Ok(())
    }

    fn start_row(&mut self, mut cursor: Cursor) {
        let start = cursor;
        arguments::rest_of_statement(&mut cursor, &self.language);
        self.language.comment(&mut cursor);
        let indent: &[u8] = if start.in_first_column() { b"" } else { b"\t" };
        let text = [indent, cursor.text_since(start)].concat().into();
        let (span, place) = (cursor.since(start.position()), self.place());
        self.session.work += 2 * limits::RECORD_WORK + self.nesting * limits::STATEMENT_WORK / 2;
        self.object.rows.push(Row { span, text, place, size: 0, is_code: false });
    }

    fn end_row(&mut self) {
        let (place, section) = (self.place(), &self.object.sections[self.position.section]);
        let Some(row) = self.object.rows.last_mut() else { return };
        if row.place.section != place.section {
            row.place = place;
        }
        row.size = (place.offset - row.place.offset) as usize;
        row.is_code = row.size > 0
            && section.last_instruction.is_some_and(|it| it.end == place.offset as usize);
    }
}
