//! `pmd85 moves draw`, on the example of the manual.

use gfx::{Picture, Pixel};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::Sandbox;

const MANUAL: &str = include_str!("../../../../docs/moves.md");

#[test]
fn the_manuals_set_is_drawn_as_a_strip_and_as_an_animation() {
    let sandbox = Sandbox::empty();
    let example = MANUAL.split("```").find_map(|block| block.strip_prefix("ron")).unwrap();
    sandbox.write("art/hero.ron", example);
    for name in ["stand", "hop"] {
        sandbox.write(&format!("art/{name}.png"), Picture::filled(5, 9, Pixel::Lit).to_png());
    }

    sandbox.ok("moves draw art/hero.ron hop --scale 3 -o hop.gif");
    let ticks =
        GifDecoder::new(std::io::Cursor::new(sandbox.read("hop.gif"))).unwrap().into_frames();
    assert_eq!(ticks.map(Result::unwrap).count(), 3);

    sandbox.ok("moves draw art/hero.ron --scale 1 -o all.png");
    let strip = image::load_from_memory(&sandbox.read("all.png")).unwrap().into_luma8();
    let (figures, feet) = (4 * 5 * 9, 2 * 2);
    assert_eq!(strip.pixels().filter(|pixel| pixel[0] == 255).count(), figures + feet);

    sandbox.fails("moves draw art/hero.ron hpo -o hop.gif", &["did you mean `hop`?"]);
    sandbox.fails("moves draw art/hero.ron -o art/hop.png", &["hop.png"]);
}
