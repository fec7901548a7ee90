//! Numbers in a test: plain ones, or the assembler's expressions, such as `"SCREEN + WIDTH / 2"`.

use std::fmt;

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or an expression in quotes")]
pub(crate) enum Value {
    Number(i64),
    Text(String),
}

impl Value {
    pub(crate) fn symbols(&self) -> Vec<String> {
        let mut names = Vec::new();
        if let Self::Text(text) = self {
            // Each gets another value, so that no difference is 0 and ends the search as a divisor.
            let _ = asm::evaluate(text, &mut |name| {
                names.push(name.to_owned());
                Some(names.len() as i64)
            });
        }
        names
    }

    pub(crate) fn evaluate(&self, program: &asm::Program) -> Result<i64, String> {
        let text = match self {
            Self::Number(number) => return Ok(*number),
            Self::Text(text) => text,
        };
        let mut missing = None;
        let value = asm::evaluate(text, &mut |name| {
            let value = program.symbol(name);
            missing = value.is_none().then(|| name.to_owned());
            value
        });
        value.map_err(|message| missing.map_or(message, |name| no_symbol(&name, program)))
    }
}

fn no_symbol(name: &str, program: &asm::Program) -> String {
    let nearest = ron_file::nearest(name, program.symbols().map(|symbol| symbol.name));
    let hint = nearest.map(|name| format!("; did you mean `{name}`?"));
    format!("the program has no symbol `{name}`{}", hint.unwrap_or_default())
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
