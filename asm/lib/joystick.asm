; Two joysticks on the 4004/482 interface. Where none is plugged in, nothing is ever pressed.
        once
        include "hw/pmd85.inc"

JOY_DOWN        equ     01h
JOY_UP          equ     02h
JOY_RIGHT       equ     04h
JOY_LEFT        equ     08h
JOY_FIRE        equ     10h
JOY_ANY         equ     1Fh

JOYSTICK_MODE   equ     92h             ; Ports A and B are inputs, and port C is an output.
JOYSTICK_ENABLE equ     11h             ; In port C: a bit for each stick.

        section lib.joystick.read

; Tells how the first joystick is held now. It sets the interface up, so it needs no start.
;
; Out:      A = the sum of JOY_UP, JOY_FIRE and so on; Z if that is 0
; Clobbers: flags
joystick_read:
        call    joystick_enable
        in      PORT_GPIO_A
        cma
        ani     JOY_ANY
        ret

        section lib.joystick.read_second

; The same for the second joystick.
;
; Out:      A = the sum of JOY_UP, JOY_FIRE and so on; Z if that is 0
; Clobbers: flags
joystick_read_second:
        call    joystick_enable
        in      PORT_GPIO_B
        cma
        ani     JOY_ANY
        ret

        section lib.joystick.enable

; Clobbers: A
joystick_enable:
        mvi     a, JOYSTICK_MODE
        out     PORT_GPIO_CONTROL
        mvi     a, JOYSTICK_ENABLE
        out     PORT_GPIO_C
        ret
