; Changing a cell by its room and number, wherever it is. This is how the mover talks to the
; renderer, which itself needs only ID, ATTR and XCHG.

; Changes a cell of the level, and of the window if it is there. The next redraw shows it.
;
; In:       B = room, C = cell, A = the new state
;           E = the new kind, for background_set_tile
; Clobbers: all
        section mover.set_cell
background_set_tile:
        mov     l, e
        mvi     h, XCHG_ID
        jmp     set_cell
background_set_state:
        mvi     h, XCHG_ATTR
set_cell:
        sta     .state
        mov     a, h
        sta     .mark
        mov     a, b
        mov     e, c
        call    room_address
        xchg
        inr     d
        jz      .has_kind
        mov     e, m
.has_kind:
        mvi     d, 0
.state  equ     $ - 1
        call    store_in_level

        mov     a, c
        mvi     h, high(ID)
.row:   inr     h
        sui     ROOM_COLUMNS
        jnc     .row
        adi     low(ID) + 1 + ROOM_COLUMNS
        mov     c, a
        call    .in_row
        mov     a, h                    ; The first row also shows below the window's room,
        adi     ROOM_ROWS               ; and the last above it.
        cpi     high(ID) + WINDOW_ROWS - 1
        jz      .other_row
        sui     2 * ROOM_ROWS
        cpi     high(ID)
        rnz
.other_row:
        mov     h, a

.in_row:                                ; A room can be its own neighbour, so try both.
        mvi     l, low(ID) + ROW_ROOM
        mov     a, b
        cmp     m
        mov     l, c
        cz      .store
        mov     a, c
        cpi     low(ID) + ROOM_COLUMNS
        rnz
        mvi     l, low(ID) + ROW_LEFT_ROOM
        mov     a, b
        cmp     m
        rnz
        mvi     l, low(ID)
.store: mov     m, e
        switch  TO_ATTR
        mov     m, d
        xri     TO_ATTR ^ TO_XCHG
        mov     l, a
        mov     a, m
        ori     0
.mark   equ     $ - 1
        mov     m, a
        ret
