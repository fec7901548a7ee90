; Scripts: which pieces one plane of a tile shows.
;
;   n                               draw piece n
;   OP_IF groups length             skip `length` bytes unless the cell is in all the groups
;   OP_PICK mask last piece...      draw piece number min(frame AND mask, last) of the list
;   OP_RAISE                        lift what follows by the frame's low bits...
;   OP_REPEAT lines period piece    ...up to here, and repeat a piece to the top of the cell
;   OP_END

LIFT_BITS       equ     3Fh

; In:       HL = a script; `frame`, `not_in_groups` and what draw_piece needs
; Clobbers: all
        section background.script
draw_and_go_on:
        push    h
        call    draw_piece
        pop     h
run_script:
        mov     a, m
        inx     h
        cpi     OP_END
        jc      draw_and_go_on
        rz
        cpi     OP_PICK
        jc      .if
        mvi     c, 0
frame   equ     $ - 1
        jnz     .slide

        mov     a, c
        ana     m
        inx     h
        mov     e, m
        inx     h
        cmp     e
        jc      .picked
        mov     a, e
.picked:
        mov     c, a
        mvi     b, 0
        mov     d, b
        xchg
        dad     d
        xchg
        dad     b
        mov     a, m
        xchg
        inx     h
        jmp     draw_and_go_on

.if:    mvi     a, 0
not_in_groups equ $ - 1
        ana     m
        inx     h
        mov     e, m
        inx     h
        jz      run_script
        mvi     d, 0
        dad     d
        jmp     run_script

.slide: inr     a
        assert  OP_REPEAT == 0FFh
        jz      .repeat
        push    h
        lhld    origin
        shld    .ground
        mov     a, c
        ani     LIFT_BITS
        cnz     raise_origin
        pop     h
        jmp     run_script

.repeat:
        mov     a, c
        ori     low(~LIFT_BITS)
        cma
        add     m
        sui     LIFT_BITS + 1           ; Lines to fill, less one.
        inx     h
.bars:  jm      .filled
        sub     m
        push    psw
        push    h
        inx     h
        mov     a, m
        call    draw_piece
        pop     h
        push    h
        mov     a, m
        call    raise_origin
        pop     h
        pop     psw
        jmp     .bars
.filled:
        inx     h
        inx     h
        xchg
        lxi     h, 0
.ground equ     $ - 2
        shld    origin
        xchg
        jmp     run_script

; In:       A = lines, 1..255
; Clobbers: A, DE, HL, flags
raise_origin:
        lhld    origin
        call    go_up
        shld    origin
        ret
