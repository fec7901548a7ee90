; The numbers of the status line. Its words are printed once, at start-up, which leaves only a copy
; of the ten digits behind: the running demo needs no font.
        once
        include "lib/screen.asm"

STATUS_LINE     equ     BACKGROUND_TOP - 12
STATUS_LEVEL    equ     BACKGROUND_LEFT + 6     ; The columns of the two numbers.
STATUS_ROOM     equ     BACKGROUND_LEFT + 38

DIGITS          equ     10
DIGIT_LINES     equ     7

        section demo.digits, nocross
status_digits:
        ds      DIGITS * DIGIT_LINES    ; Side by side, line after line.

        section demo.status

; Clobbers: all
status_show:
        call    status_level_number
        screen_at h, STATUS_LEVEL, STATUS_LINE
        call    .number
        lda     background_room
        screen_at h, STATUS_ROOM, STATUS_LINE
.number:
        mvi     b, -1
.tens:  inr     b
        sui     DIGITS
        jnc     .tens
        push    psw
        mov     a, b
        call    .digit
        pop     psw
        adi     DIGITS
.digit: push    h
        lxi     d, status_digits
        add     e
        mov     e, a
        lxi     b, LINE_STRIDE
        mvi     a, DIGIT_LINES
.line:  push    psw
        ldax    d
        mov     m, a
        dad     b
        mov     a, e
        adi     DIGITS
        mov     e, a
        pop     psw
        dcr     a
        jnz     .line
        pop     h
        inx     h
        ret

; Out:      A = the number that the level in hand has in the manifest
; Clobbers: DE, HL, flags
status_level_number:
        lhld    viewer_level
        mvi     h, 0
        lxi     d, level_numbers
        dad     d
        mov     a, m
        ret
