; Most rows have no spikes, slicers, gates or panels, and nothing in play makes any. So a room is
; searched for them once, as far around it as an x can lie, and then a tick need not look.
        once

NEAR_SPIKES     equ     1               ; In the row, or below it.
NEAR_SLICER     equ     2
NEAR_GATE       equ     4
NEAR_PANEL      equ     8

SURVEYED_ROWS   equ     ROOM_ROWS + 1   ; Spikes also spring from the top row of the room below.
HALF_ROW        equ     ROOM_COLUMNS / 2

        section play.variables
survey: ds      SURVEYED_ROWS           ; NEAR_ bits.
.any_row:
        ds      1                       ; Those of the rows in the room.

        section play.survey
        favour  SIZE

; Fills `survey` for the player's room.
take_survey:
        lxi     h, survey + SURVEYED_ROWS - 1
        mvi     b, SURVEYED_ROWS - 1
        xra     a
.row:   ani     NEAR_SPIKES
        mov     m, a
        mvi     a, -HALF_ROW
.half:  mov     c, a
        push    b
        push    h
        fetch   me.room
        mov     d, a
        call    tile_at
        xchg
        mov     a, h
        pop     h
        ora     a
        cnz     .search
        pop     b
        mov     a, c
        adi     HALF_ROW
        cpi     ROOM_COLUMNS + HALF_ROW
        jnz     .half
        mov     a, m
        dcx     h
        dcr     b
        jp      .row
        inx     h
        rept    ROOM_ROWS - 1
        inx     h
        ora     m
        endm
        sta     survey.any_row
        ret

.search:                                ; Adds to the byte at HL what the half row at DE has.
        mvi     b, HALF_ROW
.tile:  ldax    d
        inx     d
        for     name, SPIKES, SLICER, GATE
        mvi     c, NEAR_{name}
        cpi     KIND_{name}
        jz      .has
        endm
        call    is_panel
        jnz     .next
        mvi     c, NEAR_PANEL
.has:   mov     a, m
        ora     c
        mov     m, a
.next:  dcr     b
        jnz     .tile
        ret

; Out:      A = the NEAR_ bits of his row; all of them in a row that was not surveyed
; Clobbers: HL, flags
what_is_near:
        lda     me.row
.row:   cpi     SURVEYED_ROWS           ; The same for the row A.
        jnc     .unknown
        adi     survey
        mov     l, a
        mvi     h, 0
        mov     a, m
        ret
.unknown:
        mvi     a, 0FFh
        ret

; Sets Z if his row is sure to lack `what`.
far_from macro   what
        call    what_is_near
        ani     what
        endm
