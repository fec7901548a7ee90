//! `if` and `switch`.

use super::Next;
use crate::dialect::{Directive, Quirk, Test};
use crate::expression::Unary;
use crate::fault::{Fault, Outcome, number};
use crate::names::Name;
use crate::object::SectionOffset;
use crate::pass::evaluator::emitter::Operand;
use crate::pass::evaluator::{Evaluator, Purpose, Top};
use crate::source::Span;
use crate::symbols::Recipe;
use crate::syntax::{Cursor, arguments};

#[derive(Default)]
pub(crate) struct Conditionals {
    open: Vec<Conditional>,
    /// How many of them were open before the text that is being read.
    outer: usize,
    /// The names that conditionals have found undefined, and have left so.
    missed_names: Vec<(Name, Span)>,
}

struct Conditional {
    span: Span,
    /// A branch has been chosen, or none will be.
    decided: bool,
    had_else: bool,
    selector: Option<Selector>,
    /// Where a block for one of two passes began. It must not write anything.
    pass_block: Option<SectionOffset>,
    /// The name that M80's `ifdef` found undefined.
    missed: Option<Name>,
}

impl Conditional {
    fn at(span: Span) -> Self {
        Self {
            span,
            decided: false,
            had_else: false,
            selector: None,
            pass_block: None,
            missed: None,
        }
    }
}

#[derive(PartialEq)]
enum Selector {
    Number(i64),
    Text(Vec<u8>),
}

impl Conditionals {
    /// Starts a file or an expansion, which cannot reach the conditionals that are open now.
    pub(crate) fn enter(&mut self) -> usize {
        std::mem::replace(&mut self.outer, self.open.len())
    }

    /// Ends it, given what [`Self::enter`] gave. A conditional that it has left open is an error.
    pub(crate) fn leave(&mut self, outer: usize) -> Option<Fault> {
        let unclosed = self.open.get(self.outer).map(|open| open.span);
        self.open.truncate(std::mem::replace(&mut self.outer, outer));
        Some(Fault::at(unclosed?, "this conditional has no `endif`"))
    }

    pub(crate) fn open(
        &mut self,
        eval: &mut Evaluator,
        directive: Directive,
        span: Span,
        cursor: &mut Cursor,
    ) -> Next {
        let pass_block = (directive == Directive::If(Test::Pass)).then(|| eval.emitter.place());
        self.open.push(Conditional { pass_block, ..Conditional::at(span) });
        self.decide(eval, directive, cursor)
    }

    /// Opens a conditional whose test another part has answered.
    pub(crate) fn open_answered(
        &mut self,
        eval: &mut Evaluator,
        span: Span,
        holds: Outcome<bool>,
        cursor: &mut Cursor,
    ) -> Next {
        self.open.push(Conditional::at(span));
        self.take_branch(eval, holds, cursor)
    }

    pub(crate) fn next_branch(
        &mut self,
        eval: &mut Evaluator,
        directive: Directive,
        span: Span,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        let is_else = directive == Directive::Else
            || eval.language.at_end(cursor) && eval.language.has(Quirk::BareElseIf);
        let open = self.innermost(span)?;
        if std::mem::replace(&mut open.had_else, is_else) {
            return Err(Fault::at(span, "this follows the last branch")
                .with_note(open.span, "of this conditional"));
        }
        if open.decided {
            arguments::rest_of_statement(cursor, &eval.language);
            return Ok(Next::SkipBranch);
        }
        Ok(self.decide(eval, if is_else { Directive::Else } else { directive }, cursor))
    }

    /// Takes the branch that starts here if its test holds.
    fn decide(&mut self, eval: &mut Evaluator, directive: Directive, cursor: &mut Cursor) -> Next {
        let result = match directive {
            Directive::If(test) => self.test(eval, test, cursor),
            Directive::ElseIf => condition(eval, cursor),
            Directive::Switch => selector(eval, cursor).map(|selector| {
                if let Some(open) = self.open.last_mut() {
                    open.selector = Some(selector);
                }
                false
            }),
            Directive::Case => self.case(eval, cursor),
            _ => Ok(true),
        };
        self.take_branch(eval, result, cursor)
    }

    /// After an error, no branch is taken.
    fn take_branch(
        &mut self,
        eval: &mut Evaluator,
        result: Outcome<bool>,
        cursor: &mut Cursor,
    ) -> Next {
        if let Some(open) = self.open.last_mut() {
            open.decided = !matches!(result, Ok(false));
        }
        match result {
            Ok(true) => return Next::Continue,
            Ok(false) => {}
            Err(fault) => {
                eval.emitter.report(fault);
                arguments::rest_of_statement(cursor, &eval.language);
            }
        }
        Next::SkipBranch
    }

