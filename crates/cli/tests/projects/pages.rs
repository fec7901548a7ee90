//! Making web pages. What they do in a browser is tested in `crates/web-page/tests/browser`.

use crate::{Sandbox, assert_has};

const DRAWS: &str = " org 0\nstart: mvi a, 1\n sta 0C000h\n jmp start\n end start";
const CALLS_THE_ROM: &str = " org 0\nstart: call 8500h\n jmp start\n end start";

fn with_page(source: &str, keys: &str) -> Sandbox {
    Sandbox::of(source, &format!(r#"outputs: ["a.html"], {keys}"#), "")
}

#[test]
fn a_page_has_the_texts_of_the_manifest_as_text() {
    let sandbox = with_page(DRAWS, r#"page: (title: "Kůň </title>", help: [("<a>", "b & c")])"#);
    assert_has(&sandbox.ok("build"), &["a.html", "plays in a browser, as model 2A"]);
    let texts = ["<title>Kůň &lt;/title&gt;</title>", "<dt>&lt;a&gt;</dt>", "<dd>b &amp; c</dd>"];
    assert_has(&sandbox.text("build/out/a.html"), &texts);
}

#[test]
fn a_page_is_of_a_model_that_the_program_is_for() {
    for model in ["1", "2", "3"] {
        let output = with_page(DRAWS, &format!(r#"models: ["{model}"]"#)).ok("build");
        assert_has(&output, &[&format!("as model {model}\n")]);
    }
}

#[test]
fn wrong_controls_are_refused_at_their_place() {
    let five = r#"("a", "A"), "#.repeat(5);
    for (keys, error) in [
        (r#"pad: (up: "UPP")"#, "there is no key `UPP`"),
        (r#"buttons: [("Go", "ENTER")]"#, "there is no key `ENTER`"),
        (&format!("buttons: [{five}]"), "at most 4 buttons"),
        (r#"titel: "a""#, "title"),
    ] {
        with_page(DRAWS, &format!("page: ({keys})")).fails("build", &[error, "project.ron:1:"]);
    }
}

#[test]
fn a_program_that_needs_a_rom_gets_no_page_and_the_last_one_stays() {
    let sandbox = with_page(DRAWS, "");
    sandbox.ok("build");
    let before = sandbox.outputs();
    sandbox.write("a.asm", CALLS_THE_ROM);
    sandbox.fails("build", &["cannot make the page of `a`", "8500h", "a page has no ROM"]);
    assert_eq!(sandbox.outputs(), before);
}

#[test]
fn a_source_a_hex_file_and_a_tape_become_pages() {
    let sandbox = Sandbox::empty();
    sandbox.write("a.asm", DRAWS);
    sandbox.write("page.ron", r#"(title: "From a file")"#);
    sandbox.ok("asm a.asm -o source.HTML -o a.hex -o a.ptp");
    sandbox.ok("tape make a.hex -o hex.html -o b.ptp");
    let output = sandbox.ok("tape convert a.ptp -o tape.html --model 3 --page page.ron");
    assert_has(&output, &["as model 3"]);
    for (file, title) in
        [("source.HTML", "source"), ("hex.html", "a"), ("tape.html", "From a file")]
    {
        assert_has(&sandbox.text(file), &[&format!("<h1>{title}</h1>")]);
    }
    sandbox.fails("tape convert a.ptp -o c.ptp --model 3", &["apply to a web page"]);
}

#[test]
fn a_page_is_replaced_until_it_is_edited() {
    let sandbox = Sandbox::empty();
    for source in [DRAWS, &DRAWS.replace("a, 1", "a, 2")] {
        sandbox.write("a.asm", source);
        sandbox.ok("asm a.asm -o a.html");
    }
    sandbox.edit("a.html", "<h1>a", "<h1>Mine");
    sandbox.fails("asm a.asm -o a.html", &["may be your own work"]);
}
