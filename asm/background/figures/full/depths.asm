; The figures of a span, from the back to the front.

DEPTH_BITS      equ     BEHIND_FLOORS

; Draws the figures of the span into the buffer. From the deepest of them on, each depth is followed
; by what covers it.
;
; Reads:    window, figures, cell_cache, span, selection, pen
; Writes:   figures, cell_cache, span, selection, pen
; Clobbers: all
        section figures.depths
draw_figures:
        xra     a
        sta     span.depth
        lxi     h, .deepen
        call    each_figure
.depth: lxi     h, draw_figure
        call    each_figure
        lda     span.depth
        ora     a
        rz
        lxi     h, cover_cell
        call    each_cell
        lxi     h, span.depth
        mov     a, m
        rar
        ani     DEPTH_BITS
        mov     m, a
        jmp     .depth
.deepen:
        call    depth_of
        lxi     h, span.depth
        ora     m
        mov     m, a
        ret

; In:       HL = a slot
; Out:      A = the depth of its figure
; Reads:    figures
; Clobbers: DE, HL, flags
depth_of:
        lxi     d, Figure.look
        dad     d
        mov     a, m
        ani     DEPTH_BITS
        ret

; Draws what the span holds of a figure, if it is at `span.depth`.
;
; In:       HL = its slot
; Reads:    window, figures, span, selection, pen
; Writes:   figures, cell_cache, span, selection, pen
; Clobbers: all
draw_figure:
        push    h
        call    depth_of
        lxi     h, span.depth
        cmp     m
        pop     h
        rnz
        push    h
        call    load_box
        assert  Figure.look == Box.size && FIGURE_SLAB == 80h
        mov     a, m
        ora     a
        xthl
        jm      .slab
        lxi     h, span.box
        call    intersect
        mov     a, d
        sta     draw_part.top
        push    d
        mov     a, b
        call    pixel_of_column
        sta     draw_part.left
        mov     a, c
        call    pixel_of_column
        sta     draw_part.right
        pop     d
        call    buffer_corner
        call    sprite_clip
        pop     h
        lxi     d, draw_part
        jmp     each_part
.slab:  pop     d
        jmp     draw_slab

; Draws a figure's picture or sword, unless it lies beside the rectangle that draw_figure has set.
;
; In:       as from each_part
; Reads:    figures
; Clobbers: all
draw_part:
        shld    .picture
        mov     a, c
        sui     0
.top    equ     $ - 1
        mov     c, a
        jnc     .has_y
        dcr     b
.has_y: push    b
        push    d
        call    part_across
        call    clamp_to_room
        pop     d
        pop     b
        mov     a, h
        cpi     0
.right  equ     $ - 1
        rnc
        mvi     a, 0
.left   equ     $ - 1
        cmp     l
        rnc
        mov     l, a
        mov     a, e
        sub     l
        mov     e, a
        jnc     .has_x
        dcr     d
.has_x: lxi     h, 0
.picture equ    $ - 2
        lda     figure.parts_look
        ani     FIGURE_FLIPPED | FIGURE_SHADOW
        assert  FIGURE_FLIPPED == SPRITE_FACING && FIGURE_SHADOW == SPRITE_SHADOW
        jmp     sprite_draw
