; The gems, the clock and the score, and the line above the cave that shows them.

GEM_POINTS      equ     10
SECOND_POINTS   equ     2
HURRY_SECONDS   equ     10
CLOCK_TICK_MS   equ     50              ; It divides both a step and a second.
STATUS_LINE     equ     2
SCORE_DIGITS    equ     5

GEMS_CHANGED    equ     1 << 0
CLOCK_CHANGED   equ     1 << 1

        section game.status.variables
gems_left:
        ds      1                       ; Until the gate opens.
seconds:
        ds      1
ticks:  ds      1                       ; Until the next second.
score:  ds      2
changes:
        ds      1

        section game.status.best
best:   dw      0

        section game.status

; Counts a gem. The last one that is needed opens the gate.
;
; Out:      HL = the sound for it
; Clobbers: A, BC, DE, flags
take_gem:
        lxi     d, GEM_POINTS
        mvi     a, GEMS_CHANGED
        call    add_points
        lda     gems_left
        sui     1
        lxi     h, gem_sound
        rc
        sta     gems_left
        rnz
        mvi     a, cave_tile_gate
        mvi     e, cave_tile_exit
        call    map_replace
        lxi     h, gate_sound
        ret

; In:       DE = points, A = what else has changed
; Clobbers: A, DE, HL, flags
add_points:
        call    note_change
        lhld    score
        dad     d
        shld    score
        xchg
        lhld    best
        mov     a, l
        sub     e
        mov     a, h
        sbb     d
        rnc
        xchg
        shld    best
        ret

; In:       A = GEMS_CHANGED or CLOCK_CHANGED
; Clobbers: A, HL, flags
note_change:
        lxi     h, changes
        ora     m
        mov     m, a
        ret

; In:       A = seconds
; Clobbers: A
clock_start:
        sta     seconds
        mvi     a, 1000 / CLOCK_TICK_MS
        sta     ticks
        ret

; Lets a step's time pass. When it has run out, the miner blows up.
;
; Clobbers: A, BC, DE, HL, flags
clock_step:
        lda     seconds
        ora     a
        jz      .over
        lxi     h, ticks
        mov     a, m
        sui     STEP_MS / CLOCK_TICK_MS
        mov     m, a
        rnc
        adi     1000 / CLOCK_TICK_MS
        mov     m, a
        mvi     a, CLOCK_CHANGED
        call    note_change
        lxi     h, seconds
        dcr     m
        mov     a, m
        cpi     HURRY_SECONDS
        rnc
        lxi     h, tick_sound
        jmp     music_effect
.over:  mvi     a, cave_tile_miner
        call    map_find
        rc
        jmp     blow_up

; Turns the seconds that are left into points.
;
; Clobbers: A, BC, DE, HL, flags
count_bonus:
        lxi     h, won_tune
        call    sound_play
.second:
        lxi     h, seconds
        mov     a, m
        ora     a
        rz
        dcr     m
        lxi     d, SECOND_POINTS
        mvi     a, GEMS_CHANGED | CLOCK_CHANGED
        call    add_points
        call    show_changes
        lxi     h, tick_sound
        call    sound_play
        jmp     .second

; Clobbers: A, BC, DE, HL, flags
show_status:
        text_at 0, STATUS_LINE, "♦"
        text_at 12, STATUS_LINE, "⌛"
        text_at 26, STATUS_LINE, "♥"
        text_byte_at 29, STATUS_LINE, lives, 1
        mvi     a, GEMS_CHANGED | CLOCK_CHANGED
        sta     changes
        ; Falls through.

; Clobbers: A, BC, DE, HL, flags
show_changes:
        lda     changes
        ani     CLOCK_CHANGED
        jz      .gems
        text_byte_at 15, STATUS_LINE, seconds, 3
.gems:  lxi     h, changes
        mov     a, m
        mvi     m, 0
        ani     GEMS_CHANGED
        rz
        text_byte_at 3, STATUS_LINE, gems_left, 2
        text_word_at SCREEN_COLUMNS - SCORE_DIGITS * big_font_columns, STATUS_LINE, score, SCORE_DIGITS
        ret
