//! Everything in which dialects differ.

use super::{Directive, Function, Quirk, Quirks};
use crate::Dialect;
use crate::expression::{Arithmetic, Binary, Unary};
use crate::object::Fit;
use crate::syntax::number::NumberRules;
use crate::syntax::string::Quoting;

/// Words in lower case, parted by spaces, and what they all stand for.
pub(crate) type Words<T> = &'static [(&'static str, T)];

/// An operator binds the more tightly the higher its level is.
pub(crate) type Level = u8;

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) dialect: Dialect,
    /// Refuses what is clear in itself, but would mean something else to another assembler.
    pub(crate) cautious: bool,
    /// The settings with which a source starts.
    pub(crate) mode: Mode,

    /// Parts statements on one line.
    pub(crate) separator: Option<u8>,
    pub(crate) separator_ends_comment: bool,
    /// A line that starts with one of these is a comment or controls the listing.
    pub(crate) comment_lines: &'static [&'static str],
    /// `//` and `/* */`.
    pub(crate) c_comments: bool,
    /// A backslash at the end of a line joins the next one to it.
    pub(crate) continues_lines: bool,
    pub(crate) continues_comments: bool,

    pub(crate) names: NameRules,
    pub(crate) expressions: ExpressionRules,
    pub(crate) macros: MacroRules,
    pub(crate) structs: StructRules,

    pub(crate) directives: Words<Directive>,
    pub(crate) fit: Fit,
    /// Is added to an included path that has none.
    pub(crate) include_extension: &'static str,
    pub(crate) quirks: Quirks,
    /// Signs that the original has and we lack, longest first, and what to call each.
    pub(crate) unsupported_signs: &'static [(&'static str, &'static str)],
}

pub(crate) const I8080: i64 = 0x8080;
pub(crate) const Z80: i64 = 0x80;

/// The rules that a directive can change.
#[derive(Clone, Copy)]
pub(crate) struct Mode {
    pub(crate) spellings: Spellings,
    pub(crate) numbers: NumberRules,
    /// As AS numbers it.
    pub(crate) processor: i64,
    pub(crate) undocumented: bool,
    /// `sub a, b` is one instruction.
    pub(crate) may_name_accumulator: bool,
    /// `push af, bc` is two.
    pub(crate) operand_lists: bool,
    /// A parameter is also found between the underscores of a longer word.
    pub(crate) fills_word_parts: bool,
    /// A word in the first column is a directive if there is such a one.
    pub(crate) directives_in_first_column: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Spellings {
    #[default]
    Intel,
    Zilog,
    /// Intel's, where the two clash.
    Both,
}

#[derive(Clone, Copy)]
pub(crate) struct NameRules {
    pub(crate) case_sensitive: bool,
    /// What may start a name, beside letters and bytes above 7F.
    pub(crate) first: &'static [u8],
    /// What else may stand in one, beside digits.
    pub(crate) inner: &'static [u8],
    pub(crate) ignores_dollar: bool,
    pub(crate) labels: Labels,
    /// A name with one of these belongs to the last ordinary label.
    pub(crate) local_prefixes: &'static [&'static str],
    /// A constant starts a new range of local names too.
    pub(crate) constants_own_locals: bool,
    pub(crate) anonymous: Anonymous,
    /// A name after this sign is outside all scopes.
    pub(crate) global_prefix: Option<u8>,
    /// A name is looked for in all the enclosing scopes, not just the innermost and the global one.
    pub(crate) sees_outer_scopes: bool,
    /// A constant may be defined again with the same value.
    pub(crate) may_repeat_constant: bool,
    pub(crate) predefined: Words<i32>,
    /// The other names that the original defines, parted by spaces.
    pub(crate) unsupported: &'static str,
}

/// What is a label, beside the name before `equ` and its like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Labels {
    WithColon,
    WithColonOrInFirstColumn,
    InFirstColumn,
    /// Any first word that is not an operation.
    WithColonOrUnknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anonymous {
    None,
    /// `@@:`, reached as `@b` and `@f`.
    At,
    /// `1`, reached as `1_b` and `1_f`.
    Numbers,
    /// `-`, `+` and `/`, reached as `-` and `+`.
    Signs,
}

