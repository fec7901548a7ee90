; Leaving and entering rooms, and the guards who stay behind in them.
        once

SETTLING_TICKS  equ     2               ; After a room is drawn, he cannot leave it.
BELOW_ROOM      equ     215             ; The y from which a character has fallen out.
MOST_DX         equ     max(-RECORD_LEAST_DX, RECORD_LEAST_DX + RECORD_DX_MASK)
NO_GUARD        equ     LEVEL_UNUSED

; What a room remembers of its guard, beside what the level has.
        struct  Post
x:      ds      1                       ; 0 until he has moved.
corpse: ds      2                       ; The place in his sequence if he is dead, else 0.
        endstruct

POST_ROOM       equ     4               ; Bytes from one to the next, on a line of the hidden columns.

        section play.posts, in hidden, stride 64, scratch
posts:  ds      POST_ROOM * (LEVEL_MAX_ROOMS + 1)

        section play.leave
        favour  SPEED

; Takes the player to the next room if he has left his own.
leave_room:
        lxi     h, settling
        dcr     m
        rp
        inr     m
        call    side_left_by
        ora     a
        rz
        favour  SIZE
        sta     leaving
        mvi     a, AT_LEAVING
        call    raise
        is_zero leaving                 ; An event may have kept him in.
        rz
        call    go_next_door
        lxi     h, sides_now
        mov     a, c
        call    move_add
        inx     h
        mov     a, c
        call    move_add
        is_zero other.kind
        cnz     leave_opponent
        is_zero me.room
        rz
        ; Falls through.

; Shows the player's room, and starts what is in it.
enter_room:
        put     settling, SETTLING_TICKS
        put     lowered, 0
        sta     slab_count
        fetch   me.room
        call    tiles_at_home
        call    take_survey
        fetch   me.room
        call    view_enter
        call    mover_enter
        call    mover_hasten_scenery
        call    on_row_changed
        mvi     a, AT_ENTERING
        call    raise
        lacks   plan.flags, PLAN_NO_GUARDS
        rnz
        fetch   me.room
        call    post_of
        ldax    d
        cpi     ROOM_CELLS
        rnc
        ; Falls through.

; In:       DE = a guard in the level, HL = his Post
guard_appears:
        push    h
        xchg
        mov     c, m
        inx     h
        mov     b, m
        lhld    plan.guard_health
        mov     e, l
        is      skill, TOUGH_SKILL      ; It is still that of the last opponent.
        jnz     .kind
        inr     e
.kind:  mvi     d, GUARD
        lacks   plan.flags, PLAN_SKELETONS
        jz      .appears
        mvi     d, SKELETON
.appears:
        lxi     h, guard_mind
        call    opponent_appears
        mov     a, b
        ora     a
        rar
        sta     skill
        mov     a, b
        ani     FACING_LEFT
        call    stand_in_cell
        pop     h
        mov     a, m
        ora     a
        cnz     put_at
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        push    d
        is      me.kind, SKELETON
        mvi     a, MOVE_WATCH
        jnz     .start
        put     me.drawn, 1
        mvi     a, MOVE_LAND_READY
.start: call    move_start
        pop     h
        mov     a, h
        ora     l
        jz      .step
        shld    me.next
.step:  call    move_step
        put     me.action, ACTION_MOVING
        role_within ROLE_CORPSE, ROLE_SLICED
        jnc     opponent_is_calm
        put     me.alive, 0
        sta     me.health
        shortcall swap_characters
        ret

; Ends the making of an opponent who has noticed nothing yet.
opponent_is_calm:
        put     noise, 0
        sta     rest
        sta     shaken
        shortcall swap_characters
        ret

; Makes an opponent as a copy of the player at rest. It is now `me`.
;
; In: D = his kind, E = his health, HL = his mind
; Clobbers: A, DE, HL, flags
opponent_appears:
        shld    mind
        push    b
        push    d
        call    copy_player
        pop     d
        pop     b
        mov     a, e
        call    fill_health
        lhld    opponent_skin
        ; Falls through.

; Makes him alive and at rest, with his sword away.
;
; In: D = his kind, HL = his skin
; Clobbers: A, HL, flags
come_alive:
        shld    me.skin
        lxi     h, 0
        shld    me.vx
        mov     h, d
        assert  Play.kind == Play.drawn + 1
        shld    me.drawn
        put     me.change, 0
        put     me.frame, NO_FRAME
        put     me.alive, 1
        ret

; Makes `other` the same as `me`.
copy_player:
        lxi     h, me
        lxi     d, other
        mvi     b, Character.size
        jmp     copy_bytes

; In:       A = health, which is also his most
fill_health:
        sta     me.health
        sta     me.most
        ret

; Puts him in the middle of the cell C, with the facing A.
stand_in_cell:
        sta     me.facing
        mov     a, c
        mvi     b, -1
.row:   inr     b
        mov     c, a
        sui     ROOM_COLUMNS
        jnc     .row
        call    edge_of
        adi     TILE_UNITS / 2
        mov     c, a
        ; Falls through.

; Puts him on the floor of row B, at x = C.
stand_at:
        mov     a, b
        sta     me.row
        call    put_on_floor
        mov     a, c
        ; Falls through.

; Puts him at x = A. Until he is located, his column is that of his x.
;
; Clobbers: A, C, flags
put_at: sta     me.x
        jmp     take_column

        favour  SPEED

; Out: A = the side on which he has left the room, as ROOM_LEFT and so on, or 0
side_left_by:
        lda     me.y
        mov     b, a
        within  -16, 9
        jnc     .down
        lda     me.action
        within  ACTION_TOPPLING, ACTION_STUMBLING
        mvi     a, ROOM_UP
        rnc
