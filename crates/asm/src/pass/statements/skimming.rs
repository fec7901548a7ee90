//! Passing over statements without running them: false branches, and the bodies of macros and loops.

use super::heads::Heads;
use crate::dialect::{Directive, Fresh, Labels, Quirk};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::pass::evaluator::lexer::Word;
use crate::source::Span;
use crate::syntax::{Cursor, arguments, is_blank};

pub(crate) struct Body<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) start: u32,
    /// The names that each expansion gets anew.
    pub(crate) fresh: Vec<Vec<u8>>,
}

/// What can be told of a statement without understanding it.
pub(crate) struct Skimmed<'a> {
    label: &'a [u8],
    pub(crate) directive: Option<Directive>,
    pub(crate) operation: Cursor<'a>,
    pub(crate) operands: Cursor<'a>,
}

impl Heads<'_> {
    /// Passes over the statement after the one at whose end `cursor` stands.
    fn skim<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<Skimmed<'t>> {
        cursor.step_over_terminator();
        if cursor.rest().is_empty() {
            return None;
        }
        self.lexer().skip_comment_line(cursor);
        let statement = self.skim_head(cursor);
        arguments::rest_of_statement(cursor, self.language);
        self.language.comment(cursor);
        self.emitter.work +=
            limits::STATEMENT_WORK + (cursor.position() - statement.operation.position()) as usize;
        Some(statement)
    }

    /// Finds the label and the directive, even where a parameter is glued into the label.
    pub(crate) fn skim_head<'t>(&mut self, cursor: &mut Cursor<'t>) -> Skimmed<'t> {
        let (start, first_column) = (*cursor, cursor.in_first_column());
        let alphabet = self.language.alphabet();
        let ends_token = |&byte: &u8| {
            is_blank(byte) || alphabet.ends_statement(byte) || b":='\"".contains(&byte)
        };
        let token = cursor
            .advance(cursor.rest().iter().position(ends_token).unwrap_or(cursor.rest().len()));
        let is_label = match token.first() {
            None => false,
            Some(_)
                if cursor.peek() == b':'
                    && self.language.rules.names.labels != Labels::InFirstColumn =>
            {
                true
            }
            Some(_) => {
                let mut after = start;
                match self.lexer().word(&mut after) {
                    Some(word) => self.is_label(word, first_column, &after),
                    None => {
                        first_column
                            || token[0] == b'>'
                            || self.language.rules.names.labels == Labels::WithColonOrUnknown
                            || token.contains(&b'&')
                    }
                }
            }
        };
        if !is_label {
            *cursor = start;
        } else if !cursor.rest().starts_with(b":=")
            && cursor.eat(b':')
            && self.language.has(Quirk::DoubleColon)
        {
            cursor.eat(b':');
        }
        let operation = *cursor;
        if self.language.has(Quirk::BangSkipsMacros) {
            cursor.eat(b'!');
        }
        let directive = self
            .lexer()
            .operation_word(cursor)
            .and_then(|word: Word| self.language.meaning(word.folded).directive);
        Skimmed {
            label: if is_label { token } else { &[] },
            directive,
            operation,
            operands: *cursor,
        }
    }

    /// Whether a statement other than `end` follows the one at whose end `cursor` stands.
    pub(crate) fn has_more(&mut self, mut cursor: Cursor) -> bool {
        self.language.comment(&mut cursor);
        while let Some(statement) = self.skim(&mut cursor) {
            if !self.language.at_end(&statement.operation) {
                return statement.directive != Some(Directive::End);
            }
        }
        false
    }

    /// Moves on to the next branch or the end of the innermost conditional.
    pub(crate) fn skip_branch(&mut self, cursor: &mut Cursor) {
        let mut depth = 0;
        while let Some(statement) = self.skim(cursor) {
            match statement.directive {
                Some(Directive::If(_) | Directive::Switch) => depth += 1,
                Some(Directive::EndIf) if depth > 0 => depth -= 1,
                Some(Directive::EndIf | Directive::Else | Directive::ElseIf | Directive::Case)
                    if depth == 0 =>
                {
                    *cursor = statement.operation;
                    return;
                }
                _ => {}
            }
        }
    }

    pub(crate) fn body<'t>(
        &mut self,
        header: Span,
        rule: Fresh,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<Body<'t>> {
        let (first, mut depth, mut fresh) = (*cursor, 0, Vec::new());
        while let Some(mut statement) = self.skim(cursor) {
            if depth == 0 && self.is_fresh(&statement, rule) {
                self.emitter.spend(limits::RECORD_WORK, header)?;
                fresh.push(statement.label.to_vec());
            }
            match statement.directive {
                Some(directive) if directive.opens_block() => depth += 1,
                Some(Directive::EndBlock) if depth > 0 => depth -= 1,
                Some(Directive::EndBlock) => {
                    let length = (statement.operation.position() - first.position()) as usize;
                    return Ok(Body {
                        text: &first.rest()[..length],
                        start: first.position(),
                        fresh,
                    });
                }
                Some(Directive::Local) if depth == 0 => {
                    let names = arguments::arguments(&mut statement.operands, self.language)?;
                    self.emitter.spend(names.len() * limits::RECORD_WORK, header)?;
                    fresh.extend(names.into_iter().map(|name| name.text.into_owned()));
                }
                _ => {}
            }
        }
        Err(Fault::at(header, "this block has no `endm`").fatal())
    }

    fn is_fresh(&self, statement: &Skimmed, rule: Fresh) -> bool {
        let is_label = !statement.directive.is_some_and(Directive::takes_name);
        let is_name = statement
            .label
            .first()
            .is_some_and(|&first| self.language.alphabet().starts_name(first));
        match rule {
            Fresh::Nothing => false,
            Fresh::LocalLabels => is_label && self.language.is_local(statement.label),
            Fresh::LocalSymbols => self.language.is_local(statement.label),
            Fresh::Labels => is_label && (is_name || self.language.is_local(statement.label)),
        }
    }
}
