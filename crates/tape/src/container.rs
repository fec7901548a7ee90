//! The files that hold tapes.

use miette::Diagnostic;
use thiserror::Error;

use crate::header::LEADER;
use crate::wav::{self, Damage, Sound};
use crate::{Cassette, Header, Signal, Tape};

const LONGEST_PTP_BLOCK: usize = u16::MAX as usize;
/// An MP3 frame starts with eleven ones, of which these are the last three.
const MP3_SYNC: u8 = 0xE0;
/// Sound files that are not read: each one's name, and the place and bytes of its mark.
const OTHER_SOUND: [(&str, usize, &[u8]); 6] = [
    ("Ogg", 0, b"OggS"),
    ("MP4", 4, b"ftyp"),
    ("AIFF", 8, b"AIF"),
    ("RF64", 0, b"RF64"),
    ("WMA", 0, b"\x30\x26\xB2\x75"),
    ("WebM", 0, b"\x1A\x45\xDF\xA3"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Each block after its length.
    Ptp,
    /// The bytes alone. Headerless blocks that follow each other become one.
    Pmd,
    /// A recording. It is written as WAV, and read from FLAC and MP3 too.
    Wav,
}

impl Format {
    /// The largest file of any format that is worth reading.
    pub const FILE_LIMIT: u64 = 600 << 20;

    pub fn from_extension(extension: &str) -> Option<Self> {
        [("ptp", Self::Ptp), ("pmd", Self::Pmd), ("wav", Self::Wav)]
            .into_iter()
            .find_map(|(name, format)| extension.eq_ignore_ascii_case(name).then_some(format))
    }

    /// Like [`Self::from_extension`], and also for the recordings that can only be read.
    pub fn from_input_extension(extension: &str) -> Option<Self> {
        let is_sound = ["flac", "mp3"].iter().any(|name| extension.eq_ignore_ascii_case(name));
        is_sound.then_some(Self::Wav).or(Self::from_extension(extension))
    }

    /// Goes by content, since real tapes often have no extension or a wrong one.
    fn of(file: &[u8]) -> Self {
        match file {
            _ if file.starts_with(&LEADER) => Self::Pmd,
            _ if file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE") => Self::Wav,
            _ if file.starts_with(b"fLaC") || file.starts_with(b"ID3") => Self::Wav,
            [0xFF, MP3_SYNC..=0xFF, ..] => Self::Wav,
            _ => Self::Ptp,
        }
    }
}

/// A tape, and what else its file told.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub tape: Tape,
    pub format: Format,
    /// The second at which each block starts: in the recording, if it is one.
    pub starts: Vec<f64>,
    /// Where a recording could not be read. The bytes there are guesses.
    pub damage: Vec<Damage>,
    /// The recording itself, if it is of a fast tape.
    pub signal: Option<Signal>,
}

#[derive(Debug, Error)]
#[error("the tape is past the limit of {} MiB or {} blocks", Tape::MOST_BYTES >> 20, Tape::MOST_BLOCKS)]
pub struct TooLarge;

#[derive(Debug, Diagnostic, Error)]
pub enum ReadError {
    #[error("the file is empty")]
    Empty,
    #[error("this is no tape file or recording, or its first block is cut short")]
    #[diagnostic(help("a tape is read from PTP, PMD, WAV, FLAC or MP3"))]
    Unknown,
    #[error("a recording in the {0} format cannot be read")]
    #[diagnostic(help("save it as WAV or FLAC"))]
    OtherSound(&'static str),
    #[error("block {block}, at byte {offset} of the PTP file, lacks its last {missing} bytes")]
    Truncated { block: usize, offset: usize, missing: usize },
    #[error(transparent)]
    #[diagnostic(help("only a recording in WAV, FLAC or MP3 may be larger"))]
    TooLarge(#[from] TooLarge),
    #[error("cannot read the recording: {0}")]
    #[diagnostic(help("save it again, as plain WAV or as FLAC"))]
    Sound(String),
    #[error("{0} samples a second are too few to hold a tape's signal")]
    SampleRate(u32),
    #[error("the recording is past the limit of {} minutes", wav::MOST_MINUTES)]
    #[diagnostic(help("cut it into parts between two files"))]
    RecordingTooLong,
    #[error("the recording holds no block with a leader tone before it")]
    NoSignal,
    #[error(transparent)]
    #[diagnostic(help("`pmd85 tape list` shows all damage"))]
    Damaged(Damage),
}

#[derive(Debug, Diagnostic, Error)]
pub enum WriteError {
    #[error("block {block} has {size} bytes, and a PTP block holds {LONGEST_PTP_BLOCK} at most")]
    #[diagnostic(help("write a WAV file"))]
    BlockTooLong { block: usize, size: usize },
    #[error("a PMD file must start with a header, and this tape does not")]
    #[diagnostic(help("write a PTP file"))]
    NoHeader,
    #[error("a tape cannot start with an empty block")]
    EmptyStart,
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("a WAV file is written at {} to {} samples a second, not {rate}", Sound::RATES.start(), Sound::RATES.end())]
    Rate { rate: u32 },
    #[error("a fast tape needs {} samples a second or more, not {rate}", Sound::LEAST_FAST_RATE)]
    FastRate { rate: u32 },
    #[error("the tape plays for longer than a WAV file's limit of {} minutes", wav::MOST_MINUTES)]
    TooLong,
}

impl Reading {
    /// Reads a file of any format, as far as it can be read.
    pub fn new(file: &[u8]) -> Result<Self, ReadError> {
        let is_marked = |at: usize, mark| file.get(at..).is_some_and(|it| it.starts_with(mark));
        let other_sound = OTHER_SOUND.iter().find(|&&(_, at, mark)| is_marked(at, mark));
        let format = Format::of(file);
        let reading = Self::in_format(file, format);
        match (reading, other_sound) {
            (Err(_), Some(&(name, ..))) => Err(ReadError::OtherSound(name)),
            // A PTP file has no mark, and the length of a long first block can look like MP3's.
            (Err(error), _) if format == Format::Wav && matches!(file, [0xFF | b'I', ..]) => {
                Self::in_format(file, Format::Ptp).map_err(|_| error)
            }
            (reading, _) => reading,
        }
    }

