//! The opcodes, described by their bit fields `xx yyy zzz`.

use crate::Operand::{Address, Name, Pointer, Restart, Value};
use crate::{Clocks, Flow, Opcode, Operand, Spelling};

const A: Operand = Name("a");
const HL: Operand = Name("hl");
const MEMORY: usize = 6;

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "m", "a"];
const PAIRS: [(&str, &str); 4] = [("b", "bc"), ("d", "de"), ("h", "hl"), ("sp", "sp")];
const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const RETURNS: [&str; 8] = ["rnz", "rz", "rnc", "rc", "rpo", "rpe", "rp", "rm"];
const JUMPS: [&str; 8] = ["jnz", "jz", "jnc", "jc", "jpo", "jpe", "jp", "jm"];
const CALLS: [&str; 8] = ["cnz", "cz", "cnc", "cc", "cpo", "cpe", "cp", "cm"];
const ALU: [&str; 8] = ["add", "adc", "sub", "sbb", "ana", "xra", "ora", "cmp"];
const ALU_IMMEDIATE: [&str; 8] = ["adi", "aci", "sui", "sbi", "ani", "xri", "ori", "cpi"];
const ALU_ZILOG: [&str; 8] = ["add", "adc", "sub", "sbc", "and", "xor", "or", "cp"];
const ON_A: [&str; 8] = ["rlc", "rrc", "ral", "rar", "daa", "cma", "stc", "cmc"];
const ON_A_ZILOG: [&str; 8] = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];

pub(crate) const fn build() -> [Opcode; 256] {
    let mut table = [describe(0); 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = describe(byte);
        byte += 1;
    }
    table
}

/// Each row gives the size, the data-sheet and PMD 85 clocks, and the two spellings.
#[rustfmt::skip]
const fn describe(byte: usize) -> Opcode {
    let (y, z) = (byte >> 3 & 7, byte & 7);
    let (to, zilog_to) = register(y);
    let (from, zilog_from) = register(z);
    let (pair, zilog_pair) = (Name(PAIRS[y / 2].0), Name(PAIRS[y / 2].1));
    let (stacked, zilog_stacked) = if y < 6 { (pair, zilog_pair) } else { (Name("psw"), Name("af")) };
    let pointer = Pointer(PAIRS[y / 2].1);
    let condition = Name(CONDITIONS[y]);
    match (byte >> 6, y, z) {
        (0, 0, 0) =>      row(1,  4,  4, bare("nop"), bare("nop")),
        (0, _, 0) =>      alias(0x00),
        (0, 0 | 2 | 4 | 6, 1) => row(3, 10, 12, two("lxi", pair, Value), two("ld", zilog_pair, Value)),
        (0, _, 1) =>      row(1, 10, 10, one("dad", pair), two("add", HL, zilog_pair)),
        (0, 0 | 2, 2) =>  row(1,  7,  8, one("stax", pair), two("ld", pointer, A)),
        (0, 1 | 3, 2) =>  row(1,  7,  8, one("ldax", pair), two("ld", A, pointer)),
        (0, 4, 2) =>      row(3, 16, 18, one("shld", Value), two("ld", Address, HL)),
        (0, 5, 2) =>      row(3, 16, 20, one("lhld", Value), two("ld", HL, Address)),
        (0, 6, 2) =>      row(3, 13, 14, one("sta", Value), two("ld", Address, A)),
        (0, _, 2) =>      row(3, 13, 16, one("lda", Value), two("ld", A, Address)),
        (0, 0 | 2 | 4 | 6, 3) => row(1, 5, 6, one("inx", pair), one("inc", zilog_pair)),
        (0, _, 3) =>      row(1,  5,  6, one("dcx", pair), one("dec", zilog_pair)),
        (0, MEMORY, 4) => row(1, 10, 10, one("inr", to), one("inc", zilog_to)),
        (0, _, 4) =>      row(1,  5,  6, one("inr", to), one("inc", zilog_to)),
        (0, MEMORY, 5) => row(1, 10, 10, one("dcr", to), one("dec", zilog_to)),
        (0, _, 5) =>      row(1,  5,  6, one("dcr", to), one("dec", zilog_to)),
        (0, MEMORY, 6) => row(2, 10, 10, two("mvi", to, Value), two("ld", zilog_to, Value)),
        (0, _, 6) =>      row(2,  7,  8, two("mvi", to, Value), two("ld", zilog_to, Value)),
        (0, _, _) =>      row(1,  4,  4, bare(ON_A[y]), bare(ON_A_ZILOG[y])),

        (1, MEMORY, MEMORY) => row(1, 7, 8, bare("hlt"), bare("halt")),
        (1, MEMORY, _) | (1, _, MEMORY) => row(1, 7, 8, two("mov", to, from), two("ld", zilog_to, zilog_from)),
        (1, _, _) =>      row(1,  5,  6, two("mov", to, from), two("ld", zilog_to, zilog_from)),
        (2, _, MEMORY) => row(1,  7,  8, one(ALU[y], from), zilog_alu(y, zilog_from)),
        (2, _, _) =>      row(1,  4,  4, one(ALU[y], from), zilog_alu(y, zilog_from)),

        (_, _, 0) =>      row(1,  5,  6, bare(RETURNS[y]), one("ret", condition)).taken(11, 14).goes(Flow::Branch),
        (_, 1, 1) =>      row(1, 10, 12, bare("ret"), bare("ret")).goes(Flow::Leave),
        (_, 3, 1) =>      alias(0xC9),
        (_, 5, 1) =>      row(1,  5,  6, bare("pchl"), one("jp", Pointer("hl"))).goes(Flow::Leave),
        (_, 7, 1) =>      row(1,  5,  6, bare("sphl"), two("ld", Name("sp"), HL)),
        (_, _, 1) =>      row(1, 10, 12, one("pop", stacked), one("pop", zilog_stacked)),
        (_, _, 2) =>      row(3, 10, 12, one(JUMPS[y], Value), two("jp", condition, Value)).goes(Flow::Branch),
        (_, 0, 3) =>      row(3, 10, 12, one("jmp", Value), one("jp", Value)).goes(Flow::Leave),
        (_, 1, 3) =>      alias(0xC3),
        (_, 2, 3) =>      row(2, 10, 10, one("out", Value), two("out", Address, A)),
        (_, 3, 3) =>      row(2, 10, 12, one("in", Value), two("in", A, Address)),
        (_, 4, 3) =>      row(1, 18, 20, bare("xthl"), two("ex", Pointer("sp"), HL)),
        (_, 5, 3) =>      row(1,  4,  4, bare("xchg"), two("ex", Name("de"), HL)),
        (_, 6, 3) =>      row(1,  4,  4, bare("di"), bare("di")),
        (_, _, 3) =>      row(1,  4,  4, bare("ei"), bare("ei")),
        (_, _, 4) =>      row(3, 11, 14, one(CALLS[y], Value), two("call", condition, Value)).taken(17, 20).goes(Flow::Call),
        (_, 1, 5) =>      row(3, 17, 20, one("call", Value), one("call", Value)).goes(Flow::Call),
        (_, 3 | 5 | 7, 5) => alias(0xCD),
        (_, _, 5) =>      row(1, 11, 12, one("push", stacked), one("push", zilog_stacked)),
        (_, _, 6) =>      row(2,  7,  8, one(ALU_IMMEDIATE[y], Value), zilog_alu(y, Value)),
        (_, _, _) =>      row(1, 11, 12, one("rst", Restart(y as u8)), one("rst", Restart(y as u8 * 8))).goes(Flow::Call),
    }
}

