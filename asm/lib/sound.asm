; The speaker. A sound holds the processor for as long as it lasts, and leaves paging alone.
; lib/music.asm has note names, and plays the same tunes while a game runs.
;
; A tune is a row of these, in which time is counted in turns of the loop of sound_wave:
;
;   0                           its end
;   1..127                      the length of the pitches that follow, in 256 turns
;   1ooossssb                   a pitch: the octave above C2, and the semitone or SOUND_REST
;   SOUND_EXACT, turns, step    any other note, as two words
        once
        include "hw/pmd85.inc"
        include "lib/system.asm"

SOUND_TURN_CLOCKS equ   32
SOUND_TURNS_PER_MS equ  CLOCKS_PER_MS / SOUND_TURN_CLOCKS
SOUND_EDGE_TURNS equ    3               ; What it takes to move the speaker.
SOUND_PITCH     equ     80h
SOUND_OCTAVE    equ     10h
SOUND_REST      equ     12
SOUND_EXACT     equ     0FFh
SOUND_EXACT_SIZE equ    5
SOUND_PART_MS   equ     500             ; The turns must fit 15 bits, so a longer note has parts.

sound_tunes = 0                         ; Those that have ended so far.
sound_is_open = 0

; Starts each line of a tune. Without `tune_end`, the player would go on into whatever follows.
sound_line macro
        if      sound_is_open
        assert  $ == sound_line_end, "the tune above this one has no `tune_end`"
        else
        sound_with_number sound_await_end, sound_tunes
        endif
sound_is_open = 1
sound_line_end = $
        endm

sound_await_end macro number
        assert  exists(SOUND_END_{number}), "this tune has no `tune_end`"
        endm

sound_define_end macro number
SOUND_END_{number} equ 1
        endm

; Calls a macro with the binary digits of a value, so that they can be part of a name.
sound_with_number macro name, value, digits = 0
        if      (value) == 0
        name    digits
        elseif  (value) % 2 == 0
        sound_with_number name, value / 2, {digits}0
        else
        sound_with_number name, value / 2, {digits}1
        endif
        endm

; One note of a tune: 20..8000 Hz, or 0 for silence. It lasts for whole waves, and at least one.
note    macro   hz, ms
        sound_line
        lone_note hz, ms
sound_line_end = $
        endm

; The same outside a tune, for sound_note.
lone_note macro hz, ms
        if      (hz) != 0 && ((hz) < 20 || (hz) > 8000)
        error   "a note is 20 to 8000 Hz"
        elseif  (ms) < 0 || (ms) > 65535
        error   "a note or rest lasts at most 65535 ms, and at least 0"
        else
.parts  equ     max(1, ((ms) + SOUND_PART_MS - 1) / SOUND_PART_MS)
        rept    .parts
        db      SOUND_EXACT
        if      hz                      ; The time is up in the middle of the last half wave.
        dw      (4 * max(1, (hz) * (ms) / .parts / 1000) - 1) * 250 * SOUND_TURNS_PER_MS / (hz)
        else
        dw      max(1, ms) * SOUND_TURNS_PER_MS / .parts
        endif
        dw      (2 * 10000h * (hz) / SOUND_TURNS_PER_MS + 500) / 1000
        endm
        endif
        endm

rest    macro   ms
        note    0, ms
        endm

tune_end macro
        sound_line
        db      0
        sound_with_number sound_define_end, sound_tunes
sound_tunes = sound_tunes + 1
sound_is_open = 0
sound_last_pitch = 0                    ; These two are for `notes` in lib/music.asm.
sound_position = 0
        endm

        section lib.sound.play

; Plays a tune.
;
; In:       HL = `note`, `rest` and `notes` lines, then `tune_end`
; Clobbers: A, BC, DE, HL, flags
sound_play:
        call    sound_note
        jnz     sound_play
        ret

; Plays one note or rest, or half a second of a longer one, so that a program can do other things
; between them.
;
; In:       HL = a place in a tune
; Out:      NZ and HL = the next place; Z and HL as it was at the end of the tune
; Clobbers: A, BC, DE
sound_note:
        call    sound_read
        rz
        push    h
        call    sound_wave
        pop     h
                                        ; Falls through.

; Lets the speaker fall back. While it is up, the fixed tones cannot be heard.
;
; Out:      NZ
; Clobbers: A
sound_quiet:
        in      PORT_SYSTEM
        ani     low(~SYSTEM_SPEAKER)
        out     PORT_SYSTEM
        inr     a
        ret

        section lib.sound.read, nocross

; The step of each semitone from C2, and of a rest. None is more than 5 cents out.
sound_steps:
        db      134, 142, 150, 159, 169, 179, 189, 201, 213, 225, 239, 253, 0

; Reads one note of a tune.
;
; In:       HL = a place in a tune
; Out:      NZ, BC = its turns, DE = its step and HL = the next place; or Z at the end of the tune
; Clobbers: A
sound_read:
        mov     a, m
        ora     a
        rz
        inx     h
        jp      sound_read
        cpi     SOUND_EXACT
        jnz     .pitch
        for     half, c, b, e, d
        mov     half, m
        inx     h
        endm
        ora     a
        ret
.pitch: push    h
        mov     c, a
.back:  dcx     h                       ; Looking back for the length needs no state.
        mov     b, m
        ana     b
        jm      .back
        mov     a, c
        ani     SOUND_OCTAVE - 1
        lxi     h, sound_steps
        add     l
        mov     l, a
        mov     l, m
        mov     a, c
        mvi     c, 0
        mov     h, c
.octave:
        mov     d, h
        mov     e, l
        dad     h
        sui     SOUND_OCTAVE
        jm      .octave
        pop     h
        ret

        section lib.sound.wave

; Plays a square wave, up to the end of the half wave in which the time runs out. A half wave ends
; when the sum of the steps overflows. The rest carries over, so the pitch is finer than the loop.
;
; In:       BC = the time in turns, 0..32767
;           DE = the step, which is 2.048 times the frequency; 0 for silence
; Clobbers: A, BC, HL, flags
sound_wave:
        mov     a, d
        ora     e
        jz      .rest
        lxi     h, 0
.edge:  in      PORT_SYSTEM
        xri     SYSTEM_SPEAKER
        out     PORT_SYSTEM
        rept    SOUND_EDGE_TURNS
        dad     d
        dcx     b
        endm
        mov     a, b
.turn:  ora     b
        dad     d
        dcx     b
        jnc     .turn
.over:  jp      .edge
        assert  clocks(.turn, .over) == SOUND_TURN_CLOCKS
        assert  clocks(.edge, $) == (SOUND_EDGE_TURNS + 1) * SOUND_TURN_CLOCKS
        ret
.rest:  dcx     b
        mov     a, b
        ora     a
        nop
        jp      .rest
        assert  clocks(.rest, $) == SOUND_TURN_CLOCKS
        ret

        section lib.sound.buzzer

; Switches the machine's own tones, which go on while the program runs.
;
; In:       A = 0 for silence, or any of SYSTEM_TONE_1KHZ and SYSTEM_TONE_4KHZ
; Clobbers: A, B, flags
sound_buzzer:
        mov     b, a
        in      PORT_SYSTEM
        ani     low(~(SYSTEM_TONE_1KHZ | SYSTEM_TONE_4KHZ | SYSTEM_SPEAKER))
        ora     b
        out     PORT_SYSTEM
        ret
