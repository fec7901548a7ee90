; Picking up the sword and the potions, and what they do.
        once

        enum    POTION_NONE, POTION_HEAL, POTION_LIFE, POTION_FLOAT, POTION_FLIP, POTION_POISON
PICKED_SWORD    equ     0FFh
SLOW_FALL_TICKS equ     200

        section play.pick_up
        favour  SIZE

; He crouches before an item, or takes it if he is crouching.
;
; Out:      carry if he does
pick_up:
        shortcall tile_here
        mov     a, e
        ani     TRAIT_ITEM
        jz      .ahead
        call    tile_behind
        rz
        mvi     a, -TILE_UNITS
        call    forward_and_locate
.ahead: call    tile_ahead
        mov     a, e
        ani     TRAIT_ITEM
        rz
        is      me.role, ROLE_CROUCH
        jz      .take
        call    clearance
        assert  WAY_FREE == 0
        inr     b
        dcr     b
        cnz     move_forward
        is_zero me.facing
        mvi     a, -2
        cz      move_forward
        call    crouch
        stc
        ret

.take:  call    cell_of
        mov     a, m
        if      CUSTOM_TRAITS & TRAIT_ITEM
        cpi     FIRST_CUSTOM_KIND
        jnc     .custom
        endif
        cpi     KIND_SWORD
        lxi     d, PICKED_SWORD << 8 | MOVE_TAKE_SWORD
        jz      .taken
        call    state_of
        assert  POTION_SHIFT == 5
        rlc
        rlc
        rlc
        ani     7
        mov     d, a
        mvi     e, MOVE_DRINK
.taken: mov     a, d
        sta     picked
        push    d
        call    cell_to_floor
        pop     b
        mvi     b, INPUT_BUTTON
        call    use_and_start
        stc
        ret

        if      CUSTOM_TRAITS & TRAIT_ITEM
.custom:                                ; It is no potion: what it does is up to the program.
        if      exists(on_item)
        push    b
        call    on_item
        pop     b
        endif
        mvi     e, MOVE_RISE
        jmp     .taken
        endif

        section play.effect

; A sequence says that what he has picked up takes effect.
on_effect:
        is      me.kind, PLAYER
        rnz
        fetch   picked
        assert  PICKED_SWORD == 0FFh
        inr     a
        jz      .sword
        sui     POTION_HEAL + 1
        jz      .heal
        dcr     a
        jz      .life
        dcr     a
        jz      .float
        dcr     a
        jz      turn_upside_down
        dcr     a
        rnz
        call    hear_crash
        jmp     lose_one

.sword: put     has_sword, 1
        signal  TUNE_SWORD, 3
        ret
.heal:  lhld    me.health
        mov     a, l
        cmp     h
        rz
        put     me.change, 1
        signal  TUNE_HEAL, 2
        ret
.life:  signal  TUNE_LIFE, 5
        jmp     grow_stronger
.float: put     slow_fall, SLOW_FALL_TICKS
        put     tune_wanted, TUNE_FLOAT
        ret

; Turns the picture over, or back.
turn_upside_down:
        fetch   upside_down
        xri     1
        sta     upside_down
        put     flip_changed, 1
        ret
