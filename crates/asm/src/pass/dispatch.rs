//! From a statement to the part that reads its operands.

use super::evaluator::charset;
use super::evaluator::lexer::Word;
use super::evaluator::resolver::Label;
use super::statements::callables::Callable;
use super::statements::{
    Exit, Next, assignments, blocks, data, instructions, loops, messages, position, settings,
    structs, unknown,
};
use super::{Pass, Stop};
use crate::Dialect;
use crate::dialect::{Directive, Ending, Quirk, Test};
use crate::fault::{Fault, Outcome};
use crate::source::Span;
use crate::syntax::{Cursor, arguments};

impl Pass<'_> {
    /// Most statements are an indented instruction, so that is tried first.
    #[inline(always)]
    pub(super) fn statement(&mut self, cursor: &mut Cursor) -> Outcome<Next> {
        if self.eval.language.at_end(cursor) || self.eval.lexer().skip_comment_line(cursor) {
            return Ok(Next::Continue);
        }
        self.eval.emitter.start_statement();
        let first_column = cursor.in_first_column();
        let first = self.eval.lexer().word(cursor);
        if let Some(word) = first
            && !first_column
            && !self.structs.is_open()
            && self.heads().is_plain_mnemonic(word, cursor)
            && instructions::instruction(&mut self.eval, &mut self.clash, word, cursor)?
        {
            return Ok(Next::Continue);
        }
        self.other_statement(first, first_column, cursor)
    }

    /// The cursor stands after the `first` word.
    #[inline(never)]
    fn other_statement<'t>(
        &mut self,
        first: Option<Word<'t>>,
        first_column: bool,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<Next> {
        let (label, operation) = self.heads().head(first, first_column, cursor)?;
        if self.structs.is_open()
            && self.structs.member(&mut self.eval, &mut self.callables, label, operation, cursor)?
        {
            return Ok(Next::Continue);
        }
        let Some(word) = operation else {
            if self.eval.language.has(Quirk::BangSkipsMacros) && cursor.eat(b'!') {
                let word = self.eval.lexer().expect_word(cursor, "an instruction")?;
                return self.unhidden_operation(label, word, cursor);
            }
            self.eval.resolver().place_label(label);
            if self.eval.language.at_end(cursor) {
                return Ok(Next::Continue);
            }
            return Err(cursor.expected("an instruction"));
        };
        self.operation(label, word, cursor)
    }

    #[inline(always)]
    fn operation(
        &mut self,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        match self.heads().callable(word) {
            Some(Callable::Macro(definition)) => self.call(&definition, label, word, cursor)?,
            Some(Callable::Struct(record)) => {
                structs::instance(&mut self.eval, &record, label, word, cursor)?
            }
            None => return self.built_in(label, word, cursor),
        }
        Ok(Next::Continue)
    }

    #[inline(always)]
    fn built_in(&mut self, label: Option<Label>, word: Word, cursor: &mut Cursor) -> Outcome<Next> {
        if let Some(directive) = self.eval.language.meaning(word.folded).directive {
            return self.directive(directive, label, word, cursor);
        }
        self.eval.resolver().place_label(label);
        if instructions::instruction(&mut self.eval, &mut self.clash, word, cursor)? {
            return Ok(Next::Continue);
        }
        self.other_operation(label.is_some(), word, cursor)
    }

    /// The instruction or directive `word`, even if a macro has its name.
    #[inline(never)]
    fn unhidden_operation(
        &mut self,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        self.built_in(label, word, cursor)
    }

    #[inline(never)]
    fn other_operation(
        &mut self,
        has_label: bool,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        let takes_prefix = self.eval.language.has(Quirk::PrefixedOperations);
        match (word.text, cursor.peek()) {
            ([b'.', b'0'..=b'9', ..], _) | (b".", b'(') if takes_prefix => {
                let (kind, body) = loops::repeated_statement(&mut self.eval, word, cursor)?;
                self.run_loop(kind, word.span, body).map(|()| Next::Continue)
            }
            ([b'@', text @ ..], _) if takes_prefix && !text.starts_with(b"@") => {
                let folded = self.eval.namespace.symbols.names.folded(text);
                let plain = Word { text, folded, is_exact: false, ..word };
                self.unhidden_operation(None, plain, cursor)
            }
            _ => Err(unknown::operation(&mut self.eval, &self.callables, word, !has_label)),
        }
    }

    /// Definitions can outnumber all other statements, so they are told apart first.
    #[inline(always)]
    fn directive(
        &mut self,
        directive: Directive,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        let (Directive::Constant | Directive::Variable, Some(label)) = (directive, label) else {
            return self.other_directive(directive, label, word, cursor);
        };
        let is_variable = matches!(directive, Directive::Variable);
        assignments::assign(&mut self.eval, label.word, is_variable, cursor)?;
        Ok(Next::Continue)
    }

    #[inline(never)]
    fn other_directive(
        &mut self,
        directive: Directive,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        use Directive::*;
        let span = word.span;
        let defines_label =
            matches!(directive, Struct | Union | Org | Section) || directive.takes_name();
        if !defines_label {
            self.eval.resolver().place_label(label);
        }
        // Not `mnemonics` or `undocumented`: our own hints have people add those to foreign sources.
        if matches!(directive, Section | Region | Once | DeclareDialect | Scope) {
            self.declare_native();
        }
        let (eval, finder) = (&mut self.eval, &mut self.session.finder);
        match directive {
            Data(width) => data::data(eval, width, Ending::Plain, 0, cursor)?,
            Text(ending) => data::data(eval, 1, ending, 0, cursor)?,
            ShiftedText(ending) => data::shifted_text(eval, ending, cursor)?,
            HexDigits => data::hex_digits(eval, cursor)?,
            Graphics => data::graphics(eval, cursor)?,
            Reserve => data::reserve(eval, cursor)?,
            Align => position::align(eval, span, cursor)?,
            IncludeBinary => self.includes.include_binary(eval, finder, cursor)?,
            Charset => charset::charset(eval, cursor)?,
            CodePage => charset::code_page(eval, cursor)?,

            Org => position::org(eval, label, span, cursor)?,
            RelativeOrg => position::relative_org(eval, span, cursor)?,
            Phase => position::phase(eval, cursor)?,
            Dephase => position::dephase(eval, span)?,
            Section => {
                self.includes.note_section();
                self.sections.section(eval, label, cursor)?
            }
            Region => self.sections.region(eval, cursor)?,

            Constant | Variable => return Err(nameless(word)),
            Enum | NextEnum => self.assignments.enumerate(eval, directive == Enum, cursor)?,
            Struct | Union => self.structs.open(eval, label, directive == Union, cursor)?,
            EndStruct => return Err(Fault::at(span, "no struct is open")),
            Scope => eval.resolver().open_scope(cursor)?,
            EndScope => eval.resolver().close_scope(span, cursor)?,
            Export | ExportQualified => {
                eval.resolver().export(directive == ExportQualified, cursor)?
            }
            PushVariables | PopVariables => {
                self.assignments.stack_variables(eval, directive == PushVariables, cursor)?
            }

            If(Test::Defined(wanted)) if eval.language.has(Quirk::TextDefines) => {
                let holds = self.defines.is_defined(eval, cursor).map(|it| it == wanted);
                return Ok(self.conditionals.open_answered(eval, span, holds, cursor));
            }
            If(Test::FileExists(wanted)) => {
                let holds = self.includes.file_exists(eval, finder, cursor).map(|it| it == wanted);
                return Ok(self.conditionals.open_answered(eval, span, holds, cursor));
            }
            If(_) | Switch => {
                return Ok(self.conditionals.open(eval, directive, span, cursor));
            }
            ElseIf | Else | Case => {
                return self.conditionals.next_branch(eval, directive, span, cursor);
            }
            EndIf => self.conditionals.close(eval, span, cursor)?,

            Macro | Repeat | For | ForCharacters | While => {
                return Ok(blocks::header(eval, &self.callables, directive, label, span, cursor));
            }
            EndBlock => return Err(Fault::at(span, "no macro or loop is open")),
            ExitBlock | Shift if !eval.emitter.object.sources.is_expanded(span) => {
                return Err(Fault::at(
                    span,
                    format!("`{}` stands outside any macro", word.shown()),
                ));
            }
            ExitBlock => return Ok(Next::Leave(Exit::Early)),
            Shift => return Ok(Next::Leave(Exit::Shift(span.end))),
            DefineFunction => eval.define_function(label, span, cursor)?,
            Define => self.defines.define(eval, cursor)?,
            DefineArray => self.defines.define_array(eval, cursor)?,
            Undefine => self.defines.undefine(eval, cursor)?,

            Include => self.include_directive(cursor)?,
            Once if self.includes.once() => return Ok(Next::Leave(Exit::Early)),
            Once => {}
            End => self.end(span, cursor)?,
            Assert => messages::assert(eval, span, cursor)?,
            Message(severity) => messages::message(eval, severity, span, cursor)?,
            CommentBlock => skip_comment_block(span, cursor)?,

            DeclareDialect => {
                let dialect =
                    eval.lexer().choose(&Dialect::ALL.map(|it| (it.name(), it)), cursor)?;
                self.eval.language = self.language_of(dialect);
            }
            Mnemonics => settings::mnemonics(eval, &mut self.clash, cursor)?,
            Use(spellings) => eval.language.mode.spellings = spellings,
            Undocumented => eval.language.mode.undocumented = true,
            Cpu => self.settings.cpu(eval, cursor)?,
            Z80Syntax => self.settings.z80_syntax(eval, cursor)?,
            Relaxed => settings::relaxed(eval, cursor)?,
            Radix => settings::radix(eval, cursor)?,
            Segment => eval.lexer().choose(&[("code", ())], cursor)?,
            Options => self.settings.options(eval, cursor)?,
            SaveMode => self.settings.save(eval),
            RestoreMode => self.settings.restore(eval, span)?,

            Device => self.outputs.set_device(arguments::rest_of_statement(cursor, &eval.language)),
            StartOutput(kind) => self.outputs.start(eval, kind, span, cursor)?,
            EndOutput(kind) => self.outputs.end(eval, kind, cursor)?,
            SaveMemory => self.outputs.save_memory(eval, word, cursor)?,

            Local | Ignored => drop(arguments::rest_of_statement(cursor, &eval.language)),
            Unsupported => {
                return Err(eval.language.unsupported(span, &format!("`{}`", word.shown())));
            }
        }
        Ok(Next::Continue)
    }

    fn end(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        self.stop.get_or_insert(Stop::End(span));
        position::optional_entry(&mut self.eval, cursor)
    }

    /// Notes that the program was written for us, so that caution is out of place from its start.
    fn declare_native(&mut self) {
        if self.eval.language.rules.cautious {
            self.session.declare_native();
            self.stop = Some(Stop::Restart);
        }
    }
}

fn nameless(operation: Word) -> Fault {
    let fault =
        Fault::at(operation.span, format!("`{}` needs a name before it", operation.shown()));
    if operation.text.eq_ignore_ascii_case(b"set") {
        return fault.with_help("`set` for bits is an instruction of the Z80 only");
    }
    fault
}

fn skip_comment_block(span: Span, cursor: &mut Cursor) -> Outcome {
    let rest = cursor.rest();
    let end = rest.split_first().and_then(|(&mark, text)| memchr::memchr(mark, text));
    cursor.advance(end.ok_or_else(|| Fault::at(span, "this comment never ends").fatal())? + 2);
    cursor.rest_of_line();
    Ok(())
}
