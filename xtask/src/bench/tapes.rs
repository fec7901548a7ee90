//! The packer against `zx0`, `dzx0` and salvador, and the tape commands against MAME's castool.

use std::fs;

use miette::{IntoDiagnostic, Result};

use super::Bench;

const SIZES: [usize; 3] = [2000, 20_000, 200_000];
/// `zx0` takes minutes on more.
const LARGEST_FOR_ZX0: usize = 20_000;
/// Making a page runs the program, and a fast tape or a module replaces its reader of blocks.
const START: &str = r#"
        section main, at 0
start:  call    system_init
.stay:  jmp     .stay
        call    tape_load
        include "lib/system.asm"
        include "lib/tape.asm"
        end     start
"#;

pub(super) fn run(bench: &Bench) -> Result<()> {
    for size in SIZES {
        packer(bench, &format!("{size} bytes like code"), &like_code(size))?;
        packer(bench, &format!("{size} bytes like a map"), &like_a_map(size))?;
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for (name, data) in [
        ("zeros", vec![0; 1 << 16]),
        ("a pattern", b"abcde".repeat((1 << 16) / 5)),
        ("noise", (0..1 << 16).map(|_| rng.u8(..)).collect()),
        ("random bits", (0..1 << 16).map(|_| rng.u8(..2)).collect()),
        ("a fifth noise", (0..1 << 16).map(|_| rng.u8(..) * u8::from(rng.u8(..5) == 0)).collect()),
        (
            "a 100th noise",
            (0..1 << 16).map(|_| rng.u8(..) * u8::from(rng.u8(..100) == 0)).collect(),
        ),
        ("small words", (0..1 << 15).flat_map(|_| [rng.u8(..), 0]).collect()),
    ] {
        packer(bench, &format!("64 KiB of {name}"), &data)?;
    }
    SIZES.into_iter().try_for_each(|size| tapes(bench, size))
}

fn packer(bench: &Bench, name: &str, data: &[u8]) -> Result<()> {
    bench.write("data", data)?;
    let zx0 = bench.peer("zx0", ["-f", "data", "theirs"]).filter(|_| data.len() <= LARGEST_FOR_ZX0);
    let salvador = bench.peer("salvador", ["data", "theirs"]);
    let ours = bench.pmd85(["pack", "data", "-o", "packed"]);
    bench.time(&format!("pack, {name}"), ours, [salvador, zx0])?;
    let ours = bench.pmd85(["unpack", "packed", "-o", "again"]);
    bench.time(&format!("unpack, {name}"), ours, [bench.peer("dzx0", ["-f", "packed", "again"])])
}

/// A program of up to 20,000 bytes, and numbered blocks for the rest of `size`.
fn tapes(bench: &Bench, size: usize) -> Result<()> {
    let mut program = like_code(size.min(SIZES[1]));
    bench.write("start.asm", START)?;
    bench.prepare(bench.pmd85(["asm", "start.asm", "-o", "start.bin"]))?;
    let start = fs::read(bench.path("start.bin")).into_diagnostic()?;
    program[..start.len()].copy_from_slice(&start);
    let blocks = (1..size / program.len()).map(|number| format!(" --block {number}=game.bin"));
    let make = format!("make game.bin --address 0{}", blocks.collect::<String>());
    bench.write("game.bin", program)?;
    for (case, line) in [
        ("make", &format!("{make} -o game.ptp")[..]),
        ("make, packed and autostart", &format!("{make} -o fine.ptp --packed --autostart")),
        ("list", "list game.ptp"),
        ("extract", &format!("extract game.ptp -o {size}")),
        ("convert to WAV", "convert game.ptp -o game.wav"),
        ("convert from WAV", "convert game.wav -o heard.ptp"),
        ("make, fast", &format!("{make} -o game.fast.wav")),
        ("list, fast", "list game.fast.wav"),
        ("make, a MEGA module", &format!("{make} -o game.mrm")),
        ("make, a web page", &format!("{make} -o game.html")),
    ] {
        let command = bench.pmd85(["tape"].into_iter().chain(line.split(' ')));
        let castool = bench.peer("castool", ["convert", "pmd85", "game.ptp", "theirs.wav"]);
        let peer = castool.filter(|_| case == "convert to WAV");
        bench.time(&format!("tape {case}, {size} bytes"), command, [peer])?;
    }
    Ok(())
}

/// Phrases of a few bytes, some common and most rare, between single bytes.
fn like_code(size: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(size as u64);
    let phrases: Vec<Vec<u8>> =
        (0..2000).map(|_| (0..rng.usize(1..5)).map(|_| rng.u8(..)).collect()).collect();
    let mut data = Vec::new();
    while data.len() < size {
        data.extend(&phrases[(rng.f64().powi(4) * phrases.len() as f64) as usize]);
        data.extend(rng.bool().then(|| rng.u8(..)));
    }
    data.truncate(size);
    data
}

/// Short rows of a few tiles, many of them empty.
fn like_a_map(size: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(size as u64);
    let rows = std::iter::repeat_with(|| vec![(rng.f64().powi(3) * 30.0) as u8; rng.usize(1..5)]);
    rows.flatten().take(size).collect()
}
