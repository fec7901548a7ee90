//! Aseprite files, which these tests write chunk by chunk.

use std::io::Write;

use fastrand::Rng;
use flate2::{Compression, write::ZlibEncoder};
use gfx::Converted;

use crate::art::{convert_files, picture, pictures};
use crate::rig::Rig;

const VISIBLE: u16 = 1;
const IMAGE: u16 = 0;
const GROUP: u16 = 1;
const TILES: u16 = 2;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let bytes = parts.concat();
    [longs(&[bytes.len() as u32 + 4]), bytes].concat()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Indexed pixels from the signs of a `Picture`. Index 0 is transparent.
fn indices(signs: &str) -> Vec<u8> {
    signs.chars().filter_map(|sign| "-.#".find(sign)).map(|it| it as u8).collect()
}

/// An indexed file. Frame n lasts 100 * (n + 1) ms.
fn file((width, height): (u16, u16), frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, width, height, 8, 3, 0]);
    file.resize(128, 0);
    let palette = sized(&[&words(&[4, 1]), &[0, 3, 9, 9, 9, 0, 0, 0, 255, 255, 255]]);
    for (number, chunks) in (1u16..).zip(frames) {
        let header = words(&[0xF1FA, 0, number.wrapping_mul(100), 0, 0, 0]);
        file.extend(sized(&[&header, &palette, &chunks.concat()]));
    }
    file
}

fn layer_with(flags: u16, kind: u16, level: u16, blend: u16, opacity: u16) -> Vec<u8> {
    let fields = words(&[0x2004, flags, kind, level, 0, 0, blend, opacity, 0]);
    sized(&[&fields, &text("ink"), &longs(&[0])])
}

fn layer() -> Vec<u8> {
    layer_with(VISIBLE, IMAGE, 0, 0, 255)
}

fn cel_with(layer: u16, x: i16, kind: u16, z_index: i16, content: &[u8]) -> Vec<u8> {
    let place = words(&[0x2005, layer, x as u16, 0]);
    sized(&[&place, &[255], &words(&[kind, z_index as u16]), &[0; 5], content])
}

fn line(signs: &str) -> Vec<u8> {
    [words(&[signs.len() as u16, 1]), packed(&indices(signs))].concat()
}

fn cel(layer: u16, x: i16, signs: &str) -> Vec<u8> {
    cel_with(layer, x, 2, 0, &line(signs))
}

/// Each has a name, its first and last frame, and a direction.
fn tags(tags: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let tags = tags.iter().map(|&(name, first, last, direction)| {
        [&words(&[first, last]), &[direction][..], &[0; 12], &text(name)].concat()
    });
    sized(&[&words(&[0x2018, tags.len() as u16]), &[0; 8], &tags.collect::<Vec<_>>().concat()])
}

fn convert(fields: &str, file: Vec<u8>) -> Result<Converted, String> {
    let fields = format!("files: [\"hero.aseprite\"], threshold: 128, {fields}");
    convert_files(&fields, &[file]).map_err(|error| error.to_string())
}

fn assert_shows(chunks: Vec<Vec<u8>>, expected: &str) {
    let set = convert("", file((expected.len() as u16, 1), &[chunks])).unwrap();
    assert_eq!(pictures(&set), [picture(expected)]);
}

fn tiled() -> Vec<Vec<u8>> {
    let pixels = packed(&indices("--#."));
    let fields = [longs(&[0, 2, 2]), words(&[2, 1]), vec![0; 16], text("")].concat();
    let set = sized(&[&words(&[0x2023]), &fields, &longs(&[pixels.len() as u32]), &pixels]);
    let masks = longs(&[0x1FFF_FFFF, 1 << 31, 1 << 30, 1 << 29]);
    let map = [words(&[3, 1, 32]), masks, vec![0; 10], packed(&longs(&[1, 0, 1 << 31 | 1]))];
    vec![set, layer_with(VISIBLE, TILES, 0, 0, 255), cel_with(0, 0, 3, 0, &map.concat())]
}

fn walk() -> Vec<u8> {
    let all = tags(&[("walk", 0, 2, 0), ("back", 1, 2, 1), ("wave hand", 0, 3, 2)]);
    let linked = cel_with(0, 0, 1, 0, &words(&[1]));
    let first = vec![layer(), all, cel(0, 0, "#")];
    file((3, 1), &[first, vec![cel(0, 1, "#")], vec![cel(0, 2, "#")], vec![linked]])
}

