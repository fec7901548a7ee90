//! What to say about a word that is no instruction, directive or macro.

use super::callables::Callables;
use crate::dialect::{Language, Quirk};
use crate::encoding::{FOREIGN_MNEMONICS, undocumented_opcode};
use crate::fault::Fault;
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::emitter::Emitter;
use crate::pass::evaluator::lexer::Word;
use crate::source::Span;
use crate::syntax::{Cursor, arguments};
use crate::{Dialect, limits};

#[cold]
pub(crate) fn operation(
    eval: &mut Evaluator,
    callables: &Callables,
    word: Word,
    could_be_label: bool,
) -> Fault {
    let (shown, rules) = (word.shown(), eval.language.rules);
    let lower = shown.to_ascii_lowercase();
    let meaning = *eval.language.meaning(word.folded);
    let fault = Fault::at(word.span, format!("there is no instruction or macro `{shown}`"));
    if eval.emitter.object.has_enough_errors() {
        return fault;
    }
    eval.emitter.work += limits::SUGGESTION_WORK + 200 * callables.names().len();
    let has_it =
        |(_, mnemonics): &(_, &str)| mnemonics.split_ascii_whitespace().any(|it| it == lower);
    if let Some((processor, _)) = FOREIGN_MNEMONICS.into_iter().find(has_it) {
        return Fault::at(
            word.span,
            format!("`{shown}` is an instruction of the {processor}, not of the 8080"),
        );
    }
    if rules.is_native() && undocumented_opcode(word.text).is_some() {
        return fault.with_help("for the spare opcodes, add the line `undocumented`");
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
        let bare = lower
            .strip_prefix('.')
            .filter(|_| rules.has(Quirk::DottedDirectives))
            .unwrap_or(&lower);
        rules.each_directive().any(|(name, _)| name == bare)
    };
    let others: Vec<_> =
        Dialect::ALL.into_iter().filter(knows_it).map(|it| format!("`--dialect {it}`")).collect();
    if !others.is_empty() {
        return fault.with_help(format!("it is a directive under {}", others.join(" or ")));
    }
    if could_be_label && starts_line(&eval.emitter, word.span) {
        return fault.with_help("a label needs a colon");
    }
    let macros: Vec<_> =
        callables.names().map(|name| eval.namespace.symbols.names.text(name)).collect();
    let keywords = rules.keywords(eval.language.mode.spellings).map(|keyword| keyword as &str);
    fault.with_nearest(&shown, macros.iter().map(|name| &**name).chain(keywords))
}

/// Names the construct of the original at which the statement from `start` has failed, if it is one.
#[cold]
pub(crate) fn explained(language: &Language, fault: Fault, mut start: Cursor) -> Fault {
    let (position, text) = (start.position(), arguments::rest_of_statement(&mut start, language));
    let offset = fault.0.span.and_then(|span| span.start.checked_sub(position));
    let Some(offset) = offset.map(|it| it as usize).filter(|&it| it < text.len()) else {
        return fault;
    };
    let find = |&(sign, what): &(&str, &str)| {
        // The first byte of a sign may have been read as something else.
        let mut starts = offset.saturating_sub(usize::from(sign.len() > 1))..=offset;
        let start = position + starts.find(|&at| text[at..].starts_with(sign.as_bytes()))? as u32;
        Some(language.unsupported(Span { start, end: start + sign.len() as u32 }, what))
    };
    language.rules.unsupported_signs.iter().find_map(find).unwrap_or(fault)
}

fn starts_line(emitter: &Emitter, span: Span) -> bool {
    let (file, range) = emitter.object.sources.locate(span);
    file.bytes[..range.start].last().is_none_or(|&byte| matches!(byte, b'\n' | b'\r'))
}
