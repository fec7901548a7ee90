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
stepped:
        ds      1                       ; Not 0 if he has stepped since he last tested an edge.
        endstruct

CHARACTER_EXTRA equ     Play.size
CHARACTER_IS_PLACED equ     1
        include "moves/moves.asm"

        enum    NOBODY, PLAYER, SHADOW, GUARD, SKELETON, MOUSE

MOST_HEALTH     equ     10

        section play.variables
me:     Character
other:  ds      Character.size
opponent        equ     other

        for     field, x, y, facing, row, action, vx, vy, frame, next, skin, role, marks, traits, picture, dx, dy, height, sword
other.{field}   equ     other + Character.{field}
opponent.{field} equ    other.{field}
        endm
        for     field, room, column, drawn, kind, alive, health, most, change, stepped
me.{field}      equ     me + Character.extra + Play.{field}
other.{field}   equ     other + Character.extra + Play.{field}
opponent.{field} equ    other.{field}
        endm

        section play.swap

SWAP_STRETCH equ     8          ; Bytes in one round of the loop.

; The rest of swap_characters, which exchanges `me` and `other`.
;
; In: HL = the stack pointer
swap_words:
        shld    .stack
        lxi     sp, other
        lxi     h, me
        mvi     a, low(me + Character.size)
        assert  Character.size % SWAP_STRETCH == 0
.stretch:
        rept    SWAP_STRETCH / 2
        pop     d
        mov     c, m
        mov     m, e
        inr     l
        mov     b, m
        mov     m, d
        inr     l
        push    b
        pop     b
        endm
        cmp     l
        jnz     .stretch
        lxi     sp, 0
.stack  equ     $ - 2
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

; Count so many bytes from HL on down.
count_three_down:
        call    count_down
        inx     h
count_two_down:
        call    count_down
        inx     h
        ; Falls through.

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

; Changes the health of both as has been noted.
apply_changes:
        favour  SIZE
        is_zero duelling
        cnz     share_losses
        lxi     h, me.change
        call    .apply_one
        lxi     h, other.change
.apply_one:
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
