use miette::Diagnostic;
use serde::Deserialize;

use super::*;

#[derive(Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
struct Sample {
    name: String,
    limit: Option<u8>,
}

fn check_error(text: &[u8], message: &str, place: &str, help: Option<&str>) {
    let error = parse::<Sample>("a.ron", text).unwrap_err();
    assert_eq!(error.to_string(), message);
    assert_eq!(&String::from_utf8_lossy(text)[error.span()], place);
    assert_eq!(error.help().map(|help| help.to_string()).as_deref(), help);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let clean: Sample = parse("a.ron", "(name: \"žluť\nb\", limit: 3)".as_bytes()).unwrap();
    let saved = "\u{feff}// kůň\r(\tname: \"žluť\r\nb\",  \r\nlimit: Some(3))\r\n// end";
    assert_eq!(parse::<Sample>("a.ron", saved.as_bytes()).unwrap(), clean);
}

#[test]
fn a_misspelt_key_names_the_nearest() {
    let text = "(name: \"žluť\",\n  limti: 3)".as_bytes();
    check_error(text, "unknown key `limti`", "limti", Some("did you mean `limit`?"));
    check_error(b"(zzz: 1)", "unknown key `zzz`", "zzz", Some("expected one of `name`, `limit`"));
}

#[test]
fn another_encoding_is_named() {
    check_error(
        b"// k\xf9\xf2",
        "a.ron is not UTF-8 text",
        "",
        Some("save it with the encoding UTF-8"),
    );
}

#[test]
fn deep_nesting_is_refused() {
    let error = parse::<ron::Value>("a.ron", &[b'['; 100_000]).unwrap_err();
    assert_eq!(error.to_string(), "brackets are nested too deeply");
}

#[test]
fn a_path_passes_over_comments_and_earlier_words() {
    let text = r#"{ "a\"": (x: 1), /* b x */ "b": ( // x
        x: 2) }"#;
    let span =
        Document::new("a.ron", text.as_bytes()).unwrap().root().find(&["b", "x", "absent"]).span();
    assert!(text[span.start..].starts_with("x: 2"));
}

#[test]
fn a_path_means_the_least_nested_word_within_its_owner() {
    let text = r#"(list: [(inner: [(x: 1), (x: 2)], x: 3), (name: "b", y: (x: 4))], x: 5, z: 6)"#;
    let document = Document::new("a.ron", text.as_bytes()).unwrap();
    let found = |path: &[&str]| &text[document.root().find(path).span().start..][..4];
    assert_eq!(found(&["x"]), "x: 5");
    assert_eq!(found(&["list", "[0]", "x"]), "x: 3");
    assert_eq!(found(&["list", "[0]", "inner", "[1]", "x"]), "x: 2");
    assert_eq!(found(&["list", "[1]", "x"]), "x: 4");
    assert_eq!(found(&["list", "b"]), "b\", ");
    assert_eq!(found(&["list", "z"]), "list", "a path never leaves its key");
}

#[test]
fn every_spelling_has_its_exact_place() {
    let text = r##"#![enable(implicit_some)] /* a /* ) */ ( */
        Level(rooms: {0x10: Some((rows: [r#"a"b"#, "\\\u{17E}ž."]))}, legend: {'\'': Plate("AB"), ')': 1})"##;
    let document = Document::new("a.ron", text.as_bytes()).unwrap();
    let root = document.root();
    let rows: Vec<_> = root.find(&["rooms", "16", "rows"]).items().collect();
    assert_eq!(&text[rows[0].value_span()], r##"r#"a"b"#"##);
    assert_eq!(&text[rows[0].string_span(2..3)], "b");
    let characters = [0..1, 1..3, 3..5, 5..6, 6..7].map(|bytes| &text[rows[1].string_span(bytes)]);
    assert_eq!(characters, [r"\\", r"\u{17E}", "ž", ".", "\""]);
    assert_eq!(&text[root.find(&["legend", "'"]).string_span(1..2)], "B");
    assert_eq!(&text[root.find(&["legend", ")"]).value_span()], "1");
}

#[test]
fn a_key_that_stands_twice_is_an_error_at_the_second() {
    for (text, key, rest) in [
        ("(a: 1, b: 2, a: 3)", "a", "a: 3)"),
        ("[{Floor: (), Wall: (), Floor: (x: 1)}]", "Floor", "Floor: (x: 1)}]"),
        (r#"(m: Some({"v": 1, "\x76": 2}))"#, "v", r#"\x76": 2}))"#),
        ("{16: 1, 0x10: 2}", "16", "0x10: 2}"),
        ("{'a': 1, 'a': 2}", "a", "a': 2}"),
        ("{(1, 2): 1, (1,2): 2}", "(1,2)", "(1,2): 2}"),
    ] {
        let error = parse::<ron::Value>("a.ron", text.as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), format!("the key `{key}` is given twice"));
        assert_eq!(&text[error.span().start..], rest);
    }
    parse::<ron::Value>("a.ron", b"{1: (a: 1), 2: (a: [1, 1]), /* 1: */ 3: (a: \"a: a:\")}")
        .unwrap();
}

#[test]
fn a_fault_in_a_very_long_line_is_named_without_the_line() {
    let text = format!("({}zzz: 1)", " ".repeat(100_000));
    let report = miette::Report::new(parse::<Sample>("a.ron", text.as_bytes()).unwrap_err());
    let shown = format!("{report:?}");
    assert!(shown.len() < 1000 && shown.contains("a.ron:1:100002"), "{shown}");
}

#[test]
fn a_huge_file_or_word_is_refused_at_once() {
    let error = parse::<Sample>("a.ron", &vec![b' '; 2 << 20]).unwrap_err();
    assert_eq!(error.to_string(), "a.ron is larger than the limit of 1 MiB");
    assert_eq!(nearest(&"a".repeat(400_000), [&*"b".repeat(400_000)]), None);
}

#[test]
fn every_place_lies_on_characters_of_the_text() {
    let pieces = [
        "(", ")", "name", "limit", ":", ",", "\"", "\\", "ž", "\r\n", "\r", "//", "/*", "*/",
        "300", " ",
    ];
    let mut random = fastrand::Rng::with_seed(85);
    for _ in 0..20_000 {
        let text: String =
            (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let document = Document::new("a.ron", text.as_bytes()).unwrap();
        let error = document.parse::<Sample>().err().map(|error| error.span());
        for span in error.into_iter().chain([document.root().find(&["name", "ž"]).span()]) {
            assert!(document.text().get(span).is_some(), "{text:?}");
        }
    }
}
