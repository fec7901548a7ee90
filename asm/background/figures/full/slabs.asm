; Falling slabs: figures that the tile set draws.

; Puts a falling slab into a slot. It overwrites `figure`.
;
; In:       A = slot, C = a cell of the room, E = lines above that cell's lowest
; Reads:    figures, stale_boxes
; Writes:   figures, stale_boxes
; Clobbers: all
        section figures.show_slab
figure_show_slab:
        push    psw
        mov     a, c
        call    figure_row_end
        add     a
        add     a
        call    pixel_of_column
        assert  CELL_BYTES == 4
        mov     c, m
        mov     l, a
        mvi     h, 0
        shld    figure.x
        mov     l, h
        shld    figure.sword
        shld    figure.sword_x
        mov     a, c
        sub     e
        mov     l, a
        sbb     a
        mov     h, a
        shld    figure.y
        lxi     h, .box
        shld    figure.picture
        mvi     a, FIGURE_SLAB
        sta     figure.look
        call    figure_uncrop
        pop     psw
        jmp     figure_put
.box:   db      0, 2 * CELL_WIDTH, -SLAB_HEIGHT, SLAB_HEIGHT

; Draws a slab in the span. It cannot be cut at a line, so it may run into the buffer's margins.
;
; In:       HL = the `look` in its slot, B = the left side of its box
; Reads:    window, figures, span, selection, pen
; Writes:   cell_cache, span, selection, pen
; Clobbers: all
        section figures.draw_slab
draw_slab:
        lda     span.first_column
        cma
        add     b
        adi     CELL_BYTES + 1
        sta     .side_column            ; From 0, for a slab that starts left of the span.
        adi     low(BUFFER_ORIGIN) - CELL_BYTES
        lxi     d, Figure.y - Figure.look
        dad     d
        mov     e, a
        lda     span.row_end
        sub     m
        mov     b, a                    ; Lines above the cell's lowest.
        sta     .lift

        mov     l, e
        mvi     h, high(BUFFER_ORIGIN + SLAB_HEIGHT * LINE_STRIDE)
        mvi     a, SLAB_HEIGHT
        sta     top_line                ; The selection counts from the slab's own origin for now.
        add     b
        call    go_up
        shld    origin
        xra     a
        sta     lowest_band
        ori     0
.side_column equ $ - 1
        lhld    covers.slab
        cnz     .half
        lxi     h, origin
        mov     a, m
        adi     CELL_BYTES
        mov     m, a
        lda     .side_column
        cpi     HIDDEN_COLUMNS
        lhld    covers.slab_side
        cnz     .half
        jmp     select_span_lines

.half:  mvi     a, 0
.lift   equ     $ - 1
        cpi     MAX_CELL_HEIGHT - SLAB_HEIGHT + 1
        jc      run_cover
        add     a                       ; Carry if it is below the cell.
        sbb     a
        call    forget_margin
        jmp     run_cover
