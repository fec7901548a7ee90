//! What is refused while a source may have been written for another assembler.

use super::blocks::Body;
use super::{Pass, Stop};
use crate::Dialect;
use crate::dialect::{Directive, Glue, MacroRules};
use crate::fault::{Fault, Outcome};
use crate::names::Name;
use crate::source::Span;
use crate::syntax::Cursor;
use crate::syntax::template::Template;

impl Pass<'_> {
    /// Notes that the program was written for us, so that caution is out of place from its start.
    pub(super) fn declare_native(&mut self) {
        if self.language.rules.cautious {
            self.session.declared_native = true;
            self.stop = Some(Stop::Restart);
        }
    }

    /// Where letter case could silently change the bytes, a cautious pass refuses names that differ only in it.
    pub(super) fn refuse_twin(&mut self, name: Name, span: Span) -> Outcome {
        if !self.language.rules.cautious {
            return Ok(());
        }
        let symbols = &self.session.symbols;
        self.session.work += symbols.names.respellings();
        match symbols.names.twins(name).find(|&twin| symbols[twin].is_defined()) {
            Some(twin) => {
                let what = format!(
                    "whether `{}` is `{}`",
                    symbols.names.text(name),
                    symbols.names.text(twin)
                );
                Err(Fault::ambiguous(span, &what, "letter case matters"))
            }
            None => Ok(()),
        }
    }

    /// Reports a parameter that another assembler would also find in a string, a longer word or beside `&`.
    pub(super) fn refuse_foreign_parameters(
        &mut self,
        body: &Body,
        parameters: &[Name],
        ours: &Template,
    ) {
        let names = &self.session.symbols.names;
        let find = |word: &[u8], _| {
            parameters.iter().position(|&name| names.bytes(name).eq_ignore_ascii_case(word))
        };
        let eager = MacroRules { glue: Glue::EitherSide(b"&"), ..Dialect::As.rules(false).macros };
        let theirs = Template::new(body.text, body.start, &self.language, &eager, find);
        self.session.work += body.text.len() * parameters.len() / 4;
        if let Some(span) = theirs.first_hole_not_in(ours) {
            let ours = "only a whole word outside strings, or `{name}`, is replaced";
            self.report(Fault::ambiguous(span, "whether this is a parameter", ours));
        }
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
