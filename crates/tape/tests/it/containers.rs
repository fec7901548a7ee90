use tape::{Content, Format, Header, Name, Numbered, Reading, Tape};

use crate::{header, noise, sample_tape};

#[test]
fn a_file_has_the_bytes_that_the_monitor_expects() {
    let mut tape = Tape::default();
    tape.push_file(header(12, "ab"), &[0xF0, 0x20, 1]);
    let ptp = tape.write(Format::Ptp).unwrap();
    assert_eq!(ptp[..50], [&[63, 0][..], &[0xFF; 16], &[0; 16], &[0x55; 16]].concat());
    assert_eq!(ptp[50..], *b"\x0C?\x34\x12\x02\x00AB      \xD6\x04\x00\xF0\x20\x01\x11");
}

#[test]
fn every_format_gives_the_tape_back() {
    for format in [Format::Ptp, Format::Pmd, Format::Wav] {
        let reading = Reading::new(&sample_tape().write(format).unwrap()).unwrap();
        assert_eq!(reading.format, format);
        assert_eq!((reading.tape, reading.damage), (sample_tape(), vec![]), "{format:?}");
    }
}

#[test]
fn the_signal_is_framed_manchester_code() {
    let tape = Tape { blocks: vec![vec![0b0000_0101]] };
    let signal = tape.signal();
    let start = (tape.block_times()[0].start * 2400.0) as usize;
    let halves: String = (start - 2..start + 22)
        .map(|at| {
            if signal.level(hardware::clocks((at as f64 + 0.5) / 2400.0)).unwrap() {
                '-'
            } else {
                '_'
            }
        })
        .collect();
    assert_eq!(halves, "_--__--__--_-_-_-_-__-_-");
    assert!(signal.clocks().abs_diff(hardware::clocks(tape.seconds())) <= 1);
    assert_eq!(signal.level(signal.clocks()), None);
}

#[test]
fn oddities_are_named_and_kept() {
    let file = |body: &[u8]| [Header { length: 2, ..header(0, "x") }.to_block(), body.to_vec()];
    let mut damaged = file(&[])[0].clone();
    damaged[50] ^= 1;
    let bodies = [&[1, 2, 3][..], &[1, 2, 4], &[1], &[1, 2, 3, 4, 5]];
    let mut blocks = bodies.map(file).concat();
    blocks.extend([damaged, file(&[])[0].clone()]);
    let tape = Tape { blocks };
    let flaws: Vec<_> =
        tape.items().into_iter().map(|item| item.flaw.unwrap_or_default()).collect();
    let expected = [
        "",
        "wrong sum: 04 for 03",
        "the body lacks 2 bytes",
        "2 bytes follow the sum",
        "a damaged header",
        "no body",
    ];
    assert_eq!(flaws, expected);
    assert_eq!(Tape::read(&tape.write(Format::Ptp).unwrap()).unwrap(), tape);
}

#[test]
fn numbered_blocks_are_recognised_and_checked() {
    let block = Numbered { number: 7, address: 0x4000, data: b"level", pause: 0.0 };
    let mut damaged = block.to_block();
    damaged.swap(17, 18);
    let tape = Tape { blocks: vec![[block.to_block(), damaged].concat()] };
    let items = tape.items();
    assert_eq!((&items[0].content, &items[0].flaw), (&Content::Numbered(block), &None));
    assert_eq!(items[1].flaw.as_deref(), Some("wrong check"));
}

#[test]
fn a_cut_file_names_its_block() {
    let ptp = sample_tape().write(Format::Ptp).unwrap();
    let error = Tape::read(&ptp[..300]).unwrap_err().to_string();
    assert_eq!(error, "block 3, at byte 240 of the PTP file, lacks its last 242 bytes");
    assert!(Tape::read(b"hello").unwrap_err().to_string().contains("no tape file or recording"));
}

#[test]
fn any_name_can_be_written_down_but_shows_as_plain_text() {
    let name = Name::try_from("\u{1B}[2J\u{E8}".to_owned()).unwrap();
    assert_eq!(Name::try_from(String::from(name)), Ok(name));
    assert_eq!(name.to_string(), "?[2J?");
    assert_eq!(Name::resembling("žába-game.2").to_string(), "__BA-GAM");
    assert!(Name::try_from("NINE LONG".to_owned()).is_err());
}

#[test]
fn mangled_files_never_panic() {
    let mut rng = fastrand::Rng::with_seed(3);
    let tape = Tape { blocks: vec![sample_tape().blocks[0].clone(), noise(4, 20)] };
    let mut read = 0;
    for format in [Format::Ptp, Format::Pmd, Format::Wav] {
        let whole = tape.write(format).unwrap();
        for _ in 0..200 {
            let mut file = whole[..rng.usize(1..=whole.len())].to_vec();
            let at = rng.usize(..file.len().min(80));
            file[at] = rng.u8(..);
            read += Reading::new(&file).map_or(0, |reading| reading.tape.items().len());
        }
    }
    assert!(read > 50);
}

#[test]
fn what_could_not_be_read_again_is_not_written() {
    let error = |blocks| Tape { blocks }.write(Format::Ptp).unwrap_err().to_string();
    assert!(error(vec![vec![], vec![1]]).contains("empty block"));
    assert!(error(vec![vec![1]; 10_001]).contains("10000 blocks"));
    assert!(error(vec![vec![1; 0xFFFF]; 32]).contains("2 MiB"));
}
