; Two voices at once. The speaker takes turns between their square waves 16,000 times a second,
; and the ear hears the sum.
        once
        include "lib/music/voice.asm"

MUSIC_SAMPLE_TURNS equ  4
MUSIC_DUET_SLICE equ    96 * SOUND_TURNS_PER_MS ; Shorter than a tap on a key.
MUSIC_DUET_GAP  equ     56              ; The turns that pass between two slices.

        section lib.music.duet

; Plays two tunes together, until both are over or a routine says so. It ends the tune and the
; effect of the background. Interrupts must be off, as they are after system_init.
;
; In:       HL, DE = the tunes
;           BC = a routine such as key_poll, or 0. It is called before each note and at least every
;           96 ms, may clobber all registers, and returns NZ to stop.
; Out:      Z at the end; or NZ and the registers as that routine has left them
; Clobbers: A, BC, DE, HL
music_duet:
        push    d
        push    h
        mov     h, b
        mov     l, c
        shld    .ask + 1
        lxi     b, 0
        pop     d
        lxi     h, music_first
        call    music_cue
        pop     d
        lxi     h, music_second
        call    music_cue
.slice: push    b
        lxi     h, music_first
        call    music_advance
        pop     h
        push    b
        mov     b, h
        mov     c, l
        lxi     h, music_second
        call    music_advance
        pop     d
        mov     a, b
        ana     d
        cma
        ani     80h
        rz
        lxi     h, MUSIC_DUET_SLICE
        call    music_lesser
        mov     b, d
        mov     c, e
        call    music_lesser
        push    h
        lhld    .ask + 1
        mov     a, h
        ora     l
.ask:   cnz     0
        jnz     .stopped
        pop     h
        push    h
        call    music_mix
        pop     h
        lxi     b, MUSIC_DUET_GAP
        dad     b
        mov     b, h
        mov     c, l
        jmp     .slice
.stopped:
        xthl
        pop     h
        push    psw
        call    music_stop
        pop     psw
        ret

; Plays the notes that the two voices have now.
;
; In:       HL = the time in turns, 1..32767
; Clobbers: A, BC, DE, HL, flags
music_mix:
        dcx     h
        rept    2
        xra     a
        ora     h
        rar
        mov     h, a
        mov     a, l
        rar
        mov     l, a
        endm
        mov     b, h                    ; The samples, as two counts that each end at 0.
        mov     c, l
        inr     b
        inr     c
        in      PORT_SYSTEM
        ani     low(~SYSTEM_SPEAKER)
        sta     .port + 1
        lxi     h, 0
        dad     sp
        shld    .stack + 1

        ; A step is for half a wave at four times this rate. A resting voice must lie low.
        lhld    music_second.step
        dad     h
        mov     a, h
        sta     .step_high + 1
        mov     a, l
        sta     .step_low + 1
        ora     h
        jz      .second_rests
.second_phase:
        lxi     h, 0
.second_rests:
        xchg
        lhld    music_first.step
        dad     h
        sphl
        mov     a, l
        ora     h
        jz      .sample
.first_phase:
        lxi     h, 0

.sample:
        dad     sp
        mvi     a, 7Fh
        cmp     h
        sbb     a
        ani     SYSTEM_SPEAKER
        out     PORT_SYSTEM             ; There is no time to keep the other bits.
        mov     a, e
.step_low:
        adi     0
        mov     e, a
        mov     a, d
.step_high:
        aci     0
        mov     d, a
        add     a
        sbb     a
        ani     SYSTEM_SPEAKER
        out     PORT_SYSTEM
        dcr     c
        jnz     .sample
        assert  clocks(.sample, $) == MUSIC_SAMPLE_TURNS * SOUND_TURN_CLOCKS
        dcr     b
        jnz     .sample

        shld    .first_phase + 1
        xchg
        shld    .second_phase + 1
.stack: lxi     sp, 0
.port:  mvi     a, 0
        out     PORT_SYSTEM
        ret
