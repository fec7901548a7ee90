; The second step of a piece: its actors.
        once

        section tiles.actors.stamp

; Draws what lies in a piece of an actor's stamp in the buffer, a column at a time.
;
; In:       B, C, D = the top, bottom and left of the piece; HL = the actor's Shown
; Clobbers: A, BC, DE, HL, flags
piece_stamp:
        mov     e, m
        inr     l
        mov     a, m
        cmp     c
        jnc     .bottom
        mov     c, a
.bottom:
        mov     a, e
        sub     b
        jnc     .top
        xra     a
        mov     e, b
.top:   map_times STRIP_COLUMNS
        mov     b, a                    ; From the start of a strip to its first line, which is E.
        mov     a, c
        sub     e
        mov     c, a                    ; The lines to draw, less one.
        piece_aim piece_stamp_column.enter, piece_stamp_column.foot, PIECE_STAMP_RUNG, c
        mov     a, l
        ori     Shown.line
        mov     l, a
        mov     a, e
        sub     m
        add     a
        mov     e, a                    ; The bytes of masks above those.
        dcr     l
        mov     a, m
        rept    STRIP_COLUMNS
        sub     d
        endm
        mov     d, a                    ; Its first column in the piece, which may be negative.
        dcr     l
        mov     a, m
        dcr     l
        mov     l, m
        mov     h, a
        mov     a, m                    ; Stamp.lines
        stc
        sbb     c
        add     a
        sta     piece_stamp_column.gap + 1
        mov     a, d
        mov     d, m
        inx     h
        mov     c, m                    ; Stamp.columns
        inx     h
        ora     a
        cm      .cut_left
        mvi     d, 0
        dad     d

        mov     d, a
.width: mvi     a, 0
        sub     d
        cmp     c
        jnc     .narrow
        mov     c, a
.narrow:
        lda     piece_stride
        mov     e, a
        if      STRIP_COLUMNS == 2
        sui     STRIP_COLUMNS
        sta     piece_stamp_column.step + 1
        mov     a, d
        rar
        mov     d, a
        lda     piece_start
        adc     b
        else
        sta     piece_stamp_column.step + 1
        lda     piece_start
        add     b
        endif
        sub     e
.strip: add     e
        dcr     d
        jp      .strip
        mov     b, a
        xchg
        lxi     h, 0
        dad     sp
        shld    piece_stamp_column.done + 1
        xchg
        jmp     piece_stamp_column

; Passes over -A columns of D lines.
.cut_left:
        push    d
        mov     e, d
        mvi     d, 0
.column:
        dad     d
        dad     d
        dcr     c
        inr     a
        jnz     .column
        pop     d
        ret

        section tiles.actors.stamp_column, nocross

; A part of piece_stamp. HL = the masks, B = the place in the buffer, C = the number of columns.
piece_stamp_column:
        sphl
        mov     l, b
        mvi     h, high(piece_buffer)
.enter: jmp     .foot
        rept    PIECE_LINES, line
        pop     d
        mov     a, m
        ana     e
        ora     d
        mov     m, a
        rept    line < PIECE_LINES - 1 ? STRIP_COLUMNS : 0
        inr     l
        endm
        endm
.foot   equ     $ + STRIP_COLUMNS
        dcr     c
        jz      .done
.gap:   lxi     h, 0
        dad     sp
        if      STRIP_COLUMNS == 2
        inr     b
        mov     a, b
        rar
        jc      piece_stamp_column
        endif
        mov     a, b
.step:  adi     0
        mov     b, a
        jmp     piece_stamp_column
.done:  lxi     sp, 0
        ret
