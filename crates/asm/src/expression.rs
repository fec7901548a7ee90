//! Expressions in postfix order, and the one evaluator.

use std::ops::Range;

use crate::fault::{Fault, number};
use crate::names::Name;
use crate::object::SectionId;
use crate::source::Span;
use crate::symbols::ScopeId;

/// An expression whose value was not known when it was read.
#[derive(Clone, Copy)]
pub(crate) struct Expr {
    pub(crate) first: u32,
    pub(crate) end: u32,
    pub(crate) span: Span,
    /// The section in which it stands.
    pub(crate) section: SectionId,
}

impl Expr {
    pub(crate) fn nodes(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Node {
    Number(i64),
    /// An address in a section that the linker has yet to place.
    Offset(SectionId, u32),
    /// A name as written at the position `at`. The linker looks it up from `scope` outwards.
    Symbol {
        name: Name,
        scope: ScopeId,
        at: u32,
        length: u16,
    },
    Unary(Unary, Arithmetic),
    Binary(Binary, Arithmetic),
    /// `a ? b : c`
    Choice,
    /// The byte or word in a running machine's memory. [`evaluate`] fills in the address.
    Memory {
        is_word: bool,
        address: u16,
    },
}

impl Node {
    #[inline]
    pub(crate) fn symbol(name: Name, scope: ScopeId, span: Span) -> Self {
        let length = (span.end - span.start).try_into().unwrap_or(u16::MAX);
        Self::Symbol { name, scope, at: span.start, length }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Plus,
    Negate,
    Complement,
    Not,
    High,
    Low,
    LowWord,
    Absolute,
    Sign,
    CountBits,
    FirstBit,
    LastBit,
    Upper,
    Lower,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    /// Reverses the order of the given number of low bits.
    Mirror,
    And,
    Or,
    Xor,
    Both,
    Either,
    OneOf,
    Minimum,
    Maximum,
    Compare(Comparison),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    pub(crate) fn holds<T: Ord>(self, a: T, b: T) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
        }
    }
}

/// How wide numbers are, and what "true" is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    /// 64 bits; true is 1.
    Wide,
    /// `Wide`, but only where all the others give the same.
    Portable,
    /// 32 bits; true is -1.
    Signed32,
    /// 16 bits; true is FFFF.
    Unsigned16,
    /// `Unsigned16`, except that division is signed.
    SignedDivision16,
}

/// Why an operator has no result.
#[derive(Clone, Copy)]
pub(crate) enum Trouble {
    DivisionByZero,
    /// With the number of bits.
    Count(i64, u32),
    NotPortable(i64),
}

impl Trouble {
    pub(crate) fn at(self, span: Span) -> Fault {
        match self {
            Self::DivisionByZero => Fault::at(span, "division by zero"),
            Self::Count(count, width) => Fault::at(
                span,
                format!("a shift or power of {count} is not in the range 0 to {}", width - 1),
            ),
            Self::NotPortable(value) => {
                let what = format!("the sign and width of {} in this expression", number(value));
                Fault::ambiguous(span, &what, "numbers are signed and have 64 bits")
            }
        }
    }
}

impl Arithmetic {
    #[inline(always)]
    pub(crate) fn wrap(self, value: i64) -> i64 {
        match self {
            Self::Wide | Self::Portable => value,
            Self::Signed32 => i64::from(value as i32),
            Self::Unsigned16 | Self::SignedDivision16 => value & 0xFFFF,
        }
    }

    pub(crate) fn truth(self, holds: bool) -> i64 {
        match self {
            Self::Wide | Self::Portable => i64::from(holds),
            _ => self.wrap(-i64::from(holds)),
        }
    }

    pub(crate) fn unary(self, operator: Unary, a: i64) -> i64 {
        let letter = u8::try_from(a).ok();
        self.wrap(match operator {
            Unary::Plus => a,
            Unary::Negate => a.wrapping_neg(),
            Unary::Complement => !a,
            Unary::Not => self.truth(a == 0),
            Unary::High => a >> 8 & 0xFF,
            Unary::Low => a & 0xFF,
            Unary::LowWord => a & 0xFFFF,
            Unary::Absolute => a.wrapping_abs(),
            Unary::Sign => a.signum(),
            Unary::CountBits => a.count_ones().into(),
            Unary::FirstBit | Unary::LastBit if a == 0 => -1,
            Unary::FirstBit => a.trailing_zeros().into(),
            Unary::LastBit => (a as u64).ilog2().into(),
            Unary::Upper => letter.map_or(a, |letter| letter.to_ascii_uppercase().into()),
            Unary::Lower => letter.map_or(a, |letter| letter.to_ascii_lowercase().into()),
        })
    }

