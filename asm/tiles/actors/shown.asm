; Keeps track of what the screen shows of each actor, and draws what has changed.
        once

        struct  Shown
box:    ds      Box.size                ; What is on the screen of it.
stamp:  dw                              ; The address of its Stamp.lines, or 0.
column: db                              ; Of the stamp's top left byte, modulo 256.
line:   db
        endstruct
        assert  Shown.size == 8

; Moves HL from anywhere in a Shown to the next.
shown_next macro
        mov     a, l
        ori     Shown.size - 1
        mov     l, a
        inr     l
        endm

        section tiles.actors.shown, align Shown.size, nocross
; One more than there are actors. The last has BOX_ALL, so a search needs no other test.
actors_shown:
        ds      Shown.size * (ACTOR_COUNT + 1)
actor_placed:
        ds      Shown.size              ; All but the box of the actor in hand.

        section tiles.actors.forget

; Notes that the screen shows no actor.
;
; Clobbers: A, B, DE, HL, flags
actors_forget:
        lxi     h, BOX_ALL
        shld    actors_shown + Shown.size * ACTOR_COUNT + Box.top
        shld    actors_shown + Shown.size * ACTOR_COUNT + Box.left
        lxi     h, actors_shown
        mvi     b, ACTOR_COUNT
.actor: rept    2
        mvi     m, high(BOX_NONE)
        inr     l
        mvi     m, low(BOX_NONE)
        inr     l
        endm
        shown_next
        dcr     b
        jnz     .actor
                                        ; Falls through.
; Notes that no actor has a stamp, so that each counts as changed.
actors_forget_stamps:
        lxi     h, actors_shown + Shown.stamp
        lxi     d, Shown.stamp
        mvi     b, ACTOR_COUNT
.actor: rept    Shown.size - Shown.stamp
        mov     m, d
        inx     h
        endm
        dad     d
        dcr     b
        jnz     .actor
        ret

        section tiles.actors.draw

; Makes the screen show the actors as their records are now. Interrupts must be off.
;
; Clobbers: A, BC, DE, HL, flags
actors_draw:
        xra     a
.all:   sta     .has_dropped + 1
        lxi     h, actors
        lxi     d, actors_shown
.actor: push    h
        push    d
        call    actor_place
        jc      .no_room
.placed:
        pop     h
        push    h
        call    actor_mark
        pop     h
        shown_next
        xchg
        pop     h
        lxi     b, Actor.size
        dad     b
        mov     a, e
        cpi     low(actors_shown + Shown.size * ACTOR_COUNT)
        jnz     .actor
        jmp     actors_draw_patches

; The stamps are made anew, from those that are needed now. If even these do not fit, the actor is
; left out.
.no_room:
.has_dropped:
        mvi     a, 0
        ora     a
        jnz     .placed
        pop     h
        pop     h
        call    stamps_drop
        call    actors_forget_stamps
        mvi     a, 1
        jmp     .all

; Notes how an actor is now shown. If that has changed, its old and new box are to be drawn.
;
; In:       HL = its Shown; the rest as actor_place leaves it
; Clobbers: A, BC, DE, HL, flags
actor_mark:
        push    h
        mov     a, m
        rept    Shown.stamp
        inr     l
        endm
        cmp     b
        jnz     .changed0
        rept    4, byte
        lda     actor_placed + Shown.stamp + byte
        cmp     m
        jnz     actor_mark.changed{byte}
        inr     l
        endm
        pop     h
        mov     a, l
        ori     PATCH_STILL
        jmp     actor_patch

        rept    4, byte
actor_mark.changed{byte}:
        lda     actor_placed + Shown.stamp + byte
        mov     m, a
        inr     l
        endm
        pop     h
        box_overlaps .apart
        box_unite 1
        mov     a, l
        jmp     actor_patch

.apart: mov     a, l
        ani     low(-Shown.size)
        mov     l, a
        push    h
        call    actor_patch             ; The new one first, so that the actor is never missing.
        pop     h
        for     side, b, c, d, e
        mov     a, m
        mov     m, side
        mov     side, a
        inr     l
        endm
        mvi     a, PATCH_CROWDED
        jmp     actor_patch
