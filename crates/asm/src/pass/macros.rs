//! Defining and calling macros.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::blocks::Body;
use super::labels::Label;
use super::{Callable, Exit, Pass, Word};
use crate::dialect::{Blanks, Glue, InStrings, Language, Quirk};
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::names::Name;
use crate::source::{Cause, SourceMap, Span};
use crate::symbols::ScopeId;
use crate::syntax::Cursor;
use crate::syntax::arguments::{self, Argument};
use crate::syntax::template::{Setting, Template};

/// The parameters that AS gives every macro, after its own.
const BUILT_IN: [&str; 3] = ["ALLARGS", "ARGCOUNT", "__LABEL__"];

pub(super) struct Signature {
    name: Name,
    span: Span,
    parameters: Vec<Name>,
    defaults: Vec<Option<Vec<u8>>>,
    /// The last parameter takes all the arguments that remain.
    is_variadic: bool,
    pub(super) has_global_labels: bool,
    /// The label of a call is handed to the body instead of being defined.
    takes_label: bool,
    /// It is known outside the scope in which it is defined.
    is_public: bool,
    /// It has the name of an instruction or a directive.
    hides_built_in: bool,
}

pub(super) struct Macro {
    signature: Signature,
    body: Template,
    fresh: Vec<Vec<u8>>,
    /// As it was where the macro was defined.
    language: Language,
}

/// Macros that a pass starts with.
pub(super) struct Inherited {
    pub(super) macros: Vec<(Name, Rc<Macro>)>,
    /// The text that their positions refer to.
    pub(super) sources: SourceMap,
}

