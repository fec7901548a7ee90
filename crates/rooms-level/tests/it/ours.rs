//! The levels in `assets/levels`.

use std::collections::BTreeSet;

use rooms_level::{Kind, Kinds, Level, Seam};

use crate::player::explore;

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

/// Fails with everything that `faults` finds in any level.
fn check(faults: impl Fn(&Level) -> Vec<String>) {
    let numbered = (1..=12).chain([14]).zip(levels());
    let found: Vec<String> = numbered
        .flat_map(|(number, level)| {
            faults(&level).into_iter().map(move |fault| format!("level {number}: {fault}"))
        })
        .collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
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
fn the_player_can_reach_every_room_plate_and_prize_and_get_out() {
    check(|level| {
        let reach = explore(level);
        let prizes = level.tiles().filter(|(_, tile)| {
            tile.kind.is_plate() || matches!(tile.kind, Kind::Flask | Kind::Sword)
        });
        let missed = prizes.filter(|(place, _)| !reach.places.contains(place));
        let unseen =
            level.rooms.keys().filter(|&&room| reach.places.iter().all(|place| place.room != room));
        (missed.map(|(place, tile)| format!("{:?} at {place:?} is out of reach", tile.kind)))
            .chain(unseen.map(|room| format!("room {room} is out of reach")))
            .chain((!reach.gets_out).then(|| "there is no way out".to_owned()))
            .collect()
    });
}

#[test]
fn without_any_one_opener_the_way_out_or_a_flask_is_lost() {
    check(|level| {
        let matters = |plate| {
            let mut without = level.clone();
            without.links.remove(&plate);
            let reach = explore(&without);
            !reach.gets_out
                || level
                    .tiles()
                    .any(|(place, tile)| tile.kind == Kind::Flask && !reach.places.contains(&place))
        };
        let idle =
            level.tiles().filter(|&(place, tile)| tile.kind == Kind::Opener && !matters(place));
        idle.map(|(place, _)| format!("the opener at {place:?} is not needed")).collect()
    });
}
