use hardware::Model;
use tape::{Snapshot, SnapshotError};

use crate::noise;

fn sample(model: Model) -> Snapshot {
    let ram = [noise(1, 0x4000), vec![7; 0x4000], vec![0; 0x4000], noise(2, 0x4000)].concat();
    let registers = [1, 2, 3, 4, 0x1234, 0x7FFD];
    let rom = if model == Model::Three { noise(3, 0x2000) } else { Vec::new() };
    Snapshot { model, interrupts: true, registers, system_ports: [0x8A, 0x10, 3], rom, ram }
}

#[test]
fn a_snapshot_comes_back() {
    for model in Model::ALL {
        assert_eq!(Snapshot::read(&sample(model).write()), Ok(sample(model)));
    }
}

#[test]
fn the_header_is_laid_out_as_documented() {
    let file = sample(Model::Two).write();
    assert_eq!(file[..8], *b"PSN\x01\x38\x00\x01\x01");
    assert_eq!(
        file[16..33],
        [0x34, 0x12, 0xFD, 0x7F, 0, 0, 0, 0x40, 1, 0, 0, 0, 0, 0x40, 0x8A, 0x10, 3]
    );
}

#[test]
fn packed_banks_are_read_and_must_have_the_right_size() {
    let mut file = sample(Model::One).write()[..56].to_vec();
    let bank = [[0x7F, 9].repeat(126), vec![0x83, 1, 2, 3, 4]].concat();
    file[22..30].copy_from_slice(&[1, 1, 0, 0, 0, 0, 0, 0]);
    file.extend(bank);
    assert_eq!(Snapshot::read(&file).unwrap().ram[0x3FFB..0x4001], [9, 1, 2, 3, 4, 0]);
    file[56] = 0x7E;
    assert_eq!(Snapshot::read(&file), Err(SnapshotError::Bank(0)));
}

#[test]
fn a_packed_rom_is_read() {
    let mut file = sample(Model::One).write();
    file[20] = 4;
    file.splice(56..56, [0x80, 0xC3, 0x01, 9]);
    let snapshot = Snapshot { rom: vec![0xC3, 9, 9, 9, 9], ..sample(Model::One) };
    assert_eq!(Snapshot::read(&file), Ok(snapshot));
    assert_eq!(Snapshot::read(&file[..58]), Err(SnapshotError::Rom));
}
