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

; Redraws a box, span by span. It keeps its place in operands, as pieces need the stack.
;
; In:       BC, DE = a box with even sides
; Reads:    window, figures, cell_cache, span
; Writes:   figures, cell_cache, span, selection, pen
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
        cpi     high(ID) + 1 + ROOM_ROWS
        rz
        inx     h
        mov     a, d
        cmp     m
        jnc     .row
        mov     a, c
        sta     span.first + 1
        mov     a, m
        sta     span.row_end
        cmp     e
        jnc     .has_bottom
        mov     e, a
.has_bottom:
        mov     a, b
        ani     low(-CELL_BYTES)
        sta     span.first_column
        adi     HIDDEN_COLUMNS
        mvi     c, 0
.right  equ     $ - 1
        cmp     c
        jnc     .has_right
        mov     l, a                    ; Too wide. Between two fighters, the middle cuts only swords.
        mov     a, b
        add     c
        rar
        ani     low(~1)
        mov     c, a
        cmp     l
        jc      .has_right
        mov     c, l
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
        if      DRAW_FOR_SPEED
        mvi     a, 1                    ; With figures about, no cell counts as blank.
        sta     highest_piece
        endif
        ret
