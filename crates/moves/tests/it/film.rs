use gfx::{Picture, Pixel};
use moves::{Film, FilmOptions};

use crate::load;

const SET: &str = r#"(
    cutscene: true,
    frames: {"pose": (picture: "0.png", marks: [Weight])},
    moves: {"pace": [Show("pose"), Forward(7), Show("pose"), Turn, Show("pose"), Goto("pace")]},
)"#;

/// The leftmost lit pixel of the top line of the figure.
fn left_edge(still: &Picture) -> usize {
    still.lines().find_map(|line| line.iter().position(|&pixel| pixel == Pixel::Lit)).unwrap()
}

#[test]
fn a_move_is_filmed_until_it_repeats() {
    let set = load(SET, "").unwrap();
    let film = Film::new(&set, &[0], FilmOptions::default());
    let stills = film.stills().unwrap();
    // Half a cell forward, and then mirrored about his front edge: the picture is 4 wide.
    assert_eq!(stills.iter().map(left_edge).collect::<Vec<_>>(), [19, 7, 3]);

    let lit = |picture: &Picture| picture.lines().flatten().filter(|&&it| it == Pixel::Lit).count();
    assert_eq!(lit(&film.strip().unwrap()), 3 * lit(&stills[0]));
}
