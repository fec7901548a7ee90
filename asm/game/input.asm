; The keys and the joystick. They are looked at all through a tick, so a short tap is not lost.
        once
        include "lib/joystick.asm"

INPUT_PLAY      equ     INPUT_LEFT | INPUT_RIGHT | INPUT_UP | INPUT_DOWN | INPUT_BUTTON
INPUT_PAUSE     equ     low(KEY_STOP)
INPUT_TIME      equ     80h             ; K0.

LOOK_MS         equ     10              ; Longer than a key bounces, and shorter than any tap.

; Loads A with the keys that are down in the column of `key`.
keys_of macro   key
        mvi     a, high(key)
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        cma
        endm

; Adds those bits of A to B.
take    macro   bits
        ani     bits
        ora     b
        mov     b, a
        endm

        section game.input

input:
.held:  db      0                       ; At the last look.
.pressed:
        db      0                       ; Those that have gone down, and wait for a tick.
.given: db      0                       ; What the last tick got.

; The renderer calls this very often, so it only keeps time and looks at the keys when that is due.
;
; Clobbers: A, BC, E, HL, flags
background_enter_hook:
background_hook:
        in      PACE_COUNTER
        cma                             ; It counts down.
        sui     0
.looked_at equ  $ - 1
        cpi     LOOK_MS * PACE_TICKS_PER_MS
        rc
        ; Falls through.

; Notes what is held, and what has gone down.
;
; Out:      B = what is held, A = input.pressed, HL = its address
; Clobbers: C, E, flags
input_look:
        call    pace_look
        mov     a, e
        cma
        sta     background_hook.looked_at
        in      PORT_GPIO_A             ; What joystick_read would do, without the setting up.
        cma
        ani     JOY_ANY
        cnz     .from_stick
        mov     b, a

        ; The keys lie so that little more than a shift makes them INPUT_ bits.
        assert  low(KEY_HOME) == INPUT_UP && KEY_END == KEY_HOME + INPUT_UP
        keys_of KEY_HOME
        take    INPUT_UP | INPUT_DOWN
        assert  low(KEY_LEFT) == 4 * INPUT_LEFT && KEY_TABL == KEY_LEFT + INPUT_UP
        keys_of KEY_LEFT
        rrc
        mov     c, a
        take    INPUT_UP
        mov     a, c
        rrc
        take    INPUT_LEFT
        assert  low(KEY_RIGHT) == 2 * INPUT_RIGHT && KEY_TABR == KEY_RIGHT + INPUT_UP
        keys_of KEY_RIGHT
        mov     c, a
        take    INPUT_DOWN
        mov     a, c
        rrc
        take    INPUT_RIGHT
        assert  KEY_SPACE == INPUT_BUTTON && KEY_SHIFT == 2 * INPUT_BUTTON && KEY_K0 == 1
        keys_of KEY_SPACE
        mov     c, a
        take    INPUT_BUTTON | INPUT_PAUSE
        mov     a, c
        rrc
        take    INPUT_BUTTON | INPUT_TIME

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

; Gives a tick its keys: those that are held, or were tapped since the last. A key that the last
; tick had, and that has been pressed anew, is up for this tick and down for the next.
;
; Out:      A = input.given
; Clobbers: BC, E, HL, flags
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
