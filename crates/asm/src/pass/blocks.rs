//! Text that is passed over for now: the bodies of macros and loops, and false branches.

use super::labels::Label;
use super::loops::Loop;
use super::macros::Signature;
use super::{Next, Pass, Word};
use crate::dialect::{Directive, Fresh, Labels, Quirk};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::source::{Cause, Span};
use crate::symbols::GENERATED;
use crate::syntax::arguments::{self, Argument};
use crate::syntax::template::Template;
use crate::syntax::{Cursor, is_blank};

/// What the first line of a block says.
pub(super) struct Header {
    span: Span,
    /// `None` after an error. The body is still to be skipped.
    kind: Option<Kind>,
}

enum Kind {
    Macro(Signature),
    Loop(Loop),
}

pub(super) struct Body<'a> {
    pub(super) text: &'a [u8],
    pub(super) start: u32,
    /// The names that each expansion gets anew.
    pub(super) fresh: Vec<Vec<u8>>,
}

/// What can be told of a statement without understanding it.
pub(super) struct Skimmed<'a> {
    label: &'a [u8],
    pub(super) directive: Option<Directive>,
    pub(super) operation: Cursor<'a>,
    pub(super) operands: Cursor<'a>,
}

impl Pass<'_> {
    pub(super) fn open_block(
        &mut self,
        directive: Directive,
        label: Option<Label>,
        start: Span,
        cursor: &mut Cursor,
    ) -> Next {
        let kind = match directive {
            Directive::Macro => self.signature(label, cursor).map(Kind::Macro),
            _ => self.loop_header(directive, cursor).map(Kind::Loop),
        };
        let span = cursor.since(start.start);
        let kind = kind.map_err(|fault| self.report(fault)).ok();
        if kind.is_none() {
            arguments::rest_of_statement(cursor, &self.language);
        }
        Next::Block(Box::new(Header { span, kind }))
    }

    /// Takes the body of a block, and defines or runs it.
    pub(super) fn block(&mut self, header: Header, cursor: &mut Cursor) {
        let rules = &self.language.rules.macros;
        let fresh = match &header.kind {
            Some(Kind::Macro(signature)) if signature.has_global_labels => Fresh::Nothing,
            Some(Kind::Macro(_)) => rules.fresh_in_macros,
            _ => rules.fresh_in_loops,
        };
        let result = self.body(header.span, fresh, cursor).and_then(|body| match header.kind {
            Some(Kind::Macro(signature)) => self.define_macro(signature, body),
            Some(Kind::Loop(kind)) => self.run_loop(kind, header.span, body),
            None => Ok(()),
        });
        if let Err(fault) = result {
            self.report(fault);
        }
    }

    fn body<'t>(
        &mut self,
        header: Span,
        rule: Fresh,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<Body<'t>> {
        let (first, mut depth, mut fresh) = (*cursor, 0, Vec::new());
        while let Some(mut statement) = self.skim(cursor) {
            if depth == 0 && self.is_fresh(&statement, rule) {
                self.spend(limits::RECORD_WORK, header)?;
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
                    let names = arguments::arguments(&mut statement.operands, &self.language)?;
                    self.spend(names.len() * limits::RECORD_WORK, header)?;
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
            Fresh::LocalLabels => is_label && self.is_local(statement.label),
            Fresh::LocalSymbols => self.is_local(statement.label),
            Fresh::Labels => is_label && (is_name || self.is_local(statement.label)),
        }
    }

    /// Passes over the statement after the one at whose end `cursor` stands.
    pub(super) fn skim<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<Skimmed<'t>> {
        cursor.step_over_terminator();
        if cursor.rest().is_empty() {
            return None;
        }
        self.skip_comment_line(cursor);
        let statement = self.skim_head(cursor);
        arguments::rest_of_statement(cursor, &self.language);
        self.language.comment(cursor);
        self.session.work +=
            limits::STATEMENT_WORK + (cursor.position() - statement.operation.position()) as usize;
        Some(statement)
    }

    /// Finds the label and the directive, even where a parameter is glued into the label.
    pub(super) fn skim_head<'t>(&mut self, cursor: &mut Cursor<'t>) -> Skimmed<'t> {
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
                match self.word(&mut after) {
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
            .operation_word(cursor)
            .and_then(|word: Word| self.language.meaning(word.folded).directive);
        Skimmed {
            label: if is_label { token } else { &[] },
            directive,
            operation,
            operands: *cursor,
        }
    }

    /// Appends to `arguments` the spellings of the fresh names for one expansion.
    pub(super) fn add_fresh_names(&mut self, fresh: &[Vec<u8>], arguments: &mut Vec<Argument>) {
        self.expansions += 1;
        let unique = |name: &Vec<u8>| {
            [name, &[GENERATED][..], self.expansions.to_string().as_bytes()].concat()
        };
        arguments.extend(fresh.iter().map(unique).map(Argument::made));
    }

    /// The text of an expansion, and its position.
    pub(super) fn expand(
        &mut self,
        template: &Template,
        from: Option<u32>,
        arguments: &[Argument],
        call: (Span, Cause),
    ) -> Outcome<(Vec<u8>, u32)> {
        let (length, holes) = template.size(arguments);
        self.spend(
            length + limits::RECORD_WORK + (holes + arguments.len()) * limits::STATEMENT_WORK,
            call.0,
        )?;
        let mut text = Vec::with_capacity(length);
        let start = template.expand(from, arguments, call, &mut self.object.sources, &mut text);
        Self::check_lines(&text, start)?;
        Ok((text, start))
    }
}
