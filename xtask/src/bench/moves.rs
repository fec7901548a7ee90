//! `pmd85 moves`, and builds, on seeded sets of up to the most frames that one may have.

use fastrand::Rng;
use miette::Result;

use super::{Bench, art};

const FRAMES_PER_MOVE: usize = 8;

const MANIFEST: &str = r#"(
    programs: {"game": (source: "main.asm", outputs: ["game.ptp"])},
    moves: {"hero": (source: "hero.ron")},
)"#;
const PROGRAM: &str = r#"
        section game
start:  call    move_step
        jmp     start
        include "moves/moves.asm"
        end     start
"#;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let rng = &mut Rng::with_seed(85);
    for frames in [2, 24, 240] {
        let project = &format!("{frames} frames");
        let file = |name: &str| format!("{project}/{name}");
        let mut paint =
            |frame| bench.write(file(&format!("{frame}.png")), art::png(art::figures(1, rng))?);
        (0..frames).try_for_each(&mut paint)?;
        bench.write(file("build/project.ron"), MANIFEST)?;
        bench.write(file("main.asm"), PROGRAM)?;
        let (source, sheet) = (&file("hero.ron"), &file("sheet.png"));
        bench.write(source, set(frames))?;

        for (case, arguments) in [
            ("draw, a strip", &["draw", source, "-o", "strip.png"][..]),
            ("draw, a GIF", &["draw", source, "-o", "moves.gif"]),
            ("export", &["export", source, "-o", sheet]),
            ("import", &["import", source, sheet, "--force"]),
        ] {
            let command = bench.pmd85(["moves"].iter().chain(arguments));
            bench.time(&format!("moves {case}, {project}"), command, [])?;
        }
        bench.time_builds(project)?;
        let case = format!("build, {project}, one repainted");
        bench.time_after(|| paint(0), &case, bench.pmd85(["build", "-C", project]), [])?;
    }
    Ok(())
}

fn set(frames: usize) -> String {
    let numbers = Vec::from_iter(0..frames);
    let frames = numbers.iter().map(|it| format!("\"frame{it}\": (picture: \"{it}.png\"),\n"));
    let moves = numbers.chunks(FRAMES_PER_MOVE).enumerate().map(|(index, shown)| {
        let steps = shown.iter().map(|it| format!("Forward({}), Show(\"frame{it}\"), ", it % 5));
        format!("\"move{index}\": [{}Goto(\"move{index}\")],\n", String::from_iter(steps))
    });
    let (frames, moves) = (String::from_iter(frames), String::from_iter(moves));
    format!("(cutscene: true, frames: {{\n{frames}}}, moves: {{\n{moves}}})")
}
