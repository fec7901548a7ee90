//! Reading text inside other text: included files, macro calls and loops.

use super::evaluator::emitter::check_lines;
use super::evaluator::lexer::Word;
use super::evaluator::resolver::Label;
use super::statements::blocks::{Header, Kind};
use super::statements::loops::Loop;
use super::statements::macros::{Call, Macro};
use super::statements::skimming::Body;
use super::statements::{Exit, includes, macros};
use super::{Pass, Stop};
use crate::dialect::Quirk;
use crate::fault::{Fault, Outcome};
use crate::limits;
use crate::source::{Span, without_bom};
use crate::syntax::Cursor;
use crate::syntax::prepare::prepare;

impl Pass<'_> {
    /// Runs `read` on text that was included or expanded at `call`.
    fn nested(
        &mut self,
        call: Span,
        read: impl FnOnce(&mut Self) -> Outcome<Exit>,
    ) -> Outcome<Exit> {
        if self.eval.emitter.nesting == limits::NESTING {
            let message =
                format!("includes, macros and loops nest more than {} deep", limits::NESTING);
            let help = "something here includes or calls itself without end";
            return Err(Fault::at(call, message).with_help(help).fatal());
        }
        let outer = self.conditionals.enter();
        self.eval.emitter.nesting += 1;
        let exit = read(self);
        self.eval.emitter.nesting -= 1;
        let is_whole = matches!(exit, Ok(Exit::Finished)) && !self.stopped();
        if let Some(fault) = self.conditionals.leave(outer).filter(|_| is_whole) {
            self.eval.emitter.report(fault);
        }
        exit
    }

    pub(super) fn include_directive(&mut self, cursor: &mut Cursor) -> Outcome {
        let (mut path, span) = includes::path(&self.eval.language, cursor).map_err(Fault::fatal)?;
        if !path.rsplit(['/', '\\']).next().is_some_and(|name| name.contains('.')) {
            path += self.eval.language.rules.include_extension;
        }
        self.include(&path, Some(span))?;
        let stop = self.stop;
        match stop {
            Some(Stop::End(end))
                if self.eval.language.rules.is_native() && self.heads().has_more(*cursor) =>
            {
                let fault = Fault::at(span, "an `end` in this file cuts off the text that follows");
                Err(fault
                    .with_note(end, "it is here")
                    .with_help("move it to the last line")
                    .fatal())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn include(&mut self, path: &str, at: Option<Span>) -> Outcome {
        let file =
            self.includes.source(&mut self.eval.emitter, &mut self.session.finder, path, at)?;
        let Some(file) = file else { return Ok(()) };
        let dialect = self.session.dialect_of(&file).unwrap_or(self.eval.language.rules.dialect);
        let guest = self.language_of(dialect);
        let host = self.eval.language.make_way_for(&guest);
        let includer = self.includes.enter(&self.eval, &file);

        let text = without_bom(&file.bytes);
        self.eval.namespace.symbols.names.expect_source(text.len());
        if self.eval.language.has(Quirk::TextDefines) {
            self.defines.expect_source(text);
        }
        let bom = (file.bytes.len() - text.len()) as u32;
        let start = self.eval.emitter.object.sources.add_file(&file, at) + bom;
        let text = prepare(text, self.eval.language.rules);
        let exit = self.nested(at.unwrap_or_default(), |pass| {
            check_lines(&text, start)?;
            Ok(pass.read(&mut Cursor::new(&text, start, true)))
        });

        self.includes.leave(&mut self.eval, includer);
        if let Some(host) = host {
            // An old program that has become part of a new one ends only itself.
            let is_part = at.is_some() && host.rules.dialect != self.eval.language.rules.dialect;
            self.stop.take_if(|stop| is_part && matches!(stop, Stop::End(_)));
            self.eval.language = host;
        }
        exit.map(drop)
    }

    /// Takes the body of a block, and defines or runs it.
    pub(super) fn block(&mut self, header: Header, cursor: &mut Cursor) {
        let fresh = header.fresh(&self.eval.language.rules.macros);
        let body = self.heads().body(header.span, fresh, cursor);
        let result = body.and_then(|body| match header.kind {
            Some(Kind::Macro(signature)) => {
                macros::define(&mut self.eval, &mut self.callables, signature, body)
            }
            Some(Kind::Loop(kind)) => self.run_loop(kind, header.span, body),
            None => Ok(()),
        });
        if let Err(fault) = result {
            self.eval.emitter.report(fault);
        }
    }

    pub(super) fn call(
        &mut self,
        definition: &Macro,
        label: Option<Label>,
        word: Word,
        cursor: &mut Cursor,
    ) -> Outcome {
        let mut call = Call::read(&mut self.eval, definition, label, word, cursor)?;
        let host = self.eval.language.make_way_for(&definition.language);
        let outer = self.bindings.count();
        let result = self.nested(call.span, |pass| {
            loop {
                let (text, start) = call.expansion(&mut pass.eval, &mut pass.bindings)?;
                match pass.read(&mut Cursor::new(&text, start, false)) {
                    Exit::Shift(at) => call.shift(&pass.eval.emitter.object.sources, at),
                    exit => return Ok(exit),
                }
            }
        });
        self.bindings.truncate(outer);
        if let Some(host) = host {
            self.eval.language = host;
        }
        result.map(drop)
    }

    pub(super) fn run_loop(&mut self, kind: Loop, span: Span, body: Body) -> Outcome {
        let mut running = kind.start(&mut self.eval, span, body)?;
        while !self.stopped()
            && let Some((text, start)) = running.next_round(&mut self.eval)?
        {
            match self.nested(span, |pass| Ok(pass.read(&mut Cursor::new(&text, start, false))))? {
                Exit::Finished => {}
                Exit::Early => break,
                Exit::Shift(_) => {
                    return Err(self.eval.language.unsupported(span, "`shift` inside a loop"));
                }
            }
        }
        Ok(())
    }
}
