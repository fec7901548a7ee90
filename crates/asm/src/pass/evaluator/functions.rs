//! Functions in expressions: the built-in ones, and those that a source defines.

use std::rc::Rc;

use super::Evaluator;
use super::expressions::{Reading, Top};
use super::lexer::Word;
use super::resolver::Label;
use crate::dialect::{Function, Quirk};
use crate::expression::{Node, Unary};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::quoted::code_points;
use crate::source::{Cause, Span};
use crate::symbols::{GENERATED, Recipe, ScopeId};
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};
use crate::syntax::template::{Setting, Template};

pub(super) struct UserFunction {
    parameters: usize,
    body: Template,
}

impl Evaluator {
    /// Reads a call of `word` on to the terms, if that is what stands here.
    pub(super) fn function(
        &mut self,
        word: Word,
        built_in: Option<Function>,
        reading: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<Option<Top>> {
        match built_in {
            Some(Function::Nul) => {
                let nothing = arguments::rest_of_statement(cursor, &self.language).is_empty();
                return self.push_truth(nothing).map(Some);
            }
            Some(Function::Processor) => {
                return self.push_number(self.language.mode.processor).map(Some);
            }
            Some(Function::Exists)
                if self.language.has(Quirk::ExistsWithoutBrackets)
                    && self.language.alphabet().starts_name(cursor.peek()) =>
            {
                return self.built_in_function(Function::Exists, word, reading, cursor).map(Some);
            }
            _ if cursor.peek() != b'(' => return Ok(None),
            _ => {}
        }
        let reading = self.deeper(reading, cursor)?;
        let name = self.lexer().name(word);
        if let Some(function) = self.functions.get(&name).cloned() {
            return self.call_function(&function, word, reading, cursor).map(Some);
        }
        let Some(function) = built_in else { return Ok(None) };
        if let Some(text) = self.text_function(function, reading.depth, cursor)? {
            return self.text_as_term(text, word.span.start, reading, cursor).map(Some);
        }
        cursor.advance(1);
        self.built_in_function(function, word, reading, cursor)?;
        cursor.expect(b')')?;
        Ok(Some(Top::Leaf))
    }

    /// Reads the arguments of `function`.
    fn built_in_function(
        &mut self,
        function: Function,
        word: Word,
        reading: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<Top> {
        let first = self.terms.len();
        match function {
            Function::Unary(operator) => {
                self.choice(reading, cursor)?;
                self.push_unary(operator);
            }
            Function::Binary(operator) => {
                self.choice(reading, cursor)?;
                while cursor.eat(b',') && self.terms.len() - first < limits::TERMS {
                    self.choice(reading, cursor)?;
                    self.push_binary(operator, first, reading);
                }
            }
            Function::Defined => {
                let defined = self.resolver().is_defined(cursor)?;
                self.push_truth(defined)?;
            }
            Function::Exists => {
                let word = self.lexer().expect_word(cursor, "a name")?;
                let question = self.resolver().ask_linker("exist", word, Recipe::Exists);
                self.terms.push(question);
                // Twice, for the dialect's own value of true.
                self.push_unary(Unary::Not);
                self.push_unary(Unary::Not);
            }
            Function::Linked => {
                let word = self.lexer().expect_word(cursor, "a label")?;
                let question = self.resolver().ask_linker("linked", word, Recipe::Linked);
                self.terms.push(question);
            }
            Function::Quoted => self.quoted(word.span, reading.depth, cursor)?,
            Function::SectionSize | Function::SectionStart => {
                let section = self.lexer().expect_word(cursor, "the name of a section")?;
                let name =
                    self.resolver().section_symbol(function == Function::SectionSize, section.text);
                self.push_symbol(name, ScopeId::GLOBAL, section.span);
            }
            Function::Clocks => self.clocks(word.span, cursor)?,
            Function::CountArguments => {
                let count = arguments::arguments(cursor, &self.language)?.len();
                self.push_number(count as i64)?;
            }
            Function::Length
            | Function::CountCharacters
            | Function::CountLines
            | Function::CharacterAt
            | Function::Find => {
                let value = self.measure_text(function, reading.depth, cursor)?;
                self.push_number(value)?;
            }
            Function::Evaluate => {
                let start = cursor.position();
                let text = self.expect_text(reading.depth, cursor)?;
                let span = cursor.since(start);
                self.emitter.spend(text.len() + limits::RECORD_WORK, span)?;
                let position = self.emitter.object.sources.add_expansion(
                    start,
                    text.len(),
                    span,
                    Cause::Substitution,
                );
                self.whole_expression(&text, position, reading)?;
            }
            _ => {
                return Err(self
                    .language
                    .unsupported(word.span, &format!("the function `{}`", word.shown())));
            }
        }
        Ok(Top::Leaf)
    }

    pub(super) fn push_truth(&mut self, holds: bool) -> Outcome<Top> {
        self.push_number(self.language.rules.expressions.arithmetic.truth(holds))
    }

    fn clocks(&mut self, start: Span, cursor: &mut Cursor) -> Outcome {
        let from = self.resolver().code_label(cursor)?;
        cursor.expect(b',')?;
        let to = self.resolver().code_label(cursor)?;
        let span = cursor.since(start.start);
        self.emitter.spend(limits::CLOCKS_WORK, span)?;
        let (name, labels) =
            (self.resolver().unique_name("clocks"), self.emitter.store(&[from, to], span));
        self.resolver().define_for_linker(name, Recipe::Clocks(labels));
        self.terms.push(Node::symbol(name, ScopeId::GLOBAL, span));
        Ok(())
    }

    /// Reads a string of one character, or a code point and perhaps the last of its range.
    fn quoted(&mut self, start: Span, depth: u16, cursor: &mut Cursor) -> Outcome {
        let (first, last) = if let Some(text) = self.text(depth, cursor)? {
            let mut codes = code_points(&text).map(i64::from);
            let code = codes.next().filter(|_| codes.next().is_none());
            let fault = || Fault::at(cursor.since(start.start), "expected one character in UTF-8");
            code.map(|code| (code, code)).ok_or_else(fault)?
        } else {
            let first = self.inner_constant(depth, cursor)?;
            (first, if cursor.eat(b',') { self.inner_constant(depth, cursor)? } else { first })
        };
        let span = cursor.since(start.start);
        if first < 0 || last < first || last > i64::from(u32::from(char::MAX)) {
            return Err(Fault::at(span, "code points go up from 0 to 10FFFFh"));
        }
        self.emitter.spend(limits::RECORD_WORK + self.emitter.object.sections.len(), span)?;
        let name = format!("quoted{}{first}-{last}", char::from(GENERATED));
        let name = self.resolver().intern(name.as_bytes());
        if !self.namespace.symbols[name].is_defined() {
            self.resolver().define_for_linker(name, Recipe::Quoted(first as u32, last as u32));
        }
        self.terms.push(Node::symbol(name, ScopeId::GLOBAL, span));
        Ok(())
    }

    /// `name function a, b, expression`
    pub(crate) fn define_function(
        &mut self,
        label: Option<Label>,
        span: Span,
        cursor: &mut Cursor,
    ) -> Outcome {
        let label = label.ok_or_else(|| Fault::at(span, "a function needs a name before it"))?;
        let name = self.lexer().name(label.word);
        let mut parameters = arguments::arguments(cursor, &self.language)?;
        let body =
            parameters.pop().ok_or_else(|| cursor.expected("parameters and an expression"))?;
        self.emitter.spend(parameters.len() * body.text.len(), span)?;
        let find = |word: &[u8], setting| {
            let is_named = |it: &Argument| match self.language.rules.names.case_sensitive {
                true => *it.text == *word,
                false => it.text.eq_ignore_ascii_case(word),
            };
            parameters.iter().position(|it| setting == Setting::Word && is_named(it))
        };
        let start = body.position.unwrap_or(span.start);
        let body =
            Template::new(&body.text, start, &self.language, &self.language.rules.macros, find);
        self.functions.insert(name, Rc::new(UserFunction { parameters: parameters.len(), body }));
        Ok(())
    }

    fn call_function(
        &mut self,
        function: &UserFunction,
        word: Word,
        reading: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<Top> {
        cursor.advance(1);
        let given = arguments::arguments(cursor, &self.language)?;
        cursor.expect(b')')?;
        let call = cursor.since(word.span.start);
        if given.len() != function.parameters {
            let message = format!(
                "`{}` takes {} arguments, not {}",
                word.shown(),
                function.parameters,
                given.len()
            );
            return Err(Fault::at(call, message));
        }
        let is_string = |text: &[u8]| {
            text.starts_with(b"\"") && self.language.rules.lexeme_length(text) == text.len()
        };
        let bracketed = |it: Argument| {
            Argument::made(if is_string(&it.text) {
                it.text.to_vec()
            } else {
                [b"(", &*it.text, b")"].concat()
            })
        };
        let given: Vec<_> = given.into_iter().map(bracketed).collect();
        let (text, start) =
            self.emitter.expand(&function.body, None, &given, (call, Cause::Substitution))?;
        self.whole_expression(&text, start, reading)
    }

    fn whole_expression(&mut self, text: &[u8], start: u32, reading: Reading) -> Outcome<Top> {
        let mut cursor = Cursor::new(text, start, false);
        self.choice(reading, &mut cursor)?;
        if cursor.rest().is_empty() { Ok(Top::Leaf) } else { Err(cursor.expected("an operator")) }
    }
}
