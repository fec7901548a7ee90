//! A table of rules, turned into look-ups by byte and by name.

use std::cmp::Reverse;

use isa::Mnemonics;

use super::{Directive, Function, Level, Quirk, Rules, Spellings, Words};
use crate::encoding::{Forms, INSTRUCTIONS, Mnemonic, Register};
use crate::expression::{Binary, Unary};
use crate::names::{Name, Names};
use crate::symbols::GENERATED;

pub(crate) struct Vocabulary {
    pub(crate) alphabet: Alphabet,
    /// By folded name.
    meanings: Vec<Meaning>,
    /// By letter, as most operands are one, and need no look-up by name.
    letter_registers: [Option<Register>; 256],
    /// Of the functions whose result is a string.
    text_initials: Vec<u8>,
    pub(crate) infix_signs: Signs<(Binary, Level)>,
    pub(crate) prefix_signs: Signs<(Unary, Level)>,
}

/// All that a word can be. Its place in a statement decides which applies.
#[derive(Clone, Copy)]
pub(crate) struct Meaning {
    pub(crate) directive: Option<Directive>,
    pub(crate) intel: Option<Mnemonic>,
    pub(crate) zilog: Option<Mnemonic>,
    pub(crate) register: Option<Register>,
    pub(crate) infix: Option<(Binary, Level)>,
    pub(crate) prefix: Option<(Unary, Level)>,
    pub(crate) function: Option<Function>,
    pub(crate) constant: Option<i32>,
    /// The original defines a symbol of this name, and we do not.
    pub(crate) is_unsupported: bool,
}

impl Meaning {
    #[inline(always)]
    pub(crate) fn mnemonic(&self, spellings: Spellings) -> Option<Mnemonic> {
        match spellings {
            Spellings::Intel => self.intel,
            Spellings::Zilog => self.zilog,
            Spellings::Both => self.intel.or(self.zilog),
        }
    }
}

const NO_MEANING: Meaning = Meaning {
    directive: None,
    intel: None,
    zilog: None,
    register: None,
    infix: None,
    prefix: None,
    function: None,
    constant: None,
    is_unsupported: false,
};

impl Vocabulary {
    pub(crate) fn new(rules: &Rules, names: &mut Names) -> Self {
        let mut meanings = Vec::new();
        let mut set = |word: &str, change: &dyn Fn(&mut Meaning)| {
            let index = names.folded(word.as_bytes()).index();
            meanings.resize(meanings.len().max(index + 1), NO_MEANING);
            change(&mut meanings[index]);
        };
        for (word, directive) in each(rules.directives) {
            set(word, &|it| it.directive = Some(directive));
            if rules.has(Quirk::DottedDirectives) {
                set(&format!(".{word}"), &|it| it.directive = Some(directive));
            }
        }
        for (mnemonic, forms) in INSTRUCTIONS.mnemonics() {
            let number = rules.has(Quirk::NumericKeywords).then_some(forms.first_opcode.into());
            set(forms.name, &|it| match forms.mnemonics {
                Mnemonics::Intel => (it.intel, it.constant) = (Some(mnemonic), number),
                Mnemonics::Zilog => it.zilog = Some(mnemonic),
            });
        }
        for register in Register::all() {
            let number =
                register.number().filter(|_| rules.has(Quirk::NumericKeywords)).map(i32::from);
            set(register.name(), &|it| (it.register, it.constant) = (Some(register), number));
        }
        if rules.has(Quirk::SignConditions) {
            for (word, condition) in [("ns", "p"), ("s", "m")] {
                set(word, &|it| it.register = Register::all().find(|it| it.name() == condition));
            }
        }
        for word in rules.names.unsupported.split_ascii_whitespace() {
            set(word, &|it| it.is_unsupported = true);
        }
        let expressions = &rules.expressions;
        each(expressions.infix).for_each(|(word, op)| set(word, &|it| it.infix = Some(op)));
        each(expressions.prefix).for_each(|(word, op)| set(word, &|it| it.prefix = Some(op)));
        each(expressions.functions).for_each(|(word, f)| set(word, &|it| it.function = Some(f)));
        each(rules.names.predefined).for_each(|(word, n)| set(word, &|it| it.constant = Some(n)));
        let mut letter_registers = [None; 256];
        for letter in b'a'..=b'z' {
            let meaning = names.find(&[letter], false).and_then(|it| meanings.get(it.index()));
            for case in [letter, letter.to_ascii_uppercase()] {
                letter_registers[usize::from(case)] = meaning.and_then(|it| it.register);
            }
        }
        Self {
            alphabet: Alphabet::new(rules),
            letter_registers,
            meanings,
            text_initials: each(expressions.functions)
                .filter(|it| it.1.gives_text())
                .map(|it| it.0.as_bytes()[0])
                .collect(),
            infix_signs: Signs::new(expressions.infix),
            prefix_signs: Signs::new(expressions.prefix),
        }
    }

