; The keys and the first joystick, as one.
;
; A program chooses other keys with a table of its own: the label `control_keys`, a Control for each
; key, and `db 0`.
        once
        include "lib/joystick.asm"
        include "lib/keys.asm"

        struct  Control
key:    dw
switch: db
        endstruct

        section lib.controls.keys
controls_usual_keys:
        Control KEY_LEFT, JOY_LEFT
        Control KEY_RIGHT, JOY_RIGHT
        Control KEY_HOME, JOY_UP
        Control KEY_END, JOY_DOWN
        Control KEY_A, JOY_UP
        Control KEY_Y, JOY_DOWN
        Control KEY_SPACE, JOY_FIRE
        db      0

        section lib.controls.read

; Out:      A = the sum of JOY_LEFT, JOY_FIRE and so on, for all that is held; Z if that is 0
; Clobbers: BC, E, HL
controls_read:
        call    joystick_read
        mov     e, a
        if      exists(control_keys)
        lxi     h, control_keys
        else
        lxi     h, controls_usual_keys
        endif
.key:   mov     a, m
        ora     a
        jz      .done
        mov     c, a
        inx     h
        mov     b, m
        inx     h
        call    key_down
        mov     a, m
        inx     h
        jz      .key
        ora     e
        mov     e, a
        jmp     .key
.done:  ora     e
        ret

        section lib.controls.fire

; Out:      NZ if fire is held
; Clobbers: A, BC, E, HL
controls_fire:
        call    controls_read
        ani     JOY_FIRE
        ret
