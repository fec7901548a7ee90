; What a character's weight sets off, and what then hurts him: plates, loose floors, spikes, slicers
; and falling slabs. The mover moves them.
        once

SLICER_SHUT     equ     2               ; The phase in which it cuts.
MOST_SLABS      equ     6               ; In sight at once.
BODY_LINES      equ     30              ; A slab hits him within this height.

        section play.variables
slabs:  ds      2 * MOST_SLABS          ; The cell and the height of each that is in sight.
slab_is_falling:
        ds      1               ; The mover sets this for as long as any is.

        section play.press
        favour  SPEED

; All that the tiles under and around him do to him, and he to them.
meet_ground:
        call    weigh_on_floor
        far_from NEAR_SPIKES | NEAR_SLICER
        rz
        assert  NEAR_SPIKES == 1 && NEAR_SLICER == 2
        rar
        push    psw
        cc      meet_spikes
        pop     psw
        rar
        rnc
        jmp     meet_slicers

; Does meet_floor and then `press`, with one look at the tile if he is simply on his feet.
weigh_on_floor:
        is      me.action, ACTION_HANGING
        jnc     .closely
        role_within ROLE_TOUCH, ROLE_CLIMB_LOW
        jc      .closely
        lacks   shape.traits, TRAIT_WEIGHT
        rz
        shortcall tile_here
        jnz     press.press
.closely:
        call    meet_floor
        ; Falls through.

press:  role_within ROLE_HANG, ROLE_CLIMB_LOW
        jnc     .on_foot
        call    tile_above
        jmp     .press
.on_foot:
        lda     me.action
        cpi     ACTION_HANGING
        jc      .upright
        cpi     ACTION_STUMBLING
        jz      .upright
        cpi     ACTION_TURNING
        rnz
.upright:
        is      me.role, ROLE_TOUCH
        jz      .touch
        lacks   shape.traits, TRAIT_WEIGHT
        rz
        shortcall tile_here
.press: cpi     KIND_LOOSE
        jz      .loose
        cpi     KIND_OPENER
        jz      .plate
        cpi     KIND_CLOSER
        rnz
        favour  SIZE
.plate: is_zero me.alive
        jnz     tread_on_tile
        call    cell_of
        jmp     mover_weigh

.touch: call    tile_above
        cpi     KIND_LOOSE
        rnz
        jmp     .give_way
.loose: call    make_noise
.give_way:
        call    tread_on_tile
        lxi     d, loose_give
        jmp     mover_hasten

; A sequence jolts the player's row (A = 1) or the one above (A = -1).
on_jolt:
        sta     jolt
        ret

; Rattles the loose floors of the row that was jolted.
;
; In: A = `jolt`, which is not 0
shake_floors:
        mov     b, a
        put     jolt, 0
        lacks   plan.flags, PLAN_LAST_STAND
        rnz
        fetch   me.row
        dcr     b
        jz      .row
        dcr     a
.row:   mov     b, a
        mvi     c, 0
        lda     background_room
        mov     d, a
        call    tile_at
        inr     d
        dcr     d
        rz
        call    cell_of
        ; Falls through.

; The same for the row of room B that has the cell C.
shake_row:
        mvi     a, ROOM_CELLS
.row:   sui     ROOM_COLUMNS
        cmp     c
        jz      .found
        jnc     .row
.found: mov     c, a
        call    mover_shake
        lxi     d, loose_shake
        jmp     mover_hasten

        section play.spikes
        favour  SPEED

; Springs the spikes under his box, however far below they are in his room.
wake_spikes:
        lda     box.right
        call    column_of
        mov     a, c
        ora     a
        rm
        mov     b, a
        lda     box.left
        call    column_of
.column:
        push    b
        call    .below
        pop     b
        mov     a, b
        inr     c
        sub     c
        jp      .column
        ret

.below: call    tile_in_row
.tile:  jnz     .floor
        lda     me.room
        cmp     d
        rnz
        inr     b
        call    tile_at
        jmp     .tile
.floor: cpi     KIND_SPIKES
        rnz
        jmp     tread_on_tile

; Springs spikes. They kill him if he runs into them as they come out, or jumps on to them.
meet_spikes:
        call    wake_spikes
        role_within ROLE_RUN, ROLE_STRIDE
        jc      .running
        is      me.role, ROLE_ALIGHT
        jz      .jumping
        lacks   me.marks, MARK_FALLS
        cpi     FALLS_JUMP
        rnz
.jumping:
        shortcall tile_here
        call    are_deadly_spikes
        rnc
        jmp     impale
.running:
        shortcall tile_here
        call    are_deadly_spikes
        rnc
        ora     a
        rm
        ; Falls through.

        favour  SIZE