const fn register(field: usize) -> (Operand, Operand) {
    let name = Name(REGISTERS[field]);
    (name, if field == MEMORY { Pointer("hl") } else { name })
}

/// Zilog names the accumulator only where a 16-bit form of the mnemonic exists too.
const fn zilog_alu(field: usize, operand: Operand) -> Spelling {
    match field {
        0 | 1 | 3 => two(ALU_ZILOG[field], A, operand),
        _ => one(ALU_ZILOG[field], operand),
    }
}

const fn row(size: u8, data_sheet: u8, pmd85: u8, intel: Spelling, zilog: Spelling) -> Opcode {
    let data_sheet = Clocks { plain: data_sheet, taken: data_sheet };
    let pmd85 = Clocks { plain: pmd85, taken: pmd85 };
    Opcode { intel, zilog, size, data_sheet, pmd85, flow: Flow::Next, documented: true }
}

const fn alias(of: usize) -> Opcode {
    Opcode { documented: false, ..describe(of) }
}

impl Opcode {
    const fn taken(mut self, data_sheet: u8, pmd85: u8) -> Self {
        self.data_sheet.taken = data_sheet;
        self.pmd85.taken = pmd85;
        self
    }

    const fn goes(self, flow: Flow) -> Self {
        Self { flow, ..self }
    }
}

const fn bare(mnemonic: &'static str) -> Spelling {
    Spelling { mnemonic, operands: [None, None] }
}

const fn one(mnemonic: &'static str, operand: Operand) -> Spelling {
    Spelling { mnemonic, operands: [Some(operand), None] }
}

const fn two(mnemonic: &'static str, first: Operand, second: Operand) -> Spelling {
    Spelling { mnemonic, operands: [Some(first), Some(second)] }
}
