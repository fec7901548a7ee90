//! The assembler and linker.
//!
//! A `pass` reads the source once and leaves an `object`: sections of bytes, and patches for the
//! values that were not known yet. The linker in `link` drops and places the sections and fills in
//! the patches. Where the text itself depends on a later value, as an `if` on a forward reference
//! does, the pass guesses, the linker checks the guess, and only a wrong one costs another pass.
//!
//! Nothing here touches the disk: files come through [`Files`].

mod analysis;
mod diagnostic;
mod dialect;
mod disassembler;
mod encoding;
mod expression;
mod fault;
mod files;
mod hex;
mod limits;
mod link;
mod names;
mod object;
mod options;
mod pass;
mod program;
mod quoted;
mod source;
mod symbols;
mod syntax;

pub use analysis::{Analysis, Definition, DefinitionKind};
pub use diagnostic::{Diagnostic, Errors, Location, Note, Severity};
pub use dialect::Dialect;
pub use disassembler::Disassembly;
pub use files::{Files, MemoryFiles};
pub use hex::{Hex, HexError};
pub use options::{Define, Options, Region, Start};
pub use pass::Expression;
pub use program::{
    Line, MemoryImage, Origin, OriginKind, Program, Section, SectionKind, Struct, Symbol,
    SymbolKind, is_within,
};
pub use source::lines;

use fault::Fault;
use link::Linked;
use pass::{Pass, Session};

/// Assembles and links the program that starts in the file `entry`.
pub fn assemble(entry: &str, files: &dyn Files, options: &Options) -> Result<Program, Errors> {
    let (linked, session) = settle(entry, Session::new(files, options));
    let (mut program, diagnostics) = program::collect(session, linked);
    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(Errors { diagnostics });
    }
    program.warnings = diagnostics;
    Ok(program)
}

/// Like [`assemble`], but gives what it has in spite of errors, and tells where each name is used.
pub fn analyze(entry: &str, files: &dyn Files, options: &Options) -> Analysis {
    // A file that is no program of its own must not be asked where it starts.
    let start =
        if options.start == Start::AsWritten { Start::Nowhere } else { options.start.clone() };
    let options = Options { lines: true, start, ..options.clone() };
    let mut session = Session::new(files, &options);
    session.is_for_editor = true;
    let (linked, session) = settle(entry, session);
    let definitions = analysis::definitions(&linked, &session.symbols);
    let includes = analysis::includes(&linked);
    let (program, diagnostics) = program::collect(session, linked);
    Analysis { program, diagnostics, definitions, includes }
}

/// The value of a number in any spelling of our own language, with an optional minus sign.
pub fn parse_number(text: &str) -> Option<i64> {
    let value = |digits: &str| Dialect::Native.rules(false).mode.numbers.value(digits.as_bytes());
    text.strip_prefix('-').map_or_else(|| value(text), |digits| value(digits)?.checked_neg())
}

/// The value of one expression of our own language. `symbol` is asked for the names in it.
pub fn evaluate(text: &str, symbol: &mut dyn FnMut(&str) -> Option<i64>) -> Result<i64, String> {
    let expression = Expression::parse(text)?;
    expression.evaluate(|index| symbol(&expression.names()[index]), |_| 0)
}

/// Repeats the pass until every guess in it was right.
fn settle<'a>(entry: &str, mut session: Session<'a>) -> (Linked, Session<'a>) {
    let mut passes = 0;
    loop {
        passes += 1;
        let object;
        (object, session) = Pass::run(entry, session);
        let mut linked = link::link(object, &mut session.symbols, session.options);
        match linked.wrong_guess {
            None => return (linked, session),
            Some(span) if passes == limits::PASSES => {
                let message = format!("this value has not settled after {passes} passes");
                let help = "it decides the size of code that it is itself computed from";
                linked.object.faults = vec![Fault::at(span, message).with_help(help)];
                return (linked, session);
            }
            Some(_) => session.symbols.remember(|definition| linked.layout.value(definition)),
        }
    }
}
