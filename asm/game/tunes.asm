; The tunes, which are model-made. A tune stops the game, so it waits for a still moment.
        once
        include "lib/music.asm"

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
        lxi     h, tunes
.find:  dcr     b
        jz      sound_play
.skip:  mov     a, m                    ; Named notes have no byte 0.
        inx     h
        ora     a
        jnz     .skip
        jmp     .find

tunes_so_far = 0
tune    macro   names...
tunes_so_far = tunes_so_far + 1
        notes   names
        tune_end
        endm

; In the order of their numbers. The scale is on D, with a lowered second and a raised third.
tunes:  tempo   250
.start: tune    D4/4, A4/4, G4/4, D5*3/4
.mirror:
        tune    D6/4, Bb5/4, Fs5/4, Eb5/4, Fs5/4, Bb5/4, D6*3/4
.shadow:
        tune    Eb4*3/4, A4*3/4, Eb4*5/4
.vizier:
        tune    D4*3/4, Eb4*3/4, D4*3/4, Bb4*3/4, A4*7/4
.sword: tune    D5/4, Fs5/4, A5/4, D6/2, A5/2, D6*5/4
.heal:  tune    G5/4, A5/4, D6/2
.life:  tune    G4/4, D5/4, G5/4, A4/4, Fs5/4, A5/4, D6
.float: tune    D6/2, A5/2, Bb5/2, G5/2, A5
.victory:
        tune    A4/4, D5/4, Fs5/4, A5
.exit:  tune    G4/2, C5/2, Eb5/2, D5
.won:   tune    D5/2, Fs5/2, G5/2, A5/2, Bb5/4, A5/4, G5/4, Fs5/4, G5/2, A5/2, D6*2
.merge: tune    D4/2, D6/2, G4/2, A5/2, C5/2, Eb5/2, D5*3/2
.death: tune    G4*3/4, Fs4*3/4, Eb4*3/4, D4*2
.death_in_fight:
        tune    D5/2, Bb4/2, G4/2, Eb4/2, D4*2
.death_by_shadow:
        tune    A4*3/4, Eb5*3/4, A4*3/4, Eb4*3/4, D4*2
.title: tune    D5, Eb5/2, Fs5/2, G5/2, Fs5/2, Eb5/2, C5/2, D5, A4, Bb4/2, C5/2, Eb5/2, D5*2
        assert  tunes_so_far == TUNE_TITLE
