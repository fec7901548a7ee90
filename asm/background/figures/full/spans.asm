; Redrawing a box with the figures in it. The box is cut into spans: parts of one row that the buffer
; can hold. A span gets its back planes from the cache, then its figures, then FRONT, and then it is
; copied to the screen.

        section figures.span_variables, in hidden, scratch
span:
.box:           ds      Box.size
.first:         ds      2               ; Its first cell in ID,
.first_column:  ds      1               ; which starts at this byte column, as the buffer does.
.row_end:       ds      1
.end:           ds      1               ; The low byte of the cell after its last.
.depth:         ds      1               ; That of the figures that are drawn next.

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
        ani     low(~1)
        mov     c, a
        cmp     l
        jc      .fits
        mov     c, l
.fits:
        endm

; Redraws a box, span by span.
;
; In:       BC, DE = a box with even sides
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
        call    .cell_of_column
        sta     span.first
        mov     a, c
        adi     CELL_BYTES - 1
        call    .cell_of_column
        sta     span.end
        call    cache_span
        call    restore_span
        call_hook
        call    select_span_lines
        call    draw_figures
        call    draw_span_front
        call    show_span
        call_hook
        ret
.cell_of_column:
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

; Draws FRONT of the span's cells. Most have none.
;
; Reads:    window, cell_cache, span, selection, highest_piece
; Writes:   selection, pen
; Clobbers: all
draw_span_front:
        lhld    span.first
.cell:  call    has_front
        jz      .next
        call    choose_in_buffer
        call_hook
        call    draw_front
        lhld    cell
.next:  next_cell .cell
        ret

; In:       HL = a cell in ID
; Out:      Z if its kind has no FRONT
; Reads:    window
; Clobbers: A, DE
has_front:
        xchg
        lhld    tiles.front
        ldax    d
        add     l
        mov     l, a
        adc     h
        sub     l
        mov     h, a
        mov     a, m
        xchg
        ora     a
        ret

; Sets `cell`, `origin` and `not_in_groups` for drawing in a cell of the span.
;
; In:       HL = the cell in ID
; Reads:    cell_cache, span
; Writes:   cell, pen
; Clobbers: A, C, DE, flags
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
        call    find_cell
        mov     a, e
        adi     cell_cache.groups - cell_cache.tags
        mov     e, a
        ldax    d
        sta     not_in_groups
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
