mod faults;
mod history;
mod random;
mod stepping;
mod values;
mod watching;

use debugger::{Breakpoint, Debugger, Motion, Pause, Subject, Touch};
use emulator::{Machine, Model};
use hardware::CLOCK_HZ;
use runner::{DebugInfo, Medium, Session};

fn session(source: &str) -> Session {
    let files = asm::MemoryFiles::default()
        .with("src/a.asm", source)
        .with(hardware::INCLUDE_NAME, hardware::include());
    let options = asm::Options { lines: true, ..Default::default() };
    let info =
        DebugInfo::new(asm::assemble("src/a.asm", &files, &options).unwrap()).with_sources(&files);
    let medium = Medium::of_program(info.program(), None);
    Session::new(Machine::new(Model::Two), &medium).unwrap().with_debug_info(info)
}

fn debugger(source: &str) -> Debugger {
    Debugger::new(Subject::program(session(source)).unwrap())
}

fn set(debugger: &mut Debugger, text: &str, touch: Option<Touch>) -> u64 {
    debugger.add(Breakpoint::parse(text, touch, debugger.map()).unwrap())
}

fn go(debugger: &mut Debugger, motion: Motion) -> Pause {
    debugger.start(motion).unwrap();
    (0..2000).find_map(|_| debugger.advance(CLOCK_HZ)).expect("the motion ends")
}

/// The line of each frame, innermost first.
fn lines(debugger: &Debugger) -> Vec<u32> {
    debugger.frames().iter().map(|frame| frame.place.unwrap().1).collect()
}

fn value(debugger: &Debugger, text: &str) -> i64 {
    debugger.evaluate(text, debugger.machine().registers.pc).unwrap()
}
