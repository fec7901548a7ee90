//! The levels in `assets/levels`.

use std::collections::BTreeSet;

use rooms_level::plan::Event;
use rooms_level::{Kind, Kinds, Level, Seam};

const SEAM: [Seam; 1] = [Seam::Keep(4, 1)];

pub(crate) fn text(number: usize) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/levels");
    std::fs::read_to_string(format!("{folder}/level{number:02}.ron")).unwrap()
}

/// As they are played: 12 and 13 are one.
pub(crate) fn levels() -> Vec<Level> {
    let mut levels: Vec<Level> =
        (1..=14).map(|number| crate::parse(text(number)).unwrap()).collect();
    let second = levels.remove(12);
    levels[11] = rooms_level::merge(&levels[11], &second, &SEAM, &Kinds::default()).unwrap().level;
    levels
}

#[test]
fn together_they_have_200_rooms_and_every_kind() {
    let levels = levels();
    assert!(levels.iter().map(|level| level.rooms.len()).sum::<usize>() >= 200);
    let kinds: BTreeSet<Kind> =
        levels.iter().flat_map(Level::tiles).map(|(_, tile)| tile.kind).collect();
    assert_eq!(Vec::from_iter(kinds), Kind::BUILT_IN);
}

#[test]
fn at_least_five_have_an_event_that_is_more_than_a_checkpoint() {
    let is_eventful = |level: &&Level| {
        let mut events = level.parts().flat_map(|(.., plan)| plan.events);
        events.any(|event| !matches!(event, Event::Checkpoint { .. }))
    };
    assert!(levels().iter().filter(is_eventful).count() >= 5);
}
