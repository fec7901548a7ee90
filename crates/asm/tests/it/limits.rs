//! Input past a limit ends with its cause.

use std::cell::Cell;

use asm::{Dialect, Files, MemoryFiles, Options};

use crate::assemble;

#[track_caller]
fn refused(dialect: Dialect, source: &str, cause: &str) {
    let errors = assemble(source, &Options { dialect, ..Options::default() }).unwrap_err();
    assert!(errors.diagnostics.iter().any(|it| it.message.contains(cause)), "{errors}");
    assert!(format!("{:?}", miette::Report::new(errors)).len() < 1 << 20);
}

#[test]
fn every_dialect_has_the_limits() {
    for dialect in Dialect::ALL {
        let include = if dialect == Dialect::Dri { "maclib" } else { "include" };
        refused(dialect, &format!(" {include} 'main.asm'"), "nest more than 256");
        refused(dialect, "again macro\n again\n endm\n again", "nest more than 256");
        refused(dialect, " rept 4000000000\n nop\n endm", "4000000000");
        refused(dialect, &format!(" db {}1", "(".repeat(100_000)), "nest more than 200");
    }
}

#[test]
fn long_lines_and_names() {
    refused(Dialect::Native, &format!(" nop\n db {}1\n", "1,".repeat(1 << 19)), "line is longer");
    refused(Dialect::Native, "m macro a\n m a a a a\n endm\n m x", "line is longer");
    refused(Dialect::Native, &format!("{}:", "a".repeat(1001)), "name is longer than 1000");
    refused(Dialect::Native, &format!(" scope {}\n", "a".repeat(600)).repeat(2), "full name");
}

#[test]
fn work_that_is_not_in_the_text() {
    for source in [
        " rept 100, i\n section s{i}, keep, packed\n ds 60000, i\n endm",
        "a: ds 60000, 0\nb:\n rept 100000\n assert clocks(a, b)\n endm",
    ] {
        refused(Dialect::Native, source, "expands past the limit");
    }
    let saves = format!(" dup 1000\n opt {}\n edup", "push ".repeat(100_000));
    refused(Dialect::Sjasm, &saves, "expands past the limit");
}

#[test]
fn an_unclosed_string_is_searched_once() {
    crate::program(format!(" if 0\n{}\n endif", "\\\"".repeat(300_000)));
}

#[test]
fn a_file_is_read_once_however_its_path_is_written() {
    struct Counting(MemoryFiles, Cell<usize>);
    impl Files for Counting {
        fn read(&self, path: &str) -> std::io::Result<Vec<u8>> {
            self.1.update(|reads| reads + 1);
            self.0.read(path)
        }
    }
    let source = " dialect native\n rept 9, i\n incbin \"{i}/../data\"\n endm";
    let files = Counting(MemoryFiles::default().with("main", source).with("data", "x"), 0.into());
    let program = asm::assemble("main", &files, &Options::default()).unwrap();
    assert_eq!((program.image.bytes.len(), files.1.get()), (9, 2));
}

#[test]
fn a_message_is_cut_short_and_holds_no_controls() {
    let source = format!(" include \"\x1B[2J{}\"", "a".repeat(100_000));
    let message = &assemble(source, &Options::default()).unwrap_err().diagnostics[0].message;
    assert!(message.len() < 3000 && !message.contains('\x1B'));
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
