//! Seeded programs, each as sections and as the one block that any assembler would make of it.
//!
//! A program writes what it does and reads to a log on the screen, through DE, and halts.

use std::fmt::Write;

use fastrand::Rng;

pub(crate) const LOG: u16 = 0xD000;

pub(crate) struct Sources {
    pub(crate) sections: String,
    /// The same text without its `section` lines, so that nothing is dropped or moved.
    pub(crate) plain: String,
}

pub(crate) fn program(seed: u64) -> Sources {
    let mut rng = Rng::with_seed(seed);
    let (routines, tables, variables) = (rng.usize(1..7), rng.usize(1..5), rng.usize(1..4));
    let has_buffer = rng.u8(..4) == 0;
    let mut text =
        Text { rng, sections: 0, routines, tables, variables, has_buffer, ..Text::default() };

    let mut parts: Vec<_> = (0..routines).map(Part::Routine).collect();
    parts.extend((0..tables).map(Part::Table).chain((0..variables).map(Part::Variable)));
    text.rng.shuffle(&mut parts);
    // Without `end`, the program is the first code.
    let has_end = text.rng.bool();
    let first_code = parts.iter().position(|part| matches!(part, Part::Routine(_))).unwrap();
    parts.insert(text.rng.usize(..=if has_end { parts.len() } else { first_code }), Part::Main);
    parts.into_iter().for_each(|part| text.part(part));

    let Text { mut linked, code, data, .. } = text;
    let buffer = if has_buffer { "buffer:\n" } else { "" };
    linked += buffer;
    linked += if has_end { " end start\n" } else { "" };
    Sources { sections: linked, plain: format!(" org 0\n{code}{data}{buffer} end start\n") }
}

enum Part {
    Main,
    Routine(usize),
    Table(usize),
    Variable(usize),
}

#[derive(Default)]
struct Text {
    rng: Rng,
    linked: String,
    /// The plain text. Its variables come last, as code does not run into them.
    code: String,
    data: String,
    sections: usize,
    routines: usize,
    tables: usize,
    variables: usize,
    has_buffer: bool,
}

impl Text {
    fn part(&mut self, part: Part) {
        match part {
            Part::Main => {
                self.section("");
                self.line(&format!("start: lxi d, {LOG}"));
                self.body(0);
                self.line(" mvi a, 0FFh\n stax d\n.stay: hlt\n jmp .stay");
            }
            Part::Routine(number) => {
                self.section("");
                self.line(&format!("routine{number}:"));
                self.body(number + 1);
                self.line(" ret");
            }
            Part::Table(number) => self.table(number),
            Part::Variable(number) => self.variable(&format!("variable{number}")),
        }
    }

    /// Code that may call the routines from `first` on, in sections that run into one another.
    fn body(&mut self, first: usize) {
        for _ in 0..self.rng.usize(1..9) {
            self.statement(first);
            match self.rng.u8(..16) {
                0 | 1 => self.section(""),
                2 => self.section(", align 16"),
                3 => {
                    self.section("");
                    self.section(", nocross");
                }
                4 => {
                    self.variable(&format!("spare{}", self.sections));
                    self.section("");
                }
                5 => {
                    let label = format!("on{}", self.sections);
                    self.line(&format!(" lxi h, {label}\n pchl\n{label}:"));
                    self.section("");
                }
                6 => {
                    let label = format!("on{}", self.sections);
                    self.line(&format!(" jmp {label}\n{label}:"));
                    self.section("");
                }
                _ => {}
            }
        }
    }

    fn statement(&mut self, first: usize) {
        const NOTE: &str = "\n stax d\n inx d";
        let rng = &mut self.rng;
        let (value, table, variable) =
            (rng.u8(1..255), rng.usize(..self.tables), rng.usize(..self.variables));
        let callee = (first < self.routines).then(|| rng.usize(first..self.routines));
        let text = match (rng.u8(..8), callee) {
            (0, Some(callee)) => format!(" call routine{callee}"),
            (1, Some(callee)) => format!(" mvi a, {}\n ora a\n cz routine{callee}", value % 2),
            (2, _) => format!(" lda table{table} + {}{NOTE}", value % 4),
            (3, _) => format!("at = table{table}\n lda at{NOTE}"),
            (4, _) => {
                format!(" lxi h, variable{variable} + {}\n inr m\n mov a, m{NOTE}", value % 40)
            }
            (5, _) if self.has_buffer => {
                let fill = " lxi h, buffer\n mvi b, 0\n@@: mov m, b\n inx h\n inr b\n jnz @b";
                format!("{fill}\n lda buffer + {value}{NOTE}")
            }
            _ => format!(" mvi a, {value}{NOTE}"),
        };
        self.line(&text);
    }

    fn table(&mut self, number: usize) {
        let bytes = format!(" db {}, {}\n ds 1\n db {number}", self.rng.u8(..), self.rng.u8(..));
        let label = format!("table{number}:");
        let fixed = format!(", at {}", 0x600 + 0x110 * number);
        let attributes = ["", "", ", align 64", ", keep", &fixed][self.rng.usize(..5)];
        match self.rng.u8(..4) {
            0 => self.labelled_section(&label, attributes),
            1 if self.linked.ends_with(" ret\n") && attributes != fixed => {
                self.line(&label);
                self.section(attributes);
            }
            _ => {
                self.section(attributes);
                self.line(&label);
            }
        }
        self.line(&bytes);
    }

    fn variable(&mut self, name: &str) {
        self.section("");
        let text = format!("{name}: ds {}\n", self.rng.usize(40..200));
        self.linked += &text;
        self.data += &text;
    }

    fn section(&mut self, attributes: &str) {
        self.labelled_section("", attributes);
    }

    fn labelled_section(&mut self, label: &str, attributes: &str) {
        self.sections += 1;
        writeln!(self.linked, "{label} section part{}{attributes}", self.sections).unwrap();
        writeln!(self.code, "{label}").unwrap();
    }

    fn line(&mut self, text: &str) {
        writeln!(self.linked, "{text}").unwrap();
        writeln!(self.code, "{text}").unwrap();
    }
}
