//! The directives that change how the rest is read.

use super::instructions::Clash;
use crate::dialect::{I8080, Mode, RELAXED_NUMBERS, Spellings, Z80};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::charset::PageId;
use crate::source::Span;
use crate::syntax::number::NumberRules;
use crate::syntax::{Cursor, arguments};

/// The settings that outlast a file or a macro, and those that have been put by.
#[derive(Default)]
pub(crate) struct Settings {
    z80_syntax: Spellings,
    /// By AS's `save`: the processor and the code page.
    saved: Vec<(i64, PageId)>,
    /// By `opt push`.
    pushed: Vec<Mode>,
}

impl Settings {
    fn spellings(&self, processor: i64) -> Spellings {
        if processor == Z80 { Spellings::Zilog } else { self.z80_syntax }
    }

    /// The relatives of the 8080 are taken for their spellings. Their own instructions stay errors.
    pub(crate) fn cpu(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
        let processors = [
            ("8080", I8080),
            ("8085", 0x8085),
            ("8085undoc", 0x8085),
            ("z80", Z80),
            ("z80undoc", Z80),
        ];
        eval.language.mode.processor = eval.lexer().choose(&processors, cursor)?;
        eval.language.mode.spellings = self.spellings(eval.language.mode.processor);
        Ok(())
    }

    pub(crate) fn z80_syntax(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
        let choices =
            [("off", Spellings::Intel), ("on", Spellings::Both), ("exclusive", Spellings::Zilog)];
        self.z80_syntax = eval.lexer().choose(&choices, cursor)?;
        eval.language.mode.spellings = self.spellings(eval.language.mode.processor);
        Ok(())
    }

    /// AS saves the processor and the code page, but none of its other settings.
    pub(crate) fn save(&mut self, eval: &Evaluator) {
        self.saved.push((eval.language.mode.processor, eval.charsets.page()));
    }

    pub(crate) fn restore(&mut self, eval: &mut Evaluator, span: Span) -> Outcome {
        let (processor, page) = self.saved.pop().ok_or_else(|| nothing_saved(span))?;
        eval.language.mode.processor = processor;
        eval.language.mode.spellings = self.spellings(eval.language.mode.processor);
        eval.charsets.return_to(page);
        Ok(())
    }

    /// The `opt` of sjasmplus.
    pub(crate) fn options(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
        let start = cursor.position();
        let text = arguments::rest_of_statement(cursor, &eval.language);
        let span = cursor.since(start);
        eval.emitter.spend(text.len() * limits::STATEMENT_WORK, span)?;
        for option in String::from_utf8_lossy(text).split_ascii_whitespace() {
            let mode = &mut eval.language.mode;
            match (&*option.to_ascii_lowercase(), option.strip_prefix("--syntax=")) {
                ("push", _) => self.pushed.push(*mode),
                ("pop", _) => *mode = self.pushed.pop().ok_or_else(|| nothing_saved(span))?,
                ("reset", _) => *mode = eval.language.rules.mode,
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
                _ => {
                    return Err(eval.language.unsupported(span, &format!("the option `{option}`")));
                }
            }
        }
        Ok(())
    }
}

pub(crate) fn mnemonics(eval: &mut Evaluator, clash: &mut Clash, cursor: &mut Cursor) -> Outcome {
    eval.language.mode.spellings =
        eval.lexer().choose(&[("intel", Spellings::Intel), ("zilog", Spellings::Zilog)], cursor)?;
    if eval.language.mode.spellings == Spellings::Intel {
        clash.settle_as_intel();
    }
    Ok(())
}

pub(crate) fn relaxed(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    let choices = [("on", RELAXED_NUMBERS), ("off", eval.language.rules.mode.numbers)];
    let numbers = eval.lexer().choose(&choices, cursor)?;
    eval.language.mode.numbers = NumberRules { radix: eval.language.mode.numbers.radix, ..numbers };
    Ok(())
}

pub(crate) fn radix(eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
    eval.language.mode.numbers.radix = 10;
    eval.language.mode.numbers.radix = eval.constant_in(2..=16, "a radix", cursor)? as u32;
    Ok(())
}

fn nothing_saved(span: Span) -> Fault {
    Fault::at(span, "nothing has been saved")
}
