//! `define` and `defarray`: names that stand for text, wherever they occur.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::macros;
use crate::fault::{Fault, Outcome, brief};
use crate::limits;
use crate::names::Name;
use crate::pass::evaluator::Evaluator;
use crate::source::{Cause, Span};
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};
use crate::syntax::template::{Setting, Template};

/// Of replacing in one statement. Each element of an array takes one.
const ROUNDS: usize = 8 * limits::SUBSTITUTIONS;

/// The names that sjasmplus defines itself.
const PREDEFINED: [(&str, Predefined); 17] = [
    ("__SJASMPLUS__", Predefined::Text("0x00011701")),
    ("__VERSION__", Predefined::Text("\"1.23.1\"")),
    ("__PASS__", Predefined::Text("3")),
    ("__ERRORS__", Predefined::Text("0")),
    ("__WARNINGS__", Predefined::Text("0")),
    ("_SJASMPLUS", Predefined::Text("1")),
    ("_VERSION", Predefined::Text("__VERSION__")),
    ("_RELEASE", Predefined::Text("0")),
    ("_ERRORS", Predefined::Text("0")),
    ("_WARNINGS", Predefined::Text("0")),
    ("__COUNTER__", Predefined::Counter),
    ("__LINE__", Predefined::Line),
    ("__INCLUDE_LEVEL__", Predefined::IncludeLevel),
    // The same source is to give the same bytes, on any day and in any folder.
    ("__DATE__", Predefined::Unsupported),
    ("__TIME__", Predefined::Unsupported),
    ("__FILE__", Predefined::Unsupported),
    ("__BASE_FILE__", Predefined::Unsupported),
];

#[derive(Clone, Copy)]
enum Predefined {
    Text(&'static str),
    Counter,
    Line,
    IncludeLevel,
    Unsupported,
}

fn predefined(word: &[u8]) -> Option<(&'static str, Predefined)> {
    PREDEFINED.into_iter().find(|(name, _)| name.as_bytes() == word)
}

enum Value {
    Text(Vec<u8>),
    Array(Vec<Vec<u8>>),
}

/// What a word of a statement has turned out to be.
enum Found {
    Define(Name),
    Predefined(&'static str, Predefined),
}

#[derive(Default)]
pub(crate) struct Defines {
    values: FxHashMap<Name, Value>,
    may_see_predefined: bool,
    counter: usize,
}

impl Defines {
    /// Without any, a statement need not be searched.
    #[inline]
    pub(crate) fn are_in_use(&self) -> bool {
        self.may_see_predefined || !self.values.is_empty()
    }

    pub(crate) fn expect_source(&mut self, text: &[u8]) {
        let starts_name = |at| PREDEFINED.iter().any(|it| text[at..].starts_with(it.0.as_bytes()));
        let starts_word = |&at: &usize| !text[..at].last().is_some_and(u8::is_ascii_alphanumeric);
        self.may_see_predefined |=
            memchr::memchr_iter(b'_', text).filter(starts_word).any(starts_name);
    }

    pub(crate) fn insert(&mut self, name: Name, text: Vec<u8>) {
        self.values.insert(name, Value::Text(text));
    }

    pub(crate) fn define(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
        let may_replace = cursor.touches_last_token() && cursor.eat(b'+');
        let word = eval.lexer().expect_word(cursor, "a name")?;
        let text = arguments::rest_of_statement(cursor, &eval.language).to_vec();
        eval.emitter.work += limits::RECORD_WORK;
        let name = eval.lexer().name(word);
        match self.values.insert(name, Value::Text(text)) {
            Some(_) if !may_replace => {
                Err(Fault::at(word.span, format!("`{}` is defined twice", word.shown())))
            }
            _ => Ok(()),
        }
    }

    /// `defarray name a, b`, or `defarray+` to add to one.
    pub(crate) fn define_array(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
        let extends = cursor.touches_last_token() && cursor.eat(b'+');
        let word = eval.lexer().expect_word(cursor, "a name")?;
        let name = eval.lexer().name(word);
        let items =
            macros::call_arguments(eval, cursor)?.into_iter().map(|it| it.text.into_owned());
        let problem = match (self.values.get_mut(&name), extends) {
            (Some(Value::Array(array)), true) => {
                array.extend(items);
                return Ok(());
            }
            (None, false) => {
                self.values.insert(name, Value::Array(items.collect()));
                return Ok(());
            }
            (_, true) => "is not an array",
            (Some(_), false) => "is defined twice",
        };
        Err(Fault::at(word.span, format!("`{}` {problem}", word.shown())))
    }

    pub(crate) fn undefine(&mut self, eval: &mut Evaluator, cursor: &mut Cursor) -> Outcome {
        if cursor.eat(b'*') {
            self.values.clear();
        } else {
            let name = eval.lexer().expect_name(cursor, "a name")?;
            self.values.remove(&name);
        }
        Ok(())
    }

    pub(crate) fn is_defined(
        &mut self,
        eval: &mut Evaluator,
        cursor: &mut Cursor,
    ) -> Outcome<bool> {
        let word = eval.lexer().expect_word(cursor, "a name")?;
        let name = eval.lexer().name(word);
        Ok(self.values.contains_key(&name) || predefined(word.text).is_some())
    }

