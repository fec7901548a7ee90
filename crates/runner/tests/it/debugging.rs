use hardware::CLOCK_HZ;

use crate::{assemble, in_ram};

#[test]
fn an_address_is_hexadecimal_or_an_expression() {
    let info = assemble(" org 100h\nface: nop\n struct Actor\nx: dw\ny: db\n endstruct");
    let addresses = ["face", "face+16", "0face", "100", "100h + 1", "face+2*Actor.size+Actor.y"];
    let addresses = addresses.map(|text| info.parse_address(text).unwrap());
    assert_eq!(addresses, [0x100, 0x110, 0xFACE, 0x100, 0x101, 0x108]);
    for bad in ["face+1..face", "face+", "face-257", "face+Actor.z", ""] {
        assert!(info.parse_range(bad).is_err(), "{bad}");
    }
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
