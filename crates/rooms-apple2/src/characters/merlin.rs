//! Reads the tables of a source file for the Merlin assembler: `db`, `dw`, constants and labels.

use std::collections::HashMap;

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::{char, hex_digit1, one_of, space0, u16};
use nom::combinator::{all_consuming, opt};
use nom::multi::{many0, separated_list1};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// What lays out the Apple's memory or the listing.
const IGNORED: [&str; 9] = ["", "org", "ds", "dum", "dend", "tr", "lst", "lstdo", "usr"];

/// The game's tables have 25 KiB at most.
const SIZE_LIMIT: usize = 256 << 10;

/// All that `db` and `dw` give, in order.
pub(super) struct Table {
    items: Vec<Item>,
    /// The index of the item after each label. A local one is `owner:local`.
    labels: HashMap<String, usize>,
}

struct Item {
    line: usize,
    value: Value,
}

enum Value {
    Byte(u8),
    Label(String),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SourceError {
    #[error("line {0}: {1}")]
    AtLine(usize, String),
    #[error("it has no `{0}`")]
    NoLabel(String),
    #[error("it ends inside a table")]
    Short,
    #[error("it is larger than the limit of {} KiB", SIZE_LIMIT >> 10)]
    TooLarge,
}

impl Table {
    pub(super) fn parse(file: &[u8]) -> Result<Self, SourceError> {
        if file.len() > SIZE_LIMIT {
            return Err(SourceError::TooLarge);
        }
        // On the Apple's own disks every character has its top bit set.
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let text: String = file.iter().map(|byte| char::from(byte & 0x7F)).collect();
        let mut table = Self { items: Vec::new(), labels: HashMap::new() };
        let (mut constants, mut owner, mut is_left_out) = (HashMap::new(), "", false);
        let text = text.replace("\r\n", "\n");
        for (line, text) in (1..).zip(text.split(['\n', '\r'])).filter(|it| !it.1.starts_with('*'))
        {
            let Ok((_, (label, operation, operand))) = fields(text) else { continue };
            let error = |message| SourceError::AtLine(line, message);
            let values = || evaluate(operand, &constants).map_err(error);
            match &*operation.to_lowercase() {
                "fin" => is_left_out = false,
                _ if is_left_out => {}
                "do" => is_left_out = values()?[0] == 0,
                "=" => drop(constants.insert(label, values()?[0])),
                operation => {
                    if !label.is_empty() {
                        owner = if label.starts_with(':') { owner } else { label };
                        table.labels.insert(qualified(owner, label), table.items.len());
                    }
                    let values = match operation {
                        "db" => values()?.into_iter().map(|it| Value::Byte(it as u8)).collect(),
                        "dw" => vec![Value::Label(qualified(owner, operand))],
                        _ if IGNORED.contains(&operation) => Vec::new(),
                        _ => return Err(error(format!("`{operation}` has no place in a table"))),
                    };
                    table.items.extend(values.into_iter().map(|value| Item { line, value }));
                }
            }
        }
        Ok(table)
    }

    pub(super) fn label(&self, name: &str) -> Result<usize, SourceError> {
        self.labels.get(name).copied().ok_or_else(|| SourceError::NoLabel(name.to_owned()))
    }

    pub(super) fn byte(&self, index: usize) -> Result<u8, SourceError> {
        match self.items.get(index).ok_or(SourceError::Short)?.value {
            Value::Byte(byte) => Ok(byte),
            Value::Label(_) => Err(self.error(index, "an address stands in place of a byte")),
        }
    }

    /// The index that the address at `index` leads to.
    pub(super) fn address(&self, index: usize) -> Result<usize, SourceError> {
        match &self.items.get(index).ok_or(SourceError::Short)?.value {
            Value::Label(name) => self
                .label(name)
                .map_err(|_| self.error(index, format!("there is no label `{name}`"))),
            Value::Byte(_) => Err(self.error(index, "a byte stands in place of an address")),
        }
    }

