; From keys to moves, on foot and without the sword. Control sees the frame of the last tick, and
; only starts a move; its first frame comes with this tick's step.
;
; Most ticks ask for no tile, so it is for each part that does to `locate` him first.
        once

; What ends the free way ahead of him.
        enum    WAY_FREE, WAY_EDGE, WAY_BARRIER
FREE_STEP       equ     11              ; Units.
DRAWING_DISTANCE equ    90              ; Nearer than this, swords are out.

        section play.control
        favour  SPEED

control:
        is_zero me.alive
        jz      .dead
        lda     me.action
        within  ACTION_FALLING, ACTION_STUMBLING
        jc      play_clear_keys
        is_zero me.drawn
        jnz     control_armed
        is      me.kind, GUARD
        jnc     control_watch
        lda     me.role
        cpi     ROLE_HANG
        jz      control_hanging
        assert  ROLE_STAND == 1 && ROLE_SETTLE == 2 && ROLE_PIVOT == 3 && ROLE_CROUCH == 4
        assert  ROLE_SET_OFF == 5 && ROLE_SPRING == 6 && ROLE_SPEED == 7 && ROLE_STRIDE == 9
        dcr     a
        cpi     2
        jc      control_standing
        jz      .mid_turn
        cpi     4
        jc      control_crouching
        jz      .setting_off
        cpi     6
        jc      .springing
        cpi     9
        jc      control_running
        ret

        favour  SIZE
.dead:  lacks   me.marks, MARK_COLLAPSES
        rz
        begin   MOVE_COLLAPSE

.mid_turn:
        lacks   keys.held, INPUT_FORWARD | INPUT_UP | INPUT_BUTTON
        cpi     INPUT_FORWARD
        rnz
        begin   MOVE_PIVOT_RUN

.setting_off:
        lacks   keys.held, INPUT_FORWARD | INPUT_UP
        cpi     INPUT_FORWARD | INPUT_UP
        rnz
        jmp     standing_jump

.springing:                             ; A jump up can still become one ahead.
        lhld    keys.held
        mov     a, l
        ora     h
        ani     INPUT_FORWARD
        rz
standing_jump:
        answer  INPUT_UP | INPUT_FORWARD, MOVE_STANDING_JUMP

; A guard whose sword is away.
control_watch:
        is      me.role, ROLE_WATCH
        rnz
        lacks   keys.fresh, INPUT_DOWN
        rz
        lacks   keys.fresh, INPUT_FORWARD
        jnz     draw_sword
        answer  INPUT_DOWN, MOVE_TURN_ON_WATCH

        favour  SPEED
control_standing:
        lhld    keys.held
        mov     a, l
        ora     h
        cnz     locate
        lhld    keys.held
        mov     a, l
        ana     h
        ani     INPUT_BUTTON
        jz      .no_item
        call    pick_up
        rc
.no_item:
        is      me.kind, PLAYER
        jz      .player
        lacks   keys.fresh, INPUT_DOWN | INPUT_FORWARD
        cpi     INPUT_DOWN | INPUT_FORWARD
        jz      draw_sword
        jmp     .keys

.turn:  call    locate
        jmp     turn

.player:
        is_zero has_sword
        jz      .keys
        is_zero lowered
        jz      .wary
        lacks   keys.held, INPUT_BUTTON
        jz      .keys
.wary:  is      sight, SIGHT_CLEAR
        jnz     .at_ease
        call    distance
        cpi     -6
        jnc     .turn
        within  -10, DRAWING_DISTANCE - 1
        jnc     .at_ease
        is      other.kind, SHADOW      ; He lets the shadow land and get up.
        jnz     draw_sword
        is      other.action, ACTION_TOPPLING
        jz      .at_ease
        lacks   other.traits, TRAIT_DOWNED
        jz      draw_sword
.at_ease:
        put     lowered, 0

.keys:  lhld    keys.held                 ; L = held, H = fresh.
        mov     a, l
        ani     INPUT_BUTTON
        mov     b, a
        jnz     .others
        mov     a, h
        ani     INPUT_FORWARD
        jnz     set_off
.others:
        mov     a, h
        ani     INPUT_BACK
        jnz     turn
        mov     a, h
        ani     INPUT_UP
        jnz     try_up
        mov     a, h
        ani     INPUT_DOWN
        jnz     go_down
        mov     a, l
        ani     INPUT_FORWARD
        rz
        inr     b
        dcr     b
        jz      set_off
        favour  SIZE
step_if_fresh:
        lacks   keys.fresh, INPUT_FORWARD
        rz
        mvi     b, INPUT_FORWARD | INPUT_BUTTON
        call    use_keys
        call    clearance
        ora     a
        lxi     h, me.stepped
        jnz     .step
        mov     a, b
        cpi     WAY_BARRIER
        jz      .onwards
        xra     a
        cmp     m
        jz      .onwards
        mov     m, a
        begin   MOVE_TEST_EDGE