impl Pass<'_> {
    /// Reads what follows `macro`. The name is the label, or else comes first.
    pub(super) fn signature(
        &mut self,
        label: Option<Label>,
        cursor: &mut Cursor,
    ) -> Outcome<Signature> {
        let word = match label {
            Some(label) => label.word,
            None => self.expect_word(cursor, "a name for the macro")?,
        };
        cursor.eat(b',');
        let mut signature = Signature {
            name: self.name(word),
            span: word.span,
            parameters: Vec::new(),
            defaults: Vec::new(),
            is_variadic: false,
            has_global_labels: false,
            takes_label: false,
            is_public: !self.language.has(Quirk::ScopedMacros),
            hides_built_in: self.is_operation(word),
        };
        let mut more = !self.language.at_end(cursor);
        while more {
            self.parameter(&mut signature, cursor)?;
            more = !signature.is_variadic && cursor.eat(b',');
        }
        Ok(signature)
    }

    fn parameter(&mut self, signature: &mut Signature, cursor: &mut Cursor) -> Outcome {
        if self.language.rules.macros.has_builtin_parameters && cursor.peek() == b'{' {
            // The other options concern the listing.
            let option = arguments::argument(cursor, &self.language)?.text.to_ascii_lowercase();
            signature.has_global_labels |= option == b"{globalsymbols}";
            signature.takes_label |= option == b"{intlabel}";
            signature.is_public |= option.starts_with(b"{public");
            return Ok(());
        }
        if matches!(self.language.rules.macros.glue, Glue::EitherSide(b"&")) {
            cursor.eat(b'&');
        }
        let word = self.expect_word(cursor, "the name of a parameter")?;
        let name = match word.text.strip_suffix(b"...") {
            Some(stem) => self.intern(stem),
            None => self.name(word),
        };
        if signature.parameters.contains(&name) || signature.parameters.len() == limits::PARAMETERS
        {
            let message = format!(
                "a macro takes up to {} parameters, all with different names",
                limits::PARAMETERS
            );
            return Err(Fault::at(word.span, message));
        }
        let default =
            cursor.eat(b'=').then(|| arguments::argument(cursor, &self.language)).transpose()?;
        signature.is_variadic = word.text.ends_with(b"...");
        signature.parameters.push(name);
        signature.defaults.push(default.map(|it| it.text.into_owned()));
        Ok(())
    }

    pub(super) fn define_macro(&mut self, signature: Signature, body: Body) -> Outcome {
        let rules = &self.language.rules.macros;
        let mut parameters = signature.parameters.clone();
        if rules.has_builtin_parameters {
            parameters.extend(BUILT_IN.map(|name| self.intern(name.as_bytes())));
        }
        let template = self.template(&body, &parameters, false)?;
        let scope = if signature.is_public { ScopeId::GLOBAL } else { self.scopes.current() };
        let (name, span) = (self.session.symbols.qualify(signature.name, scope), signature.span);
        let definition =
            Macro { signature, body: template, fresh: body.fresh, language: self.language.clone() };
        self.object.macros.push((name, span));
        match self.callables.insert(name, Callable::Macro(Rc::new(definition))) {
            Some(Callable::Macro(old)) if !rules.may_redefine && !self.is_inherited(&old) => {
                let message = format!(
                    "the macro `{}` is defined twice",
                    self.session.symbols.names.text(name)
                );
                Err(Fault::at(span, message)
                    .with_note(old.signature.span, "it was first defined here"))
            }
            _ => Ok(()),
        }
    }

    fn is_inherited(&self, definition: &Rc<Macro>) -> bool {
        let mut inherited = self.session.inherited.iter().flat_map(|it| &it.macros);
        inherited.any(|(_, it)| Rc::ptr_eq(it, definition))
    }

    /// AS reads a source with a forward reference again, and starts with the macros that it has.
    /// Those that hide an instruction then act above their definitions too.
    pub(super) fn macros_for_next_pass(&self) -> Option<Inherited> {
        let outlives = |(&name, callable): (&Name, &Callable)| match callable {
            Callable::Macro(it)
                if it.signature.hides_built_in && it.language.has(Quirk::MacrosOutlivePass) =>
            {
                Some((name, Rc::clone(it)))
            }
            _ => None,
        };
        let macros: Vec<_> = self.callables.iter().filter_map(outlives).collect();
        let is_needed = self.has_forward_reference && self.session.inherited.is_none();
        (is_needed && !macros.is_empty())
            .then(|| Inherited { macros, sources: self.object.sources.clone() })
    }

    /// Finds `parameters`, and after them the fresh names, in a body.
    pub(super) fn template(
        &mut self,
        body: &Body,
        parameters: &[Name],
        whole_words: bool,
    ) -> Outcome<Template> {
        let span = Span { start: body.start, end: body.start + 1 };
        // Every second byte could start a hole.
        self.spend(16 * body.text.len() + limits::RECORD_WORK * (1 + parameters.len()), span)?;
        let rules = self.language.rules;
        let fresh: Vec<_> = body.fresh.iter().map(|name| self.intern(name)).collect();
        // Of two equal names, the parameter must be the last to be inserted.
        let indices: FxHashMap<_, _> = [parameters, &fresh]
            .concat()
            .into_iter()
            .enumerate()
            .rev()
            .map(|(index, name)| (name, index))
            .collect();
        let names = &self.session.symbols.names;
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
        let template = Template::new(body.text, body.start, &self.language, &rules.macros, find);
        if rules.cautious {
            self.refuse_foreign_parameters(body, parameters, &template);
        }
        Ok(template)
    }

    pub(super) fn call(
        &mut self,
        definition: &Macro,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome {
        let signature = &definition.signature;
        self.place_label(label.filter(|_| !signature.takes_label));
        self.mention(signature.name, None, word.span);
        let mut given = self.call_arguments(cursor)?;
        let call = cursor.since(word.span.start);
        let label =
            label.filter(|_| signature.takes_label).map_or(&[][..], |label| label.word.text);
        let mut fresh = Vec::new();
        self.add_fresh_names(&definition.fresh, &mut fresh);
        // A foreign macro can change the settings of its caller, as the original lets it.
        let is_guest = definition.language.rules.dialect != self.language.rules.dialect
            || self.language.rules.is_native();
        let host =
            is_guest.then(|| std::mem::replace(&mut self.language, definition.language.clone()));
        let outer = self.bindings.len();
        let result = self.nested(call, |pass| {
            let mut from = None;
            loop {
                let mut values = pass.bind(definition, &given, label, call)?;
                let cause = (call, Cause::Macro(signature.name));
                let rescans = pass.language.has(Quirk::RescansArguments);
                if rescans {
                    pass.bind_for_rescan(&signature.parameters, &mut values, call)?;
                }
                values.extend(fresh.iter().cloned());
                let mut expansion = pass.expand(&definition.body, from, &values, cause)?;
                if rescans && outer > 0 {
                    expansion = pass.replace_outer_parameters(expansion, outer, cause)?;
                }
                let exit = pass.read(&mut Cursor::new(&expansion.0, expansion.1, false));
                match exit {
                    Exit::Shift(at) => {
                        from = Some(pass.object.sources.in_body(Span { start: at, end: at }).start)
                    }
                    exit => return Ok(exit),
                }
                given.drain(..given.len().min(1));
            }
        });
        self.bindings.truncate(outer);
        if let Some(host) = host {
            self.language = host;
        }
        result.map(drop)
    }

    pub(super) fn call_arguments<'t>(
        &mut self,
        cursor: &mut Cursor<'t>,
    ) -> Outcome<Vec<Argument<'t>>> {
        let mut list = Vec::new();
        let mut more = !self.language.at_end(cursor);
        while more {
            let start = cursor.position();
            list.push(match self.language.rules.macros.percent_evaluates && cursor.eat(b'%') {
                true => Argument::made(self.constant(cursor)?.0.to_string()),
                false => arguments::argument(cursor, &self.language)?,
            });
            self.spend(limits::STATEMENT_WORK, cursor.since(start))?;
            let blanks_separate = self.language.rules.macros.blanks == Blanks::Separate
                && !self.language.at_end(cursor);
            more = blanks_separate && !cursor.touches_last_token() || cursor.eat(b',');
        }
        Ok(list)
    }

    /// One value for each parameter.
    fn bind<'t>(
        &mut self,
        definition: &'t Macro,
        given: &'t [Argument],
        label: &'t [u8],
        call: Span,
    ) -> Outcome<Vec<Argument<'t>>> {
        let signature = &definition.signature;
        let (rules, count) = (&self.language.rules.macros, signature.parameters.len());
        let joined = |list: &[Argument], comma: &[u8]| {
            Argument::made(list.iter().map(|it| &*it.text).collect::<Vec<_>>().join(comma))
        };
        let borrowed =
            |it: &'t Argument| Argument { text: (&*it.text).into(), position: it.position };
        let mut values: Vec<_> = given.iter().take(count).map(borrowed).collect();
        values.resize(count, Argument::default());
        if signature.is_variadic && given.len() > count {
            values[count - 1] = joined(&given[count - 1..], b", ");
        }
        if rules.named_arguments {
            self.bind_by_name(signature, given, &mut values);
        }
        self.capitalise(&definition.body, &mut values);
        let mut missing = false;
        for (index, (value, default)) in values.iter_mut().zip(&signature.defaults).enumerate() {
            match default {
                Some(default) if value.text.is_empty() => value.text = default.into(),
                _ if signature.is_variadic && index + 1 == count => {}
                _ => missing |= index >= given.len(),
            }
        }
        if rules.counts_arguments && (missing || given.len() > count && !signature.is_variadic) {
            return Err(self.wrong_argument_count(signature, given.len(), call));
        }
        if rules.has_builtin_parameters {
            let all = joined(given, b",");
            self.session.work += all.text.len();
            values.extend([all, Argument::made(given.len().to_string()), Argument::made(label)]);
        }
        Ok(values)
    }

    pub(super) fn capitalise(&self, body: &Template, values: &mut [Argument]) {
        if body.fills_string && self.language.rules.macros.capitalises {
            values.iter_mut().for_each(|value| value.capitalise(self.language.rules));
        }
    }

    fn bind_by_name<'t>(
        &self,
        signature: &Signature,
        given: &'t [Argument],
        values: &mut [Argument<'t>],
    ) {
        let named = |argument: &'t Argument| {
            let (name, value) = argument.text.split_at(memchr::memchr(b'=', &argument.text)?);
            let name = self
                .session
                .symbols
                .names
                .find(name.trim_ascii(), self.language.rules.names.case_sensitive)?;
            Some((signature.parameters.iter().position(|&it| it == name)?, value[1..].trim_ascii()))
        };
        let Some(first) = given.iter().position(|it| named(it).is_some()) else { return };
        values.iter_mut().skip(first).for_each(|value| *value = Argument::default());
        for (index, text) in given.iter().filter_map(named) {
            values[index] = Argument { text: text.into(), position: None };
        }
    }

    fn wrong_argument_count(&self, signature: &Signature, given: usize, call: Span) -> Fault {
        let names = &self.session.symbols.names;
        let parameters: Vec<_> =
            signature.parameters.iter().map(|&name| names.text(name)).collect();
        let takes = if parameters.is_empty() {
            "no arguments".to_owned()
        } else {
            format!("`{}`", parameters.join(", "))
        };
        let message = format!(
            "the macro `{}` takes {takes}, but was given {given}",
            names.text(signature.name)
        );
        Fault::at(call, message).with_note(signature.span, "it is defined here")
    }
}
