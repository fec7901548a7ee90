//! `define`: names that stand for text, wherever they occur.

use rustc_hash::FxHashMap;

use super::{Next, Pass};
use crate::dialect::{Directive, Quirk, Test};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::names::Name;
use crate::source::Cause;
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};
use crate::syntax::template::{Setting, Template};

/// How often the text of one define may bring in another.
const ROUNDS: usize = 32;

pub(super) type Defines = FxHashMap<Name, Argument<'static>>;

impl Pass<'_> {
    pub(super) fn define_text(&mut self, cursor: &mut Cursor) -> Outcome {
        let may_replace = cursor.touches_last_token() && cursor.eat(b'+');
        let word = self.expect_word(cursor, "a name")?;
        let text = Argument::made(arguments::rest_of_statement(cursor, &self.language));
        self.session.work += limits::RECORD_WORK;
        let name = self.name(word);
        match self.defines.insert(name, text) {
            Some(_) if !may_replace => {
                Err(Fault::at(word.span, format!("`{}` is defined twice", word.shown())))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn undefine_text(&mut self, cursor: &mut Cursor) -> Outcome {
        if cursor.eat(b'*') {
            self.defines.clear();
        } else {
            let name = self.expect_name(cursor, "a name")?;
            self.defines.remove(&name);
        }
        Ok(())
    }

    pub(super) fn has_define(&mut self, cursor: &mut Cursor) -> Outcome<bool> {
        let name = self.expect_name(cursor, "a name")?;
        Ok(self.defines.contains_key(&name))
    }

    /// Replaces the defines in the statement at `cursor`, and reads what results.
    pub(super) fn statement_with_defines(&mut self, cursor: &mut Cursor) -> Outcome<Next> {
        let (start, mut end) = (*cursor, *cursor);
        let directive = self.skim_head(&mut end).directive;
        let is_exempt = matches!(
            directive,
            Some(
                Directive::Define
                    | Directive::Undefine
                    | Directive::Macro
                    | Directive::If(Test::Defined(_))
            )
        );
        arguments::rest_of_statement(&mut end, &self.language);
        let replaced = if is_exempt || !self.language.has(Quirk::TextDefines) {
            None
        } else {
            self.replace_defines(start, end)?
        };
        let Some((text, position)) = replaced else { return self.statement(cursor) };
        *cursor = end;
        let mut inner = Cursor::new(&text, position, start.in_first_column());
        let next = self.statement(&mut inner)?;
        if !self.language.at_end(&inner) {
            self.report(inner.expected("the end of the statement"));
        }
        Ok(next)
    }

    fn replace_defines(&mut self, start: Cursor, end: Cursor) -> Outcome<Option<(Vec<u8>, u32)>> {
        let span = end.since(start.position());
        let mut replaced: Option<(Vec<u8>, u32)> = None;
        for _ in 0..ROUNDS {
            let (text, position) =
                replaced.as_ref().map_or((end.text_since(start), span.start), |it| (&it.0, it.1));
            let mut values = Vec::new();
            let find = |word: &[u8], setting| {
                let name = self
                    .session
                    .symbols
                    .names
                    .find(word, true)
                    .filter(|_| matches!(setting, Setting::Word | Setting::Part))?;
                let value = self.defines.get(&name)?;
                self.session.work += value.text.len() + limits::RECORD_WORK;
                values.push(if self.session.work < limits::WORK {
                    value.clone()
                } else {
                    Argument::default()
                });
                Some(values.len() - 1)
            };
            let template =
                Template::new(text, position, &self.language, &self.language.rules.macros, find);
            if !template.has_holes() {
                return Ok(replaced);
            }
            replaced = Some(self.expand(&template, None, &values, (span, Cause::Substitution))?);
        }
        Err(Fault::at(span, "a define here stands for itself"))
    }
}