; In:       C = the spikes' column in their room D, HL = the address of their kind
impale: call    edge_of
        adi     3
        call    put_in_trap
        call    cell_of
        mvi     e, KIND_SPIKES
        mvi     a, SPIKES_STUCK
        call    mover_put
        call    hear_thud
        put     me.vy, 0
        perform MOVE_IMPALED

; In:       A = a kind, HL = its address
; Out:      carry and A = their state if it is spikes that are coming out, or out and not stuck
are_deadly_spikes:
        xri     KIND_SPIKES
        rnz
        push    h
        call    state_of
        pop     h
        ora     a
        rz
        cpi     SPIKES_OUT
        rc
        ora     a
        rp
        cpi     SPIKES_STUCK
        ret

; He dies in a trap, a little ahead of x = A.
;
; Clobbers: A, flags
put_in_trap:
        push    h
        sta     me.x
        mvi     a, 8
        call    move_forward
        call    put_on_floor
        call    lose_all
        pop     h
        ret

        section play.slicers

; Starts the slicers of his row.
on_row_changed:
        call    slicers_row
        rz
        call    mover_alert
        lxi     d, slicer_run
        jmp     mover_hasten

        favour  SPEED

; Out: as row_start, but Z too if his row is outside the room or far from any slicer
slicers_row:
        far_from NEAR_SLICER
        rz
        is      me.row, ROOM_ROWS
        sbb     a
        rz
        ; Falls through.

; Out: B = his room, C = the first cell of his row; Z if he is in no room
row_start:
        lda     me.row
        mov     c, a
        add     a
        add     a
        add     c
        add     a
        mov     c, a
        lda     me.room
        mov     b, a
        ora     a
        ret

; Tells the mover which slicers go on: those of the player's row, and once he is dead only the bloody one.
keep_slicers_going:
        call    slicers_row
        lxi     h, 0
        cnz     mover_locate
        shld    slicer_row
        lda     me.alive
        dcr     a
        ani     SLICER_BLOOD
        sta     slicer_needs
        ret

meet_slicers:
        is      me.kind, PLAYER
        jnz     .opponent
        is      me.row, ROOM_ROWS
        rnc
        lhld    sides_now
        mov     a, l
        ora     a
        rz                              ; He has no sides yet.
        dcr     a
        call    column_of
.column:
        lhld    sides_now
        call    edge_of
        cmp     h
        rnc
        call    .cut
        inr     c
        mov     a, c
        cpi     ROOM_COLUMNS + 4
        jnz     .column
        ret

.opponent:
        lda     me.column
        mov     c, a
        lhld    box.inner_left
        call    .cut
        lhld    box.inner_left
        inr     c
.cut:   push    b                       ; By a slicer in column C, if the sides HL are across it.
        push    h
        call    barrier_in
        xthl
        cpi     KIND_SLICER
        stc
        cmc
        cz      is_across
        pop     h
        cc      slice
        pop     b
        ret

        favour  SIZE

; In:       HL = the address of the kind of a slicer in column C, which he is across
slice:  call    state_of
        ani     SLICER_PHASES
        cpi     SLICER_SHUT
        rnz
        call    tile_in_row
        call    edge_of
        push    psw
        call    cell_of
        mvi     a, SLICER_SHUT | SLICER_BLOOD
        call    background_set_state
        is      me.role, ROLE_SLICED
        pop     b
        rz
        mov     a, b
        call    put_in_trap
        call    hear_crash
        perform MOVE_SLICED

        section play.slab

; The mover tells of a slab in the room on screen, which may hit the player.
;
; In:       C = its cell, E = its height above that cell's lowest line
slab_seen:
        lxi     h, slab_count
        mov     a, m
        cpi     MOST_SLABS
        jnc     .listed
        inr     m
        add     a
        adi     slabs
        mov     l, a
        mov     m, c
        inx     h
        mov     m, e
.listed:
        is_zero me.room
        rz
        mvi     a, FIRST_FLOOR + 10 - ROW_LINES
        sub     e
        mov     e, a
        mov     a, c
.row:   mov     c, a
        mov     a, e
        adi     ROW_LINES
        mov     e, a                    ; The y of its bottom.
        mov     a, c
        sui     ROOM_COLUMNS
        jnc     .row
        fetch   me.column
        cmp     c
        rnz
        fetch   me.y
        cmp     e
        rc
        rz
        sui     BODY_LINES
        cmp     e
        rnc
        is      me.action, ACTION_TURNING
        jz      .upright
        cpi     ACTION_HANGING
        rnc
.upright:
        lacks   plan.flags, PLAN_LAST_STAND
        jnz     .hit
        lacks   me.traits, TRAIT_DODGES
        rnz
.hit:   call    put_on_floor
        call    lose_one
        mvi     a, MOVE_FATAL_LANDING
        jz      move_start
        is      me.role, ROLE_CROUCH
        rz
        begin   MOVE_STRUCK
