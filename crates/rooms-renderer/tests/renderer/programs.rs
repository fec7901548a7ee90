//! What the build asks of a program that uses the renderer, and what it can measure of one.

use std::sync::LazyLock;

use hardware::Model;
use rooms_level::Kind;
use rooms_renderer::{CompiledSet, ProgramError, Stage, check_program, entry_points};

use crate::changes::hall;
use crate::rig;
use crate::sets::load;

static SET: LazyLock<CompiledSet> = LazyLock::new(|| {
    rooms_renderer::compile(&load(r#"Floor: (d: [Draw("24x4", 0, 0)])"#).unwrap(), &[], None)
        .unwrap()
});

fn link(source: &str, keep: &str) -> Result<asm::Program, miette::Report> {
    rig::link(source, &SET, &Default::default(), keep)
}

/// A program that calls these routines, and then has these lines.
fn source(routines: &str, lines: &str) -> String {
    let calls = routines.split_whitespace().map(|it| format!(" call {it}\n")).collect::<String>();
    format!(
        " include \"background/figures.asm\"\n include \"graphics/test.inc\"
          include \"lib/system.asm\"\n section main, at 0\n{calls} ret\n{lines}
          section level, align 256\nlevel: ds LEVEL_SIZE\n"
    )
}

const ROOMS: &str = "system_init background_use_set background_enter";

#[test]
fn a_call_that_is_left_out_is_named() {
    let needed = |routines: &str| match check_program(
        &link(&source(routines, ""), "").unwrap(),
        &Model::ALL,
    ) {
        Err(ProgramError::Uncalled { needed, .. }) => needed,
        Err(ProgramError::RomShows) => "system_init",
        Ok(()) => "",
    };
    assert_eq!(needed(""), "");
    let all = format!("{ROOMS} figures_use_set figures_redraw figure_show");
    assert_eq!(needed(&all), "");
    for routine in ["system_init", "background_use_set", "figures_use_set", "figures_redraw"] {
        assert_eq!(needed(&all.replace(routine, "")), routine);
    }
    assert_eq!(needed("system_init background_use_set background_redraw"), "background_enter");
}

#[test]
fn older_models_need_no_rom_hidden() {
    let program = link(&source("background_use_set background_enter", ""), "").unwrap();
    assert_eq!(check_program(&program, &[Model::One, Model::TwoA]), Ok(()));
}

#[test]
fn a_pose_whose_box_does_not_fit_its_bytes_is_refused() {
    let pose = |[left, width, top, height]: [i32; 4]| {
        let image = format!(
            "big equ walker\nbig_clocks equ 1\nbig_left equ {left}\nbig_width equ {width}
big_top equ {top}\nbig_height equ {height}\n pose big"
        );
        link(&source("", &image), "").map(drop).map_err(|it| format!("{it:?}"))
    };
    assert_eq!(pose([-126, 252, -127, 255]), Ok(()));
    for wrong in [[0, 130, 0, 9], [-130, 9, 0, 9], [0, 9, 140, 9]] {
        assert!(pose(wrong).unwrap_err().contains("at most 127"), "{wrong:?}");
    }
}

#[test]
fn a_program_is_measured_in_the_parts_that_it_has() {
    let measure = |routines: &str, lines| {
        let source = source(routines, lines);
        let keep = entry_points(&link(&source, "").unwrap()).join(" ");
        let stage = Stage::new(&link(&source, &keep).unwrap()).unwrap();
        stage.measure(&[(&hall(Kind::Floor.into()), 0)], &Default::default()).unwrap()
    };
    let rooms = measure(ROOMS, "");
    assert!(rooms.room_mean > 0 && rooms.stack_bytes > 0);
    assert_eq!((rooms.frame_mean, rooms.figure_frame), (None, None));

    let routines = format!("{ROOMS} sprite_use_book figure_show figures_redraw");
    let figures = measure(&routines, " dw test_book\n pose walker");
    assert!(figures.figure_frame.is_some() && figures.stack_bytes > rooms.stack_bytes);
}
