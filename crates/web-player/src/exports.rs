//! What the page's script calls. `emulator.js` declares the same.
//!
//! Bytes pass in both directions through one buffer, the exchange. All state lies in the module's
//! memory, so the script saves a game by copying that.

#![cfg_attr(target_family = "wasm", expect(unsafe_code, reason = "exports keep their names"))]

use std::cell::RefCell;

use emulator::{Palette, Stop};
use hardware::Key;

use crate::{Frame, Player, Program};

/// The palettes by their numbers.
pub const PALETTES: [Palette; 3] = [Palette::Tv, Palette::Rgb, Palette::ColorAce];

thread_local! {
    static PLAYER: RefCell<Option<Player>> = const { RefCell::new(None) };
    static EXCHANGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[repr(u32)]
pub enum Outcome {
    /// The exchange holds the sound, as 16-bit samples.
    Played,
    Hurried,
    /// The program has halted, or has gone back to the monitor.
    Ended,
    /// The exchange holds the reason, in UTF-8.
    Failed,
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn exchange_address() -> *const u8 {
    EXCHANGE.with_borrow(Vec::as_ptr)
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn exchange_length() -> usize {
    EXCHANGE.with_borrow(Vec::len)
}

/// Makes the exchange so long, for the script to fill.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn resize_exchange(length: usize) {
    EXCHANGE.set(vec![0; length]);
}

/// Starts the [`Program`] in the exchange, which the build has tried.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn start() {
    let program = Program::from_bytes(&EXCHANGE.take());
    PLAYER.set(program.and_then(|program| Player::new(&program).ok()));
}

/// Takes a key by its [number](crate::key_number).
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn set_key(number: usize, down: bool) {
    if let Some(key) = Key::all().nth(number) {
        with_player(|player| player.set_key(key, down));
    }
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn release_keys() {
    with_player(Player::release_keys);
}

/// Runs one frame.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn advance() -> Outcome {
    match with_player(Player::advance) {
        Ok(Frame::Played { sound }) => {
            EXCHANGE.set(sound.into_iter().flat_map(i16::to_le_bytes).collect());
            Outcome::Played
        }
        Ok(Frame::Hurried) => Outcome::Hurried,
        Err(Stop::Halted { .. } | Stop::Returned) => Outcome::Ended,
        Err(stop) => {
            EXCHANGE.set(stop.to_string().into_bytes());
            Outcome::Failed
        }
    }
}

/// Fills the exchange with the screen's pixels, as indices into the colours of a palette.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
pub extern "C" fn look(palette: usize) {
    // The new picture takes the memory of the last, which keeps a saved game small.
    drop(EXCHANGE.take());
    EXCHANGE.set(with_player(|player| player.machine().screen().indices(PALETTES[palette])));
}

fn with_player<T>(work: impl FnOnce(&mut Player) -> T) -> T {
    PLAYER.with_borrow_mut(|player| work(player.as_mut().expect("a program has been started")))
}
