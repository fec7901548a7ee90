//! Structs: named offsets, and instances with a label for each field.

use std::rc::Rc;

use hardware::MEMORY_SIZE;

use super::callables::{Callable, Callables};
use super::heads::Heads;
use crate::dialect::Directive;
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::names::Name;
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::emitter::{Emitter, Operand};
use crate::pass::evaluator::lexer::Word;
use crate::pass::evaluator::resolver::Label;
use crate::source::Span;
use crate::symbols::Definition;
use crate::syntax::Cursor;

#[derive(Default)]
pub(crate) struct Struct {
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

/// The struct that is being described, if there is one.
#[derive(Default)]
pub(crate) struct Structs {
    open: Option<OpenStruct>,
}

struct OpenStruct {
    name: Name,
    span: Span,
    is_union: bool,
    joint: u8,
    record: Struct,
}

impl OpenStruct {
    fn offset(&self) -> usize {
        if self.is_union { 0 } else { self.record.size }
    }

    fn add(&mut self, pieces: &[Piece], size: usize) {
        self.record.size = self.record.size.max(self.offset() + size);
        if !self.is_union {
            self.record.pieces.extend_from_slice(pieces);
        }
    }
}

impl Structs {
    #[inline]
    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(crate) fn open(
        &mut self,
        eval: &mut Evaluator,
        label: Option<Label>,
        is_union: bool,
        cursor: &mut Cursor,
    ) -> Outcome {
        let word = match label {
            Some(label) => label.word,
            None => eval.lexer().expect_word(cursor, "a name for the struct")?,
        };
        let name = eval.resolver().defined_name(word, false);
        let dots = cursor.eat_word("dots", eval.language.alphabet());
        let joint = if dots { b'.' } else { eval.language.rules.structs.joint };
        let mut open =
            OpenStruct { name, span: word.span, is_union, joint, record: Struct::default() };
        let skipped = if cursor.eat(b',') { eval.size(cursor) } else { Ok(0) };
        if let Ok(size) = skipped {
            open.add(&[Piece::Space { size, fill: None }], size);
        }
        eval.emitter.struct_offset = Some(open.offset());
        self.open = Some(open);
        skipped.map(drop)
    }

    pub(crate) fn unclosed(&self) -> Option<Fault> {
        Some(Fault::at(self.open.as_ref()?.span, "this struct is never closed"))
    }

    /// Takes a statement between `struct` and its end, unless it is one that acts as it does outside.
    pub(crate) fn member(
        &mut self,
        eval: &mut Evaluator,
        callables: &mut Callables,
        label: Option<Label>,
        operation: Option<Word>,
        cursor: &mut Cursor,
    ) -> Outcome<bool> {
        let directive = operation.and_then(|word| eval.language.meaning(word.folded).directive);
        let inner = match (
            operation.and_then(|word| Heads::new(eval, callables).callable(word)),
            operation,
            directive,
        ) {
            (Some(Callable::Struct(record)), ..) => Some(record),
            (None, _, Some(Directive::EndStruct)) => {
                return self.close(eval, callables, cursor).map(|()| true);
            }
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
            (_, Some(_), _) => return Ok(false),
            (_, None, _) => None,
        };
        let offset = self.open.as_ref().map_or(0, OpenStruct::offset);
        if let Some(label) = label {
            self.add_field(eval, label.word, b"", offset);
            for (field, inner_offset) in inner.iter().flat_map(|record| &record.fields) {
                self.add_field(eval, label.word, field, offset + inner_offset);
            }
        }
        let start = cursor.position();
        let (pieces, size) = match (inner, directive) {
            (Some(record), _) => (
                [&[Piece::Open], &*filled(eval, &record, cursor)?, &[Piece::Close]].concat(),
                record.size,
            ),
            (None, Some(directive)) => pieces(eval, directive, offset, cursor)?,
            (None, None) => (Vec::new(), 0),
        };
        let span = cursor.since(start);
        eval.emitter.spend(pieces.len() * limits::RECORD_WORK, span)?;
        if offset + size > MEMORY_SIZE {
            return Err(Fault::at(span, "this struct is larger than the memory"));
        }
        self.open.iter_mut().for_each(|open| open.add(&pieces, size));
        eval.emitter.struct_offset = self.open.as_ref().map(OpenStruct::offset);
        Ok(true)
    }

    fn add_field(&mut self, eval: &mut Evaluator, word: Word, inner: &[u8], offset: usize) {
        let Some(open) = &mut self.open else { return };
        let field =
            [&[open.joint], word.text.strip_prefix(b".").unwrap_or(word.text), inner].concat();
        let name = open.name;
        open.record.fields.push((field.clone(), offset));
        let name = field_name(eval, name, &field);
        eval.resolver().define_constant(name, Definition::Number(offset as i64), word.span);
    }

