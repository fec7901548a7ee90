; Bats and ghosts, which fly straight on and bounce off walls.

        section game.monsters

; In:       HL = any actor
; Clobbers: A, BC, DE, flags
monster_move:
        actor_get KIND
        cpi     castle_kind_knight
        rz
        lxi     d, bat_fly
        mvi     b, bat_fly_count
        cpi     castle_kind_bat
        jz      .animate
        lxi     d, ghost_float
        mvi     b, ghost_float_count
.animate:
        call    cast_animate
        actor_get DOWN
        mov     e, a
        actor_get ACROSS
        mov     d, a
        call    cast_face
        mvi     a, castle_flag_solid
        call    actor_move
        rz

        actor_get ACROSS                ; If the way across is free, the wall is above or below.
        mov     d, a
        mvi     e, 0
        mvi     a, castle_flag_solid
        call    actor_move
        lxi     d, ACROSS
        jnz     .turn
        lxi     d, DOWN
.turn:  xchg
        dad     d
        xra     a
        sub     m
        mov     m, a
        xchg
        ret