    #[inline(always)]
    pub(crate) fn binary(self, operator: Binary, a: i64, b: i64) -> Result<i64, Trouble> {
        if self == Self::Portable {
            check_portable(operator, a, b)?;
        }
        let width = if self == Self::Signed32 { 32 } else { 64 };
        let count =
            || u32::try_from(b).ok().filter(|&count| count < width).ok_or(Trouble::Count(b, width));
        let signed = |n: i64| if self == Self::SignedDivision16 { (n as i16).into() } else { n };
        Ok(self.wrap(match operator {
            Binary::Add => a.wrapping_add(b),
            Binary::Subtract => a.wrapping_sub(b),
            Binary::Multiply => a.wrapping_mul(b),
            Binary::Divide | Binary::Remainder if signed(b) == 0 => {
                return Err(Trouble::DivisionByZero);
            }
            Binary::Divide => signed(a).wrapping_div(signed(b)),
            Binary::Remainder => signed(a).wrapping_rem(signed(b)),
            Binary::Power => a.wrapping_pow(count()?),
            Binary::ShiftLeft => a << count()?,
            Binary::ShiftRight => a >> count()?,
            Binary::ShiftRightUnsigned if self == Self::Signed32 => i64::from(a as u32) >> count()?,
            Binary::ShiftRightUnsigned => (a as u64 >> count()?) as i64,
            Binary::Mirror => {
                let bits = count()?;
                let mirrored = (a as u64).reverse_bits().unbounded_shr(64 - bits);
                (a >> bits << bits) | mirrored as i64
            }
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            Binary::Both => self.truth(a != 0 && b != 0),
            Binary::Either => self.truth(a != 0 || b != 0),
            Binary::OneOf => self.truth((a != 0) != (b != 0)),
            Binary::Minimum => a.min(b),
            Binary::Maximum => a.max(b),
            Binary::Compare(comparison) => self.truth(comparison.holds(a, b)),
        }))
    }
}

/// Refuses operands for which 16-bit or unsigned arithmetic would give another result.
fn check_portable(operator: Binary, a: i64, b: i64) -> Result<(), Trouble> {
    let agreed = match operator {
        Binary::Divide | Binary::Remainder => 0..=0x7FFF,
        Binary::ShiftRight | Binary::Compare(_) => 0..=0xFFFF,
        _ => return Ok(()),
    };
    [a, b]
        .into_iter()
        .find(|n| !agreed.contains(n))
        .map_or(Ok(()), |n| Err(Trouble::NotPortable(n)))
}

/// Why an expression has no value.
pub(crate) enum Unknown {
    /// `leaf` had none for a symbol or a section.
    Leaf,
    Trouble(Trouble),
}

/// Evaluates `nodes`, asking `leaf` for symbols and addresses.
#[inline]
pub(crate) fn evaluate(
    nodes: &[Node],
    stack: &mut Vec<i64>,
    mut leaf: impl FnMut(Node) -> Option<i64>,
) -> Result<i64, Unknown> {
    stack.clear();
    for &node in nodes {
        let mut pop = || stack.pop().expect("the parser puts operands before their operator");
        let value = match node {
            Node::Number(number) => number,
            Node::Offset(..) | Node::Symbol { .. } => leaf(node).ok_or(Unknown::Leaf)?,
            Node::Unary(operator, arithmetic) => arithmetic.unary(operator, pop()),
            Node::Binary(operator, arithmetic) => {
                let (b, a) = (pop(), pop());
                arithmetic.binary(operator, a, b).map_err(Unknown::Trouble)?
            }
            Node::Memory { is_word, .. } => {
                leaf(Node::Memory { is_word, address: pop() as u16 }).ok_or(Unknown::Leaf)?
            }
            Node::Choice => {
                let (otherwise, then, condition) = (pop(), pop(), pop());
                if condition != 0 { then } else { otherwise }
            }
        };
        stack.push(value);
    }
    stack.last().copied().ok_or(Unknown::Leaf)
}
