; Copying instead of drawing, on entering a room. A cell that looks like the one on its left is
; copied from there. So is a solid cell, in which no neighbour shows, from the last one like it.

; Makes sure that the next solid cell is drawn.
;
; Clobbers: A
        section background.runs
forget_solid_cell:
        mvi     a, low(ID) + ROW_END
        sta     draw_run.solid_cell
        ret

; Draws the chosen cell, and all those after it that look the same. The last becomes the chosen one.
;
; In:       HL = the chosen cell
; Clobbers: all
draw_run:
        mvi     a, OPEN_BANDS
        call    kind_entry
        mov     b, a
        lda     cell_bands
        ana     b
        jz      .solid

        xra     a
        sta     highest_piece
        call    .draw
        push    h
        mvi     c, 0
.open:  push    h                       ; The next cell must have the same neighbours too.
        inr     h
        call    repeats
        pop     h
        cz      repeats
        cz      extend_run
        jz      .open
        lda     highest_piece           ; Above the highest piece the screen is clear already.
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
        jc      .copy
        mov     a, m
        jmp     .copy

.solid: lxi     d, ID
.solid_cell equ $ - 2
        call    looks_like
        mvi     c, 1
        jz      .count
        shld    .solid_cell
        call    .draw
        mvi     c, 0
.count: call    extend_run
        jz      .count
        lhld    .solid_cell
        push    h
        lda     top_line

.copy:  mov     b, a                    ; C copies of B lines of the cell on the stack.
        pop     h
        inr     c
        dcr     c
        rz
        call    origin_of
        push    h
        call    screen_origin
        pop     d
        xchg
        mov     a, b
        jmp     copy_cell

.draw:  call    draw_in_place
        lhld    cell
        ret

; Chooses the next cell, if it has the kind and frame of the chosen one.
;
; In:       HL = the chosen cell, C = a count
; Out:      Z if it has; then HL = that cell, and C is one more
; Clobbers: A, DE
extend_run:
        inr     l
        call    repeats
        rnz
        shld    cell
        inr     c
        xra     a
        ret

; In:       HL = a cell in ID; for looks_like, DE = another
; Out:      Z if it has the kind and frame of the cell on its left, or of that other
; Clobbers: A, DE
repeats:
        mov     d, h
        mov     e, l
        dcr     e
looks_like:
        ldax    d
        cmp     m
        rnz
        push    h
        switch  TO_FRAME
        xchg
        switch  TO_FRAME
        ldax    d
        cmp     m
        pop     h
        ret
