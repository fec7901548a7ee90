; A tune and an effect that sound while pace_wait waits. They keep time through the rest of the
; frame, in silence. The first voice has the tune, and the second the effect.
        once
        include "lib/pace.asm"
        include "lib/music/voice.asm"

MUSIC_SLICE_TURNS equ   24 * SOUND_TURNS_PER_MS ; With half a wave of C2, the timer stays in view.
MUSIC_PAUSE_TICKS equ   512 * PACE_TICKS_PER_MS ; A longer frame is a pause, and its time is left out.

        section lib.music.loop

; Starts a tune that repeats until music_stop, in place of any other.
;
; In:       HL = the tune
; Clobbers: A, BC, DE, HL, flags
music_loop:
        mov     b, h
        mov     c, l
        lxi     d, music_first
        jmp     music_begin

        section lib.music.start

; Starts a tune that plays once, in place of any other.
;
; In:       HL = the tune
; Clobbers: A, BC, DE, HL, flags
music_start:
        lxi     b, 0
        lxi     d, music_first
        jmp     music_begin

        section lib.music.effect

; Starts a sound effect, in place of any other. The tune goes on unheard until it is over.
;
; In:       HL = a tune
; Clobbers: A, BC, DE, HL, flags
music_effect:
        lxi     b, 0
        lxi     d, music_second
        jmp     music_begin

        section lib.music.playing

; Out:      NZ if a tune or an effect has not yet ended
; Clobbers: A
music_playing:
        lda     music_second.left + 1
        inr     a
        rnz
        lda     music_first.left + 1
        inr     a
        ret

        section lib.music.wait

; In:       HL = a tune, DE = its voice, BC = where it goes on after its end, or 0
; Clobbers: A, DE, HL, flags
music_begin:
        xchg
        call    music_cue
        if      linked(pace_wait)       ; Naming it would link it.
        lxi     h, music_wait
        shld    pace_wait + 1
        endif
        assert  linked(pace_wait), "music sounds in pace_wait, which the program never calls"
        ret

; Stands in for pace_frame_over in pace_wait, and plays until the frame is over. The last half wave
; reaches into the next frame, which is shorter by that much.
;
; Out:      no carry
; Clobbers: A, HL
music_wait:
        push    b
        push    d
        call    music_look
        lxi     d, 0                    ; A frame that was late is not made up.
        jp      .over
.slice: call    music_sound
        call    music_look
        jm      .slice
        xchg
.over:  lhld    pace_frame_over.length + 1
        dad     d
        shld    pace_time
        shld    music_look.last + 1
        pop     d
        pop     b
        ora     a
        ret

; Lets the time since the last look pass for both voices. Neither begins in a frame that has no
; time to spare, or a short effect would never be heard.
;
; Out:      HL = pace_time; the sign flag if the frame has time left
; Clobbers: A, BC, DE
music_look:
        call    pace_look
.last:  lxi     d, 0
        lhld    pace_time
        shld    .last + 1
        push    h
        mov     a, l
        sub     e
        mov     l, a
        mov     a, h
        sbb     d
        mov     h, a
        cpi     high(MUSIC_PAUSE_TICKS)
        jnc     .done
        call    music_turns
        mov     b, h
        mov     c, l
        push    b
        lxi     h, music_first
        call    .voice
        pop     b
        lxi     h, music_second
        call    .voice
.done:  pop     h
        xra     a
        ora     h
        ret
.voice: lda     pace_time + 1
        ora     a
        jm      music_advance
        inx     h
        mov     a, m
        dcx     h
        ora     m
        jnz     music_advance
        ret

; Plays the effect, or else the tune, until its note or the frame is over, or for a slice.
;
; In:       HL = pace_time, which is negative
; Clobbers: A, BC, DE, HL, flags
music_sound:
        xra     a
        sub     l
        mov     l, a
        sbb     h
        sub     l
        mov     h, a
        call    music_turns
        lxi     b, MUSIC_SLICE_TURNS
        call    music_lesser
        push    h
        lxi     h, music_second.left + 1
        mov     a, m
        ora     a
        jp      .chosen
        lxi     h, music_first.left + 1
.chosen:
        mov     b, m
        dcx     h
        mov     c, m
        inx     h
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        pop     h
        call    music_lesser
        mov     b, h
        mov     c, l
        mov     a, d
        ora     e
        cz      sound_quiet
        jmp     sound_wave

; In:       HL = ticks of the timer
; Out:      HL = turns
; Clobbers: flags
music_turns:
        assert  SOUND_TURNS_PER_MS == 8 * PACE_TICKS_PER_MS
        dad     h
        dad     h
        dad     h
        ret
