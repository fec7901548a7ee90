//! Structs: named offsets, and instances with a label for each field.

use std::rc::Rc;

use hardware::MEMORY_SIZE;

use super::labels::Label;
use super::operands::Operand;
use super::{Callable, Next, Pass, Word};
use crate::dialect::Directive;
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::names::Name;
use crate::source::Span;
use crate::symbols::Definition;
use crate::syntax::Cursor;

#[derive(Default)]
pub(super) struct Layout {
    /// Names with their joint in front, and offsets.
    fields: Vec<(Vec<u8>, usize)>,
    pieces: Vec<Piece>,
    size: usize,
}

/// What an instance writes, in order.
#[derive(Clone, Copy)]
enum Piece {
    /// A number that an instance may give. With neither that nor a default, it is only reserved.
    Value {
        width: u8,
        default: Option<Operand>,
    },
    Space {
        size: usize,
        fill: Option<u8>,
    },
    /// The ends of an inner struct, whose values may stand in braces.
    Open,
    Close,
}

pub(super) struct OpenStruct {
    name: Name,
    span: Span,
    is_union: bool,
    joint: u8,
    layout: Layout,
}

impl OpenStruct {
    pub(super) fn offset(&self) -> usize {
        if self.is_union { 0 } else { self.layout.size }
    }

    fn add(&mut self, pieces: &[Piece], size: usize) {
        self.layout.size = self.layout.size.max(self.offset() + size);
        if !self.is_union {
            self.layout.pieces.extend_from_slice(pieces);
        }
    }
}

