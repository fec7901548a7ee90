; From keys to moves: up, down, and hanging from a ledge.
        once

STAIRS_OPEN     equ     120             ; The state from which an exit lets him in.
GATE_CRAWL      equ     24              ; The state from which he can climb under a gate.
GRIP_TICKS      equ     12              ; After catching a ledge, until he can climb.

        section play.ledge
        favour  SIZE

is_ledge_above_ahead:
        lxi     b, 0FF01h
        ; Falls through.

; Whether he can hold on to the tile B rows down and C columns ahead, from the tile behind it.
;
; Out:      carry if he can
is_ledge:
        push    b
        dcr     c
        call    tile_near
        pop     b
        jnz     .no
        cpi     KIND_WALL
        rz
        push    psw
        call    tile_near
        pop     b                       ; B = the opening's kind.
        jz      .no
        cpi     KIND_LOOSE
        jnz     .firm
        call    state_of
        ani     0Bh                     ; It passes at some points of its rattling.
        rnz
.firm:  mov     c, a                    ; A panel bars the right side of its tile.
        is_zero me.facing
        mov     a, b
        jz      .barred
        mov     a, c
.barred:
        call    is_panel
        rz
        stc
        ret
.no:    ora     a
        ret

        section play.up

try_up: shortcall tile_here
        cpi     KIND_EXIT_LEFT
        cnz     tile_behind
        cpi     KIND_EXIT_LEFT
        cnz     tile_ahead
        cpi     KIND_EXIT_LEFT
        jnz     .no_stairs
        call    state_of
        cpi     STAIRS_OPEN
        jc      .no_stairs
        call    edge_of
        adi     3
        sta     me.x
        put     me.facing, FACING_LEFT
        sta     keys.facing        ; As in the original, this turn leaves forward as forward.
        begin   MOVE_STAIRS

.no_stairs:
        lacks   keys.held, INPUT_FORWARD
        jnz     standing_jump
        mvi     b, INPUT_UP
        call    clear_and_use
        call    is_ledge_above_ahead
        jc      .reach
        shortcall lead
        cpi     6
        jc      .jump
        lxi     b, 0FF00h
        call    is_ledge
        jnc     .jump
        call    tile_behind
        jnz     .step_back
        mvi     a, -10
        call    forward_by_lead
        begin   MOVE_REACH_BACK
.step_back:
        mvi     a, -TILE_UNITS
        call    forward_by_lead
        call    locate

.reach: shortcall lead
        cpi     4
        jnc     .far
        call    .is_cramped
        jc      .far
        xra     a
        call    forward_by_lead
        begin   MOVE_REACH_NEAR
.far:   mvi     a, -4
        call    forward_by_lead
        begin   MOVE_REACH_FAR

.jump:  call    .is_cramped
        jnc     .spring
        sui     3
        call    move_forward
.spring:
        call    foot_point
        inr     a
        call    column_of
        fetch   me.room
        mov     d, a
        fetch   me.row
        dcr     a
        call    tile_in_row.of_row
        mov     a, e
        ani     TRAIT_FLOOR | TRAIT_SOLID
        jnz     .ceiling
        begin   MOVE_JUMP_HIGH
.ceiling:
        begin   MOVE_JUMP_TO_CEILING

.is_cramped:                            ; Carry if a barrier is less than 4 units ahead; A = how many.
        call    clearance
        cpi     4
        rnc
        assert  WAY_BARRIER == 2
        dcr     b
        dcr     b
        rz
        cmc
        ret

        section play.down

go_down:
        mvi     b, INPUT_DOWN
        call    use_keys
        call    tile_ahead
        jnz     .behind
        shortcall lead
        cpi     3
        mvi     a, 5
        jc      forward_and_locate      ; Over the edge.
.behind:
        shortcall lead
        cpi     8
        jc      crouch
        lxi     b, 0
        call    is_ledge
        jnc     crouch
        shortcall tile_here
        call    is_under_low_gate
        jc      crouch
        mvi     a, -9
        call    forward_by_lead
        begin   MOVE_CLIMB_DOWN

; In:       A = a kind, HL = its address
; Out:      carry if it is a gate that he would have to climb through, and cannot
is_under_low_gate:
        xri     KIND_GATE
        rnz
        is_zero me.facing
        rz
        call    state_of
        cpi     GATE_CRAWL
        ret

        section play.hanging

; His row is the one below the ledge.
control_hanging:
        call    locate
        lacks   keys.held, INPUT_UP
        jz      .hold
        is_zero grip
        jnz     .hold
        mvi     b, INPUT_UP | INPUT_BUTTON
        call    clear_and_use
        call    tile_above
        call    is_under_low_gate
        jc      .fail
        mov     a, e
        ani     TRAIT_BARS_LEFT
        jz      .climb
        is_zero me.facing
        jz      .fail
.climb: begin   MOVE_CLIMB_UP
.fail:  begin   MOVE_FAIL_TO_CLIMB

.hold:  lacks   keys.held, INPUT_BUTTON
        jz      .let_go
        is      me.action, ACTION_HANGING_STILL
        jz      .stay
        shortcall tile_here
        call    is_sheer
        mvi     a, MOVE_HANG_STILL
        jz      move_start
.stay:  call    tile_above
        rnz

.let_go:
        mvi     b, INPUT_DOWN
        call    clear_and_use
        call    tile_behind
        cz      tile_here
        mvi     a, MOVE_LET_GO
        jz      move_start
        shortcall tile_here
        call    is_sheer
        mvi     a, -7
        cz      move_forward
        begin   MOVE_DROP
