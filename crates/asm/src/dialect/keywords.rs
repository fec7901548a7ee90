//! What the words of a dialect can stand for.

use super::Spellings;
use crate::Severity;
use crate::expression::{Binary, Unary};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Directive {
    /// Numbers of this many bytes, and strings.
    Data(u8),
    /// Bytes, with the end of a string marked.
    Text(Ending),
    /// The same, after a number that is added to every byte.
    ShiftedText(Ending),
    HexDigits,
    /// Bits drawn as characters.
    Graphics,
    Reserve,
    Align,
    IncludeBinary,
    Charset,
    /// Chooses one of several character sets.
    CodePage,

    Org,
    RelativeOrg,
    Phase,
    Dephase,
    Section,
    Region,

    Constant,
    Variable,
    Enum,
    NextEnum,
    Struct,
    Union,
    EndStruct,
    Scope,
    EndScope,
    /// Defines these names outside the current scope.
    Export,
    /// Defines them there as well, after the name of the scope.
    ExportQualified,
    PushVariables,
    PopVariables,

    If(Test),
    ElseIf,
    Else,
    EndIf,
    Switch,
    Case,

    Macro,
    Repeat,
    For,
    ForCharacters,
    While,
    EndBlock,
    ExitBlock,
    Shift,
    Local,
    DefineFunction,
    Define,
    DefineArray,
    Undefine,

    Include,
    Once,
    End,
    Assert,
    Message(Severity),
    /// Skips to the next occurrence of the sign that follows.
    CommentBlock,

    DeclareDialect,
    Mnemonics,
    Use(Spellings),
    Undocumented,
    Cpu,
    Z80Syntax,
    Relaxed,
    Radix,
    Segment,
    Options,
    SaveMode,
    RestoreMode,
    Device,
    /// The bytes from here to its end are those of the output file.
    StartOutput(Output),
    EndOutput(Output),
    /// A range of addresses is the output file.
    SaveMemory,

    /// It changes only the listing, or output files of the original.
    Ignored,
    Unsupported,
}

impl Directive {
    /// Whether the word before it is a name for it to define, not a label.
    pub(crate) fn takes_name(self) -> bool {
        matches!(self, Self::Constant | Self::Variable | Self::Macro | Self::DefineFunction)
    }

    pub(crate) fn opens_block(self) -> bool {
        use Directive::*;
        matches!(self, Macro | Repeat | For | ForCharacters | While)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Plain,
    /// A zero follows the whole list.
    Zero,
    /// The last character of each string has bit 7 set.
    HighBit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Output {
    /// One after the other, without their addresses.
    Bytes,
    Hex,
}

/// What a conditional asks. The flag is the answer that selects its first branch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    Value(bool),
    Defined(bool),
    Used(bool),
    Blank(bool),
    Identical(bool),
    FileExists(bool),
    /// The first or second of two passes.
    Pass,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Unary(Unary),
    Binary(Binary),
    Defined,
    /// Whether the symbol is defined anywhere, even further on.
    Exists,
    Linked,
    Quoted,
    SectionSize,
    SectionStart,
    Clocks,
    CountArguments,
    /// Whether nothing follows in the statement.
    Nul,
    /// The number of the processor that `cpu` has named. It takes no brackets.
    Processor,
    Length,
    /// Of the longest line.
    CountCharacters,
    CountLines,
    CharacterAt,
    Find,
    Substring,
    Uppercase,
    Lowercase,
    /// Reads a string as an expression.
    Evaluate,
    Unsupported,
}

impl Function {
    pub(crate) fn gives_text(self) -> bool {
        matches!(self, Self::Substring | Self::Uppercase | Self::Lowercase)
    }
}
