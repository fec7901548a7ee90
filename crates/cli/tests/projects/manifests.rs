use crate::Sandbox;

const SOURCE: &str = "section main\nstart: jmp start\n";

#[test]
fn faults_are_shown_at_their_place() {
    let cases: &[(&str, &str, &[&str])] = &[
        (
            "",
            "\nbudgest: {}",
            &["unknown key `budgest`", "project.ron:2:1", "did you mean `budgets`?"],
        ),
        ("tape: (paked: true)", "", &["did you mean `packed`?"]),
        (r#"outputs: ["../a.ptp"]"#, "", &["cannot contain '/'"]),
        (r#"outputs: ["..\\a.ptp"]"#, "", &["cannot contain"]),
        (r#"outputs: ["C:a.ptp"]"#, "", &["cannot contain ':'"]),
        (r#"outputs: ["NUL.bin"]"#, "", &["a device on Windows"]),
        (r#"outputs: ["a.tap"]"#, "", &["must end in .ptp"]),
        (r#"outputs: ["a.ptp", "A.PTP"]"#, "", &["two outputs would be called `A.PTP`"]),
        (r#"defines: {"A": 1, "A": 2}"#, "", &["`A` is given twice"]),
        (r#"layout: {"ram": [(9, 1)]}"#, "", &["the first address, then the last"]),
        ("", r#"graphics: {"a\n db 1": (files: [])}"#, &["a name in assembly"]),
        (
            "",
            "graphics: {\"g\": (files: [\n\"lost.png\"])}",
            &["cannot read `lost.png`", "project.ron:2:2"],
        ),
        ("", r#"budgets: {"b": (limit: -1, of: Ram)}"#, &["a number from 0 up"]),
        ("", r#"budgets: {"b": (limit: 1, of: Ram, program: "z")}"#, &["there is no program `z`"]),
        ("", r#"budgets: {"b": (limit: 1, of: Engine(RoomMean))}"#, &["no levels to time"]),
        ("", "merges: [(level: 2, into: 1, seam: [])]", &["there is no level 1"]),
    ];
    for (program, rest, expected) in cases {
        Sandbox::of(SOURCE, program, rest).fails("build", expected);
    }
}

#[test]
fn too_much_of_anything_is_refused_by_name() {
    let budgets: String =
        (0..1001).map(|name| format!(r#""{name}": (limit: 1, of: Ram),"#)).collect();
    Sandbox::of(SOURCE, "", &format!("budgets: {{{budgets}}}"))
        .fails("build", &["`budgets` has 1001 entries, but the limit is 1000"]);

    let files: String = (0..65).map(|dots| format!(r#""{}big","#, "./".repeat(dots))).collect();
    let graphics = format!(r#"graphics: {{"g": (files: [{files}])}}"#);
    let sandbox = Sandbox::of(SOURCE, r#"blocks: [(number: 1, of: File("big"))]"#, &graphics);
    sandbox.write("big", vec![0; 1 << 20]);
    sandbox.fails("build", &["the files of `g` are larger than the limit of 64 MiB"]);
    sandbox.edit("build/project.ron", &graphics, "");
    sandbox.fails("build", &["`big` has 1048576 bytes, more than a block holds"]);
}

#[test]
fn a_slip_in_a_test_is_shown_at_its_place() {
    let sandbox = Sandbox::hello();
    sandbox.edit("asm/tests/ghost.ron", "Bytes([11, 1])", r#"Bytes(["stpe"])"#);
    sandbox.fails("test", &["did you mean `step`?", "ghost.ron:9:", "1 passed; 1 failed"]);
    sandbox.edit("asm/tests/ghost.ron", r#""hello""#, r#""helo""#);
    sandbox.fails("test", &["did you mean `hello`?", "ghost.ron:3:"]);
    assert!(!sandbox.run("test absent", 1).contains("ok"));
}

#[test]
fn a_program_gets_its_layout_constants_and_entry() {
    let source = "section data, in table\nlives: db LIVES\nsection main\n nop\nbegin: lda lives\n include \"x.inc\"";
    let program = r#"defines: {"LIVES": 3}, entry: "begin", outputs: ["a.bin", "a.ptp"], layout: {"ram": [(0x200, 0x2FF)]}"#;
    let sandbox = Sandbox::of(
        source,
        program,
        r#"include: ["lib\\more"], layout: {"table": [(0x1FF, 0x1FF)]}"#,
    );
    sandbox.write("lib/more/x.inc", " ret");
    assert!(sandbox.ok("build").contains("JUMP 0201"));
    assert_eq!(sandbox.read("build/out/a.bin"), [3, 0x00, 0x3A, 0xFF, 0x01, 0xC9]);
}

#[test]
fn a_foreign_source_needs_only_its_dialect() {
    let sandbox = Sandbox::of(
        "\torg 0\nloop\tld a,(hl)\n\tjp loop\n",
        r#"dialect: Sjasm, outputs: ["a.bin"]"#,
        "",
    );
    sandbox.ok("build");
    assert_eq!(sandbox.read("build/out/a.bin"), [0x7E, 0xC3, 0, 0]);
}

#[test]
fn files_saved_on_windows_give_the_same_tape() {
    let (clean, saved) = (Sandbox::hello(), Sandbox::hello());
    saved.write("obrázky a zvuky/ghost.png", saved.read("assets/ghost.png"));
    saved.edit("build/project.ron", "assets/", r"obrázky a zvuky\\");
    for (file, comment) in
        [("build/project.ron", "//"), ("asm/main.asm", ";"), ("asm/tests/ghost.ron", "//")]
    {
        let text = saved.text(file).replace("    ", "\t").replace('\n', "  \r\n");
        saved.write(file, format!("\u{feff}{comment} příliš žluťoučký\r\n{text}"));
    }
    assert_eq!(clean.ok("build"), saved.ok("build"));
    assert_eq!(clean.read("build/out/hello.wav"), saved.read("build/out/hello.wav"));
}

#[test]
fn a_named_project_wins_over_the_one_around_a_test_file() {
    let sandbox = Sandbox::hello();
    sandbox.ok("new other");
    sandbox.edit("other/asm/main.asm", "add     m", "sub     m");
    sandbox.ok("test asm/tests/ghost.ron");
    sandbox.fails("test -C other asm/tests/ghost.ron", &["tests failed"]);
}

#[test]
fn the_project_is_found_from_inside_and_only_there() {
    let sandbox = Sandbox::hello();
    assert!(
        sandbox
            .command("build")
            .current_dir(sandbox.path("asm/tests"))
            .output()
            .unwrap()
            .status
            .success()
    );
    assert!(sandbox.path("build/out/hello.ptp").exists());
    sandbox.fails("build -C asm", &["there is no build/project.ron in asm"]);
}
