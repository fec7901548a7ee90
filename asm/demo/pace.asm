; A steady pace without an interrupt. Counter 1 of the 8253 runs round once a tick, and is looked at
; more often than that: by the renderer while it draws, and by the frame loop while it waits.
        once
        include "hw/pmd85.inc"

FRAME_MS        equ     80
FRAME_TICKS     equ     3

PACE_COUNTER    equ     PORT_TIMER + 1
PACE_LATCH      equ     01_00_0000b     ; Counter 1: hold the count for reading.
PACE_MODE       equ     01_10_010_0b    ; Counter 1: high byte only, round and round, binary.
PACE_COUNT      equ     high(FRAME_MS * CLOCKS_PER_MS / FRAME_TICKS)

background_hook equ     pace_look

        section startup.pace

; Clobbers: A
pace_start:
        mvi     a, PACE_MODE
        out     PORT_TIMER_CONTROL
        mvi     a, PACE_COUNT
        out     PACE_COUNTER
        ret

        section demo.pace

; Tells whether a frame's time is up, and if so starts the next frame.
;
; Out:      carry if there is time left
; Clobbers: A, HL
pace_frame_over:
        call    pace_look
        lxi     h, pace_ticks
        mov     a, m
        cpi     FRAME_TICKS
        rc
        mvi     m, 0
        ret

; Counts a tick if the counter has started again since the last look.
;
; Clobbers: A, HL, flags
pace_look:
        mvi     a, PACE_LATCH
        out     PORT_TIMER_CONTROL
        in      PACE_COUNTER
        lxi     h, pace_last
        cmp     m
        mov     m, a
        rc
        rz
        inx     h
        inr     m
        ret

pace_last:
        db      0
pace_ticks:
        db      0
