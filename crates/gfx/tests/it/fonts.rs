//! Fonts from pictures, as the library prints them.

use fastrand::Rng;
use gfx::{Picture, Pixel, Rect};
use hardware::screen;

use crate::art::{convert, convert_files, noise, painting, picture, refusal};
use crate::rig::{Rig, at};

const CHARSET: &str = "CAB?č♥Яx";

fn font(size: (usize, usize), charset: &str) -> String {
    format!(
        "format: Bitmap, cut: Grid(width: {}, height: {}), charset: {charset:?}",
        size.0, size.1
    )
}

fn ran(include: &str, head: &str, code: &str) -> Rig {
    let source =
        format!("{include}\n{head}\n include \"lib/text.asm\"\n section test\nrun: {code}\n ret");
    let mut rig = Rig::new(&source, "run");
    rig.call("run", 0, [0; 3]);
    rig
}

fn on_screen(rig: &Rig, (left, top): (usize, usize), (width, height): (usize, usize)) -> Picture {
    let is_lit = |x, y| rig.machine.screen().is_lit(left + x, top + y);
    Picture::from_fn(width, height, |x, y| if is_lit(x, y) { Pixel::Lit } else { Pixel::Unlit })
}

#[test]
fn a_font_of_any_size_prints_its_own_glyphs() {
    let mut rng = Rng::with_seed(85);
    for size @ (width, height) in [(6, 8), (5, 7), (12, 16), (16, 11), (24, 32)] {
        let sheet = noise(&mut rng, 4 * width, 2 * height, &[Pixel::Lit, Pixel::Unlit]);
        let set = convert(&font(size, CHARSET), std::slice::from_ref(&sheet)).unwrap();
        let code = "lxi d, big\n call text_use_font\n text_at 0, 0, \"ABC♥Яč\\nbČXZß \"";
        let rig = ran(&set.include("big").unwrap(), "", code);
        let step = width.next_multiple_of(6);
        for (line, text) in ["ABC♥Яč", "Bčx??"].into_iter().enumerate() {
            for (column, character) in text.chars().enumerate() {
                let index = CHARSET.chars().position(|it| it == character).unwrap();
                let (x, y) = (index % 4 * width, index / 4 * height);
                let shown = on_screen(&rig, (column * step, line * (height + 2)), size);
                assert_eq!(shown, sheet.crop(Rect { x, y, width, height }), "{size:?} {character}");
            }
        }
        let space = on_screen(&rig, (5 * step, height + 2), size);
        assert_eq!(space, Picture::filled(width, height, Pixel::Unlit));
        assert_eq!(rig.pairs()[2], screen::address(step, height + 2));
    }
}

fn wide() -> String {
    convert(&font((12, 1), "A"), &[picture("#..........#")]).unwrap().include("wide").unwrap()
}

#[test]
fn a_program_switches_between_its_font_and_the_librarys() {
    let code =
        "text_centred 0, \"Až\"\n lxi d, wide\n call text_use_font\n text_centred 10, \"AAA\"
        push h\n lxi d, font\n call text_use_font\n text_centred 20, \"Až\"\n pop h";
    let (rig, plain) = (ran(&wide(), "", code), ran("", "", "text_centred 0, \"Až\""));
    assert_eq!(rig.pairs()[2], screen::address(27, 10));
    assert_eq!(on_screen(&rig, (126, 10), (12, 1)), picture("#..........#"));
    for line in [0, 20] {
        assert_eq!(on_screen(&rig, (138, line), (12, 8)), on_screen(&plain, (138, 0), (12, 8)));
    }
}

#[test]
fn a_program_that_starts_with_its_own_font_does_without_the_librarys() {
    let rig = ran(&wide(), "TEXT_FONT equ wide", "text_at 0, 0, \"a\"");
    assert_eq!(on_screen(&rig, (0, 0), (12, 1)), picture("#..........#"));
    assert!(rig.program().sections.iter().all(|it| !it.name.starts_with("lib.text.font")));
}

#[test]
fn glyphs_keep_their_colours() {
    let fields = "format: ColorAce, cut: Grid(width: 1, height: 2), charset: \"RW\"";
    let sheet = painting(&[[0xFF00_00FF, 0xFFFF_FFFF]; 2]);
    let include = convert_files(fields, &[sheet]).unwrap().include("bright").unwrap();
    let video = ran(&include, "TEXT_FONT equ bright", "text_at 0, 0, \"WR\"").video();
    assert_eq!([at(0, 0), at(0, 1), at(1, 0), at(1, 1)].map(|it| video[it]), [1, 0xC1, 0x41, 0x41]);
}

#[test]
fn line_breaks_and_spaces_lay_a_charset_out() {
    let sheet = [picture("#.# #.-")];
    let include = |charset| convert(&font((1, 1), charset), &sheet).unwrap().include("a").unwrap();
    assert_eq!(include("A B\r\nC  "), include("A BC"));
}

#[test]
fn a_charset_that_does_not_fit_its_sheet_is_refused() {
    for (fields, message) in [
        (font((1, 1), "A"), "has 1 characters, but 2 glyphs are drawn"),
        (font((1, 1), "ABCD"), "has 4 characters, but 2 glyphs are drawn"),
        (font((1, 1), "AA"), "has 'A' twice"),
        (font((1, 1), "A\t"), "cannot have '\\t'"),
        ("format: Bitmap, charset: \"A\"".to_owned(), "a font needs a `cut` that is a `Grid`"),
        ("charset: \"A\"".to_owned(), "`charset` does not apply to the format Sprites"),
    ] {
        let error = refusal(&fields, &[picture("##.")]);
        assert!(error.contains(message), "{error}");
    }
    let lit = |width, height| [Picture::filled(width, height, Pixel::Lit)];
    assert!(refusal(&font((25, 1), "A"), &lit(25, 1)).contains("at most 24 x 32"));
    let many = String::from_iter(('\u{4E00}'..).take(254));
    assert!(refusal(&font((1, 1), &many), &lit(254, 1)).contains("more than 254 characters"));
}

#[test]
fn what_lies_off_the_screen_is_left_out() {
    let tall = [Picture::filled(18, 32, Pixel::Lit)];
    let include = convert(&font((18, 32), "A"), &tall).unwrap().include("tall").unwrap();
    let memory = |text: &str| {
        let rig = ran(&include, "TEXT_FONT equ tall", &format!("text_at 40, 236, \"{text}\""));
        let program = rig.program();
        let end = program.sections.iter().map(|it| usize::from(it.address) + it.size).max();
        (rig.machine.ram()[end.unwrap() + 8..0x7000].to_vec(), rig.video())
    };
    let ((low, video), (low_before, mut wanted)) = (memory("AAAAAAAA\\nA"), memory("        \\n "));
    itertools::iproduct!(40..48, 236..256).for_each(|(x, y)| wanted[at(x, y)] = 0x3F);
    assert!(low == low_before && video == wanted);
    let rig = ran(&include, "TEXT_FONT equ tall", "text_at 40, 236, \"AAAAAAAA\"");
    assert_eq!(rig.pairs()[2], hardware::screen::address(48, 236));
    let (start, bytes) = rig.program().runs().next().unwrap();
    let changed = bytes.iter().zip(&rig.machine.ram()[start.into()..]).filter(|(a, b)| a != b);
    assert!(changed.count() <= 2, "only the routine's own operands may change");
}
