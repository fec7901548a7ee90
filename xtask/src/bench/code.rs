//! The assembler beside asl, sjasmplus, rasm and pasmo, each on its own spelling of one program;
//! the disassembler; and the language server.

use std::fmt::Write;
use std::fs::File;
use std::io::Seek;

use fastrand::Rng;
use isa::{Mnemonics, OPCODES};
use miette::{IntoDiagnostic, Result};

use super::Bench;

/// Code stops here, and further lines are constants, as in a program with large include files.
const CODE_SIZE: usize = 60_000;
const EDITS: usize = 10;
const LINES_PER_LABEL: usize = 8;
/// Each macro's body: opcodes, whose byte is the first argument and whose word is the second.
const MACROS: [&[u8]; 3] = [&[0x3E, 0x32], &[0xC5, 0x0E, 0xCD, 0xC1], &[0xFE, 0xCA]];

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Intel,
    Zilog,
    /// Zilog's, with rasm's own form of macros.
    Rasm,
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    assemble(bench)?;
    disassemble(bench)?;
    serve(bench)
}

fn assemble(bench: &Bench) -> Result<()> {
    for (lines, has_macros) in [
        (300, false),
        (6_000, false),
        (30_000, false),
        (30_000, true),
        (300_000, false),
        (300_000, true),
    ] {
        for (name, spelling) in [
            ("intel.asm", Spelling::Intel),
            ("zilog.asm", Spelling::Zilog),
            ("rasm.asm", Spelling::Rasm),
        ] {
            bench.write(name, source(lines, has_macros, spelling))?;
        }
        let case = format!("asm, {lines} lines{}", if has_macros { " with macros" } else { "" });
        let peers = [
            bench.peer("asl", ["-q", "-cpu", "8080", "intel.asm", "-o", "asl.p"]),
            bench.peer(
                "sjasmplus",
                ["--nologo", "--msg=err", "--i8080", "--raw=sjasm.bin", "zilog.asm"],
            ),
            bench.peer("pasmo", ["--hex", "zilog.asm", "pasmo.hex"]),
            // It takes minutes on the largest.
            bench.peer("rasm", ["rasm.asm", "-ob", "rasm.bin"]).filter(|_| lines <= 30_000),
        ];
        bench.time(&case, bench.pmd85(["asm", "intel.asm", "-o", "ours.bin"]), peers)?;
        bench.time(
            &format!("{case}, sjasm"),
            bench.pmd85(["asm", "zilog.asm", "--dialect", "sjasm", "-o", "ours.bin"]),
            [],
        )?;
    }
    Ok(())
}

fn disassemble(bench: &Bench) -> Result<()> {
    let mut random = Rng::with_seed(1);
    for size in [600, 6_000, 60_000] {
        bench.write(
            "code.bin",
            std::iter::repeat_with(|| random.u8(..)).take(size).collect::<Vec<_>>(),
        )?;
        bench.time(
            &format!("disasm, {size} bytes"),
            bench.pmd85(["disasm", "code.bin", "--all-code"]),
            [],
        )?;
    }
    Ok(())
}

fn serve(bench: &Bench) -> Result<()> {
    for lines in [300, 3_000, 30_000] {
        let path = bench.path("editor/main.asm").to_string_lossy().replace('\\', "/");
        let uri = format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20"));
        bench.write("editor/messages", editing(&uri, &source(lines, true, Spelling::Intel)))?;
        let mut messages = File::open(bench.path("editor/messages")).into_diagnostic()?;
        let mut server = bench.pmd85(["lsp"]);
        server.stdin(messages.try_clone().into_diagnostic()?);
        let case = format!("lsp, {EDITS} edits and hovers in {lines} lines");
        bench.time_after(|| messages.rewind().into_diagnostic(), &case, server, [])?;
    }
    Ok(())
}

