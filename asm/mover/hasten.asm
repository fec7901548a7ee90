; Steps that do not wait for mover_step. In the game, things are set off after the tiles have moved,
; and some must show it in the same tick. Each of these takes the latest entry first.
        once

        section mover.hasten.slabs

; Moves the slabs, which go before all else.
mover_drop_slabs:
        lxi     d, slab_fall.waiting
        lxi     b, slab_fall.move
        jmp     mover_hasten.at

        section mover.hasten.scenery

; Lets the scenery of a room that has just been entered choose its first states.
mover_hasten_scenery:
        lxi     h, .is_scenery
        jmp     mover_hasten.those
.is_scenery:
        assert  Mover.resume == Mover.memo + 2
        dcx     h
        mov     a, m
        cma
        ani     MOVER_SCENERY
        ret

        section mover.hasten

; Takes the first step of every object that has just been given the motion DE.
mover_hasten:
        mov     b, d
        mov     c, e
.at:    lxi     h, .is_waiting          ; Those that would go on at DE do so at BC.

.those: shld    .wanted                 ; Given HL = an entry's `resume`, it sets Z for one to run.
        lxi     h, mover_list
.seek:  lda     mover_end
        cmp     l
        jz      .entry
        rept    Mover.size
        inx     h
        endm
        jmp     .seek

.entry: mov     a, l
        cpi     low(mover_list)
        rz
        assert  Mover.resume == Mover.size - 2
        dcx     h
        dcx     h
        push    h
        call    0
.wanted equ     $ - 2
        pop     h
        rept    Mover.resume
        dcx     h
        endm
        cz      .run
        jmp     .entry

.is_waiting:
        mov     a, m
        cmp     e
        rnz
        inx     h
        mov     a, m
        cmp     d
        rnz
        mov     m, b
        dcx     h
        mov     m, c
        ret

.run:   push    b                       ; A step may hasten others in turn.
        push    d
        push    h
        lhld    .wanted
        xthl
        lda     mover_next.test
        push    psw
        mvi     a, CMP_A                ; The list now ends after any entry.
        sta     mover_next.test
        push    h
        call    mover_next.run
        pop     h
        pop     psw
        sta     mover_next.test
        xthl
        shld    .wanted
        pop     h
        pop     d
        pop     b
        ret

CMP_A   equ     0BFh
