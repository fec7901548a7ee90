; The two characters: what the rules keep of each beyond his moves, and his health.
        once

        struct  Play
room:   ds      1
column: ds      1                       ; Of his foot point. Like his row, it may lie outside the room.
drawn:  ds      1                       ; His sword is.
kind:   ds      1
alive:  ds      1
health: ds      1
most:   ds      1                       ; Health.
change: ds      1                       ; Of his health, at the end of this tick.
held:   ds      1                       ; Keys.
fresh:  ds      1
used:   ds      1
stepped:
        ds      1                       ; Not 0 if he has stepped since he last tested an edge.
        endstruct

CHARACTER_EXTRA equ     Play.size
        include "moves/moves.asm"

        enum    NOBODY, PLAYER, SHADOW, GUARD, SKELETON, MOUSE

MOST_HEALTH     equ     10

        section play.other
other:  ds      Character.size
opponent        equ     other

        for     field, x, y, facing, row, action, vx, vy, frame, next, skin, role, marks, traits, picture, dx, dy, height, sword
other.{field}   equ     other + Character.{field}
opponent.{field} equ    other.{field}
        endm
        for     field, room, column, drawn, kind, alive, health, most, change, held, fresh, used, stepped
me.{field}      equ     me + Character.extra + Play.{field}
other.{field}   equ     other + Character.extra + Play.{field}
opponent.{field} equ    other.{field}
        endm

; Sets carry if A is from `first` to `last`, which may be negative. Leaves A less `first`.
within  macro   first, last
        if      first != 0
        sui     low(first)
        endif
        cpi     last - (first) + 1
        endm

; Sets carry if the role of `who`'s frame is from `first` to `last`.
role_within macro first, last, who = me
        lda     {who}.role
        within  first, last
        endm

; Sets Z if the byte at `address` is 0.
is_zero macro   address
        lda     address
        ora     a
        endm

; Sets Z if the byte at `address` is `value`.
is      macro   address, value
        lda     address
        cpi     value
        endm

; Sets Z unless the byte at `address` has one of `bits`.
lacks   macro   address, bits
        lda     address
        ani     bits
        endm

put     macro   address, value
        if      value == 0
        xra     a
        else
        mvi     a, low(value)
        endif
        sta     address
        endm

        section play.swap

; Clobbers: A, BC, DE, HL, flags
swap_characters:
        lxi     h, me
        lxi     d, other
        mvi     b, Character.size
.byte:  ldax    d
        mov     c, m
        mov     m, a
        mov     a, c
        stax    d
        inx     h
        inx     d
        dcr     b
        jnz     .byte
        ret

        section play.copy

; Copies B bytes from HL to DE.
;
; Out:      HL, DE = just past them
; Clobbers: A, B, flags
copy_bytes:
        mov     a, m
        stax    d
        inx     h
        inx     d
        dcr     b
        jnz     copy_bytes
        ret

; Clears B bytes from HL on.
;
; Clobbers: B, HL, flags
clear_bytes:
        mvi     m, 0
        inx     h
        dcr     b
        jnz     clear_bytes
        ret

; Counts the byte at HL down, as far as 0.
;
; Out:      A = what it was; Z if that was 0
count_down:
        mov     a, m
        ora     a
        rz
        dcr     m
        ora     a
        ret

        section play.health

; Notes that he loses all his health, or A points of it. A later change in the tick replaces this.
;
; Out:      Z if none will be left
; Clobbers: A, HL
lose_all:
        mvi     a, MOST_HEALTH
        jmp     lose
lose_one:
        mvi     a, 1
lose:   lxi     h, me.health
        cmp     m
        jc      .some
        mov     a, m
.some:  cma
        inr     a
        sta     me.change
        add     m
        ret

; Notes that he is filled up to one point more than he could have so far.
;
; Clobbers: A, HL, flags
grow_stronger:
        lxi     h, me.most
        mov     a, m
        cpi     MOST_HEALTH
        aci     0
        mov     m, a
        assert  Play.most == Play.health + 1 && Play.change == Play.most + 1
        dcx     h
        sub     m
        sta     me.change
        ret

; In:       HL = a character's `change`
; Clobbers: A, HL, flags
apply_change:
        mov     a, m
        dcx     h
        dcx     h
        add     m
        inx     h
        cmp     m
        dcx     h
        jz      .apply
        rnc
.apply: mov     m, a
        ret
