//! Builds of projects with one seeded map from Tiled. No peer converts such files for this machine.

use fastrand::Rng;
use miette::Result;

use super::{Bench, art};

const TILE: u32 = 12;
const TILES: u32 = 64;
const SCREEN: (u32, u32) = (24, 20);
const OBJECTS_PER_SCREEN: u32 = 8;

const MANIFEST: &str = r#"(
    programs: {"game": (source: "main.asm", outputs: ["game.ptp"])},
    maps: {"cave": (source: "cave.tmx", screen: (24, 20))},
    budgets: {"screen": (limit: 1000, of: MapScreen("cave"))},
)"#;
const PROGRAM: &str = r#"
        section game
start:  call    system_init
        lxi     h, cave
        call    map_load
        call    map_draw
        jmp     start
        include "lib/system.asm"
        include "maps/cave.inc"
        include "tiles/map.asm"
        end     start
"#;

pub(super) fn run(bench: &Bench) -> Result<()> {
    let rng = &mut Rng::with_seed(85);
    for (across, down) in [(1, 1), (4, 3), (12, 10)] {
        let project = &format!("{} screens", across * down);
        let file = |name: &str| format!("{project}/{name}");
        bench.write(file("build/project.ron"), MANIFEST)?;
        bench.write(file("main.asm"), PROGRAM)?;
        bench.write(file("tiles.png"), art::png(art::dashes(TILES * TILE, TILE, rng))?)?;
        let (columns, rows) = (across * SCREEN.0, down * SCREEN.1);
        let mut cells = ledges(columns * rows, rng);
        let objects = objects(columns, rows, across * down * OBJECTS_PER_SCREEN, rng);
        bench.write(file("cave.tmx"), map(columns, &cells, &objects))?;
        bench.time_builds(project)?;

        let edit = || {
            cells[0] += 1;
            bench.write(file("cave.tmx"), map(columns, &cells, &objects))
        };
        let case = format!("build, {project}, one cell edited");
        bench.time_after(edit, &case, bench.pmd85(["build", "-C", project]), [])?;
    }
    Ok(())
}

/// Runs of equal tiles between longer runs of empty cells.
fn ledges(count: u32, rng: &mut Rng) -> Vec<u32> {
    let ledge = || [vec![0; rng.usize(1..24)], vec![rng.u32(1..=TILES); rng.usize(1..8)]].concat();
    std::iter::repeat_with(ledge).flatten().take(count as usize).collect()
}

fn objects(columns: u32, rows: u32, count: u32, rng: &mut Rng) -> String {
    let object = |id| {
        let (kind, x, y) = (rng.u8(..5), rng.u32(..columns) * TILE, rng.u32(..rows) * TILE);
        format!(
            r#"<object id="{id}" type="kind{kind}" x="{x}" y="{y}" width="{TILE}" height="{TILE}"/>"#
        )
    };
    (1..=count).map(object).collect()
}

fn map(columns: u32, cells: &[u32], objects: &str) -> String {
    let size = format!(r#"width="{columns}" height="{}""#, cells.len() as u32 / columns);
    let tile_size = format!(r#"tilewidth="{TILE}" tileheight="{TILE}""#);
    let (sheet_width, cells) = (TILES * TILE, Vec::from_iter(cells.iter().map(u32::to_string)));
    format!(
        r#"<map version="1.8" orientation="orthogonal" {size} {tile_size}>
 <tileset firstgid="1" name="cave" {tile_size} tilecount="{TILES}" columns="{TILES}">
  <image source="tiles.png" width="{sheet_width}" height="{TILE}"/>
 </tileset>
 <layer name="Ground" {size}><data encoding="csv">{}</data></layer>
 <objectgroup name="Actors">{objects}</objectgroup>
</map>"#,
        cells.join(",")
    )
}
