//! `pmd85 level`, on seeded levels that use our dungeon set. No peer reads such files.

use std::fs;

use fastrand::Rng;
use miette::{IntoDiagnostic, Result};

use super::Bench;

/// Name, levels, and rooms in each.
const SIZES: [(&str, usize, usize); 3] = [("small", 1, 2), ("usual", 14, 15), ("large", 70, 30)];
const ROOMS_ACROSS: usize = 6;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let rng = &mut Rng::with_seed(85);
    for (name, levels, rooms) in SIZES {
        for file in fs::read_dir(crate::tool::root().join("assets/dungeon")).into_diagnostic()? {
            let file = file.into_diagnostic()?;
            let bytes = fs::read(file.path()).into_diagnostic()?;
            bench.write(bench.path(name).join("set").join(file.file_name()), bytes)?;
        }
        let files: Vec<String> = (1..=levels).map(|number| format!("{number}.ron")).collect();
        for file in &files {
            bench.write(format!("{name}/{file}"), level(rng, rooms))?;
        }
        let sets = r#"{"set": (source: "set/tileset.ron")}"#;
        bench.write(
            format!("{name}/build/project.ron"),
            format!("(programs: {{}}, tile_sets: {sets}, levels: {files:?})"),
        )?;

        let check = bench.pmd85(["level", "check", "-C", name]);
        bench.time(&format!("level check, {} rooms", levels * rooms), check, [])?;
        let map = bench.pmd85(["level", "map", &format!("{name}/1.ron"), "-o", "map.png"]);
        bench.time(&format!("level map, {rooms} rooms"), map, [])?;
        bench.write("half.ron", level(rng, rooms / 2))?;
        let seam = format!("Join({}, Down, 1)", rooms / 2);
        let merge = ["level", "merge", "half.ron", "half.ron", "--seam", &seam, "-o", "both.ron"];
        bench.time(&format!("level merge, {rooms} rooms"), bench.pmd85(merge), [])?;
    }
    Ok(())
}

fn level(rng: &mut Rng, rooms: usize) -> String {
    let numbers: Vec<String> = (1..=rooms).map(|room| room.to_string()).collect();
    let map: Vec<String> = numbers.chunks(ROOMS_ACROSS).map(|row| row.join(" ")).collect();
    let mut row = |glyphs: &[u8]| {
        String::from_iter((0..10).map(|_| char::from(glyphs[rng.usize(..glyphs.len())])))
    };
    let rooms = numbers.iter().map(|room| {
        format!("{room}: (rows: {:?}),\n", [row(b"###  .0"), row(b"__-*|^~%1"), row(b"####_,")])
    });
    let start = "(room: 1, row: 1, column: 0, facing: Right)";
    format!(
        "(tile_set: \"set\", start: {start}, map: {map:?}, rooms: {{\n{}}})",
        String::from_iter(rooms)
    )
}
