//! From addresses back to the source.

use asm::{MemoryFiles, Options, OriginKind, Program};

fn program() -> Program {
    let files = MemoryFiles::default()
        .with("main.asm", " include \"macros.inc\"\n di\n include \"part.asm\"")
        .with("macros.inc", "step macro\n inr a\n endm\nsteps macro\n rept 2\n step\n endm\n endm")
        .with("part.asm", " ei\n steps\n ret");
    asm::assemble("main.asm", &files, &Options { lines: true, ..Options::default() }).unwrap()
}

#[test]
fn an_address_has_its_innermost_line_and_the_way_there() {
    let program = program();
    for address in [2, 3] {
        let line = program.line_at(address).unwrap();
        assert_eq!((&*line.file, line.line), ("macros.inc", 2));
        let origins: Vec<_> =
            line.origins().map(|it| (it.kind.clone(), &*it.file, it.line)).collect();
        let expected = [
            (OriginKind::Macro("step".to_owned()), "macros.inc", 6),
            (OriginKind::Loop, "macros.inc", 5),
            (OriginKind::Macro("steps".to_owned()), "part.asm", 2),
            (OriginKind::Include, "main.asm", 3),
        ];
        assert_eq!(origins, expected);
    }
    assert_eq!(program.line_at(0).unwrap().origins().count(), 0);
}

#[test]
fn a_line_leads_to_all_that_stems_from_it() {
    let program = program();
    let addresses = |file, line| -> Vec<_> {
        program.lines.iter().filter(|it| it.stems_from(file, line)).map(|it| it.address).collect()
    };
    assert_eq!(addresses("macros.inc", 2), [2, 3]);
    assert_eq!(addresses("part.asm", 2), [2, 3]);
    assert_eq!(addresses("part.asm", 3), [4]);
    assert_eq!(addresses("main.asm", 3), []);
}
