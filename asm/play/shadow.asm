; The player's shadow: how the mirror frees him, what he steals, and the duel that joins them again.
; plans.asm says when each routine is called, and with what in B, C and E.
        once

SHADOW_SKILL    equ     3
SHADOW_HEALTH   equ     4
MERGE_TICKS     equ     42
MERGE_OVER      equ     0FFh

        section play.shadow
        favour  SIZE

; Makes the shadow, with the mind HL, standing in row B at x = C and facing right. He is now `me`.
shadow_appears:
        lxi     d, SHADOW << 8 | SHADOW_HEALTH
        call    opponent_appears
        put     skill, SHADOW_SKILL
        ; Falls through.

; Puts him back in row B at x = C.
shadow_stands:
        call    stand_at
        put     me.facing, FACING_RIGHT
        assert  ACTION_STILL == FACING_RIGHT
        sta     me.action
        mvi     a, FRAME_STAND
        call    frame_set
        call    locate
        begin   MOVE_STAND

; As shadow_appears, but the player stays `me`.
shadow_waits:
        call    shadow_appears
        shortcall swap_characters
        ret

        section play.mirror

; In:       B = room, C = cell, E = its column
mirror_appear:
        mov     a, b
        sta     mirror_room
        mov     a, e
        sta     mirror_column
        put     exit_top, EXIT_OPEN - DOOR_LINE ; As in the original, the exit stops just short.
        mvi     e, KIND_MIRROR
        jmp     cell_to_kind

; Out:      A = the x of the player's reflection
; Clobbers: C, HL, flags
reflected_x:
        fetch   me.column
        mov     c, a
        call    edge_of
        adi     3
        add     a
        lxi     h, me.x
        sub     m
        ret

; If the player has leapt through the mirror, his reflection comes out of it with his health.
mirror_release:
        lxi     h, through_mirror
        call    count_down
        rz
        call    hear_crash
        put     tune_wanted, TUNE_MIRROR
        call    copy_player
        call    reflected_x
        sta     me.x
        call    move_turn
        put     me.kind, SHADOW
        fetch   me.most
        sta     me.health
        shortcall swap_characters
        put     me.health, 1
        lxi     h, .mind
        shld    mind
        ret

.mind:  is      me.x, 80                ; He has run out of the room, and x has wrapped.
        jnc     press_forward
        jmp     vanish

        section play.thief

; In:       B = room, C = the flask's cell, E = that of the gate that he waits for
thief_appear:
        call    mover_kind
        cpi     KIND_FLASK
        rnz
        mov     c, e
        call    mover_locate
        shld    .gate
        put     script_tick, 0
        lxi     h, .mind
        lxi     b, 0 << 8 | 55
        jmp     shadow_waits

.mind:  lxi     h, script_tick
        mov     a, m
        ora     a
        jnz     .playing
        lda     0
.gate   equ     $ - 2
        cpi     20
        jc      press_nothing
.playing:
        is      me.x, 15
        jc      vanish
        inr     m
        jnz     .counted
        dcr     m
.counted:
        mov     a, m
        lxi     h, .script - 2
.line:  inx     h
        inx     h
        cmp     m
        jz      .keys
        jnc     .line
.keys:  inx     h
        mov     a, m
        ret

.script:                                ; Up to which tick he presses what.
        db      1, 0
        db      13, INPUT_FORWARD
        db      17, 0
        db      28, INPUT_BUTTON
        db      44, 0
        db      48, INPUT_BACK
        db      255, INPUT_FORWARD

        section play.watcher

; He stands in row B at x = C, and steps on a plate when the player's jump comes nearer than x = E.
watcher_appear:
        mov     a, e
        sta     .near
        put     tune_wanted, TUNE_SHADOW
        lxi     h, .mind
        jmp     shadow_waits

.mind:  is      other.role, ROLE_ALIGHT
        jnz     press_nothing
        fetch   other.x
        cpi     0
.near   equ     $ - 1
        sbb     a
        ani     INPUT_FORWARD | INPUT_BUTTON
        ret

        section play.duel

DUEL_PERCH      equ     0 << 8 | 81     ; The row and the x above which he waits.
DUEL_ABOVE      equ     240             ; His y there.
DUEL_NEAR       equ     150             ; He drops when the player's x is less.

; Leaving on the side E takes the sword from the cell C of room B.
duel_prepare:
        fetch   leaving
        cmp     e
        rnz
        jmp     cell_to_floor

; In:       B = room, C = the cell in which the sword lay
duel_begin:
        call    mover_kind
        cpi     KIND_SWORD
        rz
        is_zero has_dropped
        rnz
        put     duelling, 1
        lxi     h, duel_mind
        lxi     b, DUEL_PERCH
        call    shadow_appears
        call    duel_wait
        shortcall swap_characters
        ret

duel_wait:
        lxi     b, DUEL_PERCH
        call    shadow_stands
        put     me.y, DUEL_ABOVE
        put     me.vy, 0
        mvi     a, MOVE_FALL
        call    move_start
        xra     a
        ret

duel_mind:
        is_zero has_dropped
        jnz     .down
        is      other.x, DUEL_NEAR
        jnc     duel_wait
        put     has_dropped, 1
.down:  is_zero me.drawn
        jz      .unarmed
        is_zero lowered
        jz      fencer_mind
        is_zero rest
        jnz     fencer_mind
        mvi     a, INPUT_DOWN
        ret

.unarmed:
        call    distance
        mov     b, a
        is_zero other.drawn
        jnz     .hostile
        is_zero lowered
        jnz     .peaceful
.hostile:
        mov     a, b
        ora     a
        jm      press_back
        cpi     DRAWING_DISTANCE
        jnc     press_nothing
        is      sight, SIGHT_CLEAR
        jnz     press_nothing
        is      me.role, ROLE_STAND
        jnz     press_nothing
        mvi     a, INPUT_DOWN | INPUT_FORWARD
        ret

.peaceful:
        mov     a, b
        ora     a
        jm      .merge
        is      sight, SIGHT_CLEAR
        jnz     press_nothing
        lacks   other.traits, TRAIT_COMING
        rz
        jmp     press_forward

.merge: lxi     h, me                   ; The player takes over his place and his move.
        lxi     d, other
        mvi     b, Character.extra + Play.kind
        call    copy_bytes
        shortcall swap_characters
        lxi     h, 0
        shld    me.skin
        fetch   me.frame
        call    frame_set
        call    grow_stronger
        shortcall swap_characters
        put     merge_flicker, MERGE_TICKS
        signal  TUNE_MERGE, 10
        put     duelling, 0
        jmp     vanish

; In the duel, what one loses the other loses too.
share_losses:
        lxi     h, me.change
        lxi     d, other.change
        mov     a, m
        ora     a
        jp      .other
        stax    d
        ret
.other: ldax    d
        ora     a
        rp
        mov     m, a
        ret

; And if the other is dead, he loses all.
share_death:
        is_zero other.alive
        rnz
        is_zero me.health
        rz
        put     flash, 5
        jmp     lose_all
