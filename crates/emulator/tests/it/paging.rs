use emulator::{Machine, Model};
use hardware::port;

fn reads_back(machine: &mut Machine, address: u16) -> bool {
    machine.write(address, 0x5A);
    machine.read(address) == 0x5A
}

#[test]
fn each_model_has_its_own_map() {
    let maps = ["rrrrrrrr----rrrr", "rrrrrrrr----rrrr", "rrrrrrrr-r-rrrrr", "rrrrrrrrrrrrrr--"];
    for (model, map) in Model::ALL.into_iter().zip(maps) {
        let mut machine = Machine::new(model);
        let mut page = |page: u16| if reads_back(&mut machine, page << 12) { 'r' } else { '-' };
        assert_eq!((0..16).map(&mut page).collect::<String>(), map, "{model}");
    }
}

#[test]
fn a_write_under_the_rom_shows_once_it_is_paged_out() {
    for model in Model::ALL {
        let (mut machine, address) = (Machine::new(model), model.rom().start as u16);
        machine.write(address, 0x5A);
        machine.output(port::SYSTEM_CONTROL, port::ALL_RAM);
        assert_eq!(machine.read(address) == 0x5A, model.has_all_ram());
        machine.output(port::SYSTEM_CONTROL, port::SHOW_ROM);
        assert_ne!(machine.read(address), 0x5A);
    }
}

#[test]
fn a_careless_beep_removes_only_the_rom_of_model_3() {
    for model in Model::ALL {
        let mut machine = Machine::new(model);
        machine.output(port::SYSTEM, port::SPEAKER);
        assert_eq!(reads_back(&mut machine, model.rom().start as u16), model == Model::Three);
    }
}
