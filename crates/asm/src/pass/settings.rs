//! The directives that change how the rest is read.

use super::Pass;
use super::charset::PageId;
use crate::dialect::{Mode, RELAXED_NUMBERS, Spellings};
use crate::fault::{Fault, Outcome, brief};
use crate::source::Span;
use crate::syntax::number::NumberRules;
use crate::syntax::{Cursor, arguments};
use crate::{Dialect, limits};

/// The processors as AS numbers them.
const I8080: i64 = 0x8080;
const Z80: i64 = 0x80;

/// The settings that outlast a file or a macro, and those that have been put by.
pub(super) struct Settings {
    processor: i64,
    z80_syntax: Spellings,
    /// By AS's `save`: the processor and the code page.
    saved: Vec<(i64, PageId)>,
    /// By `opt push`.
    pushed: Vec<Mode>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            processor: I8080,
            z80_syntax: Spellings::Intel,
            saved: Vec::new(),
            pushed: Vec::new(),
        }
    }
}

impl Settings {
    pub(super) fn processor(&self) -> i64 {
        self.processor
    }

    fn spellings(&self) -> Spellings {
        if self.processor == Z80 { Spellings::Zilog } else { self.z80_syntax }
    }
}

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
        self.clash.is_intel |= self.language.mode.spellings == Spellings::Intel;
        Ok(())
    }

    /// The relatives of the 8080 are taken for their spellings. Their own instructions stay errors.
    pub(super) fn cpu(&mut self, cursor: &mut Cursor) -> Outcome {
        let processors = [
            ("8080", I8080),
            ("8085", 0x8085),
            ("8085undoc", 0x8085),
            ("z80", Z80),
            ("z80undoc", Z80),
        ];
        self.settings.processor = self.choose(&processors, cursor)?;
        self.language.mode.spellings = self.settings.spellings();
        Ok(())
    }

    pub(super) fn z80_syntax(&mut self, cursor: &mut Cursor) -> Outcome {
        let choices =
            [("off", Spellings::Intel), ("on", Spellings::Both), ("exclusive", Spellings::Zilog)];
        self.settings.z80_syntax = self.choose(&choices, cursor)?;
        self.language.mode.spellings = self.settings.spellings();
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

    /// AS saves the processor and the code page, but none of its other settings.
    pub(super) fn save(&mut self) {
        self.settings.saved.push((self.settings.processor, self.charsets.page()));
    }

    pub(super) fn restore(&mut self, span: Span) -> Outcome {
        let (processor, page) = self.settings.saved.pop().ok_or_else(|| nothing_saved(span))?;
        self.settings.processor = processor;
        self.language.mode.spellings = self.settings.spellings();
        self.charsets.return_to(page);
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
                ("push", _) => self.settings.pushed.push(*mode),
                ("pop", _) => {
                    *mode = self.settings.pushed.pop().ok_or_else(|| nothing_saved(span))?
                }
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
}

fn nothing_saved(span: Span) -> Fault {
    Fault::at(span, "nothing has been saved")
}
