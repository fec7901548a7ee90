; The start of a level, and one tick of play.
        once

FIRST_HEALTH    equ     3
MINUTE_TICKS    equ     725
CLOCK_LIMIT     equ     60 * MINUTE_TICKS + 5

        section play.variables
clock:  ds      2                       ; The ticks that he has lived.
start_health:
        ds      1
past_checkpoint:
        ds      1
skill:  ds      1                       ; The opponent's.
opponent_skin:
        ds      2

; All of these are 0 when a level starts.
level_state:
level_won:
        ds      1
flash:  ds      1
tune_wanted:
        ds      1
flip_changed:
        ds      1
upside_down:
        ds      1
slow_fall:
        ds      1               ; Ticks.
grip:   ds      1               ; Ticks until he can climb.
picked: ds      1               ; A potion, or PICKED_SWORD.
jolt:   ds      1
settling:
        ds      1
leaving:
        ds      1                       ; The side on which he last left a room.
slab_count:
        ds      1
sight:  ds      1
last_look:
        ds      3               ; The row and room, and the two columns, between which it was clear.
noise:  ds      1                       ; Stays until a guard on watch takes note of it.
rest:   ds      1                       ; Ticks; these three are the opponent's.
patience:
        ds      1
shaken: ds      1
lowered:
        ds      1                       ; The player has put his sword away in a fight.
dropped_out:
        ds      1                       ; He has fallen out of one.
exit_is_open:
        ds      1
clock_is_stopped:
        ds      1
tune_was_heard:
        ds      1
mouse_wait:
        ds      1
mirror_room:
        ds      1
mirror_column:
        ds      1
through_mirror:
        ds      1
script_tick:
        ds      1
duelling:
        ds      1
has_dropped:
        ds      1                       ; The shadow has, for the duel.
merge_flicker:
        ds      1
level_state_end:
has_sword:
        ds      1
exit_top:
        ds      1                       ; The state in which an exit stops.

        section play.new_game
        favour  SIZE

play_new_game:
        lxi     h, 0
        shld    clock
        put     skill, 0
        sta     me.stepped
        put     start_health, FIRST_HEALTH
        ret

        section play.begin

; Starts or restarts the level that has been chosen and unpacked.
play_begin:
        call    reset_level
        mvi     a, AT_PLACING
        call    raise
        lxi     h, plan.room
        mov     a, m
        sta     me.room
        inx     h
        mov     c, m
        fetch   plan.facing
        call    stand_in_cell
        fetch   start_health
        call    fill_health
        lacks   plan.flags, PLAN_UNARMED
        xri     PLAN_UNARMED
        sta     has_sword
        fetch   me.room         ; Only an entrance in the room where he starts slams.
        call    mover_slam.in_room
        mvi     a, AT_START
        call    raise
        fetch   plan.opening
        call    move_play
        lacks   plan.flags, PLAN_DROPS_IN
        mvi     a, ROOM_DOWN
        cnz     go_next_door
        put     tune_wanted, TUNE_START
        call    locate
        jmp     enter_room

; Nothing moves, nothing has happened, and the player is alive and alone.
reset_level:
        call    mover_reset
        call    clear_posts
        lxi     h, NO_SIDES
        shld    sides_now
        shld    sides_before
        lxi     h, 0
        shld    keys.fresh
        mvi     d, PLAYER
        call    come_alive
        put     slab_is_falling, 0
        ; Falls through.

reset_story:
        put     other.kind, NOBODY
        put     exit_top, EXIT_OPEN
        lxi     h, level_state
        mvi     b, level_state_end - level_state
        jmp     clear_bytes

        section play.begin_at

; Starts the level with the player standing where `me` says, and nothing done to it.
play_begin_at:
        call    reset_level
        call    put_on_floor
        play_move MOVE_STAND
        call    locate
        jmp     enter_room

        section play.go_on

; Goes on with the level A, which was merged into this one, from where the player is.
play_go_on:
        call    play_choose_level
        call    reset_story
        put     flip_changed, 1         ; The picture may have been upside down.
        fetch   me.most
        sta     me.health
        if      PLANS_GO_ON_TO_PRESS
        mvi     a, AT_START
        call    raise
        endif
        mvi     a, AT_ENTERING
        jmp     raise

        section play.tick
        favour  SPEED

