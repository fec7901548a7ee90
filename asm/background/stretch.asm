; Composing figures. Cells to redraw that stand side by side are gathered into a stretch as wide as
; the buffer. All get their back planes, then the figures are drawn across them, and then each gets
; its FRONT and goes to the screen.

STRETCH_CELLS   equ     HIDDEN_COLUMNS / CELL_BYTES

; A floor is seen askew, so the middle of it is this far right of its cell.
FLOOR_SKEW      equ     12

; How far back a figure is in one row.
        enum    DEPTH_BELOW, DEPTH_GATE, DEPTH_FREE

        section figures.stretch_variables
stretch:
.first:         ds      2               ; Its first cell in ID.
.count:         ds      1
.bands:         ds      1               ; Those of all its cells.
.row_end:       ds      1
.depths:        ds      1               ; A bit for each depth that has a figure.
.cells:         ds      2 * STRETCH_CELLS       ; The bands and `not_in_groups` of each.

; Stands in for redraw_cell.
;
; In:       HL = a cell in ID, B = its bands
; Clobbers: all
        section figures.stretch
add_to_stretch:
        xchg
        lhld    stretch.first
        lda     stretch.count
        cpi     STRETCH_CELLS
        jz      .apart
        add     l
        xra     e
        mov     l, a
        mov     a, h
        xra     d
        ora     l
        jz      .adjacent
.apart: push    b
        push    d
        call    draw_stretch
        pop     h
        pop     b
        shld    stretch.first
.adjacent:
        lxi     h, stretch.count
        mov     e, m
        inr     m
        inx     h
        mov     a, e
        cpi     1
        cmc
        sbb     a
        ana     m
        ora     b
        mov     m, a
        mvi     d, 0
        lxi     h, stretch.cells
        dad     d
        dad     d
        mov     m, b
        ret

; Draws the cells gathered so far, if any, and forgets them.
;
; Clobbers: all
draw_stretch:
        lda     stretch.count
        ora     a
        rz
        lxi     h, .behind
        call    each_cell
        call    draw_figures
        lxi     h, .finish
        call    each_cell
        xra     a
        sta     stretch.count
        ret

.behind:
        push    d
        call    select_cell
        lhld    origin
        call    clear_and_draw_behind
        pop     d
        lda     not_in_groups
        stax    d
        call_hook
        ret

.finish:
        call    not_blank
        call    select_cell
        jmp     finish_cell

; `highest_piece` knows only of the last cell drawn, and nothing of figures.
;
; Clobbers: A
not_blank:
        if      DRAW_FOR_SPEED
        mvi     a, 1
        sta     highest_piece
        endif
        ret

; Calls a routine for each cell of the stretch, with `cell`, `origin` and `not_in_groups` set,
; HL = the cell in ID, B = its bands, and DE = where its `not_in_groups` is kept.
;
; In:       HL = the routine, which may clobber all
; Clobbers: all
each_cell:
        shld    .routine
        lxi     b, 0
.cell:  push    b
        lxi     h, stretch.cells
        dad     b
        dad     b
        xchg
        lxi     h, BUFFER_ORIGIN
        rept    CELL_BYTES
        dad     b
        endm
        shld    origin
        lhld    stretch.first
        dad     b
        shld    cell
        ldax    d
        mov     b, a
        inx     d
        ldax    d
        sta     not_in_groups
        call    0
.routine equ    $ - 2
        pop     b
        inr     c
        lda     stretch.count
        cmp     c
        jnz     .cell
        ret

; Stands in for kind_entry in draw_direct, which must not draw over a figure either.
;
; In:       HL = a cell in ID, DE = the Motion of the tile on its left
; Out:      A = the cell's OPEN_BANDS, with IN_THE_WAY if a figure is there
; Clobbers: DE, flags
figure_in_the_way:
        push    b
        push    h
        dcx     d
        ldax    d
        push    psw
        call    draw_stretch
        pop     psw
        pop     h
        push    h
        shld    stretch.first
        mov     h, a
        mvi     l, 1
        shld    stretch.count
        assert  stretch.bands == stretch.count + 1
        call    find_depths
        pop     h
        pop     b
        mvi     a, 0
        sta     stretch.count
        mvi     a, IN_THE_WAY
        rnz
        mvi     a, OPEN_BANDS
        jmp     kind_entry

