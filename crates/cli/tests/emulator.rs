//! `pmd85 run`, `profile` and `test`, as users call them.

use std::fs;
use std::io::Cursor;
use std::process::Command;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use tempfile::TempDir;

/// Lights one more byte of the screen and beeps whenever SPACE goes down.
const PROGRAM: &str = "\
        include \"hw/pmd85.inc\"
        section main, at 0
start:  lxi     h, SCREEN
.loop:  call    paint
.down:  call    space
        jnz     .down
        mvi     a, SYSTEM_TONE_1KHZ | SYSTEM_ROM_VISIBLE
        out     PORT_SYSTEM
.up:    call    space
        jz      .up
        mvi     a, SYSTEM_ROM_VISIBLE
        out     PORT_SYSTEM
        jmp     .loop
paint:  mvi     m, PIXEL_MASK
        inx     h
        ret
space:  mvi     a, high(KEY_SPACE)
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        ani     low(KEY_SPACE)
        ret
";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("main.asm", PROGRAM);
        folder
    }

    fn project(tape: &str) -> Self {
        let folder = Self::new();
        let program = format!(r#"(source: "main.asm", tape: ({tape}))"#);
        folder.write("build/project.ron", format!(r#"(programs: {{"p": {program}}})"#));
        folder
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Runs a command line whose words hold no spaces, and gives all that it printed.
    #[track_caller]
    fn expect(&self, status: i32, line: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}\n{text}");
        text
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    let squeezed = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(squeezed.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn every_kind_of_file_runs_on_every_model_without_a_rom() {
    let folder = Folder::new();
    folder.expect(0, "asm main.asm -o a.ptp -o a.pmd -o a.wav -o a.bin -o a.hex");
    folder.expect(0, "asm main.asm --autostart -o auto.ptp");
    for model in ["1", "2", "2a", "3"] {
        let mut files =
            vec!["main.asm", "a.ptp", "a.pmd", "a.wav", "a.bin", "a.hex", "auto.ptp", "a.psn"];
        folder.expect(0, &format!("asm main.asm --model {model} -o a.psn -o a.rmm"));
        files.extend((model != "1").then_some("a.rmm"));
        for file in files {
            let options = "--headless --keys {SPACE}{SPACE} --seconds 0 --dump ram";
            folder.expect(0, &format!("run {file} --model {model} {options}"));
            assert_eq!(folder.read("ram")[0xC000..0xC004], [0x3F, 0x3F, 0x3F, 0], "{file} {model}");
        }
    }
}

#[test]
fn a_run_is_recorded_without_its_loading() {
    let folder = Folder::project("");
    let run = "run --headless --keys {SPACE}{SPACE} --seconds 1 --scale 2";
    folder.expect(0, &format!("{run} --screenshot s.png --animation a.gif --sound s.wav"));
    folder.expect(0, &format!("{run} --animation a.png"));

    let still = image::load_from_memory(&folder.read("s.png")).unwrap().into_rgba8();
    assert_eq!(still.dimensions(), (576, 512));
    assert_eq!([35, 36].map(|x| still.get_pixel(x, 1)[0]), [255, 0]);
    let gif = GifDecoder::new(Cursor::new(folder.read("a.gif"))).unwrap().into_frames();
    let png = PngDecoder::new(Cursor::new(folder.read("a.png"))).unwrap().apng().unwrap();
    for frames in [gif, png.into_frames()] {
        let frames = frames.collect_frames().unwrap();
        assert_eq!(frames.len(), 3);
        assert_eq!(frames[2].buffer(), &still);
    }
    let mut sound = hound::WavReader::new(Cursor::new(folder.read("s.wav"))).unwrap();
    assert!((1.4..1.7).contains(&(f64::from(sound.duration()) / 48_000.0)));
    assert!(sound.samples::<i16>().any(|sample| sample.unwrap() > 5000));
}

#[test]
fn breakpoints_show_calls_and_source_lines() {
    let folder = Folder::project("autostart: true");
    let text = folder.expect(0, "run --headless --keys {SPACE} --break-write SCREEN+1");
    let stack = "paint+2 main.asm:15: inx h 0003 start+3 main.asm:4: .loop: call paint";
    assert_has(&text, &["3Fh was written to", stack, "mvi m, 3Fh", "HL=C001"]);
    assert_has(&folder.expect(0, "run --headless --break start"), &["break at start (0000h)"]);
    let text = folder.expect(0, "run --headless --keys {SPACE} --break paint --skip 1 --trace 1");
    assert_has(&text, &["break at paint", "HL=C001"]);
    assert_has(&folder.expect(1, "run --headless --break pain"), &["did you mean `paint`?"]);
}

#[test]
fn breakpoints_take_lines_and_conditions() {
    let folder = Folder::project("");
    let run = |place: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
        command.args(["run", "--headless", "--keys", "{SPACE}{SPACE}", "--break", place]);
        String::from_utf8(command.current_dir(&folder.0).output().unwrap().stdout).unwrap()
    };
    assert_has(&run("main.asm:15 if l == 2"), &["break at paint+2", "HL=C002"]);
    assert_eq!(run("paint log byte {hl - SCREEN}"), "byte 0\nbyte 1\nbyte 2\n");
}

#[test]
fn a_fault_is_a_warning_unless_it_is_to_stop_the_run() {
    let folder = Folder::project("packed: true");
    folder.write("main.asm", PROGRAM.replace("inx     h", "push    h"));
    let fault = "main.asm:16: returns to C000h, where no call came from";
    assert_has(&folder.expect(0, "run --headless"), &[fault, "pushed at main.asm:15"]);
    assert_has(&folder.expect(1, "run --headless --faults stop"), &[fault, "Last instructions"]);
    assert!(!folder.expect(0, "run --headless --faults ignore").contains("returns"));
}

#[test]
fn a_call_into_a_missing_rom_is_named_with_its_line() {
    let folder = Folder::new();
    folder.write("rom.asm", " org 100h\n call 8500h\n");
    assert_has(&folder.expect(1, "run rom.asm --headless"), &["rom.asm:2", "8500h", "--rom"]);
}

#[test]
fn a_source_gets_the_memory_of_the_model_that_runs_it() {
    let folder = Folder::new();
    folder.write(
        "large.asm",
        " section main\n lda table\n hlt\n section table\ntable: ds 40000, 1\n",
    );
    assert_has(&folder.expect(0, "run large.asm --headless --model 3"), &["halted"]);
    folder.expect(1, "run large.asm --headless --model 2");
}

#[test]
fn a_rom_is_booted_and_must_suit_the_model() {
    let folder = Folder::new();
    let rom = " org 8000h\n jmp boot\nboot: out 0F7h\n mvi a, 7\n sta 0\n hlt\n ds 1024, 0\n";
    folder.write("rom.asm", rom);
    folder.expect(0, "asm rom.asm -o rom.bin");
    let text = folder.expect(0, "run --rom rom.bin --manual --headless --dump ram");
    assert_has(&text, &["halted at 800Ah"]);
    assert_eq!(folder.read("ram")[0], 7);
    let text = folder.expect(1, "run --rom rom.bin --manual --headless --model 3");
    assert_has(&text, &["monitor of model 1"]);
}

#[test]
fn wrong_calls_and_bad_files_are_refused() {
    let folder = Folder::new();
    for options in ["--seconds 1e9", "--keys {LEFFT}", "--model 4", "--animation a.mp4"] {
        folder.expect(2, &format!("run main.asm --headless {options}"));
    }
    folder.write("junk.ptp", "junk");
    assert_has(&folder.expect(1, "run junk.ptp --headless"), &["junk.ptp"]);
    folder.expect(1, "run main.asm --headless --dump main.asm");
    assert_eq!(folder.read("main.asm"), PROGRAM.as_bytes());
}

#[test]
fn runs_past_a_limit_are_refused_by_name() {
    let folder = Folder::new();
    for seconds in ["-1", "NaN", "3601"] {
        let text = folder.expect(2, &format!("profile main.asm --seconds {seconds}"));
        assert_has(&text, &["from 0 to 3600 seconds"]);
    }
    let text = folder.expect(1, "run main.asm --headless --seconds 3600 --sound s.wav");
    assert_has(&text, &["limit of 600 seconds"]);
    folder.write("blink.asm", " org 0\nloop: inr a\n sta 0C000h\n sta 0FFEFh\n jmp loop\n");
    let text =
        folder.expect(1, "run blink.asm --headless --seconds 99 --scale 8 --animation a.gif");
    assert_has(&text, &["limit of 750 whole screens"]);
}

#[test]
fn a_look_at_the_tape_port_now_and_then_is_no_loading() {
    let folder = Folder::new();
    folder.write(
        "look.asm",
        " org 0\nloop: in 1Fh\n.wait: dcx b\n mov a, b\n ani 7\n ora c\n jnz .wait\n jmp loop\n",
    );
    folder.expect(0, "asm look.asm -o look.ptp");
    assert_has(
        &folder.expect(0, "run look.ptp --headless --trace 0"),
        &["after 6.2", "time is up"],
    );
}

#[test]
fn keys_and_time_wait_for_a_program_that_unpacks() {
    let folder = Folder::project("packed: true");
    folder.write("main.asm", format!("{PROGRAM} ds 30000, 0\n"));
    folder.expect(0, "run --headless --keys {SPACE} --seconds 0 --dump ram");
    assert_eq!(folder.read("ram")[0xC000..0xC003], [0x3F, 0x3F, 0]);
    assert_has(&folder.expect(0, "profile --seconds 0.1"), &["100.0"]);
}

#[test]
fn an_animation_starts_with_the_first_picture() {
    let folder = Folder::new();
    let dark = " org 0\nwait: dcx b\n mov a, b\n ora c\n jnz wait\n cma\n sta 0C000h\n hlt\n";
    folder.write("dark.asm", dark);
    folder.expect(0, "run dark.asm --headless --palette rgb --animation a.gif");
    let gif = GifDecoder::new(Cursor::new(folder.read("a.gif"))).unwrap();
    assert_eq!(gif.into_frames().count(), 1);
}

#[test]
fn a_snapshot_runs_the_rom_that_it_holds() {
    let folder = Folder::new();
    let snapshot = tape::Snapshot {
        model: hardware::Model::Two,
        interrupts: false,
        registers: [0, 0, 0, 0, 0x8500, 0],
        system_ports: [0x8A, 0, 0],
        rom: vec![0x76; 0x1000],
        ram: vec![0; hardware::MEMORY_SIZE],
    };
    folder.write("a.psn", snapshot.write());
    assert_has(&folder.expect(0, "run a.psn --headless"), &["halted at 8500h"]);
    assert_has(&folder.expect(1, "run a.psn --headless --model 3"), &["of model 2, not 3"]);
}

#[test]
fn a_profile_counts_from_the_entry() {
    let folder = Folder::project("");
    let text = folder.expect(0, "profile --to start.down --flame f.svg");
    let paint = "28 46.7% 28 46.7% 1 28 paint";
    assert_has(
        &text,
        &["60 clocks", "32 53.3% 60 100.0% 1 60 start", paint, "20 33.3% main.asm:4"],
    );
    assert_has(&String::from_utf8(folder.read("f.svg")).unwrap(), &["paint (28 clocks"]);
    assert_has(&folder.expect(0, "profile --from paint --to start.down"), &["28 clocks"]);
    assert_has(&folder.expect(1, "profile --from start.up"), &["did not reach `start.up`"]);
}

#[test]
fn a_profile_of_a_tape_leaves_out_its_loading() {
    let folder = Folder::new();
    for options in ["", " --autostart"] {
        folder.expect(0, &format!("asm main.asm -o a.ptp{options}"));
        let text = folder.expect(0, "profile a.ptp --seconds 0.5");
        let clocks: u64 = text.split(' ').next().unwrap().parse().unwrap();
        // The loading takes over four seconds, and one more passes until it is known to be over.
        assert!((0.5..1.7).contains(&hardware::seconds(clocks)), "{text}");
    }
    folder.write("short.asm", " org 0\n hlt\nlater: nop\n");
    assert_has(&folder.expect(1, "profile short.asm --to later"), &["did not reach `later`"]);
}

#[test]
fn tests_report_like_cargo_and_keep_a_wrong_picture() {
    let folder = Folder::new();
    let tests = r##"(prepare: [(before: (hl: "SCREEN"))], tests: [
        (name: "steps on", call: "paint", after: (hl: "SCREEN + 1")),
        (name: "../looks", call: "paint", after: (picture: (rows: ["#."]))),
    ])"##;
    folder.write("main.ron", format!("\u{feff}{}", tests.replace('\n', " \r\n")));
    let text = folder.expect(1, "test main.ron");
    assert_has(&text, &["steps on ... ok (28 clocks)", "looks ... FAILED", "1 passed; 1 failed"]);
    assert!(image::load_from_memory(&folder.read("build/out/tests/main-looks.png")).is_ok());
    assert_has(&folder.expect(0, "test main.ron steps"), &["ok. 1 passed"]);
    assert_has(&folder.expect(1, "test main.ron nothing"), &["no test has `nothing`"]);
}

#[test]
fn a_program_reads_a_second_tape_and_saves_one() {
    let folder = Folder::new();
    let block = |routine| format!(" lxi h, 1000h\n lxi d, 1\n call ROM2_{routine}_BLOCK\n");
    let source =
        format!(" include \"hw/pmd85.inc\"\n org 0\n{}{} ret\n", block("READ"), block("WRITE"));
    folder.write("copy.asm", source);
    folder.write("in.ptp", "\x03\0\x01\x02\x03");
    let run = "run copy.asm --tape in.ptp --headless --seconds 1 --save-tape out.ptp";
    assert_has(&folder.expect(0, run), &["went back to the monitor"]);
    assert_eq!(folder.read("out.ptp"), folder.read("in.ptp"));
    // Now the second is over while the leader still plays.
    assert_has(&folder.expect(1, &format!("{run} --slow-loading")), &["saved nothing"]);
    assert_eq!(folder.read("out.ptp"), folder.read("in.ptp"));
}

#[test]
fn the_repository_passes_its_own_8080_tests() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pmd85"));
    let output = command.arg("test").output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && text.contains("... ok"), "{text}");
}

#[test]
fn a_program_beyond_32_kib_is_profiled_from_its_entry_and_a_typo_in_it_is_one_error() {
    let folder = Folder::new();
    // It packs a little, so the loader pauses to unpack it before it reads the rest.
    let noise: Vec<u8> =
        (0..40_000_u32).map(|index| (index.wrapping_pow(3) >> 13) as u8 & 63).collect();
    folder.write("noise.bin", noise);
    let source = r#"
        include "lib/system.asm"
        section main
start:  call    system_init
.loop:  lxi     h, noise
        jmp     .loop
        section noise
noise:  incbin  "noise.bin"
        end     start"#;
    folder.write("main.asm", source);
    let program = r#"(source: "main.asm", models: ["2a", "3"], tape: (packed: true))"#;
    folder.write("build/project.ron", format!(r#"(programs: {{"p": {program}}})"#));
    assert_has(&folder.expect(0, "profile --seconds 0.1"), &["100.0%"]);

    folder.write("main.asm", source.replace("call    system_init", "call    sistem_init"));
    let text = folder.expect(1, "build");
    assert!(text.contains("is not defined") && !text.contains("does not fit"), "{text}");
}