.onwards:
        mvi     a, FREE_STEP
.step:  mov     m, a
        adi     MOVE_STEP_1 - 1
        jmp     move_start

set_off:
        call    clearance
        cpi     8
        jnc     .run
        mov     a, b
        cpi     WAY_BARRIER
        jnz     .run
        mov     a, c
        cpi     KIND_SLICER
        jnz     step_if_fresh
.run:   begin   MOVE_START_RUN

turn:   mvi     b, INPUT_BACK
        call    clear_and_use
        is_zero has_sword
        jz      .plain
        is      sight, SIGHT_CLEAR
        jnz     .plain
        call    distance
        jp      .plain
        shortcall lead
        cpi     2
        jc      .plain
        put     lowered, 0
        inr     a
        sta     me.drawn
        begin   MOVE_TURN_AND_DRAW
.plain: begin   MOVE_TURN

        favour  SPEED
control_running:
        lhld    keys.held                 ; L = held, H = fresh.
        mov     a, l
        ani     INPUT_BACK
        jz      .onwards
        answer_anew INPUT_BACK, MOVE_RUNNING_TURN
.onwards:
        mov     a, l
        ani     INPUT_FORWARD
        jnz     .running
        favour  SIZE
        is      me.role, ROLE_STRIDE
        rnz
        answer_anew INPUT_FORWARD, MOVE_STOP
.running:
        mov     a, l
        ani     INPUT_UP
        jnz     .jump
        mov     a, h
        ani     INPUT_DOWN
        rz
        answer  INPUT_DOWN, MOVE_DIVE
.jump:  ana     h
        rz
        is      me.role, ROLE_SPEED
        rz
        ; Falls through.

; Starts a running jump. Before a gap it waits for the edge, and shifts him so that he leaves from there.
take_off:
        call    locate
        mvi     a, 4
        call    ahead_by
        call    lead_of
        mov     b, a
        call    .is_gap
        mov     a, b
        jz      .first
        call    .is_gap
        jnz     .jump
        mov     a, b
        adi     TILE_UNITS
.first: sui     TILE_UNITS - 4          ; The shift that brings his foot to the edge.
        cpi     -4
        jnc     .shift
        cpi     6
        jc      .shift
        ora     a
        rp
        mvi     a, 1            ; He is late.
.shift: call    move_forward
.jump:  answer_anew INPUT_UP, MOVE_RUNNING_JUMP

.is_gap:                        ; Z if the column ahead of C, which becomes C, is one to jump.
        call    column_ahead
        call    tile_in_column
        rz
        cpi     KIND_SPIKES
        ret

control_crouching:
        call    locate
        lacks   keys.fresh, INPUT_BUTTON
        cnz     pick_up
        rc
        lacks   keys.held, INPUT_DOWN
        jnz     .low
        begin   MOVE_RISE
.low:   lacks   keys.fresh, INPUT_FORWARD
        rz
        answer  INPUT_FORWARD, MOVE_SHUFFLE

crouch: answer_anew INPUT_DOWN, MOVE_CROUCH

; Out: C = the column ahead of C
; Clobbers: A, flags
column_ahead:
        inr     c
        is_zero me.facing
        rz
        dcr     c
        dcr     c
        ret

        section play.clearance

; How far he can step.
;
; Out:      A = units, B = WAY_FREE, WAY_EDGE or WAY_BARRIER; C = the kind of a barrier
clearance:
        call    measure
        fetch   me.column
        mov     c, a
        call    .gap
        rc
        call    tile_ahead
        cpi     KIND_PANEL
        jnz     .no_panel
        is_zero me.facing
        jz      .edge
.no_panel:
        fetch   me.column
        mov     c, a
        call    column_ahead
        call    .gap
        rc
        call    tile_ahead
        jz      .edge
        cpi     KIND_LOOSE
        jz      .edge
        cpi     KIND_CLOSER
        jz      .near
        mov     a, e
        ani     TRAIT_ITEM
        jz      .free
.near:  shortcall lead                    ; He stops before it once.
        ora     a
        jz      .free
.edge:  shortcall lead
        mvi     b, WAY_EDGE
        ret

.gap:   call    barrier_in      ; Carry and the result, if column C has a barrier ahead of him.
        rz
        mov     c, a
        cpi     KIND_GATE
        jnz     .barrier
        call    gate_bars
        rnc
.barrier:
        lhld    box.inner_left
        is_zero me.facing
        jz      .right
        mov     a, l
        sub     e
        jmp     .known
.right: mov     a, d
        sub     h
.known: ora     a
        rm
        mvi     b, WAY_BARRIER
        cpi     TILE_UNITS
        rc
.free:  mvi     a, FREE_STEP
        mvi     b, WAY_FREE
        stc
        ret
