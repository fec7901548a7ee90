//! sjasmplus replaces the parameters of all the macros that are running, until none is left in a line.

use std::ops::Range;

use crate::fault::Outcome;
use crate::limits;
use crate::names::Name;
use crate::pass::evaluator::Evaluator;
use crate::source::{Cause, Span};
use crate::syntax::arguments::Argument;
use crate::syntax::template::{Setting, Template};

/// The parameters of the macros that are running, with their arguments. The innermost come last.
#[derive(Default)]
pub(crate) struct Bindings {
    /// Each with the place of its argument in `texts`.
    parameters: Vec<(Name, Range<usize>)>,
    texts: Vec<u8>,
}

impl Bindings {
    pub(crate) fn count(&self) -> usize {
        self.parameters.len()
    }

    pub(crate) fn truncate(&mut self, count: usize) {
        if let Some((_, text)) = self.parameters.get(count) {
            self.texts.truncate(text.start);
            self.parameters.truncate(count);
        }
    }

    /// Makes `values` the arguments of `parameters`, and replaces the parameters that they mention.
    pub(crate) fn bind(
        &mut self,
        eval: &mut Evaluator,
        parameters: &[Name],
        values: &mut [Argument],
        call: Span,
    ) -> Outcome {
        let outer = self.parameters.len();
        for (&name, value) in parameters.iter().zip(&*values) {
            let start = self.texts.len();
            self.texts.extend_from_slice(&value.text);
            self.parameters.push((name, start..self.texts.len()));
        }
        for (index, value) in (outer..).zip(values) {
            if may_mention(eval, &value.text, &self.parameters, call)?
                && let Some(text) = self.resolved(eval, index, &mut Vec::new(), call)?
                && *text != *value.text
            {
                *value = Argument::made(text);
            }
        }
        Ok(())
    }

    /// Replaces in an expansion the first `outer` bindings, which are those of its callers.
    pub(crate) fn replace_outer_parameters(
        &mut self,
        eval: &mut Evaluator,
        (text, start): (Vec<u8>, u32),
        outer: usize,
        cause: (Span, Cause),
    ) -> Outcome<(Vec<u8>, u32)> {
        if !may_mention(eval, &text, &self.parameters[..outer], cause.0)? {
            return Ok((text, start));
        }
        let (template, found) = self.parameters_in(eval, &text, start, cause.0)?;
        if found.iter().all(|&index| index >= outer) {
            return Ok((text, start));
        }
        let mut values = Vec::new();
        for index in found {
            let resolved = self.resolved(eval, index, &mut Vec::new(), cause.0)?;
            let name = eval.namespace.symbols.names.bytes(self.parameters[index].0);
            values.push(Argument::made(resolved.unwrap_or_else(|| name.to_vec())));
        }
        eval.emitter.expand(&template, None, &values, cause)
    }

    /// The argument of a binding with no parameter left in it. `None` if it leads back to itself,
    /// which the original refuses, and which we leave as it was written.
    fn resolved(
        &mut self,
        eval: &mut Evaluator,
        index: usize,
        path: &mut Vec<usize>,
        call: Span,
    ) -> Outcome<Option<Vec<u8>>> {
        if path.contains(&index) || path.len() == limits::SUBSTITUTIONS {
            return Ok(None);
        }
        let text = self.texts[self.parameters[index].1.clone()].to_vec();
        let (template, found) = self.parameters_in(eval, &text, 0, call)?;
        if found.is_empty() {
            return Ok(Some(text));
        }
        path.push(index);
        let mut values = Vec::new();
        for inner in found {
            let Some(value) = self.resolved(eval, inner, path, call)? else { return Ok(None) };
            eval.emitter.spend(value.len(), call)?;
            values.push(Argument::made(value));
        }
        path.pop();
        Ok(Some(template.filled(&values)))
    }

    /// `text` with a hole for each parameter in it, and the binding of each hole.
    fn parameters_in(
        &mut self,
        eval: &mut Evaluator,
        text: &[u8],
        start: u32,
        call: Span,
    ) -> Outcome<(Template, Vec<usize>)> {
        eval.emitter.spend(text.len() * (1 + self.parameters.len() / 16), call)?;
        let mut found = Vec::new();
        let find = |word: &[u8], setting| {
            let is_code = matches!(setting, Setting::Word | Setting::Part);
            let name = eval.namespace.symbols.names.find(word, true).filter(|_| is_code)?;
            found.push(self.parameters.iter().rposition(|(it, _)| *it == name)?);
            Some(found.len() - 1)
        };
        let template =
            Template::new(text, start, &eval.language, &eval.language.rules.macros, find);
        Ok((template, found))
    }
}

/// A quick test that spares most texts the search for whole words.
fn may_mention(
    eval: &mut Evaluator,
    text: &[u8],
    parameters: &[(Name, Range<usize>)],
    call: Span,
) -> Outcome<bool> {
    eval.emitter.spend(text.len() * parameters.len() / 4, call)?;
    Ok(parameters.iter().any(|(name, _)| {
        let name = eval.namespace.symbols.names.bytes(*name);
        !name.is_empty() && text.windows(name.len()).any(|it| it[0] == name[0] && it == name)
    }))
}
