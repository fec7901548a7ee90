//! One statement: a label, an operation, and the way to the code that reads its operands.

use super::labels::Label;
use super::{Callable, Exit, Next, Pass, Stop, Word};
use crate::Dialect;
use crate::dialect::{Directive, Ending, Labels, Spellings};
use crate::encoding::FOREIGN_MNEMONICS;
use crate::fault::{Fault, Outcome};
use crate::source::Span;
use crate::syntax::{Cursor, arguments};

impl Pass<'_> {
    #[inline]
    pub(super) fn statement(&mut self, cursor: &mut Cursor) -> Outcome<Next> {
        if self.language.at_end(cursor) || self.skip_comment_line(cursor) {
            return Ok(Next::Continue);
        }
        self.start_statement();
        let (label, operation) = self.head(cursor)?;
        if self.open_struct.is_some() {
            return self.member(label, operation, cursor);
        }
        let Some(word) = operation else {
            self.place_label(label);
            if self.language.at_end(cursor) {
                return Ok(Next::Continue);
            }
            return Err(cursor.expected("an instruction"));
        };
        self.operation(label, word, cursor)
    }

    #[inline]
    pub(super) fn operation(
        &mut self,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        match self.callable(word) {
            Some(Callable::Macro(definition)) => self.call(&definition, label, word, cursor)?,
            Some(Callable::Struct(layout)) => self.instance(&layout, label, word, cursor)?,
            None => return self.built_in(label, word, cursor),
        }
        Ok(Next::Continue)
    }

    #[inline]
    fn built_in(&mut self, label: Option<Label>, word: Word, cursor: &mut Cursor) -> Outcome<Next> {
        if let Some(directive) = self.language.meaning(word.folded).directive {
            return self.directive(directive, label, word, cursor);
        }
        self.place_label(label);
        if self.instruction(word, cursor)? {
            return Ok(Next::Continue);
        }
        match (self.language.rules.dialect, word.text) {
            (Dialect::Sjasm, [b'.', b'0'..=b'9', ..]) => self.repeat_statement(word, cursor),
            (Dialect::Sjasm, [b'@', plain @ ..]) if !plain.starts_with(b"@") => {
                let folded = self.session.symbols.names.folded(plain);
                self.built_in(None, Word { text: plain, folded, is_exact: false, ..word }, cursor)
            }
            _ => Err(self.unknown_operation(word, label.is_none())),
        }
    }

    /// Reads the label, if there is one, and the word after it.
    #[inline]
    fn head<'t>(
        &mut self,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<(Option<Label<'t>>, Option<Word<'t>>)> {
        let first_column = cursor.in_first_column();
        let mut label = match self.word(cursor) {
            Some(word) if !self.is_label(word, first_column, cursor) => {
                return Ok((None, Some(word)));
            }
            Some(word) => Some(self.named_label(word, cursor)?),
            None => self.unnamed_label(first_column, cursor)?,
        };
        loop {
            let operation = self.operation_word(cursor);
            match operation {
                Some(word)
                    if self.has_colon(cursor)
                        || label.is_none() && self.is_label(word, false, cursor) =>
                {
                    self.place_label(label);
                    label = Some(self.named_label(word, cursor)?);
                }
                _ => return Ok((label, operation)),
            }
        }
    }

    /// A word, or one of the operations that are spelled with signs.
    pub(super) fn operation_word<'t>(&mut self, cursor: &mut Cursor<'t>) -> Option<Word<'t>> {
        match cursor.rest() {
            [b':', b'=', ..] => Some(self.forced_word(2, cursor)),
            [b'=', ..] => Some(self.forced_word(1, cursor)),
            _ => self.word(cursor),
        }
    }

    #[inline]
    fn has_colon(&self, cursor: &Cursor) -> bool {
        cursor.peek() == b':' && self.language.rules.names.labels != Labels::InFirstColumn
    }

    /// Whether the first word of a statement is its label. The cursor stands after it.
    #[inline]
    pub(super) fn is_label(&mut self, word: Word, first_column: bool, cursor: &Cursor) -> bool {
        if self.has_colon(cursor)
            && (cursor.touches_last_token() || first_column || !self.is_operation(word))
        {
            return true;
        }
        let labels = self.language.rules.names.labels;
        match labels {
            Labels::WithColonOrInFirstColumn | Labels::InFirstColumn => {
                let is_directive = self.language.meaning(word.folded).directive.is_some();
                first_column
                    && !(self.language.mode.directives_in_first_column
                        && is_directive
                        && cursor.peek() != b':')
            }
            Labels::WithColonOrUnknown if !self.is_operation(word) => true,
            _ => (first_column || !self.is_operation(word)) && self.names_something(*cursor),
        }
    }

    /// Whether the operation at `cursor` defines the name before it.
    fn names_something(&mut self, mut cursor: Cursor) -> bool {
        let directive = self
            .operation_word(&mut cursor)
            .and_then(|it| self.language.meaning(it.folded).directive);
        directive.is_some_and(|it| {
            it == Directive::Macro || it.takes_name() && !self.language.at_end(&cursor)
        })
    }

    #[inline]
    pub(super) fn is_operation(&mut self, word: Word) -> bool {
        let meaning = self.language.meaning(word.folded);
        let mnemonic = match self.language.mode.spellings {
            Spellings::Intel => meaning.intel,
            Spellings::Zilog => meaning.zilog,
            Spellings::Both => meaning.intel.or(meaning.zilog),
        };
        mnemonic.is_some() || meaning.directive.is_some() || self.callable(word).is_some()
    }

    #[inline]
    pub(super) fn callable(&mut self, word: Word) -> Option<Callable> {
        if self.callables.is_empty() {
            return None;
        }
        let name = self.name(word);
        let name = self.struct_in_scope(name);
        self.callables.get(&name).cloned()
    }

    #[inline]
    pub(super) fn skip_comment_line(&self, cursor: &mut Cursor) -> bool {
        let starts = self.language.rules.comment_lines;
        let found = !starts.is_empty()
            && matches!(cursor.peek(), b'*' | b'$')
            && starts.iter().any(|it| cursor.eat_all(it));
        if found {
            let rest = cursor.rest();
            cursor.advance(
                rest.iter().position(|&it| self.language.ends_comment(it)).unwrap_or(rest.len()),
            );
        }
        found
    }

    #[inline(never)]
    fn directive(
        &mut self,
        directive: Directive,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        use Directive::*;
        let span = word.span;
        let defines_label = matches!(directive, Struct | Union | Org) || directive.takes_name();
        if !defines_label {
            self.place_label(label);
        }
        if matches!(
            directive,
            Section | Region | Once | DeclareDialect | Mnemonics | Undocumented | Scope
        ) {
            self.declare_native();
        }
        match directive {
            Data(width) => self.data(width, Ending::Plain, 0, cursor)?,
            Text(ending) => self.data(1, ending, 0, cursor)?,
            ShiftedText(ending) => self.shifted_text(ending, cursor)?,
            HexDigits => self.hex_digits(cursor)?,
            Graphics => self.graphics(cursor)?,
            Reserve => self.reserve_directive(cursor)?,
            Align => self.align(span, cursor)?,
            IncludeBinary => self.include_binary(cursor)?,
            Charset => self.charset(cursor)?,

            Org => self.org(label, span, cursor)?,
            RelativeOrg => self.relative_org(span, cursor)?,
            Phase => self.phase(cursor)?,
            Dephase => self.dephase(span)?,
            Section => self.section(cursor)?,
            Region => self.region(cursor)?,

            Constant | Variable => self.assign(label, directive == Variable, word, cursor)?,
            Enum | NextEnum => self.enumerate(directive == Enum, cursor)?,
            Struct | Union => self.open_struct(label, directive == Union, cursor)?,
            EndStruct => return Err(Fault::at(span, "no struct is open")),
            Scope => self.open_scope(cursor)?,
            EndScope => self.close_scope(span, cursor)?,
            Export | ExportQualified => self.export(directive == ExportQualified, cursor)?,
            PushVariables | PopVariables => {
                self.stack_variables(directive == PushVariables, cursor)?
            }

            If(_) | Switch => return Ok(self.open_conditional(directive, span, cursor)),
            ElseIf | Else | Case => return self.next_branch(directive, span, cursor),
            EndIf => self.close_conditional(span, cursor)?,

            Macro | Repeat | For | ForCharacters | While => {
                return Ok(self.open_block(directive, label, span, cursor));
            }
            EndBlock => return Err(Fault::at(span, "no macro or loop is open")),
            ExitBlock | Shift if !self.object.sources.is_expanded(span) => {
                return Err(Fault::at(
                    span,
                    format!("`{}` stands outside any macro", word.shown()),
                ));
            }
            ExitBlock => return Ok(Next::Leave(Exit::Early)),
            Shift => return Ok(Next::Leave(Exit::Shift(span.end))),
            DefineFunction => self.define_function(label, span, cursor)?,
            Define => self.define_text(cursor)?,
            Undefine => self.undefine_text(cursor)?,

            Include | Library => self.include_directive(directive == Library, cursor)?,
            Once => return Ok(self.once()),
            End => self.end(cursor)?,
            Assert => self.assert(span, cursor)?,
            Message(severity) => self.message(severity, span, cursor)?,
            CommentBlock => skip_comment_block(span, cursor)?,

            DeclareDialect => self.dialect(cursor)?,
            Mnemonics => self.mnemonics(cursor)?,
            Use(spellings) => self.language.mode.spellings = spellings,
            Undocumented => self.language.mode.undocumented = true,
            Cpu => self.cpu(cursor)?,
            Z80Syntax => self.z80_syntax(cursor)?,
            Relaxed => self.relaxed(cursor)?,
            Radix => self.radix(cursor)?,
            Segment => self.choose(&[("code", ())], cursor)?,
            Options => self.options(cursor)?,
            SaveMode => self.saved_modes.push(self.language.mode),
            RestoreMode => self.restore_mode(span)?,
            Output => self.output(span, cursor)?,

            Local | Ignored => drop(arguments::rest_of_statement(cursor, &self.language)),
            Unsupported => return Err(self.unsupported(span, &format!("`{}`", word.shown()))),
        }
        Ok(Next::Continue)
    }

    fn end(&mut self, cursor: &mut Cursor) -> Outcome {
        self.stop.get_or_insert(Stop::End);
        if !self.language.at_end(cursor) {
            let entry = self.expression(cursor)?;
            self.object.entry = Some(self.pin(entry));
        }
        Ok(())
    }

    #[cold]
    fn unknown_operation(&mut self, word: Word, could_be_label: bool) -> Fault {
        let (shown, rules) = (word.shown(), self.language.rules);
        let lower = shown.to_ascii_lowercase();
        let meaning = *self.language.meaning(word.folded);
        let fault = Fault::at(word.span, format!("there is no instruction or macro `{shown}`"));
        if self.object.has_enough_errors() {
            return fault;
        }
        self.session.work += 200 * (shown.len() + self.callables.len());
        let has_it =
            |(_, mnemonics): &(_, &str)| mnemonics.split_ascii_whitespace().any(|it| it == lower);
        if let Some((processor, _)) = FOREIGN_MNEMONICS.into_iter().find(has_it) {
            return Fault::at(
                word.span,
                format!("`{shown}` is an instruction of the {processor}, not of the 8080"),
            );
        }
        if rules.is_native() && meaning.zilog.is_some() {
            return fault.with_help(
                "for Zilog's mnemonics, add the line `mnemonics zilog` or use `--dialect sjasm`",
            );
        }
        if meaning.intel.is_some() {
            return fault
                .with_help("it is one of Intel's mnemonics, and this file is read with Zilog's");
        }
        let knows_it = |dialect: &Dialect| {
            let rules = dialect.rules(false);
            let bare =
                lower.strip_prefix('.').filter(|_| rules.dotted_directives).unwrap_or(&lower);
            rules.each_directive().any(|(name, _)| name == bare)
        };
        let others: Vec<_> = Dialect::ALL
            .into_iter()
            .filter(knows_it)
            .map(|it| format!("`--dialect {it}`"))
            .collect();
        if !others.is_empty() {
            return fault.with_help(format!("it is a directive under {}", others.join(" or ")));
        }
        let fault = match could_be_label && self.starts_line(word.span) {
            true => return fault.with_help("a label needs a colon"),
            false => fault,
        };
        let macros: Vec<_> =
            self.callables.keys().map(|&name| self.session.symbols.names.text(name)).collect();
        let keywords = rules.keywords(self.language.mode.spellings).map(|keyword| keyword as &str);
        fault.with_nearest(&shown, macros.iter().map(|name| &**name).chain(keywords))
    }

    fn starts_line(&self, span: Span) -> bool {
        let (file, range) = self.object.sources.locate(span);
        file.bytes[..range.start].last().is_none_or(|&byte| matches!(byte, b'\n' | b'\r'))
    }

    /// Refuses the comments after which other assemblers lose a line or find a statement.
    pub(super) fn check_comment(&mut self, comment: &[u8], start: u32) {
        let at =
            |offset: usize| Span { start: start + offset as u32, end: start + offset as u32 + 1 };
        const OURS: &str = "a comment ends with its line";
        if comment.ends_with(b"\\") {
            self.report(Fault::ambiguous(
                at(comment.len() - 1),
                "a comment that ends in `\\`",
                OURS,
            ));
        }
        for bang in memchr::memchr_iter(b'!', comment) {
            let mut after = Cursor::new(&comment[bang + 1..], 0, false);
            let Some(word) = self.word(&mut after) else { continue };
            let meaning = self.language.meaning(word.folded);
            let is_data =
                matches!(meaning.directive, Some(Directive::Data(_) | Directive::Reserve));
            let operands =
                after.rest().split(|&byte| byte == b'!' || byte == b';').next().unwrap_or_default();
            let is_prose = |item: &[u8]| item.trim_ascii().iter().any(u8::is_ascii_whitespace);
            if (meaning.intel.is_some() || is_data)
                && !operands.split(|&byte| byte == b',').any(is_prose)
            {
                return self.report(Fault::ambiguous(
                    at(bang),
                    "a statement after `!` in a comment",
                    OURS,
                ));
            }
        }
    }
}

fn skip_comment_block(span: Span, cursor: &mut Cursor) -> Outcome {
    let rest = cursor.rest();
    let end = rest.split_first().and_then(|(&mark, text)| memchr::memchr(mark, text));
    cursor.advance(end.ok_or_else(|| Fault::at(span, "this comment never ends").fatal())? + 2);
    cursor.rest_of_line();
    Ok(())
}
