//! `pmd85 run`, `profile` and `test`.
//!
//! No real monitor may be shipped, so both emulators boot a ROM that is made here. MAME warns of
//! its checksum and runs it.

use fastrand::Rng;
use miette::Result;

use super::Bench;

/// Scans the keys, polls the tape and stirs the screen, as a game and its loader do.
const ROM: &str = "
        org     8000h
        jmp     boot
boot:   mvi     a, 8Ah
        out     0F7h
        lxi     sp, 8000h
frame:  lxi     h, 0C000h
.byte:  call    stir
        inr     l
        jnz     .byte
        out     0F4h
        in      0F5h
        in      1Fh
        inr     h
        jnz     .byte
        jmp     frame
stir:   add     m
        rlc
        xra     l
        mov     m, a
        rpe
        inx     d
        ret
        ds      9000h - $, 0
";
const MAME: &str = "pmd851 -noreadconfig -rompath . -video none -sound none -nothrottle \
                    -skip_gameinfo -noplugins -seconds_to_run";
const MAME_MODULE_SIZE: usize = 0x2400;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let rng = &mut Rng::with_seed(85);
    let pmd85 = |line: &str| bench.pmd85(line.split(' '));
    bench.write("rom.asm", ROM)?;
    bench.write("pmd851/pmd85-1.bas", [0xFF; MAME_MODULE_SIZE])?;
    bench.prepare(pmd85("asm rom.asm -o pmd851/pmd85-1.bin"))?;
    bench.write("stir.asm", ROM.replace("8000h\n", "1000h\n").replace("9000h", "2000h"))?;

    for (seconds, bytes, tests) in [(2, 300, 2), (20, 3000, 20), (200, 30_000, 200)] {
        let booted = format!(
            "--rom pmd851/pmd85-1.bin --manual --headless --slow-loading --seconds {seconds}"
        );
        let mut mame = bench.peer("mame", format!("{MAME} {seconds}").split(' '));
        mame.iter_mut().for_each(|it| _ = it.env("SDL_VIDEODRIVER", "dummy"));
        bench.time(&format!("run --rom, {seconds} s"), pmd85(&format!("run {booted}")), [mame])?;

        let data: Vec<_> = (0..bytes).map(|_| format!(" db {}\n", rng.u8(..))).collect();
        bench.write("tape.asm", format!(" org 0\n hlt\n{}", data.concat()))?;
        bench.prepare(pmd85("asm tape.asm -o tape.ptp"))?;
        let load = pmd85("run tape.ptp --headless --screenshot tape.png");
        bench.time(&format!("run, a tape of {bytes} bytes"), load, [])?;

        let run = format!("run stir.asm --headless --seconds {seconds}");
        for (case, options) in [
            ("a GIF", "--animation a.gif"),
            ("a PNG at scale 3", "--animation a.png --scale 3"),
            ("sound", "--sound a.wav"),
            ("a trace", "--trace 100"),
        ] {
            bench.time(
                &format!("run, {case}, {seconds} s"),
                pmd85(&format!("{run} {options}")),
                [],
            )?;
        }
        let profile = pmd85(&format!("profile stir.asm --seconds {seconds} --flame f.svg"));
        bench.time(&format!("profile, {seconds} s"), profile, [])?;

        let test = |index| {
            format!(r#"(name: "{index}", before: (a: {}), call: "stir", keeps: [hl]),"#, rng.u8(..))
        };
        bench
            .write("stir.ron", format!("(tests: [{}])", String::from_iter((0..tests).map(test))))?;
        bench.time(&format!("test, {tests} tests"), pmd85("test stir.ron"), [])?;
    }
    Ok(())
}
