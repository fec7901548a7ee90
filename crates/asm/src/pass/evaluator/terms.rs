//! The operands within an expression: numbers, names, brackets and prefix operators.

use super::Evaluator;
use super::expressions::{Purpose, Reading, Top};
use super::lexer::Word;
use crate::SymbolKind;
use crate::dialect::{Anonymous, Level, Meaning, Quirk, RELAXED_NUMBERS};
use crate::expression::{Node, Unary};
use crate::fault::{Fault, Outcome, brief};
use crate::names::Name;
use crate::source::Span;
use crate::symbols::{Definition, ScopeId};
use crate::syntax::Cursor;

impl Evaluator {
    #[inline(always)]
    pub(super) fn term(&mut self, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        match self.language.mode.numbers.small_decimal(cursor.rest()) {
            Some((value, length)) => {
                cursor.advance(length);
                self.push_number(value.into())
            }
            None => self.other_term(reading, cursor),
        }
    }

    #[inline(never)]
    fn other_term(&mut self, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        let (start, numbers) = (cursor.position(), &self.language.mode.numbers);
        let is_word = cursor.peek().is_ascii_alphabetic() && cursor.peek_at(1) != b'\'';
        if !is_word && let Some(token) = cursor.parse(|input| numbers.token(input)) {
            return self.number(token, cursor.since(start), reading, cursor);
        }
        if self.has_machine && self.machine_term(reading, cursor)? {
            return Ok(Top::Leaf);
        }
        if let Some(word) = self.lexer().word(cursor) {
            return self.word_term(word, reading, cursor);
        }
        match cursor.peek() {
            b'(' => {
                cursor.advance(1);
                let inner = self.choice(self.deeper(reading, cursor)?, cursor)?;
                cursor.expect(b')')?;
                Ok(inner.in_brackets())
            }
            b'\'' | b'"' => self.text_term(reading, cursor),
            b'$' => {
                cursor.advance(1);
                self.push_here(cursor.since(start))
            }
            _ if self.signs_label(cursor) => Ok(Top::Leaf),
            _ => match self.language.vocabulary.prefix_signs.at(cursor.rest()) {
                Some((operator, length)) => {
                    cursor.advance(length);
                    self.prefixed(operator, reading, cursor)
                }
                None => Err(cursor.expected("a value")),
            },
        }
    }

    /// Reads `$`, `[address]`, `byte[address]` or `word[address]`, if one of them stands here.
    #[cold]
    fn machine_term(&mut self, reading: Reading, cursor: &mut Cursor) -> Outcome<bool> {
        let (start, mut after) = (cursor.position(), *cursor);
        if cursor.eat(b'$') {
            let name = self.resolver().intern(b"$");
            self.push_symbol(name, ScopeId::GLOBAL, cursor.since(start));
            return Ok(true);
        }
        let is_word = after.eat_word("word", self.language.alphabet());
        let has_size = is_word || after.eat_word("byte", self.language.alphabet());
        let close = match after.peek() {
            b'[' => b']',
            b'(' if has_size => b')',
            _ => return Ok(false),
        };
        after.advance(1);
        *cursor = after;
        self.choice(self.deeper(reading, cursor)?, cursor)?;
        cursor.expect(close)?;
        self.terms.push(Node::Memory { is_word, address: 0 });
        Ok(true)
    }

    #[inline(always)]
    fn number(
        &mut self,
        token: &[u8],
        span: Span,
        reading: Reading,
        cursor: &Cursor,
    ) -> Outcome<Top> {
        if self.language.rules.names.anonymous == Anonymous::Numbers
            && self.numbered_label(token, span, reading)
        {
            return Ok(Top::Leaf);
        }
        if cursor.peek() == b'.' && cursor.peek_at(1).is_ascii_digit() {
            return Err(self.language.unsupported(span, "a fraction"));
        }
        let Some(value) = self.language.mode.numbers.value(token) else {
            let shown = brief(token);
            return Err(Fault::at(span, format!("`{shown}` is not a number of at most 64 bits")));
        };
        if self.language.rules.cautious
            && token.iter().all(u8::is_ascii_digit)
            && RELAXED_NUMBERS.value(token).is_some_and(|theirs| theirs != value)
        {
            return Err(Fault::ambiguous(
                span,
                "whether a leading zero means octal",
                "it does not",
            ));
        }
        // Old sources count on `10000h - size` to wrap, but on nothing like it in a count.
        let wrapped = self.language.rules.expressions.arithmetic.wrap(value);
        if wrapped != value && (reading.purpose == Purpose::Count || u32::try_from(value).is_err())
        {
            let what =
                if reading.purpose == Purpose::Count { "a repeat count" } else { "a number" };
            let dialect = self.language.rules.dialect;
            return Err(Fault::at(
                span,
                format!("{what} of {} is too large for the dialect `{dialect}`", brief(token)),
            ));
        }
        self.push_number(wrapped)
    }

