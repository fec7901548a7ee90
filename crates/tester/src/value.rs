//! Numbers in a test: plain ones, or text such as `"SCREEN + 2 * LINE_STRIDE - 1"`.
//!
//! Anything that needs more than `+`, `-` and `*` is better a constant in the source.

use std::fmt;

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or symbols in quotes")]
pub(crate) enum Value {
    Number(i64),
    Text(String),
}

impl Value {
    pub(crate) fn symbols(&self) -> impl Iterator<Item = &str> {
        let text = if let Self::Text(text) = self { text.as_str() } else { "" };
        text.split(['+', '-', '*']).map(str::trim).filter(|word| is_symbol(word))
    }

    pub(crate) fn evaluate(&self, program: &asm::Program) -> Result<i64, String> {
        let text = match self {
            Self::Number(number) => return Ok(*number),
            Self::Text(text) => text.replace('-', "+-"),
        };
        let mut terms = text.trim().trim_start_matches('+').split('+');
        terms.try_fold(0i64, |sum, term| {
            let (sign, term) = term.strip_prefix('-').map_or((1, term), |term| (-1, term));
            let product = term.split('*').try_fold(sign, |product: i64, word| {
                factor(word.trim(), program).map(|factor| product.saturating_mul(factor))
            });
            Ok(sum.saturating_add(product?))
        })
    }
}

fn is_symbol(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || "_.?@".contains(first))
        && !word.contains(|sign: char| sign.is_whitespace() || "()/%&|^~<>".contains(sign))
}

fn factor(word: &str, program: &asm::Program) -> Result<i64, String> {
    if is_symbol(word) {
        return program.symbol(word).ok_or_else(|| {
            let nearest = document::nearest(word, program.symbols().map(|symbol| symbol.name));
            let hint = nearest.map(|name| format!("; did you mean `{name}`?"));
            format!("the program has no symbol `{word}`{}", hint.unwrap_or_default())
        });
    }
    let hex = word.strip_prefix("0x").or(word.strip_prefix('$')).or(word.strip_suffix(['h', 'H']));
    i64::from_str_radix(hex.unwrap_or(word), if hex.is_some() { 16 } else { 10 }).map_err(|_| {
        format!("expected a number or a symbol between `+`, `-` and `*`, not `{word}`")
    })
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}
