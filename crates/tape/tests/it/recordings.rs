//! Recordings through a simulated cassette recorder.

use std::f64::consts::TAU;
use std::io::Cursor;
use std::ops::Range;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use tape::{Reading, Sound, Tape};

use crate::sample_tape;

#[derive(Clone, Debug)]
struct Recorder {
    rate: u32,
    bits: u16,
    float: bool,
    /// The gain of each channel.
    channels: Vec<f64>,
    speed: f64,
    /// Slow and fast changes of speed, as a part of it.
    wow: f64,
    /// The corners of the pass band, in Hz.
    band: Range<f64>,
    /// Hiss and hum, as parts of the signal's amplitude.
    hiss: f64,
    hum: f64,
    /// How deep the loudness dips, three times a second.
    fading: f64,
    /// Seconds of the tape in which the signal is gone.
    dropouts: Vec<Range<f64>>,
}

const CLEAN: Recorder = Recorder {
    rate: 44_100,
    bits: 16,
    float: false,
    channels: Vec::new(),
    speed: 1.0,
    wow: 0.0,
    band: 20.0..15_000.0,
    hiss: 0.0,
    hum: 0.0,
    fading: 0.0,
    dropouts: Vec::new(),
};

impl Recorder {
    /// Has a second of no signal at each end.
    fn record(&self, tape: &Tape) -> Vec<u8> {
        let channels = if self.channels.is_empty() { &[1.0][..] } else { &self.channels };
        let spec = WavSpec {
            channels: channels.len() as u16,
            sample_rate: self.rate,
            bits_per_sample: self.bits,
            sample_format: if self.float { SampleFormat::Float } else { SampleFormat::Int },
        };
        let mut file = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        let mut rng = fastrand::Rng::with_seed(self.rate.into());
        for (index, level) in self.levels(tape).into_iter().enumerate() {
            let hum = self.hum * (TAU * 50.0 * index as f64 / f64::from(self.rate)).sin();
            for gain in channels {
                let hiss = self.hiss * 2.0 * (rng.f64() + rng.f64() + rng.f64() - 1.5);
                let sample = (0.3 * (gain * level + hiss + hum)).clamp(-0.99, 0.99);
                if self.float {
                    writer.write_sample(sample as f32).unwrap();
                } else {
                    writer
                        .write_sample((sample * 2f64.powi(i32::from(self.bits) - 1)) as i32)
                        .unwrap();
                }
            }
        }
        writer.finalize().unwrap();
        file.into_inner()
    }

    fn levels(&self, tape: &Tape) -> Vec<f64> {
        const FINE: usize = 4;
        let (signal, end) = (tape.signal(), tape.seconds() + 1.0);
        let step = 1.0 / f64::from(self.rate) / FINE as f64;
        let [high_pass, low_pass] =
            [self.band.start, self.band.end].map(|hz| 1.0 - (-TAU * hz * step).exp());
        let (mut at, mut smooth, mut offset) = (-1.0, 0.0, 0.0);
        let mut levels = Vec::new();
        while at < end {
            let wave = |hz: f64| (TAU * hz * at).sin();
            let speed = self.speed * (1.0 + self.wow * (wave(0.7) + wave(11.0) / 4.0));
            let gone = at < 0.0 || self.dropouts.iter().any(|dropout| dropout.contains(&at));
            let gain = if gone { 0.0 } else { 1.0 - self.fading * (1.0 + wave(3.0)) / 2.0 };
            for _ in 0..FINE {
                let level = signal.level(hardware::clocks(at));
                smooth +=
                    low_pass * (level.map_or(0.0, |high| if high { gain } else { -gain }) - smooth);
                offset += high_pass * (smooth - offset);
                at += step * speed;
            }
            levels.push(smooth - offset);
        }
        levels
    }
}

fn check_exact(recorder: Recorder) {
    let reading = Reading::new(&recorder.record(&sample_tape())).unwrap();
    assert_eq!(reading.damage, [], "{recorder:?}");
    assert_eq!(reading.tape, sample_tape(), "{recorder:?}");
}

#[test]
fn usual_rates_and_depths_are_read() {
    for (rate, bits) in
        [(7200, 16), (8000, 8), (11_025, 8), (22_050, 16), (48_000, 24), (96_000, 32)]
    {
        check_exact(Recorder { rate, bits, ..CLEAN });
    }
    check_exact(Recorder { bits: 32, float: true, ..CLEAN });
}

#[test]
fn polarity_loudness_and_channel_do_not_matter() {
    for channels in [vec![-1.0], vec![0.01], vec![20.0], vec![1.0, -1.0], vec![0.0, 1.0]] {
        check_exact(Recorder { channels, hiss: 0.001, ..CLEAN });
    }
}

#[test]
fn a_worn_cassette_is_read_at_any_speed() {
    for speed in [0.8, 0.93, 1.0, 1.12, 1.3] {
        check_exact(Recorder {
            speed,
            wow: 0.03,
            band: 200.0..2500.0,
            hiss: 0.2,
            hum: 0.3,
            fading: 0.4,
            ..CLEAN
        });
    }
    check_exact(Recorder { speed: 2.0, hiss: 0.1, ..CLEAN });
}

#[test]
fn a_recorder_with_no_bass_is_read() {
    for corner in [1000.0, 2000.0, 4000.0] {
        check_exact(Recorder { band: corner..8000.0, hiss: 0.01, ..CLEAN });
    }
}

