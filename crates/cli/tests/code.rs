//! `pmd85 asm` and `pmd85 disasm`.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            project::disk::write(
                folder.0.path().join(name),
                text.as_bytes(),
                project::disk::NO_INPUTS,
            )
            .unwrap();
        }
        folder
    }

    #[track_caller]
    fn run(&self, call: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
        let Output { status: exit, stdout, stderr } =
            command.args(call.split(' ')).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert_eq!(exit.code(), Some(status), "{text}");
        text
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

const GAME: &str = " include \"hw/pmd85.inc\"\n include \"Můj Díl.INC\"\n org 100h\nstart: lxi h, SCREEN + STEP\n jmp start\n";

#[test]
fn every_output_holds_the_same_program() {
    let folder = Folder::with(&[("game.asm", GAME), ("inc/můj díl.inc", "STEP equ BASE + 1")]);
    let said = folder.run("asm game.asm -I inc -D BASE=10h -o a.bin -o a.HEX -o a.ptp -o a.wav -o a.lst -o a.map -o a.sym", 0);
    assert!(said.starts_with("a.ptp: type MGLD 00, then JUMP 0100"), "{said}");
    assert_eq!(folder.read("a.bin"), [0x21, 0x11, 0xC0, 0xC3, 0x00, 0x01]);
    for input in ["a.bin --origin 100 --zilog", "a.HEX", "a.ptp", "a.wav"] {
        folder.run(&format!("disasm {input} -o again.asm"), 0);
        folder.run("asm again.asm -o again.hex", 0);
        assert_eq!(folder.read("again.hex"), folder.read("a.HEX"), "{input}");
    }
}

#[test]
fn both_extensions_of_intel_hex_give_it() {
    let folder = Folder::with(&[("a.asm", " nop")]);
    folder.run("asm a.asm -o a.hex -o a.ihx", 0);
    assert_eq!(folder.read("a.ihx"), folder.read("a.hex"));
}

#[test]
fn the_gap_byte_and_the_case_rule_come_from_the_command_or_the_manifest() {
    let manifest = r#"(programs: {"a": (source: "a.asm", dialect: As, case_sensitive: true,
        fill: 0xFF, defines: {"who": "Jan", "WHO": 7}, outputs: ["a.bin", "a.ihx"])})"#;
    let source = " db who\n org 5\n db WHO";
    let folder = Folder::with(&[("a.asm", source), ("build/project.ron", manifest)]);
    folder
        .run("asm a.asm -o a.bin --dialect as --case-sensitive --fill 0FFh -D who=Jan -D WHO=7", 0);
    folder.run("build", 0);
    for output in ["a.bin", "build/out/a.bin"] {
        assert_eq!(folder.read(output), b"Jan\xFF\xFF\x07", "{output}");
    }
    assert!(folder.read("build/out/a.ihx").starts_with(b":03000000"));
}

#[test]
fn a_define_is_a_number_or_a_string() {
    let folder = Folder::with(&[("a.asm", " db WHO, TAG, SIZE")]);
    for dialect in ["native", "as"] {
        let defines = r#"-D WHO=Jan -D TAG="1.2" -D SIZE=10h"#;
        folder.run(&format!("asm a.asm -o a.bin --dialect {dialect} {defines}"), 0);
        assert_eq!(folder.read("a.bin"), b"Jan1.2\x10");
    }
    folder.run(r#"asm a.asm -o a.bin --dialect sjasm -D WHO="Jan" -D TAG=1,2 -D SIZE=TAG+1"#, 0);
    assert_eq!(folder.read("a.bin"), b"Jan\x01\x02\x01\x03");
    for slip in ["1x", "Beach", ""] {
        assert!(folder.run(&format!("asm a.asm -D SIZE={slip}"), 1).contains("for a string"));
    }
}

#[test]
fn errors_leave_the_old_output_and_come_as_json() {
    let folder = Folder::with(&[("a.asm", "loop: nop\n jmp lop\n"), ("a.bin", "old")]);
    assert!(folder.run("asm a.asm -o a.bin", 1).contains("a.asm:2:6"));
    assert_eq!(folder.read("a.bin"), b"old");
    let documented = include_str!("../../../docs/assembler.md")
        .lines()
        .find(|line| line.starts_with("{\"severity\""));
    assert_eq!(folder.run("asm a.asm --json", 1).lines().next(), documented);
}

#[test]
fn no_input_is_written_over() {
    let folder = Folder::with(&[("a.asm", " incbin \"data.bin\""), ("data.bin", "abc")]);
    for call in ["asm a.asm -o ./a.asm", "asm a.asm -o data.bin", "disasm data.bin -o data.bin"] {
        folder.run(call, 1);
    }
    assert_eq!(folder.read("data.bin"), b"abc");
}

#[test]
fn only_a_tape_is_held_to_the_monitor() {
    let folder = Folder::with(&[("a.asm", " org 7F00h\n ret")]);
    folder.run("asm a.asm -o a.bin", 0);
    assert!(folder.run("asm a.asm -o a.ptp", 1).contains("covers the monitor's"));
    folder.run("asm a.asm -o a.ptp --model 3", 0);
}

#[test]
fn a_damaged_tape_is_disassembled_with_a_warning() {
    let folder = Folder::with(&[("a.asm", " ret")]);
    folder.run("asm a.asm -o a.ptp", 0);
    let mut tape = folder.read("a.ptp");
    *tape.last_mut().unwrap() ^= 1;
    fs::write(folder.0.path().join("a.ptp"), tape).unwrap();
    assert!(folder.run("disasm a.ptp", 0).contains("is damaged"));
}

#[test]
fn overlays_are_written_beside_the_image() {
    let folder = Folder::with(&[(
        "a.asm",
        " db one, two\n section one, overlay o\none: db 1\n section two, overlay o\ntwo: db 2, two",
    )]);
    folder.run("asm a.asm -o a.bin", 0);
    assert_eq!(
        ["a.bin", "a.one.bin", "a.two.bin"].map(|name| folder.read(name)),
        [vec![2, 2], vec![1], vec![2, 2]]
    );
}

#[test]
fn wrong_calls_and_bad_files() {
    let folder = Folder::with(&[("empty.asm", "; nothing"), ("bad.hex", ":0100000001FF\n")]);
    assert!(folder.run("asm empty.asm --dialect sjasmplus", 2).contains("sjasm"));
    folder.run("asm empty.asm -D =1", 2);
    assert!(folder.run("asm empty.asm --packed -o a.bin", 1).contains("apply to a tape"));
    assert!(folder.run("asm none.asm", 1).contains("cannot find `none.asm`"));
    assert!(folder.run("asm empty.asm -o a.bin", 1).contains("no code or data"));
    assert!(folder.run("disasm bad.hex", 1).contains("line 1"));
    assert!(folder.run("disasm empty.asm --entry 8000h", 1).contains("no byte at the entry 8000h"));
}
