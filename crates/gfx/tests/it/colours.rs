//! From the colours of a file to three states.

use gfx::{Picture, Pixel, ReadOptions};
use image::ImageFormat;
use png::{BitDepth, ColorType};

use crate::art::{convert_files, painting, picture, pictures, save};

const BLACK: u32 = 0x0000_00FF;
const WHITE: u32 = 0xFFFF_FFFF;
const MAGENTA: u32 = 0xFF00_FFFF;
const GREEN: u32 = 0x00C0_00FF;
const CLEAR: u32 = 0xFFFF_FF00;

fn read(options: &str, file: &[u8]) -> Result<Picture, String> {
    let options = ron::from_str(&format!("#![enable(implicit_some)] ({options})")).unwrap();
    Picture::read(file, &options).map_err(|error| error.to_string())
}

/// `art` in one type of PNG file, with the samples of an unlit, a lit and a transparent pixel.
fn typed(art: &Picture, kind: ColorType, bits: u8, samples: [&[u16]; 3], key: &[u8]) -> Vec<u8> {
    let mut data = Vec::new();
    for y in 0..art.height() {
        let line = (0..art.width()).flat_map(|x| samples[art.get(x, y) as usize]);
        let line = Vec::from_iter(line.flat_map(|it| (0..bits).rev().map(move |n| it >> n & 1)));
        let byte =
            |bits: &[u16]| bits.iter().zip((0..8).rev()).map(|(bit, n)| bit << n).sum::<u16>();
        data.extend(line.chunks(8).map(|bits| byte(bits) as u8));
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, art.width() as u32, art.height() as u32);
    encoder.set_color(kind);
    encoder.set_depth(BitDepth::from_u8(bits).unwrap());
    if kind == ColorType::Indexed {
        // White comes first, and the last colour is not used.
        let palette = [255, 255, 255, 0, 0, 0, 255, 255, 255, 200, 0, 0];
        encoder.set_palette(palette[..if bits == 1 { 6 } else { 12 }].to_vec());
    }
    if !key.is_empty() {
        encoder.set_trns(key);
    }
    encoder.write_header().unwrap().write_image_data(&data).unwrap();
    file
}

#[test]
fn every_type_of_file_gives_the_same_picture() {
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let (art, opaque) = (picture("#.-##..-# --#..#.#. .#-#-#-#."), picture("#.###...# .#..#.#.."));
    let mut files = vec![
        (&opaque, typed(&opaque, Grayscale, 1, [&[0], &[1], &[]], &[])),
        (&opaque, typed(&opaque, Indexed, 1, [&[1], &[0], &[]], &[])),
    ];
    for bits in [2, 4, 8, 16] {
        let full = u16::MAX >> (16 - bits);
        let mut add =
            |kind, samples, key| files.push((&art, typed(&art, kind, bits, samples, key)));
        let (white, black) = ([full; 4], [0, 0, 0, full]);
        add(Grayscale, [&[0], &white[..1], &[1]], &[0, 1]);
        if bits <= 8 {
            add(Indexed, [&[1], &[0], &[2]], &[255, 255, 0]);
        }
        if bits >= 8 {
            add(GrayscaleAlpha, [&black[2..], &white[..2], &[0, 0]], &[]);
            add(Rgb, [&black[..3], &white[..3], &[0, 1, 0]], &[0, 0, 0, 1, 0, 0]);
            add(Rgba, [&black, &white, &[9, 9, 9, 0]], &[]);
        }
    }
    let rgba = image::load_from_memory(&art.to_png()).unwrap().into_rgba8();
    files.extend([ImageFormat::Bmp, ImageFormat::Gif].map(|format| (&art, save(&rgba, format))));
    for (number, (expected, file)) in files.iter().enumerate() {
        assert_eq!(&&read("", file).unwrap(), expected, "file {number}");
    }
}

#[test]
fn the_lighter_of_two_shades_is_lit_whatever_they_are() {
    for (dark, pale) in [(0x0000_40FF, 0x5000_00FF), (0xC0C0_C0FF, WHITE), (MAGENTA, 0x00FF_00FF)] {
        assert_eq!(read("", &painting(&[[pale, dark, CLEAR]])), Ok(picture("#.-")));
    }
}

#[test]
fn near_colours_count_as_one() {
    let file = painting(&[[BLACK, 0x0503_0AFF, WHITE, 0xF4F8_FFFF, 0xFFFF_FFF0, 0xFFFF_FF08]]);
    assert_eq!(read("", &file), Ok(picture("..###-")));
}

#[test]
fn a_lone_shade_goes_by_its_brightness() {
    for (shade, expected) in [(WHITE, "#-"), (0x0000_FFFF, "#-"), (0x3030_30FF, ".-")] {
        assert_eq!(read("", &painting(&[[shade, CLEAR]])), Ok(picture(expected)));
    }
}

