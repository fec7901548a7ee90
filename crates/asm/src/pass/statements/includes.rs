//! Other files: `include`, `incbin` and `once`.

use std::rc::Rc;

use crate::dialect::{Language, Quirk};
use crate::fault::{Fault, Outcome};
use crate::files::{File, Finder};
use crate::limits;
use crate::names::Name;
use crate::object::SectionId;
use crate::pass::evaluator::Evaluator;
use crate::pass::evaluator::emitter::Emitter;
use crate::source::Span;
use crate::syntax::{Cursor, arguments};

#[derive(Default)]
pub(crate) struct Includes {
    current: Option<Rc<File>>,
    /// The current file has a `section` line, so its includer's section goes on after it.
    has_sections: bool,
    /// The files that have said `once`. They are told apart by their text, as one may have two paths.
    once: Vec<Rc<File>>,
}

/// What is put back after an included file.
pub(crate) struct Includer {
    file: Option<Rc<File>>,
    has_sections: bool,
    section: SectionId,
    owner: Option<Name>,
}

impl Includes {
    /// The source file `path`, unless it has said `once` already.
    pub(crate) fn source(
        &mut self,
        emitter: &mut Emitter,
        finder: &mut Finder,
        path: &str,
        at: Option<Span>,
    ) -> Outcome<Option<Rc<File>>> {
        let file = self.find(emitter, finder, path, at).map_err(Fault::fatal)?;
        emitter.spend(file.bytes.len() + limits::RECORD_WORK + self.once.len(), at)?;
        if matches!(file.bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            let fault = Fault::new(at, format!("`{}` is in UTF-16", file.path));
            return Err(fault.with_help("save it as UTF-8 or in an 8-bit code page").fatal());
        }
        Ok(self.once.iter().all(|read| read.bytes != file.bytes).then_some(file))
    }

    pub(crate) fn enter(&mut self, eval: &Evaluator, file: &Rc<File>) -> Includer {
        Includer {
            file: self.current.replace(Rc::clone(file)),
            has_sections: std::mem::take(&mut self.has_sections),
            section: eval.emitter.section_id(),
            owner: eval.namespace.owner,
        }
    }

    pub(crate) fn leave(&mut self, eval: &mut Evaluator, includer: Includer) {
        if self.has_sections {
            eval.emitter.return_to(includer.section);
            eval.namespace.owner = includer.owner;
        }
        (self.current, self.has_sections) = (includer.file, includer.has_sections);
    }

    pub(crate) fn note_section(&mut self) {
        self.has_sections = true;
    }

    /// Notes a `once`, and tells whether the file has said so before.
    pub(crate) fn once(&mut self) -> bool {
        let Some(file) = &self.current else { return false };
        let is_again = self.once.iter().any(|read| Rc::ptr_eq(read, file));
        self.once.extend((!is_again).then(|| Rc::clone(file)));
        is_again
    }

    /// `incbin path, skip, length`.
    pub(crate) fn include_binary(
        &mut self,
        eval: &mut Evaluator,
        finder: &mut Finder,
        cursor: &mut Cursor,
    ) -> Outcome {
        let (path, span) = path(&eval.language, cursor)?;
        let file = self.find(&mut eval.emitter, finder, &path, Some(span))?;
        let mut bytes = &file.bytes[..];
        for is_length in [false, true] {
            if cursor.eat(b',') {
                let most = bytes.len() as i64;
                let least = if eval.language.has(Quirk::IncludesFromEnd) { -most } else { 0 };
                let count = eval.constant_in(
                    least..=most,
                    if is_length { "a length" } else { "an offset" },
                    cursor,
                )?;
                let (before, after) =
                    bytes.split_at(if count < 0 { most + count } else { count } as usize);
                bytes = if is_length { before } else { after };
            }
        }
        eval.emitter.spend(bytes.len(), span)?;
        eval.emitter.current().bytes.extend_from_slice(bytes);
        Ok(())
    }

    pub(crate) fn file_exists(
        &mut self,
        eval: &mut Evaluator,
        finder: &mut Finder,
        cursor: &mut Cursor,
    ) -> Outcome<bool> {
        let (path, span) = path(&eval.language, cursor)?;
        Ok(self.find(&mut eval.emitter, finder, &path, Some(span)).is_ok())
    }

    fn find(
        &mut self,
        emitter: &mut Emitter,
        finder: &mut Finder,
        path: &str,
        at: Option<Span>,
    ) -> Outcome<Rc<File>> {
        let from = self.current.as_ref().map(|file| &*file.path);
        let found = finder.find(path, from);
        emitter.work += if found.is_ok() { limits::RECORD_WORK } else { limits::MISSING_FILE_WORK };
        let file = found.map_err(|message| Fault::new(at, message))?;
        emitter.object.includes.extend(at.map(|span| (span, file.path.clone())));
        Ok(file)
    }
}

/// A path in quotes, in angle brackets or bare. A backslash in it is never an escape.
pub(crate) fn path(language: &Language, cursor: &mut Cursor) -> Outcome<(String, Span)> {
    let (start, rest) = (cursor.position(), cursor.rest());
    let text = match cursor.peek() {
        open @ (b'"' | b'\'' | b'<') => {
            let close = if open == b'<' { b'>' } else { open };
            let length = memchr::memchr3(close, b'\n', b'\r', &rest[1..])
                .filter(|&end| rest[end + 1] == close);
            let length = length.ok_or_else(|| cursor.expected("a path between two quotes"))?;
            &cursor.advance(length + 2)[1..=length]
        }
        _ if language.rules.is_native() || language.at_end(cursor) => {
            return Err(cursor.expected("a path in quotes"));
        }
        _ => &*arguments::argument(cursor, language)?.text,
    };
    Ok((String::from_utf8_lossy(text).into_owned(), cursor.since(start)))
}
