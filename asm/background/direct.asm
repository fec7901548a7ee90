; Drawing a change straight on the screen. The compiler allows it for a kind, such as a torch, whose
; frames differ only in some bytes of B under which nothing else can lie: it makes them opaque there.

; Draws a tile's new frame in the cell on its right, if that can be done without the buffer.
;
; In:       HL = the tile in FRAME, DE = its Motion, B = 0 unless more than its frame has changed
; Out:      carry if it is done
; Clobbers: A
        section background.direct
draw_direct:
        ldax    d
        assert  Motion.direct == 0
        ora     b
        xra     b
        rz
        push    b
        push    d
        push    h
        mov     c, a
        mov     a, l
        sui     TO_FRAME - 1
        mov     l, a
        cpi     low(ID) + ROW_END
        jnc     .done
        mov     a, h
        sui     high(ID) + 1
        cpi     ROOM_ROWS
        jnc     .done
        mvi     a, OPEN_BANDS
        call    kind_entry
.in_the_way equ $ - 2
        ani     IN_THE_WAY
        jnz     .done
        sta     lowest_band
        cma
        sta     top_line
        push    h
        call    origin_of
        shld    origin
        pop     d
        dcr     e
        lhld    tiles.b
        dad     b
        ldax    d
        mov     c, a
        dad     b
        call    run_script_for
        stc
.done:  pop     h
        pop     d
        pop     b
        ret
