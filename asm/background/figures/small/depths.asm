; The figures of a span, from the back to the front.

; A floor is seen askew, so the middle of it is this far right of its cell.
FLOOR_SKEW      equ     12

; How far back a figure is in one row.
DEPTH_BELOW     equ     1
DEPTH_GATE      equ     2
DEPTH_FREE      equ     4

; Draws the figures of the span into the buffer, each depth followed by what covers it.
;
; Reads:    window, figures, span, selection, pen
; Writes:   figures, cell, pen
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
        rar
        assert  DEPTH_BELOW == 1
        jnc     .gate
        lxi     h, save_ledge
        call    each_cell
        mvi     a, DEPTH_BELOW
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

; Works out a figure's depth in the span.
;
; In:       HL = the Figure
; Reads:    window, figures, span
; Writes:   figures
; Clobbers: all
note_depth:
        push    h
        lxi     d, Figure.depth
        dad     d
        mvi     m, 0
        inx     h
        assert  Figure.box == Figure.depth + 1
        call    load_box
        lxi     h, span.box
        call    meets
        pop     h
        rnc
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

; In:       HL = a Figure in use
; Out:      DE = x, BC = y from the end of the span's row, HL = the address of its facing
;           `draw_figure.sprite` = its sprite; Z for a slab
; Reads:    figures, span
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
        lda     span.row_end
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
; Reads:    window, figures, span, selection, pen
; Writes:   pen
; Clobbers: all
draw_figure:
        xchg
        lxi     h, Figure.depth
        dad     d
        mov     a, m
        cpi     0
.depth  equ     $ - 1
        rnz
        xchg
        call    load_figure
        push    psw
        mov     a, m
        sta     .facing
        lda     span.first           ; x now counts from the span's left.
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
; Reads:    window, span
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
        lhld    span.first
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
