; Carries out the steps of a move.
;
; A byte below FRAMES_COUNT is a frame. Any other selects a record of moves_codes: a routine, and
; the operand that it gets in A. From MOVES_CODES_WITH_OPERAND on, the next byte is the operand.
        once

        section moves.start

; In:       A = MOVE_x
; Clobbers: A, DE, HL, flags
move_start:
        mov     e, a
        mvi     d, 0
        lxi     h, moves_entries
        dad     d
        dad     d
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        shld    me.next
        ret

        section moves.step

; Starts a move, and goes on to its first frame.
;
; In:       A = MOVE_x
; Clobbers: all
move_play:
        call    move_start              ; Falls through.

; Carries out steps up to the next frame, and sets that.
;
; Clobbers: all
move_step:
        lhld    me.next
        mov     a, m
        inx     h
        shld    me.next
        cpi     FRAMES_COUNT
        jc      frame_set
        lxi     h, move_step
        push    h
        mov     e, a
        mvi     d, 0
        lxi     h, (moves_codes - 3 * FRAMES_COUNT) & 0FFFFh
        dad     d
        dad     d
        dad     d
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        push    d               ; Both returns below lead into the routine.
        adi     low(-(FRAMES_COUNT + MOVES_CODES_WITH_OPERAND))
        mov     a, m
        rnc
        lhld    me.next
        mov     a, m
        inx     h
        shld    me.next
        ret

        section moves.forward

; In:       A = units, signed
; Out:      A = the new me.x
; Clobbers: HL, flags
move_forward:
        lxi     h, me.facing
        dcr     m
        inr     m
        jz      move_right
        cma
        inr     a
        ; Falls through.

; The same, whichever way he faces.
move_right:
        lxi     h, me.x
move_add:
        add     m
        mov     m, a
        ret

; The rest are the steps' routines.

move_down:
        lxi     h, me.y
        jmp     move_add

        section moves.change_row
move_change_row:
        lxi     h, me.row
        call    move_add
        jmp     on_row_changed

        section moves.if_slow_fall
move_if_slow_fall:
        lxi     h, slow_fall
        dcr     m
        inr     m
        jnz     move_start
        ret

        section moves.hold
move_hold:
        lhld    me.next
        dcx     h               ; Back over this code and the frame.
        dcx     h
        lda     me.frame
        cmp     m
        jnz     .again
        inx     h               ; He has that frame already, so this ends move_step.
        pop     d
.again: shld    me.next
        ret

        section moves.turn
move_turn:
        lxi     h, me.facing
        mvi     a, 1
        xra     m
        mov     m, a
        ret

        section moves.set_action
move_set_action:
        sta     me.action
        ret

        section moves.set_speed
move_set_speed:
        sta     me.vx
        xra     a                       ; Falls through.
move_set_speed_down:
        sta     me.vy
        ret
