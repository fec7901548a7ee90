; What the tile set draws over figures: floors, ledges and bars.
;
; A cover is drawn wherever its span has a figure behind it, so where there is no figure it must
; leave the picture as it was.

; In:       HL = a cell in ID
; Out:      Z if it has a floor
; Reads:    window
; Clobbers: A, DE
        section figures.covers
tile_has_floor:
        mvi     a, OPEN_BANDS
        call    kind_entry
        ani     EDGE_BAND
        ret

; Draws a gate's bars again if it is on the left of a cell, and then what stands before them.
;
; In:       HL = the cell in ID, which is chosen for drawing in the buffer
; Reads:    window, selection, pen
; Writes:   frame, highest_piece
; Clobbers: all
cover_with_bars:
        dcr     l
        mov     a, m
        cpi     KIND_GATE
        rnz
        lhld    covers.bars
        call    run_cover
        lhld    cell
        mov     a, m
        lhld    covers.before_bars
.kind:  cmp     m
        jz      draw_own
        inx     h
        jnc     .kind
        ret

; Carries out a script of `covers`, with the frame of the tile left of the chosen cell.
;
; In:       HL = the script
; Reads:    window, selection, pen
; Writes:   frame, highest_piece
; Clobbers: all
run_cover:
        push    h
        lhld    tiles.directory
        xthl
        push    h
        lhld    covers.directory
        shld    tiles.directory
        lxi     h, repeat_bars
        shld    bars_call
        lhld    cell
        dcr     l
        xchg
        pop     h
        call    run_script_for
        lxi     h, draw_bars
        shld    bars_call
        pop     h
        shld    tiles.directory
        call_hook
        ret

; Stands in for draw_bars, since bars over a figure are a piece with gaps in it.
;
; In:       HL = the line below the lowest, A = lines - 1, C = the piece
; Reads:    lowest_band, top_line, origin, highest_piece
; Writes:   highest_piece
; Clobbers: all
repeat_bars:
        push    h
        lhld    origin
        xthl
.period:
        shld    origin
        push    psw
        push    b
        push    h
        mov     a, c
        call    draw_piece
        pop     h
        pop     b
        pop     psw
        lxi     d, -BARS_PERIOD * LINE_STRIDE
        dad     d
        sui     BARS_PERIOD
        jnc     .period
        pop     h
        shld    origin
        ret