    /// The register that `text` starts with, if it is one of a single letter.
    #[inline(always)]
    pub(crate) fn letter_register(&self, text: &[u8]) -> Option<Register> {
        let &[letter, next] = text.first_chunk()?;
        self.letter_registers[usize::from(letter)].filter(|_| !self.alphabet.is_in_name(next))
    }

    #[inline]
    pub(crate) fn may_start_text_function(&self, byte: u8) -> bool {
        self.text_initials.contains(&byte.to_ascii_lowercase())
    }

    #[inline]
    pub(crate) fn meaning(&self, folded: Name) -> &Meaning {
        self.meanings.get(folded.index()).unwrap_or(&NO_MEANING)
    }
}

impl Rules {
    /// What can start a statement, in lower case.
    pub(crate) fn keywords(
        &self,
        spellings: Spellings,
    ) -> impl Iterator<Item = &'static str> + use<> {
        let is_spelled = move |forms: &Forms| {
            (forms.mnemonics == Mnemonics::Zilog) == (spellings == Spellings::Zilog)
        };
        let mnemonics = INSTRUCTIONS.mnemonics().filter(move |(_, forms)| is_spelled(forms));
        let directives = self.each_directive().filter(|&(_, it)| it != Directive::Unsupported);
        mnemonics.map(|(_, forms)| forms.name).chain(directives.map(|(name, _)| name))
    }

    pub(crate) fn each_directive(&self) -> impl Iterator<Item = (&'static str, Directive)> + use<> {
        each(self.directives)
    }
}

fn each<T: Copy>(table: Words<T>) -> impl Iterator<Item = (&'static str, T)> {
    table.iter().flat_map(|&(words, it)| words.split_ascii_whitespace().map(move |word| (word, it)))
}

/// The operators that are not words.
pub(crate) struct Signs<T> {
    /// In falling order, so that each comes after the longer ones that start with it.
    sorted: Vec<(&'static [u8], T)>,
    /// For each byte, where the signs that start with it begin.
    firsts: [u8; 256],
}

impl<T: Copy> Signs<T> {
    fn new(table: Words<T>) -> Self {
        let signs = each(table).filter(|it| !it.0.starts_with(char::is_alphabetic));
        let mut sorted: Vec<_> = signs.map(|(sign, it)| (sign.as_bytes(), it)).collect();
        sorted.sort_by_key(|&(sign, _)| Reverse(sign));
        let mut firsts = [sorted.len() as u8; 256];
        for (index, (sign, _)) in sorted.iter().enumerate().rev() {
            firsts[usize::from(sign[0])] = index as u8;
        }
        Self { sorted, firsts }
    }

    /// The longest one that `text` starts with, and its length.
    #[inline(always)]
    pub(crate) fn at(&self, text: &[u8]) -> Option<(T, usize)> {
        let candidates = &self.sorted[self.firsts[usize::from(*text.first()?)].into()..];
        let stands =
            |sign: &[u8]| if let [only] = sign { *only == text[0] } else { text.starts_with(sign) };
        candidates.iter().find(|(sign, _)| stands(sign)).map(|&(sign, it)| (it, sign.len()))
    }
}

/// The classes of all bytes.
pub(crate) struct Alphabet([u8; 256]);

const STARTS_NAME: u8 = 1;
const IN_NAME: u8 = 2;
const ENDS_STATEMENT: u8 = 4;

impl Alphabet {
    fn new(rules: &Rules) -> Self {
        Self(std::array::from_fn(|index| match index as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | 0x80.. => STARTS_NAME | IN_NAME,
            byte if rules.names.first.contains(&byte) => STARTS_NAME | IN_NAME,
            b'0'..=b'9' | GENERATED => IN_NAME,
            byte if rules.names.inner.contains(&byte) => IN_NAME,
            b'\n' | b'\r' | b';' => ENDS_STATEMENT,
            byte if Some(byte) == rules.separator => ENDS_STATEMENT,
            _ => 0,
        }))
    }

    #[inline]
    pub(crate) fn starts_name(&self, byte: u8) -> bool {
        self.0[usize::from(byte)] & STARTS_NAME != 0
    }

    #[inline]
    pub(crate) fn is_in_name(&self, byte: u8) -> bool {
        self.0[usize::from(byte)] & IN_NAME != 0
    }

    #[inline]
    pub(crate) fn ends_statement(&self, byte: u8) -> bool {
        self.0[usize::from(byte)] & ENDS_STATEMENT != 0
    }

    /// How many of the first bytes of `text` could stand in a name.
    #[inline]
    pub(crate) fn name_length(&self, text: &[u8]) -> usize {
        text.iter().position(|&byte| !self.is_in_name(byte)).unwrap_or(text.len())
    }
}
