; The bottom line of the screen: the level's number, and a message about it.
        once
        include "lib/text.asm"

PROMPT_LINE     equ     246
PROMPT_COLUMNS  equ     ROOM_COLUMNS * CELL_BYTES

        section game.prompt

level_number:
        db      0                       ; As in the manifest, from 1.

; In:       DE = the message
; Clobbers: all
prompt:
        push    d
        call    background_hook.look    ; The line takes over 20 ms.
        lda     level_number
        call    two_digits
        shld    .digits
        screen_at h, BACKGROUND_LEFT, PROMPT_LINE
        lxi     d, .level
        call    text_print
        pop     d
        call    text_print
.pad:   mov     a, l
        ani     LINE_STRIDE - 1
        cpi     BACKGROUND_LEFT + PROMPT_COLUMNS
        rnc
        mvi     a, ' '
        call    text_character
        jmp     .pad
.level: db      "Level "
.digits:
        dz      "00"

; In:       A = a number below 100
; Out:      L and H = its two digits, as characters
; Clobbers: A, flags
two_digits:
        mvi     l, '0' - 1
.tens:  inr     l
        sui     10
        jnc     .tens
        adi     '0' + 10
        mov     h, a
        ret
