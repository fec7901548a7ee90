; Redrawing a box with the figures in it. The box is cut into spans: parts of one row that the buffer
; can hold. A span gets its back planes from the cache, then its figures, then FRONT, and then it is
; copied to the screen.

        section figures.span_variables, in hidden, scratch
span:
.box:           ds      Box.size
.first:         ds      2               ; Its first cell in ID,
.first_column:  ds      1               ; which starts at this byte column, as the buffer does.
.row_end:       ds      1
.depth:         ds      1               ; That of the figures that are drawn next.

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
        sta     each_cell.end
        lxi     h, cache_cell
        call    each_cell
        call    restore_span
        call    select_span_lines
        call    draw_figures
        lxi     h, draw_front
        call    each_cell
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

; Copies the span from the cache to the buffer, with one copy from each bank that it touches.
;
; Reads:    cell_cache, span
; Clobbers: all
restore_span:
        lhld    span.first
        call    find_cell
        call    cached_origin
        mov     a, h
        sui     high(BUFFER_ORIGIN)
        lxi     h, span.box
        call    load_box
        mov     l, a                    ; The pages from the buffer to the bank.
.bank:  push    h
        push    d
        push    b
        mov     a, b
        ori     HIDDEN_COLUMNS - 1
        inr     a
        cmp     c
        jnc     .has_right
        mov     c, a
.has_right:
        push    h
        call    buffer_corner
        xchg
        pop     h
        mov     a, l
        add     d
        mov     h, a
        lda     span.first_column
        add     e
        xra     e
        ani     HIDDEN_COLUMNS - 1
        xra     e
        mov     l, a
        mvi     a, LINE_STRIDE
        call    copy_pairs
        pop     b
        pop     d
        pop     h
        xra     a                       ; The other bank is as far away on the other side.
        sub     l
        mov     l, a
        mov     a, b
        ori     HIDDEN_COLUMNS - 1
        inr     a
        mov     b, a
        cmp     c
        jc      .bank
        call_hook
        ret

; In:       BC, DE = a box within the span
; Out:      HL = its top left byte in the buffer, B = its width, C = its height
; Reads:    span
; Clobbers: A, DE, flags
buffer_corner:
        lhld    span.first_column
        assert  span.row_end == span.first_column + 1
        mov     a, b
        sub     l
        adi     low(BUFFER_ORIGIN)
        mov     l, a
        mov     a, c
        sub     b
        mov     b, a
        mov     a, e
        sub     d
        mov     c, a
        mov     a, h
        sub     d
        mvi     h, high(BUFFER_ORIGIN)
        jmp     go_up

; Copies the span from the buffer to the screen.
;
; Reads:    figures, span
; Clobbers: all
show_span:
        call_hook
        lxi     h, span.box
        call    load_box
        call    buffer_corner
        push    h
        lda     is_upside_down
        ora     a
        push    psw
        lda     span.box + Box.top
        jz      .has_line
        lhld    tiles.lines
        lxi     d, ROW_ENDS + ROOM_ROWS
        dad     d
        cma
        add     m
.has_line:
        cma
        sui     BACKGROUND_TOP - 1
        lhld    span.box + Box.left
        mvi     h, 0
        call    go_up
        lxi     d, BACKGROUND_LEFT
        dad     d
        xchg
        pop     psw
        add     a
        ani     80h
        ori     LINE_STRIDE             ; Or, upside down, its negative.
        pop     h
        ; Falls through.

; Copies a rectangle out of the hidden columns, reading it through SP.
;
; In:       HL = its top left byte, DE = where that goes, A = the signed step to the next line there
;           B = its width, even and at most HIDDEN_COLUMNS; C = its height
; Clobbers: all
copy_pairs:
        push    h
        sub     b
        inr     a
        mov     l, a
        add     a
        sbb     a
        mov     h, a
        push    h
        mvi     a, LINE_STRIDE
        sub     b
        sta     .to_source
        mov     a, b                    ; Five bytes of code copy a pair.
        rrc
        add     b
        add     b
        cma
        adi     low(.copied + 2)
        mov     l, a
        mvi     a, high(.copied + 2)
        aci     0FFh
        mov     h, a
        shld    .width
        lxi     h, 4
        dad     sp
        shld    stack_pointer
        mov     a, c
        inr     a
        pop     b
        pop     h
        jmp     .start
.pairs: rept    HIDDEN_COLUMNS / 2, pair
        pop     d
        mov     m, e
        inr     l
        mov     m, d
        if      pair < HIDDEN_COLUMNS / 2 - 1
        inr     l
        endif
        endm
.copied:
        dad     b
        xchg
        lxi     h, 0
.to_source equ  $ - 2
        dad     sp
.start: sphl
        xchg
        dcr     a
        jnz     0
.width  equ     $ - 2
        jmp     restore_stack

; Calls a routine for each cell of the span, with HL = the cell in ID. `cell` and `origin` are set for
; drawing it in the buffer, and `not_in_groups` too once it is in the cache.
;
; In:       HL = the routine, which may clobber all registers
; Reads:    window, cell_cache, span, selection, highest_piece
; Writes:   cell_cache, selection, pen
; Clobbers: all
each_cell:
        shld    .routine
        lhld    span.first
        mvi     a, low(BUFFER_ORIGIN)
.cell:  sta     .column
        shld    cell
        mov     e, a
        mvi     d, high(BUFFER_ORIGIN)
        xchg
        shld    origin
        xchg
        call    find_cell
        mov     a, e
        adi     cell_cache.groups - cell_cache.tags
        mov     e, a
        ldax    d
        sta     not_in_groups
        call    0
.routine equ    $ - 2
        call_hook
        lhld    cell
        inr     l
        mov     a, l
        cpi     0
.end    equ     $ - 1
        rz
        mvi     a, 0
.column equ     $ - 1
        adi     CELL_BYTES
        jmp     .cell