; Out:      A = a bit for each depth at which a figure touches the stretch; Z if none does
; Clobbers: all
find_depths:
        lhld    tiles.lines
        lda     stretch.first + 1
        sui     high(ID) - ROW_ENDS
        mov     e, a
        mvi     d, 0
        dad     d
        mov     a, m
        sta     stretch.row_end
        xra     a
        sta     stretch.depths
        call    draw_figures.at_depth   ; No figure has this one, so none is drawn.
        lda     stretch.depths
        ora     a
        ret

; Draws the figures that touch the stretch, from the back, with what covers them in between.
;
; Clobbers: all
draw_figures:
        call    find_depths
        rz
        call    not_blank
        xra     a
        sta     lowest_band
        mvi     a, MAX_CELL_HEIGHT
        sta     top_line
        lxi     h, BUFFER_ORIGIN - MAX_CELL_HEIGHT * LINE_STRIDE
        lxi     b, HIDDEN_COLUMNS * 256 + MAX_CELL_HEIGHT
        call    sprite_clip
        lda     stretch.depths
        ani     (1 << DEPTH_BELOW) | (1 << DEPTH_GATE)
        jz      .free
        rar
        jnc     .gate
        mvi     a, 1 << DEPTH_BELOW
        call    .at_depth
        lxi     h, cover_with_floor
        call    each_cell
.gate:  mvi     a, 1 << DEPTH_GATE
        call    .at_depth
        lxi     h, cover_with_bars
        call    each_cell
.free:  mvi     a, 1 << DEPTH_FREE
.at_depth:
        sta     draw_figure.depth
        lxi     h, draw_figure
        jmp     each_figure

; If a figure touches the stretch, notes its depth there, and draws it if that is `.depth`.
;
; In:       HL = the Figure
; Clobbers: all
draw_figure:
        xchg
        lda     stretch.first + 1
        sui     high(ID) - Figure.bands
        mov     l, a
        mvi     h, 0
        dad     d
        lda     stretch.bands
        ana     m
        rz
        lxi     h, Figure.first_column
        dad     d
        lda     stretch.first
        ani     COLUMN_BITS
        mov     c, a
        lda     stretch.count
        add     c
        dcr     a
        cmp     m
        rc
        inx     h
        mov     a, m
        cmp     c
        rc

        xchg                            ; Take the Figure: sprite and facing on the stack,
        mov     e, m                    ; DE = x, BC = y.
        inx     h
        mov     d, m
        inx     h
        xchg
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        push    h
        ora     h
        push    psw
        xchg
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        mov     c, m
        inx     h
        mov     b, m
        inx     h
        mov     a, m
        sta     .facing
        lda     stretch.row_end         ; y now counts from there.
        cma
        mov     l, a
        mvi     h, 0FFh
        inx     h
        dad     b
        mov     b, h
        mov     c, l
        pop     psw
        mvi     a, 1 << DEPTH_FREE
        cnz     depth_of_sprite
        lxi     h, stretch.depths
        push    psw
        ora     m
        mov     m, a
        pop     psw
        pop     h
        cpi     0
.depth  equ     $ - 1
        rnz

        push    h
        push    d
        call_hook
        pop     d
        lda     stretch.first           ; And x from the stretch's left.
        sui     low(ID) + 1
        xchg
        call    times_cell_width
        cma
        mov     e, a
        mvi     d, 0FFh
        inx     d
        dad     d
        xchg
        pop     h
        mov     a, h
        ora     l
        jz      draw_slab
        push    h
        lxi     h, MAX_CELL_HEIGHT
        dad     b
        mov     b, h
        mov     c, l
        pop     h
        mvi     a, 0
