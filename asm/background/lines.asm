; Clearing and copying whole cells' lines, with SP as the pointer: PUSH writes a byte in 6 clocks.

; In:       HL = just right of the top line, A = lines
;           DE = .room or .cell, for the width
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
.room:  rept    (ROOM_BYTES - CELL_BYTES) / 2
        push    b
        endm
.cell:  rept    CELL_BYTES / 2
        push    b
        endm
        dad     d
.start: sphl
        dcr     a
        jnz     0
.width  equ     $ - 2
restore_stack:
        lxi     sp, 0
stack_pointer equ $ - 2
        ret

; Copies lines of one cell to cells that stand side by side.
;
; In:       HL = the cell's top line, B = lines
;           C = how many copies, 1..9; DE = the distance to the last
; Clobbers: all
copy_lines:
        push    h
        xchg
        shld    .to_target
        mov     a, c
        add     a
        mov     c, a
        add     a
        adi     LINE_STRIDE - CELL_BYTES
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
        rept    ROOM_COLUMNS - 1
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
