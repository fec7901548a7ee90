//! The mixes of operators that our own language will not guess at.

use super::expressions::Top;
use crate::expression::{Binary, Unary};
use crate::fault::{Fault, Outcome};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Arithmetic,
    Shift,
    AndOr,
    Xor,
    Comparison,
    Logic,
}

impl Family {
    #[inline]
    fn of(operator: Binary) -> Self {
        match operator {
            Binary::ShiftLeft | Binary::ShiftRight => Self::Shift,
            Binary::And | Binary::Or => Self::AndOr,
            Binary::Xor => Self::Xor,
            Binary::Compare(_) => Self::Comparison,
            Binary::Both | Binary::Either => Self::Logic,
            _ => Self::Arithmetic,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Arithmetic => "arithmetic",
            Self::Shift => "a shift",
            Self::AndOr => "`&` or `|`",
            Self::Xor => "`xor`",
            Self::Comparison => "a comparison",
            Self::Logic => "`&&` or `||`",
        }
    }

    fn is_disputed_with(self, other: Self) -> bool {
        use Family::*;
        let one_way = |pair| {
            matches!(
                pair,
                (Arithmetic, Shift | AndOr | Xor)
                    | (Comparison, Comparison | AndOr | Xor)
                    | (AndOr, Xor)
            )
        };
        one_way((self, other)) || one_way((other, self))
    }
}

/// Refuses what a reader could group in two ways.
#[inline]
pub(super) fn check(left: Top, operator: Binary, right: Top, span: Span) -> Outcome {
    let family = Family::of(operator);
    let disputed = |top| match top {
        Top::Infix(inner) => Some(Family::of(inner)).filter(|it| it.is_disputed_with(family)),
        _ => None,
    };
    match disputed(left).or(disputed(right)) {
        None => Ok(()),
        Some(inner) => {
            let message = format!("{} next to {} needs brackets", inner.name(), family.name());
            Err(Fault::at(span, message)
                .with_help("assemblers disagree on which of them comes first"))
        }
    }
}

/// Refuses what is clear to a reader, but means something else to some other assembler.
pub(super) fn check_foreign(
    left: Top,
    (operator, sign): (Binary, u8),
    is_condition: bool,
    span: Span,
) -> Outcome {
    let family = Family::of(operator);
    let (what, ours) = match left {
        _ if sign == b'^' => ("whether `^` is `xor` or a power", "it is `xor`"),
        _ if matches!(family, Family::Comparison | Family::Logic) && !is_condition => {
            ("the value of a true comparison", "it is 1")
        }
        Top::Prefix(Unary::High | Unary::Low) => {
            ("how far `high` and `low` reach", "they take one operand, like `hi()` and `lo()`")
        }
        Top::Prefix(Unary::Complement) if !matches!(family, Family::AndOr | Family::Xor) => {
            ("how far `not` reaches", "it takes one operand")
        }
        Top::Prefix(Unary::Negate)
            if matches!(family, Family::Shift | Family::AndOr | Family::Xor) =>
        {
            ("how far a minus sign reaches", "it takes one operand")
        }
        _ => return Ok(()),
    };
    Err(Fault::ambiguous(span, what, ours))
}
