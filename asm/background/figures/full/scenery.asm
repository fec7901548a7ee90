; Quick ways to show flames and bubbles, which change more often than anything else.
;
; `covers.flames` has the flames as plain pairs of bytes. The cache keeps whichever flame a cell had
; when it was drawn, and each span gets the present one.
;
; `covers.bubbles` is a script that paints a flask's bubbles over the last ones. If they cannot be
; shown so, it is empty.

        struct  Flames
count:  ds      1                       ; Of the frames that are here. If it is 0, nothing follows.
frames: ds      FLAME_STATES            ; For each state.
height: ds      1
left:   ds      1                       ; Their place in the cell right of the torch,
top:    ds      1                       ; and the line above the highest.
bytes:  ds      2                       ; Each frame from the top down.
        endstruct

; What the mover calls in place of background_set_state for a torch or a flask of the room on screen,
; once the level has the new state. What no figure stands before is drawn at once.
;
; In:       C = the cell, A = one of the FLAME_STATES, or the next phase of the same potion
; Reads:    level, window, figures, stale_boxes, cell_cache
; Writes:   level, window, stale_boxes, cell_cache, selection, pen
; Clobbers: all
        section figures.scenery
figures_show_scenery:
        mov     b, a
        mov     a, c
        mvi     h, high(ID)
.row:   inr     h
        sui     ROOM_COLUMNS
        jnc     .row
        adi     low(ID) + 1 + ROOM_COLUMNS
        mov     l, a
        mov     a, m
        cpi     KIND_FLASK
        jz      .flask
        inr     l
        cpi     KIND_TORCH
        jnz     .as_any_change
        mov     a, l
        cpi     low(ID) + ROW_END       ; The last column's flame is in the next room.
        cc      has_plain_flame
        jc      show_flame
.as_any_change:
        mov     a, b
        lxi     h, background_room
        mov     b, m
        jmp     background_set_state

.flask: xchg
        lhld    covers.bubbles
        mov     a, m
        xchg
        cpi     OP_END
        jz      .as_any_change
        ; Falls through.

; In:       HL = a flask in ID, B = its state
; Reads:    window, figures, stale_boxes, cell_cache
; Writes:   window, stale_boxes, cell_cache, selection, pen
; Clobbers: all
show_bubbles:
        mov     c, b
        call    frame_of
        call    note_frame
        rz
        sta     frame
        inx     d
        assert  Motion.own == 1
        ldax    d
        ani     ALL_BANDS
        mov     b, a
        call    choose_stale_bands
        jc      add_stale_box
        call    screen_origin
        xchg
        lxi     h, BUFFER_ORIGIN
        shld    origin
        xchg
        call    draw_through_buffer.copy
        if      DRAW_FOR_SPEED
        mvi     a, 1                    ; The cell is not blank.
        sta     highest_piece
        endif
        lhld    covers.bubbles
        call    run_script
        jmp     draw_through_buffer.show

; In:       HL = a tile in ID, A = the frame that it is to show
; Out:      Z if it does already
; Reads:    window
; Writes:   window
; Clobbers: BC
note_frame:
        push    h
        lxi     b, TO_FRAME
        dad     b
        cmp     m
        mov     m, a
        pop     h
        ret

; In:       HL = the cell right of a torch in ID, B = the torch's state, DE = the Flames
; Reads:    window, figures, stale_boxes
; Writes:   window, stale_boxes
; Clobbers: all
show_flame:
        xchg
        mov     c, b
        mvi     b, 0
        dad     b
        inx     h
        assert  Flames.frames == 1
        mov     a, m
        xchg
        dcx     h
        call    note_frame
        rz
        inx     h
        call    choose_flame
        lda     is_upside_down
        ora     a
        jnz     add_stale_box

        push    d                       ; A flame seldom has more than its foot behind a head.
.figure:
        call    any_figure_meets
        jnc     .split
        inx     h
        inx     h
        assert  Box.top == 2
        mov     e, m
        mov     a, d
        cmp     e
        jc      .figure
        pop     d
        jmp     add_stale_box

.split: pop     h
        push    b
        push    d
        mov     a, e
        mov     d, e
        mov     e, l
        cmp     l
        cc      add_stale_box
        pop     d
        pop     h
        mov     a, e
        sub     d
        mov     c, a
        mov     a, d
        mov     l, h
        call    screen_corner
        ; Falls through.

; Copies the upper lines of the chosen flame.
;
; In:       HL = where its top left byte goes, C = lines, at least one
; Clobbers: all
draw_flame:
        xchg
        lxi     h, 0
        dad     sp
        shld    stack_pointer
        xchg
        mov     a, c
        lxi     d, LINE_STRIDE - 1
        lxi     sp, 0
.bytes  equ     $ - 2
.line:  pop     b
        mov     m, c
        inr     l
        mov     m, b
        dad     d
        dcr     a
        jnz     .line
        jmp     restore_stack

; In:       HL = the cell right of a torch in ID
; Out:      carry and DE = the Flames, if the cell can show one of them
; Reads:    window
; Clobbers: A
        section figures.flames
has_plain_flame:
        mvi     a, OPEN_BANDS
        call    kind_entry
        ani     IN_THE_WAY
        rnz
        xchg
        lhld    covers.flames
        cmp     m
        xchg
        ret

; Chooses the flame for draw_flame.
;
; In:       HL = the cell in ID, A = the frame
; Out:      BC, DE = the flame's box
; Clobbers: A, HL, flags
choose_flame:
        push    psw
        call    box_of_cell
        lhld    covers.flames
        mov     a, e
        lxi     d, Flames.top
        dad     d
        sub     m
        mov     d, a
        dcx     h
        mov     a, m
        add     b
        mov     b, a
        adi     2
        mov     c, a
        dcx     h
        mov     a, m
        add     d
        mov     e, a
        pop     psw
        push    d
        mov     e, m
        mvi     d, 0
        rept    Flames.bytes - Flames.height
        inx     h
        endm
        inr     a
        jmp     .count
.frame: dad     d
        dad     d
.count: dcr     a
        jnz     .frame
        shld    draw_flame.bytes
        pop     d
        ret

; Brings a cell's flame up to date in the buffer, if it has one in the span.
;
; In:       HL = a cell of the span, right of a torch
; Reads:    window, span
; Clobbers: A, BC, DE, flags
draw_span_flame:
        call    has_plain_flame
        rnc
        push    h
        call    .draw
        pop     h
        ret
.draw:  push    h
        lxi     b, TO_FRAME - 1
        dad     b
        mov     a, m
        xchg
        cmp     m
        pop     h
        rnc
        call    choose_flame
        lxi     h, span.box
        call    meets
        rnc
        call    buffer_corner
        jmp     draw_flame
