//! The commands of a project, on the templates and on generated projects of two sizes. What `watch`
//! does after a save is a build with one line edited.

use std::fmt::Write;
use std::fs;
use std::path::{self, Path};

use miette::{IntoDiagnostic, Result, ensure};

use super::{Bench, art};

const SPRITE_SIZE: u32 = 24;
const END: &str = "\n        end ";

pub(super) fn run(bench: &Bench, original: &Path) -> Result<()> {
    for template in ["hello", "tiles", "rooms"] {
        let new = bench.pmd85(["new", template, "--template", template]);
        bench.time_after(|| bench.remove(template), &format!("new, {template}"), new, [])?;
    }
    bench.time("library", bench.pmd85(["library", "text_print"]), [])?;
    bench.time("completions", bench.pmd85(["completions", "bash"]), [])?;
    builds(bench, "hello", "asm/main.asm")?;
    builds(bench, "tiles", "asm/main.asm")?;
    builds(bench, "rooms", "asm/game/main.asm")?;
    edit_level(bench, "rooms")?;
    for scale in [1, 10] {
        let name = format!("generated x{scale}");
        generate(bench, &name, scale)?;
        builds(bench, &name, "main.asm")?;
    }
    let shot =
        bench.pmd85(["shot", "-C", "rooms", "--level", "1", "--room", "1", "-o", "room.png"]);
    bench.time("shot, one room", shot, [])?;
    bench.time("shot, all rooms", bench.pmd85(["shot", "-C", "rooms", "--all", "shots"]), [])?;

    if original.is_dir() {
        let mut import = bench.pmd85(["import", "apple2", "-o", "imported"]);
        import.arg(path::absolute(original).into_diagnostic()?);
        bench.time_after(|| bench.remove("imported"), "import apple2", import, [])?;
        builds(bench, "imported", "asm/game/main.asm")?;
        edit_level(bench, "imported")?;
    }
    Ok(())
}

fn builds(bench: &Bench, project: &str, source: &str) -> Result<()> {
    bench.time_builds(project)?;
    bench.time(&format!("check, {project}"), bench.pmd85(["check", "-C", project]), [])?;

    let source = format!("{project}/{source}");
    let text = fs::read_to_string(bench.path(&source)).into_diagnostic()?;
    let mut edits = 0;
    ensure!(text.contains(END), "{source} has no line to edit");
    let edit = || {
        edits += 1;
        let marked = text.replacen(END, &format!("\n section edit, keep\n db {edits}{END}"), 1);
        bench.write(&source, marked)
    };
    let build = bench.pmd85(["build", "-C", project]);
    bench.time_after(edit, &format!("build, {project}, one line edited"), build, [])
}

/// A floor of the first level turns to rubble and back. A build keeps only what it has used itself.
fn edit_level(bench: &Bench, project: &str) -> Result<()> {
    let source = format!("{project}/assets/levels/level01.ron");
    let text = fs::read_to_string(bench.path(&source)).into_diagnostic()?;
    ensure!(text.contains("__"), "{source} has no floor to edit");
    let mut floors = ["_,", "__"].into_iter().cycle();
    let edit = || bench.write(&source, text.replacen("__", floors.next().unwrap_or_default(), 1));
    let build = bench.pmd85(["build", "-C", project]);
    bench.time_after(edit, &format!("build, {project}, one tile edited"), build, [])
}

/// A project with `scale` sets of eight sprites, and `scale` times 40 routines.
fn generate(bench: &Bench, project: &str, scale: usize) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(85);
    let (mut source, mut graphics) = (String::new(), String::new());
    for set in 0..scale {
        let sheet = art::dashes(8 * SPRITE_SIZE, SPRITE_SIZE, &mut random);
        bench.write(format!("{project}/sheet{set}.png"), art::png(sheet)?)?;
        let cut = format!("Grid(width: {SPRITE_SIZE}, height: {SPRITE_SIZE})");
        let _ = write!(graphics, r#""set{set}": (files: ["sheet{set}.png"], cut: {cut}),"#);
        let _ = writeln!(
            source,
            " include \"graphics/set{set}.inc\"\n section uses, keep\n dw set{set}_table"
        );
    }
    for routine in 0..40 * scale {
        let _ = writeln!(source, " section game.part{routine}, keep\nroutine{routine}:");
        for _ in 0..8 {
            let _ = writeln!(
                source,
                " mvi a, {}\n cz routine{}",
                random.u8(..),
                random.usize(..40 * scale)
            );
        }
        source += " ret\n";
    }
    bench.write(format!("{project}/main.asm"), source + "\n        end routine0\n")?;
    let manifest = format!(
        r#"(programs: {{"game": (source: "main.asm", tape: (packed: true))}}, graphics: {{{graphics}}},
            budgets: {{"all": (limit: 32000, of: Ram)}})"#
    );
    bench.write(format!("{project}/build/project.ron"), manifest)
}
