//! `if` and `switch`.

use super::expressions::{Purpose, Top};
use super::operands::Operand;
use super::{Next, Pass};
use crate::dialect::{Directive, Quirk, Test};
use crate::expression::Unary;
use crate::fault::{Fault, Outcome, number};
use crate::names::Name;
use crate::object::Place;
use crate::source::Span;
use crate::symbols::Recipe;
use crate::syntax::{Cursor, arguments};

pub(super) struct Conditional {
    span: Span,
    /// A branch has been chosen, or none will be.
    decided: bool,
    had_else: bool,
    selector: Option<Selector>,
    /// Where a block for one of two passes began. It must not write anything.
    pass_block: Option<Place>,
    /// The name that M80's `ifdef` found undefined.
    missed: Option<Name>,
}

#[derive(PartialEq)]
enum Selector {
    Number(i64),
    Text(Vec<u8>),
}

impl Pass<'_> {
    pub(super) fn open_conditional(
        &mut self,
        directive: Directive,
        span: Span,
        cursor: &mut Cursor,
    ) -> Next {
        let pass_block = (directive == Directive::If(Test::Pass)).then(|| self.place());
        self.conditionals.push(Conditional {
            span,
            decided: false,
            had_else: false,
            selector: None,
            pass_block,
            missed: None,
        });
        self.decide(directive, cursor)
    }

    pub(super) fn next_branch(
        &mut self,
        directive: Directive,
        span: Span,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        let is_else = directive == Directive::Else
            || self.language.at_end(cursor) && self.language.has(Quirk::BareElseIf);
        let open = self.innermost(span)?;
        if std::mem::replace(&mut open.had_else, is_else) {
            return Err(Fault::at(span, "this follows the last branch")
                .with_note(open.span, "of this conditional"));
        }
        if open.decided {
            arguments::rest_of_statement(cursor, &self.language);
            return Ok(Next::SkipBranch);
        }
        Ok(self.decide(if is_else { Directive::Else } else { directive }, cursor))
    }

    /// Takes the branch that starts here if its test holds. After an error, none is taken.
    fn decide(&mut self, directive: Directive, cursor: &mut Cursor) -> Next {
        let result = match directive {
            Directive::If(test) => self.test(test, cursor),
            Directive::ElseIf => self.condition(cursor),
            Directive::Switch => self.selector(cursor).map(|selector| {
                if let Some(open) = self.conditionals.last_mut() {
                    open.selector = Some(selector);
                }
                false
            }),
            Directive::Case => self.case(cursor),
            _ => Ok(true),
        };
        if let Some(open) = self.conditionals.last_mut() {
            open.decided = !matches!(result, Ok(false));
        }
        match result {
            Ok(true) => return Next::Continue,
            Ok(false) => {}
            Err(fault) => {
                self.report(fault);
                arguments::rest_of_statement(cursor, &self.language);
            }
        }
        Next::SkipBranch
    }

    pub(super) fn close_conditional(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        self.innermost(span)?;
        if self.language.has(Quirk::TextAfterEndIf) {
            // Old sources repeat the condition here.
            arguments::rest_of_statement(cursor, &self.language);
        }
        match self.conditionals.pop() {
            Some(Conditional { span, pass_block: Some(start), .. }) if start != self.place() => {
                Err(self.unsupported(span, "code or data for only one of two passes"))
            }
            Some(Conditional { span, missed: Some(name), .. })
                if !self.session.symbols[name].is_defined() =>
            {
                self.missed_names.push((name, span));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// In its second pass M80 would find such a name, and take the other branch.
    pub(super) fn name_defined_too_late(&self) -> Option<Fault> {
        let &(_, span) =
            self.missed_names.iter().find(|&&(name, _)| self.session.symbols[name].is_defined())?;
        Some(self.unsupported(span, "asking for a name that is defined further on"))
    }

    fn innermost(&mut self, span: Span) -> Outcome<&mut Conditional> {
        let own = &mut self.conditionals[self.outer_conditionals..];
        own.last_mut().ok_or_else(|| Fault::at(span, "no `if` is open"))
    }

    /// Drops the conditionals that a file or an expansion has left open.
    pub(super) fn close_conditionals(&mut self, is_error: bool) {
        if let Some(open) = self.conditionals.get(self.outer_conditionals).filter(|_| is_error) {
            self.report(Fault::at(open.span, "this conditional has no `endif`"));
        }
        self.conditionals.truncate(self.outer_conditionals);
    }

    /// Moves on to the next branch or the end of the innermost conditional.
    pub(super) fn skip_branch(&mut self, cursor: &mut Cursor) {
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

    fn test(&mut self, test: Test, cursor: &mut Cursor) -> Outcome<bool> {
        Ok(match test {
            Test::Value(wanted) => self.condition(cursor)? == wanted,
            Test::Defined(wanted) if self.language.has(Quirk::TextDefines) => {
                self.has_define(cursor)? == wanted
            }
            Test::Defined(wanted) => {
                let name = self.word(&mut { *cursor }).map(|word| word.folded);
                let is_defined = self.is_defined(cursor)?;
                if let Some(open) = self.conditionals.last_mut()
                    && self.language.has(Quirk::DefinedLooksAhead)
                {
                    open.missed = name.filter(|_| !is_defined);
                }
                is_defined == wanted
            }
            Test::Used(wanted) => self.is_used(cursor)? == wanted,
            Test::Blank(wanted) => {
                let list = arguments::arguments(cursor, &self.language)?;
                list.iter().all(|argument| argument.text.trim_ascii().is_empty()) == wanted
            }
            Test::Identical(wanted) => {
                let first = arguments::argument(cursor, &self.language)?;
                cursor.expect(b',')?;
                (first.text == arguments::argument(cursor, &self.language)?.text) == wanted
            }
            Test::FileExists(wanted) => self.file_exists(cursor)? == wanted,
            Test::Pass => true,
        })
    }

    pub(super) fn condition(&mut self, cursor: &mut Cursor) -> Outcome<bool> {
        let (operand, top) = self.expression_for(Purpose::Condition, cursor)?;
        let (value, span, rules) = (self.need(operand), operand.span(), self.language.rules);
        if rules.expressions.tests_low_bit {
            return Ok(value & 1 == 1);
        }
        if rules.is_native() && top == Top::Prefix(Unary::Complement) && !matches!(value, 0 | -1) {
            let message = format!(
                "this condition is {}, since `not` and `~` invert every bit",
                number(value)
            );
            return Err(Fault::at(span, message).with_help("use `!`, or compare with 0"));
        }
        // A macro may well ask whether its argument is zero.
        let is_argument = top == Top::Leaf && self.object.sources.is_expanded(span);
        if rules.cautious && value != 0 && value & 1 == 0 && !is_argument {
            let what = format!("whether the condition {} holds", number(value));
            return Err(Fault::ambiguous(span, &what, "all but 0 is true"));
        }
        Ok(value != 0)
    }

    fn is_used(&mut self, cursor: &mut Cursor) -> Outcome<bool> {
        let word = self.expect_word(cursor, "a name")?;
        if self.language.has(Quirk::UsedLooksAhead) {
            let question = self.ask_linker("used", word, Recipe::Used);
            let expr = self.store(&[question], word.span);
            return Ok(self.need(Operand::Pending(expr)) != 0);
        }
        let (name, scope) = self.mentioned_name(word);
        Ok(self.session.symbols.seen_from(name, scope).used)
    }

    fn selector(&mut self, cursor: &mut Cursor) -> Outcome<Selector> {
        Ok(match self.whole_text(cursor)? {
            Some(text) if text.len() == 1 => Selector::Number(text[0].into()),
            Some(text) => Selector::Text(text),
            None => Selector::Number(self.constant(cursor)?.0),
        })
    }

    fn case(&mut self, cursor: &mut Cursor) -> Outcome<bool> {
        let mut matches = false;
        loop {
            let value = self.selector(cursor)?;
            matches |= self.conditionals.last().is_some_and(|open| open.selector == Some(value));
            if !cursor.eat(b',') {
                return Ok(matches);
            }
        }
    }
}