#[test]
fn a_dropout_is_named_by_block_and_time() {
    let tape = sample_tape();
    for (length, hiss) in [(0.004, 0.0), (0.05, 0.1), (0.6, 0.05)] {
        let start = tape.block_times()[2].start + 1.003;
        let dropouts = Vec::from_iter(Some(start..start + length));
        let file = Recorder { dropouts, hiss, ..CLEAN }.record(&tape);
        let reading = Reading::new(&file).unwrap();
        let [damage] = &reading.damage[..] else { panic!("{:?}", reading.damage) };
        assert!(damage.block == 2 && (108..=109).contains(&damage.bytes.start));
        assert!((damage.seconds - 1.0 - start).abs() < 0.02);
        assert_eq!(reading.tape.blocks[2][..109], tape.blocks[2][..109]);
        assert!(reading.tape.blocks[2].ends_with(&tape.blocks[2][200..]));
        assert_eq!(reading.tape.blocks[3..], tape.blocks[3..]);
        assert!(
            Tape::read(&file).unwrap_err().to_string().starts_with("block 3 is damaged at 0:07.")
        );
    }
}

#[test]
fn silence_between_blocks_is_no_damage() {
    let times = sample_tape().block_times();
    for (after, hiss) in [(0.0, 0.0), (0.005, 0.1), (0.1, 0.1)] {
        let dropouts = times.windows(2).map(|it| it[0].end + after..it[1].start - 0.1).collect();
        check_exact(Recorder { dropouts, hiss, ..CLEAN });
    }
}

#[test]
fn a_wrong_byte_is_never_passed_as_sound() {
    let tape = sample_tape();
    let mut rng = fastrand::Rng::with_seed(5);
    for round in 0..40 {
        let block = &tape.block_times()[2];
        let start = match round % 3 {
            0 => block.start + 0.1 * rng.f64() - 0.05,
            1 => block.end - 0.1 * rng.f64(),
            _ => block.start + 2.0 * rng.f64(),
        };
        let dropouts = Vec::from_iter(Some(start..start + 0.1 * rng.f64().powi(2)));
        let recorder = Recorder { rate: 22_050, hiss: 0.05, dropouts, ..CLEAN };
        let reading = Reading::new(&recorder.record(&tape)).unwrap();
        assert!(reading.tape == tape || !reading.damage.is_empty(), "{recorder:?}");
    }
}

#[test]
fn our_own_files_are_valid_at_every_rate() {
    let tape = sample_tape();
    for (rate, inverted) in [(48_000, false), (44_100, true), (22_050, false)] {
        let file = tape.to_wav(Sound { rate, inverted }).unwrap();
        let mut reader = WavReader::new(&file[..]).unwrap();
        assert!((f64::from(reader.duration()) - tape.seconds() * f64::from(rate)).abs() <= 1.0);
        assert_eq!(reader.samples::<i8>().next().unwrap().unwrap() > 0, inverted);
        assert_eq!(Tape::read(&file).unwrap(), tape);
    }
}

#[test]
fn headers_as_recorders_leave_them_are_read() {
    const SOUND: usize = 44;
    let (tape, good) = (sample_tape(), sample_tape().to_wav(Sound::default()).unwrap());
    let patched = |fields: &[(usize, u32)]| {
        let mut file = good.clone();
        for &(at, value) in fields {
            file[at..at + 4].copy_from_slice(&value.to_le_bytes());
        }
        file
    };
    let with_chunk = |chunk: &[u8]| [&good[..SOUND - 8], chunk, &good[SOUND - 8..]].concat();
    for (what, file) in [
        ("written to a pipe", patched(&[(4, u32::MAX), (SOUND - 4, u32::MAX)])),
        ("never closed", patched(&[(4, 0), (SOUND - 4, 0)])),
        ("cut short", patched(&[(4, 1 << 30), (SOUND - 4, (1 << 30) - 36)])),
        ("a wrong byte rate", patched(&[(28, 1)])),
        ("a chunk of odd length", with_chunk(b"note\x03\0\0\0abc\0")),
        ("the same with no padding", with_chunk(b"note\x03\0\0\0abc")),
        ("a title of odd length", with_chunk(b"LIST\x0F\0\0\0INFOIART\x03\0\0\0me\0\0")),
    ] {
        assert_eq!(Tape::read(&file).expect(what), tape, "{what}");
    }
    assert!(Tape::read(&patched(&[(24, 0)])).is_err(), "a rate of 0");
    (1..SOUND).for_each(|length| assert!(Tape::read(&good[..length]).is_err()));
}

/// SoX made these from the WAV file of [`short_tape`].
const FLAC: &[u8] = include_bytes!("../recordings/short.flac");
const MP3: &[u8] = include_bytes!("../recordings/short.mp3");

fn short_tape() -> Tape {
    Tape { blocks: vec![Vec::from_iter(1..=100)] }
}

#[test]
fn flac_and_mp3_are_read() {
    let tagged = [b"ID3\x03\0\0\0\0\0\x10", &[0; 16][..], MP3].concat();
    for file in [FLAC, MP3, &tagged] {
        assert_eq!(Tape::read(file).unwrap(), short_tape());
    }
}

#[test]
fn a_damaged_flac_frame_is_a_dropout() {
    let mut file = FLAC.to_vec();
    file[FLAC.len() * 2 / 3] ^= 0x10;
    let reading = Reading::new(&file).unwrap();
    assert_eq!((reading.damage.len(), reading.tape.blocks[0].len()), (1, 100));
}

#[test]
fn other_sound_is_not_taken_for_a_tape_file_nor_the_reverse() {
    let message =
        |start: &[u8]| Tape::read(&[start, &[7; 40_000]].concat()).unwrap_err().to_string();
    assert_eq!(message(b"OggS"), "a recording in the Ogg format cannot be read");
    assert!(message(b"fLaC").starts_with("cannot read the recording"));
    let tape = Tape { blocks: vec![vec![0x90; 0xFBFF]] };
    assert_eq!(Tape::read(&tape.write(tape::Format::Ptp).unwrap()).unwrap(), tape);
}
