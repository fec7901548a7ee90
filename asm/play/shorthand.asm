; Shorthand for what the rules do most often.
;
; The 8080 calls eight addresses with the one byte of an RST. The routines there take their operands
; from the bytes behind it, and one byte names a variable, since those of the rules lie in page 0.
; That halves a test or a store, but takes some 100 clocks more. So each stretch of code says which
; it wants: `favour SPEED` if it runs in most ticks, and `favour SIZE` if not.
        once

        enum    SPEED, SIZE

favour  macro   aim
favoured =       aim
        endm
        favour  SPEED

; Calls one of the routines below, in one byte.
shortcall macro   routine, operands...
        rst     routine / 8
        for     operand, operands
        db      operand
        endm
        endm

; Loads A from `address`, and sets the flags by it.
fetch   macro   address
        if      favoured == SIZE
        shortcall fetch_variable, address
        else
        lda     address
        ora     a
        endif
        endm

; Sets Z if the byte at `address` is 0.
is_zero macro   address
        fetch   address
        endm

; Sets Z if the byte at `address` is `value`, and carry if it is less. Leaves it in A.
is      macro   address, value
        if      favoured == SIZE
        shortcall compare_variable, address, value
        else
        lda     address
        cpi     value
        endif
        endm

; Loads A from `address`, for a macro that goes on to set the flags.
peek    macro   address
        if      favoured == SIZE
        fetch   address
        else
        lda     address
        endif
        endm

; Sets Z unless the byte at `address` has one of `bits`.
lacks   macro   address, bits
        peek    address
        ani     bits
        endm

; Sets carry if A is from `first` to `last`, which may be negative. Leaves A less `first`.
within  macro   first, last
        if      first != 0
        sui     low(first)
        endif
        cpi     last - (first) + 1
        endm

; Sets carry if the role of `who`'s frame is from `first` to `last`.
role_within macro   first, last, who = me
        peek    {who}.role
        within  first, last
        endm

; Stores `value` at `address`, and leaves it in A. It may change the flags.
put     macro   address, value
        if      favoured == SIZE
        shortcall store_variable, address, low(value)
        else
        if      value == 0
        xra     a
        else
        mvi     a, low(value)
        endif
        sta     address
        endif
        endm

; Starts `move`, and takes its first step at once.
play_move macro   move
        shortcall play_operand, move
        endm

; Ends a routine with that.
perform macro   move
        play_move move
        ret
        endm

; Ends a routine: starts `move`.
begin   macro   move
        shortcall start_operand, move
        endm

        section play.restarts, at 0

; These three are the heads of routines that go on, with their contracts, where they belong.
tile_here:
        lhld    me.room
        assert  Play.column == Play.room + 1
        mov     d, l
        mov     c, h
        jmp     tile_in_row.of_room

        align   8
swap_characters:
        lxi     h, 0
        dad     sp
        jmp     swap_words

        align   8
lead:   call    foot_point
        jmp     lead_of

        align   8
start_operand:
        pop     h
        mov     a, m
        jmp     move_start

        align   8
play_operand:
        xthl
        mov     a, m
        inx     h
        xthl
        jmp     move_play

        align   8
fetch_variable:
        xthl
        mov     a, m
        sta     fetch_rest.variable
        jmp     fetch_rest

        align   8
compare_variable:
        xthl
        mov     a, m
        sta     compare_rest.variable
        jmp     compare_rest

        align   8
store_variable:
        xthl
        mov     a, m
        sta     .variable
        inx     h
        mov     a, m
        sta     0
.variable equ     $ - 2
        inx     h
        xthl
        ret

fetch_rest:
        lda     0
.variable equ     $ - 2
        ora     a
        inx     h
        xthl
        ret

compare_rest:
        lda     0
.variable equ     $ - 2
        inx     h
        cmp     m
        inx     h
        xthl
        ret
RESTARTS_END equ     $

; Each file adds its own to these. The operand of a short form refuses one that lies past the page.
        section play.variables, at RESTARTS_END
