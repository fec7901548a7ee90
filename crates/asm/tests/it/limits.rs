//! Input past a limit ends with its cause.

use asm::{Dialect, Options};

use crate::assemble;

#[track_caller]
fn refused(dialect: Dialect, source: &str, cause: &str) {
    let errors = assemble(source, &Options { dialect, ..Options::default() }).unwrap_err();
    assert!(errors.diagnostics.iter().any(|it| it.message.contains(cause)), "{errors}");
    assert!(format!("{:?}", miette::Report::new(errors)).len() < 1 << 20);
}

#[test]
fn deep_expressions() {
    for opener in ["(", "-", "hi(", "1?"] {
        refused(Dialect::Native, &format!(" db {}1", opener.repeat(100_000)), "nest more than 200");
    }
    refused(Dialect::As, &format!(" db {}", "upstring(".repeat(100_000)), "nest more than 200");
    refused(Dialect::As, "f function x, f(x)\n db f(1)", "nest more than 200");
    refused(Dialect::As, "s equ \"val(s)\"\n db val(s)", "nest more than 200");
    refused(
        Dialect::Native,
        &format!(" db {}x\nx:", "x+".repeat(100_000)),
        "more than 10000 terms",
    );
}

#[test]
fn text_that_multiplies() {
    refused(Dialect::Native, "m macro a\n m a a a a\n endm\n m x", "expands past the limit");
    refused(Dialect::Native, " rept 60000\n ds 60000\n endm", "expands past the limit");
    refused(Dialect::As, "s set \"ab\"\n rept 40\ns set s+s\n endm", "longer than 65536");
    refused(Dialect::Sjasm, " define a a+1\n db a", "stands for itself");
    refused(Dialect::Native, " rept 20000, i\n section s{i}\n endm", "more than 10000 sections");
    refused(Dialect::Native, &" scope a\n".repeat(100), "scopes nest more than 32");
}

#[test]
fn a_loop_without_an_end() {
    refused(Dialect::Native, " while 1\n endm", "has not ended after 1048576 rounds");
}

#[test]
fn a_long_chain_of_constants_needs_no_stack() {
    let chain: String =
        (0..50_000).map(|index| format!("c{index} equ c{} + 1\n", index + 1)).collect();
    assert_eq!(crate::program(chain + "c50000 equ 0").symbol("c0"), Some(50_000));
}

#[test]
fn errors_are_capped() {
    let errors = assemble(" bad\n".repeat(1000), &Options::default()).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "main.asm:1:2: there is no instruction or macro `bad` (and 99 more errors)"
    );
}
