//! The one way to print. Results go to standard output, and everything else to standard error.
//!
//! Colours are dropped under `NO_COLOR` and in pipes. A closed pipe loses the text and stops
//! nothing, so files are still written and the exit status is still true.

use std::fmt::Arguments;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};

static OUTPUT_LOST: AtomicBool = AtomicBool::new(false);

/// Like `print!`.
macro_rules! out {
    ($($format:tt)*) => { $crate::console::write_result(format_args!($($format)*)) };
}

/// Like `println!`.
macro_rules! outln {
    () => { $crate::console::write_result(format_args!("\n")) };
    ($($format:tt)*) => { $crate::console::write_result(format_args!("{}\n", format_args!($($format)*))) };
}

/// A line of progress or a summary, shown only to a person at a terminal.
macro_rules! status {
    ($($format:tt)*) => { $crate::console::write_status(format_args!($($format)*)) };
}

pub(crate) use {out, outln, status};

/// Shows a warning, or an error that does not end the command.
pub(crate) fn report(diagnostic: impl Into<miette::Report>) {
    let _ = writeln!(io::stderr(), "{:?}", diagnostic.into());
}

pub(crate) fn write_result(text: Arguments) {
    let written = anstream::stdout().write_all(text.to_string().as_bytes());
    if let Err(error) = written
        && error.kind() != io::ErrorKind::BrokenPipe
        && !OUTPUT_LOST.swap(true, Ordering::Relaxed)
    {
        report(miette::miette!("cannot write to standard output: {error}"));
    }
}

pub(crate) fn write_status(text: Arguments) {
    if io::stdout().is_terminal() && io::stderr().is_terminal() {
        let _ = writeln!(anstream::stderr(), "{text}");
    }
}

/// Whether a result could not be written, as on a full disk.
pub(crate) fn output_lost() -> bool {
    OUTPUT_LOST.load(Ordering::Relaxed)
}

/// Sets how diagnostics are drawn: paths stay on one line, so that they can be copied or clicked.
pub(crate) fn install() {
    let _ = miette::set_hook(Box::new(|_| {
        let coloured = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
        Box::new(miette::MietteHandlerOpts::new().wrap_lines(false).color(coloured).build())
    }));
}
