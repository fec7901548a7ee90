use itertools::Itertools;

use crate::rig::Rig;

fn rig() -> Rig {
    Rig::new(" include \"lib/random.asm\"", "random_seed random_below")
}

fn draw(rig: &mut Rig, routine: &str, limit: u16, count: usize) -> Vec<u8> {
    let next = |_| {
        rig.call(routine, 0, [limit, 1, 0]);
        assert_eq!((rig.pairs()[0] & 0xFF, rig.pairs()[1]), (limit, 1));
        rig.a()
    };
    (0..count).map(next).collect()
}

#[test]
fn no_pair_of_bytes_comes_twice_in_a_period() {
    let mut rig = rig();
    assert_eq!(rig.call("random_byte", 0, [0; 3]), 96);
    assert!(draw(&mut rig, "random_byte", 0, 65536).windows(2).all_unique());
}

#[test]
fn any_seed_starts_a_sequence_of_its_own() {
    let sequences = [0, 2, 0xFFFF, 2].map(|seed| {
        let mut rig = rig();
        rig.call("random_seed", 0, [0, 0, seed]);
        draw(&mut rig, "random_byte", 0, 32)
    });
    assert_eq!(sequences.iter().unique().count(), 3);
    assert!(sequences[0].iter().unique().count() > 20);
}

#[test]
fn numbers_below_a_limit_are_evenly_spread() {
    for limit in [1, 2, 6, 129, 255] {
        let counts =
            draw(&mut rig(), "random_below", limit, 200 * usize::from(limit)).into_iter().counts();
        assert_eq!(counts.keys().copied().sorted().collect_vec(), (0..limit as u8).collect_vec());
        assert!(counts.values().all(|count| (150..250).contains(count)), "{limit}: {counts:?}");
    }
}