    fn close(
        &mut self,
        eval: &mut Evaluator,
        callables: &mut Callables,
        cursor: &mut Cursor,
    ) -> Outcome {
        eval.emitter.struct_offset = None;
        let Some(OpenStruct { name, span, is_union, joint, mut record }) = self.open.take() else {
            return Ok(());
        };
        if is_union {
            record.pieces = vec![Piece::Space { size: record.size, fill: None }];
        }
        let size = match (eval.lexer().word(cursor), eval.language.rules.structs.size_field) {
            (Some(word), _) => eval.resolver().defined_name(word, false),
            (None, Some(field)) => field_name(eval, name, &[&[joint], field.as_bytes()].concat()),
            (None, None) => name,
        };
        eval.resolver().define_constant(size, Definition::Number(record.size as i64), span);
        eval.emitter.object.macros.push((name, span));
        let field = |(name, offset): &(Vec<u8>, usize)| {
            (String::from_utf8_lossy(&name[1..]).into_owned(), *offset)
        };
        eval.emitter.object.structs.push(crate::Struct {
            name: eval.namespace.symbols.names.text(name).into_owned(),
            size: record.size,
            fields: record.fields.iter().map(field).collect(),
        });
        callables.insert(name, Callable::Struct(Rc::new(record)));
        Ok(())
    }
}

fn pieces(
    eval: &mut Evaluator,
    directive: Directive,
    offset: usize,
    cursor: &mut Cursor,
) -> Outcome<(Vec<Piece>, usize)> {
    let size = match directive {
        Directive::Data(width) => {
            let mut pieces = Vec::new();
            loop {
                let is_open = cursor.eat(b'?') || eval.language.at_end(cursor);
                let default = if is_open { None } else { Some(eval.expression(cursor)?) };
                if let Some(count) =
                    default.filter(|_| cursor.eat_word("dup", eval.language.alphabet()))
                {
                    b"(?)".iter().try_for_each(|&sign| cursor.expect(sign))?;
                    let size = eval.need(count).clamp(0, MEMORY_SIZE as i64 + 1) as usize
                        * usize::from(width);
                    pieces.push(Piece::Space { size, fill: None });
                } else {
                    pieces.push(Piece::Value { width, default });
                }
                if !cursor.eat(b',') {
                    let size = pieces
                        .iter()
                        .map(|piece| {
                            if let Piece::Space { size, .. } = piece { *size } else { width.into() }
                        })
                        .sum();
                    return Ok((pieces, size));
                }
            }
        }
        Directive::Align => offset.next_multiple_of(eval.alignment(cursor)? as usize) - offset,
        _ => eval.size(cursor)?,
    };
    Ok((vec![Piece::Space { size, fill: eval.fill(cursor)? }], size))
}

fn field_name(eval: &mut Evaluator, owner: Name, field: &[u8]) -> Name {
    let full = [eval.namespace.symbols.names.bytes(owner), field].concat();
    eval.resolver().intern(&full)
}

/// The pieces of `record`, with the values at `cursor` in place of its defaults.
fn filled(eval: &mut Evaluator, record: &Struct, cursor: &mut Cursor) -> Outcome<Vec<Piece>> {
    let mut pieces = [&[Piece::Open], &*record.pieces, &[Piece::Close]].concat();
    let mut braces = 0;
    for piece in &mut pieces {
        while braces > 0 && eval.language.at_end(cursor) && !cursor.rest().is_empty() {
            eval.language.comment(cursor);
            cursor.step_over_terminator();
        }
        match piece {
            Piece::Open => braces += usize::from(cursor.eat(b'{')),
            Piece::Close if braces > 0 && cursor.eat(b'}') => {
                braces -= 1;
                cursor.eat(b',');
            }
            Piece::Value { default, .. } => {
                if !matches!(cursor.peek(), b',' | b'}') && !eval.language.at_end(cursor) {
                    *default = Some(eval.expression(cursor)?);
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

pub(crate) fn instance(
    eval: &mut Evaluator,
    record: &Struct,
    label: Option<Label>,
    word: Word,
    cursor: &mut Cursor,
) -> Outcome {
    eval.emitter.spend(record.pieces.len() * limits::STATEMENT_WORK, word.span)?;
    let name = eval.lexer().name(word);
    eval.emitter.mention(name, None, word.span);
    let elsewhere = if cursor.eat(b'=') { Some(eval.constant(cursor)?.0) } else { None };
    let address = |emitter: &Emitter, offset| {
        elsewhere.map_or(emitter.address(offset), |base| {
            Definition::Number(base.wrapping_add(offset as i64))
        })
    };
    if let Some(label) = label {
        let start = address(&eval.emitter, 0);
        let owner = eval.resolver().define_label(label, start);
        for (field, offset) in &record.fields {
            let name = field_name(eval, owner, field);
            let field = address(&eval.emitter, *offset);
            eval.resolver().define_constant(name, field, label.word.span);
        }
    }
    if elsewhere.is_some() {
        return Ok(());
    }
    for piece in filled(eval, record, cursor)? {
        match piece {
            Piece::Value { width, default: Some(value) } => {
                eval.emitter.emit(eval.language.rules, value, width, false)
            }
            Piece::Value { width, default: None } => {
                eval.emitter.reserve(eval.language.rules, width.into(), None, word.span)?
            }
            Piece::Space { size, fill } => {
                eval.emitter.reserve(eval.language.rules, size, fill, word.span)?
            }
            Piece::Open | Piece::Close => {}
        }
    }
    Ok(())
}
