; Leaving and entering rooms, and the guards who stay behind in them.
        once

SETTLING_TICKS  equ     2               ; After a room is drawn, he cannot leave it.
BELOW_ROOM      equ     215             ; The y from which a character has fallen out.
NO_GUARD        equ     LEVEL_UNUSED

; What a room remembers of its guard, beside what the level has.
        struct  Post
x:      ds      1                       ; 0 until he has moved.
corpse: ds      2                       ; The place in his sequence if he is dead, else 0.
        endstruct

        section play.posts
posts:  ds      Post.size * LEVEL_MAX_ROOMS

        section play.leave

; Takes the player to the next room if he has left his own.
leave_room:
        lxi     h, settling
        call    count_down
        rnz
        call    measure
        call    side_left_by
        sta     leaving
        ora     a
        rz
        mvi     a, AT_LEAVING
        call    raise
        is_zero leaving                 ; An event may have kept him in.
        rz
        call    go_next_door
        lhld    sides_now
        mov     a, l
        add     c
        mov     l, a
        mov     a, h
        add     c
        mov     h, a
        shld    sides_now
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
        lda     me.room
        call    view_enter
        call    mover_enter
        call    mover_hasten_scenery
        call    on_row_changed
        mvi     a, AT_ENTERING
        call    raise
        lacks   plan.flags, PLAN_NO_GUARDS
        rnz
        lda     me.room
        call    post_of
        ldax    d
        cpi     ROOM_CELLS
        rnc
        ; Falls through.

; In:       DE = a guard in the level, HL = his Post
guard_appears:
        push    h
        push    d
        lxi     h, guard_mind
        lacks   plan.flags, PLAN_SKELETONS
        mvi     a, GUARD
        jz      .kind
        mvi     a, SKELETON
.kind:  call    opponent_appears
        pop     h
        mov     c, m
        inx     h
        mov     a, m
        ora     a
        rar
        push    psw                     ; His skill.
        mvi     a, 0
        ral
        call    stand_in_cell
        is      skill, TOUGH_SKILL      ; It is still that of the last opponent.
        lda     plan.guard_health
        jnz     .health
        inr     a
.health:
        call    fill_health
        pop     psw
        sta     skill
        pop     h
        mov     a, m
        ora     a
        jz      .placed
        sta     me.x
.placed:
        call    take_column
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
        jmp     swap_characters

; Ends the making of an opponent who has noticed nothing yet.
opponent_is_calm:
        put     noise, 0
        sta     rest
        sta     shaken
        jmp     swap_characters

; Makes an opponent of the kind A with the mind HL, as a copy of the player at rest. It is now `me`.
opponent_appears:
        shld    mind
        push    psw
        call    copy_player
        pop     psw
        sta     me.kind
        lhld    opponent_skin
        shld    me.skin
        lxi     h, 0
        shld    me.vx
        put     me.drawn, 0
        sta     me.change
        inr     a
        sta     me.alive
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
        mov     a, c
        sta     me.x
        mov     a, b
        sta     me.row
        call    put_on_floor
        ; Falls through.

; Until he is located, his column is that of his x.
;
; Clobbers: A, C, flags
take_column:
        lda     me.x
        call    column_of
        mov     a, c
        sta     me.column
        ret

; Out:      A = the side on which he has left the room, as ROOM_LEFT and so on, or 0
side_left_by:
        lda     me.action
        within  ACTION_TOPPLING, ACTION_STUMBLING
        lda     me.y
        mov     b, a
        jc      .down
        within  -16, 9
        mvi     a, ROOM_UP
        rc
.down:  mov     a, b
        cpi     BELOW_ROOM
        mvi     a, ROOM_DOWN
        rnc
        is      me.action, ACTION_TURNING
        jz      .stays
        lacks   me.marks, MARK_STAYS
        jnz     .stays
        lhld    box.left
        is_zero me.facing
        jz      .facing_right
        mov     a, l
        cpi     55
        jc      .left
        cpi     198
        jnc     .right
.stays: xra     a
        ret
.facing_right:
        mov     a, h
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
        sui     ROOM_LEFT
        mov     c, a
        add     a
        add     c
        mov     c, a
        mvi     b, 0
        lxi     h, .shifts
        dad     b
        mov     c, m
        lda     me.x
        add     c
        sta     me.x
        inx     h
        lda     me.y
        add     m
        sta     me.y
        inx     h
        lda     me.row
        add     m
        sta     me.row
        ret
        assert  ROOM_RIGHT == ROOM_LEFT + 1 && ROOM_UP == ROOM_LEFT + 2 && ROOM_DOWN == ROOM_LEFT + 3
.shifts:
        db      ROOM_UNITS, 0, 0
        db      low(-ROOM_UNITS), 0, 0
        db      0, ROOM_LINES, ROOM_ROWS
        db      0, low(-ROOM_LINES), -ROOM_ROWS

; The player has left the room. The opponent follows him, or stays behind.
leave_opponent:
        call    swap_characters
        call    follows
        jnc     .stays
        lda     me.room
        call    forget_guard
        lda     other.room
        call    forget_guard
        lda     leaving
        call    go_next_door
        jmp     swap_characters
.stays: lda     me.kind
        within  GUARD, SKELETON
        cc      record_guard
        jmp     swap_characters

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
        lda     leaving
        cpi     ROOM_UP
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
        lda     me.facing
        rar
        lda     skill
        ral
        stax    d
        lda     me.x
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

; In:       A = a room
; Out:      DE = its guard in the level, HL = its Post
; Clobbers: A, flags
post_of:
        assert  Post.size == 3 && GUARD_SIZE == 2
        mov     e, a
        mvi     d, 0
        lxi     h, posts - Post.size
        dad     d
        dad     d
        dad     d
        add     a
        adi     low(level + LEVEL_GUARDS)
        mov     e, a
        mvi     d, high(level + LEVEL_GUARDS)
        ret

        section play.fallen

; An opponent who has fallen out of the room is gone.
remove_fallen:
        lda     other.kind
        ora     a
        rz
        cpi     SHADOW
        jnz     .may_fall
        is      other.action, ACTION_FALLING
        rnz
.may_fall:
        is      other.y, BELOW_ROOM
        rc
        call    swap_characters
        is      me.kind, SHADOW
        jz      .gone
        lda     background_room
        call    forget_guard
        mvi     a, AT_FALLING_OUT
        call    raise
        is_zero me.kind                 ; An event may have saved him.
        cnz     opponent_dies
.gone:  call    vanish
        jmp     swap_characters
