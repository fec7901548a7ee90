; Redrawing a cell with a door in it. Its bars go straight to the screen, so only the lines below them
; need the buffer. If a jamb fills one half of the cell, that half is left alone.

NOP_CODE        equ     00h
PUSH_B          equ     0C5h
PUSH_D          equ     0D5h

; It lies before a script of `tiles.b` that starts with OP_DOORWAY.
        struct  Door
halves: ds      1                       ; Which to draw: an offset in `halves`.
bars:   ds      1                       ; As for OP_BARS.
unless: ds      1                       ; If any of these bands is asked for, all needs the buffer.
        endstruct

; Redraws the chosen lines in this way, and then returns to its caller's caller. If anything stands
; before the bars, it does nothing.
;
; In:       HL = the door's script, DE = its tile in ID
; Reads:    window, selection
; Writes:   top_line, line_count, pen
; Clobbers: all
        section background.doors
redraw_door:
        mov     a, e
        ori     TO_FRAME
        mov     e, a
        ldax    d
        ani     LIFT_BITS
        inx     h
        add     m
        mov     c, a                    ; The lowest line of the bars.
        dcx     h
        dcx     h
        lda     cell_bands
        ana     m
        rnz
        push    h
        lhld    cell
        assert  NOT_IN_GROUPS == 0
        call    kind_entry
        pop     d
        add     a
        assert  CLEAR_OF_BARS == 80h
        rc
        lxi     h, top_line
        mov     a, c
        sub     m
        rnc

        mov     m, c
        mov     b, a                    ; -lines.
        lxi     h, line_count
        add     m
        jc      .counted
        xra     a
.counted:
        mov     m, a
        dcx     d
        ldax    d
        mov     c, a
        dcx     d
        ldax    d
        ora     a
        assert  BOTH_HALVES == 0
        push    psw
        cnz     use_halves
        call    screen_origin
        call    go_to_top
        mov     a, b
        cma
        call    draw_bars
        call    draw_through_buffer
        pop     psw
        pop     h
        rz
        xra     a
        ; Falls through.

; Limits what draw_bars and a single copy to `screen_origin` write.
;
; In:       A = an offset in `halves`
; Writes:   door_halves
; Clobbers: A, DE, HL, flags
use_halves:
        lxi     h, halves
        mov     e, a
        mvi     d, 0
        dad     d
        mov     a, m
        sta     origin_column
        inx     h
        mov     a, m
        sta     copy_line_step
        inx     h
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        shld    bars_pushes
        shld    copy_pushes
        ret

; Where the pushes of a line start, the step to the next line after them, and the two instructions.
halves: db      ORIGIN_COLUMN, LINE_STRIDE - CELL_BYTES, PUSH_D, PUSH_B
        assert  $ - halves == LEFT_HALF
        db      ORIGIN_COLUMN - 2, LINE_STRIDE - CELL_BYTES - 2, NOP_CODE, PUSH_B
        assert  $ - halves == RIGHT_HALF
        db      ORIGIN_COLUMN, LINE_STRIDE - CELL_BYTES - 2, PUSH_D, NOP_CODE
