//! A project from the template `rooms`, changed as users change it, slips included.

use crate::{Sandbox, assert_has};

const LEVEL: &str = "assets/levels/level01.ron";

fn castle() -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.ok("new . --template rooms");
    sandbox
}

#[test]
fn a_new_game_plays_without_a_warning() {
    let castle = castle();
    assert!(!castle.ok("check").contains("cannot be won"));
    assert_eq!(castle.ok("run --headless --keys {SPACE}{RIGHT} --seconds 8 --faults stop"), "");
}

#[test]
fn a_level_without_a_way_out_is_built_with_a_warning() {
    let castle = castle();
    castle.edit(LEVEL, "*x#", "*_#");
    assert_has(&castle.ok("build"), &["level01.ron cannot be won"]);
}

#[test]
fn random_keys_find_each_kind_of_fault_in_a_rule_of_the_users() {
    let castle = castle();
    assert_has(&castle.ok("replay --soak 1 assets/replays"), &["no fault in 1 minutes"]);
    let tick = castle.text("asm/game/tick.asm");
    for (rule, cause) in [
        ("jmp $", "`game_tick` did not return"),
        ("sta 0BFF0h", "writes to BFF0h, which is in no section"),
        ("sta character_book", "writes over character_book"),
        ("call $", "overflows the stack"),
        ("call level", "where there is no code"),
        ("lxi h, SCREEN + 30 * LINE_STRIDE + 20\n inr m", "stray pixels are left in 1 bytes"),
    ] {
        let faulty = tick.replace("call    play_tick", &format!("call play_tick\n {rule}"));
        castle.write("asm/game/tick.asm", faulty);
        castle.fails("replay --soak 1", &["soak-1.txt", cause]);
    }
    castle.ok("replay build/out/soak-1.txt --pictures stray");
}
