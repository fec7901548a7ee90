; Redrawing a box with the figures in it. The box is cut into stretches: as many cells of one row
; as the buffer holds. All cells of a stretch get their back planes, then the figures are drawn
; across them, then FRONT, and then just the box goes to the screen.

STRETCH_CELLS   equ     HIDDEN_COLUMNS / CELL_BYTES
STRETCH_PAIRS   equ     STRETCH_CELLS * CELL_PAIRS

        section figures.stretch_variables
stretch:
.box:           ds      Box.size
.first:         ds      2               ; Its first cell in ID.
.count:         ds      1
.row_end:       ds      1
.corner:        ds      2               ; Its top left byte in the buffer.
.size:          ds      2               ; Pairs, then lines.
.groups:        ds      STRETCH_CELLS   ; `not_in_groups` of each cell.

; In:       BC, DE = a box
; Clobbers: all
        section figures.stretch
draw_box:
        lhld    tiles.lines
        push    d
        lxi     d, ROW_ENDS
        dad     d
        pop     d
        mvi     a, high(ID)
.row:   sta     stretch.first + 1
        mov     a, d
        cmp     e
        rnc
        cmp     m
        jnc     .next_row
        push    b
        push    d
        push    h
        mov     a, m
        sta     stretch.row_end
        cmp     e
        jnc     .stretch
        mov     e, a
.stretch:
        mov     a, b
        cmp     c
        jnc     .row_done
        push    b
        push    d
        ani     low(-CELL_PAIRS)
        adi     STRETCH_PAIRS
        push    psw
        cmp     c
        jnc     .fits
        mov     c, a
.fits:  call    draw_stretch
        pop     psw
        pop     d
        pop     b
        mov     b, a
        jmp     .stretch
.row_done:
        pop     h
        pop     d
        pop     b
        mov     d, m
.next_row:
        inx     h
        lda     stretch.first + 1
        inr     a
        cpi     high(ID) + 1 + ROOM_ROWS
        jnz     .row
        ret

; In:       BC, DE = a box within one stretch, whose row is noted in `stretch`
; Clobbers: all
draw_stretch:
        lxi     h, stretch.box
        call    store_box
        mov     a, b
        ora     a
        rar
        mov     l, a
        adi     low(ID) + 1
        sta     stretch.first
        mov     a, c
        adi     1
        rar
        sub     l
        sta     stretch.count
        assert  CELL_PAIRS == 2
        mov     a, c
        sub     b
        mov     l, a
        mov     a, e
        sub     d
        mov     h, a
        shld    stretch.size

        mvi     a, ALL_BANDS
        sta     cell_bands
        lda     stretch.row_end
        sub     d
        sta     top_line
        add     d
        sub     e
        lhld    tiles.lines
        mvi     e, -1
.band:  inr     e
        inx     h
        cmp     m
        jnc     .band
        mov     a, e
        rrc
        rrc
        rrc
        assert  TOP_BAND_STEP == 20h
        sta     lowest_band

        mov     a, b
        ani     CELL_PAIRS - 1
        add     a
        adi     low(BUFFER_ORIGIN)
        mov     l, a
        mvi     h, high(BUFFER_ORIGIN)
        lda     top_line
        call    go_up
        shld    stretch.corner
        call    clear_stretch
        lxi     h, .behind
        call    each_cell
        if      DRAW_FOR_SPEED
        mvi     a, 1                    ; With figures about, no cell counts as blank.
        sta     highest_piece
        endif
        call    draw_figures
        lxi     h, .front
        call    each_cell
        jmp     show_stretch

.behind:
        push    d
        lhld    origin
        call    draw_behind
        pop     d
        lda     not_in_groups
        stax    d
.hook:  call_hook
        ret
.front: call    draw_front
        jmp     .hook

; Calls a routine for each cell of the stretch, with `cell`, `origin` and `not_in_groups` set,
; HL = the cell in ID, and DE = where its `not_in_groups` is kept.
;
; In:       HL = the routine, which may clobber all
; Clobbers: all
each_cell:
        shld    .routine
        lxi     h, BUFFER_ORIGIN
        shld    origin
        lxi     d, stretch.groups
        lhld    stretch.first
        lda     stretch.count
.cell:  push    psw
        push    d
        push    h
        shld    cell
        ldax    d
        sta     not_in_groups
        call    0
.routine equ    $ - 2
        lda     origin
        adi     CELL_BYTES
        sta     origin
        pop     h
        inr     l
        pop     d
        inx     d
        pop     psw
        dcr     a
        jnz     .cell
        ret

; In:       HL = `stretch.corner`
; Clobbers: all
clear_stretch:
        lda     stretch.size
        mov     c, a
        mvi     b, 0
        dad     b
        dad     b
        lda     stretch.size + 1
        push    h
        lxi     h, clear_lines.none
        call    step_back
        xchg
        pop     h
        jmp     clear_lines

; Copies the stretch's box from the buffer to the screen.
;
; Clobbers: all
show_stretch:
        lhld    stretch.size
        mov     b, h
        mov     c, l
        lda     stretch.box + Box.left
        add     a
        adi     BACKGROUND_LEFT
        mov     l, a
        mvi     h, 0
        lda     stretch.box + Box.top
        cma
        sui     BACKGROUND_TOP - 1
        call    go_up
        xchg
        lhld    stretch.corner
        push    h
        mov     a, e                    ; From a line of the buffer to its place on the screen,
        sub     l
        mov     e, a
        mov     a, d
        sbb     h
        mov     d, a
        mvi     a, LINE_STRIDE + 1      ; and from the last byte there to the buffer's next line.
        sub     c
        sub     c
        sub     e
        mov     l, a
        sbb     a
        sub     d
        mov     h, a
        shld    .to_source
        mov     a, c
        add     a
        add     a
        add     c
        mov     c, a
        lxi     h, .copied + 1
        call    step_back
        shld    .width
        lxi     h, 2
        dad     sp
        shld    stack_pointer
        pop     h
        mov     a, b
        inr     a
        jmp     .start
.pairs: rept    STRETCH_PAIRS, pair
        pop     b
        mov     m, c
        inr     l
        mov     m, b
        if      pair < STRETCH_PAIRS - 1
        inr     l
        endif
        endm
.copied:
        lxi     sp, 0
.to_source equ  $ - 2
        dad     sp
.start: sphl
        dad     d
        dcr     a
        jnz     0
.width  equ     $ - 2
        jmp     restore_stack
        assert  .copied + 1 - .pairs == STRETCH_PAIRS * 5

; Out:      HL = HL - C
; Clobbers: flags
step_back:
        push    psw
        mov     a, l
        sub     c
        mov     l, a
        jnc     .done
        dcr     h
.done:  pop     psw
        ret
