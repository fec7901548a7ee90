; How the background comes to know of figures: figures_use_set turns three of its calls to the
; routines here.

; Empties all slots without drawing anything.
;
; Writes:   figures, cell_cache
; Clobbers: A, B, HL, flags
        section figures.reset
figures_reset:
        xra     a
        sta     slot_count
        jmp     forget_cells            ; The screen still has those figures.

; Says which way up rooms are shown. If that is a change, the next redraw draws the whole room.
;
; In:       A = 0 for upright, or else upside down
; Reads:    figures, stale_boxes
; Writes:   figures, stale_boxes, cell_cache
; Clobbers: all
        section figures.turn
figures_turn:
        adi     0FFh
        sbb     a
        lxi     h, is_upside_down
        cmp     m
        rz
        mov     m, a
        call    forget_cells
        jmp     add_stale_room

; Turns the calls, and empties the cache.
;
; Writes:   cell_cache, figure_calls
; Clobbers: A, B, HL, flags
        section figures.stand_ins
stand_in:
        set_figure_calls reset_and_fill_window, redraw_cell_or_box, figure_in_the_way
        jmp     forget_cells

; Stands in for fill_window, so that no figure outlives its room. A room that is upside down cannot
; be drawn in place: then this draws it, and returns to the caller of background_enter.
;
; In:       A = room
; Reads:    level, window, figures, stale_boxes, cell_cache, span
; Writes:   window, figures, stale_boxes, cell_cache, span, selection, pen
; Clobbers: all
reset_and_fill_window:
        call    fill_window
        lxi     h, stale_boxes.end
        shld    stale_boxes.newest
        call    figures_reset
        lda     is_upside_down
        assert  UNUSED == 0 && FORGOTTEN == 0FFh
        call    tag_places
        ora     a
        rz
        lxi     h, draw_stale_boxes
        xthl
        ; Falls through.

; Reads:    stale_boxes
; Writes:   stale_boxes
; Clobbers: all
add_stale_room:
        lxi     b, ROOM_BYTES
        lxi     d, ROOM_WIDTH           ; No room is as high as that.
        jmp     add_stale_box

; Stands in for redraw_cell. Bands that meet a figure wait to be drawn with it.
;
; In:       HL = a cell in ID, B = its bands
; Reads:    window, figures, stale_boxes, cell_cache
; Writes:   stale_boxes, cell_cache, selection, pen
; Clobbers: all
redraw_cell_or_box:
        call    choose_stale_bands
        jc      add_stale_box
        lhld    cell
        jmp     redraw_cell.chosen

; Stands in for kind_entry in draw_direct, which may go ahead only away from figures.
;
; In:       HL = a cell in ID, A = OPEN_BANDS
; Out:      A has IN_THE_WAY if the frame must be drawn as any other change is
; Reads:    window, figures, cell_cache
; Writes:   cell_cache
; Clobbers: DE, flags
        if      DRAW_FOR_SPEED
figure_in_the_way:
        push    b
        push    h
        call    forget_cell
        call    box_of_cell
        call    needs_span
        pop     h
        pop     b
        sbb     a
        rc
        mvi     a, OPEN_BANDS
        jmp     kind_entry
        endif

; Chooses bands of a cell that have changed.
;
; In:       HL = the cell in ID, B = the bands
; Out:      BC, DE = their box; carry as from needs_span
; Reads:    figures, cell_cache
; Writes:   cell_cache, selection
; Clobbers: A, HL
choose_stale_bands:
        call    forget_cell
        call    box_of_bands
        ; Falls through.

; In:       BC, DE = a box
; Out:      carry if the background cannot draw it alone
; Reads:    figures
; Clobbers: A, HL
needs_span:
        lda     is_upside_down
        add     a
        rc
        jmp     any_figure_meets
