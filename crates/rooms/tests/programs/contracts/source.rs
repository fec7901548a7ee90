//! Reads the contracts in a program's sources, and the renderer's list of its shared state.

use std::ops::Range;

use asm::{Files, Program};
use itertools::Itertools;

use crate::session::PROJECT;

const STATE_FILE: &str = "background/state.asm";
/// What it lists as lying in memory of its own, each with one of its labels.
const AREAS: [(&str, &str); 5] = [
    ("level", "level"),
    ("window", "ID"),
    ("figures", "figures"),
    ("stale_boxes", "stale_boxes"),
    ("span", "span"),
];
/// What contracts need not name.
const UNNAMED: [&str; 2] = ["stack_pointer", "run_mode"];
pub(super) const REGISTERS: [&str; 8] = ["A", "B", "C", "D", "E", "H", "L", "flags"];

pub(super) struct Contract {
    pub(super) routine: String,
    pub(super) address: u16,
    /// For each of [`REGISTERS`], whether it is a result or clobbered.
    pub(super) may_change: [bool; 8],
    /// For a routine of the renderer, the names after `Reads` and after `Writes`.
    pub(super) state: Option<[Vec<String>; 2]>,
}

pub(super) struct Variable {
    pub(super) name: String,
    group: String,
    pub(super) addresses: Vec<u16>,
    pub(super) kind: VariableKind,
}

impl Variable {
    pub(super) fn is_among(&self, names: &[String]) -> bool {
        let mut names = names.iter().map(String::as_str).chain(UNNAMED);
        names.any(|it| it == self.name || it == self.group)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum VariableKind {
    Area,
    Operand,
    PatchPoint,
}

/// Those with a `Clobbers` line, of the routines that the program has.
pub(super) fn contracts(program: &Program) -> Vec<Contract> {
    let mut contracts = Vec::new();
    for path in program.inputs.iter().filter(|path| path.ends_with(".asm")) {
        let (text, mut comment) = (read(path), Vec::new());
        for line in text.lines() {
            if let Some(line) = line.strip_prefix(';') {
                comment.push(line.trim());
            } else if !line.trim_start().starts_with("section ") {
                let label = line.split_once(':').map(|(label, _)| label);
                let is_renderer = path.contains("background/");
                contracts.extend(label.and_then(|it| contract(program, it, &comment, is_renderer)));
                comment.clear();
            }
        }
    }
    contracts
}

fn contract(
    program: &Program,
    label: &str,
    comment: &[&str],
    is_renderer: bool,
) -> Option<Contract> {
    let (clobbers, out) =
        (field(comment, "Clobbers:")?, field(comment, "Out:").unwrap_or_default());
    // A result is a register, or a list of them, before an equals sign.
    let results = out.rsplit('=').skip(1).flat_map(|before| {
        let last_words = words(before.rsplit(';').next().unwrap_or_default()).rev();
        last_words.take_while(|&word| word == "and" || is_register(word))
    });
    let changed = words(&clobbers).chain(results).collect_vec();
    let gives_flags = words(&out).any(|word| ["Z", "NZ", "carry", "zero"].contains(&word));
    let may_change = REGISTERS.map(|register| {
        let names_it = |word: &&str| {
            ["all", register].contains(word) || is_register(word) && word.contains(register)
        };
        changed.iter().any(names_it) || register == "flags" && gives_flags
    });
    let names = |key| words(&field(comment, key).unwrap_or_default()).map(String::from).collect();
    let state = is_renderer.then(|| ["Reads:", "Writes:"].map(names));
    Some(Contract {
        routine: label.to_owned(),
        address: program.address(label)?,
        may_change,
        state,
    })
}

/// The text after `key`, up to the next key or empty line.
fn field(comment: &[&str], key: &str) -> Option<String> {
    let mut lines = comment.iter().skip_while(|line| !line.starts_with(key));
    let first = &lines.next()?[key.len()..];
    let goes_on = |line: &&&str| {
        line.split(' ').next().is_some_and(|word| !word.is_empty() && !word.ends_with(':'))
    };
    Some([&first].into_iter().chain(lines.take_while(goes_on)).join("; "))
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

fn is_register(word: &str) -> bool {
    ["BC", "DE", "HL"].contains(&word) || REGISTERS[..7].contains(&word)
}

pub(super) fn shared_state(program: &Program) -> Vec<Variable> {
    let mut variables = Vec::from(AREAS.map(|(name, label)| {
        let start = program.address(label);
        let mut sections = program.sections.iter().filter(|it| Some(it.address) == start);
        let section = sections.rfind(|it| !it.name.starts_with("startup")).unwrap();
        let addresses = section.addresses().map(|it| it as u16);
        let (name, group) = (name.to_owned(), name.to_owned());
        Variable { name, group, addresses: addresses.collect(), kind: VariableKind::Area }
    }));
    let text = read(program.inputs.iter().find(|path| path.ends_with(STATE_FILE)).unwrap());
    let (mut group, mut kind) = ("", VariableKind::Operand);
    for line in text.lines() {
        if line.starts_with("; The rest are patch points") {
            kind = VariableKind::PatchPoint;
        } else if let Some(heading) = line.strip_prefix("; Group `") {
            group = heading.split('`').next().unwrap();
        } else if let [name, "equ", ..] = line.split_whitespace().collect_vec()[..]
            && program.symbol(name).is_some()
        {
            let addresses = bytes_of(program, name).collect();
            variables.push(Variable {
                name: name.to_owned(),
                group: group.to_owned(),
                addresses,
                kind,
            });
        }
    }
    variables
}

/// A variable takes the rest of its instruction, or a pair of pushes.
fn bytes_of(program: &Program, name: &str) -> Range<u16> {
    let start = program.address(name).unwrap();
    let instruction = program.line_at(start).unwrap();
    start..instruction.address + instruction.size as u16 + u16::from(name.ends_with("_pushes"))
}

fn read(path: &str) -> String {
    String::from_utf8(PROJECT.files().read(path).unwrap()).unwrap()
}
