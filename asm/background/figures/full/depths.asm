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
        lxi     h, ROOM_BYTES           ; No column yet.
        shld    span.covered
        xra     a
        sta     span.depth
        call    is_any_figure_deep
        lxi     h, .deepen
        cnz     each_figure
.depth: lxi     h, draw_figure
        call    each_figure
        lda     span.depth
        ora     a
        rz
        call    cover_span
        lxi     h, span.depth
        mov     a, m
        rar
        ani     DEPTH_BITS
        mov     m, a
        jmp     .depth
.deepen:
        lxi     d, Figure.look
        dad     d
        mov     a, m
        ani     DEPTH_BITS
        lxi     h, span.depth
        ora     m
        mov     m, a
        ret

; Out:      Z if no slot has a depth, which is quicker to find than that none in the span has
; Reads:    figures
; Clobbers: A, B, DE, HL
is_any_figure_deep:
        lxi     h, figures + Figure.look
        lxi     d, LINE_STRIDE
        lda     slot_count
        mov     b, a
        xra     a
        inr     b
        jmp     .next
.slot:  ora     m
        dad     d
.next:  dcr     b
        jnz     .slot
        ani     DEPTH_BITS
        ret

; Draws what the span holds of a figure, if it is at `span.depth`.
;
; In:       HL = its slot
; Reads:    window, figures, span, selection, pen
; Writes:   figures, cell_cache, span, selection, pen
; Clobbers: all
draw_figure:
        call    load_box
        assert  Figure.look == Box.size && FIGURE_SLAB == 80h
        lda     span.depth
        xra     m
        ani     DEPTH_BITS
        rnz
        push    h
        lxi     h, span.covered
        mov     a, b
        cmp     m
        jnc     .has_left
        mov     m, a
.has_left:
        inx     h
        mov     a, c
        cmp     m
        jc      .has_right
        mov     m, a
.has_right:
        pop     h
        mov     a, m
        ora     a
        jm      draw_slab
        push    h
        ani     FIGURE_FLIPPED | FIGURE_SHADOW
        assert  FIGURE_FLIPPED == SPRITE_FACING && FIGURE_SHADOW == SPRITE_SHADOW
        sta     draw_figure_part.look
        lxi     h, span.box
        call    intersect
        push    d
        push    b
        call    buffer_corner
        call    sprite_clip
        mov     a, b
        call    pixel_of_column
        sta     draw_figure_part.clip_width
        pop     psw
        call    pixel_of_column
        pop     b
        pop     h
        mov     c, a                    ; The place now counts from the clip's corner, at C and B.
        inx     h
        mov     a, m
        ani     low(~1)
        sub     c
        mov     e, a
        inx     h
        mov     a, m
        sbi     0
        mov     d, a
        inx     h
        mov     a, m
        sub     b
        mov     c, a
        inx     h
        mov     a, m
        sbi     0
        mov     b, a
        inx     h
        inx     h
        push    h
        push    b
        push    d
        call    draw_figure_part
        pop     b
        pop     d
        pop     h
        ; Falls through.

; In:       HL = the high byte of a Figure's picture, BC = its x, DE = its y
; Reads:    figures
; Clobbers: all
draw_figure_sword:
        inx     h
        mov     a, m
        inx     h
        ora     m
        rz
        push    h
        inx     h
        inx     h
        mov     a, m
        call    add_signed_byte
        push    d
        mov     d, b
        mov     e, c
        dcx     h
        mov     a, m
        ani     low(~1)
        mov     c, a
        lda     draw_figure_part.look
        rar
        mov     a, c
        jnc     .has_offset
        cma
        inr     a
.has_offset:
        call    add_signed_byte
        pop     b
        pop     h
        ; Falls through.

; Draws a picture or a sword, unless it lies beside the clip.
;
; In:       HL = the high byte of its address, DE = x, BC = y
; Reads:    figures
; Clobbers: all
draw_figure_part:
        mov     a, m
        dcx     h
        mov     l, m
        mov     h, a
        push    b
        mov     c, m
        inx     h
        mov     b, m                    ; Its left side and its width.
        dcx     h
        lda     .look
        rar
        mov     a, e
        jc      .mirrored
        add     c
        add     b
        add     c
.mirrored:
        sub     c
        dcr     a
        mov     c, a                    ; Its last pixel. A wrap of the byte only costs time.
        mov     a, b
        adi     0
.clip_width equ $ - 1
        jc      .shows
        dcr     a
        dcr     a
        cmp     c
        jc      .beside
.shows: pop     b
        mvi     a, 0
.look   equ     $ - 1
        jmp     sprite_draw
.beside:
        pop     b
        ret

; In:       DE = a number, A = a signed byte
; Out:      DE = their sum
; Clobbers: A, flags
add_signed_byte:
        ora     a
        jp      .add
        dcr     d
.add:   add     e
        mov     e, a
        rnc
        inr     d
        ret
