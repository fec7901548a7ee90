; Changing a cell by its room and number, wherever it is.

; Does background_set_tile with the kind that the cell has.
;
; In:       B = room, C = cell, A = the new state
; Reads:    level, window
; Writes:   level, window
; Clobbers: all
        section background.set_cell
background_set_state:
        mvi     e, XCHG_ATTR            ; No kind has this bit.
        ; Falls through.

; Changes a cell of the level, and of the window if it is there. The next redraw shows it. Room 0,
; which stands for a missing neighbour, has no cell to change.
;
; In:       B = room, C = cell, E = the new kind, A = the new state
; Reads:    level, window
; Writes:   level, window
; Clobbers: all
background_set_tile:
        mov     h, a
        mov     l, e
        mov     a, b
        mov     e, c
        call    room_address
        rc
        xchg
        mov     a, e
        ora     a
        mvi     a, XCHG_ID
        jp      .has_kind
        mov     a, e
        mov     e, m
.has_kind:
        sta     .mark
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
        sui     high(ID) + 2            ; and the last above it.
        rz
        add     a
        cma
        adi     high(ID) + 3
        assert  ROOM_ROWS == 3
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
