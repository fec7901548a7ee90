; Scripts: which pieces one plane of a tile shows.
;
;   n                               draw piece n
;   OP_IF groups length             skip `length` bytes unless the cell is in all the groups
;   OP_PICK mask last piece...      draw piece number min(frame AND mask, last) of the list
;   OP_DOORWAY line                 bars will cover all from this line, plus the lift, upwards
;   OP_RAISE                        lift what follows, up to the bars
;   OP_BARS offset                  draw the bars at this offset in `tiles.bars`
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

.slide: mov     b, a
        mov     a, c
        ani     LIFT_BITS
        push    h
        inr     b
        jz      .bars
        inr     b
        jz      .raise
        assert  OP_BARS == 0FFh && OP_RAISE == 0FEh

        add     m                       ; Pieces that the bars would cover need not be drawn.
        sta     .line
        lxi     h, top_line
        cmp     m
        mov     b, m
        jnc     .lowered
        mov     m, a
.lowered:
        mov     a, b
        sta     .top
.past_operand:
        pop     h
        inx     h
        jmp     run_script

.raise: lhld    origin
        shld    .ground
        ora     a
        cnz     go_up
        shld    origin
        pop     h
        jmp     run_script

.bars:  mov     c, m
        lxi     h, 0
.ground equ     $ - 2
        shld    origin
        mvi     b, 0
.line   equ     $ - 1
        mov     a, b
        call    go_up
        mvi     a, 0
.top    equ     $ - 1
        sta     top_line
        stc
        sbb     b
        cnc     draw_bars
.draw_bars equ  $ - 2
        jmp     .past_operand
