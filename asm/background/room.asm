; Drawing a whole room, straight on the screen.

; Shows a room of the level.
;
; In:       A = room
; Reads:    level, window, stale_boxes
; Writes:   window, figures, stale_boxes, selection, pen, entering, figure_calls
; Clobbers: all
        section background.enter
background_enter:
        push    psw
        call    locate_set
        pop     psw
        call    fill_window
.fill   equ     $ - 2
        mvi     b, EDGE_BAND
        mvi     h, high(ID)
        call    .rows
        mvi     b, ALL_BANDS
.rows:  call    select_cell
        if      DRAW_FOR_SPEED
        mvi     a, high(DRAWN) + 1      ; The strip has too few lines to be copied from.
        sta     drawn_end
        endif
.row:   mvi     l, low(ID)
        if      DRAW_FOR_SPEED
        xra     a
        sta     cleared_to
        endif
.cell:  inr     l
        shld    cell
        if      DRAW_FOR_SPEED
        call    draw_run
        else
        call    draw_in_place
        endif
        if      exists(background_enter_hook)
        call    background_enter_hook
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

; Clears the chosen cell's place on the screen and draws it there.
;
; Reads:    window, selection, open_bands
; Writes:   pen
; Clobbers: all
draw_in_place:
        lda     cell_bands
        dcr     a
        assert  EDGE_BAND == 1
        jz      draw_through_buffer     ; Only the buffer can cut a cell off, as the strip needs.
        lxi     h, draw_front           ; This comes last.
        push    h
        call    screen_origin
        if      DRAW_FOR_SPEED
        lda     open_bands              ; Then clear_ahead has done the clearing.
        ora     a
        jnz     draw_behind
        endif
        jmp     clear_and_draw_behind
