//! `define` and `defarray`: names that stand for text, wherever they occur.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Next, Pass};
use crate::dialect::{Directive, Test};
use crate::fault::{Fault, Outcome, brief};
use crate::limits;
use crate::names::Name;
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
pub(super) struct Defines {
    values: FxHashMap<Name, Value>,
    may_see_predefined: bool,
    counter: usize,
}

impl Defines {
    /// Without any, a statement need not be searched.
    #[inline]
    pub(super) fn are_in_use(&self) -> bool {
        self.may_see_predefined || !self.values.is_empty()
    }

    pub(super) fn expect_source(&mut self, text: &[u8]) {
        let starts_name = |at| PREDEFINED.iter().any(|it| text[at..].starts_with(it.0.as_bytes()));
        self.may_see_predefined |= memchr::memchr_iter(b'_', text).any(starts_name);
    }

    pub(super) fn insert(&mut self, name: Name, text: Vec<u8>) {
        self.values.insert(name, Value::Text(text));
    }
}

impl Pass<'_> {
    pub(super) fn define_text(&mut self, cursor: &mut Cursor) -> Outcome {
        let may_replace = cursor.touches_last_token() && cursor.eat(b'+');
        let word = self.expect_word(cursor, "a name")?;
        let text = arguments::rest_of_statement(cursor, &self.language).to_vec();
        self.session.work += limits::RECORD_WORK;
        let name = self.name(word);
        match self.defines.values.insert(name, Value::Text(text)) {
            Some(_) if !may_replace => {
                Err(Fault::at(word.span, format!("`{}` is defined twice", word.shown())))
            }
            _ => Ok(()),
        }
    }

    /// `defarray name a, b`, or `defarray+` to add to one.
    pub(super) fn define_array(&mut self, cursor: &mut Cursor) -> Outcome {
        let extends = cursor.touches_last_token() && cursor.eat(b'+');
        let word = self.expect_word(cursor, "a name")?;
        let name = self.name(word);
        let items = self.call_arguments(cursor)?.into_iter().map(|it| it.text.into_owned());
        let problem = match (self.defines.values.get_mut(&name), extends) {
            (Some(Value::Array(array)), true) => {
                array.extend(items);
                return Ok(());
            }
            (None, false) => {
                self.defines.values.insert(name, Value::Array(items.collect()));
                return Ok(());
            }
            (_, true) => "is not an array",
            (Some(_), false) => "is defined twice",
        };
        Err(Fault::at(word.span, format!("`{}` {problem}", word.shown())))
    }

    pub(super) fn undefine_text(&mut self, cursor: &mut Cursor) -> Outcome {
        if cursor.eat(b'*') {
            self.defines.values.clear();
        } else {
            let name = self.expect_name(cursor, "a name")?;
            self.defines.values.remove(&name);
        }
        Ok(())
    }

    pub(super) fn has_define(&mut self, cursor: &mut Cursor) -> Outcome<bool> {
        let word = self.expect_word(cursor, "a name")?;
        let name = self.name(word);
        Ok(self.defines.values.contains_key(&name) || predefined(word.text).is_some())
    }

    /// Replaces the defines in the statement at `cursor`, and reads what results.
    pub(super) fn statement_with_defines(&mut self, cursor: &mut Cursor) -> Outcome<Next> {
        use Directive::{Define, DefineArray, If, Macro, Undefine};
        let (start, mut end) = (*cursor, *cursor);
        let directive = self.skim_head(&mut end).directive;
        if let Some(Define | DefineArray | Undefine | Macro | If(Test::Defined(_))) = directive {
            return self.statement(cursor);
        }
        arguments::rest_of_statement(&mut end, &self.language);
        let replaced = self.replace_defines(start, end)?;
        let Some((text, position)) = replaced else { return self.statement(cursor) };
        *cursor = end;
        let start = Cursor::new(&text, position, start.in_first_column());
        let mut inner = start;
        let next = self.statement(&mut inner).map_err(|fault| self.explained(fault, start))?;
        if !self.language.at_end(&inner) {
            self.report(self.explained(inner.expected("the end of the statement"), start));
        }
        Ok(next)
    }

    fn replace_defines(&mut self, start: Cursor, end: Cursor) -> Outcome<Option<(Vec<u8>, u32)>> {
        let span = end.since(start.position());
        let mut replaced: Option<(Vec<u8>, u32)> = None;
        for _ in 0..ROUNDS {
            let (text, position) =
                replaced.as_ref().map_or((end.text_since(start), span.start), |it| (&it.0, it.1));
            let (mut template, found, has_array) = self.defines_in(text, position, false);
            let mut values = Vec::new();
            if template.has_holes() {
                for found in found {
                    values.push(Argument::made(self.text_of(found, span)?));
                }
            } else if has_array {
                // The last one first, as it may be the index of another.
                let (arrays, found, _) = self.defines_in(text, position, true);
                let (Some(name), Some(&Found::Define(array))) = (arrays.last_hole(), found.last())
                else {
                    break;
                };
                let (whole, element) = self.element(array, text, position, name)?;
                template = Template::with_hole(text, position, whole);
                values.push(Argument::made(element));
            } else {
                return Ok(replaced);
            }
            replaced = Some(self.expand(&template, None, &values, (span, Cause::Substitution))?);
        }
        Err(Fault::at(span, "a define here stands for itself"))
    }

    /// `text` with a hole for each array, or else for each other define; what they are; and whether it has an array.
    fn defines_in(&self, text: &[u8], position: u32, arrays: bool) -> (Template, Vec<Found>, bool) {
        let (mut found, mut has_array) = (Vec::new(), false);
        let find = |word: &[u8], setting| {
            if !matches!(setting, Setting::Word | Setting::Part) {
                return None;
            }
            let name = self.session.symbols.names.find(word, true);
            let (define, is_array) =
                match name.and_then(|it| self.defines.values.get_key_value(&it)) {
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
            Template::new(text, position, &self.language, &self.language.rules.macros, find);
        (template, found, has_array)
    }

    fn text_of(&mut self, found: Found, span: Span) -> Outcome<Vec<u8>> {
        let number = match found {
            Found::Define(name) => {
                let Some(Value::Text(text)) = self.defines.values.get(&name) else {
                    return Ok(Vec::new());
                };
                let text = text.clone();
                return self.spend(text.len() + limits::RECORD_WORK, span).map(|()| text);
            }
            Found::Predefined(_, Predefined::Text(text)) => return Ok(text.into()),
            Found::Predefined(_, Predefined::Counter) => {
                self.defines.counter += 1;
                self.defines.counter - 1
            }
            Found::Predefined(_, Predefined::Line) => {
                let (file, range) = self.object.sources.locate(span);
                let line =
                    crate::lines(&file.bytes[..file.bytes.len().min(range.start + 1)]).count();
                self.spend(range.start / 16, span).map(|()| line)?
            }
            Found::Predefined(_, Predefined::IncludeLevel) => {
                self.object.sources.chain(span).filter(|it| matches!(it.1, Cause::Include)).count()
            }
            Found::Predefined(name, Predefined::Unsupported) => {
                let fault = self.unsupported(span, &format!("`{name}`"));
                return Err(fault.with_help(format!("give it a value with `-D {name}=...`")));
            }
        };
        Ok(number.to_string().into_bytes())
    }

    /// Reads `[index]` or `[#]` after the `name` of `array` in `text`. Gives the range of all that, and its text.
    fn element(
        &mut self,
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
            let index = self.constant(&mut cursor)?;
            cursor.expect(b']').map(|()| Some(index))?
        };
        let whole = name.start..(cursor.since(position).end - position) as usize;
        let items = match self.defines.values.get(&array) {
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
