//! `pmd85 replay`, in the game of a new project, on a seeded level: a corridor with pits to jump.

use std::fs::File;

use fastrand::Rng;
use miette::{IntoDiagnostic, Result};

use super::Bench;

const HEADER: &str = "level 1\nbegin 3 1\n";
const ROOMS: usize = 20;
/// The middle row of each room ends with floor here.
const LAST_CELL: usize = 19;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let rng = &mut Rng::with_seed(85);
    let replay = |line: &str| bench.pmd85("replay -C game".split(' ').chain(line.split(' ')));
    bench.prepare(bench.pmd85(["new", "game", "--template", "rooms"]))?;
    bench.write("game/assets/levels/level01.ron", corridor(rng))?;

    for ticks in [150, 1500, 15_000] {
        bench.write("keys.txt", random_keys(ticks, rng))?;
        let mut print = replay("--print keys.txt");
        print.stdout(File::create(bench.path("played.txt")).into_diagnostic()?);
        bench.prepare(print)?;
        for options in ["", "--times ", "--profile alone ", "--animation played.gif "] {
            let case = format!("replay {options}of {ticks} ticks");
            bench.time(&case, replay(&format!("{options}played.txt")), [])?;
        }
    }
    for rooms in [1, 2, ROOMS] {
        let route = (1..=rooms).map(|room| format!("reach {room} {LAST_CELL}\n"));
        bench.write("route.txt", HEADER.to_owned() + &String::from_iter(route))?;
        for options in ["--plan", "--clumsy 7"] {
            let case = format!("replay {options}, through {rooms} rooms");
            bench.time(&case, replay(&format!("{options} route.txt")), [])?;
        }
    }
    Ok(())
}

/// Who falls into a pit lands one row lower, and can climb out.
fn corridor(rng: &mut Rng) -> String {
    let numbers = Vec::from_iter((1..=ROOMS).map(|room| room.to_string()));
    let rooms = numbers.iter().map(|room| {
        let (mut floor, pit) = (String::from("_*______*_"), rng.usize(3..6));
        floor.replace_range(pit..pit + 2, "  ");
        format!("{room}: (rows: {:?}),\n", ["##########", &floor, "##______##"])
    });
    let start = "(room: 1, row: 1, column: 1, facing: Right)";
    let (rooms, map) = (String::from_iter(rooms), numbers.join(" "));
    format!("(tile_set: \"dungeon\", start: {start}, map: [{map:?}], rooms: {{\n{rooms}}})")
}

/// Each set of keys is held for some ticks.
fn random_keys(ticks: usize, rng: &mut Rng) -> String {
    const KEYS: [&str; 9] = ["---", "R--", "R--", "L--", "RU-", "-U-", "-UB", "-D-", "R-B"];
    let held = std::iter::repeat_with(|| vec![KEYS[rng.usize(..KEYS.len())]; rng.usize(2..12)]);
    let lines = (1..ticks).zip(held.flatten()).map(|(tick, keys)| format!("{tick} {keys}\n"));
    format!("{HEADER}0 ---\n{}", String::from_iter(lines))
}
