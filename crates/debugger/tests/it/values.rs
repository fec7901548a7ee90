use debugger::{Variables, disassemble};

use crate::debugger;

const SOURCE: &str = "\
        struct  Point
x:      db      1
y:      dw      2
        endstruct
        struct  Actor
place:  Point
name:   ds      3, 7
        endstruct
        org     100h
start:  lda     plain + Point.y
        lhld    .count
        hlt
.count: dw      300
hero:   Actor
crowd:
        ds      2 * Point.size, 1
plain:  db      5, 6, 0
bytes:  db      1, 2
";

#[test]
fn a_variable_has_the_type_that_the_source_shows() {
    let debugger = debugger(SOURCE);
    let variables = Variables::new(debugger.map());
    for (text, expected) in [
        (".count", "word 300 (012Ch)"),
        ("hero", "Actor {place: {...}, name: [...]}"),
        ("hero.place.y", "word 2 (0002h)"),
        ("hero.name", "byte[3] [7, 7, 7]"),
        ("crowd", "Point[2] [{...}, {...}]"),
        ("crowd[1]", "Point {x: 1, y: 257}"),
        ("plain", "Point {x: 5, y: 6}"),
        ("bytes", "byte[2] [1, 2]"),
        ("plain + 1 as word[2]", "word[2] [6, 513]"),
    ] {
        let found = variables.find(text, 0x100, &debugger).unwrap().expect(text);
        assert_eq!(format!("{} {}", found.type_name(), found.show(debugger.machine())), expected);
    }
    let used = variables.used_at(0x100, &debugger).into_iter().map(|it| &*it.name);
    assert_eq!(Vec::from_iter(used), ["plain", "start.count"]);
    assert!(
        variables.find("hl as Pont", 0, &debugger).unwrap_err().to_string().contains("`Point`")
    );
}

#[test]
fn a_disassembly_keeps_in_step_with_the_source() {
    let debugger = debugger(SOURCE);
    let texts = |anchor, skip, count| {
        let found = disassemble(debugger.map(), debugger.machine(), anchor, skip, count);
        Vec::from_iter(
            found.into_iter().map(|it| it.map_or("-".to_owned(), |it| it.text.replace(' ', ""))),
        )
    };
    assert_eq!(texts(0x106, -3, 5), ["nop", "lda0116h", "lhld0107h", "hlt", "db2Ch,01h"]);
    assert_eq!([texts(0, -1, 2), texts(0xFFFF, 0, 2)], [["-", "nop"], ["nop", "-"]]);
}
