; Redrawing a box with the figures in it. The box is cut into spans: parts of one row that the buffer
; can hold. A span is copied from the cache, gets its flames and figures, then FRONT again where they
; have covered it, and is copied to the screen.

        section figures.span_variables, in hidden, scratch
span:
.box:           ds      Box.size
.first:         ds      2               ; Its first cell in ID,
.first_column:  ds      1               ; which starts at this byte column, as the buffer does.
.row_end:       ds      1
.end:           ds      1               ; The low byte of the cell after its last.
.depth:         ds      1               ; That of the figures that are drawn next.
.covered:       ds      2               ; The left and right of the columns that have been drawn on.

; Moves HL to the next cell of the span, and goes to `loop` if there is one. Clobbers A and flags.
next_cell macro loop
        inr     l
        lda     span.end
        cmp     l
        jnz     loop
        endm

; Cuts the right side C of a span that starts at B to what the buffer holds.
fit_span macro
        mov     a, b
        ani     low(-CELL_BYTES)
        sta     span.first_column
        adi     HIDDEN_COLUMNS
        cmp     c
        jnc     .fits
        mov     l, a                    ; Too wide. Between two fighters, the middle cuts only swords.
        mov     a, b
        add     c
        rar
        mov     c, a
        cmp     l
        jc      .fits
        mov     c, l
.fits:
        endm

; Redraws a box, span by span.
;
; In:       BC, DE = the box
; Reads:    window, figures, cell_cache, span
; Writes:   figures, cell_cache, span, selection, pen
; Clobbers: all
        section figures.spans
draw_box:
        each_span fit_span

; In:       BC, DE = a span, whose row and first column are noted in `span`
; Reads:    window, figures, cell_cache, span
; Writes:   figures, cell_cache, span, selection, pen
; Clobbers: all
draw_span:
        lxi     h, span.box
        call    store_box
        mov     a, b
        call    cell_of_column
        sta     span.first
        mov     a, c
        adi     CELL_BYTES - 1
        call    cell_of_column
        sta     span.end
        call    cache_span
        call    restore_span
        call_hook
        lhld    span.first
.flame: dcr     l
        mov     a, m
        inr     l
        cpi     KIND_TORCH
        cz      draw_span_flame
        next_cell .flame
        call    select_span_lines
        call    draw_figures
        call    draw_span_front
        call    show_span
        call_hook
        ret

; In:       A = a byte column of the room
; Out:      A = the low byte of its cells in ID
; Clobbers: flags
cell_of_column:
        rrc
        rrc
        assert  CELL_BYTES == 4
        ani     3Fh
        adi     low(ID) + 1
        ret

; Brings the span's cells into the cache.
;
; Reads:    window, cell_cache, span
; Writes:   cell_cache, selection, pen
; Clobbers: all
cache_span:
        lhld    span.first
.cell:  call    find_cell
        cnz     cache_cell
        next_cell .cell
        ret

; Draws FRONT again in those cells of the span where it may have been covered. For each kind,
; `covers.fronts` has 0, or the left of its FRONT's columns plus 16 times their right.
;
; Reads:    window, cell_cache, span, selection, highest_piece
; Writes:   selection, pen
; Clobbers: all
draw_span_front:
        lhld    span.first
.cell:  xchg
        ldax    d
        mov     c, a
        xra     a
        mov     b, a
        lhld    covers.fronts
        dad     b
        ora     m
        xchg
        cnz     .if_covered
        next_cell .cell
        ret

.if_covered:
        mov     c, a
        mov     a, l
        sui     low(ID) + 1
        add     a
        add     a
        assert  CELL_BYTES == 4
        mov     b, a
        xchg
        lhld    span.covered
        xchg
        mov     a, c
        ani     0Fh
        add     b
        cmp     d
        rnc
        mov     a, c
        rept    4
        rrc
        endm
        ani     0Fh
        add     b
        dcr     a
        cmp     e
        rc
        call    choose_in_buffer
        call_hook
        call    draw_front
        lhld    cell
        ret

; Sets `cell`, `origin` and `not_in_groups` for drawing in a cell of the span.
;
; In:       HL = the cell in ID
; Reads:    window, span
; Writes:   cell, pen
; Clobbers: all
choose_in_buffer:
        shld    cell
        lda     span.first
        cma
        add     l
        add     a
        add     a
        adi     low(BUFFER_ORIGIN) + CELL_BYTES
        assert  CELL_BYTES == 4
        sta     origin
        mvi     a, high(BUFFER_ORIGIN)
        sta     origin + 1
        find_groups
        ret

; Lets pieces be left out that lie wholly above or below the span.
;
; Reads:    span
; Writes:   selection, pen
; Clobbers: A, DE, HL, flags
select_span_lines:
        lhld    span.box + Box.top
        lda     span.row_end
        sub     l
        sta     top_line
        add     l
        sub     h
        find_lowest_band
        if      DRAW_FOR_SPEED
        mvi     a, 1                    ; With figures about, no cell counts as blank.
        sta     highest_piece
        endif
        ret
