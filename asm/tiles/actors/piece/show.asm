; The last step of a piece: the screen.
        once

        section tiles.actors.copy, nocross

; Copies the buffer to the screen, a strip at a time.
;
; In:       B, C, D, E = the piece
; Clobbers: A, BC, DE, HL, flags
piece_show:
        lxi     h, 0
        dad     sp
        shld    .done + 1
        mov     a, c
        sub     b
        mov     c, a
        if      STRIP_COLUMNS == 2
        piece_aim .enter, .foot, PIECE_COPY_RUNG, c
        else
        map_divide 2
        mov     l, a
        piece_aim .enter, .foot, PIECE_COPY_RUNG, l
        mov     a, c
        rar
        jc      .pairs
        lxi     h, .enter + 1           ; The first pair has only its second byte.
        inr     m
        inr     m
        lxi     h, piece_start
        dcr     m
.pairs:
        endif
        mov     a, e
        sub     d
        mov     c, a
        map_screen_address STRIP_COLUMNS
        mov     a, c
        lxi     b, MAP_LINE_STEP
.start: lxi     sp, piece_buffer
.strip: shld    .place + 1
        if      STRIP_COLUMNS == 2
.enter: jmp     .foot
        rept    PIECE_LINES
        pop     d
        mov     m, e
        inr     l
        mov     m, d
        dad     b
        endm
        else
        pop     d
.enter: jmp     .foot
        rept    PIECE_LINES / 2
        mov     m, e
        dad     b
        mov     m, d
        dad     b
        pop     d
        endm
        endif
.foot:
.place: lxi     h, 0
        rept    STRIP_COLUMNS
        inr     l
        endm
        dcr     a
        jp      .strip
.done:  lxi     sp, 0
        ret
