//! The directives that write or reserve data.

use hardware::MEMORY_SIZE;

use super::Pass;
use super::expressions::Purpose;
use super::operands::Operand;
use crate::dialect::{Characters, Ending, Quirk};
use crate::expression::{Arithmetic, Binary, Expr, Node};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::object::{Field, Patch};
use crate::source::Span;
use crate::syntax::{Cursor, arguments, is_blank};

/// How the items of a list are written.
#[derive(Clone, Copy)]
struct List {
    width: u8,
    ending: Ending,
    /// Added to every byte.
    shift: i64,
    /// How many `dup`s it lies in.
    depth: u16,
}

impl Pass<'_> {
    /// Writes `operand` as a little-endian number, or leaves a patch for it.
    #[inline(always)]
    pub(super) fn emit(&mut self, operand: Operand, width: u8, is_target: bool) {
        let field = Field { width, fit: self.language.rules.fit };
        let value = match operand {
            Operand::Known(value, span) => {
                if let Some(fault) = field.check(value, span) {
                    self.report(fault);
                }
                value
            }
            Operand::Pending(expr) => {
                let expr = Expr { section: self.section_id(), ..expr };
                self.object.patches.push(Patch {
                    expr,
                    offset: self.offset() as u32,
                    field,
                    is_target,
                });
                0
            }
        };
        let bytes = &mut self.current().bytes;
        let end = bytes.len() + usize::from(width);
        bytes.extend_from_slice(&value.to_le_bytes());
        bytes.truncate(end);
    }

    pub(super) fn data(
        &mut self,
        width: u8,
        ending: Ending,
        shift: i64,
        cursor: &mut Cursor,
    ) -> Outcome {
        self.items(List { width, ending, shift, depth: 0 }, cursor)?;
        if ending == Ending::Zero {
            self.current().bytes.push(0);
        }
        Ok(())
    }

    pub(super) fn shifted_text(&mut self, ending: Ending, cursor: &mut Cursor) -> Outcome {
        let (shift, _) = self.constant(cursor)?;
        self.data(1, ending, shift, cursor)
    }

    fn items(&mut self, list: List, cursor: &mut Cursor) -> Outcome {
        loop {
            self.item(list, cursor)?;
            if !cursor.eat(b',') {
                return Ok(());
            }
        }
    }

    #[inline]
    fn item(&mut self, list: List, cursor: &mut Cursor) -> Outcome {
        let (start, rules) = (*cursor, &self.language.rules.expressions);
        if cursor.peek() == b'?' && self.language.has(Quirk::Duplicates) && cursor.eat(b'?') {
            return self.reserve(list.width.into(), None, cursor.since(start.position()));
        }
        let spells_out = list.width == 1 || rules.characters == Characters::FirstIsHighOrEach;
        if spells_out && self.text_item(list, cursor)? {
            return Ok(());
        }
        let (operand, top) = self.expression_for(Purpose::Value, cursor)?;
        if list.width == 1
            && !rules.string_values
            && matches!(start.peek(), b'\'' | b'"')
            && self.text(0, &mut { start })?.is_some_and(|text| text.len() > 1)
        {
            return Err(Fault::at(
                operand.span(),
                "a string of several bytes cannot be part of a byte",
            ));
        }
        if self.language.has(Quirk::Duplicates) && cursor.eat_word("dup", self.language.alphabet())
        {
            return self.duplicates(operand, list, cursor);
        }
        if let Some(text) = self.sum_as_text(operand, top) {
            return self.emit_text(&text, list, operand.span());
        }
        let operand = if list.shift == 0 { operand } else { self.shifted(operand, list.shift) };
        self.emit(operand, list.width, false);
        Ok(())
    }

    /// Writes the item at `cursor` if it is a string, not a number that is spelled as one.
    #[inline]
    fn text_item(&mut self, list: List, cursor: &mut Cursor) -> Outcome<bool> {
        let mut after = *cursor;
        let Some(text) = self.whole_text(&mut after)? else { return Ok(false) };
        let (span, fits) = (after.since(cursor.position()), text.len() <= list.width.into());
        let first = cursor.rest().iter().find(|&&byte| byte != b'(' && !is_blank(byte));
        match first.copied().unwrap_or_default() {
            b'\'' if fits && (list.width > 1 || self.language.has(Quirk::CharacterIsNoString)) => {
                return Ok(false);
            }
            b'\'' | b'"' => {}
            // What AS makes of it depends on the quotes in its definition.
            _ if fits && text.len() > 1 => {
                return Err(self.unsupported(span, "a named string as a number"));
            }
            _ => {}
        }
        *cursor = after;
        self.emit_text(&text, list, span).map(|()| true)
    }

    fn emit_text(&mut self, text: &[u8], list: List, span: Span) -> Outcome {
        self.spend(text.len() * usize::from(list.width), span)?;
        let encoded = self.encode(text, span)?;
        let bytes = &mut self.object.sections[self.position.section].bytes;
        for (index, byte) in encoded.iter().enumerate() {
            let is_marked = list.ending == Ending::HighBit && index + 1 == encoded.len();
            bytes.push(byte.wrapping_add(list.shift as u8) | u8::from(is_marked) << 7);
            bytes.resize(bytes.len() + usize::from(list.width) - 1, 0);
        }
        Ok(())
    }

    fn shifted(&mut self, operand: Operand, shift: i64) -> Operand {
        let Operand::Pending(expr) = operand else {
            return Operand::Known(self.need(operand).wrapping_add(shift) & 0xFF, operand.span());
        };
        let sum = self
            .store(&[Node::Number(shift), Node::Binary(Binary::Add, Arithmetic::Wide)], expr.span);
        Operand::Pending(Expr { end: sum.end, ..expr })
    }

    /// Reads what follows `count dup`.
    fn duplicates(&mut self, count: Operand, list: List, cursor: &mut Cursor) -> Outcome {
        let (span, start) = (count.span(), *cursor);
        let count = self.need(count);
        if !(0..=MEMORY_SIZE as i64).contains(&count) || list.depth == limits::BRACKETS {
            return Err(Fault::at(span, format!("cannot repeat data {count} times here")));
        }
        let (list, length) = (
            List { depth: list.depth + 1, ..list },
            arguments::argument(cursor, &self.language)?.text.len(),
        );
        for _ in 0..count {
            *cursor = start;
            self.spend(length + limits::STATEMENT_WORK, span)?;
            if self.stopped() {
                break;
            } else if cursor.eat(b'(') {
                self.items(list, cursor)?;
                cursor.expect(b')')?;
            } else {
                self.item(list, cursor)?;
            }
        }
        Ok(())
    }

    pub(super) fn reserve_directive(&mut self, cursor: &mut Cursor) -> Outcome {
        let start = cursor.position();
        let size = self.size(cursor)?;
        let fill =
            if self.language.has(Quirk::ReserveWithoutFill) { None } else { self.fill(cursor)? };
        self.reserve(size, fill, cursor.since(start))
    }

    pub(super) fn size(&mut self, cursor: &mut Cursor) -> Outcome<usize> {
        Ok(self.constant_in(0..=MEMORY_SIZE as i64, "a size", cursor)? as usize)
    }

    /// Reads `, byte`, if it is there.
    pub(super) fn fill(&mut self, cursor: &mut Cursor) -> Outcome<Option<u8>> {
        if !cursor.eat(b',') {
            return Ok(None);
        }
        let (value, span) = self.constant(cursor)?;
        if let Some(fault) = (Field { width: 1, fit: self.language.rules.fit }).check(value, span) {
            self.report(fault);
        }
        Ok(Some(value as u8))
    }

    /// `dh "0123 45"`
    pub(super) fn hex_digits(&mut self, cursor: &mut Cursor) -> Outcome {
        self.digit_groups(cursor, 2, b",\"", |byte| char::from(byte).to_digit(16))
    }

    /// `dg ..##..##`
    pub(super) fn graphics(&mut self, cursor: &mut Cursor) -> Outcome {
        self.digit_groups(cursor, 8, b"", |byte| Some(u32::from(!b".-_".contains(&byte))))
    }

    fn digit_groups(
        &mut self,
        cursor: &mut Cursor,
        per_byte: usize,
        ignored: &[u8],
        digit: fn(u8) -> Option<u32>,
    ) -> Outcome {
        let start = cursor.position();
        let text = arguments::rest_of_statement(cursor, &self.language);
        let signs = text
            .iter()
            .copied()
            .filter(|byte| !byte.is_ascii_whitespace() && !ignored.contains(byte));
        let digits = signs
            .map(digit)
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty() && it.len() % per_byte == 0);
        let digits = digits.ok_or_else(|| {
            Fault::at(cursor.since(start), format!("expected {per_byte} digits for each byte"))
        })?;
        let byte = |group: &[u32]| {
            group.iter().fold(0, |byte, digit| byte << (8 / per_byte) | digit) as u8
        };
        self.current().bytes.extend(digits.chunks(per_byte).map(byte));
        Ok(())
    }
}
