//! How often each piece is drawn, so that bytes are spent where they save most time.

use std::collections::BTreeMap;

use itertools::Itertools;
use rooms_level::Level;
use rooms_tileset::Window;

use super::bands::Bands;
use super::flat::FlatSet;
use super::tally::{Tally, Work};
use crate::format::{ALL_BANDS, BAND_COUNT};
use crate::measure;

/// What it counts to draw a piece once on entering one room.
const ENTRY_WEIGHT: u64 = 100;

/// Something that a budget times.
struct Scene {
    work: fn(&Tally, &Window) -> Work,
    rooms: Rooms,
    /// What it counts, for each room of the levels.
    weight: u64,
    /// The reckoned clocks from which it is in danger of being too slow. Less counts less.
    danger: u64,
}

/// Which rooms matter.
enum Rooms {
    Mean,
    Worst,
    Hall,
}

/// The weights balance the five times against their targets, on the original's art and on ours.
const SCENES: [Scene; 5] = [
    Scene { work: |it, room| it.entry(room), rooms: Rooms::Mean, weight: 100, danger: 200_000 },
    Scene { work: |it, room| it.entry(room), rooms: Rooms::Worst, weight: 150, danger: 500_000 },
    Scene { work: |it, room| it.frame(room), rooms: Rooms::Mean, weight: 1000, danger: 40_000 },
    Scene { work: |it, room| it.peak(room), rooms: Rooms::Worst, weight: 1000, danger: 200_000 },
    Scene { work: |it, room| it.walk(room), rooms: Rooms::Hall, weight: 2000, danger: 100_000 },
];

/// How steeply the weight falls with the clocks: of a mean, and of a room that may be the worst.
const MEAN_POWER: u32 = 2;
const WORST_POWER: u32 = 16;

pub(super) fn windows(levels: &[&Level]) -> Vec<Window> {
    levels.iter().flat_map(|it| it.rooms.keys().map(|&room| Window::of(it, room))).collect()
}

/// Bands that fit what moves most.
pub(super) fn bands(set: &FlatSet, windows: &[Window]) -> Bands {
    let tiles = windows.iter().flat_map(|window| window.tiles.as_flattened());
    let kinds = set.catalogue.set.kinds().all();
    let counts = tiles.map(|tile| tile.kind).chain(kinds.clone()).counts();
    let mut changes = Vec::new();
    for (kind, flat) in kinds.zip(&set.kinds).filter(|(_, it)| !it.is_direct) {
        let weight = counts[&kind] as u64 * set.activity(kind) / flat.reaches().count() as u64;
        for lines in flat.reaches().flat_map(|frame| flat.changing_lines(frame, &set.catalogue)) {
            changes.extend(
                lines.first().zip(lines.last()).map(|(&low, &high)| (low..high + 1, weight)),
            );
        }
    }
    let set = set.catalogue.set;
    Bands::fitted(BAND_COUNT, set.source().edge, set.cell_height(), &changes)
}

/// For each piece, how many lines are asked for and how often.
pub(super) fn uses(set: &FlatSet, bands: &Bands, windows: &[Window]) -> Vec<Vec<(usize, u64)>> {
    let tally = Tally::new(set, bands);
    // A piece that no level shows yet should still not be needlessly slow.
    let whole = BTreeMap::from([(bands.span(ALL_BANDS).end, ENTRY_WEIGHT)]);
    let mut counts = vec![whole; set.catalogue.pieces.len()];
    let (hall, count) = (self::windows(&[&measure::hall()]), windows.len() as u64);
    for scene in SCENES {
        let windows = if let Rooms::Hall = scene.rooms { &hall } else { windows };
        let rooms = windows.iter().map(|window| (scene.work)(&tally, window)).collect_vec();
        let most = rooms.iter().map(Work::clocks).fold(scene.danger, u64::max);
        let mean = rooms.iter().map(Work::clocks).sum::<u64>() / rooms.len().max(1) as u64;
        let urgency = mean.min(scene.danger);
        for room in &rooms {
            let (times, clocks, danger, power) = match scene.rooms {
                Rooms::Mean => (1, urgency, scene.danger, MEAN_POWER),
                Rooms::Worst => (count, room.clocks(), most, WORST_POWER),
                Rooms::Hall => (count, urgency, scene.danger, MEAN_POWER),
            };
            let weight = (0..power).fold(times * scene.weight, |it, _| it * clocks / danger);
            for (piece, lines, weight) in room.uses(weight) {
                *counts[piece].entry(lines).or_default() += weight;
            }
        }
    }
    counts.into_iter().map(Vec::from_iter).collect()
}
