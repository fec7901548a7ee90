; The events that a level can have, but for the shadow's. plans.asm says when each routine is called,
; and with what in B, C and E.
        once

SKELETON_SKILL  equ     2
SKELETON_HEALTH equ     3
MOUSE_WAIT      equ     150             ; Ticks that the player must spend in its room.
MOUSE_HOLE      equ     200             ; The x at which it comes and goes,
MOUSE_TURN      equ     166             ; and that at which it turns round.

        section play.checkpoint
        favour  SIZE

; In:       B = the side on which he passes it
checkpoint_pass:
        fetch   leaving
        cmp     b
        rnz
        sta     past_checkpoint
        fetch   me.most
        sta     start_health
        ret

; In:       B = room, C = cell, E = facing
checkpoint_place:
        is_zero past_checkpoint
        rz
        lxi     h, plan.room
        mov     m, b
        inx     h
        mov     m, c
        inx     h
        mov     m, e
        ret

; In:       B = room, C = a cell that is empty after the checkpoint
checkpoint_clear:
        is_zero past_checkpoint
        rz
        mvi     e, KIND_EMPTY
        jmp     cell_to_kind

        section play.checkpoint_drop

; He restarts at the checkpoint itself, and not in the room below it.
checkpoint_end_drop:
        is_zero past_checkpoint
        rz
        lacks   plan.flags, low(~PLAN_DROPS_IN)
        sta     plan.flags
        ret

        section play.skeleton

; In:       B = room, C = the bones' cell, E = the first of two columns from which he wakes them
skeleton_rise:
        is_zero exit_is_open
        rz
        is_zero other.kind
        rnz
        fetch   me.column
        sub     e
        cpi     2
        rnc
        call    mover_kind
        cpi     KIND_BONES
        rnz
        push    b
        call    cell_to_floor
        pop     b
        lxi     h, guard_mind
        lxi     d, SKELETON << 8 | SKELETON_HEALTH
        call    opponent_appears
        mvi     a, FACING_LEFT
        call    stand_in_cell
        put     me.drawn, 1
        put     skill, SKELETON_SKILL
        play_move MOVE_SKELETON_RISES
        jmp     opponent_is_calm

; A skeleton that falls into the room E waits there, in row B at x = C.
skeleton_land:
        is      me.kind, SKELETON
        rnz
        push    b
        fetch   me.room
        mov     b, a
        mvi     a, ROOM_DOWN
        call    mover_neighbour
        pop     b
        cmp     e
        rnz
        sta     me.room
        call    stand_at
        put     me.facing, FACING_RIGHT
        jmp     record_guard

        section play.abyss

abyss_hold:
        is      leaving, ROOM_DOWN
        rnz
        put     leaving, 0
        ret

; He has fallen so far that y has wrapped.
abyss_win:
        is      me.y, 20
        rnc
        put     me.y, 0FFh
        jmp     on_win

        section play.shallow_abyss

; He would not fall far, so he wins as soon as he is below the last row.
abyss_win_at_once:
        is      me.row, ROOM_ROWS
        rnz
        jmp     on_win

        section play.mouse

; In:       B = its row
mouse_appear:
        is_zero exit_is_open
        rz
        lxi     h, mouse_wait
        mov     a, m
        cpi     MOUSE_WAIT
        rz
        inr     m
        cpi     MOUSE_WAIT - 1
        rnz
        lxi     h, mouse_mind
        lxi     d, MOUSE << 8 | 1
        call    opponent_appears
        mvi     c, MOUSE_HOLE
        call    stand_at
        put     me.facing, FACING_LEFT
        play_move MOVE_MOUSE_RUNS
        shortcall swap_characters
        ret

; It presses no keys: it is never controlled.
mouse_mind:
        is_zero me.action
        lda     me.x
        jz      .leaving
        cpi     MOUSE_TURN
        rnc
        perform MOVE_MOUSE_LEAVES
.leaving:
        cpi     MOUSE_HOLE
        rc
        jmp     vanish

        section play.bridge

; After the merge, floor grows under him in the cells C to E of room B.
bridge_grow:
        is      merge_flicker, MERGE_OVER
        rnz
        push    b
        push    d
        shortcall tile_here
        call    cell_of
        pop     d
        pop     h
        mov     a, b
        cmp     h
        rnz
        mov     a, c
        cmp     l
        rc
        mov     a, e
        cmp     c
        rc
        jmp     cell_to_floor

        section play.ceiling

; The loose floors in the cells C down to E of the room above B give way.
ceiling_fall:
        mvi     a, ROOM_UP
        call    mover_neighbour
        rz
.cell:  push    b
        push    d
        call    mover_loosen
        lxi     d, mover_loosen.rattle
        call    mover_hasten
        pop     d
        pop     b
        mov     a, c
        dcr     c
        cmp     e
        jnz     .cell
        ret

        section play.vizier

; His death stops the clock, and presses the plate C of room B.
vizier_fall:
        put     clock_is_stopped, 1
        signal  TUNE_WON, 10
        jmp     mover_tread

        section play.tune

; In:       B = the tune
tune_once:
        lxi     h, tune_was_heard
        mov     a, m
        mov     m, b
        ora     a
        rnz
        mov     a, b
        sta     tune_wanted
        ret
