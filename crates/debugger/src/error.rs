//! Why a place, an expression or a step is refused.

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum Error {
    #[error(transparent)]
    #[diagnostic(transparent)]
    Address(#[from] runner::Error),
    #[error("the program has no source file `{name}`")]
    NoFile {
        name: String,
        #[help]
        help: String,
    },
    #[error("`{name}` could be {}", files.join(" or "))]
    SeveralFiles { name: String, files: Vec<String> },
    #[error("{file}:{line} {why}")]
    NoCode { file: String, line: u32, why: &'static str },
    #[error("in `{text}`: {cause}")]
    Expression { text: String, cause: String },
    #[error("`{name}` is no symbol and no register")]
    Unknown {
        name: String,
        #[help]
        help: String,
    },
    #[error("the condition `{0}` never changes")]
    #[diagnostic(help("a label is an address: write `[label]` for its byte, or `word[label]`"))]
    Constant(String),
    #[error("`{0}` is no hit count")]
    #[diagnostic(help("write `5` for the fifth hit, `>= 5` for all from there, or `% 5`"))]
    HitCount(String),
    #[error("`{0}` has a `{{` without its `}}`")]
    Message(String),
    #[error("{value} does not fit {bits} bits")]
    TooLarge { value: i64, bits: usize },
    #[error("`{0}` has parts; set one of them")]
    Compound(String),
    #[error("the program is in no call and no macro here")]
    Outermost,
    #[error("there is no tick {wanted}: the last is {last}")]
    NoTick { wanted: usize, last: usize },
}
