; The keys and the joystick. They are looked at all through a tick, so a short tap is not lost.
        once
        include "lib/joystick.asm"

INPUT_PLAY      equ     INPUT_LEFT | INPUT_RIGHT | INPUT_UP | INPUT_DOWN | INPUT_BUTTON
INPUT_PAUSE     equ     low(KEY_STOP)
INPUT_TIME      equ     80h             ; K0.

LOOK_MS         equ     10              ; Longer than a key bounces, and shorter than any tap.
LOOK_TICKS      equ     LOOK_MS * PACE_TICKS_PER_MS

; Loads A with the keys that are down in the column of `key`.
keys_of macro   key
        mvi     a, high(key)
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        cma
        endm

; Compares what a port has given with the last time, which it keeps at `name`.
compare_reading macro name
        cpi     0FFh
name    equ     $ - 1
        cnz     note_reading
        endm

compare_column macro key, name
        mvi     a, high(key)
        out     PORT_KEY_COLUMN
        in      PORT_KEY_ROWS
        compare_reading name
        endm

; Loads A with the bits that are down in a reading.
down_in macro   name
        lda     name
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
        sui     0                       ; It counts down.
.due    equ     $ - 1
        cpi     LOOK_TICKS + 1
        rc
.look:  call    pace_look
        ; Falls through.

; Notes what is held, and what has gone down. As a rule no port has changed, and that is soon seen.
;
; Clobbers: A, BC, HL, flags
input_look:
        in      PACE_COUNTER
        sui     LOOK_TICKS
        sta     background_hook.due
        mvi     c, 0
        in      PORT_GPIO_A             ; What joystick_read would do, without the setting up.
        compare_reading stick_reading
        compare_column KEY_HOME, home_reading
        compare_column KEY_LEFT, left_reading
        compare_column KEY_RIGHT, right_reading
        compare_column KEY_SPACE, space_reading
        dcr     c
        rm

        down_in stick_reading
        ani     JOY_ANY
        cnz     .from_stick
        mov     b, a

        ; The keys lie so that little more than a shift makes them INPUT_ bits.
        assert  low(KEY_HOME) == INPUT_UP && KEY_END == KEY_HOME + INPUT_UP
        down_in home_reading
        take    INPUT_UP | INPUT_DOWN
        assert  low(KEY_LEFT) == 4 * INPUT_LEFT && KEY_TABL == KEY_LEFT + INPUT_UP
        down_in left_reading
        rrc
        mov     c, a
        take    INPUT_UP
        mov     a, c
        rrc
        take    INPUT_LEFT
        assert  low(KEY_RIGHT) == 2 * INPUT_RIGHT && KEY_TABR == KEY_RIGHT + INPUT_UP
        down_in right_reading
        mov     c, a
        take    INPUT_DOWN
        mov     a, c
        rrc
        take    INPUT_RIGHT
        assert  KEY_SPACE == INPUT_BUTTON && KEY_SHIFT == 2 * INPUT_BUTTON && KEY_K0 == 1
        down_in space_reading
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

; Puts A into the CPI before the call, and counts that in C.
note_reading:
        pop     h
        push    h
        rept    4
        dcx     h
        endm
        mov     m, a
        inr     c
        ret

; Gives a tick its keys: those that are held, or were tapped since the last. A key that the last
; tick had, and that has been pressed anew, is up for this tick and down for the next.
;
; Out:      A = input.given
; Clobbers: BC, HL, flags
input_take:
        call    input_look
        lxi     h, input.held
        mov     a, m
        inx     h
        ora     m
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
