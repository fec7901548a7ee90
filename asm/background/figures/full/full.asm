; The full renderer of figures, for compact sprites. The program describes each figure in `figure`,
; with its sword, crop and depth, and the cells behind figures are cached.

        ifndef  FIGURE_SLOTS
FIGURE_SLOTS    equ     4
        endif
        assert  FIGURE_SLOTS >= 1 && FIGURE_SLOTS <= 12, "FIGURE_SLOTS is from 1 to 12"

; The bits of a figure's `look`. A depth has the bits of all depths before it, so they can be ORed.
FIGURE_FLIPPED  equ     00000001b
FIGURE_SHADOW   equ     00000010b
BEHIND_BARS     equ     00000100b
BEHIND_LEDGES   equ     00001100b
BEHIND_FLOORS   equ     00011100b
FIGURE_SLAB     equ     10000000b

ROOM_BYTES      equ     ROOM_COLUMNS * CELL_BYTES

        struct  Figure
box:            ds      Box.size        ; What shows of it, as figure_put has worked out.
look:           ds      1
x:              ds      2
y:              ds      2
picture:        ds      2
sword:          ds      2
sword_x:        ds      1
sword_y:        ds      1
        endstruct

; Redraws what has changed in the room and among the figures. A byte of the screen is only ever
; given its final value.
;
; Reads:    window, figures, stale_boxes, cell_cache, span, highest_piece
; Writes:   level, window, figures, stale_boxes, cell_cache, span, selection, pen
; Clobbers: all
        section figures.redraw
figures_redraw:
        ifdef   BACKGROUND_LEVEL_LEADS  ; Then all marks come from background_set_tile.
        lxi     h, last_mark
        xra     a
        cmp     m
        mov     m, a
        cnz     background_redraw
        else
        call    background_redraw       ; First, as a box needs all its tiles up to date.
        endif
        jmp     draw_stale_boxes

        include "background/figures/full/slots.asm"
        include "background/figures/full/extent.asm"
        include "background/figures/full/slabs.asm"
        include "background/figures/full/boxes.asm"
        include "background/figures/full/stale.asm"
        include "background/figures/full/stand_ins.asm"
        include "background/figures/full/cache.asm"
        include "background/figures/full/spans.asm"
        include "background/figures/full/copies.asm"
        include "background/figures/full/depths.asm"
        include "background/figures/full/covers.asm"
        include "background/figures/full/scenery.asm"
