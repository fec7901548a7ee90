//! From a directive to the code that reads its operands.

use super::labels::Label;
use super::{Exit, Next, Pass, Stop, Word};
use crate::dialect::{Directive, Ending};
use crate::fault::{Fault, Outcome};
use crate::source::Span;
use crate::syntax::{Cursor, arguments};

impl Pass<'_> {
    /// Definitions can outnumber all other statements, so they are told apart first.
    #[inline(always)]
    pub(super) fn directive(
        &mut self,
        directive: Directive,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome<Next> {
        let (Directive::Constant | Directive::Variable, Some(label)) = (directive, label) else {
            return self.other_directive(directive, label, word, cursor);
        };
        self.assign(label.word, matches!(directive, Directive::Variable), cursor)?;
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
            self.place_label(label);
        }
        // Not `mnemonics` or `undocumented`: our own hints have people add those to foreign sources.
        if matches!(directive, Section | Region | Once | DeclareDialect | Scope) {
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
            CodePage => self.code_page(cursor)?,

            Org => self.org(label, span, cursor)?,
            RelativeOrg => self.relative_org(span, cursor)?,
            Phase => self.phase(cursor)?,
            Dephase => self.dephase(span)?,
            Section => self.section(label, cursor)?,
            Region => self.region(cursor)?,

            Constant | Variable => return Err(nameless(word)),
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
            DefineArray => self.define_array(cursor)?,
            Undefine => self.undefine_text(cursor)?,

            Include => self.include_directive(cursor)?,
            Once => return Ok(self.once()),
            End => self.end(span, cursor)?,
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
            SaveMode => self.save(),
            RestoreMode => self.restore(span)?,

            Device => self.outputs.set_device(arguments::rest_of_statement(cursor, &self.language)),
            StartOutput(kind) => self.start_output(kind, span, cursor)?,
            EndOutput(kind) => self.end_output(kind, cursor)?,
            SaveMemory => self.save_memory(word, cursor)?,

            Local | Ignored => drop(arguments::rest_of_statement(cursor, &self.language)),
            Unsupported => return Err(self.unsupported(span, &format!("`{}`", word.shown()))),
        }
        Ok(Next::Continue)
    }

    fn end(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        self.stop.get_or_insert(Stop::End(span));
        self.optional_entry(cursor)
    }

    pub(super) fn optional_entry(&mut self, cursor: &mut Cursor) -> Outcome {
        if !self.language.at_end(cursor) {
            let entry = self.expression(cursor)?;
            self.object.entry = Some(self.pin(entry));
        }
        Ok(())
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
