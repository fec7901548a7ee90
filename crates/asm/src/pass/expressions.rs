//! The expression parser: precedence climbing over the dialect's tables, folding what is known.

use super::{Pass, Word};
use crate::dialect::{Anonymous, Characters, Level};
use crate::expression::{Arithmetic, Binary, Expr, Node, Unary, evaluate};
use crate::fault::{Fault, Outcome, number};
use crate::names::Name;
use crate::object::{Guess, Mention};
use crate::source::Span;
use crate::symbols::{Definition, ScopeId, Symbol};
use crate::syntax::Cursor;
use crate::{SymbolKind, limits};

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Known(i64, Span),
    Pending(Expr),
}

impl Operand {
    pub(super) fn span(self) -> Span {
        match self {
            Self::Known(_, span) | Self::Pending(Expr { span, .. }) => span,
        }
    }
}

/// What an expression is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Value,
    /// Of a jump or a call.
    Target,
    Condition,
    /// Its outermost comparison is kept, so that a failure can show both sides.
    Assertion,
}

#[derive(Clone, Copy)]
pub(super) struct Reading {
    purpose: Purpose,
    /// The first node of the whole expression.
    first: usize,
    pub(super) depth: usize,
}

impl Reading {
    pub(super) fn at_depth(purpose: Purpose, depth: usize) -> Self {
        Self { purpose, first: 0, depth }
    }
}

/// The outermost thing in an expression, as far as the need for brackets goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Top {
    Leaf,
    Brackets,
    /// Several characters as one number.
    Characters,
    Prefix(Unary),
    Infix(Binary),
}

