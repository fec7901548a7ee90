; The player.

PUSH_STEPS      equ     2               ; How long he leans on a rock before it gives.
GIVE_UP_STEPS   equ     12

        section game.miner.variables
held:   ds      1                       ; The controls at the last look.
tapped: ds      1                       ; Those that have gone down since the last step.
leaning:
        ds      1                       ; Steps for which he has leant on a rock.
waiting:
        ds      1                       ; Steps for which fire alone has been held.

        section game.miner

; Clobbers: A, flags
miner_reset:
        xra     a
        sta     held
        sta     tapped
        sta     leaning
        sta     waiting
        ret

; Reads the controls. It is called in each frame, so that a tap between two steps counts.
;
; Clobbers: A, BC, DE, HL, flags
miner_listen:
        call    controls_read
        lxi     h, held
        mov     b, m
        mov     m, a
        xra     b
        ana     m
        lxi     h, tapped
        ora     m
        mov     m, a
        ret

; In:       HL = the miner, DE = his cell
; Clobbers: A, BC, DE, HL, flags
miner_decide:
        lda     tapped
        mov     b, a
        xra     a
        sta     tapped
        lda     held
        ora     b
        sta     .controls + 1
        call    miner_heading
        jz      .stand
        xra     a
        sta     waiting
        mov     a, c
        actor_set HEADING
        push    d
        call    miner_stride
        pop     d
        push    d
        push    h
        actor_get HEADING
        mov     c, a
        call    next_cell
        xchg
        call    miner_clear
        pop     h
        pop     d
        rnz
.controls:
        mvi     a, 0
        ani     JOY_FIRE
        jz      cast_advance
        ret

.stand: sta     leaning
        push    d
        lxi     d, miner_0
        call    actor_show
        pop     d
        lxi     h, waiting
        inr     m
        lda     held
        ani     JOY_FIRE
        jnz     .wait
        mov     m, a
.wait:  mov     a, m
        cpi     GIVE_UP_STEPS
        xchg
        jz      blow_up
        ret

; In:       A = controls
; Out:      NZ and C = the heading that they ask for; or Z and A = 0
; Clobbers: B
miner_heading:
        mov     b, a
        for     way, LEFT, RIGHT, UP, DOWN
        mvi     c, way
        mov     a, b
        ani     JOY_{way}
        rnz
        endm
        ret

; Shows the miner's next pose of walking, and turns him to his heading.
;
; In:       HL = the miner
; Clobbers: A, BC, DE, flags
miner_stride:
        lxi     d, miner_walk
        mvi     a, WALK_POSES
        call    actor_play
        actor_get HEADING
        mvi     b, SPRITE_PLAIN
        cpi     RIGHT
        jz      .turn
        mvi     b, SPRITE_MIRRORED
        cpi     LEFT
        rnz
.turn:  mov     a, b
        actor_set Actor.facing
        ret

; Digs, takes or pushes what is in the miner's way.
;
; In:       HL = the cell in front of him, C = his heading
; Out:      Z if he can enter it
; Clobbers: A, BC, DE, HL
miner_clear:
        mov     a, m
        cpi     cave_tile_rock
        jz      .push
        xra     a
        sta     leaning
        ora     m
        rz
        cpi     cave_tile_exit
        jz      .leave
        lxi     d, dig_sound
        cpi     cave_tile_gem
        jnz     .dig
        push    h
        call    take_gem
        xchg
        pop     h
        jmp     .empty
.dig:   call    map_flags
        cma
        ani     cave_flag_soft
        rnz
.empty: xra     a
        call    map_put
        xchg
        call    music_effect
        xra     a
        ret

.leave: sta     cave_won
        ret

.push:  mov     a, c
        ani     RIGHT & LEFT            ; The bit that only these two have.
        xri     RIGHT & LEFT
        rnz
        mov     d, h
        mov     e, l
        mov     a, c
        call    next_cell
        ora     a
        rnz
        lda     leaning
        inr     a
        sta     leaning
        sui     PUSH_STEPS
        rnz
        sta     leaning
        xchg
        mvi     a, cave_tile_rock
        call    map_put
        xchg
        lxi     d, push_sound
        jmp     .empty
