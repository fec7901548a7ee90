; The first step of a piece: its tiles.
        once

        section tiles.actors.line_offsets, align 256
; How far down its tile each line is.
piece_line_offsets:
        rept    MAP_HEIGHT, line
        db      line % TILE_HEIGHT
        endm

        section tiles.actors.fill

; Fills the buffer with the tiles of a piece, a row of them at a time.
;
; In:       B, D = its top and left; A = piece_start
; Clobbers: A, BC, DE, HL, flags
piece_fill:
        lxi     h, 0
        dad     sp
        shld    .done + 1
        mov     e, b
        mov     b, a
        mov     c, d
        if      TILE_STRIPS > 1
        mov     a, d
        map_divide TILE_STRIPS
        mov     c, a
        map_times TILE_STRIPS
        cma
        inr     a
        add     d
        map_times TILE_HEIGHT * STRIP_COLUMNS
        sta     .first + 1
        mov     d, a
        endif
        mov     l, e
        mvi     h, high(piece_line_offsets)
        mov     a, m
        map_times STRIP_COLUMNS
        if      TILE_STRIPS > 1
        add     d
        endif
        sta     piece_fill_row.skipped + 1
        mvi     a, TILE_HEIGHT
        sub     m
        push    psw
        mvi     h, high(map_line_rows)
        mov     a, m
        map_find_cell c
        pop     d

; HL = the first cell of the row, D = its lines from here down, B = where they go in the first strip.
.row:   shld    .cells + 1
.lines_left:
        mvi     a, 0
        sub     d
        jnc     .fits
        add     d
        mov     d, a
        xra     a
.fits:  sta     .lines_left + 1
        mov     a, d
        map_times STRIP_COLUMNS
        add     b
        sta     .below + 1
        dcr     d
        if      STRIP_COLUMNS == 1
        mov     a, d
        map_divide 2
        mov     d, a
        endif
        piece_aim piece_fill_row.enter, piece_fill_row.foot, PIECE_COPY_RUNG, d
        mov     a, b
        mov     b, h
        mov     c, l
        jmp     piece_fill_row

.filled:
        lda     .lines_left + 1
        ora     a
        jz      .done
.below: mvi     b, 0
.first: mvi     a, 0                    ; Where in its tile's bitmap the first strip is.
        sta     piece_fill_row.skipped + 1
.cells: lxi     h, 0
        lxi     d, MAP_COLUMNS
        dad     d
        mvi     d, TILE_HEIGHT
        jmp     .row
.done:  lxi     sp, 0
        ret

        section tiles.actors.fill_row, nocross

; A part of piece_fill. BC = the cell, A = the place in the buffer.
piece_fill_row:
        mov     h, b
        mov     l, c
        mov     l, m
        mvi     h, high(map_bitmap_lows)
        mov     e, m
        inr     h
        mov     d, m
        xchg
.skipped:
        lxi     d, 0
        dad     d
        sphl
        mov     l, a
        if      TILE_STRIPS > 1
        mov     a, e
        sui     TILE_HEIGHT * (TILE_COLUMNS - STRIP_COLUMNS)
        inx     b
        jnc     .next
        dcx     b
        adi     low(TILE_HEIGHT * TILE_COLUMNS)
.next:  sta     .skipped + 1
        mov     a, l
        else
        inx     b
        endif
        mvi     h, high(piece_buffer)
.enter: jmp     .foot
        rept    (TILE_HEIGHT * STRIP_COLUMNS + 1) / 2
        pop     d
        mov     m, e
        inr     l
        mov     m, d
        inr     l
        endm
.foot:
.stride:
        adi     0
        jnc     piece_fill_row
        jmp     piece_fill.filled
