//! One reading of the source, in three layers. Each knows only those below it.
//!
//! 1. [`Pass`] walks the text. It alone reads text inside other text, and it hands each statement
//!    to the part that the statement concerns.
//! 2. The parts in [`statements`], such as [`Conditionals`] and [`Structs`], each own the state of
//!    one family of statements. A family without state, such as data, is plain functions.
//! 3. The [`Evaluator`] reads their operands. It owns the names that are defined so far, and the
//!    emitter, which writes the object.

mod dispatch;
mod evaluator;
mod lone;
mod nesting;
mod reader;
mod session;
mod statements;

use evaluator::Evaluator;
use statements::assignments::Assignments;
use statements::callables::Callables;
use statements::conditionals::Conditionals;
use statements::defines::Defines;
use statements::heads::Heads;
use statements::includes::Includes;
use statements::instructions::Clash;
use statements::outputs::Outputs;
use statements::rescan::Bindings;
use statements::sections::Sections;
use statements::settings::Settings;
use statements::structs::Structs;

use crate::dialect::{Language, Quirk};
use crate::fault::{Fault, Outcome};
use crate::object::Object;
use crate::source::Span;
use crate::symbols::Definition;
use crate::{Define, Dialect, link};

pub use lone::Expression;
pub(crate) use session::Session;

pub(crate) struct Pass<'a> {
    session: Session<'a>,
    eval: Evaluator,
    assignments: Assignments,
    bindings: Bindings,
    callables: Callables,
    clash: Clash,
    conditionals: Conditionals,
    defines: Defines,
    includes: Includes,
    outputs: Outputs,
    sections: Sections,
    settings: Settings,
    structs: Structs,
    stop: Option<Stop>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    End(Span),
    /// The pass has to start again under other rules.
    Restart,
}

impl<'a> Pass<'a> {
    pub(crate) fn run(entry: &str, mut session: Session<'a>) -> (Object, Session<'a>) {
        loop {
            let mut pass = Self::new(session);
            if let Err(fault) = pass.predefine().and_then(|()| pass.include(entry, None)) {
                pass.eval.emitter.object.report(fault);
            }
            let restarts = pass.stop == Some(Stop::Restart) || pass.hand_down_macros();
            if !restarts && !pass.eval.emitter.object.abandoned {
                pass.finish();
            }
            session = pass.session;
            let object = session.end_pass(pass.eval);
            if !restarts {
                return (object, session);
            }
        }
    }

    fn new(mut session: Session<'a>) -> Self {
        Self {
            eval: session.start_pass(),
            callables: session.inherited.as_ref().map(|(it, _)| it.clone()).unwrap_or_default(),
            session,
            assignments: Assignments::default(),
            bindings: Bindings::default(),
            clash: Clash::default(),
            conditionals: Conditionals::default(),
            defines: Defines::default(),
            includes: Includes::default(),
            outputs: Outputs::default(),
            sections: Sections::default(),
            settings: Settings::default(),
            structs: Structs::default(),
            stop: None,
        }
    }

    fn predefine(&mut self) -> Outcome {
        let (options, eval) = (self.session.options, &mut self.eval);
        if options.case_sensitive && matches!(options.dialect, Dialect::Dri | Dialect::M80) {
            let message = format!("the dialect `{}` cannot be case-sensitive", options.dialect);
            return Err(Fault::new(None, message).fatal());
        }
        for (name, value) in &options.defines {
            let (text, definition) = match value {
                Define::Number(number) => (number.to_string(), Definition::Number(*number)),
                Define::Text(text) => {
                    eval.charsets.note_typed(text.as_bytes());
                    (text.clone(), eval.string_constant(text.as_bytes()))
                }
            };
            // It is text to sjasmplus and a symbol to the others, and one program may have files of both.
            let exact = eval.namespace.symbols.names.intern(name.as_bytes(), true);
            self.defines.insert(exact, text.into());
            if !eval.language.has(Quirk::TextDefines) || !options.file_dialects.is_empty() {
                let name = eval.resolver().intern(name.as_bytes());
                eval.namespace.symbols[name].definition = definition;
            }
        }
        Ok(())
    }

    /// AS reads a source with a forward reference again, and starts with the macros that it has.
    /// Tells whether that would make a difference, so that this pass has to be repeated too.
    fn hand_down_macros(&mut self) -> bool {
        let macros = self.callables.outliving();
        let matters = self.eval.namespace.has_forward_reference
            && self.session.inherited.is_none()
            && !macros.is_empty();
        if matters {
            self.session.inherited = Some((macros, self.eval.emitter.object.sources.clone()));
        }
        matters
    }

    fn finish(&mut self) {
        let eval = &mut self.eval;
        eval.resolver().refuse_unsupported_names();
        // A file that is only part of another program has no say in the output.
        let chooses_output = self.session.options.dialect == Dialect::Sjasm;
        let faults = [
            chooses_output.then(|| self.outputs.keep_chosen_bytes(eval).err()).flatten(),
            self.structs.unclosed(),
            eval.resolver().unclosed_scope(),
            self.conditionals.name_defined_too_late(eval),
            self.clash.fault(),
            eval.emitter.spend(link::work(&eval.emitter.object), None).err(),
        ];
        faults.into_iter().flatten().for_each(|fault| eval.emitter.object.report(fault));
    }

    #[inline]
    fn stopped(&self) -> bool {
        self.stop.is_some() || self.eval.emitter.object.abandoned
    }

    #[inline(always)]
    fn heads(&mut self) -> Heads<'_> {
        Heads::new(&mut self.eval, &self.callables)
    }

    fn language_of(&mut self, dialect: Dialect) -> Language {
        self.session.language(dialect, &mut self.eval.namespace.symbols.names)
    }
}
