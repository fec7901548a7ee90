; What the miner and the creatures share: they stand on a cell, and glide to the next one in a step.

; Our own bytes in an actor.
MARKER          equ     Actor.extra     ; The black tile under it.
HEADING         equ     Actor.extra + 1
GLIDING         equ     Actor.extra + 2

        enum    UP, RIGHT, DOWN, LEFT, HEADING_COUNT    ; Clockwise.

GLIDE           equ     TILE_WIDTH / STEP_FRAMES        ; Pixels in a frame.

        section game.cast.tables
miner_model:
        actor_model miner_0, miner_inks
beetle_model:
        actor_model beetle_0, ink_green
moth_model:
        actor_model moth_0, ink_white
miner_inks:
        dz      INK_YELLOW, 6, INK_GREEN, 4, INK_RED

miner_poses:
        dw      miner_0
miner_walk:
        dw      miner_1, miner_2
beetle_walk:
        dw      beetle_0, beetle_1
moth_walk:
        dw      moth_0, moth_1
WALK_POSES      equ     2

; For each heading: how far the next cell is, and a frame's pixels across (the high byte) and down.
cell_steps:
        dw      -MAP_COLUMNS, 1, MAP_COLUMNS, -1
pixel_steps:
        dw      low(-GLIDE), GLIDE << 8, GLIDE, low(-GLIDE) << 8

        section game.cast

; Has the library work out each picture now, so that no frame of the game has to.
;
; Clobbers: A, BC, DE, HL, flags
cast_prepare:
        actors_prepare_table miner_poses, 1 + WALK_POSES, miner_inks
        actors_prepare_table miner_poses, 1 + WALK_POSES, miner_inks, SPRITE_MIRRORED
        actors_prepare_table beetle_walk, WALK_POSES, ink_green
        actors_prepare_table moth_walk, WALK_POSES, ink_white
        ret

; Makes an actor of an object of the map.
;
; In:       A = its kind, DE = its record
; Clobbers: A, BC, DE, HL, flags
cast_add:
        lxi     h, miner_model
        mvi     b, cave_tile_miner
        cpi     cave_kind_miner
        jz      .add
        lxi     h, beetle_model
        mvi     b, cave_tile_beetle
        cpi     cave_kind_beetle
        jz      .add
        lxi     h, moth_model
        mvi     b, cave_tile_moth
.add:   push    d
        push    b
        xchg
        call    actor_add
        pop     b
        pop     d
        assert  cave_most_objects <= ACTOR_COUNT, "a cave has more actors than ACTOR_COUNT"
        mov     a, b
        actor_set MARKER
        call    actor_put_at_object
        actor_get MARKER
        push    psw
        call    cast_cell
        pop     psw
        stax    d
        ret

; Lets an actor choose its next step. One whose marker a blast has taken is removed.
;
; In:       HL = the actor
; Clobbers: A, BC, DE, HL, flags
cast_decide:
        xra     a
        actor_set GLIDING
        call    cast_cell
        mov     b, a
        actor_get MARKER
        cmp     b
        jnz     .dead
        cpi     cave_tile_miner
        jz      miner_decide
        jmp     creature_decide
.dead:  cpi     cave_tile_miner
        jnz     actor_remove
        mvi     a, MOURNING_STEPS
        sta     steps_to_lose
        jmp     actor_remove

; In:       HL = an actor
; Out:      DE = the address of its cell, A = the tile there
; Clobbers: BC, flags
cast_cell:
        push    h
        call    actor_cell
        call    map_get
        xchg
        pop     h
        ret

; In:       DE = a cell, A = a heading
; Out:      DE = the next cell that way, A = its tile
; Clobbers: flags
next_cell:
        push    h
        push    d
        lxi     h, cell_steps
        call    table_word
        pop     d
        dad     d
        mov     a, m
        xchg
        pop     h
        ret

; Starts an actor on its way to the next cell, which must be empty. The marker gets there at once.
;
; In:       HL = the actor, DE = its cell
; Clobbers: A, DE, flags
cast_advance:
        xra     a
        stax    d
        actor_get HEADING
        call    next_cell
        actor_get MARKER
        stax    d
        actor_set GLIDING
        ret

; Moves an actor by one frame's share of its step.
;
; In:       HL = the actor
; Clobbers: A, BC, DE, flags
cast_glide:
        actor_get GLIDING
        ora     a
        rz
        actor_get HEADING
        push    h
        lxi     h, pixel_steps
        call    table_word
        xchg
        pop     h
        xra     a
        jmp     actor_move