#[derive(Clone, Copy)]
pub(crate) struct ExpressionRules {
    pub(crate) arithmetic: Arithmetic,
    pub(crate) infix: Words<(Binary, Level)>,
    pub(crate) prefix: Words<(Unary, Level)>,
    pub(crate) functions: Words<Function>,
    /// `a ? b : c`
    pub(crate) has_choice: bool,
    /// Operators whose order is disputed need brackets.
    pub(crate) needs_brackets: bool,
    pub(crate) single_quotes: Quoting,
    pub(crate) double_quotes: Option<Quoting>,
    /// Joins two strings.
    pub(crate) concatenation: Option<&'static str>,
    /// `"text"Z` and `"text"C`.
    pub(crate) string_suffixes: bool,
    /// A symbol can hold a string, and two strings compare as text.
    pub(crate) string_values: bool,
    pub(crate) characters: Characters,
    pub(crate) here: Here,
    /// Only bit 0 of a condition counts.
    pub(crate) tests_low_bit: bool,
}

/// Several characters as one number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Characters {
    Refused,
    FirstIsLow,
    FirstIsHigh,
    /// `FirstIsHigh`, but a string in double quotes or too long for a `dw` gives a word for each.
    FirstIsHighOrEach,
}

/// What `$` is after the first item of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Here {
    Refused,
    Statement,
    Item,
}

#[derive(Clone, Copy)]
pub(crate) struct MacroRules {
    pub(crate) glue: Glue,
    /// Signs within a name that bound a parameter.
    pub(crate) word_boundaries: &'static [u8],
    pub(crate) fills_after_dot: bool,
    pub(crate) in_strings: InStrings,
    /// `<a, b>` is one argument, and this sign makes the next one plain there.
    pub(crate) escape_in_angles: Option<u8>,
    pub(crate) blanks: Blanks,
    /// An argument is put in capitals outside its quotes.
    pub(crate) capitalises: bool,
    /// The argument `%expression` is its value.
    pub(crate) percent_evaluates: bool,
    /// `name=value` as an argument.
    pub(crate) named_arguments: bool,
    /// A wrong number of arguments is an error.
    pub(crate) counts_arguments: bool,
    /// `ALLARGS`, `ARGCOUNT` and `__LABEL__`.
    pub(crate) has_builtin_parameters: bool,
    pub(crate) may_redefine: bool,
    /// Which labels of a macro body are new in each expansion.
    pub(crate) fresh_in_macros: Fresh,
    pub(crate) fresh_in_loops: Fresh,
}

/// When a parameter in a string is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InStrings {
    Never,
    WithGlue,
    Always,
}

/// What a blank does to an argument, outside quotes and angle brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Blanks {
    Belong,
    End,
    /// Like a comma.
    Separate,
}

/// What joins a parameter to the text around it, and then vanishes.
#[derive(Clone, Copy)]
pub(crate) enum Glue {
    Around(u8, u8),
    EitherSide(&'static [u8]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fresh {
    Nothing,
    LocalLabels,
    LocalSymbols,
    Labels,
}

#[derive(Clone, Copy)]
pub(crate) struct StructRules {
    /// Stands between the name of a struct and that of a field.
    pub(crate) joint: u8,
    /// The field that holds the size. Without one, the struct's own name does.
    pub(crate) size_field: Option<&'static str>,
}

impl Rules {
    #[inline]
    pub(crate) fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(quirk)
    }

    pub(crate) fn quoting(&self, quote: u8) -> Option<Quoting> {
        match quote {
            b'\'' => Some(self.expressions.single_quotes),
            b'"' => self.expressions.double_quotes,
            _ => None,
        }
    }

    /// The length of the string that `text` starts with, or else 1.
    #[inline]
    pub(crate) fn lexeme_length(&self, text: &[u8]) -> usize {
        self.quoting(text[0]).map_or(1, |quoting| quoting.length(text))
    }

    pub(crate) fn is_native(&self) -> bool {
        self.dialect == Dialect::Native
    }
}
