; Apples, lives and the best game so far, and the line that shows them.

START_LIVES     equ     3
APPLES_PER_SPEED equ    16              ; A power of two.
SCORE_DIGITS    equ     4
SCORE_LINE      equ     2
APPLES_COLUMN   equ     1
LIVES_COLUMN    equ     21
BEST_COLUMN     equ     38

        section game.score.state
apples: ds      2
lives:  ds      1

        section game.score
best:   dw      0

; Clobbers: A, BC, DE, HL, flags
score_reset:
        lxi     h, 0
        shld    apples
        mvi     a, START_LIVES
        sta     lives
        jmp     score_show

; Counts an apple.
;
; Clobbers: A, BC, DE, HL, flags
score_apple:
        lhld    apples
        inx     h
        shld    apples
        xchg
        lhld    best
        mov     a, l
        sub     e
        mov     a, h
        sbb     d
        xchg
        jnc     .counted
        shld    best
.counted:
        mov     a, l
        ani     APPLES_PER_SPEED - 1
        cz      fruit_hurry
        lxi     h, .munch
        jmp     score_announce
.munch: note    1047, 6
        note    1568, 6
        tune_end

; Takes a life.
;
; Clobbers: A, BC, DE, HL, flags
score_burr:
        lxi     h, lives
        dcr     m
        lxi     h, .ouch
        jmp     score_announce
.ouch:  note    220, 80
        note    147, 160
        tune_end

; Plays a tune, and shows the score.
;
; In:       HL = the tune
; Clobbers: A, BC, DE, HL, flags
score_announce:
        call    sound_play
        call    pace_look
                                        ; Falls through.

; Clobbers: A, BC, DE, HL, flags
score_show:
        text_at LIVES_COLUMN, SCORE_LINE, "LIVES "
        lda     lives
        adi     '0'
        call    text_character
        text_at APPLES_COLUMN, SCORE_LINE, "APPLES "
        xchg
        lhld    apples
        call    .number
        text_at BEST_COLUMN, SCORE_LINE, "BEST "
        xchg
        lhld    best
.number:
        xchg
        mvi     b, SCORE_DIGITS
        jmp     text_decimal
