; From a changed tile to the bands of the cells that must be drawn again.

; In:       HL = the address of a cell's kind in the level, E = kind, D = state
; Writes:   level
; Clobbers: A, L, flags
        section background.store_in_level
store_in_level:
        mov     m, e
        mov     a, l
        adi     ROOM_STATES
        mov     l, a
        mov     m, d
        ret

; Redraws what the cells that are marked in XCHG have changed, and stores those cells in the level.
; A byte of the screen is only ever given its final value.
;
; Reads:    window, figures, stale_boxes, span, highest_piece
; Writes:   level, window, figures, stale_boxes, span, selection, pen
; Clobbers: all
;
; A tile reaches only to the right and up, so one scan in that direction does: by the time it comes
; to a cell, the low bits of its XCHG hold the bands that all its neighbours have asked for.
        section background.redraw
background_redraw:
        mvi     h, high(XCHG) + WINDOW_ROWS - 1
.row:   mvi     l, low(XCHG) - 1
.scan:  xra     a
.skip:  inr     l
        cmp     m
        jz      .skip
        mov     a, l
        cpi     low(XCHG) + ROW_END
        jz      .row_done
        push    h
        mov     a, m
        ora     a
        cm      take_change
        pop     h
        mov     b, m
        mvi     m, 0
        push    h
        switch  TO_XCHG                 ; Column 0 and the last row are not on screen,
        cpi     low(ID)
        jz      .cell_done
        mov     a, h
        sui     high(ID) + 1
        cpi     ROOM_ROWS
        jz      .cell_done
        sbb     a                       ; and the strip has only the floor edge.
        ori     EDGE_BAND << 1
        rar
        assert  ALL_BANDS == 0FFh >> 1
        ana     b
        mov     b, a
        cnz     redraw_cell
.redraw equ     $ - 2
.cell_done:
        call_hook
        pop     h
        jmp     .scan
.row_done:
        mov     a, h
        dcr     h
        cpi     high(XCHG)
        jnz     .row
        ret

; Takes in what the game has done to a cell, and marks the bands that this changes.
;
; In:       HL = the cell in XCHG, A = its mark
; Reads:    window, figures, highest_piece
; Writes:   level, window, lowest_band, top_line, pen
; Clobbers: all
take_change:
        adi     1                       ; B = all bands for a new kind, else none.
        sbb     a
        mov     b, a
        switch  TO_XCHG ^ TO_ATTR
        mov     c, m
        switch  TO_ATTR
        ifndef  BACKGROUND_LEVEL_LEADS  ; Else the level may have a newer state that looks the same.
        call    window_to_level
        push    h
        mov     l, m
        mov     h, c
        xchg
        cnc     store_in_level
        pop     h
        endif

        call    frame_of
        mov     c, a
        push    h
        switch  TO_FRAME
        mov     a, m
        mov     m, c
        cmp     c                       ; C = the lower of the old frame and the new.
        jnc     .has_lower
        mov     c, a
.has_lower:
        xra     m
        pop     h
        ora     b
        rz                              ; The same frame is the same picture.
        adi     256 - FAMILY_BIT        ; Another family is as good as another kind.
        sbb     a
        mov     b, a
        if      DRAW_FOR_SPEED
        call    draw_direct
        rc
        endif

        mov     a, c                    ; The cell on the right. The lower frame reaches further down.
        rrc
        rrc
        rrc
        ani     7
        cma
        assert  FRAMES_PER_REACH == 8
        push    d
        add     e
        mov     e, a
        jc      .right
        dcr     d
.right: inr     l
        ldax    d
        ora     b
        mov     c, a
        cnz     mark_behind
        pop     d

        dcr     l                       ; Its own cell.
        inx     d
        ldax    d
        ora     b
        cnz     mark_bands
        inr     l
        assert  Motion.own == 1 && Motion.above == 2 && Motion.above_groups == 3

        inx     d                       ; The cell above the right one.
        ldax    d
        ora     b
        rz
        mov     c, a
        mov     a, h
        cpi     high(ID)
        rz
        dcr     h
        inx     d
        ldax    d
        ora     b                       ; A new kind asks for no groups.
        xra     b
        mov     b, a
        xra     a
        assert  NOT_IN_GROUPS == 0
        call    kind_entry
        ana     b
        rnz
        ; Falls through.

; Marks the bands of a cell that its neighbour changes, but for those that the cell covers.
;
; In:       HL = the cell in ID, C = the bands
; Reads:    window
; Writes:   window
; Clobbers: A, C, DE, flags
mark_behind:
        mvi     a, OPEN_BANDS
        call    kind_entry
        ana     c
        ; Falls through.

; In:       HL = a cell in ID, A = the bands to mark
; Reads:    window
; Writes:   window
; Clobbers: A, C, flags
mark_bands:
        ani     ALL_BANDS
        mov     c, a
        push    h
        switch  TO_XCHG
        mov     a, m
        ora     c
        mov     m, a
        pop     h
        ret
