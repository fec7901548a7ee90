; Lets everything move in every room of the project's levels, and compares the screen with the same
; room entered anew. The Rust tests do so on random art; this does it on the art that is shipped.

FEWEST_FRAMES   equ     4

        section test.redraw

; Out:      Z if all rooms agree; else `viewer_level` and `background_room` say which does not
; Clobbers: all
redraw_all_levels:
        xra     a
.level: sta     viewer_level
        call    viewer_fetch
        mvi     b, LEVEL_MAX_ROOMS
.room:  push    b
        mvi     c, 0
        call    mover_kind
        cpi     LEVEL_UNUSED
        cnz     redraw_room
        pop     b
        rnz
        dcr     b
        jnz     .room
        lda     viewer_level
        inr     a
        cpi     LEVEL_COUNT
        jnz     .level
        ret

; In:       B = room, which also sets the number of frames, so that doors stop at many heights
; Out:      Z if the two screens agree
; Clobbers: all
redraw_room:
        push    b
        call    mover_reset
        mov     a, b
        call    background_enter
        call    mover_enter
        call    mover_stir
        pop     psw
        adi     FEWEST_FRAMES
.frame: push    psw
        call    mover_step
        call    background_redraw
        pop     psw
        dcr     a
        jnz     .frame
        call    sum_of_room
        push    h
        lda     background_room
        call    background_enter
        call    sum_of_room
        pop     d
        mov     a, l
        cmp     e
        rnz
        mov     a, h
        cmp     d
        ret

; Out:      HL = a sum that depends on each byte of the room and on its place
; Clobbers: all
sum_of_room:
        lxi     h, 0
        lxi     d, SCREEN + BACKGROUND_TOP * LINE_STRIDE
.line:  mvi     b, SCREEN_COLUMNS
.byte:  ldax    d
        add     l
        aci     0
        mov     l, a
        add     h
        aci     0
        mov     h, a
        inx     d
        dcr     b
        jnz     .byte
        rept    HIDDEN_COLUMNS
        inx     d
        endm
        mov     a, d
        ora     a
        jnz     .line
        ret

        include "demo/main.asm"
