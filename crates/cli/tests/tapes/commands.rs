use std::fs;
use std::process::Command;

use tape::{Format, Header, Name, Tape};
use tempfile::TempDir;

use crate::sample;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(name, bytes);
        folder
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Runs a command line that must end with `status`, and gives all that it printed.
    pub(crate) fn run(&self, status: i32, line: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {text}");
        text
    }
}

/// A hostile name, a wrong sum, a headerless block and a body of the wrong length.
fn odd_tape() -> Vec<u8> {
    let name = Name::try_from("../\"\\\u{0}\u{FF}".to_owned()).unwrap();
    let header = Header { number: 3, kind: b'\'', address: 0x7F00, length: 5, name };
    let mut tape = Tape::default();
    tape.push_file(header, &sample(1, 258));
    tape.blocks[1][0] ^= 1;
    tape.blocks.extend([sample(2, 90), header.to_block(), vec![1, 2]]);
    tape.write(Format::Ptp).unwrap()
}

#[test]
fn a_list_shows_files_blocks_and_flaws() {
    let listed = Folder::with("odd", odd_tape()).run(0, "tape list odd");
    let lines: Vec<_> = listed.lines().collect();
    assert!(
        lines[1].starts_with(r#"    1   0:02.0  file 03/\' ../"\??      7F00    258  wrong sum"#)
    );
    assert_eq!(lines[2], "    3   0:06.0  headerless                       90");
    assert!(lines[3].ends_with("the body lacks 4 bytes"));
    assert_eq!(lines[4], "The tape plays for 0:10.1.");
}

#[test]
fn a_tape_survives_extracting_and_a_trip_through_wav() {
    let folder = Folder::with("odd.ptp", odd_tape());
    folder.run(0, "tape extract odd.ptp -o out");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
    folder.run(0, "tape make out/tape.ron -o again.ptp -o again.WAV --rate 22050 --invert");
    folder.run(0, "tape convert again.WAV -o heard.ptp");
    assert_eq!([folder.read("again.ptp"), folder.read("heard.ptp")], [odd_tape(), odd_tape()]);
}

#[test]
fn a_fast_tape_is_listed_and_remade_but_keeps_its_speed() {
    let folder = Folder::with("game.bin", sample(3, 700));
    folder.run(0, "tape make game.bin --address 0 -o game.FAST.wav -o game.ptp");
    let listed = folder.run(0, "tape list game.FAST.wav");
    assert!(listed.contains("piece 0                 0000    700  fast"), "{listed}");
    folder.run(0, "tape extract game.FAST.wav -o out");
    folder.run(0, "tape make out/tape.ron -o again.fast.wav --rate 44100 --invert");
    assert_eq!(folder.run(0, "tape list again.fast.wav"), listed);
    assert!(folder.run(1, "tape convert game.FAST.wav -o no.ptp").contains("usual speed"));
    assert!(folder.run(1, "tape convert game.ptp -o no.fast.wav").contains("loader of its own"));
}

#[test]
fn any_name_is_extracted_to_a_plain_file_of_its_own() {
    let mut tape = Tape::default();
    for name in ["..\\..\\x", "C:x", "/x", "NUL", "NUL", "nul", "x.", ""] {
        let name = Name::try_from(name.to_owned()).unwrap();
        tape.push_file(Header { number: 0, kind: b'?', address: 0, length: 0, name }, &[1]);
    }
    let folder = Folder::with("a.ptp", tape.write(Format::Ptp).unwrap());
    folder.run(0, "tape extract a.ptp -o out");
    for name in "001-______x 003-C_x 005-_x 007-NUL 009-NUL 011-nul 013-x_ 015-".split(' ') {
        assert_eq!(folder.read(&format!("out/{name}.bin")), [1]);
    }
}

#[test]
fn nothing_is_written_over() {
    let folder = Folder::with("odd.ptp", odd_tape());
    assert!(folder.run(1, "tape convert odd.ptp -o ./odd.ptp").contains("is an input"));
    folder.run(0, "tape extract odd.ptp -o out");
    folder.run(0, "tape extract odd.ptp -o out");
    folder.write("out/003.bin", "edited");
    assert!(folder.run(1, "tape extract odd.ptp -o out").contains("003.bin exists already"));
    folder.run(1, "tape make odd.ptp -o out/003.ptp");
    assert_eq!(folder.read("out/003.bin"), b"edited");
}

#[test]
fn a_damaged_recording_is_named_and_converted_only_on_request() {
    let mut wav = Tape::read(&odd_tape()).unwrap().write(Format::Wav).unwrap();
    wav[4 * 48_000..][..2000].fill(128);
    let folder = Folder::with("worn.wav", wav);
    for line in ["tape list worn.wav", "tape convert worn.wav -o a.ptp"] {
        assert!(folder.run(1, line).contains("block 2 is damaged at 0:04.0"));
    }
    folder.run(0, "tape convert worn.wav -o a.ptp --keep-damaged");
    assert_eq!(folder.read("a.ptp").len(), odd_tape().len());
}

#[test]
fn a_binary_a_hex_file_and_a_tape_make_the_same_tape() {
    let folder = Folder::with("a.bin", [1, 2, 0, 4]);
    folder.write("a.hex", "\u{FEFF}:020100000102FA \r\n\r\n:0101030004f7\r\n:00000001FF\r\n\x1A");
    let told = folder.run(0, "tape make a.bin --address 0x100 -o a.ptp");
    assert_eq!(told, "a.ptp: type MGLD 00, then JUMP 0100; loads in 0:03.4\n");
    folder.run(0, "tape make a.hex -o b.ptp");
    folder.run(0, "tape make b.ptp -o c.ptp");
    assert_eq!([folder.read("b.ptp"), folder.read("c.ptp")], [0, 1].map(|_| folder.read("a.ptp")));
    folder.run(2, "tape make a.bin -o a.ptp");
    folder.run(2, "tape make a.hex --address 0 -o a.ptp");
    folder.run(2, "tape make a.hex -o a.tap");
    folder.run(0, "tape make a.hex -o d.ptp --block 7=a.bin");
    assert!(folder.run(0, "tape list d.ptp").contains("numbered 7"));
}

#[test]
fn packing_goes_there_and_back_and_a_wrong_variant_is_pointed_out() {
    let folder = Folder::with("data", sample(3, 3000));
    for option in ["", " --classic", " --backwards"] {
        assert!(folder.run(0, &format!("pack data -o packed{option}")).contains("margin of"));
        folder.run(0, &format!("unpack packed -o back{option}"));
        assert_eq!(folder.read("back"), folder.read("data"));
    }
    assert!(folder.run(1, "unpack packed -o back").contains("valid with --backwards"));
}

#[test]
fn different_blocks_cannot_share_a_number() {
    let folder = Folder::with("a", [1]);
    folder.write("b", [2]);
    let make = "tape make a --address 0 -o t.ptp --block 1=a";
    folder.run(0, &format!("{make} --block 2=b --block 1=a"));
    let text = folder.run(1, &format!("{make} --block 1=b"));
    assert!(text.contains("the blocks `a` and `b` both have the number 1"), "{text}");
}
