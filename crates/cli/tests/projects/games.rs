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
fn a_game_whose_tape_would_have_no_levels_is_refused() {
    let castle = castle();
    castle.edit(project::MANIFEST, "levels_on_tape: true,", "");
    castle.fails("build", &["`levels_on_tape: true`"]);
}

#[test]
fn an_item_of_the_projects_own_is_picked_up_and_not_drunk() {
    let castle = castle();
    let coin = r#"tile_kinds: {"Coin": (glyph: 'o', item: true)}, levels: ["#;
    castle.edit(project::MANIFEST, "levels: [", coin);
    castle.edit("assets/dungeon/tileset.ron", "kinds: {", "kinds: {Coin: (),");
    castle.edit(LEVEL, "#*__-", "#*_o-");
    let rule = "\n section coin\non_pick_up: sui KIND_COIN - 7\n sta me.most\n ret\n end startup";
    castle.edit("asm/game/main.asm", "end     startup", rule);
    let ticks = String::from_iter((1..16).map(|tick| format!("{tick} --B\n")));
    castle.write("coin.txt", format!("level 1\nstart 1 12 100 R 3 3 0\n0 ---\n{ticks}"));
    let lines = castle.ok("replay --print coin.txt");
    assert_has(&lines, &["1.13=1:0 max=7", "15 --B 1 "]);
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
