; Clearing, filling and copying. A rectangle is the address of its top left byte, a width of 1..64
; bytes in B and a height in C, where 0 means 256. Nothing here clips.
        once
        include "hw/pmd85.inc"

; Loads a register pair with the address of a fixed place.
screen_at macro pair, column, line
        assert  (column) >= 0 && (column) < LINE_STRIDE, "a column is 0 to 63; it counts bytes, not pixels"
        assert  (line) >= 0 && (line) < SCREEN_HEIGHT, "a line is 0 to 255"
        lxi     pair, SCREEN + LINE_STRIDE * (line) + (column)
        endm

; Loads BC with the size of a rectangle.
screen_size macro columns, lines
        assert  (columns) >= 1 && (columns) <= LINE_STRIDE, "a width is 1 to 64; it counts bytes, not pixels"
        assert  (lines) >= 0 && (lines) <= SCREEN_HEIGHT, "a height is at most 256"
        lxi     b, 256 * (columns) + low(lines)
        endm

        section lib.screen.address

; In:       B = column, C = line
; Out:      HL = the address of that byte
; Clobbers: A, flags
; Clocks:   70
screen_address:
        mov     a, c
        rrc
        rrc
        mov     l, a
        ori     high(SCREEN)
        mov     h, a
        mov     a, l
        ani     low(-LINE_STRIDE)
        ora     b
        mov     l, a
        ret

        section lib.screen.clear

; Makes the screen black. The hidden columns stay as they are. Interrupts must be off.
;
; Clobbers: A, BC, DE, HL, flags
; Clocks:   80,996
screen_clear:
        lxi     h, 0
        mov     d, h
        mov     e, l
        dad     sp
        shld    .stack + 1
        lxi     h, SCREEN + SCREEN_COLUMNS
        lxi     b, LINE_STRIDE
.line:  sphl
        rept    SCREEN_COLUMNS / 2
        push    d
        endm
        dad     b
        jnc     .line                   ; The screen ends where memory does.
.stack: lxi     sp, 0
        ret

        section lib.screen.fill

; Fills a rectangle with one byte.
;
; In:       HL, B, C = the rectangle
;           A = six pixels and their attribute
; Out:      HL = the address just below the rectangle
; Clobbers: C, DE, flags
screen_fill:
        mov     e, l
        mov     d, b
.byte:  mov     m, a
        inr     l
        dcr     d
        jnz     .byte
        mov     l, e
        mvi     e, LINE_STRIDE
        dad     d
        dcr     c
        jnz     screen_fill
        ret

        section lib.screen.save, reads_screen

; Copies a rectangle to memory, line after line, as screen_copy takes it.
;
; In:       DE, B, C = the rectangle
;           HL = room for B * C bytes
; Clobbers: A, BC, DE, HL, flags
screen_save:
        mvi     a, LINE_STRIDE
        sub     b
        sta     screen_transfer.source_gap + 1
        xra     a
        jmp     screen_transfer

        section lib.screen.move, reads_screen

; Copies one rectangle to another, from the top down. Either may lie in the hidden columns.
;
; In:       HL, B, C = the destination
;           DE = the top left byte of the source
; Clobbers: A, BC, DE, HL, flags
screen_move:
        mvi     a, LINE_STRIDE
        sub     b
        sta     screen_transfer.source_gap + 1
        jmp     screen_transfer

        section lib.screen.copy

; Copies a bitmap to a rectangle.
;
; In:       HL, B, C = the rectangle
;           DE = B * C bytes, line after line
; Clobbers: A, BC, DE, HL, flags
screen_copy:
        xra     a
        sta     screen_transfer.source_gap + 1
        mvi     a, LINE_STRIDE
        sub     b
                                        ; Falls through.
        section lib.screen.transfer

; Copies C lines of B bytes from DE to HL, and skips A bytes of the destination after each.
screen_transfer:
        sta     .gap + 1
        push    h
        xra     a
        sub     b
        ani     3                       ; The first round of four leaves out this many.
        mov     l, a
        add     b
        rrc
        rrc
        mov     b, a
        mvi     h, 0
        dad     h
        dad     h
        push    d
        lxi     d, .round
        dad     d
        shld    .enter + 1
        pop     d
        pop     h
.line:  push    b
.enter: jmp     0
.round: rept    4
        ldax    d
        mov     m, a
        inx     d
        inx     h
        endm
        dcr     b
        jnz     .round
.gap:   mvi     c, 0
        dad     b
        xchg
.source_gap:
        mvi     c, 0
        dad     b
        xchg
        pop     b
        dcr     c
        jnz     .line
        ret
