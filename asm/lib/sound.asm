; The speaker. A sound holds the processor for as long as it lasts, and leaves paging alone.
        once
        include "hw/pmd85.inc"
        include "lib/system.asm"

SOUND_STEP_CLOCKS equ   22              ; One turn of the loop in sound_tone.
SOUND_EDGE_CLOCKS equ   58              ; What it takes to move the speaker.

; One note of a tune: 20..8000 Hz.
note    macro   hz, ms
        assert  (hz) >= 20 && (hz) <= 8000, "a note is 20 to 8000 Hz"
        dw      2 * max(1, (hz) * (ms) / 1000)
        dw      (SOUND_STEP_CLOCKS * 131072 * (hz) / (500 * CLOCKS_PER_MS - SOUND_EDGE_CLOCKS * (hz)) + 1) / 2
        endm

rest    macro   ms
        dw      max(1, ms), 0
        endm

tune_end macro
        dw      0
        endm

        section lib.sound.play

; Plays a tune.
;
; In:       HL = `note` and `rest` lines, then `tune_end`
; Clobbers: A, BC, DE, HL, flags
sound_play:
        call    sound_note
        jnz     sound_play
        ret

; Plays one note or rest, so that a program can do other things between them.
;
; In:       HL = a place in a tune
; Out:      NZ and HL = the next place; Z and HL as it was at the end of the tune
; Clobbers: A, BC, DE
sound_note:
        mov     c, m
        inx     h
        mov     b, m
        dcx     h
        mov     a, b
        ora     c
        rz
        push    psw
        inx     h
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        push    h
        call    sound_tone
        pop     h
        pop     psw
        ret

        section lib.sound.tone

; Plays a square wave. What is left of the phase carries over, so the pitch is finer than the loop.
;
; In:       DE = the step as `note` works it out, or 0 for silence
;           BC = an even number of half waves, or milliseconds of silence
; Clobbers: A, BC, HL, flags
sound_tone:
        mov     a, d
        ora     e
        jz      system_wait
        lxi     h, 0
.step:  dad     d
        jnc     .step
.edge:  in      PORT_SYSTEM
        xri     SYSTEM_SPEAKER
        out     PORT_SYSTEM
        dcx     b
        mov     a, b
        ora     c
        jnz     .step
        assert  clocks(.step, .edge) == SOUND_STEP_CLOCKS
        assert  clocks(.edge, $) == SOUND_EDGE_CLOCKS
        ret

        section lib.sound.buzzer

; Switches the machine's own tones, which go on while the program runs.
;
; In:       A = 0 for silence, or any of SYSTEM_TONE_1KHZ and SYSTEM_TONE_4KHZ
; Clobbers: A, B, flags
sound_buzzer:
        mov     b, a
        in      PORT_SYSTEM
        ani     low(~(SYSTEM_TONE_1KHZ | SYSTEM_TONE_4KHZ))
        ora     b
        out     PORT_SYSTEM
        ret
