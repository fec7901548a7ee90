; The keys and the joystick, as one.

        struct  Control
key:    dw
switch: db
        endstruct

        section game.controls

; Out:      A = the sum of JOY_LEFT, JOY_FIRE and so on, for all that is held
; Clobbers: BC, E, HL, flags
controls_read:
        call    joystick_read
        mov     e, a
        lxi     h, .keys
.key:   mov     c, m
        inx     h
        mov     b, m
        inx     h
        call    key_down
        jz      .next
        mov     a, m
        ora     e
        mov     e, a
.next:  inx     h
        mov     a, m
        ora     a
        jnz     .key
        mov     a, e
        ret

.keys:  Control KEY_LEFT, JOY_LEFT
        Control KEY_RIGHT, JOY_RIGHT
        Control KEY_HOME, JOY_UP        ; The emulator's window gives these two on Up and Down.
        Control KEY_END, JOY_DOWN
        Control KEY_A, JOY_UP
        Control KEY_Y, JOY_DOWN
        Control KEY_SPACE, JOY_FIRE
        db      0

; Out:      NZ if SPACE or the fire button is held
; Clobbers: A, BC, E, HL
controls_fire:
        call    controls_read
        ani     JOY_FIRE
        ret