    /// `1_f` and `1_b`; for a jump also `1f` and `1b`.
    fn numbered_label(&mut self, token: &[u8], span: Span, reading: Reading) -> bool {
        let (digits, rest) =
            token.split_at(token.iter().take_while(|it| it.is_ascii_digit()).count());
        let distance = match (rest, reading.purpose) {
            _ if digits.is_empty() => return false,
            ([b'_', b'f' | b'F'], _) | ([b'f' | b'F'], Purpose::Target) => 1,
            ([b'_', b'b' | b'B'], _) | ([b'b' | b'B'], Purpose::Target) => 0,
            _ => return false,
        };
        let name = self.resolver().anonymous_name(digits, distance);
        self.push_symbol(name, ScopeId::GLOBAL, span);
        true
    }

    /// An operand that is nothing but `+` or `-` signs.
    fn signs_label(&mut self, cursor: &mut Cursor) -> bool {
        let (start, kind) = (cursor.position(), cursor.peek());
        let count = cursor.rest().iter().take(4).take_while(|&&byte| byte == kind).count();
        let mut after = *cursor;
        after.advance(count);
        let is_whole = self.ends_expression(&after);
        let found = self.language.rules.names.anonymous == Anonymous::Signs
            && matches!(kind, b'+' | b'-')
            && is_whole;
        if found {
            *cursor = after;
            let name = self.resolver().anonymous_name(
                &[kind],
                if kind == b'+' { count as i64 } else { 1 - count as i64 },
            );
            self.push_symbol(name, ScopeId::GLOBAL, cursor.since(start));
        }
        found
    }

    #[inline(always)]
    fn word_term(&mut self, word: Word, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        let &Meaning { function, prefix, constant, is_unsupported, .. } =
            self.language.meaning(word.folded);
        if (function.is_some() || !self.functions.is_empty())
            && let Some(top) = self.function(word, function, reading, cursor)?
        {
            return Ok(top);
        }
        if word.text == b"$" {
            return self.push_here(word.span);
        }
        let (name, mut scope) = self.resolver().mentioned_name(word);
        if let Some(operator) = prefix
            && self.is_operand_at(cursor, name, scope)
        {
            return self.prefixed(operator, reading, cursor);
        }
        if cursor.peek() == b'[' && self.language.has(Quirk::ScopeInBrackets) {
            cursor.advance(1);
            scope = self.resolver().named_scope(cursor)?;
        }
        if let Some(value) = constant
            && !self.namespace.symbols[name].is_defined()
        {
            self.namespace.symbols[name].definition = Definition::Fallback(value.into());
        }
        if is_unsupported && !self.namespace.symbols.seen_from(name, scope).is_defined() {
            self.namespace.unsupported_names.push((name, scope, word.span));
        }
        match self.push_symbol(name, scope, word.span) {
            Some(index) => self.text_as_term(
                self.strings[index as usize].to_vec(),
                word.span.start,
                reading,
                cursor,
            ),
            None => Ok(Top::Leaf),
        }
    }

    /// Whether a word such as `low` is the operator here, rather than a symbol of that name.
    fn is_operand_at(&mut self, cursor: &Cursor, name: Name, scope: ScopeId) -> bool {
        match cursor.peek() {
            b'+' | b'-' | b'%' => !self.namespace.symbols.seen_from(name, scope).is_defined(),
            b'#' | b'~' => true,
            _ => !self.ends_expression(cursor) && self.infix(cursor).is_none(),
        }
    }

    fn prefixed(
        &mut self,
        (operator, level): (Unary, Level),
        reading: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<Top> {
        self.climb(level, Reading { starts_sum: false, ..self.deeper(reading, cursor)? }, cursor)?;
        self.push_unary(operator);
        Ok(Top::Prefix(operator))
    }

    /// Pushes the value of a symbol, or its name for later. A string is left to the caller.
    #[inline(always)]
    pub(super) fn push_symbol(&mut self, name: Name, scope: ScopeId, span: Span) -> Option<u32> {
        self.emitter.mention(name, Some(scope), span);
        let found = self.namespace.symbols.look_up(name, scope);
        // An outer symbol may yet be hidden by one that is defined further on in this scope.
        let is_innermost = found == self.resolver().name_in_scope(name, scope);
        let symbol = &mut self.namespace.symbols[found];
        let is_certain = is_innermost || symbol.kind == SymbolKind::Variable;
        symbol.used = true;
        self.terms.push(match symbol.definition {
            Definition::Text(index, _) => return Some(index),
            Definition::Number(value) if is_certain => Node::Number(value),
            Definition::Offset(section, offset) if is_certain => Node::Offset(section, offset),
            definition => {
                self.namespace.has_forward_reference |= matches!(definition, Definition::None);
                Node::symbol(name, scope, span)
            }
        });
        None
    }

    fn push_here(&mut self, span: Span) -> Outcome<Top> {
        let node = self.emitter.here(self.language.rules, span)?;
        self.terms.push(node);
        Ok(Top::Leaf)
    }
}
