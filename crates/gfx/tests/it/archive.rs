use fastrand::Rng;
use gfx::{Converted, DecodeError};

use crate::art::{animation, convert, picture};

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
fn damage_is_refused_or_decodes_to_something() {
    let rng = &mut Rng::with_seed(1);
    let frames = animation(rng, 14, 20, 5);
    for fields in ["outline: true", "book: Fitted"] {
        let file = convert(fields, &frames).unwrap().to_file().unwrap();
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
