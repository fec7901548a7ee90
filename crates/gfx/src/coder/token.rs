//! The bytes of a packed image, and what each costs the 8080.
//!
//! An image is passes, each a header and tokens. `T` is a token's byte plus [`BIAS`], which is how
//! the 8080 has it once it has ruled out a value and the end.
//!
//! ```text
//! header     mm llllll       the mode and the first line
//! byte       11 vvvvvv       one value
//! byte       10 111111       the end of the image
//! T          01 dddd ll      replay the 5 - l bytes that end 16 - d bytes back
//! T          10 ddd lll  d   replay 9 - l that end 2048 - d back; with l = 7, go on there
//! T          110 00000       another pass follows
//! T          110 nnnnn  a [b]   2n values, a b ... a b; bit 7 of a: b follows, else b is a;
//!                               bit 6 of a: the first value is left out
//! T          11100 lll  n    replay the 9 - l bytes before it n times
//! T          11101 nnn       skip 8 - n lines
//! T          1111 nnnn       next column, 16 - n lines above the pass's first line
//! T          0000 0000       next column, at the first line
//! ```

pub const PIXELS: u8 = 0x3F;
/// These bits are the low byte of the step to the next line, so one subtraction finds a value.
pub const VALUE: u8 = 0xC0;
pub const END: u8 = VALUE - 1;
pub const BIAS: u8 = (END - 1).wrapping_neg();
const NEAR_CALL: u8 = 0x40;
pub(super) const FAR_CALL: u8 = 0x80;
pub const RUN: u8 = 0xC0;
pub const LOOP: u8 = 0xE0;
pub const SKIP: u8 = 0xE8;
pub const COLUMN: u8 = 0xF0;

pub const RUN_OF_TWO: u8 = 0x80;
pub(super) const RUN_IS_ODD: u8 = 0x40;
pub(super) const MAX_RUN: usize = 62;
pub(super) const MAX_SKIP: usize = 8;
pub(super) const MAX_COLUMN_SKIP: usize = 16;
pub(super) const SHORTEST_CALL: usize = 2;
pub(super) const MAX_NEAR_CALL: usize = SHORTEST_CALL + 3;
pub const MAX_CALL: usize = SHORTEST_CALL + 7;
pub(super) const NEAR_REACH: usize = 16;
pub(super) const FAR_REACH: usize = 2048;
/// The most bytes of stack that drawing an image takes.
pub const MAX_STACK: u8 = 40;
/// What a run takes of that, and what a call and a loop add to the tokens that they replay.
pub(super) const RUN_STACK: u8 = 4;
pub(super) const CALL_STACK: u8 = 8;
pub(super) const LOOP_STACK: u8 = 10;
/// So calls nest no deeper than this.
pub(super) const MAX_DEPTH: u8 = MAX_STACK / CALL_STACK;

/// What a pass does with its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mode {
    And,
    /// OR, after clearing each value's [`outline`].
    Outlined,
    Or,
    Copy,
}

/// The pixels of a byte that are beside a lit one.
pub(super) fn outline(value: u8) -> u8 {
    (value << 1 | value >> 1) & PIXELS & !value
}

/// The lowest header of a pass that does more than mask.
pub const FIRST_DRAWING_HEADER: u8 = header(Mode::Outlined, 0);

pub(super) const fn header(mode: Mode, line: usize) -> u8 {
    (mode as u8) << 6 | line as u8
}

pub(super) fn read_header(header: u8) -> (Mode, usize) {
    let modes = [Mode::And, Mode::Outlined, Mode::Or, Mode::Copy];
    (modes[usize::from(header >> 6)], usize::from(header & PIXELS))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Value(u8),
    Skip(usize),
    /// `length` values that alternate and end with `last`.
    Run {
        other: u8,
        last: u8,
        length: usize,
    },
    /// Replays the stored tokens `first..end`.
    Call {
        first: usize,
        end: usize,
        is_near: bool,
    },
    /// Replays the stored tokens from `first` to the last.
    Loop {
        first: usize,
        times: usize,
    },
    /// Goes on at the stored token `first`, up to the end of its image.
    Jump {
        first: usize,
    },
    Column {
        lines: usize,
    },
}

impl Token {
    pub(super) fn size(self) -> usize {
        match self {
            Self::Run { other, last, .. } if other != last => 3,
            Self::Run { .. } | Self::Loop { .. } => 2,
            Self::Call { is_near: false, .. } | Self::Jump { .. } => 2,
            _ => 1,
        }
    }

    /// The clocks of the token itself, without those that it replays.
    pub(super) fn clocks(self, mode: Mode) -> u32 {
        let (value, run, run_value) = match mode {
            Mode::Copy => (48, 290, 27),
            Mode::And | Mode::Or => (56, 330, 42),
            Mode::Outlined => (102, 410, 49),
        };
        match self {
            Self::Value(_) => value,
            Self::Run { length, .. } => run + run_value * length as u32,
            Self::Skip(_) => 240,
            Self::Call { is_near: true, .. } => 390,
            Self::Call { .. } => 430,
            Self::Loop { times, .. } => 330 + 158 * times as u32,
            Self::Jump { .. } => 230,
            Self::Column { lines: 0 } => 114,
            Self::Column { .. } => 190,
        }
    }
}

/// Whether one byte can call `length` bytes that end `gap` bytes before it.
pub(super) fn is_near(gap: usize, length: usize) -> bool {
    // The two lowest codes belong to the last value and to `END`.
    gap < NEAR_REACH && length <= MAX_NEAR_CALL && near_call(gap, length) >= BIAS
}

pub(super) fn near_call(gap: usize, length: usize) -> u8 {
    NEAR_CALL | ((NEAR_REACH - 1 - gap) << 2 | (MAX_NEAR_CALL - length)) as u8
}

/// The clocks that it takes to start and end a pass.
pub(super) const PASS_CLOCKS: u32 = 380;
