; Drawing a whole room. Cells are drawn straight on the screen, and a cell that repeats the one on
; its left is copied.

; Shows a room of the level.
;
; In:       A = room
; Clobbers: all
        section background.enter
background_enter:
        call    fill_window
        lhld    tiles.lines
        lxi     d, ROW_ENDS + ROOM_ROWS
        dad     d
        mov     a, m
        lxi     h, SCREEN + BACKGROUND_TOP * LINE_STRIDE + BACKGROUND_LEFT + ROOM_BYTES
        lxi     d, clear_lines.room
        call    clear_lines

        mvi     h, high(ID)
        mvi     b, EDGE_BAND
.row:   mvi     l, low(ID)
.run:   inr     l
        push    b
        call    draw_run
        pop     b
        mov     a, l
        cpi     low(ID) + ROOM_COLUMNS
        jnz     .run
        mvi     b, ALL_BANDS
        inr     h
        mov     a, h
        cpi     high(ID) + 1 + ROOM_ROWS
        jnz     .row
        ret

; Draws a cell, and all those after it that look the same.
;
; In:       HL = the cell in ID, B = its bands
; Out:      HL = the last of them
; Clobbers: all
draw_run:
        xra     a
        sta     highest_piece
        call    select_cell
        dcr     l
        mvi     a, OPEN_BANDS
        call    kind_entry
        cma                             ; The strip and a sliding door must be clipped at the top,
        rlc                             ; which only the buffer does.
        rlc
        ana     b
        ani     2
        assert  OVERSHOOTS == 80h && EDGE_BAND == 1
        jnz     .direct
        call    draw_through_buffer
        jmp     .drawn
.direct:
        call    screen_origin
        call    draw_behind
        call    draw_front

.drawn: lhld    cell
        mvi     c, 0
.extend:
        push    h
        lda     behind_bands
        ora     a
        jz      .own
        inr     h
        call    repeats
        jnz     .differs
        dcr     h
        call    repeats
        jnz     .differs
.own:   inr     l
        call    repeats
.differs:
        pop     h
        jnz     .counted
        inr     l
        inr     c
        jmp     .extend
.counted:
        mov     a, c
        ora     a
        rz

        push    h
        lda     highest_piece           ; Above the highest piece the screen is clear already.
        rlc
        rlc
        rlc
        ani     7
        assert  DISTANCE_BITS == 13
        mov     e, a
        mvi     d, 0
        lhld    tiles.lines
        dad     d
        inx     h
        lda     top_line
        cmp     m
        jc      .height
        mov     a, m
.height:
        mov     b, a
        call    screen_origin
        mov     a, b
        call    go_up
        mov     a, c
        add     a
        add     a
        mov     e, a
        mvi     d, 0
        call    copy_lines
        pop     h
        ret

; In:       HL = a cell in ID
; Out:      Z if its kind and frame are those of the cell on its left
; Clobbers: A, DE
repeats:
        mov     d, h
        mov     e, l
        dcr     e
        ldax    d
        cmp     m
        rnz
        mov     a, l
        xri     TO_FRAME
        mov     e, a
        xchg
        mov     a, m
        dcr     l
        cmp     m
        xchg
        ret
