//! Writes the assembly source that the tool generates: constants, and sections of data.
//!
//! Names and comments often come from users' files. Whatever they hold, a name is written as one
//! name and a comment as comment lines, so neither can become a statement.

use std::fmt::{Display, Write};

const INDENT: &str = "        ";
const NAME_WIDTH: usize = 31;
const BYTES_PER_LINE: usize = 16;

/// Source text in the assembler's own dialect. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct IncludeFile {
    text: String,
}

impl IncludeFile {
    /// A file that may be included many times, and is read only the first.
    pub fn once(title: &str) -> Self {
        let mut file = Self::default();
        file.comment(title).statement("once", "");
        file
    }

    pub fn comment(&mut self, text: &str) -> &mut Self {
        for line in text.split(char::is_control) {
            self.line(format_args!("; {line}"));
        }
        self
    }

    /// A comment after an empty line.
    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.line("").comment(text)
    }

    pub fn constant(&mut self, name: &str, value: impl Integer) -> &mut Self {
        self.equ(name, value.widen())
    }

    pub fn constants<V: Integer>(
        &mut self,
        constants: impl IntoIterator<Item = (impl AsRef<str>, V)>,
    ) -> &mut Self {
        constants.into_iter().fold(self, |file, (name, value)| file.constant(name.as_ref(), value))
    }

    /// A constant in hexadecimal, of at least so many digits. A negative one is written in decimal.
    pub fn hex_constant(&mut self, name: &str, value: impl Integer, digits: usize) -> &mut Self {
        match value.widen() {
            value @ 0.. => self.equ(name, format_args!("0{value:0digits$X}h")),
            value => self.equ(name, value),
        }
    }

    pub fn section(&mut self, name: &str) -> &mut Self {
        self.line("").statement("section", &one_name(name))
    }

    /// Moves on to a multiple of `step`, and makes the section start at one.
    pub fn align(&mut self, step: usize) -> &mut Self {
        self.statement("align", &step.to_string())
    }

    pub fn label(&mut self, name: &str) -> &mut Self {
        self.line(format_args!("{}:", one_name(name)))
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for line in bytes.chunks(BYTES_PER_LINE) {
            self.text.extend([INDENT, "db      "]);
            for (index, byte) in line.iter().enumerate() {
                let _ = write!(self.text, "{}{byte:3}", if index == 0 { "" } else { ", " });
            }
            self.line("");
        }
        self
    }

    /// A word for each of these labels.
    pub fn addresses(&mut self, labels: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        labels.into_iter().fold(self, |file, label| file.statement("dw", &one_name(label.as_ref())))
    }

    /// A string and a 0. The assembler sees its letters, so a font can link them.
    pub fn string(&mut self, text: &str) -> &mut Self {
        self.statement("dz", &quoted(text))
    }

    /// A constant that fails the build with `message` if the program uses it. It starts a section.
    pub fn refused_constant(&mut self, name: &str, section: &str, message: &str) -> &mut Self {
        let label = one_name(section);
        self.section(section).label(&label).assert("0", message).equ(name, label)
    }

    /// The bytes of another file.
    pub fn incbin(&mut self, path: &str) -> &mut Self {
        self.statement("incbin", &quoted(path))
    }

    /// Fails the build with `message` unless `condition` holds, or its section is dropped.
    ///
    /// The condition is code and is written as it is, so names in it must come from [`identifier`].
    pub fn assert(&mut self, condition: &str, message: &str) -> &mut Self {
        self.statement("assert", &format!("{condition}, {}", quoted(message)))
    }

    /// Calls a macro. The arguments are code, like the condition of [`Self::assert`].
    pub fn call(&mut self, name: &str, arguments: &str) -> &mut Self {
        self.statement(&one_name(name), arguments)
    }

    /// Another name for a label.
    pub fn alias(&mut self, name: &str, label: &str) -> &mut Self {
        self.equ(name, one_name(label))
    }

    /// Writes what `body` does, to be read only if `name` is not yet defined.
    pub fn unless_defined(&mut self, name: &str, body: impl FnOnce(&mut Self)) -> &mut Self {
        body(self.statement("ifndef", &one_name(name)));
        self.statement("endif", "")
    }

    /// Writes what `body` does twice: for when the assembler finds `condition` true, and false.
    pub fn choose(&mut self, condition: &str, body: impl Fn(&mut Self, bool)) -> &mut Self {
        body(self.statement("if", condition), true);
        body(self.statement("else", ""), false);
        self.statement("endif", "")
    }

    /// Takes the text, and leaves the file empty.
    pub fn finish(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    fn equ(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.line(format_args!("{:NAME_WIDTH$} equ {value}", one_name(name)))
    }

    fn statement(&mut self, operation: &str, operands: &str) -> &mut Self {
        self.line(format!("{INDENT}{operation:7} {operands}").trim_end())
    }

    fn line(&mut self, text: impl Display) -> &mut Self {
        let _ = writeln!(self.text, "{text}");
        self
    }
}

