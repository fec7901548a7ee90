; What covers the figures of each depth.

; Draws what covers the figures of `span.depth`.
;
; Reads:    window, cell_cache, span, selection, pen
; Writes:   cell_cache, span, cell, pen
; Clobbers: all
        section figures.floors
cover_span:
        lxi     h, ROOM_BYTES << 8
        shld    span.covered
        lhld    span.first
.cell:  call    choose_in_buffer
        lhld    cell
        call    cover_cell
        call_hook
        lhld    cell
        next_cell .cell
        ret

; Does so in one cell. The covers of later depths follow, so each
; depth adds only its own.
;
; In:       HL = the cell in ID; as from choose_in_buffer
; Reads:    window, cell_cache, span, selection, pen
; Writes:   cell_cache, frame, highest_piece
; Clobbers: all
cover_cell:
        lda     span.depth
        cpi     BEHIND_BARS
        jz      cover_if_gate
        mov     b, a
        call    tile_has_floor
        rnz
        dcr     l
        call    tile_has_floor
        rz
        mov     a, b
        cpi     BEHIND_FLOORS
        jz      draw_own
        ; Falls through.

; Brings back a cell's floor edge and its ledge from the cache. The ledge is a mask, which clears the
; difference between the cache and the buffer.
;
; Reads:    window, cell_cache, selection, pen
; Writes:   frame, highest_piece
; Clobbers: all
cover_with_ledge:
        call    xor_cached
        lhld    covers.ledge
        call    run_cover
        call    xor_cached
        call    both_origins
        push    h
        lhld    tiles.lines
        inx     h
        mov     b, m                    ; The edge's height.
        mvi     c, 1
        mov     a, b
        pop     h
        jmp     copy_cell

; Does cover_with_bars. Bars are drawn in whole periods, so near the cell's top they run into the
; buffer's margin.
;
; In:       HL = the cell in ID; as from choose_in_buffer
; Reads:    window, selection, pen
; Writes:   cell_cache, frame, highest_piece
; Clobbers: all
cover_if_gate:
        dcr     l
        mov     a, m
        inr     l
        cpi     KIND_GATE
        rnz
        lda     top_line
        cpi     MAX_CELL_HEIGHT - BARS_PERIOD + 1
        sbb     a
        cnc     forget_margin
        jmp     cover_with_bars

; XORs the lines in which the chosen cell may have a ledge with those in the cache.
;
; Reads:    cell_cache, cell, origin
; Clobbers: all
xor_cached:
        call    both_origins
        mvi     a, LEDGE_HEIGHT
        lxi     b, -LINE_STRIDE
.line:  push    psw
        dad     b
        xchg
        dad     b
        xchg
        rept    CELL_BYTES
        ldax    d
        xra     m
        stax    d
        inx     h
        inx     d
        endm
        mvi     c, low(-LINE_STRIDE - CELL_BYTES)
        pop     psw
        dcr     a
        jnz     .line
        ret

; Out:      HL = the chosen cell's origin in the cache, DE = that in the buffer
; Reads:    cell_cache, cell, origin
; Clobbers: A, C, flags
both_origins:
        lhld    cell
        call    find_cell
        lhld    origin
        xchg
        jmp     cached_origin
