; Figures: sprites and falling slabs between the back planes and FRONT.
;
;   figures_use_set     choose the tile set's pieces for figures
;   figure_show_slab    put a falling slab into one of the slots
;   figure_hide         empty a slot
;   figures_reset       forget all figures, as entering a room does
;   figures_redraw      bring the screen up to date, in place of background_redraw
;
; The kind of sprite chooses one of two renderers. The small one adds
;
;   figure_show         put a pose into a slot
;
; and the full one, with `SPRITE_COMPACT equ 1`,
;
;   figure_put          put the figure that `figure` describes into a slot
;   figure_uncrop       let all of `figure` show
;   figures_turn        show rooms upside down, or upright again
;
; A figure's place is that of its sprite's origin, in pixels and lines from the room's top left
; corner. The program chooses the book for its sprites.

        once
        include "background/background.asm"
        if      exists(background_hook)
sprite_hook equ background_hook
        endif
        include "lib/sprite.asm"
        assert  FIGURE_TILES_ARE_FULL || !SPRITE_IS_COMPACT, "define SPRITE_COMPACT before the renderer is included"

ROOM_WIDTH      equ     ROOM_COLUMNS * CELL_WIDTH

        section figures.set
covers:                                 ; The parts of the tile set for figures.
        if      SPRITE_IS_COMPACT
.fronts:        ds      2               ; See draw_span_front,
.flames:        ds      2               ; and full/scenery.asm.
.bubbles:       ds      2
        endif
.bars:          ds      2               ; The scripts of its `figures`.
.ledge:         ds      2
.slab:          ds      2
.slab_side:     ds      2
.before_bars:   ds      2               ; The kinds that stand before a gate's bars, rising, then FFh.
.directory:     ds      2
COVERS_PARTS    equ     ($ - covers) / 2

; Chooses the pieces that go with the tile set of the room on screen.
;
; In:       HL = the figure part of a compiled tile set
; Writes:   cell_cache, figure_calls
; Clobbers: all
        section figures.use_set
figures_use_set:
        lxi     d, covers
        mvi     a, COVERS_PARTS
        if      SPRITE_IS_COMPACT
        call    locate_parts
        jmp     stand_in
        else
        jmp     locate_parts
        endif

; In:       A = a cell of the room on screen
; Out:      A = its column, HL = the address of the line of the room below its row
; Clobbers: BC, flags
        section figures.row_end
figure_row_end:
        lhld    tiles.lines
        lxi     b, ROW_ENDS
        dad     b
.row:   inx     h
        sui     ROOM_COLUMNS
        jnc     .row
        adi     ROOM_COLUMNS
        ret

; Sets the three calls through which the background knows of figures.
set_figure_calls macro fill, redraw, in_way
        lxi     h, fill
        shld    fill_call
        lxi     h, redraw
        shld    redraw_call
        if      DRAW_FOR_SPEED
        lxi     h, in_way
        shld    in_the_way_call
        endif
        endm

        include "background/figures/boxes.asm"
        include "background/figures/covers.asm"
        include "background/figures/spans.asm"
        if      SPRITE_IS_COMPACT
        include "background/figures/full/full.asm"
        else
        include "background/figures/small/slots.asm"
        endif