impl Pass<'_> {
    #[inline]
    pub(super) fn expression(&mut self, cursor: &mut Cursor) -> Outcome<Operand> {
        Ok(self.expression_for(Purpose::Value, cursor)?.0)
    }

    #[inline]
    pub(super) fn expression_for(
        &mut self,
        purpose: Purpose,
        cursor: &mut Cursor,
    ) -> Outcome<(Operand, Top)> {
        self.expression_within(Reading::at_depth(purpose, 0), cursor)
    }

    /// An expression of its own, inside the one of `outer`.
    #[inline]
    pub(super) fn expression_within(
        &mut self,
        outer: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<(Operand, Top)> {
        let (start, first) = (cursor.position(), self.terms.len());
        let top = self
            .choice(Reading { first, ..outer }, cursor)
            .inspect_err(|_| self.terms.truncate(first))?;
        let span = cursor.since(start);
        if let [Node::Number(value)] = self.terms[first..] {
            self.terms.pop();
            return Ok((Operand::Known(value, span), top));
        }
        let (stored, length) = (self.object.nodes.len(), self.terms.len() - first);
        self.object.nodes.extend_from_slice(&self.terms[first..]);
        self.terms.truncate(first);
        self.spend(limits::RECORD_WORK / 2 + length * size_of::<Node>(), span)?;
        Ok((Operand::Pending(self.stored_since(stored, span)), top))
    }

    /// An expression whose value is needed at once.
    pub(super) fn constant(&mut self, cursor: &mut Cursor) -> Outcome<(i64, Span)> {
        let operand = self.expression(cursor)?;
        Ok((self.need(operand), operand.span()))
    }

    pub(super) fn constant_in(
        &mut self,
        range: std::ops::RangeInclusive<i64>,
        what: &str,
        cursor: &mut Cursor,
    ) -> Outcome<i64> {
        let (value, span) = self.constant(cursor)?;
        if range.contains(&value) {
            return Ok(value);
        }
        let (lowest, highest) = range.into_inner();
        Err(Fault::at(
            span,
            format!(
                "{what} of {} is not in the range {lowest} to {}",
                number(value),
                number(highest)
            ),
        ))
    }

    /// The value of `operand`, if need be as a guess for the linker to check.
    pub(super) fn need(&mut self, operand: Operand) -> i64 {
        match operand {
            Operand::Known(value, _) => value,
            Operand::Pending(expr) => {
                let value = self.estimate(expr);
                self.object.guesses.push(Guess { expr, value, faults: self.object.faults.len() });
                value
            }
        }
    }

    /// Leaves even a known value to the linker.
    pub(super) fn pin(&mut self, operand: Operand) -> Expr {
        match operand {
            Operand::Pending(expr) => expr,
            Operand::Known(value, span) => self.store(&[Node::Number(value)], span),
        }
    }

    pub(super) fn store(&mut self, nodes: &[Node], span: Span) -> Expr {
        let first = self.object.nodes.len();
        self.object.nodes.extend_from_slice(nodes);
        self.stored_since(first, span)
    }

    #[inline]
    fn stored_since(&self, first: usize, span: Span) -> Expr {
        Expr {
            first: first as u32,
            end: self.object.nodes.len() as u32,
            span,
            section: self.section_id(),
        }
    }

    /// The value that `expr` has if nothing has moved since the last pass.
    pub(super) fn estimate(&mut self, expr: Expr) -> i64 {
        let mut stack = std::mem::take(&mut self.stack);
        let symbols = &self.session.symbols;
        let leaf = |node| match node {
            Node::Offset(section, offset) => self.estimate_of(Definition::Offset(section, offset)),
            Node::Symbol { name, scope, .. } => {
                let symbol = &symbols
                    [symbols.look_up(name, scope, |it| it.is_defined() || it.settled.is_some())];
                if symbol.is_defined() {
                    self.estimate_of(symbol.definition)
                } else {
                    symbol.settled.or(self.estimate_of(symbol.definition))
                }
            }
            _ => None,
        };
        let value = evaluate(&self.object.nodes[expr.nodes()], &mut stack, leaf).unwrap_or(0);
        self.stack = stack;
        value
    }

    pub(super) fn estimate_of(&self, definition: Definition) -> Option<i64> {
        match definition {
            Definition::Number(value) | Definition::Fallback(value) => Some(value),
            Definition::Offset(section, offset) => {
                Some(self.position.earlier_addresses[section] + i64::from(offset))
            }
            Definition::Formula(index) => Some(self.object.formulas[index as usize].estimate),
            Definition::Text(_, code) => code.map(i64::from),
            Definition::None | Definition::Failed => None,
        }
    }

    /// Reads a whole expression on to the terms.
    #[inline]
    pub(super) fn choice(&mut self, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        let first = self.terms.len();
        let top = self.climb(0, reading, cursor)?;
        if cursor.peek() != b'?' || !self.language.rules.expressions.has_choice {
            return Ok(top);
        }
        cursor.advance(1);
        self.declare_native();
        let (known, inner) = (self.known_since(first), self.deeper(reading, cursor)?);
        let then = self.terms.len();
        self.choice(inner, cursor)?;
        cursor.expect(b':')?;
        let otherwise = self.terms.len();
        self.choice(inner, cursor)?;
        match known {
            Some(0) => drop(self.terms.drain(first..otherwise)),
            Some(_) => {
                self.terms.truncate(otherwise);
                self.terms.drain(first..then);
            }
            None => self.terms.push(Node::Choice),
        }
        Ok(Top::Leaf)
    }

    /// Reads operands for as long as the operators between them bind more tightly than `level`.
    fn climb(&mut self, level: Level, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        let (start, first) = (cursor.position(), self.terms.len());
        let mut left = self.term(reading, cursor)?;
        while !self.ends_expression(cursor)
            && let Some((operator, own_level, after)) =
                self.infix(*cursor).filter(|it| it.1 > level)
        {
            let (sign, decided) = (cursor.peek(), self.known_since(first));
            *cursor = after;
            let middle = self.terms.len();
            let right = self.climb(own_level, self.deeper(reading, cursor)?, cursor)?;
            let span = cursor.since(start);
            self.check_mix(left, (operator, sign), right, reading, span)?;
            if matches!((operator, decided), (Binary::Both, Some(0)) | (Binary::Either, Some(..=-1 | 1..)))
            {
                // The right side is not looked at, so it may name what is not defined.
                self.terms.truncate(middle);
                self.terms.push(Node::Number(0));
            }
            self.push_binary(operator, first, reading);
            left = Top::Infix(operator);
            if self.terms.len() - reading.first > limits::TERMS {
                return Err(Fault::at(
                    span,
                    format!("this expression has more than {} terms", limits::TERMS),
                ));
            }
        }
        Ok(left)
    }

    #[inline]
    fn ends_expression(&self, cursor: &Cursor) -> bool {
        matches!(cursor.peek(), b',' | b')') | self.language.at_end(cursor)
    }

    /// The operator at `cursor`, and the cursor after it.
    fn infix<'t>(&mut self, mut cursor: Cursor<'t>) -> Option<(Binary, Level, Cursor<'t>)> {
        let (operator, level) = match self.word(&mut cursor) {
            Some(word) => self.language.meaning(word.folded).infix?,
            None => sign(&self.language.vocabulary.infix_signs, &mut cursor)?,
        };
        Some((operator, level, cursor))
    }

    pub(super) fn comparison_at<'t>(
        &mut self,
        cursor: Cursor<'t>,
    ) -> Option<(crate::expression::Comparison, Cursor<'t>)> {
        match self.infix(cursor)? {
            (Binary::Compare(comparison), _, after) => Some((comparison, after)),
            _ => None,
        }
    }

    #[inline]
    fn term(&mut self, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        let (start, numbers) = (cursor.position(), &self.language.mode.numbers);
        if let Some(token) = cursor.parse(|input| numbers.token(input)) {
            return self.number(token, cursor.since(start), reading, cursor);
        }
        if let Some(word) = self.word(cursor) {
            return self.word_term(word, reading, cursor);
        }
        match cursor.peek() {
            b'(' => {
                cursor.advance(1);
                self.choice(self.deeper(reading, cursor)?, cursor)?;
                cursor.expect(b')')?;
                Ok(Top::Brackets)
            }
            b'\'' | b'"' => self.text_term(reading, cursor),
            b'$' => {
                cursor.advance(1);
                self.push_here(cursor.since(start))
            }
            _ if self.signs_label(cursor) => Ok(Top::Leaf),
            _ => match sign(&self.language.vocabulary.prefix_signs, cursor) {
                Some(operator) => self.prefixed(operator, reading, cursor),
                None => Err(cursor.expected("a value")),
            },
        }
    }

    #[inline]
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
            return Err(self.unsupported(span, "a fraction"));
        }
        let Some(value) = self.language.mode.numbers.value(token) else {
            let shown = crate::diagnostic::printable(&token[..token.len().min(80)]);
            return Err(Fault::at(span, format!("`{shown}` is not a number of at most 64 bits")));
        };
        self.push_number(self.language.rules.expressions.arithmetic.wrap(value))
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
        let name = self.anonymous_name(digits, distance);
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
            let name = self.anonymous_name(
                &[kind],
                if kind == b'+' { count as i64 } else { 1 - count as i64 },
            );
            self.push_symbol(name, ScopeId::GLOBAL, cursor.since(start));
        }
        found
    }

    #[inline]
    fn word_term(&mut self, word: Word, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        let meaning = *self.language.meaning(word.folded);
        if (meaning.function.is_some() || !self.functions.is_empty())
            && let Some(top) = self.function(word, meaning.function, reading, cursor)?
        {
            return Ok(top);
        }
        if word.text == b"$" {
            return self.push_here(word.span);
        }
        let (name, mut scope) = self.mentioned_name(word);
        if let Some(operator) = meaning.prefix
            && self.is_operand_at(cursor, name, scope)
        {
            return self.prefixed(operator, reading, cursor);
        }
        if cursor.peek() == b'[' && self.language.rules.names.anonymous == Anonymous::Signs {
            cursor.advance(1);
            scope = self.named_scope(cursor)?;
        }
        if let Some(value) = meaning.constant
            && !self.session.symbols[name].is_defined()
        {
            self.session.symbols[name].definition = Definition::Fallback(value.into());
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
        let symbols = &self.session.symbols;
        match cursor.peek() {
            b'+' | b'-' | b'%' => {
                !symbols[symbols.look_up(name, scope, Symbol::is_defined)].is_defined()
            }
            b'#' | b'~' => true,
            _ => !self.ends_expression(cursor) && self.infix(*cursor).is_none(),
        }
    }

    fn prefixed(
        &mut self,
        (operator, level): (Unary, Level),
        reading: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<Top> {
        self.climb(level, self.deeper(reading, cursor)?, cursor)?;
        self.push_unary(operator);
        Ok(Top::Prefix(operator))
    }

    /// Pushes the value of a symbol, or its name for later. A string is left to the caller.
    #[inline]
    pub(super) fn push_symbol(&mut self, name: Name, scope: ScopeId, span: Span) -> Option<u32> {
        self.mention(name, Some(scope), span);
        let found = self.session.symbols.look_up(name, scope, Symbol::is_defined);
        // An outer symbol may yet be hidden by one that is defined further on in this scope.
        let is_innermost = found == self.name_in_scope(name, scope);
        let symbol = &mut self.session.symbols[found];
        let is_certain = is_innermost || symbol.kind == SymbolKind::Variable;
        symbol.used = true;
        self.terms.push(match symbol.definition {
            Definition::Text(index, _) => return Some(index),
            Definition::Number(value) if is_certain => Node::Number(value),
            Definition::Offset(section, offset) if is_certain => Node::Offset(section, offset),
            _ => Node::symbol(name, scope, span),
        });
        None
    }

    #[inline]
    pub(super) fn mention(&mut self, name: Name, scope: Option<ScopeId>, span: Span) {
        if self.session.is_for_editor {
            self.session.work += limits::STATEMENT_WORK;
            self.object.mentions.push(Mention { span, name, scope });
        }
    }

    #[inline]
    pub(super) fn push_number(&mut self, value: i64) -> Outcome<Top> {
        self.terms.push(Node::Number(value));
        Ok(Top::Leaf)
    }

    fn push_here(&mut self, span: Span) -> Outcome<Top> {
        let node = self.here(span)?;
        self.terms.push(node);
        Ok(Top::Leaf)
    }

    pub(super) fn push_unary(&mut self, operator: Unary) {
        let arithmetic = self.language.rules.expressions.arithmetic;
        match self.terms.last_mut() {
            Some(Node::Number(value)) => *value = arithmetic.unary(operator, *value),
            _ => self.terms.push(Node::Unary(operator, arithmetic)),
        }
    }

    /// Joins the two operands that start at the node `first`.
    #[inline]
    pub(super) fn push_binary(&mut self, operator: Binary, first: usize, reading: Reading) {
        let arithmetic = match (self.language.rules.expressions.arithmetic, reading.purpose) {
            (Arithmetic::Portable, Purpose::Assertion) => Arithmetic::Wide,
            (arithmetic, _) => arithmetic,
        };
        let is_kept = reading.purpose == Purpose::Assertion
            && reading.depth == 0
            && matches!(operator, Binary::Compare(_));
        if let [Node::Number(a), Node::Number(b)] = self.terms[first..]
            && let (false, Ok(value)) = (is_kept, arithmetic.binary(operator, a, b))
        {
            self.terms.pop();
            self.terms[first] = Node::Number(value);
        } else {
            self.terms.push(Node::Binary(operator, arithmetic));
        }
    }

    #[inline]
    fn known_since(&self, first: usize) -> Option<i64> {
        match self.terms[first..] {
            [Node::Number(value)] => Some(value),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn deeper(&self, reading: Reading, cursor: &Cursor) -> Outcome<Reading> {
        if reading.depth < limits::BRACKETS {
            return Ok(Reading { depth: reading.depth + 1, ..reading });
        }
        let span = Span { start: cursor.position(), end: cursor.position() + 1 };
        Err(Fault::at(
            span,
            format!("brackets and operators nest more than {} deep", limits::BRACKETS),
        ))
    }

    /// Refuses `left operator right` where assemblers would group or read it in different ways.
    #[inline]
    fn check_mix(
        &self,
        left: Top,
        (operator, sign): (Binary, u8),
        right: Top,
        reading: Reading,
        span: Span,
    ) -> Outcome {
        let rules = self.language.rules;
        if rules.expressions.characters == Characters::FirstIsHighOrEach
            && operator == Binary::Add
            && [left, right].contains(&Top::Characters)
        {
            return Err(self.unsupported(span, "a sum of a string and a number"));
        }
        if !rules.expressions.needs_brackets {
            return Ok(());
        }
        let cautious = rules.cautious && reading.purpose != Purpose::Assertion;
        super::brackets::check(left, operator, right, span)?;
        if cautious {
            super::brackets::check_foreign(
                left,
                (operator, sign),
                reading.purpose == Purpose::Condition,
                span,
            )?;
        }
        Ok(())
    }
}

/// Takes the first of `signs` that stands at the cursor.
#[inline]
fn sign<T: Copy>(signs: &[(&str, T)], cursor: &mut Cursor) -> Option<T> {
    let stands = |sign: &[u8]| {
        sign[0] == cursor.peek() && (sign.len() == 1 || cursor.rest().starts_with(sign))
    };
    let &(sign, meaning) = signs.iter().find(|(sign, _)| stands(sign.as_bytes()))?;
    cursor.advance(sign.len());
    Some(meaning)
}