.facing equ     $ - 1
        jmp     sprite_draw

; A figure whose feet are lower than the row's floor is behind that floor. One that stands on a
; gate's tile is behind its bars.
;
; In:       DE = x in the room, BC = y from the row's end
; Out:      A = the bit of its depth
; Clobbers: HL, flags
depth_of_sprite:
        lhld    tiles.lines
        inx     h
        mov     l, m                    ; The edge's height.
        mvi     h, 0
        dcx     h
        dad     b
        mov     a, h
        ora     a
        mvi     a, 1 << DEPTH_BELOW
        rp
        lxi     h, CELL_WIDTH - FLOOR_SKEW
        dad     d
        mov     a, h
        ora     a
        jnz     .free
        mov     a, l
        lhld    stretch.first
        mvi     l, low(ID) - 1
.cell:  inr     l
        sui     CELL_WIDTH
        jnc     .cell
        mov     a, m
        cpi     KIND_GATE
        mvi     a, 1 << DEPTH_GATE
        rz
.free:  mvi     a, 1 << DEPTH_FREE
        ret

; In:       DE = x from the stretch's left, BC = y from the row's end
; Clobbers: all
draw_slab:
        mov     a, e                    ; From pixels to bytes; x is a whole number of cells.
        lxi     h, BUFFER_ORIGIN + SLAB_HEIGHT * LINE_STRIDE - CELL_BYTES
        adi     CELL_WIDTH
        push    psw
.cell:  sui     PIXELS_PER_BYTE
        jc      .placed
        inx     h
        jmp     .cell
.placed:
        mvi     a, SLAB_HEIGHT
        sub     c
        call    go_up
        shld    origin
        pop     psw
        push    psw
        ora     a
        lhld    covers.slab
        cnz     run_cover
        lhld    origin
        lxi     d, CELL_BYTES
        dad     d
        shld    origin
        pop     psw
        cpi     STRETCH_CELLS * CELL_WIDTH
        rz
        lhld    covers.slab_side
        jmp     run_cover

; Draws a cell's floor again, if it has one.
;
; In:       HL = the cell in ID; as from each_cell
; Clobbers: all
cover_with_floor:
        call    .is_open
        rnz
        dcr     l
        call    .is_open
        lhld    covers.ledge
        cnz     run_cover
        jmp     draw_own
.is_open:
        mvi     a, OPEN_BANDS
        call    kind_entry
        ani     EDGE_BAND
        ret

; Draws a gate's bars again, if it is on the left of a cell.
;
; In:       HL = the cell in ID; as from each_cell
; Clobbers: all
cover_with_bars:
        dcr     l
        mov     a, m
        cpi     KIND_GATE
        rnz
        xchg
        lhld    covers.bars
        ; Falls through.

; In:       HL = a script of `covers`; for the bars, DE = the gate in ID
; Clobbers: all
run_cover:
        push    h
        lhld    tiles.directory
        xthl
        push    h
        lhld    covers.directory
        shld    tiles.directory
        lxi     h, repeat_bars
        shld    run_script.draw_bars
        pop     h
        call    run_script_for
        lxi     h, draw_bars
        shld    run_script.draw_bars
        pop     h
        shld    tiles.directory
        ret

; Stands in for draw_bars, since bars over a figure are a piece with gaps in it.
;
; In:       HL = the line below the lowest, A = lines - 1, C = the piece
; Clobbers: all
repeat_bars:
        xchg
        lhld    origin
        push    h
        xchg
.period:
        shld    origin
        push    psw
        push    b
        push    h
        mov     a, c
        call    draw_piece
        pop     h
        pop     b
        pop     psw
        lxi     d, -BARS_PERIOD * LINE_STRIDE
        dad     d
        sui     BARS_PERIOD
        jnc     .period
        pop     h
        shld    origin
        ret
