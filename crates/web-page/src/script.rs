//! The page's script, and the data that it is given.

use std::collections::BTreeMap;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use emulator::SAMPLE_RATE;
use flate2::Compression;
use flate2::write::GzEncoder;
use hardware::screen::FRAME_CLOCKS;
use serde_json::json;
use web_player::exports::PALETTES;
use web_player::{Program, key_number};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Button, Options};

const PLAYER: &[u8] = include_bytes!("../player.wasm");

/// Each stands after those that it imports from.
const MODULES: [&str; 12] = [
    include_str!("../page/document.js"),
    include_str!("../page/notice.js"),
    include_str!("../page/emulator.js"),
    include_str!("../page/saves.js"),
    include_str!("../page/display.js"),
    include_str!("../page/speaker.js"),
    include_str!("../page/keys.js"),
    include_str!("../page/keyboard.js"),
    include_str!("../page/touch.js"),
    include_str!("../page/gamepad.js"),
    include_str!("../page/game.js"),
    include_str!("../page/main.js"),
];

/// All modules as one, since a page that is opened from a disk can import none.
pub(crate) fn code() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

/// JSON for the type `Settings` of `document.js`. It holds none of the user's text.
pub(crate) fn settings(program: &Program, options: &Options) -> String {
    let program = program.to_bytes();
    let settings = json!({
        "frameMilliseconds": hardware::milliseconds(FRAME_CLOCKS),
        "sampleRate": SAMPLE_RATE,
        "palette": PALETTES.iter().position(|&it| it == options.palette),
        "colours": options.palette.colours(),
        "keyboard": keyboard(options),
        "edition": format!("{:016x}", xxh3_64(PLAYER) ^ xxh3_64(&program)),
        "player": packed(PLAYER),
        "program": packed(&program),
    });
    settings.to_string()
}

/// The number of the key at each place of the host's keyboard.
fn keyboard(options: &Options) -> BTreeMap<String, usize> {
    let arrows = options.pad.directions().map(|(way, key)| (format!("Arrow{way}"), key));
    // A joystick's button has no place of its own.
    let fire = options.buttons.iter().find(|Button(_, key)| key.stick().is_some());
    let fire = fire.map(|&Button(_, key)| ("Space".to_owned(), key));
    let places = host_keys::places().iter().cloned().chain(arrows).chain(fire);
    places.map(|(place, key)| (place, key_number(key))).collect()
}

fn packed(bytes: &[u8]) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(bytes).and_then(|()| packer.finish());
    BASE64_STANDARD.encode(packed.expect("a vector takes all that is written"))
}
