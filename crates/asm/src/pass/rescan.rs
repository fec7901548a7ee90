//! sjasmplus replaces the parameters of all the macros that are running, until none is left in a line.

use super::Pass;
use crate::fault::Outcome;
use crate::limits;
use crate::names::Name;
use crate::source::{Cause, Span};
use crate::syntax::arguments::Argument;
use crate::syntax::template::{Setting, Template};

/// A parameter of a macro that is running, and its argument.
pub(super) type Binding = (Name, Argument<'static>);

impl Pass<'_> {
    /// Makes `values` the arguments of `parameters`, and replaces the parameters that they mention.
    pub(super) fn bind_for_rescan(
        &mut self,
        parameters: &[Name],
        values: &mut [Argument],
        call: Span,
    ) -> Outcome {
        let outer = self.bindings.len();
        self.bindings.extend(parameters.iter().copied().zip(values.iter().map(Argument::owned)));
        for (index, value) in (outer..).zip(values) {
            if let Some(text) = self.resolved(index, &mut Vec::new(), call)?
                && *text != *value.text
            {
                *value = Argument::made(text);
            }
        }
        Ok(())
    }

    /// Replaces in an expansion the first `outer` bindings, which are those of its callers.
    pub(super) fn replace_outer_parameters(
        &mut self,
        (text, start): (Vec<u8>, u32),
        outer: usize,
        cause: (Span, Cause),
    ) -> Outcome<(Vec<u8>, u32)> {
        let (template, found) = self.parameters_in(&text, start, cause.0)?;
        if found.iter().all(|&index| index >= outer) {
            return Ok((text, start));
        }
        let mut values = Vec::new();
        for index in found {
            let resolved = self.resolved(index, &mut Vec::new(), cause.0)?;
            let name = self.session.symbols.names.bytes(self.bindings[index].0);
            values.push(Argument::made(resolved.unwrap_or_else(|| name.to_vec())));
        }
        self.expand(&template, None, &values, cause)
    }

    /// The argument of a binding with no parameter left in it. `None` if it leads back to itself,
    /// which the original refuses, and which we leave as it was written.
    fn resolved(
        &mut self,
        index: usize,
        path: &mut Vec<usize>,
        call: Span,
    ) -> Outcome<Option<Vec<u8>>> {
        if path.contains(&index) || path.len() == limits::SUBSTITUTIONS {
            return Ok(None);
        }
        let text = self.bindings[index].1.text.to_vec();
        let (template, found) = self.parameters_in(&text, 0, call)?;
        if found.is_empty() {
            return Ok(Some(text));
        }
        path.push(index);
        let mut values = Vec::new();
        for inner in found {
            let Some(value) = self.resolved(inner, path, call)? else { return Ok(None) };
            self.spend(value.len(), call)?;
            values.push(Argument::made(value));
        }
        path.pop();
        Ok(Some(template.filled(&values)))
    }

    /// `text` with a hole for each parameter in it, and the binding of each hole.
    fn parameters_in(
        &mut self,
        text: &[u8],
        start: u32,
        call: Span,
    ) -> Outcome<(Template, Vec<usize>)> {
        self.spend(text.len() * (1 + self.bindings.len() / 16), call)?;
        let mut found = Vec::new();
        let find = |word: &[u8], setting| {
            let is_code = matches!(setting, Setting::Word | Setting::Part);
            let name = self.session.symbols.names.find(word, true).filter(|_| is_code)?;
            found.push(self.bindings.iter().rposition(|&(it, _)| it == name)?);
            Some(found.len() - 1)
        };
        let template =
            Template::new(text, start, &self.language, &self.language.rules.macros, find);
        Ok((template, found))
    }
}
