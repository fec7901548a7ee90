//! The expression parser: precedence climbing over the dialect's tables, folding what is known.

use super::Evaluator;
use super::emitter::Operand;
use crate::dialect::Level;
use crate::expression::{Arithmetic, Binary, Comparison, Node, Unary};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::source::Span;
use crate::syntax::Cursor;

/// How far after a comparison the `?` of a choice is looked for, in bytes.
const LONGEST_CONDITION: usize = 200;

/// What an expression is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Value,
    /// Of a jump or a call.
    Target,
    Condition,
    /// How often to repeat.
    Count,
    /// Its outermost comparison is kept, so that a failure can show both sides.
    Assertion,
}

/// It is handed down at each step, so it fits in a register.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) purpose: Purpose,
    /// The first node of the whole expression.
    pub(super) first: u32,
    pub(super) depth: u16,
    /// No operator on the left binds as tightly as `+`.
    pub(super) starts_sum: bool,
}

impl Reading {
    pub(super) fn at_depth(purpose: Purpose, depth: u16) -> Self {
        Self { purpose, first: 0, depth, starts_sum: true }
    }
}

/// The outermost thing in an expression, as far as the need for brackets goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Top {
    Leaf,
    Brackets,
    /// To AS it is a string, which a list of data spells out.
    Text {
        is_sum: bool,
        in_brackets: bool,
    },
    Prefix(Unary),
    Infix(Binary),
}

impl Top {
    pub(super) fn in_brackets(self) -> Self {
        match self {
            Self::Text { is_sum, .. } => Self::Text { is_sum, in_brackets: true },
            _ => Self::Brackets,
        }
    }

    pub(crate) fn is_in_brackets(self) -> bool {
        matches!(self, Self::Brackets | Self::Text { in_brackets: true, .. })
    }

    #[inline(always)]
    fn of(left: Self, operator: Binary, right: Self) -> Self {
        match (left, operator, right) {
            (Self::Text { .. }, Binary::Add, _) | (_, Binary::Add, Self::Text { .. }) => {
                Self::Text { is_sum: true, in_brackets: false }
            }
            _ => Self::Infix(operator),
        }
    }
}

/// An operator that stands at the cursor.
#[derive(Clone, Copy)]
pub(super) struct Infix {
    operator: Binary,
    level: Level,
    length: u8,
}

/// What has been read of one side of an operator.
struct Side {
    start: u32,
    /// Its first node.
    first: usize,
    top: Top,
    next: Option<Infix>,
}

impl Evaluator {
    #[inline(always)]
    pub(crate) fn expression(&mut self, cursor: &mut Cursor) -> Outcome<Operand> {
        Ok(self.expression_for(Purpose::Value, cursor)?.0)
    }

    #[inline(always)]
    pub(crate) fn expression_for(
        &mut self,
        purpose: Purpose,
        cursor: &mut Cursor,
    ) -> Outcome<(Operand, Top)> {
        self.expression_within(Reading::at_depth(purpose, 0), cursor)
    }

