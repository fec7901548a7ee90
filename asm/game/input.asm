; The keys and the joystick. They are looked at all through a tick, so a short tap is not lost.
        once
        include "lib/joystick.asm"

INPUT_PLAY      equ     INPUT_LEFT | INPUT_RIGHT | INPUT_UP | INPUT_DOWN | INPUT_BUTTON
INPUT_PAUSE     equ     20h
INPUT_TIME      equ     40h

LOOK_MS         equ     12              ; Longer than a key bounces, and shorter than any tap.

        section game.input

input:
.held:  db      0                       ; At the last look.
.pressed:
        db      0                       ; Those that have gone down, and wait for a tick.
.given: db      0                       ; What the last tick got.

; Keeps time, and looks at the keys if that is due.
;
; Clobbers: A, BC, E, HL, flags
background_hook:
        call    pace_look
        lda     pace_time
        sui     0
.looked_at equ  $ - 1
        cpi     LOOK_MS * PACE_TICKS_PER_MS
        rc
        ; Falls through.

; Notes what is held, and what has gone down.
;
; Out:      B = what is held, A = input.pressed, HL = its address
; Clobbers: C, flags
input_look:
        lda     pace_time
        sta     background_hook.looked_at
        call    joystick_read
        cnz     .from_stick
        mov     b, a
        lxi     h, .keys
        mvi     c, (.keys_end - .keys) / 3
.key:   mov     a, m
        out     PORT_KEY_COLUMN
        inx     h
        in      PORT_KEY_ROWS
        cma
        ana     m
        inx     h
        jz      .next
        mov     a, b
        ora     m
        mov     b, a
.next:  inx     h
        dcr     c
        jnz     .key
        lxi     h, input.held
        mov     a, m
        mov     m, b
        cma
        ana     b
        inx     h
        ora     m
        mov     m, a
        ret

.from_stick:                            ; It has the four directions in the reverse order.
        assert  JOY_FIRE == INPUT_BUTTON && JOY_DOWN == 1 && INPUT_DOWN == 8
        mov     b, a
        ani     JOY_FIRE
        jz      .reverse
        mvi     a, INPUT_BUTTON >> 4
.reverse:
        mvi     c, 4
.bit:   mov     l, a
        mov     a, b
        rrc
        mov     b, a
        mov     a, l
        adc     a
        dcr     c
        jnz     .bit
        ret

key_means macro key, meaning
        db      high(key), low(key), meaning
        endm

.keys:  key_means KEY_LEFT, INPUT_LEFT
        key_means KEY_RIGHT, INPUT_RIGHT
        key_means KEY_HOME, INPUT_UP
        key_means KEY_TABL, INPUT_UP
        key_means KEY_END, INPUT_DOWN
        key_means KEY_TABR, INPUT_DOWN
        key_means KEY_SPACE | KEY_SHIFT, INPUT_BUTTON
        key_means KEY_STOP, INPUT_PAUSE
        key_means KEY_K0, INPUT_TIME
.keys_end:

; Gives a tick its keys: those that are held, or were tapped since the last. A key that the last
; tick had, and that has been pressed anew, is up for this tick and down for the next.
;
; Out:      A = input.given
; Clobbers: BC, HL, flags
input_take:
        call    input_look
        ora     b
        mov     b, a
        lda     input.given
        ana     m
        mov     m, a
        xra     b
        inx     h
        mov     m, a
        ret

; Waits until all is let go, then for any key or the joystick, and then until that is let go too.
; The time that this takes stirs the random bytes.
input_wait:
        call    .released
.idle:  lxi     h, mover_seed
        inr     m
        call    input_take
        jz      .idle
.released:
        lxi     b, LOOK_MS
        call    system_wait
        call    input_take
        jnz     .released
        ret