    pub(crate) fn close(
        &mut self,
        eval: &mut Evaluator,
        span: Span,
        cursor: &mut Cursor,
    ) -> Outcome {
        self.innermost(span)?;
        if eval.language.has(Quirk::TextAfterEndIf) {
            // Old sources repeat the condition here.
            arguments::rest_of_statement(cursor, &eval.language);
        }
        match self.open.pop() {
            Some(Conditional { span, pass_block: Some(start), .. })
                if start != eval.emitter.place() =>
            {
                Err(eval.language.unsupported(span, "code or data for only one of two passes"))
            }
            Some(Conditional { span, missed: Some(name), .. })
                if !eval.namespace.symbols[name].is_defined() =>
            {
                self.missed_names.push((name, span));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// In its second pass M80 would find such a name, and take the other branch.
    pub(crate) fn name_defined_too_late(&self, eval: &Evaluator) -> Option<Fault> {
        let &(_, span) = self
            .missed_names
            .iter()
            .find(|&&(name, _)| eval.namespace.symbols[name].is_defined())?;
        Some(eval.language.unsupported(span, "asking for a name that is defined further on"))
    }

    fn innermost(&mut self, span: Span) -> Outcome<&mut Conditional> {
        let own = &mut self.open[self.outer..];
        own.last_mut().ok_or_else(|| Fault::at(span, "no `if` is open"))
    }

    fn test(&mut self, eval: &mut Evaluator, test: Test, cursor: &mut Cursor) -> Outcome<bool> {
        Ok(match test {
            Test::Value(wanted) => condition(eval, cursor)? == wanted,
            Test::Defined(wanted) => {
                let name = eval.lexer().word(&mut { *cursor }).map(|word| word.folded);
                let is_defined = eval.resolver().is_defined(cursor)?;
                if let Some(open) = self.open.last_mut()
                    && eval.language.has(Quirk::DefinedLooksAhead)
                {
                    open.missed = name.filter(|_| !is_defined);
                }
                is_defined == wanted
            }
            Test::Used(wanted) => is_used(eval, cursor)? == wanted,
            Test::Blank(wanted) => {
                let list = arguments::arguments(cursor, &eval.language)?;
                list.iter().all(|argument| argument.text.trim_ascii().is_empty()) == wanted
            }
            Test::Identical(wanted) => {
                let first = arguments::argument(cursor, &eval.language)?;
                cursor.expect(b',')?;
                (first.text == arguments::argument(cursor, &eval.language)?.text) == wanted
            }
            Test::FileExists(_) => unreachable!("the includes answer it"),
            Test::Pass => true,
        })
    }

    fn case(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome<bool> {
        let mut matches = false;
        loop {
            let value = selector(eval, cursor)?;
            matches |= self.open.last().is_some_and(|open| open.selector == Some(value));
            if !cursor.eat(b',') {
                return Ok(matches);
            }
        }
    }
}

pub(crate) fn condition(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome<bool> {
    let (operand, top) = eval.expression_for(Purpose::Condition, cursor)?;
    let (value, span, rules) = (eval.need(operand), operand.span(), eval.language.rules);
    if rules.expressions.tests_low_bit {
        return Ok(value & 1 == 1);
    }
    if rules.is_native() && top == Top::Prefix(Unary::Complement) && !matches!(value, 0 | -1) {
        let message =
            format!("this condition is {}, since `not` and `~` invert every bit", number(value));
        return Err(Fault::at(span, message).with_help("use `!`, or compare with 0"));
    }
    // A macro may well ask whether its argument is zero.
    let is_argument = top == Top::Leaf && eval.emitter.object.sources.is_expanded(span);
    if rules.cautious && value != 0 && value & 1 == 0 && !is_argument {
        let what = format!("whether the condition {} holds", number(value));
        return Err(Fault::ambiguous(span, &what, "all but 0 is true"));
    }
    Ok(value != 0)
}

fn is_used(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome<bool> {
    let word = eval.lexer().expect_word(cursor, "a name")?;
    if eval.language.has(Quirk::UsedLooksAhead) {
        let question = eval.resolver().ask_linker("used", word, Recipe::Used);
        let expr = eval.emitter.store(&[question], word.span);
        return Ok(eval.need(Operand::Pending(expr)) != 0);
    }
    let (name, scope) = eval.resolver().mentioned_name(word);
    Ok(eval.namespace.symbols.seen_from(name, scope).used)
}

fn selector(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome<Selector> {
    Ok(match eval.whole_text(cursor)? {
        Some(text) if text.len() == 1 => Selector::Number(text[0].into()),
        Some(text) => Selector::Text(text),
        None => Selector::Number(eval.constant(cursor)?.0),
    })
}
