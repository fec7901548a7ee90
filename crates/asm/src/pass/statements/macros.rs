//! Defining and calling macros.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::callables::{Callable, Callables};
use super::caution;
use super::heads::Heads;
use super::rescan::Bindings;
use super::skimming::Body;
use crate::dialect::{Blanks, Glue, InStrings, Language, Quirk};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::names::Name;
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::lexer::Word;
use crate::pass::evaluator::resolver::Label;
use crate::source::{Cause, SourceMap, Span};
use crate::symbols::ScopeId;
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};
use crate::syntax::template::{Setting, Template};

/// The parameters that AS gives every macro, after its own.
const BUILT_IN: [&str; 3] = ["ALLARGS", "ARGCOUNT", "__LABEL__"];

pub(crate) struct Signature {
    name: Name,
    span: Span,
    parameters: Vec<Name>,
    defaults: Vec<Option<Vec<u8>>>,
    /// The last parameter takes all the arguments that remain.
    is_variadic: bool,
    pub(crate) has_global_labels: bool,
    /// The label of a call is handed to the body instead of being defined.
    takes_label: bool,
    /// It is known outside the scope in which it is defined.
    is_public: bool,
    /// It has the name of an instruction or a directive.
    hides_built_in: bool,
}

pub(crate) struct Macro {
    signature: Signature,
    body: Template,
    fresh: Vec<Vec<u8>>,
    /// As it was where the macro was defined.
    pub(crate) language: Language,
}

impl Macro {
    /// Whether the original would let it act above its definition, in a second pass.
    pub(crate) fn outlives_pass(&self) -> bool {
        self.signature.hides_built_in && self.language.has(Quirk::MacrosOutlivePass)
    }
}

/// One call of a macro.
pub(crate) struct Call<'t> {
    pub(crate) span: Span,
    definition: &'t Macro,
    given: Vec<Argument<'t>>,
    /// For a macro that takes it.
    label: &'t [u8],
    fresh: Vec<Argument<'t>>,
    /// After a `shift`, the position in the body at which it goes on.
    from: Option<u32>,
}

impl<'t> Call<'t> {
    pub(crate) fn read<'c: 't>(
        eval: &mut Evaluator,
        definition: &'t Macro,
        label: Option<Label<'t>>,
        word: Word,
        cursor: &mut Cursor<'c>,
    ) -> Outcome<Self> {
        let signature = &definition.signature;
        eval.resolver().place_label(label.filter(|_| !signature.takes_label));
        eval.emitter.mention(signature.name, None, word.span);
        let given = call_arguments(eval, cursor)?;
        let label = label.filter(|_| signature.takes_label).map_or(&[][..], |it| it.word.text);
        let mut fresh = Vec::new();
        eval.resolver().add_fresh_names(&definition.fresh, &mut fresh);
        Ok(Self {
            span: cursor.since(word.span.start),
            definition,
            given,
            label,
            fresh,
            from: None,
        })
    }

    /// The text to read, and its position.
    pub(crate) fn expansion(
        &self,
        eval: &mut Evaluator,
        bindings: &mut Bindings,
    ) -> Outcome<(Vec<u8>, u32)> {
        let Macro { signature, body, .. } = self.definition;
        let cause = (self.span, Cause::Macro(signature.name));
        let mut values = bind(eval, self.definition, &self.given, self.label, self.span)?;
        let (outer, rescans) = (bindings.count(), eval.language.has(Quirk::RescansArguments));
        if rescans {
            bindings.bind(eval, &signature.parameters, &mut values, self.span)?;
        }
        values.extend(self.fresh.iter().cloned());
        let expansion = eval.emitter.expand(body, self.from, &values, cause)?;
        if rescans && outer > 0 {
            return bindings.replace_outer_parameters(eval, expansion, outer, cause);
        }
        Ok(expansion)
    }

    /// Drops the first argument, for the text from the position `at` on.
    pub(crate) fn shift(&mut self, sources: &SourceMap, at: u32) {
        self.from = Some(sources.in_body(Span { start: at, end: at }).start);
        self.given.drain(..self.given.len().min(1));
    }
}

/// Reads what follows `macro`. The name is the label, or else comes first.
pub(crate) fn signature(
    eval: &mut Evaluator,
    callables: &Callables,
    label: Option<Label>,
    cursor: &mut Cursor,
) -> Outcome<Signature> {
    let word = match label {
        Some(label) => label.word,
        None => eval.lexer().expect_word(cursor, "a name for the macro")?,
    };
    cursor.eat(b',');
    let mut signature = Signature {
        name: eval.lexer().name(word),
        span: word.span,
        parameters: Vec::new(),
        defaults: Vec::new(),
        is_variadic: false,
        has_global_labels: false,
        takes_label: false,
        is_public: !eval.language.has(Quirk::ScopedMacros),
        hides_built_in: Heads::new(eval, callables).is_operation(word),
    };
    let mut more = !eval.language.at_end(cursor);
    while more {
        parameter(eval, &mut signature, cursor)?;
        more = !signature.is_variadic && cursor.eat(b',');
    }
    Ok(signature)
}