#[test]
fn a_shade_means_one_thing_in_a_whole_set() {
    let (alone, beside_white) = (painting(&[[GREEN, CLEAR]]), painting(&[[GREEN, WHITE]]));
    let set = convert_files("", &[alone.clone(), beside_white.clone(), alone]).unwrap();
    assert_eq!(pictures(&set), [".-", ".#", ".-"].map(picture));

    let beside_black = painting(&[[GREEN, BLACK]]);
    let set = convert_files("", &[painting(&[[WHITE, BLACK]]), beside_black.clone()]).unwrap();
    assert_eq!(pictures(&set), ["#.", "#."].map(picture));
    let error = convert_files("", &[beside_white, beside_black]).unwrap_err().to_string();
    assert_eq!(error, "a1.png: #00C000 is the lit shade here, but the unlit one in a0.png");
}

#[test]
fn sprites_that_would_not_show_are_named() {
    let files = [[WHITE, CLEAR], [BLACK, CLEAR], [0xFFFF_FF60, CLEAR]].map(|it| painting(&[it]));
    let warning = convert_files("", &files).unwrap().warnings().next().unwrap().to_string();
    assert!(warning.starts_with("no pixel is lit in `a1`, `a2`;"), "{warning}");
    assert_eq!(convert_files("threshold: 128", &files).unwrap().warnings().count(), 0);
    let sheet = [painting(&[[WHITE, BLACK, CLEAR]])];
    assert_eq!(
        convert_files("cut: Grid(width: 1, height: 1)", &sheet).unwrap().warnings().count(),
        0
    );
    let error = convert_files("", &files[2..]).unwrap_err().to_string();
    assert_eq!(error, "every pixel of every sprite is transparent");
}

#[test]
fn a_whole_screen_gets_the_display_that_has_its_colours() {
    let first_bytes = |left: u32, right: u32| {
        let mut lines = vec![[BLACK; 288]; 256];
        (lines[0][0], lines[0][6]) = (left, right);
        let bytes = gfx::whole_screen(&painting(&lines)).unwrap();
        [bytes[0], bytes[1], bytes[48], bytes[49]]
    };
    assert_eq!(first_bytes(MAGENTA, MAGENTA), [0x01, 0x01, 0, 0]);
    assert_eq!(first_bytes(WHITE, 0xA0A0_A0FF), [0x01, 0x41, 0, 0]);
    assert_eq!(first_bytes(WHITE, 0x5858_58FF), [0x01, 0xC1, 0, 0]);
    assert_eq!(first_bytes(GREEN, MAGENTA), [0x01, 0xC1, 0, 0xC0]);
    assert_eq!(first_bytes(WHITE, MAGENTA), [0x01, 0xC1, 0xC0, 0xC0]);
}

#[test]
fn a_third_colour_is_named_and_each_option_settles_it() {
    let file = painting(&[[BLACK, MAGENTA, WHITE], [BLACK, WHITE, BLACK]]);
    let message = "a third colour, #FF00FF, first at pixel (1, 0), beside #000000 and #FFFFFF";
    assert_eq!(read("", &file), Err(message.into()));
    assert_eq!(read("transparent: \"#ff00ff\"", &file), Ok(picture(".-# .#.")));
    assert_eq!(read("threshold: 105", &file), Ok(picture(".## .#.")));
    assert_eq!(read("threshold: 106", &file), Ok(picture("..# .#.")));
    assert_eq!(read("dither: true", &file), Ok(picture("..# .#.")));
}

#[test]
fn dithering_lights_pixels_in_proportion() {
    for (grey, expected) in [(0x00, 0), (0x40, 4), (0x80, 8), (0xC0, 12), (0xFF, 16)] {
        let art = read("dither: true", &painting(&[[grey * 0x0101_0100 + 0xFF; 4]; 4])).unwrap();
        assert_eq!((0..16).filter(|it| art.get(it % 4, it / 4) == Pixel::Lit).count(), expected);
    }
}

#[test]
fn enlarged_art_is_reduced_and_checked() {
    let art = picture("#.- .##");
    let mut large = Picture::from_fn(9, 6, |x, y| art.get(x / 3, y / 3));
    assert_eq!(read("scale: 3", &large.to_png()), Ok(art));
    assert!(read("scale: 2", &large.to_png()).unwrap_err().contains("9 x 6"));
    assert!(read("scale: 0", &large.to_png()).is_err());
    large.set(4, 2, Pixel::Lit);
    assert!(read("scale: 3", &large.to_png()).unwrap_err().starts_with("pixel (4, 2)"));
}

#[test]
fn a_palette_that_ends_within_a_colour_is_refused() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(vec![0; 4]);
    encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
    assert_eq!(read("", &file), Err("the PNG file has a damaged palette".into()));
}

#[test]
fn a_huge_picture_is_refused_by_its_header() {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
    drop(writer);
    let message = Picture::read(&file, &ReadOptions::default()).unwrap_err().to_string();
    assert!(message.starts_with("the picture is 60000 x 60000, past the limit"), "{message}");
}
