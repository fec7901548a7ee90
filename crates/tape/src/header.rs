//! The block that announces a file.

use std::fmt;

use serde::{Deserialize, Serialize};

const LEADER_SIZE: usize = 48;
const NAME_SIZE: usize = 8;

/// One more byte of leader is nothing to a monitor. But an emulator then does not see the header,
/// and so does not stop the tape before it.
pub(crate) const VEIL: u8 = LEADER[0];

/// The bytes that start every header.
pub(crate) const LEADER: [u8; LEADER_SIZE] = {
    let mut leader = [0; LEADER_SIZE];
    let mut at = 0;
    while at < LEADER_SIZE {
        leader[at] = [0xFF, 0x00, 0x55][at / 16];
        at += 1;
    }
    leader
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub number: u8,
    /// [`Header::CODE`], `>` for BASIC, or whatever a program chooses for its data.
    pub kind: u8,
    pub address: u16,
    /// The bytes of the body without its sum: 1 to 65,536.
    pub length: usize,
    pub name: Name,
}

impl Header {
    /// The only kind that `MGLD` loads.
    pub const CODE: u8 = b'?';
    pub const SIZE: usize = LEADER_SIZE + 6 + NAME_SIZE + 1;

    /// Reads a block that is a header with the right sum.
    pub fn parse(block: &[u8]) -> Option<Self> {
        let block =
            block.strip_prefix(&[VEIL]).filter(|it| it.len() == Self::SIZE).unwrap_or(block);
        let (&check, fields) = block.strip_prefix(&LEADER)?.split_last()?;
        let (&[number, kind, address_low, address_high, last_low, last_high], name) =
            fields.split_first_chunk()?;
        (check == sum(fields)).then_some(Self {
            number,
            kind,
            address: u16::from_le_bytes([address_low, address_high]),
            length: usize::from(u16::from_le_bytes([last_low, last_high])) + 1,
            name: Name(name.try_into().ok()?),
        })
    }

    pub fn to_block(self) -> Vec<u8> {
        let (address, last) = (self.address.to_le_bytes(), (self.length - 1) as u16);
        let fields =
            [&[self.number, self.kind][..], &address, &last.to_le_bytes(), &self.name.0].concat();
        [&LEADER[..], &fields, &[sum(&fields)]].concat()
    }
}

/// The monitor's checksum.
pub fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

/// The eight bytes of a file's name. As text each byte is the Latin-1 character, without the
/// spaces that pad it, so that any name can be written down and read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Name([u8; NAME_SIZE]);

impl Name {
    /// The nearest that the monitor can show to any text, such as the stem of a file name.
    pub fn resembling(text: &str) -> Self {
        let mut shown = text.chars().map(|sign| match sign.to_ascii_uppercase() {
            sign @ ' '..='_' => sign as u8,
            _ => b'_',
        });
        Self(std::array::from_fn(|_| shown.next().unwrap_or(b' ')))
    }

    pub(crate) fn is_ascii_text(self) -> bool {
        self.0.iter().all(|byte| (b' '..=b'~').contains(byte))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut name = [b' '; NAME_SIZE];
        for (at, sign) in text.chars().enumerate() {
            let place = name.get_mut(at).ok_or_else(|| {
                format!("the name {text:?} is longer than the {NAME_SIZE} characters of a tape")
            })?;
            *place = sign.try_into().map_err(|_| format!("a name on tape cannot hold {sign:?}"))?;
        }
        Ok(Self(name))
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0.map(char::from).iter().collect::<Self>().trim_end_matches(' ').to_owned()
    }
}

/// Safe for a terminal: whatever is not printable ASCII shows as `?`.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from(*self).replace(|sign| !matches!(sign, ' '..='~'), "?"))
    }
}
