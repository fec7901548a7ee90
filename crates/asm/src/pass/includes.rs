//! Other files: `include`, `incbin` and `once`.

use std::rc::Rc;

use super::{Exit, Next, Pass, Stop};
use crate::dialect::{Directive, Quirk};
use crate::fault::{Fault, Outcome};
use crate::files::{File, normalise};
use crate::source::{Span, without_bom};
use crate::syntax::prepare::prepare;
use crate::syntax::{Cursor, arguments};
use crate::{Dialect, limits};

#[derive(Default)]
pub(super) struct State {
    current: Option<Rc<File>>,
    /// The current file has a `section` line, so its includer's section goes on after it.
    pub(super) has_sections: bool,
    /// The files that have said `once`. They are told apart by their text, as one may have two paths.
    once: Vec<Rc<File>>,
}

impl Pass<'_> {
    pub(super) fn include_directive(&mut self, cursor: &mut Cursor) -> Outcome {
        let (mut path, span) = self.path(cursor).map_err(Fault::fatal)?;
        if !path.rsplit(['/', '\\']).next().is_some_and(|name| name.contains('.')) {
            path += self.language.rules.include_extension;
        }
        self.include(&path, Some(span))?;
        let stop = self.stop;
        match stop {
            Some(Stop::End(end)) if self.language.rules.is_native() && self.has_more(*cursor) => {
                let fault = Fault::at(span, "an `end` in this file cuts off the text that follows");
                Err(fault
                    .with_note(end, "it is here")
                    .with_help("move it to the last line")
                    .fatal())
            }
            _ => Ok(()),
        }
    }

    /// Whether a statement other than `end` follows the one at whose end `cursor` stands.
    fn has_more(&mut self, mut cursor: Cursor) -> bool {
        self.language.comment(&mut cursor);
        while let Some(statement) = self.skim(&mut cursor) {
            if !self.language.at_end(&statement.operation) {
                return statement.directive != Some(Directive::End);
            }
        }
        false
    }

    pub(super) fn include(&mut self, path: &str, at: Option<Span>) -> Outcome {
        let file = self.find(path, at).map_err(Fault::fatal)?;
        self.spend(file.bytes.len() + limits::RECORD_WORK + self.files.once.len(), at)?;
        if self.files.once.iter().any(|read| read.bytes == file.bytes) {
            return Ok(());
        }
        if matches!(file.bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            let fault = Fault::new(at, format!("`{}` is in UTF-16", file.path));
            return Err(fault.with_help("save it as UTF-8 or in an 8-bit code page").fatal());
        }
        // Settings carry over between foreign files, as in the original. Ours are for one file.
        let dialect = self.dialect_of(&file);
        let is_guest = dialect != self.language.rules.dialect || dialect == Dialect::Native;
        let host =
            is_guest.then(|| std::mem::replace(&mut self.language, self.session.language(dialect)));
        let outer = (
            self.files.current.replace(Rc::clone(&file)),
            std::mem::take(&mut self.files.has_sections),
        );
        let (section, owner) = (self.position.section, self.labels.owner);

        let text = without_bom(&file.bytes);
        self.session.symbols.names.expect_source(text.len());
        let start =
            self.object.sources.add_file(&file, at) + (file.bytes.len() - text.len()) as u32;
        if self.language.has(Quirk::TextDefines) {
            self.defines.expect_source(text);
        }
        let text = prepare(text, self.language.rules);
        let exit = self.nested(at.unwrap_or_default(), |pass| {
            Self::check_lines(&text, start)?;
            Ok(pass.read(&mut Cursor::new(&text, start, true)))
        });

        if self.files.has_sections {
            (self.position.section, self.labels.owner) = (section, owner);
        }
        (self.files.current, self.files.has_sections) = outer;
        if let Some(host) = host {
            // An old program that has become part of a new one ends only itself.
            let is_part = at.is_some() && host.rules.dialect != self.language.rules.dialect;
            self.stop.take_if(|stop| is_part && matches!(stop, Stop::End(_)));
            self.language = host;
        }
        exit.map(drop)
    }

    fn dialect_of(&self, file: &File) -> Dialect {
        let is_file =
            |(path, _): &&(String, Dialect)| normalise("", path).eq_ignore_ascii_case(&file.path);
        let own = self.session.options.file_dialects.iter().find(is_file);
        own.map_or(self.language.rules.dialect, |&(_, dialect)| dialect)
    }

    pub(super) fn once(&mut self) -> Next {
        let Some(file) = &self.files.current else { return Next::Continue };
        if self.files.once.iter().any(|read| Rc::ptr_eq(read, file)) {
            return Next::Leave(Exit::Early);
        }
        self.files.once.push(Rc::clone(file));
        Next::Continue
    }

    /// `incbin path, skip, length`.
    pub(super) fn include_binary(&mut self, cursor: &mut Cursor) -> Outcome {
        let (path, span) = self.path(cursor)?;
        let file = self.find(&path, Some(span))?;
        let mut bytes = &file.bytes[..];
        for is_length in [false, true] {
            if cursor.eat(b',') {
                let most = bytes.len() as i64;
                let least = if self.language.has(Quirk::IncludesFromEnd) { -most } else { 0 };
                let count = self.constant_in(
                    least..=most,
                    if is_length { "a length" } else { "an offset" },
                    cursor,
                )?;
                let (before, after) =
                    bytes.split_at(if count < 0 { most + count } else { count } as usize);
                bytes = if is_length { before } else { after };
            }
        }
        self.spend(bytes.len(), span)?;
        self.current().bytes.extend_from_slice(bytes);
        Ok(())
    }

    pub(super) fn file_exists(&mut self, cursor: &mut Cursor) -> Outcome<bool> {
        let (path, span) = self.path(cursor)?;
        Ok(self.find(&path, Some(span)).is_ok())
    }

    fn find(&mut self, path: &str, at: Option<Span>) -> Outcome<Rc<File>> {
        let from = self.files.current.as_ref().map(|file| &*file.path);
        let found = self.session.finder.find(path, from);
        self.session.work +=
            if found.is_ok() { limits::RECORD_WORK } else { limits::MISSING_FILE_WORK };
        found.map_err(|message| Fault::new(at, message))
    }

    /// A path in quotes, in angle brackets or bare. A backslash in it is never an escape.
    fn path(&mut self, cursor: &mut Cursor) -> Outcome<(String, Span)> {
        let (start, rest) = (cursor.position(), cursor.rest());
        let text = match cursor.peek() {
            open @ (b'"' | b'\'' | b'<') => {
                let close = if open == b'<' { b'>' } else { open };
                let length = memchr::memchr3(close, b'\n', b'\r', &rest[1..])
                    .filter(|&end| rest[end + 1] == close);
                let length = length.ok_or_else(|| cursor.expected("a path between two quotes"))?;
                &cursor.advance(length + 2)[1..=length]
            }
            _ if self.language.rules.is_native() || self.language.at_end(cursor) => {
                return Err(cursor.expected("a path in quotes"));
            }
            _ => &*arguments::argument(cursor, &self.language)?.text,
        };
        Ok((String::from_utf8_lossy(text).into_owned(), cursor.since(start)))
    }
}
