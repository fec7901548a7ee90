//! Runs each routine of `asm/lib` against its contract.

mod ear;
mod keys;
mod music;
mod pace;
mod random;
mod screen;
mod sound;
mod system;
mod text;

use crate::rig::Rig;

#[test]
fn only_what_is_used_is_linked() {
    let files =
        ["keys", "music", "pace", "random", "screen", "sound", "sprite", "system", "table", "text"];
    let includes = files.map(|file| format!(" include \"lib/{file}.asm\"\n")).concat();
    let rig = Rig::new(&includes, "key_down");
    let sections = rig.program().sections.iter().filter(|section| section.size > 0);
    assert_eq!(Vec::from_iter(sections.map(|section| &section.name)), ["lib.keys.down"]);
}
