//! Hardware facts of the PMD 85 models.
//!
//! Address ranges are `Range<u32>`, so that one can end at the top of memory.

mod include;
mod key;
mod monitor;
pub mod port;
pub mod screen;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

pub use include::{INCLUDE_NAME, include};
pub use key::{Key, UnknownKey};
pub use monitor::{Monitor, Reserved, Routine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// CPU clocks in a second.
pub const CLOCK_HZ: u64 = 2_048_000;

/// Size of the address space.
pub const MEMORY_SIZE: usize = 0x1_0000;

/// Capacity of a ROM module.
pub const MODULE_SIZE: usize = 0x8000;

/// Capacity of a MEGA ROM module, each page of which is a ROM module.
pub const MEGA_MODULE_SIZE: usize = 256 * MODULE_SIZE;

/// Bits in a second of tape.
pub const BAUD: u64 = 1200;

pub fn seconds(clocks: u64) -> f64 {
    clocks as f64 / CLOCK_HZ as f64
}

pub fn milliseconds(clocks: u64) -> f64 {
    seconds(clocks) * 1000.0
}

pub fn clocks(seconds: f64) -> u64 {
    (seconds * CLOCK_HZ as f64).round() as u64
}

/// Reads an address of any command or option. It is hexadecimal, as the monitor takes it, whether
/// it stands bare or has `0x`, `$`, `#` or `h`.
pub fn hex_address(text: &str) -> Result<u16, &'static str> {
    let text = text.to_ascii_lowercase();
    let prefixed = ["0x", "$", "#"].into_iter().find_map(|prefix| text.strip_prefix(prefix));
    let digits = prefixed.or(text.strip_suffix('h')).unwrap_or(&text);
    let address = u16::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
    address.ok_or("expected a hexadecimal address up to FFFF, such as 100, 100h or 0x100")
}

/// Written as `1`, `2`, `2a` or `3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Model {
    One,
    Two,
    #[default]
    TwoA,
    Three,
}

impl Model {
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::TwoA, Self::Three];

    /// Where the monitor ROM lies while it is paged in.
    pub const fn rom(self) -> Range<u32> {
        match self {
            Self::Three => 0xE000..0x1_0000,
            _ => 0x8000..0x9000,
        }
    }

    /// Every range that reads as ROM while it is paged in.
    pub fn rom_ranges(self) -> impl Iterator<Item = Range<u32>> {
        std::iter::once(self.rom()).chain(self.rom_mirror())
    }

    /// Where the ROM shows a second time.
    const fn rom_mirror(self) -> Option<Range<u32>> {
        match self {
            Self::Three => None,
            _ => Some(0xA000..0xB000),
        }
    }

    /// Whether there are 64 KiB of RAM, from which the ROM can be paged out.
    #[inline]
    pub const fn has_all_ram(self) -> bool {
        matches!(self, Self::TwoA | Self::Three)
    }

    /// Whether that holds for each of `models`, where none stands for all four.
    pub fn all_have_all_ram(models: &[Self]) -> bool {
        !models.is_empty() && models.iter().all(|model| model.has_all_ram())
    }

    /// The RAM below the screen that can be read while the ROM is paged in.
    #[expect(clippy::single_range_in_vec_init)]
    pub const fn ram(self) -> &'static [Range<u32>] {
        match self {
            Self::One | Self::Two => &[0..0x8000],
            Self::TwoA => &[0..0x8000, 0x9000..0xA000, 0xB000..0xC000],
            Self::Three => &[0..0xC000],
        }
    }

    /// Whether a write to `address` is stored, be it under the ROM.
    #[inline]
    pub const fn stores(self, address: u16) -> bool {
        self.has_all_ram() || address < 0x8000 || address >= screen::BASE
    }

    /// Whether `address` reads as ROM while the ROM is paged in.
    pub fn is_rom(self, address: u16) -> bool {
        self.rom_ranges().any(|range| range.contains(&address.into()))
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["1", "2", "2A", "3"][*self as usize])
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no model `{0}`; the models are 1, 2, 2a and 3")]
pub struct UnknownModel(String);

impl FromStr for Model {
    type Err = UnknownModel;

    fn from_str(text: &str) -> Result<Self, UnknownModel> {
        let named = |model: &Self| model.to_string().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(named).ok_or_else(|| UnknownModel(text.to_owned()))
    }
}

impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Model {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = r#"expected a model: "1", "2", "2a" or "3""#)]
        enum Written {
            Number(u8),
            Text(String),
        }
        let text = match Written::deserialize(deserializer)? {
            Written::Number(number) => number.to_string(),
            Written::Text(text) => text,
        };
        text.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_either_case() {
        assert_eq!(["1", "2", "2a", "3"].map(|name| name.parse::<Model>().unwrap()), Model::ALL);
        assert_eq!("2A".parse::<Model>().unwrap(), Model::TwoA);
        assert!("4".parse::<Model>().is_err());
    }

    #[test]
    fn an_address_is_hexadecimal_however_it_is_written() {
        for text in ["1b00", "1B00h", "01B00H", "0x1b00", "$1B00", "#1B00"] {
            assert_eq!(hex_address(text), Ok(0x1B00), "{text}");
        }
        for text in ["", "h", "10000", "+1", "-1", "0x0x1", "1hh"] {
            assert!(hex_address(text).is_err(), "{text}");
        }
    }

    #[test]
    fn ram_is_what_stores_and_is_not_rom() {
        for model in Model::ALL {
            for address in 0..screen::BASE {
                let listed = model.ram().iter().any(|range| range.contains(&address.into()));
                assert_eq!(listed, model.stores(address) && !model.is_rom(address));
            }
        }
    }
}
