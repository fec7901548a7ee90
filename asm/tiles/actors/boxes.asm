; Boxes of the screen. A box is its first and last line, and its first and last strip. In registers
; those are B, C, D and E.
        once

        struct  Box
top:    db
bottom: db
left:   db
right:  db
        endstruct

BOX_ALL         equ     0FF00h          ; Both words of a box in memory that overlaps any other.
BOX_NONE        equ     0FF00h          ; In BC and in DE, the box that overlaps nothing.

; Jumps to `apart` unless the box in the registers overlaps that at HL. If it does, HL is left at
; Box.right, and A has that.
box_overlaps macro apart
        mov     a, c
        cmp     m
        jc      apart
        inr     l
        mov     a, m
        cmp     b
        jc      apart
        inr     l
        mov     a, e
        cmp     m
        jc      apart
        inr     l
        mov     a, m
        cmp     d
        jc      apart
        endm

; Widens the box in the registers to hold the one whose Box.right is at HL, and leaves HL at its
; Box.top. With `swap`, the box as it was takes that one's place.
box_unite macro swap
        for     side, e, d, c, b
        mov     a, m
        if      swap
        mov     m, side
        endif
        cmp     side
        if      "{side}" == "e" || "{side}" == "c"
        jc      .holds
        else
        jnc     .holds
        endif
        mov     side, a
.holds:
        if      "{side}" != "b"
        dcr     l
        endif
        endm
        endm
