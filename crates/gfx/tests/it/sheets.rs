//! Cutting, shaping and naming images.

use gfx::{Converted, Picture, Pixel};

use crate::art::{convert, convert_files, decoded, picture, pictures, refusal};
use crate::rig::Rig;

fn names(set: &Converted) -> Vec<&str> {
    set.images().map(|image| image.name).collect()
}

#[test]
fn a_grid_is_cut_in_reading_order_up_to_the_last_tile_in_use() {
    let sheet = [picture("#.--.# ..#---  ------")];
    let set = convert("cut: Grid(width: 2, height: 1)", &sheet).unwrap();
    assert_eq!(names(&set), ["a0_0", "a0_1", "a0_2", "a0_3", "a0_4"]);
    assert_eq!(decoded(&set), ["#.", "--", ".#", "..", "#-"].map(picture));
    let set = convert(r#"cut: Grid(width: 3, height: 3, names: ["one"])"#, &sheet).unwrap();
    assert_eq!(names(&set), ["one"]);
}

#[test]
fn each_file_may_have_its_own_rectangles() {
    let cuts = r#"cuts: {"a1.png": Rectangles({"eye": (x: 1, y: 1, width: 2, height: 1)})}"#;
    let set = convert(cuts, &[picture("#"), picture("... .#-")]).unwrap();
    assert_eq!(names(&set), ["a0", "eye"]);
    assert_eq!(decoded(&set), ["#", "#-"].map(picture));
}

#[test]
fn mistakes_are_named() {
    for (fields, message) in [
        ("cut: Grid(width: 2, height: 1)", "a0.png: tiles of 2 x 1 do not divide a sheet of 3 x 1"),
        ("cut: Grid(width: 0, height: 1)", "a0.png: tiles of 0 x 1 do not divide a sheet of 3 x 1"),
        (
            r#"cut: Rectangles({"x": (x: 2, y: 0, width: 2, height: 1)})"#,
            "a0.png: rectangle `x` reaches past the sheet of 3 x 1",
        ),
        (r#"cuts: {"b.png": Whole}"#, "`cuts` names `b.png`, which is not in the set"),
        ("cut: Rectangles({})", "there are no images to convert"),
        ("preshift: 4", "`preshift` is a step of 1, 2 or 3 pixels, not 4"),
        ("format: Rgb, outline: true", "`outline` does not apply to the format Rgb"),
    ] {
        assert_eq!(refusal(fields, &[picture("#.#")]), message);
    }
}

#[test]
fn a_grid_of_countless_tiles_is_refused_before_it_is_cut() {
    let sheet = Picture::filled(100, 100, Pixel::Lit);
    let message = refusal("cut: Grid(width: 1, height: 1)", &[sheet]);
    assert_eq!(message, "a0.png: the set has more than 8192 images");
}

#[test]
fn an_outline_goes_round_corners_and_past_the_edges() {
    let set = convert("outline: true", &[picture("#--- ---.")]).unwrap();
    assert_eq!(decoded(&set), [picture("...--- .#.--- ...-.- ------")]);
}

#[test]
fn trimming_keeps_the_origin() {
    let set = convert("trim: true, origin: BottomCentre", &[picture("-------- -#.----- --------")]);
    let rig = Rig::new(&set.unwrap().include("set").unwrap(), "set_table");
    let values =
        ["width", "height", "columns", "left", "top"].map(|it| rig.value(&format!("a0_{it}")));
    assert_eq!(values, [2, 1, 1, -3, -2]);
}

#[test]
fn preshifted_frames_move_right_step_by_step() {
    let set = convert("preshift: 2", &[picture("#.")]).unwrap();
    assert_eq!(names(&set), ["a0_x0", "a0_x2", "a0_x4"]);
    assert_eq!(decoded(&set), ["#.", "--#.", "----#."].map(picture));
}

#[test]
fn any_file_name_becomes_a_plain_symbol() {
    let files = r#"files: ["art/kůň.png", "1 up.png", "x\n org 5 ;\".png", "h.png", "nop.png"]"#;
    let set = convert(files, &vec![picture("#"); 5]).unwrap();
    let rig = Rig::new(&set.include("my set").unwrap(), "my_set_table");
    assert_eq!(rig.value("my_set_count"), 5);
    for (index, name) in (0..).zip(["kůň", "_1_up", "x__org_5___", "h", "nop"]) {
        let entry = rig.machine.read_word(rig.address("my_set_table") + 2 * index);
        assert_eq!(entry, rig.address(name));
    }
}

#[test]
fn names_that_become_one_symbol_are_refused() {
    let set = convert(r#"files: ["a-b.png", "a b.png"]"#, &vec![picture("#"); 2]).unwrap();
    assert_eq!(
        set.include("set").unwrap_err().to_string(),
        r#"the width of "a-b" and the width of "a b" would both be the symbol `a_b_width`"#
    );
}

#[test]
fn an_animation_gives_its_frames() {
    let frames = ["#..", ".#.", "..#"].map(picture);
    let mut file = Vec::new();
    let images =
        frames.iter().map(|it| image::load_from_memory(&it.to_png()).unwrap().into_rgba8());
    image::codecs::gif::GifEncoder::new(&mut file)
        .encode_frames(images.map(image::Frame::new))
        .unwrap();
    let files = [file];
    let all = convert_files("cut: Frames", &files).unwrap();
    assert_eq!((pictures(&all), all.warnings().count()), (frames.to_vec(), 0));
    assert_eq!(all.images().last().unwrap().name, "a0_2");
    let first = convert_files("", &files).unwrap();
    assert_eq!(pictures(&first), frames[..1]);
    assert!(
        first.warnings().next().unwrap().to_string().starts_with("only the first frame of a0.png")
    );
}