    pub(crate) fn replace(
        &mut self,
        eval: &mut Evaluator,
        start: Cursor,
        end: Cursor,
    ) -> Outcome<Option<(Vec<u8>, u32)>> {
        let span = end.since(start.position());
        let mut replaced: Option<(Vec<u8>, u32)> = None;
        for _ in 0..ROUNDS {
            let (text, position) =
                replaced.as_ref().map_or((end.text_since(start), span.start), |it| (&it.0, it.1));
            let (mut template, found, has_array) = self.defines_in(eval, text, position, false);
            let mut values = Vec::new();
            if template.has_holes() {
                for found in found {
                    values.push(Argument::made(self.text_of(eval, found, span)?));
                }
            } else if has_array {
                // The last one first, as it may be the index of another.
                let (arrays, found, _) = self.defines_in(eval, text, position, true);
                let (Some(name), Some(&Found::Define(array))) = (arrays.last_hole(), found.last())
                else {
                    break;
                };
                let (whole, element) = self.element(eval, array, text, position, name)?;
                template = Template::with_hole(text, position, whole);
                values.push(Argument::made(element));
            } else {
                return Ok(replaced);
            }
            replaced =
                Some(eval.emitter.expand(&template, None, &values, (span, Cause::Substitution))?);
        }
        Err(Fault::at(span, "a define here stands for itself"))
    }

    /// `text` with a hole for each array, or else for each other define; what they are; and whether it has an array.
    fn defines_in(
        &self,
        eval: &Evaluator,
        text: &[u8],
        position: u32,
        arrays: bool,
    ) -> (Template, Vec<Found>, bool) {
        let (mut found, mut has_array) = (Vec::new(), false);
        let find = |word: &[u8], setting| {
            if !matches!(setting, Setting::Word | Setting::Part) {
                return None;
            }
            let name = eval.namespace.symbols.names.find(word, true);
            let (define, is_array) = match name.and_then(|it| self.values.get_key_value(&it)) {
                Some((&name, value)) => (Found::Define(name), matches!(value, Value::Array(_))),
                None => {
                    let is_whole = setting == Setting::Word && word.starts_with(b"_");
                    let (name, value) = is_whole.then(|| predefined(word))??;
                    (Found::Predefined(name, value), false)
                }
            };
            has_array |= is_array;
            found.extend((is_array == arrays).then_some(define));
            (is_array == arrays).then(|| found.len() - 1)
        };
        let template =
            Template::new(text, position, &eval.language, &eval.language.rules.macros, find);
        (template, found, has_array)
    }

    fn text_of(&mut self, eval: &mut Evaluator, found: Found, span: Span) -> Outcome<Vec<u8>> {
        let number = match found {
            Found::Define(name) => {
                let Some(Value::Text(text)) = self.values.get(&name) else {
                    return Ok(Vec::new());
                };
                let text = text.clone();
                return eval.emitter.spend(text.len() + limits::RECORD_WORK, span).map(|()| text);
            }
            Found::Predefined(_, Predefined::Text(text)) => return Ok(text.into()),
            Found::Predefined(_, Predefined::Counter) => {
                self.counter += 1;
                self.counter - 1
            }
            Found::Predefined(_, Predefined::Line) => {
                let (file, range) = eval.emitter.object.sources.locate(span);
                let line =
                    crate::lines(&file.bytes[..file.bytes.len().min(range.start + 1)]).count();
                eval.emitter.spend(range.start / 16, span).map(|()| line)?
            }
            Found::Predefined(_, Predefined::IncludeLevel) => eval
                .emitter
                .object
                .sources
                .chain(span)
                .filter(|it| matches!(it.1, Cause::Include))
                .count(),
            Found::Predefined(name, Predefined::Unsupported) => {
                let fault = eval.language.unsupported(span, &format!("`{name}`"));
                return Err(fault.with_help(format!("give it a value with `-D {name}=...`")));
            }
        };
        Ok(number.to_string().into_bytes())
    }

    /// Reads `[index]` or `[#]` after the `name` of `array` in `text`. Gives the range of all that, and its text.
    fn element(
        &mut self,
        eval: &mut Evaluator,
        array: Name,
        text: &[u8],
        position: u32,
        name: Range<usize>,
    ) -> Outcome<(Range<usize>, Vec<u8>)> {
        let mut cursor = Cursor::new(&text[name.end..], position + name.end as u32, false);
        cursor.expect(b'[')?;
        let index = if cursor.eat_all("#]") {
            None
        } else {
            let index = eval.constant(&mut cursor)?;
            cursor.expect(b']').map(|()| Some(index))?
        };
        let whole = name.start..(cursor.since(position).end - position) as usize;
        let items = match self.values.get(&array) {
            Some(Value::Array(items)) => &items[..],
            _ => &[],
        };
        let Some((index, span)) = index else { return Ok((whole, items.len().to_string().into())) };
        let item = usize::try_from(index).ok().and_then(|index| items.get(index));
        let item = item.ok_or_else(|| {
            let (name, count) = (brief(&text[name]), items.len());
            Fault::at(span, format!("`{name}` has {count} elements, so none has the index {index}"))
        })?;
        Ok((whole, item.clone()))
    }
}
