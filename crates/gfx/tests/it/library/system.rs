use emulator::Machine;
use hardware::{Model, screen};

use crate::rig::Rig;

fn rig(model: Model) -> Rig {
    let keep = "system_init system_model system_wait";
    Rig::on(Machine::new(model), " include \"lib/system.asm\"", keep)
}

fn reads_ram(rig: &Rig, address: u16) -> bool {
    (address..address + 16).all(|it| rig.machine.read(it) == rig.machine.ram()[usize::from(it)])
}

#[test]
fn start_up_makes_the_whole_screen_readable() {
    for model in Model::ALL {
        let (mut rig, low) = (rig(model), screen::address(0, 200));
        rig.call("system_init", 0, [1, 2, 3]);
        assert!(reads_ram(&rig, low) && rig.pairs() == [1, 2, 3]);
        rig.call("system_show_rom", 0, [0; 3]);
        assert_eq!(reads_ram(&rig, low), model != Model::Three);
    }
}

#[test]
fn each_model_is_recognised_with_its_rom_shown_or_hidden() {
    for model in Model::ALL {
        let mut rig = rig(model);
        for hidden in [false, true] {
            let before = rig.machine.ram()[0x8000..].to_vec();
            rig.call("system_model", 0, [0; 3]);
            assert_eq!(i64::from(rig.a()), rig.value(&format!("MODEL_{model}").to_uppercase()));
            let changed = (0x8000..).zip(before).filter(|&(at, old)| rig.machine.ram()[at] != old);
            assert!(
                changed
                    .into_iter()
                    .all(|(at, _)| at.abs_diff(rig.machine.registers.sp.into()) <= 2)
            );
            if model.has_all_ram() {
                assert_eq!(reads_ram(&rig, model.rom().start as u16), hidden);
            }
            rig.call("system_init", 0, [0; 3]);
        }
    }
}

#[test]
fn waiting_is_exact() {
    assert_eq!(rig(Model::Two).call("system_wait", 0, [300, 0, 0]), 2048 * 300 + 12);
}
