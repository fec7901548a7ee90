; Beetles keep a wall on their left, and moths on their right. Both blow up beside the miner.

        section game.creatures

; In:       HL = a creature, DE = its cell
; Clobbers: A, BC, DE, HL, flags
creature_decide:
        mvi     c, HEADING_COUNT - 1
.sniff: call    .look
        cpi     cave_tile_miner
        xchg
        jz      blow_up
        xchg
        dcr     c
        jp      .sniff

        push    d
        actor_get MARKER
        lxi     d, beetle_walk
        mvi     b, -1                   ; The turn towards its wall.
        cpi     cave_tile_beetle
        jz      .walk
        lxi     d, moth_walk
        mvi     b, 1
.walk:  push    b
        mvi     a, WALK_POSES
        call    actor_play
        pop     b
        pop     d

        actor_get HEADING
        add     b
        call    .try
        jz      cast_advance
        mov     a, c
        sub     b
        call    .try
        jz      cast_advance
        mov     a, c                    ; In a corner it spends the step on turning away.
        sub     b

.try:   ani     HEADING_COUNT - 1       ; Takes heading A, also into C. Z if that way is free.
        mov     c, a
        actor_set HEADING
.look:  push    d
        mov     a, c
        call    next_cell
        pop     d
        ora     a
        ret
