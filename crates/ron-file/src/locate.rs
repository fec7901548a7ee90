//! Finds a place in RON text by the keys and names that lead to it.

use std::ops::Range;

/// The step of a path that leads to the bracketed item of a list with this index.
pub fn item(index: usize) -> String {
    format!("[{index}]")
}

pub(crate) fn locate(text: &str, path: &[impl AsRef<str>]) -> Range<usize> {
    let mut rest = Tokens { text, at: 0, depth: 0 };
    let mut found: Option<Token> = None;
    for step in path.iter().map(AsRef::as_ref) {
        let inside = rest.clone().within(found.as_ref());
        let is_step = |token: &Token| token.kind != Kind::Open && text[token.span.clone()] == *step;
        let index = step.strip_prefix('[').and_then(|it| it.strip_suffix(']')?.parse().ok());
        let next = match index.zip(found.as_ref()) {
            Some((index, list)) => {
                inside.filter(|it| it.kind == Kind::Open && it.depth == list.depth + 1).nth(index)
            }
            None => inside.filter(is_step).min_by_key(|it| it.depth).or_else(|| rest.find(is_step)),
        };
        let Some(next) = next else { break };
        (rest.at, rest.depth) = (next.end, next.depth + usize::from(next.kind == Kind::Open));
        found = Some(next);
    }
    found.map_or(0..0, |token| token.span)
}

/// A word, the contents of a string, or an opening bracket.
struct Token {
    kind: Kind,
    span: Range<usize>,
    /// Where the text goes on.
    end: usize,
    /// The number of brackets around it.
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Key,
    Value,
    Open,
}

#[derive(Clone)]
struct Tokens<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
}

impl Tokens<'_> {
    /// What belongs to the token before these: the contents of a bracket, the bracketed value of a
    /// key, or whatever follows a value in its own brackets.
    fn within(self, owner: Option<&Token>) -> impl Iterator<Item = Token> {
        let (kind, depth) = owner.map_or((Kind::Value, 0), |it| (it.kind, it.depth));
        let mut tokens = self.peekable();
        tokens.next_if(|first| kind == Kind::Key && first.kind == Kind::Open);
        tokens.take_while(move |it| it.depth >= depth + usize::from(kind != Kind::Value))
    }

    fn word(&mut self, span: Range<usize>, end: usize) -> Token {
        self.at = end;
        let is_key = self.text[end..].trim_start().starts_with(':');
        Token { kind: if is_key { Kind::Key } else { Kind::Value }, span, end, depth: self.depth }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        loop {
            let (start, rest) = (self.at, &self.text[self.at..]);
            let first = rest.chars().next()?;
            self.at += first.len_utf8();
            match first {
                '/' if rest.starts_with("//") => self.at = start + rest.find('\n')?,
                '/' if rest.starts_with("/*") => self.at = start + rest.find("*/")? + 2,
                ')' | ']' | '}' => self.depth = self.depth.saturating_sub(1),
                '(' | '[' | '{' => {
                    let (depth, end) = (self.depth, self.at);
                    self.depth += 1;
                    return Some(Token { kind: Kind::Open, span: start..end, end, depth });
                }
                '"' => {
                    let mut escaped = false;
                    let length = rest[1..].find(|c| {
                        let closes = c == '"' && !escaped;
                        escaped = c == '\\' && !escaped;
                        closes
                    })?;
                    let end = self.at + length;
                    return Some(self.word(self.at..end, end + 1));
                }
                _ if is_word(first) => {
                    let end = start + rest.find(|c| !is_word(c)).unwrap_or(rest.len());
                    return Some(self.word(start..end, end));
                }
                _ => {}
            }
        }
    }
}
