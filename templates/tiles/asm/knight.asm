; The player.

KNIGHT_STEP     equ     4

        section game.knight

; Moves the knight as the controls say. Each direction is tried alone, so he slides along walls.
;
; Clobbers: A, BC, DE, HL, flags
knight_move:
        call    controls_read
        lhld    knight
        ani     JOY_LEFT | JOY_RIGHT | JOY_UP | JOY_DOWN
        lxi     d, knight_stand
        jz      actor_pick
        push    psw
        ani     JOY_LEFT | JOY_RIGHT
        jz      .down
        mvi     d, KNIGHT_STEP
        cpi     JOY_RIGHT
        jz      .across
        mvi     d, -KNIGHT_STEP
.across:
        mov     a, d
        call    cast_face
        mvi     e, 0
        call    .step
.down:  pop     psw
        ani     JOY_UP | JOY_DOWN
        jz      .moved
        mvi     e, KNIGHT_STEP
        cpi     JOY_DOWN
        jz      .along
        mvi     e, -KNIGHT_STEP
.along: mvi     d, 0
        call    .step
.moved: lxi     d, knight_walk
        mvi     b, knight_walk_count
        jmp     cast_animate
.step:  mvi     a, castle_flag_solid
        jmp     actor_move

; Takes the coin that the knight is on, if any. The last one opens the gate.
;
; Clobbers: A, BC, DE, HL, flags
knight_gather:
        lhld    knight
        call    actor_cell
        cpi     castle_tile_coin
        rnz
        xra     a                       ; The empty tile.
        call    map_set
        lhld    coins
        dcx     h
        shld    coins
        mov     a, h
        ora     l
        lxi     h, coin_sound
        jnz     .sound
        mvi     a, castle_tile_gate
        mvi     e, 0
        call    map_replace
        lxi     h, gate_sound
.sound: call    music_effect
        jmp     show_status

; Out:      NZ if the knight touches a monster or a deadly tile
; Clobbers: A, BC, DE, HL
knight_is_hurt:
        lhld    knight
        call    actor_hit
        rnz
        lxi     d, 0
        call    actor_flags
        ani     castle_flag_deadly
        ret

; Out:      carry if the knight has walked off the screen
; Clobbers: A, BC, DE, HL
knight_has_left:
        lhld    knight
        jmp     actor_cell