    fn in_format(file: &[u8], format: Format) -> Result<Self, ReadError> {
        let tape = match format {
            Format::Wav => return wav::read(file),
            _ if file.is_empty() => return Err(ReadError::Empty),
            _ if file.len() > Tape::MOST_BYTES => return Err(TooLarge.into()),
            Format::Ptp => read_ptp(file)?,
            Format::Pmd => read_pmd(file),
        };
        Tape::check_size(file.len(), tape.blocks.len())?;
        let starts = tape.block_times().iter().map(|time| time.start).collect();
        Ok(Self { tape, format, starts, damage: Vec::new(), signal: None })
    }

    /// Fails if some of the tape could not be read.
    pub fn undamaged(self) -> Result<Self, ReadError> {
        self.damage.first().cloned().map_or(Ok(self), |first| Err(ReadError::Damaged(first)))
    }
}

/// A fast tape plays as it was recorded. Any other is made afresh from its bytes.
impl From<Reading> for Cassette {
    fn from(Reading { tape, starts, signal, .. }: Reading) -> Self {
        match signal {
            Some(signal) => Self { tape, starts, signal: signal.into() },
            None => Self::from(&tape),
        }
    }
}

impl Tape {
    /// Three cassettes of 90 minutes hold less.
    const MOST_BYTES: usize = 2 << 20;
    const MOST_BLOCKS: usize = 10_000;

    /// Holds a PTP or PMD file to the limits.
    pub fn check_size(bytes: usize, blocks: usize) -> Result<(), TooLarge> {
        (bytes <= Self::MOST_BYTES && blocks <= Self::MOST_BLOCKS).then_some(()).ok_or(TooLarge)
    }

    /// Reads a file of any format. A damaged recording is an error.
    pub fn read(file: &[u8]) -> Result<Self, ReadError> {
        Ok(Reading::new(file)?.undamaged()?.tape)
    }

    /// Refuses to make a file that could not be read again.
    pub fn write(&self, format: Format) -> Result<Vec<u8>, WriteError> {
        let file = match format {
            Format::Ptp if self.blocks.first().is_none_or(Vec::is_empty) => {
                return Err(WriteError::EmptyStart);
            }
            Format::Ptp => self.to_ptp()?,
            Format::Pmd => Some(self.blocks.concat())
                .filter(|file| file.starts_with(&LEADER))
                .ok_or(WriteError::NoHeader)?,
            Format::Wav => return self.to_wav(Sound::default()),
        };
        Self::check_size(file.len(), self.blocks.len())?;
        Ok(file)
    }

    fn to_ptp(&self) -> Result<Vec<u8>, WriteError> {
        let mut file = Vec::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let too_long = |_| WriteError::BlockTooLong { block: index + 1, size: block.len() };
            file.extend(u16::try_from(block.len()).map_err(too_long)?.to_le_bytes());
            file.extend(block);
        }
        Ok(file)
    }
}

fn read_ptp(file: &[u8]) -> Result<Tape, ReadError> {
    let mut blocks = Vec::new();
    let mut offset = 0;
    while offset < file.len() {
        let length = file[offset..].first_chunk().map_or(0, |&word| u16::from_le_bytes(word));
        let end = offset + 2 + usize::from(length);
        match file.get(offset + 2..end) {
            None | Some([]) if blocks.is_empty() => return Err(ReadError::Unknown),
            Some(block) => blocks.push(block.to_vec()),
            None => {
                let (block, missing) = (blocks.len() + 1, end - file.len());
                return Err(ReadError::Truncated { block, offset, missing });
            }
        }
        offset = end;
    }
    Ok(Tape { blocks })
}

fn read_pmd(mut file: &[u8]) -> Tape {
    let mut blocks = Vec::new();
    while !file.is_empty() {
        let header = file.get(..Header::SIZE).and_then(Header::parse);
        let next_leader = || file[1..].windows(LEADER.len()).position(|bytes| bytes == LEADER);
        let lengths = match header {
            Some(header) => [Header::SIZE, header.length + 1],
            None => [next_leader().map_or(file.len(), |at| at + 1), 0],
        };
        for length in lengths {
            let block;
            (block, file) = file.split_at(length.min(file.len()));
            blocks.extend((!block.is_empty()).then(|| block.to_vec()));
        }
    }
    Tape { blocks }
}
