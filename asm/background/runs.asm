; The loops that draw a run of a packed piece. Each goes back to draw_image for the next token.
;
; In:       B, C = the values, which alternate; A = pairs; carry to leave out the first value
;           HL = where they go, DE = -LINE_STRIDE; the next token's address is on the stack

        section background.runs
        if      DRAW_FOR_SPEED

copied_run:
        jc      .last
.pair:  mov     m, b
        dad     d
.last:  mov     m, c
        dad     d
        dcr     a
        jnz     .pair
        pop     b
        jmp     draw_image.next

combined_run:
        mov     e, a
        mov     a, c
        sta     .last_value
        mov     c, e
        mvi     e, low(-LINE_STRIDE)
        jc      .from_last
.pair:  mov     a, b
.first: ora     m
        mov     m, a
        dad     d
.from_last:
        mvi     a, 0
.last_value equ $ - 1
.last:  ora     m
        mov     m, a
        dad     d
        dcr     c
        jnz     .pair
        pop     b
        jmp     draw_image.next

outlined_run:
        push    psw
        mov     a, b
        outline_mask b
        sta     .first_mask
        mov     a, c
        sta     .last_value
        outline_mask c
        sta     .last_mask
        pop     psw
        mov     c, a
        jc      .last
.pair:  mov     a, m
        ani     0
.first_mask equ $ - 1
        ora     b
        mov     m, a
        dad     d
.last:  mov     a, m
        ani     0
.last_mask equ  $ - 1
        ori     0
.last_value equ $ - 1
        mov     m, a
        dad     d
        dcr     c
        jnz     .pair
        pop     b
        jmp     draw_image.next

        else

; One small loop for all modes: it has draw_image play the two values as an image of their own.
plain_run:
        push    h
        mov     l, b
        mov     h, c
        shld    .values
        pop     h
        lxi     b, .values + 1
        jc      .play
.pair:  lxi     b, .values
.play:  push    psw
        call    draw_image.next
        pop     psw
        dcr     a
        jnz     .pair
        pop     b
        jmp     draw_image.next
.values:
        db      0, 0, TOKEN_END

        endif
