; Drawing a change straight on the screen. The compiler allows it for a kind, such as a torch, whose
; frames differ only in some bytes of B under which nothing else can lie: it makes them opaque there.

; Draws a tile's new frame in the cell on its right, if that can be done without the buffer.
;
; In:       HL = the tile in ID, DE = its Motion, B = 0 unless more than its frame has changed
; Out:      carry if it is done; else BC, DE and HL are as they were
; Reads:    window, figures, highest_piece
; Writes:   lowest_band, top_line, pen
; Clobbers: all
        section background.direct
draw_direct:
        ldax    d
        assert  Motion.direct == 0
        ora     b
        xra     b
        rz
        mov     a, l
        cpi     low(ID) + ROOM_COLUMNS
        rnc
        mov     a, h
        sui     high(ID) + 1
        cpi     ROOM_ROWS
        rnc
        push    d
        inr     l
        mvi     a, OPEN_BANDS
        call    kind_entry
.in_the_way equ $ - 2
        dcr     l
        pop     d
        ani     IN_THE_WAY
        rnz
        sta     lowest_band
        cma
        sta     top_line
        ldax    d
        mov     c, a
        push    h
        inr     l
        call    origin_of
        shld    origin
        pop     d
        lhld    tiles.b
        dad     b
        ldax    d
        mov     c, a
        dad     b
        call    run_script_for
        stc
        ret
