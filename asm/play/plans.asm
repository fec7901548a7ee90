; What a level's file says of it: how it starts, and its events.
;
; An event is one or more rows. Each names a moment of play, the room that must be on screen then, or
; 0 for any, and a routine that is called with three bytes in B, C and E.
        once
        include "lib/table.asm"

        struct  Plan
image:  ds      1                       ; The index of the packed level.
room:   ds      1
cell:   ds      1
facing: ds      1
guard_health:
        ds      1
opening:
        ds      1               ; His first move.
flags:  ds      1
events: ds      2                       ; In the table of plans, the rows themselves stand here.
moments:
        ds      1               ; Has the bits of all its moments.
        endstruct

        enum    OPENING_TURN, OPENING_DROP_IN, OPENING_FALL, OPENING_RUN

PLAN_UNARMED    equ     01h             ; He starts without the sword.
PLAN_NO_GUARDS  equ     02h
PLAN_SKELETONS  equ     04h             ; The guards are.
PLAN_LAST_STAND equ     08h             ; No jolts; a shaken floor falls and hits a runner too; the clock waits.
PLAN_DROPS_IN equ     10h       ; He starts in the room below that of the plan.

; The moments that come in every tick have a bit each.
        enum    EVENTS_END, AT_TICK, AT_TILES_MOVED, AT_TICK_END = 4
moment  =       0
        for     name, PLACING, START, LEAVING, ENTERING, EXIT_OPEN, NO_FLOOR, FALLING_OUT, OPPONENT_DEATH
moment  =       moment + 8
AT_{name} equ     moment
        endm
EVENT_ROW_SIZE  equ     7

level_plan macro   image, room, cell, facing, guard_health, opponent, opening, flags
plan_turns =       opening < OPENING_FALL ? 1 : 0       ; Before a turn, he looks the other way.
plan_drops_in =    opening == OPENING_DROP_IN
        db      image, room, cell, facing ^ plan_turns, guard_health
        db      plan_turns ? MOVE_TURN : opening == OPENING_FALL ? MOVE_FALL : MOVE_RUN
        db      (flags) | (plan_drops_in ? PLAN_DROPS_IN : 0)
        endm

event_row macro moment, room, routine, first = 0, second = 0, third = 0
        db      moment, room, first, second, third
        dw      routine
        endm

events_end macro
        db      EVENTS_END
        endm

event_press macro room, cell
        event_row AT_START, 0, mover_tread, room, cell
        endm

event_checkpoint macro from_room, side, room, cell, facing, gone_room, gone_cell
        event_row AT_LEAVING, from_room, checkpoint_pass, side
        event_row AT_PLACING, 0, checkpoint_place, room, cell, facing ^ plan_turns
        if      plan_drops_in
        event_row AT_PLACING, 0, checkpoint_end_drop
        endif
        if      gone_room
        event_row AT_START, 0, checkpoint_clear, gone_room, gone_cell
        endif
        endm

event_skeleton macro room, cell, column
        event_row AT_TILES_MOVED, room, skeleton_rise, room, cell, column
        endm

event_skeleton_lands macro room, row, x
        event_row AT_FALLING_OUT, 0, skeleton_land, row, x, room
        endm

event_mirror macro room, cell
        event_row AT_EXIT_OPEN, 0, mirror_appear, room, cell, cell % ROOM_COLUMNS
        event_row AT_TICK_END, 0, mirror_release
        endm

event_thief macro room, cell, gate_cell
        event_row AT_ENTERING, room, thief_appear, room, cell, gate_cell
        endm

event_watcher macro room, row, x, player_x
        event_row AT_ENTERING, room, watcher_appear, row, x, player_x
        endm

event_abyss macro room
        event_row AT_LEAVING, room, abyss_hold
        event_row AT_TICK_END, room, abyss_win
        endm

event_shallow_abyss macro room
        event_row AT_TICK_END, room, abyss_win_at_once
        endm

event_mouse macro room, row
        event_row AT_TICK, room, mouse_appear, row
        endm

event_duel macro room, cell, from_room, side
        event_row AT_LEAVING, from_room, duel_prepare, room, cell, side
        event_row AT_ENTERING, room, duel_begin, room, cell
        endm

event_bridge macro room, first_cell, last_cell
        event_row AT_NO_FLOOR, 0, bridge_grow, room, first_cell, last_cell
        endm

event_goal macro room
        event_row AT_TICK_END, room, on_win
        endm

event_ceiling macro room, first_cell, last_cell
        event_row AT_ENTERING, room, ceiling_fall, room, last_cell, first_cell
        endm

event_vizier macro room, cell
        event_row AT_OPPONENT_DEATH, 0, vizier_fall, room, cell
        endm

event_tune macro room, tune
        event_row AT_ENTERING, room, tune_once, tune
        endm

        section plans.data
first_plan:
        include "level/plans.inc"

        section play.variables
plan:   ds      Plan.size
        for     field, image, room, cell, facing, guard_health, opening, flags, events, moments
plan.{field}    equ     plan + Plan.{field}
        endm

        section play.no_events
no_events:
        events_end

        section play.choose
        favour  SIZE

; Takes the plan of a level.
;
; In:       A = the level's number, from 1
play_choose_level:
        lxi     h, first_plan
.plan:  push    psw
        lxi     d, plan
        mvi     b, Plan.events
        call    copy_bytes
        shld    plan.events
        lxi     d, EVENT_ROW_SIZE
        xra     a
.row:   sta     plan.moments
        mov     b, m
        ora     b
        inr     b
        dcr     b
        jz      .ended
        dad     d
        jmp     .row
.ended: inx     h
        pop     psw
        dcr     a
        jnz     .plan
        sta     past_checkpoint
        ret

        section play.raise

; Does `raise` for a moment that comes in every tick, and that few levels wait for.
raise_often macro   moment
        lacks   plan.moments, moment
        cnz     raise
        endm

; Calls the routines that wait for the moment A.
raise:  lhld    plan.events
        lxi     b, EVENT_ROW_SIZE
        mov     d, a
.row:   mov     a, m
        assert  EVENTS_END == 0
        ora     a
        rz
        cmp     d
        jz      .due
.next:  dad     b
        jmp     .row

.due:   push    h
        push    d
        push    b
        call    .call
        pop     b
        pop     d
        pop     h
        jmp     .next

.call:  inx     h
        mov     a, m
        ora     a
        jz      .anywhere
        lda     background_room
        cmp     m
        rnz
.anywhere:
        inx     h
        mov     b, m
        inx     h
        mov     c, m
        inx     h
        mov     e, m
        inx     h
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        pchl
