//! `pmd85 moves`, on the example of the manual.

use gfx::{Picture, Pixel};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Rgb, RgbImage, imageops};

use crate::{Sandbox, assert_has};

const MANUAL: &str = include_str!("../../../../docs/moves.md");

fn manuals_set() -> Sandbox {
    let sandbox = Sandbox::empty();
    let example = MANUAL.split("```").find_map(|block| block.strip_prefix("ron")).unwrap();
    sandbox.write("art/hero.ron", example);
    for name in ["stand", "hop"] {
        sandbox.write(&format!("art/{name}.png"), Picture::filled(5, 9, Pixel::Lit).to_png());
    }
    sandbox
}

#[test]
fn the_manuals_set_is_drawn_as_a_strip_and_as_an_animation() {
    let sandbox = manuals_set();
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

const IMPORT: &str = "moves import art/hero.ron sheet.png --force";
/// Of the manual's sheet: a rule, the picture, and room to grow.
const CELL: (u32, u32) = (1 + 5 + 8, 8 + 9 + 1);

fn painted(paint: impl Fn(&mut RgbImage)) -> Sandbox {
    let sandbox = manuals_set();
    sandbox.ok("moves export art/hero.ron -o sheet.png");
    let mut sheet = image::open(sandbox.path("sheet.png")).unwrap().into_rgb8();
    paint(&mut sheet);
    sheet.save(sandbox.path("sheet.png")).unwrap();
    sandbox
}

#[test]
fn a_repainted_picture_is_replaced_and_keeps_its_corner() {
    let sandbox = painted(|sheet| {
        let background = *sheet.get_pixel(1, 0);
        sheet.put_pixel(CELL.0 + 1 + 6, 8 - 2, Rgb([255; 3]));
        (8..17).for_each(|y| sheet.put_pixel(CELL.0 + 1, y, background));
    });
    let (stand, hop) = (sandbox.read("art/stand.png"), sandbox.read("art/hop.png"));
    sandbox.fails("moves import art/hero.ron sheet.png", &["hop.png", "--force"]);
    assert_eq!(sandbox.read("art/hop.png"), hop);

    assert_has(&sandbox.ok(IMPORT), &["replaced: 1"]);
    let is_lit = |x, y| (x, y) == (6, 0) || (1..5).contains(&x) && y >= 2;
    let wanted =
        Picture::from_fn(7, 11, |x, y| if is_lit(x, y) { Pixel::Lit } else { Pixel::Transparent });
    assert_eq!(Picture::read(&sandbox.read("art/hop.png"), &Default::default()).unwrap(), wanted);
    assert_eq!(sandbox.read("art/stand.png"), stand);
    assert_has(&sandbox.ok(IMPORT), &["replaced: 0"]);
}

#[test]
fn a_sheet_that_has_lost_its_cells_or_its_background_is_refused() {
    let cut = painted(|sheet| *sheet = imageops::crop(sheet, 0, 0, 96, CELL.1).to_image());
    let doubled = painted(|sheet| {
        *sheet = imageops::resize(sheet, 24 * CELL.0, 2 * CELL.1, imageops::Nearest);
    });
    let crossed = painted(|sheet| sheet.put_pixel(CELL.0, 3, Rgb([255; 3])));
    for sandbox in [cut, doubled, crossed] {
        sandbox.fails(IMPORT, &["sheet.png", "do not make 12 x 1 cells"]);
    }

    let black =
        painted(|sheet| sheet.pixels_mut().filter(|it| it[0] < 255).for_each(|it| it.0 = [0; 3]));
    black.fails(IMPORT, &["sheet.png", "painted all over"]);
}

#[test]
fn a_slip_with_a_sheet_gets_advice_that_fits_the_command() {
    let red = painted(|sheet| sheet.put_pixel(3, 3, Rgb([255, 0, 0])));
    red.fails(IMPORT, &["#FF0000", "paint in white"]);
    red.write("art/guard.ron", "(frames: {})");
    red.fails("moves export art/guard.ron -o guard.png", &["`--opponent NAME`"]);
}
