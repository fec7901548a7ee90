; The background renderer: draws a room, and then redraws what changes in it.
;
;   background_use_set      choose the tile set
;   background_enter        show a room
;   background_set_state    change one cell of the level...
;   background_set_tile     ...or its kind as well
;   background_redraw       bring the screen up to date
;
; The program defines `level`, the page-aligned bytes of the unpacked level. If it also defines
; `background_hook`, a redraw calls that at least every 25 ms; it may clobber all registers.
; background_enter calls `background_enter_hook` likewise, after each cell.
;
; The routines point SP at the screen, so interrupts must be off. They read the screen, so model 3
; needs its ROM hidden. state.asm lists what the files below share.

        once
        include "hw/pmd85.inc"
        include "level/layout.inc"
        include "background/format.inc"
        include "background/sets.inc"

; The room's top left corner, as a byte column and a line.
BACKGROUND_LEFT equ     4
BACKGROUND_TOP  equ     24

; The most stack that a routine takes, figures included, with its return address but without what
; the hook pushes. The deepest way to draw_piece takes 24 bytes, and hook_in_piece takes 10.
BACKGROUND_STACK equ    24 + IMAGE_STACK + (HOOK_IN_PIECES ? 10 : 0)

call_hook macro
        if      exists(background_hook)
        call    background_hook
        endif
        endm

        include "state.asm"
        include "tile_set.asm"
        include "window.asm"
        include "changes.asm"
        include "room.asm"
        include "cell.asm"
        include "script.asm"
        include "piece.asm"
        include "runs.asm"
        include "lines.asm"
        if      DRAW_FOR_SPEED
        include "copies.asm"
        include "direct.asm"
        include "doors.asm"
        endif
        include "set_cell.asm"
