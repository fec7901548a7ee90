; Clearing, copying and filling whole cells' lines, with SP as the pointer: PUSH writes a byte in 6 clocks.

LINES_PER_PAGE  equ     256 / LINE_STRIDE
DCR_H           equ     25h

MOST_COPIES     equ     DRAW_FOR_SPEED ? ROOM_COLUMNS : 1
MOST_CLEARED    equ     DRAW_FOR_SPEED ? ROOM_COLUMNS * CELL_BYTES : HIDDEN_COLUMNS

; In:       HL = just right of the top line, A = lines
;           DE = .none, less one for each pair of bytes to clear
; Clobbers: all
        section background.lines
clear_lines:
        xchg
        shld    .width
        lxi     h, 0
        mov     b, h
        mov     c, l
        dad     sp
        shld    stack_pointer
        xchg
        lxi     d, LINE_STRIDE
        inr     a
        jmp     .start
        rept    MOST_CLEARED / 2
        push    b
        endm
.none:  dad     d
.start: sphl
        dcr     a
        jnz     0
.width  equ     $ - 2
restore_stack:
        lxi     sp, 0
.pointer equ    $ - 2
        ret

; Copies lines of a cell to cells that stand side by side.
;
; In:       HL = the cell's origin, DE = that of the last copy
;           A = the line above those to copy, B = how many lines, C = how many copies, 1..MOST_COPIES
; Clobbers: all
copy_cell:
        push    psw
        mov     a, e
        sub     l
        mov     e, a
        mov     a, d
        sbb     h
        mov     d, a
        pop     psw
        push    d
        call    go_up
        xthl
        shld    .to_target
        mov     a, c
        add     a
        mov     c, a
        add     a
        adi     LINE_STRIDE - CELL_BYTES
.line_step equ  $ - 1
        sub     l
        mov     l, a
        sbb     a
        sub     h
        mov     h, a
        shld    .to_source
        mvi     a, low(.written)
        sub     c
        mov     l, a
        mvi     a, high(.written)
        sbi     0
        mov     h, a
        shld    .copies
        lxi     h, 2
        dad     sp
        shld    stack_pointer
        pop     h
        mov     a, b
        inr     a
        jmp     .read
        rept    MOST_COPIES
        push    d
        push    b
        endm
        assert  CELL_BYTES == 4
.written:
        lxi     h, 0
.to_source equ  $ - 2
        dad     sp
.read:  sphl
        pop     b
        pop     d
        lxi     h, 0
.to_target equ  $ - 2
        dad     sp
        sphl
        dcr     a
        jnz     0
.copies equ     $ - 2
        jmp     restore_stack

; Draws bars: whole lines that repeat. Each is fetched once, and pushed wherever it appears.
;
; In:       HL = the line below the lowest, A = lines - 1, C = their offset in `tiles.bars`
; Clobbers: all
;
; There they have their period, which is LINES_PER_PAGE or twice that, and then so many lines.
draw_bars:
        lxi     d, CELL_BYTES
        dad     d
        shld    .below
        lxi     h, 0
        mov     b, h
        dad     sp
        shld    stack_pointer
        lhld    tiles.bars
        dad     b
        mov     c, a
        sub     m
        sta     .period_end
        mov     a, m
        sta     .period
        adi     256 - 2 * LINES_PER_PAGE
        sbb     a
        ani     DCR_H
        sta     .second_page
        mov     a, c
        inx     h
.phase: sta     .lines
        sphl
        pop     b
        pop     d
        lxi     h, 0
        dad     sp
        shld    .next_bytes
        lxi     h, 0
.below  equ     $ - 2
        lxi     sp, -LINE_STRIDE
        dad     sp
        shld    .below
.line:  sphl
.pushes:
        push    d
        push    b
        dcr     h
.second_page:
        dcr     h
        sui     0
.period equ     $ - 1
        jnc     .line
        lxi     h, 0
.next_bytes equ $ - 2
        mvi     a, 0
.lines  equ     $ - 1
        dcr     a
        jm      restore_stack
        cpi     0
.period_end equ $ - 1
        jnz     .phase
        jmp     restore_stack
