; A steady pace without an interrupt. Counter 1 of the 8253 counts the processor's clock and comes
; round every 32 ms. It is looked at more often than that, by the renderer while it draws and by the
; frame loop while it waits, so the differences add up to the time that has passed.
        once
        include "hw/pmd85.inc"

FRAME_MS        equ     80

PACE_COUNTER    equ     PORT_TIMER + 1
PACE_LATCH      equ     01_00_0000b     ; Counter 1: hold the count for reading.
PACE_MODE       equ     01_10_010_0b    ; Counter 1: high byte only, round and round, binary.
PACE_FRAME      equ     FRAME_MS * CLOCKS_PER_MS / 256

background_hook equ     pace_look

        section startup.pace

; Clobbers: A, flags
pace_start:
        mvi     a, PACE_MODE
        out     PORT_TIMER_CONTROL
        xra     a
        out     PACE_COUNTER
        ret

        section demo.pace

; Tells whether a frame's time is up, and if so starts the next frame.
;
; Out:      carry if there is time left
; Clobbers: A, E, HL
pace_frame_over:
        call    pace_look
        lda     pace_time + 1
        add     a
        rc
        lxi     h, -PACE_FRAME
        shld    pace_time
        ret

; Adds the time since the last look.
;
; Clobbers: A, E, HL, flags
pace_look:
        mvi     a, PACE_LATCH
        out     PORT_TIMER_CONTROL
        in      PACE_COUNTER
        mov     e, a
        lxi     h, pace_count
        mov     a, m
        mov     m, e
        sub     e
        inx     h
        add     m
        mov     m, a
        rnc
        inx     h
        inr     m
        ret

pace_count:
        db      0                       ; What the last look saw.
pace_time:
        dw      0                       ; Units of 256 clocks from the end of the frame.
