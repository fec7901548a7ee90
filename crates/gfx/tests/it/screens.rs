//! Plain video bytes, held against what the emulator shows.

use emulator::{Machine, Palette};
use fastrand::Rng;
use gfx::{Format, Picture, Pixel};
use hardware::{Model, screen};
use image::{ImageFormat, RgbImage};

use crate::art::{convert, convert_files, noise, painting, picture, refusal, save};
use crate::rig::{Rig, pair};

const RED: u32 = 0xFF00_00FF;
const BLUE: u32 = 0x2020_F0FF;
const BLACK: u32 = 0x0000_00FF;

fn png(image: &RgbImage) -> Vec<u8> {
    save(&image::DynamicImage::from(image.clone()).into_rgba8(), ImageFormat::Png)
}

#[test]
fn a_screenshot_converts_back_to_the_same_screen() {
    for (format, model, palette) in [
        (Format::Brightness, Model::Two, Palette::Tv),
        (Format::Greys, Model::Three, Palette::Tv),
        (Format::Rgb, Model::Two, Palette::Rgb),
        (Format::ColorAce, Model::Two, Palette::ColorAce),
    ] {
        let mut original = Machine::new(model);
        let mut rng = Rng::with_seed(1);
        original.load(screen::BASE, &Vec::from_iter((0..screen::SIZE).map(|_| rng.u8(..))));
        let pixels = original.screen().rgb(palette);
        let shot = image::RgbImage::from_vec(288, 256, pixels.concat()).unwrap();

        let set = convert_files(&format!("format: {format:?}"), &[png(&shot)]).unwrap();
        let source = format!(" include \"lib/screen.asm\"\n{}", set.include("title").unwrap());
        let mut rig = Rig::on(Machine::new(model), &source, "screen_copy a0");
        let size = pair(rig.value("a0_columns") as usize, rig.value("a0_height") as usize);
        rig.call("screen_copy", 0, [size, rig.address("a0"), screen::BASE]);
        assert!(rig.machine.screen().rgb(palette) == pixels, "{format:?}");

        let bytes = set.to_file().unwrap();
        assert!(set.screen() == Some(&bytes));
        let decoded = gfx::bitmap_to_png(&bytes, screen::COLUMNS, format).unwrap();
        assert!(image::load_from_memory(&decoded).unwrap().into_rgb8() == shot, "{format:?}");
    }
}

#[test]
fn clashes_are_reported_by_position() {
    let mut rows = [[BLACK; 12]; 4];
    (rows[1][7], rows[1][9], rows[2][0], rows[3][5]) = (RED, BLUE, RED, BLUE);
    let message = |fields| convert_files(fields, &[painting(&rows)]).unwrap_err().to_string();
    assert_eq!(message("format: Rgb"), "a0.png: colours clash in the cell at (6, 1): red and blue");
    assert_eq!(
        message("format: ColorAce"),
        "a0.png: colours clash in the cell at (6, 0): red and blue, (0, 2): red and blue"
    );
}

#[test]
fn the_rgb_output_has_no_white() {
    let message = refusal("format: Rgb", &[picture("..#")]);
    assert_eq!(message, "a0.png: the RGB output has no #FFFFFF, first at pixel (2, 0)");
}

#[test]
fn a_bitmap_has_its_leftmost_pixel_in_bit_0() {
    let set = convert("format: Bitmap", &[picture("#.-...## .....#.-")]).unwrap();
    assert_eq!(set.to_file().unwrap(), [0b000001, 0b11, 0b100000, 0]);
}

#[test]
fn a_packed_picture_unpacks_straight_onto_the_screen() {
    let art = noise(&mut Rng::with_seed(1), screen::WIDTH, 9, &[Pixel::Lit, Pixel::Unlit]);
    let set = convert("format: Bitmap, packed: true", std::slice::from_ref(&art)).unwrap();
    let source = format!(" include \"lib/zx0.asm\"\n{}", set.include("title").unwrap());
    let mut rig = Rig::new(&source, "zx0_unpack a0");
    rig.call("zx0_unpack", 0, [screen::address(0, 20), rig.address("a0"), 0]);
    let screen = rig.machine.screen();
    let shown = |x, y| if screen.is_lit(x, 20 + y) { Pixel::Lit } else { Pixel::Unlit };
    assert_eq!(Picture::from_fn(art.width(), art.height(), shown), art);
}

#[test]
fn a_packed_picture_can_leave_the_hidden_columns_whole() {
    let pixels = [&[Pixel::Unlit; 30][..], &[Pixel::Lit]].concat();
    let art = [noise(&mut Rng::with_seed(2), screen::WIDTH, screen::HEIGHT, &pixels)];
    let packed = convert("format: Bitmap, packed: true", &art).unwrap().include("title").unwrap();
    let mut rig =
        Rig::new(&format!(" include \"lib/zx0.asm\"\n{packed}"), "zx0_unpack zx0_unpack_screen a0");
    let mut expected = rig.video();
    let plain = convert("format: Bitmap", &art).unwrap().to_file().unwrap();
    for (line, bytes) in expected.chunks_mut(screen::LINE_STRIDE).zip(plain.chunks(screen::COLUMNS))
    {
        line[..screen::COLUMNS].copy_from_slice(bytes);
    }
    let pairs = [screen::BASE, rig.address("a0"), 0];
    let clocks = rig.call("zx0_unpack_screen", 0, pairs);
    assert!(rig.video() == expected);
    assert!(clocks <= 2 * rig.call("zx0_unpack", 0, pairs), "{clocks}");
}