impl Pass<'_> {
    pub(super) fn open_struct(
        &mut self,
        label: Option<Label>,
        is_union: bool,
        cursor: &mut Cursor,
    ) -> Outcome {
        let word = match label {
            Some(label) => label.word,
            None => self.expect_word(cursor, "a name for the struct")?,
        };
        let name = self.defined_name(word, false);
        let dots = cursor.eat_word("dots", self.language.alphabet());
        let joint = if dots { b'.' } else { self.language.rules.structs.joint };
        let mut open =
            OpenStruct { name, span: word.span, is_union, joint, layout: Layout::default() };
        let skipped = if cursor.eat(b',') { self.size(cursor) } else { Ok(0) };
        if let Ok(size) = skipped {
            open.add(&[Piece::Space { size, fill: None }], size);
        }
        self.open_struct = Some(open);
        skipped.map(drop)
    }

    pub(super) fn unclosed_struct(&self) -> Option<Fault> {
        Some(Fault::at(self.open_struct.as_ref()?.span, "this struct is never closed"))
    }

    /// A statement between `struct` and its end.
    pub(super) fn member(
        &mut self,
        label: Option<Label>,
        operation: Option<Word>,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        let directive = operation.and_then(|word| self.language.meaning(word.folded).directive);
        let inner = match (operation.and_then(|word| self.callable(word)), operation, directive) {
            (Some(Callable::Struct(layout)), ..) => Some(layout),
            (None, _, Some(Directive::EndStruct)) => return self.close_struct(cursor),
            (None, None, _)
            | (None, _, Some(Directive::Data(_) | Directive::Reserve | Directive::Align)) => None,
            (
                None,
                Some(word),
                None
                | Some(Directive::Struct | Directive::Union | Directive::Org | Directive::Section),
            ) => {
                return Err(Fault::at(
                    word.span,
                    format!("`{}` cannot stand in a struct", word.shown()),
                ));
            }
            (_, Some(word), _) => return self.operation(label, word, cursor),
            (_, None, _) => None,
        };
        let offset = self.open_struct.as_ref().map_or(0, OpenStruct::offset);
        if let Some(label) = label {
            self.add_field(label.word, b"", offset);
            for (field, inner_offset) in inner.iter().flat_map(|layout| &layout.fields) {
                self.add_field(label.word, field, offset + inner_offset);
            }
        }
        let start = cursor.position();
        let (pieces, size) = match (inner, directive) {
            (Some(layout), _) => (
                [&[Piece::Open], &*self.filled(&layout, cursor)?, &[Piece::Close]].concat(),
                layout.size,
            ),
            (None, Some(directive)) => self.pieces(directive, offset, cursor)?,
            (None, None) => (Vec::new(), 0),
        };
        let span = cursor.since(start);
        self.spend(pieces.len() * limits::RECORD_WORK, span)?;
        if offset + size > MEMORY_SIZE {
            return Err(Fault::at(span, "this struct is larger than the memory"));
        }
        self.open_struct.iter_mut().for_each(|open| open.add(&pieces, size));
        Ok(Next::Continue)
    }

    fn pieces(
        &mut self,
        directive: Directive,
        offset: usize,
        cursor: &mut Cursor,
    ) -> Outcome<(Vec<Piece>, usize)> {
        let size = match directive {
            Directive::Data(width) => {
                let mut pieces = Vec::new();
                loop {
                    let is_open = cursor.eat(b'?') || self.language.at_end(cursor);
                    let default = if is_open { None } else { Some(self.expression(cursor)?) };
                    if let Some(count) =
                        default.filter(|_| cursor.eat_word("dup", self.language.alphabet()))
                    {
                        b"(?)".iter().try_for_each(|&sign| cursor.expect(sign))?;
                        let size = self.need(count).clamp(0, MEMORY_SIZE as i64 + 1) as usize
                            * usize::from(width);
                        pieces.push(Piece::Space { size, fill: None });
                    } else {
                        pieces.push(Piece::Value { width, default });
                    }
                    if !cursor.eat(b',') {
                        let size = pieces
                            .iter()
                            .map(|piece| {
                                if let Piece::Space { size, .. } = piece {
                                    *size
                                } else {
                                    width.into()
                                }
                            })
                            .sum();
                        return Ok((pieces, size));
                    }
                }
            }
            Directive::Align => offset.next_multiple_of(self.alignment(cursor)? as usize) - offset,
            _ => self.size(cursor)?,
        };
        Ok((vec![Piece::Space { size, fill: self.fill(cursor)? }], size))
    }

    fn add_field(&mut self, word: Word, inner: &[u8], offset: usize) {
        let Some(open) = &mut self.open_struct else { return };
        let field =
            [&[open.joint], word.text.strip_prefix(b".").unwrap_or(word.text), inner].concat();
        let name = open.name;
        open.layout.fields.push((field.clone(), offset));
        let name = self.field_name(name, &field);
        self.define_constant(name, Definition::Number(offset as i64), word.span);
    }

    fn field_name(&mut self, owner: Name, field: &[u8]) -> Name {
        self.intern(&[self.session.symbols.names.bytes(owner), field].concat())
    }

    fn close_struct(&mut self, cursor: &mut Cursor) -> Outcome<Next> {
        let Some(OpenStruct { name, span, is_union, joint, mut layout }) = self.open_struct.take()
        else {
            return Ok(Next::Continue);
        };
        if is_union {
            layout.pieces = vec![Piece::Space { size: layout.size, fill: None }];
        }
        let size = match (self.word(cursor), self.language.rules.structs.size_field) {
            (Some(word), _) => self.defined_name(word, false),
            (None, Some(field)) => self.field_name(name, &[&[joint], field.as_bytes()].concat()),
            (None, None) => name,
        };
        self.define_constant(size, Definition::Number(layout.size as i64), span);
        self.object.macros.push((name, span));
        self.callables.insert(name, Callable::Struct(Rc::new(layout)));
        Ok(Next::Continue)
    }

    /// The pieces of `layout`, with the values at `cursor` in place of its defaults.
    fn filled(&mut self, layout: &Layout, cursor: &mut Cursor) -> Outcome<Vec<Piece>> {
        let mut pieces = [&[Piece::Open], &*layout.pieces, &[Piece::Close]].concat();
        let mut braces = 0;
        for piece in &mut pieces {
            while braces > 0 && self.language.at_end(cursor) && !cursor.rest().is_empty() {
                self.language.comment(cursor);
                cursor.step_over_terminator();
            }
            match piece {
                Piece::Open => braces += usize::from(cursor.eat(b'{')),
                Piece::Close if braces > 0 && cursor.eat(b'}') => {
                    braces -= 1;
                    cursor.eat(b',');
                }
                Piece::Value { default, .. } => {
                    if !matches!(cursor.peek(), b',' | b'}') && !self.language.at_end(cursor) {
                        *default = Some(self.expression(cursor)?);
                    }
                    cursor.eat(b',');
                }
                Piece::Close | Piece::Space { .. } => {}
            }
        }
        if braces > 0 {
            return Err(cursor.expected("`}`"));
        }
        Ok(pieces[1..pieces.len() - 1].to_vec())
    }

    pub(super) fn instance(
        &mut self,
        layout: &Layout,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome {
        self.spend(layout.pieces.len() * limits::STATEMENT_WORK, word.span)?;
        let name = self.name(word);
        self.mention(name, None, word.span);
        let elsewhere = if cursor.eat(b'=') { Some(self.constant(cursor)?.0) } else { None };
        let address = |pass: &Self, offset| {
            elsewhere.map_or(pass.address(offset), |base| {
                Definition::Number(base.wrapping_add(offset as i64))
            })
        };
        if let Some(label) = label {
            let owner = self.define_label(label, address(self, 0));
            for (field, offset) in &layout.fields {
                let name = self.field_name(owner, field);
                self.define_constant(name, address(self, *offset), label.word.span);
            }
        }
        if elsewhere.is_some() {
            return Ok(());
        }
        for piece in self.filled(layout, cursor)? {
            match piece {
                Piece::Value { width, default: Some(value) } => self.emit(value, width, false),
                Piece::Value { width, default: None } => {
                    self.reserve(width.into(), None, word.span)?
                }
                Piece::Space { size, fill } => self.reserve(size, fill, word.span)?,
                Piece::Open | Piece::Close => {}
            }
        }
        Ok(())
    }
}
