mod debugging;
mod harness;
mod loading;
mod player;

use emulator::{Machine, Model};
use runner::{DebugInfo, Medium, Session};
use tape::{Header, Tape};

fn assemble(source: &str) -> DebugInfo {
    let files = asm::MemoryFiles::default()
        .with("a.asm", source)
        .with(hardware::INCLUDE_NAME, hardware::include());
    let options = asm::Options { lines: true, ..Default::default() };
    DebugInfo::new(asm::assemble("a.asm", &files, &options).unwrap()).with_sources(&files)
}

fn in_ram(source: &str) -> Session {
    let info = assemble(source);
    let medium = Medium::of_program(info.program(), None);
    Session::new(Machine::new(Model::Two), &medium).unwrap().with_debug_info(info)
}

/// The program as one plain file.
fn on_tape(program: &asm::Program) -> Medium {
    let (mut tape, address) = (Tape::default(), program.image.start);
    let header = Header {
        number: 1,
        kind: Header::CODE,
        address,
        length: 0,
        name: tape::Name::resembling("A"),
    };
    tape.push_file(header, &program.image.bytes);
    Medium::Tape { tape, jump: program.entry }
}
