; Drawing a whole room, straight on the screen.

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

        mvi     b, EDGE_BAND
        mvi     h, high(ID)
        call    .rows
        mvi     b, ALL_BANDS
.rows:  call    select_cell
        if      DRAW_FOR_SPEED
        call    forget_solid_cell
        endif
.row:   mvi     l, low(ID)
.cell:  inr     l
        shld    cell
        if      DRAW_FOR_SPEED
        call    draw_run
        else
        call    draw_in_place
        endif
        lhld    cell
        mov     a, l
        cpi     low(ID) + ROOM_COLUMNS
        jnz     .cell
        mov     a, h
        inr     h
        sui     high(ID)
        rz
        cpi     ROOM_ROWS
        jnz     .row
        ret

; Draws the chosen cell where the screen is clear.
;
; Clobbers: all
draw_in_place:
        lda     cell_bands
        cpi     EDGE_BAND
        jz      draw_through_buffer     ; Only the buffer can cut a cell off, as the strip needs.
        call    screen_origin
        call    draw_behind
        jmp     draw_front
