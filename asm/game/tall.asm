; A row has ROW_LINES by the rules, but a line more in a tile set with `edge: 4`, whose strip above
; the room has a line more too. There, figures are moved down to where their row is drawn.
        once

TALL_ROW_END    equ     FIRST_TOP + 1 + ROW_LINES + 1   ; That of row 0.

        section game.tall

; Notes whether the room that has just been drawn is tall.
note_tallness:
        xra     a
        call    figure_row_end
        mvi     a, TALL_ROW_END - 1
        cmp     m
        sbb     a
        sta     lower_figure.is_tall
        ret

; Moves `figure` and its crop down, for the row of `shown`.
;
; Clobbers: A, DE, HL, flags
lower_figure:
        mvi     a, 0
.is_tall equ    $ - 1
        ora     a
        rz
        lda     shown.row
        adi     2
        mov     e, a
        mvi     d, 0
        lhld    figure.y
        dad     d
        shld    figure.y
        lda     figure.crop_top
        ora     a
        rz
        add     e
        dcr     a
        sta     figure.crop_top
        ret