#[test]
fn layers_lie_over_each_other_and_are_clipped() {
    assert_shows(vec![layer(), layer(), cel(0, -1, "####"), cel(1, 1, "-.-##")], "##.-#");
    assert_shows(vec![layer(), layer(), cel_with(0, 0, 2, 1, &line("#-")), cel(1, 0, "..")], "#.");
}

#[test]
fn what_is_hidden_or_faint_does_not_show() {
    let inside = layer_with(VISIBLE, IMAGE, 1, 1, 255);
    let layers = [layer_with(0, GROUP, 0, 0, 255), inside, layer_with(VISIBLE, IMAGE, 0, 0, 100)];
    let reference = layer_with(VISIBLE | 64, IMAGE, 0, 0, 255);
    let cels = [cel(1, 0, "#"), cel(2, 1, "#"), cel(3, 2, "#"), cel(4, 3, "#")];
    assert_shows([&layers[..], &[reference, layer()], &cels].concat(), "---#");
}

#[test]
fn a_background_has_no_transparent_index() {
    assert_shows(vec![layer_with(VISIBLE | 8, IMAGE, 0, 0, 255), cel(0, 0, "-#")], ".#");
}

#[test]
fn tile_layers_are_drawn() {
    assert_shows(tiled(), "#.--.#");
}

#[test]
fn every_frame_is_an_image_and_every_tag_a_table() {
    let set = convert("", walk()).unwrap();
    assert_eq!(pictures(&set), ["#--", "-#-", "--#", "-#-"].map(picture));
    assert_eq!(set.warnings().count(), 0);
    let keep = "hero_walk hero_back hero_wave_hand hero_back_ms";
    let rig = Rig::new(&set.include("cast").unwrap(), keep);
    let table = |name: &str, count: i64| {
        let word = |index| rig.machine.read_word(rig.address(name) + 2 * index as u16);
        (0..count).map(word).collect::<Vec<_>>()
    };
    for (tag, frames) in
        [("walk", &[0, 1, 2][..]), ("back", &[2, 1]), ("wave_hand", &[0, 1, 2, 3, 2, 1])]
    {
        let expected = frames.iter().map(|frame| rig.address(&format!("hero_{frame}")));
        let count = rig.value(&format!("hero_{tag}_count"));
        assert_eq!(table(&format!("hero_{tag}"), count), expected.collect::<Vec<_>>());
    }
    assert_eq!(table("hero_back_ms", 2), [300, 200]);
}

#[test]
fn a_tag_lists_the_shifted_copies_of_each_frame() {
    let set = convert("preshift: 3", walk()).unwrap();
    assert_eq!(set.animations()[1].images, ["hero_2_x0", "hero_2_x3", "hero_1_x0", "hero_1_x3"]);
}

#[test]
fn a_grid_is_cut_from_the_first_frame() {
    let set = convert("cut: Grid(width: 1, height: 1)", walk()).unwrap();
    assert_eq!((pictures(&set), set.animations().len()), (vec![picture("#")], 0));
    assert!(set.warnings().next().unwrap().to_string().starts_with("only the first frame"));
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    let huge = cel_with(0, 0, 2, 0, &words(&[60_000, 60_000]));
    let group = layer_with(VISIBLE, GROUP, 0, 0, 100);
    let one = |chunks| file((1, 1), &[chunks]);
    for (file, message) in [
        (one(vec![layer_with(VISIBLE, IMAGE, 0, 1, 255), cel(0, 0, "#")]), "\"ink\" has a blend"),
        (one(vec![group, layer_with(VISIBLE, IMAGE, 1, 0, 255), cel(1, 0, "#")]), "not opaque"),
        (one(vec![cel(0, 0, "#")]), "damaged in a cel"),
        (one(vec![layer(); 257]), "more than 256 layers"),
        (one(vec![tags(&[("a", 0, 0, 0); 1025])]), "more than 1024 tags"),
        (one(vec![layer(), huge]), "past the limit of 67108864 pixels"),
        (file((4096, 4096), &[vec![], vec![]]), "past the limit of 16777216 pixels"),
        (file((1, 1), &vec![vec![]; 8193]), "more than 8192 frames"),
    ] {
        let error = convert("", file).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_damaged_file_gives_no_panic() {
    let mut rng = Rng::with_seed(85);
    for whole in [walk(), file((6, 1), &[tiled()])] {
        (0..whole.len()).for_each(|end| assert!(convert("", whole[..end].to_vec()).is_err()));
        for _ in 0..2000 {
            let mut file = whole.clone();
            file[rng.usize(128..whole.len())] = rng.u8(..);
            if let Ok(set) = convert("format: Bitmap", file) {
                assert!(set.images().all(|it| it.picture.height() == 1));
            }
        }
    }
}
