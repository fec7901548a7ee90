; Moves COUNT bytes from FROM to TO, and jumps to THEN. The two places may overlap.
; With BAD_SUM, it is the start of an autostarting file, which the monitor enters even after a
; wrong sum, though not with Z set.
        section boot.move
start:
        ifdef BAD_SUM
        jnz     BAD_SUM
        endif

LAST    equ     TO > FROM ? COUNT - 1 : 0
        lxi     d, FROM + LAST
        lxi     h, TO + LAST
        lxi     b, (high(COUNT - 1) + 1) * 256 + low(COUNT)     ; B counts the rounds of C.
.byte:  ldax    d
        mov     m, a
        if TO > FROM
        dcx     d
        dcx     h
        else
        inx     d
        inx     h
        endif
        dcr     c
        jnz     .byte
        assert  clocks(.byte, $) == BYTE_CLOCKS
        dcr     b
        jnz     .byte
        jmp     THEN

        end     start
