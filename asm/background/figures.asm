; Figures: sprites and falling slabs between the back planes and FRONT.
;
;   figures_use_set     choose the tile set's pieces for figures
;   figures_reset       forget all figures, after entering a room
;   figure_show         put a figure into one of the slots...
;   figure_show_slab    ...or a falling slab
;   figure_hide         empty a slot
;   figures_redraw      bring the screen up to date, in place of background_redraw
;
; A figure's place is that of the point between its feet, in pixels and lines from the room's top
; left corner. The program calls sprite_use_book for its sprites.

        once
        include "background/background.asm"
        include "lib/sprite.asm"

FIGURE_SLOTS    equ     4
FIGURE_MIRRORED equ     80h

; A sprite, and its box from its origin.
        struct  Pose
sprite: ds      2
left:   ds      1
width:  ds      1
top:    ds      1
height: ds      1
        endstruct

; The Pose of a converted image.
pose    macro   image
        dw      image
        db      {image}_left, {image}_width, {image}_top, {image}_height
        endm

; A part of the room. Its sides count pairs of bytes, and `right` and `bottom` lie just outside it.
        struct  Box
left:   ds      1
right:  ds      1
top:    ds      1
bottom: ds      1
        endstruct

        struct  Figure
pose:           ds      2               ; 0 in an empty slot.
x:              ds      2
y:              ds      2
facing:         ds      1               ; SPRITE_PLAIN or SPRITE_MIRRORED.
has_changed:    ds      1
depth:          ds      1               ; In the stretch being drawn; 0 if it is not in it.
box:            ds      Box.size        ; What it takes on screen,
old_box:        ds      Box.size        ; and what it took before it changed.
        endstruct

        section figures.slots
figures:
        ds      FIGURE_SLOTS * Figure.size
last_slot:
        ds      1
covers:                                 ; The scripts of the set's `figures`, and their directory.
.bars:          ds      2
.ledge:         ds      2
.slab:          ds      2
.slab_side:     ds      2
.directory:     ds      2
COVERS_PARTS    equ     ($ - covers) / 2

; In:       HL = the figure part of a compiled tile set
; Clobbers: all
        section figures.use_set
figures_use_set:
        lxi     d, covers
        mvi     a, COVERS_PARTS
        jmp     locate_parts

; Empties all slots without drawing anything.
;
; Clobbers: A, HL, flags
        section figures.reset
figures_reset:
        lxi     h, figures
        mvi     a, last_slot + 1 - figures
.byte:  mvi     m, 0
        inx     h
        dcr     a
        jnz     .byte
        ret

; Stores a register at HL, moves HL on, and gathers the bits that this changed in A and B.
store_changed macro value
        mov     a, m
        mov     m, value
        inx     h
        xra     value
        ora     b
        mov     b, a
        endm

; In:       A = slot
; Clobbers: all
        section figures.show
figure_hide:
        lxi     h, 0
        mov     b, h
        mov     c, h
        mov     d, h
        mov     e, h
        ; Falls through.

; Says how a figure is to look after the next redraw. If that is as it looks now, nothing is drawn.
; Where figures overlap, the higher slot is in front.
;
; In:       A = slot, plus FIGURE_MIRRORED to swap left and right
;           HL = its Pose, DE = x, BC = y; both signed, and x is rounded down to an even number
; Clobbers: all
figure_show:
        push    psw
        push    b
        push    h
        ani     low(~FIGURE_MIRRORED)
        lxi     h, last_slot
        cmp     m
        jc      .counted
        mov     m, a
.counted:
        lxi     h, figures - Figure.size
        lxi     b, Figure.size
.slot:  dad     b
        dcr     a
        jp      .slot
        mov     a, e
        ani     low(~1)
        mov     e, a
        xchg
        xthl
        xchg
        store_changed e                 ; B is 0 so far.
        store_changed d
        rept    2
        pop     d
        store_changed e
        store_changed d
        endm
        pop     psw
        rlc
        ani     SPRITE_MIRRORED
        mov     d, a
        store_changed d
        ora     m
        mov     m, a
        ret

; Puts a falling slab into a slot.
;
; In:       A = slot, C = a cell of the room, E = lines above that cell's lowest
; Clobbers: all
        section figures.show_slab
figure_show_slab:
        push    psw
        mov     a, c
        lhld    tiles.lines
        lxi     b, ROW_ENDS
        dad     b
.row:   inx     h
        sui     ROOM_COLUMNS
        jnc     .row
        adi     ROOM_COLUMNS
        call    times_cell_width
        mov     d, a
        mov     a, m
        sub     e
        mov     c, a
        sbb     a
        mov     b, a
        mov     e, d
        mvi     d, 0
        lxi     h, slab_pose
        pop     psw
        jmp     figure_show

slab_pose:
        dw      0
        db      0, 2 * CELL_WIDTH, -SLAB_HEIGHT, SLAB_HEIGHT

; In:       A = cells, at most ROOM_COLUMNS
; Out:      A = pixels
; Clobbers: D, flags
        section figures.times_cell_width
times_cell_width:
        add     a
        add     a
        add     a
        mov     d, a
        add     a
        add     d
        assert  CELL_WIDTH == 24
        ret

; Redraws what has changed in the room and among the figures. A byte of the screen is only ever
; given its final value.
;
; Clobbers: all
        section figures.redraw
figures_redraw:
        lxi     h, update_box
        call    each_figure
        lxi     h, redraw_cell_or_box
        shld    background_redraw.redraw
        if      DRAW_FOR_SPEED
        lxi     h, figure_in_the_way
        shld    draw_direct.in_the_way
        endif
        call    background_redraw
        if      DRAW_FOR_SPEED
        lxi     h, kind_entry
        shld    draw_direct.in_the_way
        endif
        lxi     h, redraw_cell
        shld    background_redraw.redraw

        lxi     h, 0                    ; Only now are all tiles up to date.
        shld    pending_box
        lxi     h, add_changed_boxes
        call    each_figure
        jmp     draw_pending_box

; Stands in for redraw_cell.
;
; In:       HL = a cell in ID, B = its bands
; Clobbers: all
redraw_cell_or_box:
        call    select_cell
        call    box_of_cell
        lda     top_line
        cma
        inr     a
        add     e
        mov     d, a
        lda     line_count
        add     d
        mov     e, a
        call    any_figure_meets
        jc      draw_box
        lhld    cell
        jmp     redraw_cell.chosen

; Stands in for kind_entry in draw_direct, which must not draw over a figure either.
;
; In:       HL = a cell in ID
; Out:      A = the cell's OPEN_BANDS, with IN_THE_WAY if a figure is there
; Clobbers: DE, flags
figure_in_the_way:
        push    b
        push    h
        call    box_of_cell
        call    any_figure_meets
        pop     h
        pop     b
        mvi     a, IN_THE_WAY
        rc
        mvi     a, OPEN_BANDS
        jmp     kind_entry

; Calls a routine for each slot that has been used in this room, with HL = its Figure.
;
; In:       HL = the routine, which may clobber all, and may call this one
; Clobbers: all
        section figures.each
each_figure:
        xchg
        lxi     h, figures
        lda     last_slot
.slot:  push    psw
        push    d
        push    h
        call    .routine
        pop     h
        lxi     d, Figure.size
        dad     d
        pop     d
        pop     psw
        dcr     a
        jp      .slot
        ret
.routine:
        push    d
        ret

        include "boxes.asm"
        include "stretch.asm"
        include "depths.asm"
