; Boxes: parts of the room. In registers, a Box is B = left, C = right, D = top, E = bottom.

; `right` and `bottom` lie just outside it.
        struct  Box
left:   ds      1
right:  ds      1
top:    ds      1
bottom: ds      1
        endstruct

; In:       HL = a Box
; Out:      BC, DE = the box, HL = just past it
; Reads:    figures, stale_boxes, span
; Clobbers: nothing
        section figures.boxes
load_box:
        mov     b, m
        inx     h
        mov     c, m
        inx     h
        mov     d, m
        inx     h
        mov     e, m
        inx     h
        ret

; In:       BC, DE = a box, HL = where it goes
; Out:      HL = just past it
; Writes:   figures, stale_boxes, span
; Clobbers: nothing
store_box:
        mov     m, b
        inx     h
        mov     m, c
        inx     h
        mov     m, d
        inx     h
        mov     m, e
        inx     h
        ret

; In:       BC, DE = a box, HL = a Box; an empty one has 0 for both its sides
; Out:      carry if they have a byte in common
; Reads:    figures, stale_boxes, span
; Clobbers: A, HL
meets:  mov     a, m
        cmp     c
        rnc
        inx     h
        mov     a, b
        cmp     m
        rnc
        inx     h
        mov     a, m
        cmp     e
        rnc
        inx     h
        mov     a, d
        cmp     m
        ret