    /// The bytes from the local label `:number` on, in the list called `owner`.
    pub(super) fn entry<const N: usize>(
        &self,
        owner: &str,
        number: u8,
    ) -> Result<[u8; N], SourceError> {
        let (start, mut bytes) = (self.label(&format!("{owner}:{number}"))?, [0; N]);
        for (index, byte) in (start..).zip(&mut bytes) {
            *byte = self.byte(index)?;
        }
        Ok(bytes)
    }

    pub(super) fn error(&self, index: usize, message: impl Into<String>) -> SourceError {
        let item = self.items.get(index);
        item.map_or(SourceError::Short, |item| SourceError::AtLine(item.line, message.into()))
    }
}

fn qualified(owner: &str, label: &str) -> String {
    if label.starts_with(':') { format!("{owner}{label}") } else { label.to_owned() }
}

/// The label, the operation and the operand, each of which may be empty. The rest is a comment.
fn fields(line: &str) -> IResult<&str, (&str, &str, &str)> {
    let field = || take_till(|sign: char| sign <= ' ' || sign == ';');
    (field(), preceded(space0, field()), preceded(space0, field())).parse(line)
}

enum Term<'a> {
    Number(u16),
    Name(&'a str),
}

fn term(text: &str) -> IResult<&str, Term<'_>> {
    let hexadecimal = preceded(char('$'), hex_digit1).map_res(|it| u16::from_str_radix(it, 16));
    let name = take_while1(|sign: char| sign.is_ascii_alphanumeric() || sign == '_');
    alt((hexadecimal.map(Term::Number), u16.map(Term::Number), name.map(Term::Name))).parse(text)
}

/// The values of one or more sums, parted by commas.
fn evaluate(operand: &str, constants: &HashMap<&str, u16>) -> Result<Vec<u16>, String> {
    let sign = || one_of("+-");
    let sum = ((opt(sign()), term), many0((sign().map(Some), term)));
    let parsed = all_consuming(separated_list1(char(','), sum)).parse(operand);
    let (_, sums) = parsed.map_err(|_| format!("cannot read the value `{operand}`"))?;
    let add = |total: u16, (sign, term)| {
        let value = match term {
            Term::Number(number) => number,
            Term::Name(name) => {
                *constants.get(name).ok_or(format!("there is no constant `{name}`"))?
            }
        };
        Ok(if sign == Some('-') { total.wrapping_sub(value) } else { total.wrapping_add(value) })
    };
    sums.into_iter().map(|(first, rest)| [first].into_iter().chain(rest).try_fold(0, add)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "* db 9\nback = -2\n lst off\nfirst\n:1 db $10+3,back ;db 9\n do 0\n db 9\n fin\n\
                          second db -1-1+7\n:1 dw :1\n";

    #[test]
    fn local_labels_belong_to_the_last_other_one_in_any_form_of_text() {
        let on_disk = SOURCE.replace('\n', "\r").bytes().map(|byte| byte | 0x80).collect();
        let on_windows = format!("\u{feff}{}", SOURCE.replace('\n', "\r\n")).into_bytes();
        for file in [SOURCE.into(), on_disk, on_windows] {
            let table = Table::parse(&file).unwrap();
            assert_eq!(table.entry("first", 1), Ok([0x13, 0xFE, 5]));
            assert_eq!(table.address(table.label("second:1").unwrap()), Ok(3));
        }
    }

    #[test]
    fn a_fault_has_its_line() {
        let fault = |text: &str| Table::parse(text.as_bytes()).err().unwrap().to_string();
        assert_eq!(fault("\n db 1,,2"), "line 2: cannot read the value `1,,2`");
        assert_eq!(fault(" db up"), "line 1: there is no constant `up`");
        assert_eq!(fault(" lda #1"), "line 1: `lda` has no place in a table");
    }
}
