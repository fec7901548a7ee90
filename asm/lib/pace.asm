; Frames of a steady length, however much is drawn in them, on a machine with no interrupt.
;
; Counter 1 of the 8253 counts the processor's clock and comes round every 32 ms. As long as it is
; looked at more often than that, the differences add up to the time that has passed.
        once
        include "hw/pmd85.inc"

PACE_COUNTER    equ     PORT_TIMER + 1
PACE_LATCH      equ     01_00_0000b     ; Counter 1: hold the count for reading.
PACE_MODE       equ     01_10_010_0b    ; Counter 1: high byte only, round and round, binary.
PACE_TAPE_MODE  equ     01_11_011_0b    ; Counter 1 as the monitor has it: a square wave,
PACE_TAPE_COUNT equ     1707            ; at 1200 Hz.
PACE_TICKS_PER_MS equ   CLOCKS_PER_MS / 256

        section lib.pace.start

; Sets the length of a frame, and starts the first. Call pace_stop before saving to tape.
;
; In:       A = milliseconds, 1..255
; Clobbers: A, HL, flags
pace_start:
        cma
        mov     l, a
        mvi     h, 0FFh
        inx     h
        assert  PACE_TICKS_PER_MS == 8
        dad     h
        dad     h
        dad     h
        shld    pace_frame_over.length + 1
        shld    pace_time
        mvi     a, PACE_MODE
        out     PORT_TIMER_CONTROL
        xra     a
        out     PACE_COUNTER
        sta     pace_count
        ret

        section lib.pace.stop

; Gives the counter back to the monitor. On models 2, 2A and 3 it is the clock of saving to tape.
;
; Clobbers: A
pace_stop:
        mvi     a, PACE_TAPE_MODE
        out     PORT_TIMER_CONTROL
        mvi     a, low(PACE_TAPE_COUNT)
        out     PACE_COUNTER
        mvi     a, high(PACE_TAPE_COUNT)
        out     PACE_COUNTER
        ret

        section lib.pace.wait

; Waits for the end of the frame, and starts the next. Time that a late frame lost is not made up.
;
; Clobbers: A, E, HL, flags
pace_wait:
        call    pace_frame_over         ; lib/music.asm puts its own routine here.
        jc      pace_wait
        ret
        assert  linked(pace_start), "pace_wait needs the length of a frame: call pace_start first"

        section lib.pace.look

; Tells whether the frame's time is up, and if so starts the next frame.
;
; Out:      carry if there is time left
; Clobbers: A, E, HL
pace_frame_over:
        call    pace_look
        lda     pace_time + 1
        add     a
        rc
.length:
        lxi     h, 0
        shld    pace_time
        ret

; Adds the time since the last look. Work that takes over 32 ms must call this in between, or its
; frame lasts 32 ms too long.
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
        dw      0                       ; Ticks of 256 clocks from the end of the frame.