fn parameter(eval: &mut Evaluator, signature: &mut Signature, cursor: &mut Cursor) -> Outcome {
    if eval.language.rules.macros.has_builtin_parameters && cursor.peek() == b'{' {
        // The other options concern the listing.
        let option = arguments::argument(cursor, &eval.language)?.text.to_ascii_lowercase();
        signature.has_global_labels |= option == b"{globalsymbols}";
        signature.takes_label |= option == b"{intlabel}";
        signature.is_public |= option.starts_with(b"{public");
        return Ok(());
    }
    if matches!(eval.language.rules.macros.glue, Glue::EitherSide(b"&")) {
        cursor.eat(b'&');
    }
    let word = eval.lexer().expect_word(cursor, "the name of a parameter")?;
    let name = match word.text.strip_suffix(b"...") {
        Some(stem) => eval.resolver().intern(stem),
        None => eval.lexer().name(word),
    };
    if signature.parameters.contains(&name) || signature.parameters.len() == limits::PARAMETERS {
        let message = format!(
            "a macro takes up to {} parameters, all with different names",
            limits::PARAMETERS
        );
        return Err(Fault::at(word.span, message));
    }
    let default =
        cursor.eat(b'=').then(|| arguments::argument(cursor, &eval.language)).transpose()?;
    signature.is_variadic = word.text.ends_with(b"...");
    signature.parameters.push(name);
    signature.defaults.push(default.map(|it| it.text.into_owned()));
    Ok(())
}

pub(crate) fn define(
    eval: &mut Evaluator,
    callables: &mut Callables,
    signature: Signature,
    body: Body,
) -> Outcome {
    let rules = &eval.language.rules.macros;
    let mut parameters = signature.parameters.clone();
    if rules.has_builtin_parameters {
        parameters.extend(BUILT_IN.map(|name| eval.resolver().intern(name.as_bytes())));
    }
    let template = template(eval, &body, &parameters, false)?;
    let scope = if signature.is_public { ScopeId::GLOBAL } else { eval.namespace.scopes.current() };
    let (name, span) = (eval.namespace.symbols.qualify(signature.name, scope), signature.span);
    let definition =
        Macro { signature, body: template, fresh: body.fresh, language: eval.language.clone() };
    eval.emitter.object.macros.push((name, span));
    match callables.insert(name, Callable::Macro(Rc::new(definition))) {
        Some(Callable::Macro(old)) if !rules.may_redefine => {
            let message =
                format!("the macro `{}` is defined twice", eval.namespace.symbols.names.text(name));
            Err(Fault::at(span, message).with_note(old.signature.span, "it was first defined here"))
        }
        _ => Ok(()),
    }
}

/// Finds `parameters`, and after them the fresh names, in a body.
pub(crate) fn template(
    eval: &mut Evaluator,
    body: &Body,
    parameters: &[Name],
    whole_words: bool,
) -> Outcome<Template> {
    let span = Span { start: body.start, end: body.start + 1 };
    // Every second byte could start a hole.
    eval.emitter
        .spend(16 * body.text.len() + limits::RECORD_WORK * (1 + parameters.len()), span)?;
    let rules = eval.language.rules;
    let fresh: Vec<_> = body.fresh.iter().map(|name| eval.resolver().intern(name)).collect();
    // Of two equal names, the parameter must be the last to be inserted.
    let indices: FxHashMap<_, _> = [parameters, &fresh]
        .concat()
        .into_iter()
        .enumerate()
        .rev()
        .map(|(index, name)| (name, index))
        .collect();
    let names = &eval.namespace.symbols.names;
    let find = |word: &[u8], setting| {
        let mut built_in = BUILT_IN.iter().filter(|_| rules.macros.has_builtin_parameters);
        let spelling = built_in.find(|it| it.as_bytes().eq_ignore_ascii_case(word));
        let spelling = spelling.map_or(word, |it| it.as_bytes());
        let index: usize = *indices.get(&names.find(spelling, rules.names.case_sensitive)?)?;
        let is_parameter = index < parameters.len();
        let applies = match setting {
            Setting::Word => true,
            Setting::Part if whole_words => rules.is_native(),
            Setting::Part => is_parameter || !rules.macros.word_boundaries.contains(&b'_'),
            Setting::String => is_parameter && rules.macros.in_strings == InStrings::Always,
            Setting::GluedInString if rules.has(Quirk::CapitalParameters) => {
                !word.iter().any(u8::is_ascii_lowercase)
            }
            Setting::GluedInString => rules.macros.in_strings != InStrings::Never,
        };
        applies.then_some(index)
    };
    let template = Template::new(body.text, body.start, &eval.language, &rules.macros, find);
    if rules.cautious {
        caution::refuse_foreign_parameters(eval, body, parameters, &template);
    }
    Ok(template)
}

