; Copying a span: from the cache to the buffer, and from there to the screen.

; Copies the span from the cache to the buffer, with one copy from each bank that it touches.
;
; Reads:    figures, cell_cache, span
; Clobbers: all
        section figures.copies
restore_span:
        lhld    span.first
        call    find_cell
        call    cached_origin
        mov     a, h
        sui     high(BUFFER_ORIGIN)
        lxi     h, span.box
        call    load_box
        mov     l, a                    ; The pages from the buffer to the bank.
.bank:  push    h
        push    d
        push    b
        mov     a, b
        ori     HIDDEN_COLUMNS - 1
        inr     a
        cmp     c
        jnc     .has_right
        mov     c, a
.has_right:
        push    h
        call    buffer_corner
        xchg
        pop     h
        mov     a, l
        add     d
        mov     h, a
        lda     span.first_column
        add     e
        xra     e
        ani     HIDDEN_COLUMNS - 1
        xra     e
        mov     l, a
        call    copy_lines
        pop     b
        pop     d
        pop     h
        xra     a                       ; The other bank is as far away on the other side.
        sub     l
        mov     l, a
        mov     a, b
        ori     HIDDEN_COLUMNS - 1
        inr     a
        mov     b, a
        cmp     c
        jc      .bank
        ret

; In:       BC, DE = a box within the span
; Out:      HL = its top left byte in the buffer, B = its width, C = its height
; Reads:    span
; Clobbers: A, DE, flags
buffer_corner:
        lhld    span.first_column
        assert  span.row_end == span.first_column + 1
        mov     a, b
        sub     l
        adi     low(BUFFER_ORIGIN)
        mov     l, a
        mov     a, c
        sub     b
        mov     b, a
        mov     a, e
        sub     d
        mov     c, a
        mov     a, h
        sub     d
        mvi     h, high(BUFFER_ORIGIN)
        jmp     go_up

; Copies the span from the buffer to the screen.
;
; Reads:    figures, span
; Clobbers: all
show_span:
        call_hook
        lxi     h, span.box
        call    load_box
        call    buffer_corner
        push    h
        lda     is_upside_down
        ora     a
        lda     span.box + Box.top
        cnz     turn_span_over
        lhld    span.box + Box.left
        call    screen_corner
        xchg
        pop     h
        jmp     copy_lines

; In:       A = a line of the room, L = a byte column
; Out:      HL = that byte on the screen
; Clobbers: A, flags
screen_corner:
        adi     BACKGROUND_TOP
        rrc
        rrc
        mov     h, a
        ani     low(-LINE_STRIDE)
        add     l
        adi     BACKGROUND_LEFT
        mov     l, a
        mov     a, h
        ori     high(SCREEN)
        mov     h, a
        ret

; Reverses the order of the span's lines in the buffer.
;
; In:       HL = its top left byte there, B = its width, C = its height
; Out:      A = the line of the room at which it starts when upside down
; Reads:    span
; Clobbers: DE, HL, flags
turn_span_over:
        push    b
        push    h
        lxi     d, LINE_STRIDE
.down:  dad     d
        dcr     c
        jnz     .down
        pop     d
        jmp     .next_lines
.lines: push    b
        push    d
        push    h
.byte:  ldax    d
        mov     c, m
        mov     m, a
        mov     a, c
        stax    d
        inr     e
        inr     l
        dcr     b
        jnz     .byte
        pop     d
        pop     h
        lxi     b, LINE_STRIDE
        dad     b
        xchg
        pop     b
.next_lines:                            ; DE goes down and HL up, until they meet.
        mov     a, l
        sui     LINE_STRIDE
        mov     l, a
        jnc     .compare
        dcr     h
.compare:
        mov     a, e
        sub     l
        mov     a, d
        sbb     h
        jc      .lines
        call_hook
        pop     b
        lhld    tiles.lines
        lxi     d, ROW_ENDS + ROOM_ROWS
        dad     d
        lda     span.box + Box.bottom
        cma
        inr     a
        add     m
        ret