/// The symbol for something that a user has named, such as a picture: `_` takes the place of all
/// that is not a letter or a digit, and goes in front if the first character is no letter.
pub fn identifier(name: &str) -> String {
    let start = if name.starts_with(char::is_alphabetic) { "" } else { "_" };
    start.to_owned() + &name.replace(|sign: char| !sign.is_alphanumeric(), "_")
}

/// Replaces what would end a name. Dialects allow signs such as `?` and `@` in theirs.
fn one_name(name: &str) -> String {
    name.replace(
        |sign: char| sign.is_whitespace() || sign.is_control() || ";:,'\"".contains(sign),
        "_",
    )
}

fn quoted(text: &str) -> String {
    let escape = |sign: char| match sign {
        '"' | '\\' => format!("\\{sign}"),
        _ if sign.is_ascii_control() => format!("\\x{:02X}", sign as u8),
        _ => sign.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// What a constant can hold.
pub trait Integer {
    fn widen(self) -> i64;
}

macro_rules! integers {
    ($($type:ty)+) => {
        $(impl Integer for $type {
            fn widen(self) -> i64 {
                self as i64
            }
        })+
    };
}
integers!(bool u8 u16 u32 usize i8 i16 i32 i64 isize);

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines of `file`, with single spaces.
    fn lines(file: &mut IncludeFile) -> Vec<String> {
        let squeeze = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        file.finish().lines().map(squeeze).filter(|line| !line.is_empty()).collect()
    }

    #[test]
    fn constants_and_data_are_written_as_source() {
        let mut file = IncludeFile::once("Sizes.");
        file.constants([("A", 1), ("B", -2)]).hex_constant("C", 0xC0, 4).hex_constant("D", -1, 4);
        file.section("s.t").label("t").addresses(["u"]).bytes(&[7; 17]);
        let sixteen = format!("db {}", ["7"; 16].join(", "));
        let constants = ["; Sizes.", "once", "A equ 1", "B equ -2", "C equ 000C0h", "D equ -1"];
        let data = ["section s.t", "t:", "dw u", &sixteen, "db 7"];
        assert_eq!(lines(&mut file), [&constants[..], &data].concat());
    }

    #[test]
    fn text_never_becomes_a_statement() {
        let text = "a\r hlt;\"";
        let mut file = IncludeFile::default();
        file.comment(text).constant(text, 1).label(text).incbin(text);
        let string = r#"incbin "a\x0D hlt;\"""#;
        assert_eq!(lines(&mut file), ["; a", "; hlt;\"", "a__hlt__ equ 1", "a__hlt__:", string]);
    }

    #[test]
    fn any_name_gives_an_identifier() {
        assert_eq!(["kůň", "1 up.png", ""].map(identifier), ["kůň", "_1_up_png", "_"]);
    }
}