pub(crate) fn call_arguments<'t>(
    eval: &mut Evaluator,
    cursor: &mut Cursor<'t>,
) -> Outcome<Vec<Argument<'t>>> {
    let mut list = Vec::new();
    let mut more = !eval.language.at_end(cursor);
    while more {
        let start = cursor.position();
        list.push(match eval.language.rules.macros.percent_evaluates && cursor.eat(b'%') {
            true => Argument::made(eval.constant(cursor)?.0.to_string()),
            false => arguments::argument(cursor, &eval.language)?,
        });
        eval.emitter.spend(limits::STATEMENT_WORK, cursor.since(start))?;
        let blanks_separate =
            eval.language.rules.macros.blanks == Blanks::Separate && !eval.language.at_end(cursor);
        more = blanks_separate && !cursor.touches_last_token() || cursor.eat(b',');
    }
    Ok(list)
}

/// One value for each parameter.
fn bind<'t>(
    eval: &mut Evaluator,
    definition: &'t Macro,
    given: &'t [Argument],
    label: &'t [u8],
    call: Span,
) -> Outcome<Vec<Argument<'t>>> {
    let signature = &definition.signature;
    let (rules, count) = (&eval.language.rules.macros, signature.parameters.len());
    let joined = |list: &[Argument], comma: &[u8]| {
        Argument::made(list.iter().map(|it| &*it.text).collect::<Vec<_>>().join(comma))
    };
    let borrowed = |it: &'t Argument| Argument { text: (&*it.text).into(), position: it.position };
    let mut values = Vec::with_capacity(count + BUILT_IN.len() + definition.fresh.len());
    values.extend(given.iter().take(count).map(borrowed));
    values.resize(count, Argument::default());
    if signature.is_variadic && given.len() > count {
        values[count - 1] = joined(&given[count - 1..], b", ");
    }
    if rules.named_arguments {
        bind_by_name(eval, signature, given, &mut values);
    }
    capitalise(&eval.language, &definition.body, &mut values);
    let mut missing = false;
    for (index, (value, default)) in values.iter_mut().zip(&signature.defaults).enumerate() {
        match default {
            Some(default) if value.text.is_empty() => value.text = default.into(),
            _ if signature.is_variadic && index + 1 == count => {}
            _ => missing |= index >= given.len(),
        }
    }
    if rules.counts_arguments && (missing || given.len() > count && !signature.is_variadic) {
        return Err(wrong_argument_count(eval, signature, given.len(), call));
    }
    if rules.has_builtin_parameters && definition.body.uses_any(count..count + BUILT_IN.len()) {
        let all = joined(given, b",");
        eval.emitter.work += all.text.len();
        values.extend([all, Argument::made(given.len().to_string()), Argument::made(label)]);
    } else if rules.has_builtin_parameters {
        values.resize(count + BUILT_IN.len(), Argument::default());
    }
    Ok(values)
}

pub(crate) fn capitalise(language: &Language, body: &Template, values: &mut [Argument]) {
    if body.fills_string && language.rules.macros.capitalises {
        values.iter_mut().for_each(|value| value.capitalise(language.rules));
    }
}

fn bind_by_name<'t>(
    eval: &Evaluator,
    signature: &Signature,
    given: &'t [Argument],
    values: &mut [Argument<'t>],
) {
    let named = |argument: &'t Argument| {
        let (name, value) = argument.text.split_at(memchr::memchr(b'=', &argument.text)?);
        let name = eval
            .namespace
            .symbols
            .names
            .find(name.trim_ascii(), eval.language.rules.names.case_sensitive)?;
        Some((signature.parameters.iter().position(|&it| it == name)?, value[1..].trim_ascii()))
    };
    let Some(first) = given.iter().position(|it| named(it).is_some()) else { return };
    values.iter_mut().skip(first).for_each(|value| *value = Argument::default());
    for (index, text) in given.iter().filter_map(named) {
        values[index] = Argument { text: text.into(), position: None };
    }
}

fn wrong_argument_count(
    eval: &Evaluator,
    signature: &Signature,
    given: usize,
    call: Span,
) -> Fault {
    let names = &eval.namespace.symbols.names;
    let parameters: Vec<_> = signature.parameters.iter().map(|&name| names.text(name)).collect();
    let takes = if parameters.is_empty() {
        "no arguments".to_owned()
    } else {
        format!("`{}`", parameters.join(", "))
    };
    let message =
        format!("the macro `{}` takes {takes}, but was given {given}", names.text(signature.name));
    Fault::at(call, message).with_note(signature.span, "it is defined here")
}
