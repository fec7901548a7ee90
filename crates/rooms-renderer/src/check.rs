//! What a program must call for the renderer to work, as far as linking shows it.

use hardware::Model;

/// A routine and its section. A program that does not refer to it has had the section dropped.
type Routine = (&'static str, &'static str);

const ENTER: Routine = ("background_enter", "background.enter");
const REDRAW: Routine = ("background_redraw", "background.redraw");
const USE_SET: Routine = ("background_use_set", "background.use_set");
const FIGURE_SHOW: Routine = ("figure_show", "figures.show");
const FIGURE_PUT: Routine = ("figure_put", "figures.put");
const SHOW_SCENERY: Routine = ("mover_enter", "figures.scenery");
const FIGURES_REDRAW: Routine = ("figures_redraw", "figures.redraw");
const FIGURES_USE_SET: Routine = ("figures_use_set", "figures.use_set");

/// A routine, one that it needs, and where that belongs.
const NEEDS: [(Routine, Routine, &str); 7] = [
    (ENTER, USE_SET, "call it first, with HL = `tiles_NAME`"),
    (REDRAW, ENTER, "call it first, with A = the room"),
    (FIGURE_SHOW, FIGURES_USE_SET, "call it first, with HL = `figure_tiles_NAME`"),
    (FIGURE_SHOW, FIGURES_REDRAW, "call it in place of `background_redraw`"),
    (FIGURE_PUT, FIGURES_USE_SET, "call it first, with HL = `figure_tiles_NAME`"),
    (FIGURE_PUT, FIGURES_REDRAW, "call it in place of `background_redraw`"),
    (SHOW_SCENERY, FIGURES_USE_SET, "call it first, with HL = `figure_tiles_NAME`"),
];

/// `OUT PORT_SYSTEM_CONTROL`, which is the only way to hide the ROM.
const PAGING: [u8; 2] = [0xD3, hardware::port::SYSTEM_CONTROL];

#[derive(Debug, PartialEq, Eq, thiserror::Error, miette::Diagnostic)]
pub enum ProgramError {
    #[error("the program uses `{user}`, but never calls `{needed}`")]
    #[diagnostic(help("{help}"))]
    Uncalled { user: &'static str, needed: &'static str, help: &'static str },
    #[error("the program draws rooms, but never hides the ROM that covers model 3's screen")]
    #[diagnostic(help("call `system_init` first, or leave model 3 out of the program's `models`"))]
    RomShows,
}

/// Checks a whole program that is meant for `models`. One without the renderer passes.
pub fn check_program(program: &asm::Program, models: &[Model]) -> Result<(), ProgramError> {
    let is_kept = |(_, section): Routine| program.sections.iter().any(|it| it.name == section);
    for (user, needed, help) in NEEDS {
        if is_kept(user) && !is_kept(needed) {
            return Err(ProgramError::Uncalled { user: user.0, needed: needed.0, help });
        }
    }
    let pages = program.sections.iter().any(|it| it.bytes.windows(2).any(|it| it == PAGING));
    if is_kept(ENTER) && models.contains(&Model::Three) && !pages {
        return Err(ProgramError::RomShows);
    }
    Ok(())
}
