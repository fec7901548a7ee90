; Drawing one cell: C of the tile below and to the left, B of the left tile, then D, A and FRONT of
; its own. No piece leaves its cell, so cells can be drawn in any order.
;
; An origin is the address of a cell's first byte on the line just below the cell. The "chosen"
; cell and lines are the `selection` of state.asm.

MAX_CELL_HEIGHT equ     64
ORIGIN_COLUMN   equ     low(BACKGROUND_LEFT - CELL_BYTES * (low(ID) + 1))

; Where cells are composed before they are shown. Slabs may be drawn into its margins.
BUFFER_MARGIN   equ     SLAB_HEIGHT
BUFFER_LINES    equ     BUFFER_MARGIN + MAX_CELL_HEIGHT + BUFFER_MARGIN
        if      exists(BUFFER_LINE)     ; Figures keep their cache around it.
        section background.buffer, at HIDDEN_LINE_0 + BUFFER_LINE * LINE_STRIDE, stride 64, scratch
        else
        section background.buffer, in hidden, stride 64, scratch
        endif
buffer: ds      HIDDEN_COLUMNS * BUFFER_LINES
BUFFER_ORIGIN   equ     buffer + (BUFFER_MARGIN + MAX_CELL_HEIGHT) * LINE_STRIDE

; Sets `not_in_groups` for the cell HL in ID. Leaves D = 0 and HL = its kind's entry in `tiles.kinds`.
find_groups macro
        mov     e, m
        dcr     l
        mov     c, m
        mvi     d, 0
        mov     b, d
        lhld    tiles.kinds
        push    h
        dad     b
        mov     a, m
        pop     h
        dad     d
        xra     m                       ; Some groups are asked of its tile, the others of the left.
        ani     low(~OWN_GROUPS)
        xra     m
        sta     not_in_groups
        endm

; Chooses the cell and the lines that the routines below work on: all from the lowest of the given
; bands to the highest.
;
; In:       HL = the cell in ID, B = bands, at least one
; Writes:   selection
; Clobbers: A, C, DE, flags
        section background.select_cell
select_cell:
        shld    cell
        push    h
        lhld    tiles.lines
        dcx     h
        mvi     e, -1
        mov     a, b
        ora     a
        sta     cell_bands
.below: inx     h
        inr     e
        rar
        jnc     .below
        mov     c, m
.inside:
        inx     h
        ora     a
        rar
        jnz     .inside
        mov     a, e
        rrc
        rrc
        rrc
        assert  TOP_BAND_STEP == 20h
        sta     lowest_band
        mov     a, m
        sta     top_line
        sub     c
        sta     line_count
        pop     h
        ret

; Redraws bands of a cell.
;
; In:       HL = the cell in ID, B = bands, at least one
; Reads:    window
; Writes:   selection, pen
; Clobbers: all
        section background.redraw_cell
redraw_cell:
        call    select_cell
.chosen:
        if      DRAW_FOR_SPEED
        dcr     l
        mov     c, m
        mvi     b, 0
        xchg
        lhld    tiles.b
        dad     b
        mov     c, m                    ; A kind with no script leaves HL at that 0.
        dad     b
        mov     a, m
        cpi     OP_DOORWAY
        cz      redraw_door
        endif
        ; Falls through.

; Composes the chosen lines of the chosen cell in the buffer, and copies them to the screen.
;
; Reads:    window, selection
; Writes:   pen
; Clobbers: all
draw_through_buffer:
        lxi     h, BUFFER_ORIGIN
        call    clear_and_draw_behind
        call    draw_front
.show:  call    screen_origin
        xchg
        lhld    origin
.copy:  lxi     b, 1                    ; From the cell whose origin is HL to that at DE.
.lines  equ     $ - 1
        lda     top_line
        jmp     copy_cell

; Out:      HL = the chosen cell's origin on the screen
; Reads:    cell
; Clobbers: A, DE, flags
        section background.screen_origin
screen_origin:
        lhld    cell
        ; Falls through.

; In:       HL = a cell in ID
; Out:      HL = its origin on the screen
; Clobbers: A, DE, flags
origin_of:
        mov     a, h
        sui     high(ID) - ROW_ENDS
        mov     e, a
        mov     a, l
        lhld    tiles.lines
        mvi     d, 0
        dad     d
        mov     e, m
        add     a
        add     a
        adi     ORIGIN_COLUMN
.first_column equ $ - 1
        assert  CELL_BYTES == 4
        mov     l, a
        mov     h, d
        mvi     a, 256 - BACKGROUND_TOP ; The screen ends where the addresses do, at line 256.
        sub     e
        ; Falls through.

; In:       HL = an address, A = lines, 1..255
; Out:      HL = the address that many lines higher
; Clobbers: A, DE, flags
go_up:  cma
        inr     a
        rrc
        rrc
        mov     d, a
        ani     0C0h
        mov     e, a
        mov     a, d
        ori     0C0h
        mov     d, a
        dad     d
        ret

; In:       HL = a cell's origin
; Out:      HL = its first byte on the highest of the chosen lines
; Reads:    top_line
; Clobbers: A, DE, flags
go_to_top:
        lda     top_line
        jmp     go_up

; Clears the chosen lines, and does draw_behind.
;
; In:       HL = the origin to draw at
; Reads:    window, selection
; Writes:   pen
; Clobbers: all
        section background.draw_cell
clear_and_draw_behind:
        push    h
        call    go_to_top
        lxi     d, CELL_BYTES
        dad     d
        lda     line_count
        lxi     d, clear_lines.none - 2
        call    clear_lines
        pop     h
        ; Falls through.

; Draws all but FRONT of the chosen lines of the chosen cell. Its other lines get rubbish.
;
; In:       HL = the origin to draw at, where those lines are clear
; Reads:    window, selection
; Writes:   pen
; Clobbers: all
draw_behind:
        shld    origin
        if      DRAW_FOR_SPEED
        xra     a
        sta     highest_piece
        endif
        lhld    cell
        find_groups
        mvi     e, OPEN_BANDS
        dad     d
        mov     a, m
        ani     0
.bands  equ     $ - 1
        jz      draw_own                ; Its own tile covers all that is asked for.

        lhld    cell
        inr     h
        dcr     l
        xchg
        lhld    tiles.c
        call    draw_plane
        call_hook
        lhld    cell
        dcr     l
        xchg
        lhld    tiles.b
        call    draw_plane
        call_hook
        ; Falls through.

; Draws D and A of the chosen cell.
;
; Reads:    window, selection, pen
; Writes:   frame, highest_piece
; Clobbers: all
draw_own:
        lhld    tiles.own
        jmp     draw_front.plane

; Draws FRONT of the chosen cell.
;
; Reads:    window, selection, pen
; Writes:   frame, highest_piece
; Clobbers: all
draw_front:
        lhld    tiles.front
.plane: lxi     d, 0
.cell   equ     $ - 2
        ; Falls through.

; Draws one plane of a tile, if its kind has a script there.
;
; In:       HL = a plane's table, DE = a tile in ID
; Reads:    window, lowest_band, top_line, pen
; Writes:   frame, highest_piece
; Clobbers: all
draw_plane:
        ldax    d
        mov     c, a
        xra     a
        mov     b, a
        dad     b
        ora     m
        rz
        mov     c, a
        dad     b
        ; Falls through.

; In:       HL = a script, DE = the tile in ID that it is to show
; Reads:    window, lowest_band, top_line, pen
; Writes:   frame, highest_piece
; Clobbers: all
run_script_for:
        mov     a, e
        ori     TO_FRAME
        mov     e, a
        ldax    d
        sta     frame
        jmp     run_script