.down:  mov     a, b
        cpi     BELOW_ROOM
        mvi     a, ROOM_DOWN
        rnc
        lda     me.x
        within  58 + MOST_DX, 197 - MOST_DX
        jc      .stays
        lda     me.dx
        call    ahead_by
        mov     b, a                    ; His front.
        within  58, 197
        jc      .stays
        favour  SIZE
        is      me.action, ACTION_TURNING
        jz      .stays
        lacks   me.marks, MARK_STAYS
        jnz     .stays
        is_zero me.facing
        mov     a, b
        jz      .facing_right
        cpi     55
        jc      .left
        cpi     198
        jnc     .right
.stays: xra     a
        ret
.facing_right:
        cpi     58
        jc      .left
        cpi     201
        jc      .stays
        mvi     c, ROOM_COLUMNS - 1
        call    tile_in_row
        call    is_panel
        jz      .stays
.right: mvi     a, ROOM_RIGHT
        ret
.left:  mvi     a, ROOM_LEFT
        ret

; Moves him to the room on the side A, where he keeps his place in the level.
;
; Out:      C = the change of his x
go_next_door:
        mov     e, a
        is_zero me.room
        mov     b, a
        mov     a, e
        cnz     mover_neighbour
        mov     a, b
        sta     me.room
        mov     a, e
        assert  ROOM_UP > ROOM_RIGHT && ROOM_UP > ROOM_LEFT && ROOM_LEFT % 2 == 0 && ROOM_RIGHT % 2 == 1
        cpi     ROOM_UP
        jnc     .up_or_down
        mvi     c, ROOM_UNITS
        rrc
        jnc     .sideways
        mvi     c, low(-ROOM_UNITS)
.sideways:
        mov     a, c
        jmp     move_right
.up_or_down:
        lxi     b, ROOM_LINES << 8 | ROOM_ROWS
        jz      .shift
        lxi     b, low(-ROOM_LINES) << 8 | low(-ROOM_ROWS)
.shift: fetch   me.row
        add     c
        sta     me.row
        mvi     c, 0
        mov     a, b
        jmp     move_down

; The player has left the room. The opponent follows him, or stays behind.
leave_opponent:
        shortcall swap_characters
        call    follows
        jnc     .stays
        fetch   me.room
        call    forget_guard
        fetch   other.room
        call    forget_guard
        fetch   leaving
        call    go_next_door
        shortcall swap_characters
        ret
.stays: fetch   me.kind
        within  GUARD, SKELETON
        cc      record_guard
        shortcall swap_characters
        ret

; Out:      carry if he goes after the player
follows:
        is_zero me.alive
        rz
        is_zero me.drawn
        rz
        is_zero other.room
        rz
        call    post_of
        inx     h
        inx     h
        mov     a, m
        dcx     h
        ora     m
        jnz     .is_near
        ldax    d
        cpi     ROOM_CELLS
        cmc
        rnc                             ; That room has a living guard.
.is_near:
        is      leaving, ROOM_UP
        jnc     .by_row
        cpi     ROOM_LEFT
        lda     me.x
        jz      .left
        cpi     165
        cmc
        ret
.left:  cpi     91
        ret
.by_row:
        lda     me.row
        jnz     .down
        rlc
        ret
.down:  within  ROOM_ROWS, ROOM_ROWS
        ret

; His room remembers him, and he is no longer the opponent.
record_guard:
        call    row_start
        call    post_of
        mov     a, c
        stax    d
        inx     d
        fetch   me.facing
        rar
        lda     skill
        ral
        stax    d
        fetch   me.x
        mov     m, a
        xchg
        lxi     h, 0
        is_zero me.alive
        jnz     .corpse
        lhld    me.next
.corpse:
        xchg
        inx     h
        mov     m, e
        inx     h
        mov     m, d
        ; Falls through.

; He is no longer the opponent.
vanish: put     me.kind, NOBODY
        ret

; Room A has no guard any more.
forget_guard:
        call    post_of
        mvi     a, NO_GUARD
        stax    d
        ret

; No guard has moved.
clear_posts:
        mvi     c, LEVEL_MAX_ROOMS
.room:  mov     a, c
        call    post_of
        mvi     b, Post.size
        call    clear_bytes
        dcr     c
        jnz     .room
        ret

; In:       A = a room
; Out:      DE = its guard in the level, HL = its Post
; Clobbers: A, flags
post_of:
        assert  Post.size <= POST_ROOM && HIDDEN_COLUMNS == 4 * POST_ROOM && GUARD_SIZE == 2
        add     a
        push    psw
        lxi     h, posts - LINE_STRIDE
        lxi     d, LINE_STRIDE
        add     a
.line:  dad     d
        sui     HIDDEN_COLUMNS
        jnc     .line
        adi     HIDDEN_COLUMNS
        add     l
        mov     l, a
        pop     psw
        adi     low(level + LEVEL_GUARDS)
        mov     e, a
        mvi     d, high(level + LEVEL_GUARDS)
        ret

        section play.fallen

; An opponent who has fallen out of the room is gone.
;
; In: A = his kind, which is not NOBODY
remove_fallen:
        favour  SPEED
        cpi     SHADOW
        jnz     .may_fall
        is      other.action, ACTION_FALLING
        rnz
.may_fall:
        is      other.y, BELOW_ROOM
        rc
        favour  SIZE
        shortcall swap_characters
        is      me.kind, SHADOW
        jz      .gone
        lda     background_room
        call    forget_guard
        mvi     a, AT_FALLING_OUT
        call    raise
        is_zero me.kind                 ; An event may have saved him.
        cnz     opponent_dies
.gone:  call    vanish
        shortcall swap_characters
        ret
