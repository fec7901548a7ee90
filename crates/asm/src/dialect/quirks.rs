//! The small habits of one or two assemblers. A dialect lists those that it has.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quirk {
    /// Registers and Intel mnemonics are numbers.
    NumericKeywords,
    /// `ldax h` is `mov a, m`.
    PairHIsMemory,
    /// `''` is 0.
    EmptyStringIsZero,
    /// `'a'` in a list is a number, which `dc` does not mark.
    CharacterIsNoString,

    /// A line may start with its number.
    LineNumbers,
    /// `label::`
    DoubleColon,
    /// `label+1` names an operand.
    ShiftedLabels,
    /// `name[scope]`
    ScopeInBrackets,
    /// `.4 nop` repeats, and `@nop` passes over a macro of that name.
    PrefixedOperations,
    /// `!nop` passes over a macro of that name.
    BangSkipsMacros,
    /// `ns` and `s` are the conditions `p` and `m`.
    SignConditions,
    /// Every directive may also be written after a dot.
    DottedDirectives,

    /// `ds` and `align` write zeros, rather than leave a gap.
    ReservesZeros,
    /// `ds` takes no byte to fill with.
    ReserveWithoutFill,
    /// `align` alone is `align 4`.
    DefaultAlignment,
    /// `?` and `n dup (...)` in data.
    Duplicates,
    /// In `incbin`, negative numbers count from the end.
    IncludesFromEnd,
    /// The label on an `org` line gets the new address.
    OrgMovesLabel,
    /// `org` in a phase moves both addresses alike.
    OrgInPhase,

    /// `elseif` alone is `else`.
    BareElseIf,
    /// What follows `endif` is ignored.
    TextAfterEndIf,
    /// `ifdef` and the caller's defines concern `define`, not symbols.
    TextDefines,
    /// `ifdef` would find, in a second pass, a name that is defined further on.
    DefinedLooksAhead,
    /// `ifused` asks about the whole program, not the text so far.
    UsedLooksAhead,
    /// The counter of a loop is a variable, not text that is put in.
    CounterIsVariable,
    /// A macro belongs to the scope in which it is defined.
    ScopedMacros,
    /// In a second pass, a macro also acts above its definition.
    MacrosOutlivePass,
    /// Parameters are also replaced in arguments, and in the macros that a macro calls.
    RescansArguments,
    /// `exist name`
    ExistsWithoutBrackets,
    /// A negative repeat count is 0.
    NegativeRepeats,
    /// `irpc` goes once through an empty list, as `irp` does.
    EmptyCharactersRunOnce,
    /// A parameter in a string has to be in capitals.
    CapitalParameters,
    /// `/d` and its like choose the radix in a message.
    RadixInMessages,
}

#[derive(Clone, Copy)]
pub(crate) struct Quirks(u64);

impl Quirks {
    pub(crate) const fn of(list: &[Quirk]) -> Self {
        match list {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    #[inline]
    pub(crate) fn contains(self, quirk: Quirk) -> bool {
        self.0 & 1 << quirk as u8 != 0
    }
}
