; What both renderers of figures do with spans: find them in a box, and copy them. The sides of a
; box count pairs of bytes in the small one and bytes in the full one, so most of it is macros.

; Sets D and E to the top and bottom of the cell HL in ID. Clobbers A, HL and flags.
lines_of_cell macro
        mov     a, h
        sui     high(ID) - (ROW_ENDS - 1)
        mov     e, a
        mvi     d, 0
        lhld    tiles.lines
        dad     d
        mov     d, m
        inx     h
        mov     e, m
        endm

; Does select_cell for the cell HL and the bands B, and leaves the box of those lines in BC and DE.
select_box macro
        call    select_cell
        call    box_of_cell
        lxi     h, top_line
        mov     a, e
        sub     m
        mov     d, a
        lda     line_count
        add     d
        mov     e, a
        endm

; Calls draw_span for each span of the box in BC and DE, and returns. The macro `fit` limits a span's
; width. The place in the box is kept in operands, as pieces need the stack.
each_span macro fit
        mov     a, b
        sta     .left
        mov     a, c
        sta     .right
        mov     a, e
        sta     .bottom
.span:  mov     a, d                    ; B and D = the corner of the next span.
        mvi     e, 0
.bottom equ     $ - 1
        cmp     e
        rnc
        push    b
        lhld    tiles.lines
        lxi     b, ROW_ENDS - 1
        dad     b
        pop     b
        mvi     c, high(ID) - 1
.row:   inr     c
        mov     a, c
        cpi     high(ID) + 1 + ROOM_ROWS
        rz
        inx     h
        mov     a, d
        cmp     m
        jnc     .row
        mov     a, c
        sta     span.first + 1
        mov     a, m
        sta     span.row_end
        cmp     e
        jnc     .has_bottom
        mov     e, a
.has_bottom:
        mvi     c, 0
.right  equ     $ - 1
        fit
        call    draw_span
        lxi     h, span.box
        call    load_box
        mov     b, c
        lda     .right
        cmp     c
        jnz     .span
        mvi     b, 0
.left   equ     $ - 1
        mov     d, e
        jmp     .span
        endm

; Sets `lowest_band` for a span that ends A lines above the end of its row. Clobbers A, E, HL and flags.
find_lowest_band macro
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
        endm

; Copies a rectangle out of the hidden columns, reading it through SP.
;
; In:       HL = its top left byte, DE = where that goes
;           B = its width, at most HIDDEN_COLUMNS; C = its height
; Reads:    figures, if they lie on the line after the last, whose first pair is fetched in vain
; Clobbers: all
        section figures.copy_lines
copy_lines:
        xra     a
        add     b
        rar
        jnc     .has_pairs
        dcx     h                       ; An odd line starts in the middle of a pair.
.has_pairs:
        adc     b                       ; Five bytes of code copy a pair.
        add     b
        cma
        adi     low(.copied + 3)
        sta     .width
        mvi     a, high(.copied + 3)
        aci     0FFh
        sta     .width + 1
        push    h
        mov     a, e                    ; From a line to its copy,
        sub     l
        mov     e, a
        mov     a, d
        sbb     h
        mov     d, a
        mvi     a, LINE_STRIDE + 1      ; and from the last byte there to the next line.
        sub     b
        sub     e
        mov     l, a
        sbb     a
        sub     d
        mov     h, a
        shld    .to_source
        lxi     h, 2
        dad     sp
        shld    stack_pointer
        pop     h
        mov     a, c
        inr     a
        jmp     .start
        rept    HIDDEN_COLUMNS / 2, pair
        mov     m, c
        inr     l
        mov     m, b
        if      pair < HIDDEN_COLUMNS / 2 - 1
        inr     l
        pop     b
        endif
        endm
.copied:
        lxi     sp, 0
.to_source equ  $ - 2
        dad     sp
.start: sphl
        dad     d
        pop     b
        dcr     a
        jnz     0
.width  equ     $ - 2
        jmp     restore_stack
