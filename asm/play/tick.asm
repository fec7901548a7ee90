; The start of a level, and one tick of play.
        once

FIRST_HEALTH    equ     3
MINUTE_TICKS    equ     725
CLOCK_LIMIT     equ     60 * MINUTE_TICKS + 5

        section play.game
clock:  ds      2                       ; The ticks that he has lived.
start_health:
        ds      1
past_checkpoint:
        ds      1
skill:  ds      1                       ; The opponent's.
mind:   ds      2                       ; What chooses his keys.
opponent_skin:
        ds      2

; All of these are 0 when a level starts.
        section play.level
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
        ds      1                       ; Ticks.
picked: ds      1                       ; A potion, or PICKED_SWORD.
grip:   ds      1                       ; Ticks until he can climb.
jolt:   ds      1
settling:
        ds      1
leaving:
        ds      1                       ; The side on which he last left a room.
slab_count:
        ds      1
sight:  ds      1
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
        inx     h
        lda     plan.opening
        cpi     OPENING_FALL            ; Before a turn, he looks the other way.
        mvi     a, 0
        ral
        xra     m
        call    stand_in_cell
        lda     start_health
        call    fill_health
        lacks   plan.flags, PLAN_UNARMED
        xri     PLAN_UNARMED
        sta     has_sword
        call    mover_slam_at_start
        mvi     a, AT_START
        call    raise
        is      plan.opening, OPENING_FALL
        mvi     a, MOVE_TURN
        jc      .open
        mvi     a, MOVE_FALL
        jz      .open
        mvi     a, MOVE_RUN
.open:  call    move_play
        is      plan.opening, OPENING_DROP_IN
        mvi     a, ROOM_DOWN
        cz      go_next_door
        put     tune_wanted, TUNE_START
        call    locate
        jmp     enter_room

; Only an entrance in the room where he starts slams.
mover_slam_at_start:
        lda     me.room
        jmp     mover_slam.in_room

; Nothing moves, nothing has happened, and the player is alive and alone.
reset_level:
        call    mover_reset
        lxi     h, posts
        mvi     b, Post.size * LEVEL_MAX_ROOMS
        call    clear_bytes
        lxi     h, NO_SIDES
        shld    sides_now
        shld    sides_before
        lxi     h, 0
        shld    me.skin
        shld    me.vx
        shld    me.fresh
        put     me.drawn, 0
        sta     me.change
        inr     a
        assert  PLAYER == 1
        sta     me.kind
        sta     me.alive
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
        mvi     a, MOVE_STAND
        call    move_play
        call    locate
        jmp     enter_room

        section play.go_on

; Goes on with the level A, which was merged into this one, from where the player is.
play_go_on:
        call    play_choose_level
        call    reset_story
        lda     me.most
        sta     me.health
        mvi     a, AT_ENTERING
        jmp     raise

        section play.tick

; In:       A = the keys that are held
play_tick:
        sta     me.held
        call    mover_random
        put     me.change, 0
        sta     other.change
        sta     slab_count
        call    count_merge
        mvi     a, AT_TICK
        call    raise
        call    mover_drop_slabs
        call    keep_slicers_going
        call    mover_step
        mvi     a, AT_TILES_MOVED
        call    raise
        call    look
        call    player_turn
        is_zero other.kind
        cnz     opponent_turn
        call    judge_blows
        is_zero duelling
        cnz     share_losses
        lxi     h, me.change
        call    apply_change
        lxi     h, other.change
        call    apply_change
        call    leave_room
        call    remove_fallen
        mvi     a, AT_TICK_END
        call    raise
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

count_merge:
        lxi     h, merge_flicker
        mov     a, m
        dcr     a
        rm
        mov     m, a
        rnz
        assert  MERGE_OVER == 0FFh
        dcr     m
        ret

player_turn:
        call    locate
        call    share_death
        is_zero me.alive
        jz      .control
        is_zero me.room
        cz      lose_all
        jz      .dies
        is_zero me.health
        jnz     .control
.dies:  is_zero upside_down
        jnz     turn_upside_down        ; That takes his turn.
        sta     me.alive
        call    mourn
.control:
        lxi     h, grip
        call    count_down
        call    mark_keys
        call    orient_keys
        call    control
        call    orient_keys
        lxi     h, slow_fall
        call    count_down
        is_zero me.room
        mvi     a, FRAME_CORPSE
        jz      frame_set               ; Where there is no room, he lies still.
        call    move_step
        call    move_body
        call    meet_opponent
        call    meet_barriers
        call    meet_closing_gate
        call    meet_floor
        call    meet_traps
        jmp     shake_floors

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

move_body:
        call    gravitate
        call    locate
        jmp     measure

opponent_turn:
        call    swap_characters
        call    .turn
        jmp     swap_characters

.turn:  call    locate
        call    share_death
        lhld    me.alive
        assert  Play.health == Play.alive + 1
        mov     a, h
        ora     a
        jnz     .choose
        ora     l
        cnz     opponent_dies
        is      me.kind, SHADOW
        jz      vanish
.choose:
        lxi     h, rest
        call    count_down
        inx     h
        call    count_down
        inx     h
        call    count_down
        call    .think
        mov     l, a
        mov     h, a
        shld    me.held
        put     me.used, 0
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
        call    meet_floor
        jmp     meet_traps

.think: lhld    mind
        pchl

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
        lda     exit_top
        ret
