; Redrawing a box with the figures in it. The box is cut into spans: as many cells of one row
; as the buffer holds. All cells of a span get their back planes, then the figures are drawn
; across them, then FRONT, and then just the box goes to the screen.

SPAN_CELLS   equ     HIDDEN_COLUMNS / CELL_BYTES
SPAN_PAIRS   equ     SPAN_CELLS * CELL_PAIRS

        section figures.span_variables, in hidden, scratch
span:
.box:           ds      Box.size
.first:         ds      2               ; Its first cell in ID.
.row_end:       ds      1
.corner:        ds      2               ; Its top left byte in the buffer.
.size:          ds      2               ; Pairs, then lines.
.groups:        ds      SPAN_CELLS      ; `not_in_groups` of each cell, by the low bits of its address.

; Redraws a box, span by span. It keeps its place in operands, as pieces need the stack.
;
; In:       BC, DE = a box
; Reads:    window, figures, span
; Writes:   figures, span, selection, pen
; Clobbers: all
        section figures.spans
draw_box:
        mov     a, b
        sta     .left
        mov     a, c
        sta     .right
        mov     a, e
        sta     .bottom
.span:  mov     a, d                    ; B and D = the corner of the next span.
        mvi     e, 0
.bottom equ     $ - 1
        cmp     e
        rnc
        push    b
        lhld    tiles.lines
        lxi     b, ROW_ENDS - 1
        dad     b
        pop     b
        mvi     c, high(ID) - 1
.row:   inr     c
        mov     a, c
        sta     span.first + 1
        cpi     high(ID) + 1 + ROOM_ROWS
        rz
        inx     h
        mov     a, d
        cmp     m
        jnc     .row
        mov     a, m
        sta     span.row_end
        cmp     e
        jnc     .has_bottom
        mov     e, a
.has_bottom:
        mov     a, b
        ani     low(-CELL_PAIRS)
        adi     SPAN_PAIRS
        mvi     c, 0
.right  equ     $ - 1
        cmp     c
        jnc     .has_right
        mov     c, a
.has_right:
        call    draw_span
        lxi     h, span.box
        call    load_box
        mov     b, c
        lda     .right
        cmp     c
        jnz     .span
        mvi     b, 0
.left   equ     $ - 1
        mov     d, e
        jmp     .span

; In:       BC, DE = a box within one span, whose row is noted in `span`
; Reads:    window, figures, span
; Writes:   figures, span, selection, pen
; Clobbers: all
draw_span:
        lxi     h, span.box
        call    store_box
        mov     a, b                    ; From pairs to cells in ID.
        adi     CELL_PAIRS * (low(ID) + 1)
        rar
        sta     span.first
        mov     a, c
        adi     CELL_PAIRS * (low(ID) + 1) + 1
        rar
        sta     each_cell.end
        assert  CELL_PAIRS == 2
        mov     a, c
        sub     b
        mov     l, a
        mov     a, e
        sub     d
        mov     h, a
        shld    span.size

        mvi     a, ALL_BANDS
        sta     cell_bands
        lda     span.row_end
        sub     d
        sta     top_line
        add     d
        sub     e
        lhld    tiles.lines
        mvi     e, -1
.band:  inr     e
        inx     h
        cmp     m
        jnc     .band
        mov     a, e
        rrc
        rrc
        rrc
        assert  TOP_BAND_STEP == 20h
        sta     lowest_band

        mov     a, b
        ani     CELL_PAIRS - 1
        add     a
        adi     low(BUFFER_ORIGIN)
        mov     l, a
        mvi     h, high(BUFFER_ORIGIN)
        call    go_to_top
        shld    span.corner
        lda     span.size
        mov     c, a
        mvi     b, 0
        dad     b
        dad     b
        xchg
        lxi     h, clear_lines.none
        call    step_back
        xchg
        lda     span.size + 1
        call    clear_lines

        lxi     h, draw_behind_figures
        call    each_cell
        if      DRAW_FOR_SPEED
        mvi     a, 1                    ; With figures about, no cell counts as blank.
        sta     highest_piece
        endif
        call    draw_figures
        lxi     h, draw_front
        call    each_cell
        call_hook
        ; Falls through.

; Copies the span's box from the buffer to the screen.
;
; Reads:    span
; Clobbers: all
show_span:
        lhld    span.size
        mov     b, h
        mov     c, l
        lda     span.box + Box.left
        add     a
        adi     BACKGROUND_LEFT
        mov     l, a
        mvi     h, 0
        lda     span.box + Box.top
        cma
        sui     BACKGROUND_TOP - 1
        call    go_up
        xchg
        lhld    span.corner
        push    h
        mov     a, e                    ; From a line of the buffer to its place on the screen,
        sub     l
        mov     e, a
        mov     a, d
        sbb     h
        mov     d, a
        mvi     a, LINE_STRIDE + 1      ; and from the last byte there to the buffer's next line.
        sub     c
        sub     c
        sub     e
        mov     l, a
        sbb     a
        sub     d
        mov     h, a
        shld    .to_source
        mov     a, c
        add     a
        add     a
        add     c
        mov     c, a
        lxi     h, .copied + 1
        call    step_back
        shld    .width
        lxi     h, 2
        dad     sp
        shld    stack_pointer
        pop     h
        mov     a, b
        inr     a
        jmp     .start
.pairs: rept    SPAN_PAIRS, pair
        pop     b
        mov     m, c
        inr     l
        mov     m, b
        if      pair < SPAN_PAIRS - 1
        inr     l
        endif
        endm
.copied:
        lxi     sp, 0
.to_source equ  $ - 2
        dad     sp
.start: sphl
        dad     d
        dcr     a
        jnz     0
.width  equ     $ - 2
        jmp     restore_stack
        assert  .copied + 1 - .pairs == SPAN_PAIRS * 5

; Draws the back planes of a cell, and keeps its `not_in_groups` for the planes that come later.
;
; In:       as from each_cell
; Reads:    window, selection, origin
; Writes:   span, pen
; Clobbers: all
draw_behind_figures:
        push    d
        lhld    origin
        call    draw_behind
        pop     d
        lda     not_in_groups
        stax    d
        ret

; Calls a routine for each cell of the span, with `cell`, `origin` and `not_in_groups` set,
; HL = the cell in ID, and DE = where its `not_in_groups` is kept.
;
; In:       HL = the routine, which may clobber all registers
; Reads:    window, span, selection, highest_piece
; Writes:   span, cell, pen
; Clobbers: all
each_cell:
        shld    .routine
        lxi     h, BUFFER_ORIGIN
        shld    origin
        lhld    span.first
.cell:  shld    cell
        call_hook
        lhld    cell
        mov     a, l
        ani     SPAN_CELLS - 1
        adi     low(span.groups)
        mov     e, a
        mvi     d, high(span.groups)
        ldax    d
        sta     not_in_groups
        call    0
.routine equ    $ - 2
        lxi     h, origin
        mov     a, m
        adi     CELL_BYTES
        mov     m, a
        lhld    cell
        inr     l
        mov     a, l
        cpi     0
.end    equ     $ - 1
        jnz     .cell
        ret

; Out:      HL = HL - C
; Clobbers: A, flags
step_back:
        mov     a, l
        sub     c
        mov     l, a
        rnc
        dcr     h
        ret