/// What an editor sends when its user opens `text`, and adds lines to it one by one.
fn editing(uri: &str, text: &str) -> String {
    let mut stream = String::new();
    let mut send = |id: &str, method: &str, params: &str| {
        let body = format!(r#"{{"jsonrpc":"2.0",{id}"method":"{method}","params":{{{params}}}}}"#);
        let _ = write!(stream, "Content-Length: {}\r\n\r\n{body}", body.len());
    };
    let (request, note) = (r#""id":1,"#, "");
    // Rust quotes plain text as JSON does.
    let document = |more: &str| format!(r#""textDocument":{{"uri":{uri:?},"version":1{more}}}"#);
    send(request, "initialize", r#""capabilities":{}"#);
    send(note, "initialized", "");
    send(note, "textDocument/didOpen", &document(r#","languageId":"asm","text":"""#));
    for edit in 0..EDITS {
        let text = text.to_owned() + &"\tnop\n".repeat(edit);
        let change = format!(r#"{},"contentChanges":[{{"text":{text:?}}}]"#, document(""));
        send(note, "textDocument/didChange", &change);
        let place = format!(r#"{},"position":{{"line":40,"character":2}}"#, document(""));
        send(request, "textDocument/hover", &place);
    }
    send(request, "shutdown", "");
    send(note, "exit", "");
    stream
}

/// The same program for each spelling: random instructions whose operands mostly point forward.
fn source(lines: usize, has_macros: bool, spelling: Spelling) -> String {
    let mnemonics = if spelling == Spelling::Intel { Mnemonics::Intel } else { Mnemonics::Zilog };
    let instruction = |opcode: u8, byte: &str, word: &str| {
        let opcode = OPCODES[usize::from(opcode)];
        opcode.spelling(mnemonics).with_value(&if opcode.size == 2 { byte } else { word })
    };
    let mut text = String::from("\torg 256\n");
    for (index, body) in MACROS.iter().enumerate().filter(|_| has_macros) {
        let (header, byte, word) = match spelling {
            Spelling::Rasm => (format!("\tmacro job{index} pval,paddr"), "{pval}", "{paddr}"),
            _ => (format!("job{index}\tmacro pval,paddr"), "pval", "paddr"),
        };
        let body: Vec<_> = body.iter().map(|&opcode| instruction(opcode, byte, word)).collect();
        let _ = writeln!(text, "{header}\n\t{}\n\tendm", body.join("\n\t"));
    }
    let (mut random, mut size, labels) = (Rng::with_seed(1), 0, lines.div_ceil(LINES_PER_LABEL));
    let documented: Vec<_> =
        (0..=u8::MAX).filter(|&byte| OPCODES[usize::from(byte)].documented).collect();
    let with_operand: Vec<_> =
        documented.iter().copied().filter(|&byte| OPCODES[usize::from(byte)].size > 1).collect();
    for line in 0..lines {
        let label = line / LINES_PER_LABEL;
        let (byte, word) = (
            random.u8(..).to_string(),
            format!("place{}", random.usize(label.saturating_sub(12)..labels.min(label + 40))),
        );
        let _ = if line % LINES_PER_LABEL == 0 {
            writeln!(text, "place{label}:")
        } else if size * lines > CODE_SIZE * line {
            writeln!(text, "value{line}\tequ {byte}*8+1")
        } else if has_macros && random.u8(..10) < 7 {
            let index = random.usize(..MACROS.len());
            size += MACROS[index]
                .iter()
                .map(|&opcode| usize::from(OPCODES[usize::from(opcode)].size))
                .sum::<usize>();
            writeln!(text, "\tjob{index} {byte},{word}")
        } else {
            let pool = if random.bool() { &documented } else { &with_operand };
            let opcode = pool[random.usize(..pool.len())];
            size += usize::from(OPCODES[usize::from(opcode)].size);
            writeln!(
                text,
                "\t{}{}",
                instruction(opcode, &byte, &word),
                if random.u8(..3) == 0 { "\t; draw the next row" } else { "" }
            )
        };
    }
    text
}
