; Copying instead of drawing, on entering a room. A cell that looks like one that has been drawn is
; copied from there, and so are all cells after it that look the same, in one go.

; The cells drawn so far are listed in a part of the buffer that a single cell does not use, one in
; each page. The first is a stop for the search.
DRAWN           equ     buffer + 2 * CELL_BYTES
DRAWN_PAGES     equ     BUFFER_LINES / 4

        struct  Drawn
key:    ds      1                       ; The same for cells that look alike, and seldom otherwise.
top:    ds      1                       ; Its `highest_piece`.
cell:   ds      2
        endstruct

; Draws or copies the chosen cell, and all those after it that look the same. The last of them
; becomes the chosen one.
;
; In:       HL = the chosen cell
; Reads:    window, selection, cleared_to, drawn_end
; Writes:   cell, pen, entering
; Clobbers: all
        section background.copies
draw_run:
        call    open_bands_of
        sta     open_bands
        mov     c, m
        jz      .keyed
        rar
        sbb     a                       ; With no floor, the tile below and to the left counts too.
        dcr     l
        inr     h
        ana     m
        dcr     h
        rlc
        rlc
        xra     m
        xchg
        lxi     h, TO_FRAME
        dad     d
        rlc
        rlc
        xra     m
        xchg
        rlc
        xra     c
        mov     c, a
        inr     l
        mov     a, l
        cpi     0
.cleared_to equ $ - 1
        cnc     clear_ahead
.keyed: mov     a, c
        xchg
        sta     DRAWN
        lxi     h, DRAWN
.drawn_end equ  $ - 1
.search:
        mov     a, c
.next:  dcr     h
        cmp     m
        jnz     .next
        mov     a, h
        cpi     high(DRAWN)
        jz      .new
        push    h
        call    drawn_cell
        call    looks_alike
        pop     h
        jnz     .search
        mvi     c, 1
        jmp     .run

.new:   lxi     h, drawn_end
        mov     a, m
        cpi     low(high(DRAWN) + DRAWN_PAGES - 1)
        jz      .full                   ; Then the last page serves each cell in turn.
        inr     m
.full:  mov     h, a
        mvi     l, low(DRAWN)
        push    h
        mov     m, c
        inx     h
        inx     h
        mov     m, e
        inx     h
        mov     m, d
        call    draw_in_place
        lda     highest_piece
        pop     h
        inx     h
        mov     m, a
        dcx     h
        mvi     c, 0

.run:   push    h                       ; C = the copies to make of the entry at HL.
        lhld    cell
        mov     d, h
        mov     e, l
.extend:
        inr     l
        inr     c
        call    looks_alike
        jz      .extend
        dcr     l
        shld    cell
        pop     h
        dcr     c
        rz
        call    drawn_cell
        call    origin_of
        push    h
        call    screen_origin
        push    h
        mov     a, b                    ; Above its highest piece the screen is clear already.
        rlc
        rlc
        rlc
        ani     7
        assert  DISTANCE_BITS == 13
        mov     e, a
        mvi     d, 0
        lhld    tiles.lines
        dad     d
        inx     h
        lda     top_line
        cmp     m
        jc      .measured
        mov     a, m
.measured:
        mov     b, a
        pop     d
        pop     h
        jmp     copy_cell

; Clears a cell and all after it up to the next solid one, which will be copied over whatever is
; there. The strip is never drawn in place, so it needs no clearing.
;
; In:       HL = the chosen cell
; Reads:    window, cell_bands, top_line
; Writes:   cleared_to
; Clobbers: A, B, DE, flags
clear_ahead:
        mov     a, h
        cpi     high(ID)
        rz
        push    h
        push    b
        lxi     b, clear_lines.none
.cell:  dcx     b
        dcx     b
        inr     l
        mov     a, l
        cpi     low(ID) + ROW_END
        cnz     open_bands_of
        jnz     .cell
        mov     a, l
        sta     cleared_to
        call    origin_of
        call    go_to_top
        lda     top_line
        mov     d, b
        mov     e, c
        call    clear_lines
        pop     b
        pop     h
        ret

; In:       HL = a cell in ID
; Out:      A = those of the chosen bands in which its neighbours show; Z if it is solid
; Reads:    window, cell_bands
; Clobbers: DE
open_bands_of:
        mvi     a, OPEN_BANDS
        call    kind_entry
        mov     e, a
        lda     cell_bands
        ana     e
        ret

; In:       HL = an entry of DRAWN
; Out:      HL = its cell, B = its top
; Clobbers: A
drawn_cell:
        inx     h
        mov     b, m
        inx     h
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        ret

; In:       HL, DE = cells in ID, one of which has `open_bands`
; Out:      Z if they are sure to look alike
; Reads:    window, open_bands
; Clobbers: A
looks_alike:
        call    same_tile
        rnz
        ori     0
.open_bands equ $ - 1
        rz
        push    h
        push    d
        dcr     l
        dcr     e
        call    same_tile
        jnz     .done
        inr     h
        inr     d
        call    same_tile
        jz      .done
        lda     open_bands              ; A floor hides the C of most kinds.
        ani     EDGE_BAND
        push    d
        cz      .c_shows
        pop     h
        cz      .c_shows
.done:  pop     d
        pop     h
        ret
.c_shows:
        assert  NOT_IN_GROUPS == 0
        call    kind_entry
        ani     HIDDEN_BY_FLOORS
        ret

; In:       HL, DE = cells in ID
; Out:      Z and A = 0 if they have the same kind and frame
; Reads:    window
; Clobbers: A
same_tile:
        ldax    d
        sub     m
        rnz
        push    h
        switch  TO_FRAME
        mov     a, m
        lxi     h, TO_FRAME
        dad     d
        sub     m
        pop     h
        ret
