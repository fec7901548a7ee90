use zx0::{Error, Format, SIZE_LIMIT, pack, unpack};

/// Data with runs, near and far copies, changed copies and noise.
fn sample(seed: u64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (length, top) = (rng.usize(1..2 << (seed % 12)), rng.u8(1..));
    let mut data = vec![rng.u8(..)];
    while data.len() < length {
        let offset = rng.usize(1..=data.len());
        let changes = rng.u8(..);
        for _ in 0..rng.usize(1..40) {
            let copied = data[data.len() - offset];
            data.push(if rng.u8(..) < changes { rng.u8(..=top) } else { copied });
        }
    }
    data
}

#[test]
fn seeded_data_comes_back_in_every_format() {
    for seed in 0..300 {
        let data = sample(seed);
        for format in Format::ALL {
            let packed = pack(&data, format).unwrap();
            assert_eq!(unpack(&packed.bytes, format).unwrap(), data, "seed {seed}");
        }
    }
}

#[test]
fn data_longer_than_the_longest_offset_comes_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    for period in [1, 3, 32_640, 32_641] {
        let unit: Vec<u8> = (0..period).map(|_| rng.u8(..)).collect();
        let data: Vec<u8> = unit.iter().copied().cycle().take(70_000).collect();
        let packed = pack(&data, Format::V2).unwrap().bytes;
        assert_eq!(packed.len() < 33_000, period <= 32_640);
        assert_eq!(unpack(&packed, Format::V2).unwrap(), data);
    }
}

/// Far more runs start here than are followed. The sizes are those of following them all.
#[test]
fn crowded_data_comes_back_and_loses_no_byte_to_the_sieve() {
    let mut rng = fastrand::Rng::with_seed(3);
    let rows = std::iter::repeat_with(|| vec![(rng.f64().powi(3) * 30.0) as u8; rng.usize(1..5)]);
    let map = Vec::from_iter(rows.flatten().take(12_000));
    let bits = Vec::from_iter((0..12_000).map(|_| rng.u8(..2)));
    let twice = [&bits[..], &bits].concat();
    let sizes = [map, bits, twice].map(|data| {
        let packed = pack(&data, Format::V2).unwrap().bytes;
        assert_eq!(unpack(&packed, Format::V2).unwrap(), data);
        packed.len()
    });
    assert_eq!(sizes, [5051, 2404, 2410]);
}

#[test]
fn damaged_streams_are_errors_or_data_but_never_a_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    for seed in 0..200 {
        let mut stream = pack(&sample(seed), Format::V2).unwrap().bytes;
        assert_eq!(unpack(&stream[..rng.usize(..stream.len())], Format::V2), Err(Error::Truncated));
        let at = rng.usize(..stream.len());
        stream[at] = rng.u8(..);
        for format in Format::ALL {
            assert!(unpack(&stream, format).unwrap_or_default().len() <= SIZE_LIMIT);
        }
    }
}

#[test]
fn limits_are_named() {
    assert_eq!(pack(&[], Format::V2), Err(Error::Empty));
    assert_eq!(pack(&vec![0; SIZE_LIMIT + 1], Format::V2), Err(Error::TooLarge));
    assert_eq!(unpack(&[0; 100], Format::V2), Err(Error::TooLarge));
    // With the last digit of its repeat set, the final literal lies past the limit.
    let full = [vec![0; SIZE_LIMIT - 1], vec![1]].concat();
    let mut stream = pack(&full, Format::V2).unwrap().bytes;
    assert_eq!(unpack(&stream, Format::V2), Ok(full));
    stream[5] |= 1;
    assert_eq!(unpack(&stream, Format::V2), Err(Error::TooLarge));
    let padded = [pack(b"abc", Format::V2).unwrap().bytes, vec![0; 2]].concat();
    assert_eq!(unpack(&padded, Format::V2), Err(Error::Trailing { count: 2 }));
}
