//! MEGA ROM modules.

use emulator::{Machine, Model};
use hardware::MODULE_SIZE;
use runner::{Medium, Session};
use tape::{Output, Refusal};

use crate::customer::{CUSTOMER, Customer};
use crate::sample;

fn started(model: Model, module: Vec<u8>) -> Machine {
    let machine = runner::scramble(Machine::new(model), 1);
    Session::new(machine, &Medium::MegaModule(module)).unwrap().machine
}

#[test]
fn the_program_loads_its_blocks_on_every_model_with_nobody_to_ask() {
    let for_all = Model::ALL.map(|model| (model, &[][..]));
    let for_one = Model::ALL.chunks(1).map(|models| (models[0], models));
    for (model, models) in for_all.into_iter().chain(for_one) {
        let mut machine =
            started(model, CUSTOMER.publish(models, Output::MegaModule).unwrap().bytes);
        assert!(CUSTOMER.finishes(&mut machine, 1.0), "model {model} of {models:?}");
        assert_eq!(CUSTOMER.byte(&machine, "tape_is_manual"), 0);
    }
}

#[test]
fn blocks_are_found_in_any_order_and_across_pages() {
    let mut customer = Customer::new("");
    let filling = |number: u8| (number, vec![number; 0xFFFF - usize::from(number)]);
    customer.blocks = vec![(9, sample(9, 300)), (9, sample(9, 300))];
    customer.blocks.extend((10..30).map(filling).chain([(7, sample(7, 0x1F00))]));
    let module = customer.publish(&[], Output::MegaModule).unwrap().bytes;
    assert_eq!(module.len(), 41 * MODULE_SIZE);
    assert!(customer.finishes(&mut started(Model::TwoA, module), 2.0));

    // The page ends at each place around the start and the end of a block.
    for before in (0..3).chain(297..303) {
        customer.blocks = vec![(1, vec![1]), (9, sample(9, 300)), (7, vec![7])];
        let module = customer.publish(&[], Output::MegaModule).unwrap().bytes;
        let at = module.windows(300).position(|bytes| bytes == customer.blocks[1].1).unwrap();
        customer.blocks[0].1.resize(1 + MODULE_SIZE - before - at, 1);
        let module = customer.publish(&[], Output::MegaModule).unwrap().bytes;
        assert!(module[MODULE_SIZE - before..].starts_with(&customer.blocks[1].1));
        assert!(customer.finishes(&mut started(Model::Three, module), 2.0));
    }
}

#[test]
fn more_than_256_pages_are_refused() {
    let mut customer = Customer::new("");
    customer.blocks = (0..128).map(|number| (number, vec![number; 0xFFFF])).collect();
    let refusal = customer.publish(&[], Output::MegaModule);
    assert!(matches!(refusal, Err(Refusal::MegaModuleFull { .. })));
}
