; Gravity, and what the floor does to a character: he stands on it, falls, catches a ledge, or lands.
        once

GRAVITY         equ     3               ; Lines a tick, a tick.
TOP_SPEED       equ     33              ; A landing at this speed kills,
HARD_SPEED      equ     22              ; and one from this speed on hurts.
CATCH_SPEED     equ     32              ; From this speed on he cannot catch.
CATCH_LINES     equ     25              ; How far above a row's floor he can.
SLOW_TOP_SPEED  equ     4

        section play.gravity
        favour  SPEED

; Lets him fall by his speed, and finds where he then is.
move_body:
        is      me.action, ACTION_FALLING
        cz      accelerate
        lda     me.vy
        lxi     h, me.y
        add     m
        mov     m, a
        call    locate
        jmp     measure

        favour  SIZE
accelerate:
        fetch   me.vx
        call    move_forward
        lxi     b, GRAVITY << 8 | TOP_SPEED
        is_zero slow_fall
        jz      .speed
        lxi     b, 1 << 8 | SLOW_TOP_SPEED
.speed: fetch   me.vy
        add     b
        cmp     c
        jc      .set
        mov     a, c
.set:   sta     me.vy
        ret

        section play.floor

meet_floor:
        lda     me.action
        assert  ACTION_STILL < ACTION_HANGING && ACTION_MOVING < ACTION_HANGING
        cpi     ACTION_HANGING
        jc      .on_foot
        cpi     ACTION_TURNING
        jz      .on_foot
        cpi     ACTION_FALLING
        jz      .falling
        cpi     ACTION_STUMBLING
        jz      .stumbling
        cpi     ACTION_TOPPLING
        rnz
        is      me.role, ROLE_TOPPLE
        rnz
        jmp     catch

.falling:
        call    floor_y
        mov     b, a
        fetch   me.y
        cmp     b
        jc      catch
        call    out_of_wall
        jnz     land
        lxi     h, me.row
        inr     m
        ret

.stumbling:
        is      me.role, ROLE_CROUCH
        jz      .on_foot
        cpi     ROLE_CORPSE
        rnz
        favour  SPEED
.on_foot:
        lacks   shape.traits, TRAIT_WEIGHT
        rz
        call    out_of_wall
        rnz
        mvi     a, AT_NO_FLOOR
        call    raise
        shortcall tile_here
        rnz
        ; Falls through.

        favour  SIZE
fall:   put     me.drawn, 0
        mvi     a, 1
        call    move_change_row
        lacks   me.marks, MARK_FALLS
        push    psw
        call    .choose
        call    move_play
        call    locate
        shortcall tile_here
        call    is_sheer
        pop     b               ; B = how he fell.
        jz      eject
        push    b
        call    tile_ahead
        call    is_sheer
        pop     b
        rnz
        mov     a, b
        cpi     FALLS_RUNNING_JUMP
        jnz     .back
        shortcall lead
        cpi     6
        jnc     .back
        play_move MOVE_CORRECTED_FALL
        jmp     locate
.back:  mvi     a, -1
        jmp     forward_and_locate

.choose:                                ; A = the move for the way of falling A.
        cpi     FALLS_FIGHT
        jz      .in_fight
        mov     e, a
        cpi     FALLS_DROP
        mvi     a, 5
        cz      move_forward
        mvi     d, 0
        lxi     h, .moves
        dad     d
        mov     a, m
        ret
.moves: db      MOVE_FALL, MOVE_LONG_FALL, MOVE_JUMP_FALL, MOVE_RUNNING_JUMP_FALL, MOVE_LONG_FALL
        assert  $ - .moves == FALLS_FIGHT && FALLS_DROP == 4

.in_fight:
        lxi     h, dropped_out
        is      me.kind, GUARD
        jnc     .guard
        mvi     m, 1
        mvi     a, MOVE_FIGHT_FALL
        ret
.guard: is_zero me.vx
        mvi     a, MOVE_GUARD_FALL_BACK
        rm
        mvi     m, 0
        mvi     a, MOVE_GUARD_FALL_FORWARD
        ret

; Gets him out of a wall, if he is in one.
;
; Out:      as tile_here
out_of_wall:
        shortcall tile_here
        rnz                     ; A wall has no floor.
        cpi     KIND_WALL
        cz      eject
        shortcall tile_here
        ret

; Puts him beside the tile that he is in, on the nearer side that is no wall.
eject:  shortcall lead
        push    psw
        cpi     8
        jnc     .back
        call    tile_ahead
        cpi     KIND_WALL
        jz      .back
        pop     psw
        adi     4
        jmp     forward_and_locate
.back:  call    tile_behind
        cpi     KIND_WALL
        pop     b                       ; B = his lead.
        mvi     a, 7
        jnz     .shift
        mvi     a, 7 - TILE_UNITS
.shift: sub     b
        jmp     forward_and_locate

        section play.catch

catch:  lacks   keys.held, INPUT_BUTTON
        rz
        is_zero me.alive
        rz
        is      me.vy, CATCH_SPEED
        rnc
        call    floor_y
        mov     b, a
        fetch   me.y
        adi     CATCH_LINES
        cmp     b
        rc
        mvi     a, -8
        call    forward_and_locate
        call    is_ledge_above_ahead
        mvi     a, 8
        jnc     forward_and_locate
        xra     a
        call    forward_by_lead
        call    come_to_rest
        put     grip, GRIP_TICKS
        perform MOVE_CATCH

        section play.land

land:   call    put_on_floor
        shortcall tile_here
        cpi     KIND_SPIKES
        jz      .spikes
        call    tile_ahead
        jnz     .firm
        shortcall lead
        cpi     4
        mvi     a, -3
        cc      move_forward
.firm:  call    on_row_changed
        is_zero me.alive
        jz      .fatal
        shortcall lead
        cpi     12
        jc      .by_speed
        call    tile_behind
.spikes:
        call    are_deadly_spikes
        jc      impale
        is_zero me.alive
        jz      .fatal

.by_speed:
        is      me.vy, HARD_SPEED
        jc      .soft
        cpi     TOP_SPEED
        jnc     .fatal
        is      me.kind, SHADOW
        jz      .soft
        jnc     .fatal
        call    lose_one
        mvi     a, MOVE_HARD_LANDING
        jnz     .crash
.fatal: call    lose_all
        mvi     a, MOVE_FATAL_LANDING
.crash: call    hear_crash
        jmp     .play
.soft:  is      me.kind, GUARD
        jc      .own_choice
        put     me.drawn, 1
.own_choice:
        is_zero me.drawn
        mvi     a, MOVE_SOFT_LANDING
        jz      .play
        mvi     a, MOVE_LAND_READY
.play:  call    move_play
        put     me.vy, 0
        ret
