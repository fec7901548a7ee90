; The figures of a stretch, from the back to the front, and what covers them in between.

; A floor is seen askew, so the middle of it is this far right of its cell.
FLOOR_SKEW      equ     12

; How far back a figure is in one row.
DEPTH_BELOW     equ     1
DEPTH_GATE      equ     2
DEPTH_FREE      equ     4

; Clobbers: all
        section figures.depths
draw_figures:
        xra     a
        sta     .depths
        lxi     h, note_depth
        call    each_figure
        lxi     h, BUFFER_ORIGIN - MAX_CELL_HEIGHT * LINE_STRIDE
        lxi     b, HIDDEN_COLUMNS * 256 + MAX_CELL_HEIGHT
        call    sprite_clip
        mvi     a, 0
.depths equ     $ - 1
        ani     DEPTH_BELOW | DEPTH_GATE
        jz      .free
        ani     DEPTH_BELOW
        jz      .gate
        call    .at_depth
        lxi     h, cover_with_floor
        call    each_cell
.gate:  mvi     a, DEPTH_GATE
        call    .at_depth
        lxi     h, cover_with_bars
        call    each_cell
.free:  mvi     a, DEPTH_FREE
.at_depth:
        sta     draw_figure.depth
        lxi     h, draw_figure
        jmp     each_figure

; Works out a figure's depth in the stretch.
;
; In:       HL = the Figure
; Clobbers: all
note_depth:
        push    h
        lxi     d, Figure.depth
        dad     d
        mvi     m, 0
        inx     h
        inx     h
        mov     a, m
        ora     a
        jz      .outside                ; An empty box, as most slots have.
        dcx     h
        call    load_box
        lxi     h, stretch.box
        call    meets
        jnc     .outside
        pop     h
        call    load_figure
        push    h
        mvi     a, DEPTH_FREE
        cnz     depth_of_sprite
        pop     h
        inx     h
        inx     h
        assert  Figure.depth == Figure.facing + 2
        mov     m, a
        lxi     h, draw_figures.depths
        ora     m
        mov     m, a
        ret
.outside:
        pop     h
        ret

; In:       HL = a Figure in use
; Out:      DE = x, BC = y from the end of the stretch's row, HL = the address of its facing
;           `draw_figure.sprite` = its sprite; Z for a slab
; Clobbers: A
load_figure:
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        xchg
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        shld    draw_figure.sprite
        ora     h
        push    psw
        xchg
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        lda     stretch.row_end
        mov     c, a
        mov     a, m
        inx     h
        sub     c
        mov     c, a
        mov     a, m
        inx     h
        sbi     0
        mov     b, a
        pop     psw
        ret

; Draws a figure if its depth is `.depth`.
;
; In:       HL = the Figure
; Clobbers: all
draw_figure:
        xchg
        lxi     h, Figure.depth
        dad     d
        mov     a, m
        cpi     0
.depth  equ     $ - 1
        rnz
        push    d
        call_hook
        pop     h
        call    load_figure
        push    psw
        mov     a, m
        sta     .facing
        lda     stretch.first           ; x now counts from the stretch's left.
        sui     low(ID) + 1
        xchg
        call    times_cell_width
        cma
        mov     e, a
        mvi     d, 0FFh
        inx     d
        dad     d
        xchg
        pop     psw
        jz      draw_slab
        lxi     h, MAX_CELL_HEIGHT
        dad     b
        mov     b, h
        mov     c, l
        lxi     h, 0
.sprite equ     $ - 2
        mvi     a, 0
.facing equ     $ - 1
        jmp     sprite_draw

; A figure whose feet are lower than the row's floor is behind that floor. One that stands on a
; gate's tile is behind its bars.
;
; In:       DE = x in the room, BC = y from the row's end
; Out:      A = its depth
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
        mvi     a, DEPTH_BELOW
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
        mvi     a, DEPTH_GATE
        rz
.free:  mvi     a, DEPTH_FREE
        ret

; In:       DE = x from the stretch's left, BC = y from the row's end
; Clobbers: all
draw_slab:
        lda     lowest_band             ; These count from a cell's origin, and a slab has its own.
        mov     l, a
        lda     top_line
        mov     h, a
        push    h
        xra     a
        sta     lowest_band
        mvi     a, SLAB_HEIGHT
        sta     top_line
        call    .draw
        pop     h
        mov     a, h
        sta     top_line
        mov     a, l
        sta     lowest_band
        ret
.draw:  mov     a, e                    ; From pixels to bytes; x is a whole number of cells.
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
