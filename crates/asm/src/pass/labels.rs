//! Defining symbols, and finding the full name of one that is mentioned.

use rustc_hash::FxHashMap;

use super::expressions::Purpose;
use super::operands::Operand;
use super::{Pass, Word, too_long};
use crate::dialect::{Anonymous, Quirk};
use crate::fault::{Fault, Outcome};
use crate::names::Name;
use crate::source::Span;
use crate::symbols::{Definition, Formula, GENERATED, Recipe, ScopeId, Symbol, shown};
use crate::syntax::Cursor;
use crate::{Dialect, SymbolKind, limits};

#[derive(Default)]
pub(super) struct State {
    /// The full name of the label to which local names belong.
    pub(super) owner: Option<Name>,
    /// How many anonymous labels of each kind there have been.
    anonymous: FxHashMap<Vec<u8>, i64>,
    next_in_enum: i64,
    variable_stacks: FxHashMap<Option<Name>, Vec<Definition>>,
}

#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) word: Word<'a>,
    /// Added to the address, to point at an operand.
    shift: u8,
    /// It does not start a new range of local names.
    quiet: bool,
}

impl<'a> Label<'a> {
    pub(super) fn new(word: Word<'a>) -> Self {
        Self { word, shift: 0, quiet: false }
    }
}

