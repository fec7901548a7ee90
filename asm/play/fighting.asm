; Sword fights: who sees whom, control with the sword drawn, and blows.
        once

        enum    SIGHT_NONE, SIGHT_HINDERED, SIGHT_CLEAR

GATE_SIGHT      equ     112             ; The state from which they can fight under a gate.
NO_COLUMN equ     80h
STRIKE_REACH    equ     29              ; Distances, in units.
STRIKE_NEAREST  equ     12
STRIKE_NEAREST_UNARMED equ 8
PARRY_REACH     equ     32

PATIENCE_TICKS  equ     15              ; A guard keeps his distance after the player's strike,
SHAKEN_TICKS    equ     4               ; parries worse after his own was parried,
MERCY_TICKS     equ     9               ; and waits after the player has put his sword away.

        section play.sight

        favour  SPEED

; Works out `sight`, which is SIGHT_NONE so far.
;
; In: A = the opponent's kind, which is not NOBODY
look:   cpi     MOUSE
        rz
        cpi     SHADOW
        jnz     .no_shadow
        is_zero duelling
        rz
.no_shadow:
        lda     me.alive
        lxi     h, other.alive
        ana     m
        rz
        role_within ROLE_STAIRS, ROLE_HIDDEN
        rc
        call    share_row
        rnz
        assert  Play.column == Play.room + 1
        lhld    me.room
        xchg
        lhld    other.room
        mov     a, l
        cmp     e
        rnz
        mov     b, h            ; From column C to column B.
        mov     c, d
        mov     a, h
        sub     d
        jp      .ordered
        mov     b, d
        mov     c, h
.ordered:
        put     sight, SIGHT_CLEAR
        lda     me.row          ; A way that is clear and has no gate stays clear.
        assert  LEVEL_MAX_ROOMS == 31
        rrc
        rrc
        rrc
        xra     e
        lxi     h, last_look
        mov     e, m
        mov     m, a
        xra     e
        for     column, c, b
        mov     e, a
        inx     h
        mov     a, m
        mov     m, column
        xra     column
        ora     e
        endm
        rz
        call    tile_in_column
        cpi     KIND_SLICER     ; That of the first column is behind them,
        jnz     .judge
.next:  mov     a, b
        cmp     c
        rz
        inr     c
        call    tile_in_column
.judge: cpi     KIND_FLOOR
        jz      .next
        cpi     KIND_GATE
        jz      .gate
        cpi     KIND_LOOSE
        jz      .hindered
        cpi     KIND_SLICER
        jz      .hindered
        call    is_closed
        jz      .blocked
        mov     a, e
        ani     TRAIT_FLOOR
        jnz     .next
        favour  SIZE
.hindered:
        put     sight, SIGHT_HINDERED
.may_change:
        put     last_look + 1, NO_COLUMN
        jmp     .next
.gate:  mov     a, b            ; and so is the gate of the last.
        cmp     c
        rz
        call    state_of
        cpi     GATE_SIGHT
        jc      .hindered
        jmp     .may_change
.blocked:
        put     sight, SIGHT_NONE
        put     last_look + 1, NO_COLUMN
        ret

        section play.armed

draw_sword:
        mvi     b, INPUT_FORWARD | INPUT_BUTTON
        call    clear_and_use
        put     me.drawn, 1
        is      me.kind, SHADOW
        jz      .draw
        mvi     a, MOVE_READY
        jnc     move_start
        put     lowered, 0
.draw:  begin   MOVE_DRAW

        favour  SPEED
control_armed:
        is      me.action, ACTION_HANGING
        rnc
        is      sight, SIGHT_CLEAR
        jz      .threatened
        call    locate
        shortcall tile_here
        cpi     KIND_LOOSE
        jnz     .calm
.threatened:
        call    distance
        cpi     DRAWING_DISTANCE
        jc      .keys
        cpi     -4
        jnc     .keys
        ora     a
        mvi     a, MOVE_TURN_READY
        jm      move_start
        favour  SIZE
.calm:  is      me.kind, GUARD
        jnc     .keys
        is      me.role, ROLE_POISED
        rnz
        put     me.drawn, 0
        begin   MOVE_SHEATHE
        favour  SPEED

.keys:  lacks   keys.fresh, INPUT_BUTTON
        jz      .no_strike
        favour  SIZE
        lxi     b, INPUT_BUTTON << 8 | MOVE_GUARD_STRIKE
        is      me.kind, PLAYER
        jnz     .strike
        mvi     c, MOVE_STRIKE
        put     patience, PATIENCE_TICKS
.strike:
        role_within ROLE_RECOVER, ROLE_POISED
        jc      use_and_start
        mvi     c, MOVE_RIPOSTE
        role_within ROLE_PARRY, ROLE_PARRIED
        jc      use_and_start
        favour  SPEED
.no_strike:
        is      me.role, ROLE_PARRIED
        mvi     a, MOVE_RETREAT
        jz      move_start
        fetch   keys.fresh
        rz
        mov     b, a
        ani     INPUT_DOWN
        jnz     .put_away
        mov     a, b
        ani     INPUT_UP
        jnz     parry
        mov     a, b
        ani     INPUT_FORWARD
        jnz     .advance
        mov     a, b
        ani     INPUT_BACK
        rz
        favour  SIZE
