//! Tile sets that cannot be used are refused with the cause.

use gfx::{Picture, Pixel};
use rooms_renderer::CompileError;
use rooms_tileset::{LoadError, TileSet};

/// A set whose pictures are lit rectangles, named by their size, like `6x8`.
pub(crate) fn load(kinds: &str) -> Result<TileSet, LoadError> {
    load_with_figures(kinds, "")
}

fn load_with_figures(kinds: &str, figures: &str) -> Result<TileSet, LoadError> {
    let groups = r#"{"open": [Empty]}"#;
    let text = format!("(edge: 4, groups: {groups}, kinds: {{{kinds}}}, figures: ({figures}))");
    TileSet::load("set.ron", text.as_bytes(), &Default::default(), |path| {
        let size = path.strip_suffix(".png").and_then(|size| size.split_once('x'));
        let (width, height) = size.ok_or(std::io::Error::from(std::io::ErrorKind::NotFound))?;
        let picture = Picture::filled(width.parse().unwrap(), height.parse().unwrap(), Pixel::Lit);
        Ok::<_, std::io::Error>(picture.to_png())
    })
}

#[test]
fn faults_in_the_source_are_named() {
    for (kinds, message) in [
        (r#"Floor: (a: [Draw("gone", 0, 0)])"#, "gone.png: entity not found"),
        (r#"Floor: (a: [Draw("6x8", 19, 0)])"#, "`6x8` reaches 25 pixels right and 8 lines up"),
        (r#"Floor: (a: [Draw("6x8", 0, 18446744073709551615)])"#, "but a cell is 24 x 64"),
        (r#"Floor: (c: [IfOwn("opne", [])])"#, "there is no group `opne`"),
        (r#"Floor: (a: [ByState([("3-1", [])])])"#, "`3-1` is not a list of states"),
        (r#"Floor: (fornt: [])"#, "unknown key `fornt`"),
        (r#"Gate: (a: [Slide(travel: 9, bars: ("24x8", 0, 9))])"#, "only directly in `b`"),
        (r#"Gate: (b: [Slide(travel: 9, bars: ("18x8", 0, 9))])"#, "must be opaque over all 24"),
        (r#"Gate: (b: [Slide(travel: 9, bars: ("24x3", 0, 9))])"#, "1, 2, 4 or 8 lines"),
        (r#"Gate: (b: [Slide(travel: 99, bars: ("24x8", 0, 9))])"#, "a travel of 99"),
    ] {
        let fault = load(kinds).unwrap_err().faults[0].to_string();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn what_the_renderer_cannot_hold_is_refused() {
    let error =
        |kinds: &str| rooms_renderer::compile(&load(kinds).unwrap(), &[], None).unwrap_err();
    let places = (0..5).flat_map(|x| (0..60).map(move |y| format!(r#"Draw("1x1", {x}, {y}),"#)));
    assert_eq!(
        error(&format!("Floor: (a: [{}])", places.collect::<String>())),
        CompileError::ManyPieces(300)
    );
    let fussy = r#"Gate: (b: [ByState([("2", [Draw("1x1", 0, 0)])]), Slide(travel: 9, bars: ("24x8", 0, 9))])"#;
    assert_eq!(error(fussy), CompileError::ManyLooks("Gate".to_owned()));
    let long = format!(r#"Floor: (a: [IfOwn("open", [{}])])"#, r#"Draw("1x1", 0, 0),"#.repeat(300));
    assert_eq!(error(&long), CompileError::LongScripts("d and a"));
}

#[test]
fn pieces_for_figures_that_would_leave_traces_are_refused() {
    let gate = r#"Gate: (b: [Draw("12x20", 0, 4)])"#;
    let compile = |figures| {
        rooms_renderer::compile(&load_with_figures(gate, figures).unwrap(), &[], None).err()
    };
    assert_eq!(compile(r#"bars: [Draw("2x20", 10, 4)], ledge: [Draw("24x12", 0, 4)]"#), None);
    for (figures, error) in [
        (r#"bars: [Draw("3x20", 10, 4)]"#, CompileError::OtherBars { x: 12, y: 4, state: 0 }),
        (r#"ledge: [Draw("24x13", 0, 4)]"#, CompileError::HighLedge(16)),
        (r#"slab: [IfOwn("open", [Draw("1x1", 0, 0)])]"#, CompileError::SlabCondition),
        (r#"slab: [ByState([("1", [Draw("1x1", 0, 0)])])]"#, CompileError::FigureStates),
    ] {
        assert_eq!(compile(figures), Some(error));
    }
}

#[test]
fn a_set_with_no_kinds_and_no_levels_compiles() {
    for allowance in [None, Some(0), Some(5000)] {
        assert!(
            rooms_renderer::compile(&load("").unwrap(), &[], allowance).unwrap().bytes.len() < 300
        );
    }
}
