; The small renderer of figures: four slots, each with a pose or a slab, whose depth follows from
; its place.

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

; The Pose of a converted image. `IMAGE.pose` lets the build find it, to time it.
pose    macro   image
        ifndef  {image}.pose
{image}.pose equ $
        endif
        assert  $ != 0 && image != 0, "address 0 stands for no pose and no sprite: put code there"
        assert  {image}_clocks > 0, "a pose takes an image in the format Sprite"
        for     side, {image}_left, {image}_left + {image}_width, {image}_top
        assert  abs(side) < 128, "a pose reaches at most 127 pixels sideways and up from its origin"
        endm
        assert  {image}_height < 256, "a pose is at most 255 lines high"
        dw      image
        db      {image}_left, {image}_width, {image}_top, {image}_height
        endm

        struct  Figure
pose:           ds      2               ; 0 in an empty slot.
x:              ds      2
y:              ds      2
facing:         ds      1               ; SPRITE_PLAIN or SPRITE_MIRRORED.
has_changed:    ds      1
depth:          ds      1               ; In the span being drawn; 0 if it is not in it.
box:            ds      Box.size        ; What it takes on screen.
        endstruct

        section figures.slots
figures:
        ds      FIGURE_SLOTS * Figure.size, 0
slot_count:
        db      0                       ; The slots from here on have been empty since the last reset.

; Empties all slots without drawing anything.
;
; Writes:   figures, figure_calls
; Clobbers: B, HL, flags
        section figures.reset
figures_reset:
        lxi     h, figures
        mvi     b, slot_count + 1 - figures
.byte:  mvi     m, 0
        inx     h
        dcr     b
        jnz     .byte
        set_figure_calls fill_window, redraw_cell, kind_entry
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

; Empties a slot. The next redraw rubs its figure out.
;
; In:       A = slot
; Reads:    figures
; Writes:   figures
; Clobbers: all
        section figures.show
figure_hide:
        lxi     h, slot_count
        cmp     m
        rnc
        lxi     h, 0
        ; Falls through.

; Says how a figure is to look after the next redraw. If that is as it looks now, nothing is drawn.
; Where figures overlap, the higher slot is in front.
;
; In:       A = slot, plus FIGURE_MIRRORED to swap left and right
;           HL = its Pose, DE = x, BC = y; both signed, and x is rounded down to an even number
; Reads:    figures
; Writes:   figures, figure_calls
; Clobbers: all
figure_show:
        push    psw
        push    b
        push    h
        ani     FIGURE_SLOTS - 1
        assert  (FIGURE_SLOTS & (FIGURE_SLOTS - 1)) == 0
        lxi     h, slot_count
        cmp     m
        jc      .counted
        mov     m, a
        inr     m
        set_figure_calls reset_and_fill_window, redraw_cell_or_box, figure_in_the_way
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
        call    .store                  ; B is 0 so far.
        pop     d
        call    .store
        pop     d
        call    .store
        pop     psw
        rlc
        ani     SPRITE_FACING
        mov     d, a
        call    .store_high
        ora     m
        mov     m, a
        ret
.store: store_changed e
.store_high:
        store_changed d
        ret

; Puts a falling slab into a slot.
;
; In:       A = slot, C = a cell of the room, E = lines above that cell's lowest
; Reads:    figures
; Writes:   figures, figure_calls
; Clobbers: all
        section figures.show_slab
figure_show_slab:
        push    psw
        mov     a, c
        call    figure_row_end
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
; Reads:    window, figures, stale_boxes, span, highest_piece
; Writes:   level, window, figures, stale_boxes, span, selection, pen
; Clobbers: all
        section figures.redraw
figures_redraw:
        lxi     h, update_box
        call    each_figure
        call    background_redraw
.box:   lhld    stale_boxes.newest      ; Only now are all tiles up to date.
        mov     a, l
        cpi     low(stale_boxes.end)
        rz
        call    load_box
        shld    stale_boxes.newest
        call    draw_box
        jmp     .box

; Stands in for fill_window, so that no figure outlives its room.
;
; In:       A = room
; Reads:    level, window
; Writes:   window, figures, figure_calls
; Clobbers: all
        section figures.stand_ins
reset_and_fill_window:
        call    figures_reset
        jmp     fill_window

; Stands in for redraw_cell.
;
; In:       HL = a cell in ID, B = its bands
; Reads:    window, figures, span
; Writes:   figures, span, selection, pen
; Clobbers: all
redraw_cell_or_box:
        select_box
        call    any_figure_meets
        jc      draw_box
        lhld    cell
        jmp     redraw_cell.chosen

; Stands in for kind_entry in draw_direct, which must not draw over a figure either.
;
; In:       HL = a cell in ID
; Out:      A = the cell's OPEN_BANDS, with IN_THE_WAY if a figure is there
; Reads:    window, figures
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
; In:       HL = the routine, which may clobber all
; Reads:    window, figures, stale_boxes, span, selection, pen
; Writes:   figures, stale_boxes, pen
; Clobbers: all
        section figures.each
each_figure:
        xchg
        lxi     h, figures
        lda     slot_count
.slot:  dcr     a
        rm
        push    psw
        push    d
        push    h
        call    .routine
        pop     h
        lxi     d, Figure.size
        dad     d
        pop     d
        pop     psw
        jmp     .slot
.routine:
        push    d
        ret

        include "background/figures/small/boxes.asm"
        include "background/figures/small/spans.asm"
        include "background/figures/small/depths.asm"
        include "background/figures/small/covers.asm"
