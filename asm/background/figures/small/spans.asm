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

; Cuts the right side C of a span that starts at B to what the buffer holds.
fit_span macro
        mov     a, b
        ani     low(-CELL_PAIRS)
        adi     SPAN_PAIRS
        cmp     c
        jnc     .fits
        mov     c, a
.fits:
        endm

; Redraws a box, span by span.
;
; In:       BC, DE = a box
; Reads:    window, figures, span
; Writes:   figures, span, selection, pen
; Clobbers: all
        section figures.spans
draw_box:
        each_span fit_span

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
        find_lowest_band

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
        mov     c, h
        dad     h
        mov     b, l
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
        jmp     copy_lines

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
