//! Tells the tool's own pictures and sources from people's.
//!
//! A seal is a comment at the end of a file that holds a checksum of the rest. So it travels with
//! the file, and any edit breaks it, even by a program that keeps comments.

use std::borrow::Cow;

const NOTE: &str = "Made by pmd85, which replaces this file until it is edited. Checksum ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    Assembly,
    Ron,
    /// SVG or HTML.
    Markup,
    Png,
    Gif,
}

impl Seal {
    const ALL: [Self; 5] = [Self::Assembly, Self::Ron, Self::Markup, Self::Png, Self::Gif];

    /// A PNG or GIF file with its seal.
    pub fn picture(file: Vec<u8>) -> Vec<u8> {
        if file.starts_with(b"GIF") { Self::Gif } else { Self::Png }.apply(file)
    }

    /// `file`, which is of this kind, with its seal.
    pub fn apply(self, file: impl Into<Vec<u8>>) -> Vec<u8> {
        let mut file = file.into();
        let (comment, at) = (self.comment(&file), file.len().saturating_sub(self.trailer()));
        file.splice(at..at, comment);
        file
    }

    /// `file` without its seal, if it has one that is whole.
    pub(super) fn open(file: &[u8]) -> Option<Vec<u8>> {
        Self::ALL.into_iter().find_map(|seal| {
            let file = seal.with_our_line_ends(file);
            let (rest, trailer) = file.split_at_checked(file.len().checked_sub(seal.trailer())?)?;
            let (start, comment) = rest.split_at(rest.len().checked_sub(seal.comment(&[]).len())?);
            let body = [start, trailer].concat();
            (comment == seal.comment(&body)).then_some(body)
        })
    }

    /// Git may have changed them, which is no edit.
    fn with_our_line_ends(self, file: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Png | Self::Gif => file.into(),
            _ => file.iter().copied().filter(|&byte| byte != b'\r').collect(),
        }
    }

    /// The bytes that have to stay at the very end.
    fn trailer(self) -> usize {
        match self {
            Self::Png => b"\0\0\0\0IEND\xAE\x42\x60\x82".len(),
            Self::Gif => b";".len(),
            _ => 0,
        }
    }

    fn comment(self, body: &[u8]) -> Vec<u8> {
        let note = format!("{NOTE}{:08X}.", crc32fast::hash(&self.with_our_line_ends(body)));
        match self {
            Self::Assembly => format!("; {note}\n").into(),
            Self::Ron => format!("// {note}\n").into(),
            Self::Markup => format!("<!-- {note} -->\n").into(),
            Self::Png => {
                let chunk = format!("tEXtComment\0{note}").into_bytes();
                let length = (chunk.len() - b"tEXt".len()) as u32;
                [&length.to_be_bytes(), &chunk[..], &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
            Self::Gif => [b"!\xFE", &[note.len() as u8][..], note.as_bytes(), b"\0"].concat(),
        }
    }
}
