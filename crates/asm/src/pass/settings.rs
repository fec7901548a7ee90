//! The directives that change how the rest is read.

use super::Pass;
use crate::dialect::{RELAXED_NUMBERS, Spellings};
use crate::fault::{Fault, Outcome, brief};
use crate::source::Span;
use crate::syntax::number::NumberRules;
use crate::syntax::{Cursor, arguments};
use crate::{Dialect, limits};

impl Pass<'_> {
    /// Reads one of the words of `choices`.
    pub(super) fn choose<T: Copy>(
        &mut self,
        choices: &[(&str, T)],
        cursor: &mut Cursor,
    ) -> Outcome<T> {
        let start = cursor.position();
        let word = arguments::argument(cursor, &self.language)?.text;
        let found = choices.iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(&word));
        found.map(|&(_, choice)| choice).ok_or_else(|| {
            let word = brief(&word);
            let help = ron_file::suggestion(&word, choices.iter().map(|&(name, _)| name));
            Fault::at(cursor.since(start), format!("`{word}` is not supported here"))
                .with_help(help)
        })
    }

    /// The rest of the file is in another dialect. Comments of other kinds than `;` need it named from outside.
    pub(super) fn dialect(&mut self, cursor: &mut Cursor) -> Outcome {
        let dialect = self.choose(&Dialect::ALL.map(|it| (it.name(), it)), cursor)?;
        self.language = self.session.language(dialect);
        Ok(())
    }

    pub(super) fn mnemonics(&mut self, cursor: &mut Cursor) -> Outcome {
        self.language.mode.spellings =
            self.choose(&[("intel", Spellings::Intel), ("zilog", Spellings::Zilog)], cursor)?;
        Ok(())
    }

    /// The relatives of the 8080 are taken for their spellings. Their own instructions stay errors.
    pub(super) fn cpu(&mut self, cursor: &mut Cursor) -> Outcome {
        use Spellings::{Intel, Zilog};
        let processors = [
            ("8080", Intel),
            ("8085", Intel),
            ("8085undoc", Intel),
            ("z80", Zilog),
            ("z80undoc", Zilog),
        ];
        self.language.mode.spellings = self.choose(&processors, cursor)?;
        Ok(())
    }

    pub(super) fn z80_syntax(&mut self, cursor: &mut Cursor) -> Outcome {
        let choices =
            [("off", Spellings::Intel), ("on", Spellings::Both), ("exclusive", Spellings::Zilog)];
        self.language.mode.spellings = self.choose(&choices, cursor)?;
        Ok(())
    }

    pub(super) fn relaxed(&mut self, cursor: &mut Cursor) -> Outcome {
        let numbers = self.choose(
            &[("on", RELAXED_NUMBERS), ("off", self.language.rules.mode.numbers)],
            cursor,
        )?;
        self.language.mode.numbers =
            NumberRules { radix: self.language.mode.numbers.radix, ..numbers };
        Ok(())
    }

    pub(super) fn radix(&mut self, cursor: &mut Cursor) -> Outcome {
        self.language.mode.numbers.radix = 10;
        self.language.mode.numbers.radix = self.constant_in(2..=16, "a radix", cursor)? as u32;
        Ok(())
    }

    pub(super) fn restore_mode(&mut self, span: Span) -> Outcome {
        self.language.mode =
            self.saved_modes.pop().ok_or_else(|| Fault::at(span, "nothing has been saved"))?;
        Ok(())
    }

    /// The `opt` of sjasmplus.
    pub(super) fn options(&mut self, cursor: &mut Cursor) -> Outcome {
        let start = cursor.position();
        let text = arguments::rest_of_statement(cursor, &self.language);
        let span = cursor.since(start);
        self.spend(text.len() * limits::STATEMENT_WORK, span)?;
        for option in String::from_utf8_lossy(text).split_ascii_whitespace() {
            let mode = &mut self.language.mode;
            match (&*option.to_ascii_lowercase(), option.strip_prefix("--syntax=")) {
                ("push", _) => self.saved_modes.push(*mode),
                ("pop", _) => self.restore_mode(span)?,
                ("reset", _) => *mode = self.language.rules.mode,
                ("--dirbol", _) => mode.directives_in_first_column = true,
                // The other letters only warn, or forbid what would otherwise be accepted.
                (_, Some(letters))
                    if letters.chars().all(|letter| "asbfFlLwi".contains(letter)) =>
                {
                    mode.may_name_accumulator |= letters.contains('a');
                    mode.fills_word_parts &= !letters.contains('s');
                }
                (name, _)
                    if name.starts_with("list")
                        || name.starts_with("-w")
                        || name == "--cleanonerror" => {}
                _ => return Err(self.unsupported(span, &format!("the option `{option}`"))),
            }
        }
        Ok(())
    }

    pub(super) fn output(&mut self, span: Span, cursor: &mut Cursor) -> Outcome {
        arguments::rest_of_statement(cursor, &self.language);
        match std::mem::replace(&mut self.files.has_output, true) {
            true => Err(self.unsupported(span, "a second output file")),
            false => Ok(()),
        }
    }
}
