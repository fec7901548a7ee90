use serde_json::{Value, json};

use crate::{Sandbox, assert_has};

const SOURCE: &str = "
        section game.main
start:  lxi     h, table
        lxi     d, scratch
        lxi     b, note
.again: call    twice
twice:  add     a
        ret
        section game.table, at 100h
table:  db      1, 2, 3
        section gameover
note:   ds      10
        section vars, in hidden
scratch: ds     5
        section unused
        db      0
        end     start
";

fn with(budgets: &str) -> Sandbox {
    let sandbox = Sandbox::of(SOURCE, "", &format!(r#"tests: ["t.ron"], budgets: {{{budgets}}}"#));
    sandbox.write("t.ron", r#"(program: "a", tests: [(name: "doubles", before: (a: 2), call: "twice", after: (a: 4))])"#);
    sandbox
}

#[test]
fn each_measure_counts_what_it_says() {
    let cases = [
        (r#"Sections(["game"])"#, json!(17), "bytes"),
        (r#"Sections(["game", "game.main"]), except: ["game.table"]"#, json!(14), "bytes"),
        (r#"Sections(["unused"])"#, json!(0), "bytes"),
        (r#"Region("hidden")"#, json!(5), "bytes"),
        ("Ram", json!(27), "bytes"),
        (r#"Routine("start")"#, json!(12), "bytes"),
        (r#"Routine("twice")"#, json!(2), "bytes"),
        (r#"Clocks("doubles")"#, json!(16), "clocks"),
        // Leaders of 2.7 s, and 63 + 260 bytes of 11 bits at 1200 baud.
        ("Load", json!(5.7), "s"),
    ];
    let budgets: String = cases
        .iter()
        .enumerate()
        .map(|(name, (of, ..))| format!(r#""{name}": (limit: 99, of: {of}),"#))
        .collect();
    let sandbox = with(&budgets);
    sandbox.ok("build");
    let report: Value = serde_json::from_slice(&sandbox.read("build/out/report.json")).unwrap();
    for (index, (of, used, unit)) in cases.iter().enumerate() {
        let budget = &report["budgets"][index];
        assert_eq!(
            (&budget["used"], &budget["limit"], &budget["unit"]),
            (used, &json!(99), &json!(unit)),
            "{of}"
        );
    }
}

#[test]
fn of_overlays_the_largest_counts() {
    let source = "section main, keep\n dw a, b\n section o.a, overlay x\na: ds 2\n section o.b, overlay x\nb: db 1, 2, 3\n";
    let sandbox = Sandbox::of(source, "", r#"budgets: {"o": (limit: 2, of: Sections(["o"]))}"#);
    sandbox.fails("check", &["`o` is 1 byte over"]);
}

#[test]
fn check_fails_on_an_excess_and_writes_nothing() {
    let sandbox =
        with(r#""code": (limit: 10, of: Sections(["game"])), "exact": (limit: 27, of: Ram)"#);
    let message = [
        "`code` is 7 bytes over its limit of 10 bytes",
        "largest: game.main (14 bytes), game.table (3 bytes)",
    ];
    sandbox.fails("check", &message);
    assert!(!sandbox.path("build/out").exists());

    let text = sandbox.ok("build");
    assert_has(&text, &message);
    assert!(!text.contains("`exact`") && sandbox.path("build/out/a.ptp").exists());
}

#[test]
fn a_name_that_matches_nothing_is_an_error() {
    let sandbox = with(
        r#""a": (limit: 1, of: Sections(["gane"])), "b": (limit: 1, of: Clocks("double")),
           "c": (limit: 1, of: Routine("twise")), "d": (limit: 1, of: Region("hiden"))"#,
    );
    sandbox.fails("check", &["mean `game`", "mean `doubles`", "mean `twice`", "mean `hidden`"]);
}

#[test]
fn a_failing_test_gives_no_figure() {
    let sandbox = with(r#""time": (limit: 99, of: Clocks("doubles"))"#);
    sandbox.edit("a.asm", "add     a", "nop");
    sandbox.fails("check", &["the test of the budget `time` fails"]);
}

#[test]
fn a_comparison_says_what_grew() {
    let sandbox = with(r#""a|<b>": (limit: 99, of: Sections(["game"]))"#);
    sandbox.ok("build");
    assert_has(&sandbox.ok("check --compare"), &["No budget or section has changed."]);

    sandbox.edit("a.asm", "1, 2, 3", "1, 2, 3, 4, 5");
    sandbox.edit("a.asm", "b, note", "b, 0");
    assert_has(
        &sandbox.ok("check --compare"),
        &["a|<b>  +2 bytes", "a: gameover    -10 bytes (gone)"],
    );
    assert_has(
        &sandbox.ok("check --compare build/out/report.json --markdown"),
        &[
            r"| a\|\<b\> | 19 bytes | 99 bytes | 80 left | +2 bytes |",
            "| a: game.table | +2 bytes |",
        ],
    );
    sandbox.fails("check --compare a.asm", &["a.asm is not a build's report.json"]);
}

#[test]
fn names_stay_text_in_the_page() {
    let sandbox = with(r#""<script>&": (limit: 99, of: Ram)"#);
    sandbox.ok("build");
    let page = sandbox.text("build/out/report.html");
    assert!(
        page.contains("&lt;script&gt;&amp;") && !page.contains("<script") && !page.contains("http")
    );
}
