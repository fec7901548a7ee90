; The arithmetic of boxes, whose sides count bytes here.

; Moves a side of the box in registers to that at HL, if the jump is not taken.
take_side macro side, keep
        mov     a, side
        cmp     m
        keep    $ + 4
        mov     side, m
        endm

; In:       BC, DE = a box, HL = a Box
; Out:      BC, DE = what they have in common; carry unless that is nothing
; Reads:    figures, span
; Clobbers: A, HL
        section figures.box_sums
intersect:
        take_side b, jnc
        inx     h
        take_side c, jc
        inx     h
        take_side d, jnc
        inx     h
        take_side e, jc
        mov     a, b
        cmp     c
        rnc
        mov     a, d
        cmp     e
        ret

; In:       BC, DE = a box, HL = a Box
; Out:      BC, DE = the box around both
; Reads:    figures, stale_boxes
; Clobbers: A, HL, flags
join_box:
        take_side b, jc
        inx     h
        take_side c, jnc
        inx     h
        take_side d, jc
        inx     h
        take_side e, jnc
        ret

; In:       HL = a cell in ID, on screen
; Out:      BC, DE = its box; D is right only below the strip
; Clobbers: A, HL, flags
box_of_cell:
        mov     a, l
        sui     low(ID)
        add     a
        add     a
        assert  CELL_BYTES == 4
        mov     c, a
        sui     CELL_BYTES
        mov     b, a
        lines_of_cell
        ret

; Does select_cell.
;
; In:       HL = a cell in ID, B = bands, at least one
; Out:      BC, DE = the box of the chosen lines
; Writes:   selection
; Clobbers: A, HL, flags
box_of_bands:
        select_box
        ret

; In:       A = a byte column of the room
; Out:      A = the x of its first pixel
; Clobbers: D, flags
pixel_of_column:
        add     a
        mov     d, a
        add     a
        add     d
        assert  PIXELS_PER_BYTE == 6
        ret
