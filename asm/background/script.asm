; Scripts: which pieces one plane of a tile shows.
;
;   n                               draw piece n
;   OP_IF groups length             skip `length` bytes unless the cell is in all the groups
;   OP_PICK last piece...           draw piece number min(frame, last) of the list
;   OP_PICK_BITS mask last piece... the same, with the frame ANDed with a mask
;   OP_DOORWAY line                 bars will cover all from this line, plus the lift, upwards
;   OP_RAISE                        lift what follows, up to the bars
;   OP_BARS offset                  draw the bars at this offset in `tiles.bars`
;   OP_END

LIFT_BITS       equ     3Fh

; The end of run_script's loop: OP_PICK_BITS, OP_PICK, and the drawing of a piece.
        section background.script
pick_by_bits:
        mov     a, c
        ana     m
        inx     h
        mov     c, a
pick_piece:
        mov     e, m
        inx     h
        mov     a, e
        cmp     c
        jnc     .picked
        mov     c, e
.picked:
        mvi     d, 0
        mov     b, d
        xchg
        dad     d
        xchg
        dad     b
        mov     a, m
        xchg
        inx     h
        ora     a                       ; Piece 0 is nothing.
.draw:  push    h
        cnz     draw_piece
        pop     h
        ; Falls through.

; Carries out a script at `origin`.
;
; In:       HL = the script
; Reads:    lowest_band, top_line, pen
; Writes:   highest_piece
; Clobbers: all
run_script:
        mov     a, m
        inx     h
        cpi     OP_END
        jc      pick_piece.draw
        rz
        cpi     OP_PICK
        jc      .if
        mvi     c, 0
.frame  equ     $ - 1
        jz      pick_piece
        cpi     OP_PICK_BITS
        jz      pick_by_bits

        mov     b, a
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
        if      DRAW_FOR_SPEED
        mvi     a, (BAND_COUNT - 1) * TOP_BAND_STEP
        sta     highest_piece
        endif
.past_operand:
        pop     h
        inx     h
        jmp     run_script

.if:    mvi     a, 0
.not_in_groups equ $ - 1
        ana     m
        inx     h
        mov     e, m
        inx     h
        jz      run_script
        mvi     d, 0
        dad     d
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
        if      DRAW_FOR_SPEED
        lhld    bars_pushes             ; What follows the bars is in the half that is left alone.
        mov     a, l
        ana     h
        assert  NOP_CODE == 0
        jnz     .past_operand
        pop     h
        ret
        else
        jmp     .past_operand
        endif