    /// An expression of its own, inside the one of `outer`.
    pub(super) fn expression_within(
        &mut self,
        outer: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<(Operand, Top)> {
        let (start, first) = (cursor.position(), self.terms.len());
        let top = self
            .choice(Reading { first: first as u32, ..outer }, cursor)
            .inspect_err(|_| self.terms.truncate(first))?;
        let span = cursor.since(start);
        if let [Node::Number(value)] = self.terms[first..] {
            self.terms.pop();
            return Ok((Operand::Known(value, span), top));
        }
        let (stored, length) = (self.emitter.object.nodes.len(), self.terms.len() - first);
        match self.terms[first..] {
            // A forward reference on its own is too common to pay for a call of `memcpy`.
            [only] => self.emitter.object.nodes.push(only),
            ref terms => self.emitter.object.nodes.extend_from_slice(terms),
        }
        self.terms.truncate(first);
        self.emitter.spend(limits::RECORD_WORK / 2 + length * size_of::<Node>(), span)?;
        Ok((Operand::Pending(self.emitter.stored_since(stored, span)), top))
    }

    /// Reads a whole expression on to the terms.
    #[inline(always)]
    pub(super) fn choice(&mut self, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        let first = self.terms.len();
        let top = self.climb(0, Reading { starts_sum: true, ..reading }, cursor)?;
        if cursor.peek() == b'?' && self.language.rules.expressions.has_choice {
            return self.branches(first, reading, cursor);
        }
        Ok(top)
    }

    /// Reads `? then : otherwise` after the condition that starts at the node `first`.
    fn branches(&mut self, first: usize, reading: Reading, cursor: &mut Cursor) -> Outcome<Top> {
        cursor.advance(1);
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
    #[inline(always)]
    pub(super) fn climb(
        &mut self,
        level: Level,
        reading: Reading,
        cursor: &mut Cursor,
    ) -> Outcome<Top> {
        let mut left = self.side(reading, cursor)?;
        if left.next.is_some() {
            self.extend(&mut left, level, reading, cursor)?;
        }
        Ok(left.top)
    }

    #[inline(always)]
    fn side(&mut self, reading: Reading, cursor: &mut Cursor) -> Outcome<Side> {
        let (start, first) = (cursor.position(), self.terms.len());
        let top = self.term(reading, cursor)?;
        let next = if self.ends_expression(cursor) { None } else { self.infix(cursor) };
        Ok(Side { start, first, top, next })
    }

    /// Takes into `left` all that follows it after operators above `level`.
    fn extend(
        &mut self,
        left: &mut Side,
        level: Level,
        reading: Reading,
        cursor: &mut Cursor,
    ) -> Outcome {
        let inner = self.deeper(reading, cursor)?;
        while let Some(Infix { operator, level: own, length }) = left.next
            && own > level
        {
            let sign = cursor.peek();
            cursor.advance(length.into());
            let starts_sum = matches!(
                operator,
                Binary::Compare(_) | Binary::Both | Binary::Either | Binary::OneOf
            );
            let mut right = self.side(Reading { starts_sum, ..inner }, cursor)?;
            if right.next.is_some_and(|next| next.level > own) {
                self.extend(&mut right, own, inner, cursor)?;
            }
            self.check_mix(left.top, (operator, sign), right.top, reading, left.start, cursor)?;
            if let Binary::Both | Binary::Either = operator
                && let [Node::Number(known)] = self.terms[left.first..right.first]
                && (known != 0) == matches!(operator, Binary::Either)
            {
                // The right side is not looked at, so it may name what is not defined.
                self.terms.truncate(right.first);
                self.terms.push(Node::Number(0));
            }
            self.push_binary(operator, left.first, reading);
            (left.top, left.next) = (Top::of(left.top, operator, right.top), right.next);
            if self.terms.len() - reading.first as usize > limits::TERMS {
                return Err(Fault::at(
                    cursor.since(left.start),
                    format!("this expression has more than {} terms", limits::TERMS),
                ));
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn ends_expression(&self, cursor: &Cursor) -> bool {
        matches!(cursor.peek(), b',' | b')') | self.language.at_end(cursor)
    }

    #[inline(always)]
    pub(super) fn infix(&mut self, cursor: &Cursor) -> Option<Infix> {
        let ((operator, level), length) = if self.language.alphabet().starts_name(cursor.peek()) {
            self.infix_word(cursor)?
        } else {
            self.language.vocabulary.infix_signs.at(cursor.rest())?
        };
        Some(Infix { operator, level, length: length.try_into().ok()? })
    }

    #[inline(never)]
    fn infix_word(&mut self, cursor: &Cursor) -> Option<((Binary, Level), usize)> {
        let word = self.lexer().word(&mut { *cursor })?;
        Some((self.language.meaning(word.folded).infix?, word.text.len()))
    }

    /// The comparison at `cursor`, and the cursor after it.
    pub(super) fn comparison_at<'t>(
        &mut self,
        mut cursor: Cursor<'t>,
    ) -> Option<(Comparison, Cursor<'t>)> {
        let infix = self.infix(&cursor)?;
        let Binary::Compare(comparison) = infix.operator else { return None };
        cursor.advance(infix.length.into());
        Some((comparison, cursor))
    }

    #[inline(always)]
    pub(super) fn push_number(&mut self, value: i64) -> Outcome<Top> {
        self.terms.push(Node::Number(value));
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
    #[inline(always)]
    pub(super) fn push_binary(&mut self, operator: Binary, first: usize, reading: Reading) {
        let arithmetic = match (self.language.rules.expressions.arithmetic, reading.purpose) {
            (Arithmetic::Portable, Purpose::Assertion) => Arithmetic::Wide,
            (arithmetic, _) => arithmetic,
        };
        let is_kept = reading.purpose == Purpose::Assertion
            && reading.depth == 0
            && matches!(operator, Binary::Compare(_));
        if let [Node::Number(a), Node::Number(b)] = &mut self.terms[first..]
            && let (false, Ok(value)) = (is_kept, arithmetic.binary(operator, *a, *b))
        {
            *a = value;
            self.terms.pop();
        } else {
            self.terms.push(Node::Binary(operator, arithmetic));
        }
    }

    #[inline(always)]
    fn known_since(&self, first: usize) -> Option<i64> {
        match self.terms[first..] {
            [Node::Number(value)] => Some(value),
            _ => None,
        }
    }

    #[inline(always)]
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
    #[inline(always)]
    fn check_mix(
        &self,
        left: Top,
        (operator, sign): (Binary, u8),
        right: Top,
        reading: Reading,
        start: u32,
        cursor: &Cursor,
    ) -> Outcome {
        // Plain sums and products, which are most of all, are the same to everyone.
        let is_plain = |top| {
            matches!(top, Top::Leaf | Top::Infix(Binary::Add | Binary::Subtract | Binary::Multiply))
        };
        if is_plain(left) && is_plain(Top::Infix(operator)) && is_plain(right) {
            return Ok(());
        }
        self.check_other_mix(left, (operator, sign), right, reading, start, cursor)
    }

    #[inline(never)]
    fn check_other_mix(
        &self,
        left: Top,
        (operator, sign): (Binary, u8),
        right: Top,
        reading: Reading,
        start: u32,
        cursor: &Cursor,
    ) -> Outcome {
        let (rules, span) = (self.language.rules, cursor.since(start));
        if let (Top::Text { .. }, Binary::Add, Top::Text { .. }) = (left, operator, right) {
            return Err(self
                .language
                .unsupported(span, "joining a string to a sum of a string and a number"));
        }
        if !rules.expressions.needs_brackets {
            return Ok(());
        }
        let cautious = rules.cautious && reading.purpose != Purpose::Assertion;
        super::brackets::check(left, operator, right, span)?;
        if cautious {
            let is_choice = cursor
                .rest()
                .iter()
                .take(LONGEST_CONDITION)
                .take_while(|&&it| !self.language.alphabet().ends_statement(it))
                .any(|&it| it == b'?');
            let is_condition = reading.purpose == Purpose::Condition || is_choice;
            super::brackets::check_foreign(left, (operator, sign), is_condition, span)?;
        }
        Ok(())
    }
}
