use emulator::{Hit, Stop};
use hardware::CLOCK_HZ;
use runner::{Breakpoints, Session};

use crate::{assemble, in_ram};

const COUNTER: &str = "\
        org     100h
start:  mvi     a, 5
        inr     a
        sta     start + 1
        jmp     start
";

fn report(mut session: Session, breakpoints: Breakpoints) -> String {
    session.set_breakpoints(&breakpoints).unwrap();
    let end = session.play(CLOCK_HZ);
    session.report(&end).to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn an_address_is_a_symbol_or_hexadecimal() {
    let info = assemble(" org 100h\nface: nop");
    let addresses = ["face", "face+16", "0face", "100", "100h + 1"];
    let addresses = addresses.map(|text| info.parse_address(text).unwrap());
    assert_eq!(addresses, [0x100, 0x110, 0xFACE, 0x100, 0x101]);
    assert!(info.parse_range("face+1..face").is_err() && info.parse_address("face+1h").is_err());
}

#[test]
fn a_session_goes_on_from_a_breakpoint_and_a_clone_stays_behind() {
    let mut session = in_ram(COUNTER);
    let breakpoints = Breakpoints { code: vec!["start".into()], ..Default::default() };
    session.set_breakpoints(&breakpoints).unwrap();
    let next = |session: &mut Session| {
        assert_eq!(session.play(CLOCK_HZ), Err(Stop::Paused { address: 0x100 }));
        assert_eq!(session.tracer().unwrap().hit(), Some(Hit::Arrived(0x100)));
        session.machine.read(0x101)
    };
    assert_eq!(next(&mut session), 5);
    let mut earlier = session.clone();
    assert_eq!([next(&mut session), next(&mut session), next(&mut earlier)], [6, 7, 6]);
}

#[test]
fn a_trace_shows_patched_code_as_it_ran() {
    let writes = vec!["start+1".into()];
    let text = report(in_ram(COUNTER), Breakpoints { writes, skip: 1, history: 9, code: vec![] });
    assert!(text.contains("07h was written to start+1 (0101h)"), "{text}");
    assert!(text.contains("0100 mvi a, 05h") && text.contains("0100 mvi a, 06h"), "{text}");
}

#[test]
fn a_stop_in_a_macro_shows_its_line_and_each_call() {
    let source = "\
put     macro
        mov     m, a
        endm
put_two macro
        inx     h
        put
        endm
        org     100h
        put_two
        hlt";
    let breakpoints = Breakpoints { code: vec!["101".into()], history: 1, ..Default::default() };
    let text = report(in_ram(source), breakpoints);
    assert!(text.contains("a.asm:2: mov m, a <- put at a.asm:6 <- put_two at a.asm:9"), "{text}");
    assert!(text.ends_with("a.asm:5: inx h <- put_two at a.asm:9"), "{text}");
}

#[test]
fn a_font_taken_from_a_missing_rom_is_noticed_but_telling_the_model_is_not() {
    let warning = |address| {
        let mut session = in_ram(&format!(" org 0\n lda {address}\n hlt"));
        session.play(CLOCK_HZ).unwrap_err();
        session.missing_rom_data().map(|warning| warning.to_string())
    };
    assert_eq!(warning("8000h"), None);
    assert!(
        warning("8600h").unwrap().starts_with("a.asm:2 reads data from the monitor ROM at 8600h")
    );
}
