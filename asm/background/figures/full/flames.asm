; Tiles that the background draws straight on the screen, such as flames, while figures are about.

; Stands in for kind_entry in draw_direct. Away from figures it lets that go ahead. Near one, it draws
; the new frame in the cache instead, and returns with carry to the caller of draw_direct.
;
; In:       HL = a cell in ID, B = 0; the Motion of the tile on its left is on the stack
; Out:      A = IN_THE_WAY if the frame must be drawn as any other change is, else 0
; Reads:    window, figures, stale_boxes, cell_cache, highest_piece
; Writes:   stale_boxes, cell_cache, selection, pen
; Clobbers: DE, flags
        section figures.flames
figure_in_the_way:
        mvi     a, OPEN_BANDS
        call    kind_entry
        ani     IN_THE_WAY
        rnz
        push    b
        shld    cell
        call    box_of_cell
        call    needs_span
        lhld    cell
        jc      .near
        call    forget_cell
        pop     b
        xra     a
        ret

.near:  call    find_cell
        mov     e, c
        pop     b
        mvi     a, IN_THE_WAY
        rnz
        mov     c, e
        pop     d
        call    cached_origin
        shld    origin
        xra     a
        sta     lowest_band
        cma
        sta     top_line
        pop     h
        mov     c, m
        assert  Motion.direct == 0
        dcx     h
        mov     a, m
        push    psw                     ; The bands that any of its frames changes.
        lhld    cell
        dcr     l
        xchg
        lhld    tiles.b
        dad     b
        ldax    d
        mov     c, a
        dad     b
        call    run_script_for
        pop     b
        call    show_cached_bands
        stc
        ret

; Shows bands of the chosen cell that are new in the cache. The lines above all figures are copied at
; once if the cache has their final picture, as a flame seldom has more than its foot behind a head.
;
; In:       B = the bands; `origin` is that in the cache
; Reads:    window, figures, stale_boxes, cell, origin
; Writes:   stale_boxes, selection
; Clobbers: all
show_cached_bands:
        lhld    cell
        call    has_front
        lxi     d, TO_XCHG
        xchg
        dad     d
        ora     m                       ; More changes are to come in the cell.
        lxi     h, is_upside_down
        ora     m
        push    psw
        xchg
        call    box_of_bands
        pop     psw
        jnz     add_stale_box
        push    d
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

.split: mov     a, e
        sub     d
        mov     d, e
        pop     h
        mov     e, l
        push    psw
        mov     a, d
        cmp     e
        cc      add_stale_box
        call    screen_origin
        xchg
        lhld    origin
        pop     b
        mvi     c, 1
        lda     top_line
        jmp     copy_cell
