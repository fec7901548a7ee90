//! Sources that carry their own expectations.
//!
//! In a file of `tests/cases`, `;;; title` starts a case and `;;; file path` a further file of it.
//! A comment `; => 01 02` gives bytes of the image, in order. `; error: text`, `; warning: text`
//! and `; info: text` expect a message with that text on their own line. There must be no others.
//! A source that checks itself with `assert` need not give its bytes.

use std::path::Path;

use asm::{Dialect, MemoryFiles, Options};

#[test]
fn cases() {
    let mut failures = Vec::new();
    for entry in
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap()
    {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let dialect = name.split('_').next().unwrap().parse().unwrap();
        let text = std::fs::read_to_string(&path).unwrap().replace("\n;;; file ", "\n\0");
        let cases: Vec<_> = text.split(";;; ").skip(1).collect();
        assert!(!cases.is_empty(), "{name}");
        for (title, source) in cases.into_iter().map(|case| case.split_once('\n').unwrap()) {
            failures.extend(
                check(source, dialect).err().map(|failure| format!("{name}: {title}\n{failure}")),
            );
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

#[test]
fn examples_of_the_manual() {
    for page in [
        include_str!("../../../../docs/assembler.md"),
        include_str!("../../../../docs/linker.md"),
        include_str!("../../../../docs/migrating.md"),
    ] {
        let examples: Vec<_> =
            page.split("```asm").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
        assert!(examples.len() > 2);
        for (dialect, source) in
            examples.into_iter().map(|example| example.split_once('\n').unwrap())
        {
            let dialect =
                if dialect.is_empty() { Dialect::Native } else { dialect.trim().parse().unwrap() };
            check(source, dialect).unwrap_or_else(|failure| panic!("{source}{failure}"));
        }
    }
}

/// Further files follow a NUL and their path.
fn check(source: &str, dialect: Dialect) -> Result<(), String> {
    let source = format!("main.asm\n{source}");
    let mut files = MemoryFiles::default();
    let (mut bytes, mut messages) = (Vec::new(), Vec::new());
    for (path, text) in source.split('\0').map(|file| file.split_once('\n').unwrap()) {
        files.insert(path, text);
        for (number, line) in (1..).zip(text.lines()) {
            let hex = line.split_once("; => ").map_or("", |(_, hex)| hex);
            bytes.extend(hex.split_whitespace().map(|byte| u8::from_str_radix(byte, 16).unwrap()));
            for kind in ["error", "warning", "info"] {
                let text = line
                    .split_once(&format!("; {kind}: "))
                    .map(|(_, text)| text.split(" ; ").next().unwrap());
                messages.extend(text.map(|text| (format!("{path}:{number}: {kind}"), text)));
            }
        }
    }
    let options = Options { dialect, lines: true, ..Options::default() };
    let (image, diagnostics) = match asm::assemble("main.asm", &files, &options) {
        Ok(program) => (program.image.bytes, program.warnings),
        Err(errors) => (bytes.clone(), errors.diagnostics),
    };
    let mut problems = Vec::new();
    for diagnostic in diagnostics {
        let place = diagnostic
            .location
            .as_ref()
            .map(|it| format!("{}:{}", it.file, it.line))
            .unwrap_or_default();
        let head = format!("{place}: {}", format!("{:?}", diagnostic.severity).to_lowercase());
        let notes: String = diagnostic
            .notes
            .iter()
            .map(|it| format!(" [{}: {}]", it.location.line, it.message))
            .collect();
        let whole =
            format!("{}; {}{notes}", diagnostic.message, diagnostic.help.unwrap_or_default());
        match messages.iter().position(|(place, text)| *place == head && whole.contains(text)) {
            Some(index) => drop(messages.remove(index)),
            None => problems.push(format!("  unexpected {head}: {whole}")),
        }
    }
    problems.extend(messages.iter().map(|(place, text)| format!("  missing {place}: {text}")));
    if image != bytes && !(bytes.is_empty() && source.contains(" assert ")) {
        problems.push(format!("  expected {bytes:02X?}\n  but got  {image:02X?}"));
    }
    if problems.is_empty() { Ok(()) } else { Err(problems.join("\n")) }
}
