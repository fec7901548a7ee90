; The tunes, which are model-made. A tune stops the game, so it waits for a still moment.
;
; A byte is one tone: its pitch in the low four bits, then its beats less one, and TONE_LAST.
        once
        include "lib/sound.asm"

BEAT_MS         equ     70
TONE_LAST       equ     80h
TUNE_PATIENCE   equ     25              ; The ticks that a tune waits before it is dropped.
TUNE_TITLE      equ     TUNE_DEATH_BY_SHADOW + 1

        section game.tunes

tunes_off:
        db      0

; Plays the tune that the rules want, once nothing would freeze in motion.
tunes_attend:
        lxi     h, .patience
        is_zero tune_wanted
        jz      .none
        dcr     m
        jz      .done
        lda     flash
        lxi     h, slab_count
        ora     m
        rnz
        call    opponent_shows
        jnz     .player
        lhld    other.role
        call    is_still
        rnc
.player:
        lhld    me.role
        call    is_still
        rnc
        lda     tune_wanted
        call    tune_play
        call    play_clear_keys
.done:  put     tune_wanted, 0
.none:  put     .patience, TUNE_PATIENCE
        ret
.patience:
        db      TUNE_PATIENCE

; In:       L, H = a frame's role and marks
; Out:      carry if he can stay like that
; Clobbers: A
is_still:
        mov     a, h
        ani     MARK_SHOWS_SWORD
        stc
        rnz
        mov     a, l
        for     role, ROLE_STAND, ROLE_CROUCH, ROLE_WATCH, ROLE_READY
        cpi     role
        stc
        rz
        endm
        within  ROLE_CORPSE, ROLE_SLICED
        ret

; In:       A = TUNE_x
tune_play:
        mov     b, a
        is_zero tunes_off
        rnz
        lxi     h, tunes - 1
.find:  dcr     b
        jz      .tone
.skip:  inx     h
        mov     a, m
        add     a
        jnc     .skip
        jmp     .find

.tone:  inx     h
        mov     a, m
        ani     ~TONE_LAST & 0FFh
.beat:  push    psw
        push    h
        ani     0Fh
        add     a
        add     a
        mov     e, a
        mvi     d, 0
        lxi     h, pitches
        dad     d
        call    sound_note
        pop     h
        pop     psw
        sui     10h
        jnc     .beat
        mov     a, m
        add     a
        jnc     .tone
        ret

; Two octaves of a scale on D with a lowered second and a raised third.
pitches:
pitch = 0
        for     name, D4, ES4, FS4, G4, A4, B4, C5, D5, ES5, FS5, G5, A5, B5, D6
PITCH_{name} equ pitch
pitch = pitch + 1
        endm
        for     hz, 294, 311, 370, 392, 440, 466, 523, 587, 622, 740, 784, 880, 932, 1175
        note    hz, BEAT_MS
        endm

; Tones of the same length.
tones   macro   beats, names...
        for     name, names
        db      (beats - 1) << 4 | PITCH_{name}
        endm
        endm

tunes_so_far = 0
last_tone macro beats, name
tunes_so_far = tunes_so_far + 1
        db      TONE_LAST | (beats - 1) << 4 | PITCH_{name}
        endm

tunes:                                  ; In the order of their numbers.
.start: tones   1, D4, A4, G4
        last_tone 3, D5
.mirror:
        tones   1, D6, B5, FS5, ES5, FS5, B5
        last_tone 3, D6
.shadow:
        tones   3, ES4, A4
        last_tone 5, ES4
.vizier:
        tones   3, D4, ES4, D4, B4
        last_tone 7, A4
.sword: tones   1, D5, FS5, A5
        tones   2, D6, A5
        last_tone 5, D6
.heal:  tones   1, G5, A5
        last_tone 2, D6
.life:  tones   1, G4, D5, G5, A4, FS5, A5
        last_tone 4, D6
.float: tones   2, D6, A5, B5, G5
        last_tone 4, A5
.victory:
        tones   1, A4, D5, FS5
        last_tone 4, A5
.exit:  tones   2, G4, C5, ES5
        last_tone 4, D5
.won:   tones   2, D5, FS5, G5, A5
        tones   1, B5, A5, G5, FS5
        tones   2, G5, A5
        last_tone 8, D6
.merge: tones   2, D4, D6, G4, A5, C5, ES5
        last_tone 6, D5
.death: tones   3, G4, FS4, ES4
        last_tone 8, D4
.death_in_fight:
        tones   2, D5, B4, G4, ES4
        last_tone 8, D4
.death_by_shadow:
        tones   3, A4, ES5, A4, ES4
        last_tone 8, D4
.title: tones   4, D5
        tones   2, ES5, FS5, G5, FS5, ES5, C5
        tones   4, D5, A4
        tones   2, B4, C5, ES5
        last_tone 8, D5
        assert  tunes_so_far == TUNE_TITLE
