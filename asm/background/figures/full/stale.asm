; The boxes that must be drawn again. No two of them meet, so no byte is drawn twice.

STALE_BOXES     equ     min(FIGURE_SLOTS + 3, 8)

; The list grows downwards from `.end`.
        section figures.stale_boxes
stale_boxes:
        ds      STALE_BOXES * Box.size, 0
.end:
.newest:
        dw      .end

; Adds a box to the list, as one with all those that it meets. A full list gives up its newest too.
;
; In:       BC, DE = the box, which may have no width
; Reads:    stale_boxes
; Writes:   stale_boxes
; Clobbers: all
        section figures.stale
add_stale_box:
        mov     a, b
        cmp     c
        rnc
.again: lhld    stale_boxes.newest
.box:   mov     a, l
        cpi     low(stale_boxes.end)
        jz      .meets_none
        push    h
        call    meets
        pop     h
        jc      .join
        rept    Box.size
        inx     h
        endm
        jmp     .box

.meets_none:
        lhld    stale_boxes.newest
        mov     a, l
        cpi     low(stale_boxes)
        jz      .join
        rept    Box.size
        dcx     h
        endm
        shld    stale_boxes.newest
        jmp     store_box

.join:  push    h
        call    join_box
        pop     h
        push    b
        push    d
        push    h
        call    take_stale_box          ; The newest fills the gap.
        pop     h
        call    store_box
        pop     d
        pop     b
        jmp     .again

; Takes the newest box off the list.
;
; Out:      BC, DE = the box; or Z, if there is none
; Reads:    stale_boxes
; Writes:   stale_boxes
; Clobbers: A, HL
take_stale_box:
        lhld    stale_boxes.newest
        mov     a, l
        cpi     low(stale_boxes.end)
        rz
        call    load_box
        shld    stale_boxes.newest
        ret

; Draws the boxes of the list, and empties it.
;
; Reads:    window, figures, stale_boxes, cell_cache, span
; Writes:   figures, stale_boxes, cell_cache, span, selection, pen
; Clobbers: all
draw_stale_boxes:
        call    take_stale_box
        rz
        call    draw_box
        jmp     draw_stale_boxes
