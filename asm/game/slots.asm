; The renderer's slots, for a program that fills them anew in each frame, from the first on.
        once

        section figures.cast

cast_slot:
        db      0                       ; The first that is still free in this frame,
        db      0                       ; and the first that stayed free in the last.

; Empties the slots that were taken in the last frame but not in this one.
;
; Clobbers: all
cast_done:
        lxi     h, cast_slot
        mov     a, m
        mvi     m, 0
        inx     h
        mov     b, m
        mov     m, a
.slot:  cmp     b
        rnc
        mov     c, a
        push    b
        call    figure_hide
        pop     b
        mov     a, c
        inr     a
        jmp     .slot
