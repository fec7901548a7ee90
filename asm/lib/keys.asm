; The keyboard. A key is a word such as KEY_SPACE: its column, and its bit in that column.
        once
        include "hw/pmd85.inc"
        include "lib/system.asm"

KEYS_COLUMNS    equ     15
KEYS_ROWS       equ     5
KEYS_ROW_MASK   equ     (1 << KEYS_ROWS) - 1
KEYS_BOUNCE_MS  equ     10

        section lib.keys.down

; Tells whether a key is down now.
;
; In:       BC = the key
; Out:      NZ = it is down
; Clobbers: A
; Clocks:   48
key_down:
        mov     a, b
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        cma
        ana     c
        ret

        section lib.keys.poll

; Reports each press once, however long the key is held and whatever else is down. SHIFT is not
; reported, nor is a key that has been down since the program started.
;
; Out:      NZ and BC = a key that has gone down since the last call; Z if there is none
; Clobbers: A, BC, DE, HL
key_poll:
        lxi     h, .reported
        mvi     b, 0
        mvi     d, KEYS_ROW_MASK | low(KEY_STOP)
.column:
        mov     a, b
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        cma
        ana     d
        mov     e, a
        ana     m
        mov     m, a                    ; A key that was let go may be reported again.
        xra     e
        jnz     .pressed
        mvi     d, KEYS_ROW_MASK        ; STOP shows in every column, but counts in the first.
        inx     h
        inr     b
        mov     a, b
        cpi     KEYS_COLUMNS
        jnz     .column
        ret
.pressed:
        mov     c, a
        dcr     a
        cma
        ana     c                       ; Only the lowest bit; the others wait for their turn.
        mov     c, a
        ora     m
        mov     m, a
        ret
.reported:
        ds      KEYS_COLUMNS, 0FFh

        section lib.keys.wait

; Waits for the next press.
;
; Out:      BC = the key
; Clobbers: A, DE, HL, flags
key_wait:
        lxi     b, KEYS_BOUNCE_MS
        call    system_wait
        call    key_poll
        jz      key_wait
        ret

        section lib.keys.dispatch

; Jumps to the handler of a key, which returns to the caller. Just returns if it has none.
;
; In:       BC = the key, which the handler gets too
;           HL = a table of `dw KEY_x, handler`, ended by `db 0`
; Clobbers: A, DE, HL, flags, and all that the handler does
key_dispatch:
        mov     a, m
        ora     a
        rz
        inx     h
        xra     c
        mov     e, a
        mov     a, m
        inx     h
        xra     b
        ora     e
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        jnz     key_dispatch
        xchg
        pchl

        section lib.keys.character

; Tells what a key types, with SHIFT as it is now. Letters are capitals, and small with SHIFT.
;
; In:       BC = the key
; Out:      A = its character, 10 for EOL, or 0 with Z set if it types none
; Clobbers: DE, HL
key_character:
        lxi     h, .plain - KEYS_COLUMNS
        in      PORT_KEY_ROWS
        ani     low(KEY_SHIFT)
        jnz     .layer
        lxi     h, .shifted - KEYS_COLUMNS
.layer: mov     a, c
        ani     KEYS_ROW_MASK - 1       ; The top row holds only function keys.
        rz
        lxi     d, KEYS_COLUMNS
        rar
.row:   dad     d
        rar
        jnc     .row
        mov     e, b
        dad     d
        mov     a, m
        ora     a
        ret
.plain: db      "1234567890_{", 0, 0, 0
        db      "QWERTZUIOP@", 5Ch, 0, 0, 0
        db      "ASDFGHJKL;:[", 0, 0, 0
        db      " YXCVBNM,./", 0, 0, 10, 10
.shifted:
        db      "!", 22h, "#$%&'()-=}", 0, 0, 0
        db      "qwertzuiop`^", 0, 0, 0
        db      "asdfghjkl+*]", 0, 0, 0
        db      " yxcvbnm<>?", 0, 0, 10, 10
        assert  $ - .plain == 2 * (KEYS_ROWS - 1) * KEYS_COLUMNS