.retreat:
        lxi     b, INPUT_BACK << 8 | MOVE_RETREAT
        jmp     .if_ready
.advance:
        lxi     b, INPUT_FORWARD << 8 | MOVE_ADVANCE
        is      me.kind, PLAYER
        jz      .if_ready
        mvi     c, MOVE_GUARD_ADVANCE
.if_ready:
        role_within ROLE_READY, ROLE_POISED
        rnc
        jmp     use_and_start

.put_away:
        role_within ROLE_READY, ROLE_POISED
        rnc
        put     me.drawn, 0
        lxi     b, INPUT_DOWN << 8 | MOVE_SHEATHE
        is      me.kind, SHADOW
        jz      use_and_start
        mvi     c, MOVE_GO_ON_WATCH
        jnc     use_and_start
        put     lowered, 1
        put     rest, MERCY_TICKS
        mvi     c, MOVE_SHEATHE_FAST
        jmp     use_and_start

parry:  is      me.role, ROLE_DEFLECTED
        lxi     b, INPUT_UP << 8 | MOVE_LATE_PARRY
        jz      use_and_start
        within  ROLE_CLOSE, ROLE_WIND_UP
        rnc
        call    distance
        cpi     PARRY_REACH
        lxi     b, INPUT_UP << 8 | MOVE_PARRY
        lda     me.kind
        jc      .in_reach
        cpi     PLAYER
        jz      use_and_start
        jmp     control_armed.retreat
.in_reach:
        cpi     PLAYER
        lda     other.role
        jz      .player
        cpi     ROLE_THRUST
        rnz
.player:
        cpi     ROLE_WIND_UP            ; That would be too early, so the press waits.
        rz
        cpi     ROLE_REACH
        jnz     use_and_start
        call    use_and_start           ; And this too late, but for a tick that he is given.
        jmp     move_step

        section play.blows
        favour  SPEED

; Judges the opponent's blow and then the player's. If both hit, only the opponent is hurt.
;
; It ends the opponent's turn: he is `me` before, and `other` after.
judge_blows:
        is_zero me.kind
        jz      swap_characters
        role_within ROLE_STAIRS, ROLE_HIDDEN, other
        jc      swap_characters
        call    judge_blow
        push    psw
        shortcall swap_characters
        call    judge_blow
        jc      .opponent_is_hit
        pop     psw
        rnc
        jmp     wound
.opponent_is_hit:
        pop     psw
        jnc     .wound
        put     me.action, ACTION_MOVING
.wound: shortcall swap_characters
        call    wound
        call    mover_random
        mvi     a, Skill.rest
        call    skill_value
        sta     rest
        shortcall swap_characters
        ret

; Out:      carry if he hits the other
judge_blow:
        role_within ROLE_REACH, ROLE_HIT
        rnc
        favour  SIZE
        is_zero me.drawn
        rz
        call    share_row
        jnz     .miss
        call    distance
        cpi     STRIKE_REACH
        rnc
        mov     b, a
        role_within ROLE_PARRY, ROLE_PARRIED, other
        jc      .parried
        is      me.role, ROLE_HIT
        jnz     .miss
        is_zero other.drawn
        mvi     a, STRIKE_NEAREST - 1
        jnz     .nearest
        mvi     a, STRIKE_NEAREST_UNARMED - 1
.nearest:
        cmp     b
        ret
.parried:
        shortcall swap_characters
        mvi     a, FRAME_PARRIED
        call    frame_set
        shortcall swap_characters
        call    hear_clash
        is      me.kind, PLAYER
        jz      .deflected
        put     shaken, SHAKEN_TICKS
.deflected:
        play_move MOVE_DEFLECTED
.miss:  ora     a
        ret

; He has been hit.
wound:  is_zero me.alive
        rz
        call    hear_crash
        is_zero me.drawn
        jz      .defenceless
        is      me.kind, SKELETON
        jz      .wounded
        call    lose_one
        jz      .killed
.wounded:
        call    come_to_rest
        perform MOVE_WOUNDED
.defenceless:
        call    lose_all
.killed:
        call    tile_behind
        assert  KIND_EMPTY == 0
        ora     a
        jnz     .on_the_spot
        shortcall lead
        cpi     4
        jc      .on_the_spot
        sui     TILE_UNITS
        call    move_forward
        lxi     h, me.row
        inr     m
        perform MOVE_FIGHT_FALL
.on_the_spot:
        call    come_to_rest
        perform MOVE_KILLED

        section play.run_into

; The player cannot run through an opponent who is in clear sight and has his sword out.
meet_opponent:
        favour  SPEED
        is_zero me.drawn
        rnz
        favour  SIZE
        is_zero other.drawn
        rz
        is      other.action, ACTION_HANGING
        rnc
        call    face_alike
        rz
        call    distance
        cpi     -15
        rc
        call    put_on_floor
        perform MOVE_BUMP
