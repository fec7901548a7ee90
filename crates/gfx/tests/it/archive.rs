use fastrand::Rng;
use gfx::{Converted, DecodeError};

use crate::art::{animation, convert, decoded, figures, picture};

#[test]
fn a_foreign_file_is_told_from_a_damaged_one() {
    let error = Converted::from_file(&picture("#").to_png()).unwrap_err();
    assert!(matches!(error, DecodeError::Foreign));
    let file = convert("", &[picture("#.#")]).unwrap().to_file().unwrap();
    for length in 2..file.len() {
        let error = Converted::from_file(&file[..length]).unwrap_err();
        assert!(matches!(error, DecodeError::Damaged(_)), "{length}");
    }
}

#[test]
fn background_images_come_back_and_keep_to_a_budget() {
    let frames = animation(&mut Rng::with_seed(2), 23, 60, 6);
    let smallest = convert("format: Background", &frames).unwrap();
    assert_eq!(decoded(&smallest), frames);
    let budget = smallest.size() + 100;
    let fields = format!(r#"format: Background, budget: {budget}, weights: {{"a2": 50}}"#);
    let faster = convert(&fields, &frames).unwrap();
    assert_eq!(decoded(&faster), frames);
    assert!((smallest.size() + 1..=budget).contains(&faster.size()));
}

#[test]
fn damage_is_refused_or_decodes_to_something() {
    let rng = &mut Rng::with_seed(1);
    let frames = animation(rng, 14, 20, 5);
    let mixed = [figures(rng, 14, 20, 3), frames[..2].to_vec()].concat();
    for (fields, frames) in [
        ("outline: true", &frames[..]),
        ("book: Fitted", &frames),
        ("format: Background", &frames),
        ("format: Compact", &mixed),
    ] {
        let file = convert(fields, frames).unwrap().to_file().unwrap();
        let is_refused = |_: &_| {
            let mut file = file.clone();
            for _ in 0..rng.usize(1..4) {
                let place = rng.usize(..file.len());
                file[place] = rng.u8(..);
            }
            Converted::from_file(&file).is_err()
        };
        assert!((0..1500).filter(is_refused).count() > 100);
    }
}

#[test]
fn a_background_frame_larger_than_the_format_holds_is_refused_before_drawing() {
    let file = convert("format: Background", &[picture("#")]).unwrap().to_file().unwrap();
    let images = &file[..usize::from(file[4])];
    let with_height = |height| {
        let frames = zx0::pack(&[1, 0, height, 0, 0, 0, 0, 0], zx0::Format::V2).unwrap();
        Converted::from_file(&[images, &frames.bytes].concat()).map_err(|it| it.to_string())
    };
    assert!(with_height(64).is_ok());
    assert_eq!(with_height(65).unwrap_err(), "the file is damaged in its table of frames");
}
