; Slabs, and the floors that cover a figure.

; While a figure is drawn, the lowest lines of a cell wait in the margin above it.
LEDGE_PAGES     equ     MAX_CELL_HEIGHT / LINES_PER_PAGE
        assert  LEDGE_HEIGHT <= BUFFER_MARGIN

        section figures.floors

; Draws a slab. It lies within its figure's box.
;
; In:       DE = x from the span's left, BC = y from the row's end
; Reads:    window, selection, pen
; Writes:   pen
; Clobbers: all
draw_slab:
        lda     lowest_band             ; These count from a cell's origin, and a slab has its own.
        push    psw
        lda     top_line
        push    psw
        xra     a
        sta     lowest_band
        mvi     a, SLAB_HEIGHT
        sta     top_line
        mov     a, e                    ; From pixels to bytes; x is a whole number of cells.
        lxi     h, BUFFER_ORIGIN + SLAB_HEIGHT * LINE_STRIDE - CELL_BYTES - 1
        adi     CELL_WIDTH
        push    psw
.byte:  inx     h
        sui     PIXELS_PER_BYTE
        jnc     .byte
        mvi     a, SLAB_HEIGHT
        sub     c
        call    go_up
        shld    origin
        pop     psw
        push    psw
        lhld    covers.slab
        cnz     run_cover               ; Unless it lies left of the span.
        lxi     h, origin               ; This carries only past the span's last cell.
        mov     a, m
        adi     CELL_BYTES
        mov     m, a
        pop     psw
        cpi     SPAN_CELLS * CELL_WIDTH
        lhld    covers.slab_side
        cnz     run_cover
        pop     psw
        sta     top_line
        pop     psw
        sta     lowest_band
        ret

; Saves the lines in which a cell may have a ledge, for cover_with_floor.
;
; In:       HL = the cell in ID; as from each_cell
; Reads:    window, origin
; Clobbers: all
save_ledge:
        dcr     l
        call    tile_has_floor
        rz
        lhld    origin
        call    saved_address
        lxi     b, LEDGE_HEIGHT * 256 + 1
        mov     a, b
        jmp     copy_cell

; Draws a cell's floor again, if it has one. At a floor's left end the ledge comes first. It is a
; mask that brings back what save_ledge saw: it clears the difference between then and now.
;
; In:       HL = the cell in ID; as from each_cell
; Reads:    window, selection, pen
; Writes:   frame, highest_piece
; Clobbers: all
cover_with_floor:
        call    tile_has_floor
        rnz
        dcr     l
        call    tile_has_floor
        jz      draw_own
        call    xor_saved
        lhld    covers.ledge
        call    run_cover
        call    xor_saved
        jmp     draw_own

; XORs the lowest lines of the cell at `origin` with what save_ledge saw there.
;
; Reads:    origin
; Clobbers: all
xor_saved:
        lhld    origin
        lxi     d, -LEDGE_HEIGHT * LINE_STRIDE
        mvi     b, LEDGE_HEIGHT
.line:  dad     d
        call    saved_address
        mvi     c, CELL_BYTES
.byte:  ldax    d
        xra     m
        mov     m, a
        inx     h
        inx     d
        dcr     c
        jnz     .byte
        lxi     d, LINE_STRIDE - CELL_BYTES
        dcr     b
        jnz     .line
        ret

; In:       HL = an address in the buffer
; Out:      DE = where save_ledge keeps its byte
; Clobbers: A, flags
saved_address:
        mov     a, h
        sui     LEDGE_PAGES
        mov     d, a
        mov     e, l
        ret
