//! Reading a set's file and its pictures.

use std::io::Cursor;

use gfx::Pixel;
use image::{GrayImage, ImageFormat};
use rooms_level::Kinds;
use rooms_tileset::{LoadError, TileSet};

/// A picture is one line, and is named by its greys, like `0-90`.
fn load(kinds: &str) -> Result<TileSet, LoadError> {
    let text = format!("(edge: 4, kinds: {{{kinds}}})");
    TileSet::load("set.ron", text.as_bytes(), &Kinds::default(), |path| {
        let greys = path.trim_end_matches(".png").split('-').map(|grey| grey.parse().unwrap());
        let greys: Vec<u8> = greys.collect();
        let mut file = Cursor::new(Vec::new());
        let picture = GrayImage::from_vec(greys.len() as u32, 1, greys).unwrap();
        picture.write_to(&mut file, ImageFormat::Png).map(|()| file.into_inner())
    })
}

#[test]
fn a_shade_means_one_thing_in_all_pictures() {
    let set = load(r#"Floor: (a: [Draw("100", 0, 0), Draw("20-100", 0, 1)])"#).unwrap();
    assert_eq!(set.picture("100").get(0, 0), Pixel::Lit);

    let error = load(r#"Floor: (a: [Draw("100-255", 0, 0), Draw("20-100", 0, 1)])"#).unwrap_err();
    let message = error.faults[0].to_string();
    assert!(message.starts_with("20-100.png") && message.contains("100-255.png"), "{message}");
}

#[test]
fn an_unknown_kind_is_named() {
    let fault = &load("Floor: (), Coin: ()").unwrap_err().faults[0];
    assert_eq!(
        (fault.to_string().as_str(), fault.span()),
        ("there is no kind of tile `Coin`", 29..33)
    );
}