impl Pass<'_> {
    /// Reads what may follow the name of a label.
    #[inline(always)]
    pub(super) fn named_label<'t>(
        &mut self,
        word: Word<'t>,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<Label<'t>> {
        let mut label = Label::new(word);
        if cursor.peek() == b'+'
            && cursor.touches_last_token()
            && self.language.has(Quirk::ShiftedLabels)
        {
            // On the 8080, the operand that `+*` asks for always follows the first byte.
            label.shift = match cursor.peek_at(1) {
                b'*' => 1,
                digit @ b'0'..=b'9' => digit - b'0',
                _ => return Err(cursor.expected("a colon")),
            };
            cursor.advance(2);
        }
        if !cursor.rest().starts_with(b":=")
            && cursor.eat(b':')
            && self.language.has(Quirk::DoubleColon)
        {
            // Two colons make the label public, and here everything is.
            cursor.eat(b':');
        }
        Ok(label)
    }

    /// Reads a label that does not start like a name. A line number is skipped.
    pub(super) fn unnamed_label<'t>(
        &mut self,
        first_column: bool,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<Option<Label<'t>>> {
        let rules = &self.language.rules.names;
        let digits = cursor.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let length = match (rules.anonymous, cursor.peek()) {
            (Anonymous::Signs, b'+' | b'-' | b'/') if first_column => 1,
            (Anonymous::Numbers, b'0'..=b'9') if first_column => digits,
            (Anonymous::Numbers, sign @ (b'>' | b'!')) if sign == b'>' || first_column => {
                cursor.advance(1);
                let word = self.expect_word(cursor, "a label")?;
                return Ok(Some(Label { quiet: sign == b'!', ..self.named_label(word, cursor)? }));
            }
            _ if self.language.has(Quirk::LineNumbers) && first_column => {
                cursor.advance(digits);
                self.skip_comment_line(cursor);
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let word = self.forced_word(length, cursor);
        self.named_label(word, cursor).map(Some)
    }

    /// Gives `label` the current address.
    #[inline(always)]
    pub(super) fn place_label(&mut self, label: Option<Label>) {
        if let Some(label) = label {
            self.define_label(label, self.address(label.shift.into()));
        }
    }

    pub(super) fn define_label(&mut self, label: Label, definition: Definition) -> Name {
        let symbol =
            Symbol::new(SymbolKind::Label, definition, label.word.span).labelling(self.place());
        let kinds: &[&[u8]] = match (self.language.rules.names.anonymous, label.word.text) {
            (Anonymous::Signs, b"/") => &[b"+", b"-"],
            (Anonymous::Signs, b"+" | b"-")
            | (Anonymous::At, b"@@")
            | (Anonymous::Numbers, [b'0'..=b'9', ..]) => &[label.word.text],
            _ => {
                let name = self.defined_name(label.word, !label.quiet);
                self.define(name, symbol);
                return name;
            }
        };
        for kind in kinds {
            *self.labels.anonymous.entry(kind.to_vec()).or_default() += 1;
            let name = self.anonymous_name(kind, 0);
            self.define(name, symbol);
        }
        label.word.folded
    }

    /// The anonymous label that lies `distance` further on. The last one so far is at 0.
    pub(super) fn anonymous_name(&mut self, kind: &[u8], distance: i64) -> Name {
        let number = self.labels.anonymous.get(kind).unwrap_or(&0) + distance;
        self.intern(&[kind, &[GENERATED], number.to_string().as_bytes()].concat())
    }

    /// The name that `word` mentions, and the scope in which to start looking for it.
    #[inline(always)]
    pub(super) fn mentioned_name(&mut self, word: Word) -> (Name, ScopeId) {
        if word.text[0].is_ascii_alphabetic() {
            return (self.name(word), self.scopes.current());
        }
        let rules = &self.language.rules.names;
        let all = |letter: u8| {
            word.text.len() > 1 && word.text[1..].iter().all(|it| it.eq_ignore_ascii_case(&letter))
        };
        let distance = word.text.len() as i64 - 1;
        let name = match word.text {
            [b'@', ..] if rules.anonymous == Anonymous::At && all(b'f') => {
                self.anonymous_name(b"@@", distance)
            }
            [b'@', ..] if rules.anonymous == Anonymous::At && all(b'b') => {
                self.anonymous_name(b"@@", 1 - distance)
            }
            [first, rest @ ..] if Some(*first) == rules.global_prefix && self.is_local(rest) => {
                self.local_name(rest)
            }
            [first, rest @ ..] if Some(*first) == rules.global_prefix => self.intern(rest),
            text if self.is_local(text) => self.local_name(text),
            _ => return (self.name(word), self.scopes.current()),
        };
        (name, ScopeId::GLOBAL)
    }

    /// The full name that `word` defines. If it `owns` and is not local, local names now belong to it.
    #[inline(always)]
    pub(super) fn defined_name(&mut self, word: Word, owns: bool) -> Name {
        let (name, scope) = self.mentioned_name(word);
        let full = self.name_in_scope(name, scope);
        let bare = word.text.strip_prefix(b"@").unwrap_or(word.text);
        if word.text.len() > limits::NAME {
            self.report(too_long(word.span, "name", limits::NAME).fatal());
        } else if owns && !self.is_local(bare) && !word.text.contains(&GENERATED) {
            self.labels.owner = Some(full);
        }
        full
    }

    #[inline]
    pub(super) fn is_local(&self, text: &[u8]) -> bool {
        self.language
            .rules
            .names
            .local_prefixes
            .iter()
            .any(|prefix| text.starts_with(prefix.as_bytes()))
    }

    fn local_name(&mut self, text: &[u8]) -> Name {
        let owner = self.labels.owner.filter(|_| !text.contains(&GENERATED));
        let full =
            [owner.map_or(&[][..], |owner| self.session.symbols.names.bytes(owner)), text].concat();
        self.intern(&full)
    }

    #[inline(always)]
    pub(super) fn define(&mut self, name: Name, new: Symbol) {
        self.session.work += limits::RECORD_WORK;
        let old = &mut self.session.symbols[name];
        if old.is_defined() {
            return self.define_again(name, new);
        }
        let used = old.used;
        *old = new;
        old.used = used;
        self.define_exported(name);
    }

    #[inline(never)]
    fn define_again(&mut self, name: Name, new: Symbol) {
        let old = self.session.symbols[name];
        if old.kind == SymbolKind::Variable && new.kind == SymbolKind::Variable {
            self.session.symbols[name].definition = new.definition;
            return self.define_exported(name);
        }
        let repeats = self.language.rules.names.may_repeat_constant
            && self
                .estimate_of(old.definition)
                .is_some_and(|value| self.estimate_of(new.definition) == Some(value));
        if !repeats {
            let message =
                format!("`{}` is defined twice", shown(&self.session.symbols.names, name));
            let fault =
                Fault::new(new.span(), message).with_note(old.span(), "it was first defined here");
            self.report(match old.span() {
                None => fault.with_help("the command line or the manifest defines it too"),
                Some(first) if self.differs_in_case(first, new.span()) => {
                    fault.with_help("if it was built with `asl -U`, use `--case-sensitive`")
                }
                Some(_) => fault,
            });
        }
    }

    fn differs_in_case(&self, first: Span, second: Option<Span>) -> bool {
        let written = |span| {
            let (file, range) = self.object.sources.locate(self.object.sources.as_written(span));
            &file.bytes[range]
        };
        let (first, second) = (written(first), written(second.unwrap_or(first)));
        self.language.rules.dialect == Dialect::As
            && first != second
            && first.eq_ignore_ascii_case(second)
    }

    pub(super) fn define_constant(&mut self, name: Name, definition: Definition, span: Span) {
        self.define(name, Symbol::new(SymbolKind::Constant, definition, span));
    }

    /// `equ` and `set`.
    #[inline(always)]
    pub(super) fn assign(&mut self, word: Word, is_variable: bool, cursor: &mut Cursor) -> Outcome {
        let name = self.defined_name(word, false);
        let start = cursor.position();
        let is_dollar = cursor.peek() == b'$';
        let result = self.assigned_value(is_variable, cursor);
        if is_dollar && !is_variable && cursor.since(start).end == start + 1 {
            self.object.here.push((name, self.place()));
        }
        if self.language.rules.names.constants_own_locals {
            self.defined_name(word, true);
        }
        let kind = if is_variable { SymbolKind::Variable } else { SymbolKind::Constant };
        match result {
            Ok(definition) => self.define(name, Symbol::new(kind, definition, word.span)),
            Err(fault) => {
                self.define(name, Symbol::new(kind, Definition::Failed, word.span));
                return Err(fault);
            }
        }
        if is_variable { self.refuse_twin(name, word.span) } else { Ok(()) }
    }

    #[inline(always)]
    fn assigned_value(&mut self, is_variable: bool, cursor: &mut Cursor) -> Outcome<Definition> {
        if self.language.rules.expressions.string_values
            && let Some(text) = self.whole_text(cursor)?
        {
            return Ok(self.string_constant(&text));
        }
        let (operand, top) = self.expression_for(Purpose::Value, cursor)?;
        if let Some(text) = self.sum_as_text(operand, top).filter(|text| !text.is_empty()) {
            return Ok(self.string_constant(&text));
        }
        Ok(match operand {
            Operand::Pending(expr) if !is_variable => {
                let estimate = self.estimate(expr);
                self.formula(Recipe::Expression(expr), estimate)
            }
            Operand::Known(value, _) => Definition::Number(value),
            Operand::Pending(expr) => {
                self.object.assignments.push(expr);
                Definition::Number(self.need(Operand::Pending(expr)))
            }
        })
    }

    pub(super) fn formula(&mut self, recipe: Recipe, estimate: i64) -> Definition {
        self.object.formulas.push(Formula { recipe, estimate });
        Definition::Formula(self.object.formulas.len() as u32 - 1)
    }

    pub(super) fn enumerate(&mut self, from_zero: bool, cursor: &mut Cursor) -> Outcome {
        if from_zero {
            self.labels.next_in_enum = 0;
        }
        loop {
            let word = self.expect_word(cursor, "a name")?;
            let value =
                if cursor.eat(b'=') { self.constant(cursor)?.0 } else { self.labels.next_in_enum };
            let name = self.defined_name(word, false);
            self.define_constant(name, Definition::Number(value), word.span);
            self.labels.next_in_enum = value.wrapping_add(1);
            if !cursor.eat(b',') {
                return Ok(());
            }
        }
    }

    /// `pushv` and `popv`.
    pub(super) fn stack_variables(&mut self, push: bool, cursor: &mut Cursor) -> Outcome {
        let stack = self.word(cursor).map(|word| word.folded);
        while cursor.eat(b',') {
            let word = self.expect_word(cursor, "a variable")?;
            let (name, scope) = self.mentioned_name(word);
            let name = self.session.symbols.look_up(name, scope);
            let symbol = &mut self.session.symbols[name];
            if symbol.kind != SymbolKind::Variable {
                return Err(Fault::at(word.span, format!("`{}` is not a variable", word.shown())));
            }
            let values = self.labels.variable_stacks.entry(stack).or_default();
            if push {
                self.session.work += limits::STATEMENT_WORK;
                values.push(symbol.definition);
            } else {
                symbol.definition =
                    values.pop().ok_or_else(|| Fault::at(word.span, "the stack is empty"))?;
            }
        }
        Ok(())
    }
}
