; What a character's weight sets off, and what then hurts him: plates, loose floors, spikes, slicers
; and falling slabs. The mover moves them.
        once

SLICER_SHUT     equ     2               ; The phase in which it cuts.
MOST_SLABS      equ     6               ; In sight at once.
BODY_LINES      equ     30              ; A slab hits him within this height.

        section play.slabs
slabs:  ds      2 * MOST_SLABS          ; The cell and the height of each that is in sight.

        section play.press

; All that the tiles do to him, and he to them.
meet_traps:
        call    press
        call    wake_spikes
        call    meet_spikes
        jmp     meet_slicers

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
        call    tile_here
.press: cpi     KIND_LOOSE
        jz      .loose
        cpi     KIND_OPENER
        jz      .plate
        cpi     KIND_CLOSER
        rnz
.plate: call    cell_of
        is_zero me.alive
        jz      mover_weigh
        jmp     mover_tread

.touch: call    tile_above
        cpi     KIND_LOOSE
        rnz
        jmp     .give_way
.loose: call    make_noise
.give_way:
        call    cell_of
        call    mover_tread
        lxi     d, loose_give
        jmp     mover_hasten

; A sequence jolts the player's row (A = 1) or the one above (A = -1).
on_jolt:
        sta     jolt
        ret

; Rattles the loose floors of the row that was jolted.
shake_floors:
        lxi     h, jolt
        mov     a, m
        ora     a
        rz
        mvi     m, 0
        rar
        rar                             ; Carry for the row above.
        lda     me.row
        sbi     0
        mov     b, a
        lacks   plan.flags, PLAN_LAST_STAND
        rnz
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
        mov     a, c
.column:
        sui     ROOM_COLUMNS
        jnc     .column
        adi     ROOM_COLUMNS
        cma
        inr     a
        add     c
        mov     c, a
        call    mover_shake
        lxi     d, loose_shake
        jmp     mover_hasten

        section play.spikes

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

.below: lda     me.row
.row:   push    psw
        push    b
        call    tile_in_row.of_a
        jnz     .floor
        lda     me.room
        cmp     d
        pop     b
        pop     d                       ; D = the row.
        rnz
        mov     a, d
        inr     a
        jmp     .row
.floor: pop     b
        pop     b
        cpi     KIND_SPIKES
        rnz
        call    cell_of
        jmp     mover_tread

; Spikes kill him if he runs into them as they come out, or jumps on to them.
meet_spikes:
        role_within ROLE_RUN, ROLE_STRIDE
        jc      .running
        is      me.role, ROLE_ALIGHT
        jz      .jumping
        lacks   me.marks, MARK_FALLS
        cpi     FALLS_JUMP
        rnz
.jumping:
        call    tile_here
        call    are_deadly_spikes
        rnc
        jmp     impale
.running:
        call    tile_here
        call    are_deadly_spikes
        rnc
        ora     a
        rm
        ; Falls through.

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
        is      me.row, ROOM_ROWS
        rnc
        call    row_start
        rz
        call    mover_alert
        lxi     d, slicer_run
        jmp     mover_hasten

; Out:      B = his room, C = the first cell of his row; Z if he is in no room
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
        lxi     h, 0
        is      me.row, ROOM_ROWS
        jnc     .set
        call    row_start
        cnz     mover_locate
.set:   shld    slicer_row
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
        adi     low(slabs)
        mov     l, a
        aci     high(slabs)
        sub     l
        mov     h, a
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
        lda     me.column
        cmp     c
        rnz
        lda     me.y
        cmp     e
        rc
        rz
        sui     BODY_LINES
        cmp     e
        rnc
        lda     me.action
        cpi     ACTION_TURNING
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