; In:       A = the keys that are held
play_tick:
        sta     keys.held
        call    mover_random
        put     me.change, 0
        sta     other.change
        sta     slab_count
        sta     sight
        is_zero merge_flicker
        cnz     count_merge
        raise_often AT_TICK
        is_zero slab_is_falling
        cnz     drop_slabs
        lacks   survey.any_row, NEAR_SLICER
        cnz     keep_slicers_going
        call    mover_step
        raise_often AT_TILES_MOVED
        is_zero other.kind
        cnz     look
        call    player_turn
        is_zero other.kind
        cnz     opponent_turn
        lda     me.change
        lxi     h, other.change
        ora     m
        cnz     apply_changes
        call    leave_room
        is_zero other.kind
        cnz     remove_fallen
        raise_often AT_TICK_END
        is_zero flip_changed
        jz      .clock
        put     settling, SETTLING_TICKS
.clock: is_zero clock_is_stopped
        rnz
        is_zero me.alive
        rz
        lhld    clock
        inx     h
        shld    clock
        ret

drop_slabs:
        put     slab_is_falling, 0
        jmp     mover_drop_slabs

; In:       A = merge_flicker
count_merge:
        dcr     a
        rm
        jnz     .counted
        assert  MERGE_OVER == 0FFh
        dcr     a
.counted:
        sta     merge_flicker
        ret

; Unlike the opponent, he is located only if `control` needs it, and again once he has moved.
player_turn:
        is_zero duelling
        cnz     share_death
        is_zero me.alive
        jz      .control
        is_zero me.room
        cz      lose_all
        jz      .dies
        is_zero me.health
        jnz     .control
        favour  SIZE
.dies:  call    locate
        is_zero upside_down
        jnz     turn_upside_down        ; That takes his turn.
        sta     me.alive
        call    mourn
        favour  SPEED
.control:
        assert  grip == slow_fall + 1
        lhld    slow_fall
        mov     a, l
        ora     h
        lxi     h, slow_fall
        cnz     count_two_down
        call    mark_keys
        call    control
        is_zero me.room
        mvi     a, FRAME_CORPSE
        jz      frame_set       ; Where there is no room, he lies still.
        call    move_step
        call    move_body
        is      sight, SIGHT_CLEAR
        cz      meet_opponent
        call    meet_barriers
        call    meet_closing_gate
        call    meet_ground
        is_zero jolt
        rz
        jmp     shake_floors

        favour  SIZE

; Asks for the tune that suits his death.
mourn:  mvi     b, TUNE_DEATH_BY_SHADOW
        is_zero duelling
        jnz     .tune
        mvi     b, TUNE_DEATH_IN_FIGHT
        is_zero me.drawn
        jnz     .tune
        mvi     b, TUNE_DEATH
.tune:  mov     a, b
        sta     tune_wanted
        ret

        favour  SPEED
opponent_turn:
        lhld    keys.held
        push    h
        lhld    keys.used
        push    h
        shortcall swap_characters
        call    .turn
        pop     h
        shld    keys.used
        pop     h
        shld    keys.held
        jmp     judge_blows

.turn:  is_zero duelling
        cnz     share_death
        call    locate
        is_zero me.health
        jnz     .choose
        is_zero me.alive
        cnz     opponent_dies
        is      me.kind, SHADOW
        jz      vanish
.choose:
        assert  patience == rest + 1 && shaken == rest + 2
        lhld    patience
        mov     a, l
        ora     h
        lxi     h, rest
        ora     m
        cnz     count_three_down
        call    0               ; What chooses his keys.
mind    equ     $ - 2
        mov     l, a
        mov     h, a
        shld    keys.held
        is_zero me.kind
        rz
        cpi     MOUSE
        cnz     control
        lda     me.room
        lxi     h, background_room
        cmp     m
        rnz
        call    move_step
        lda     me.x
        within  44, 210                 ; Further out, nobody sees him.
        rnc
        call    move_body
        call    meet_barrier_behind
        jmp     meet_ground

        favour  SIZE
opponent_dies:
        put     me.alive, 0
        is      me.kind, GUARD
        rnz
        put     tune_wanted, TUNE_VICTORY
        mvi     a, AT_OPPONENT_DEATH
        jmp     raise

on_win: put     level_won, 1
        ret

; The mover says that an exit has reached its top.
;
; Out:      A = the state in which it stops
on_exit_open:
        put     exit_is_open, 1
        put     tune_wanted, TUNE_EXIT
        mvi     a, AT_EXIT_OPEN
        call    raise
        fetch   exit_top
        ret
