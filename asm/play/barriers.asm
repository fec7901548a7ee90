; Walls, panels, gates, slicers and the mirror. Each has a left and a right face, and the player
; hits a face in the tick in which one of his sides crosses it.
        once

GATE_HEADROOM   equ     6               ; Lines by which he ducks under a gate.
NO_SIDES        equ     0FF00h          ; Left 0 and right 255, from which no face can be crossed.

        section play.sides
sides_now:                              ; The player's left and right side.
        ds      2
sides_before:
        ds      2

        section play.barrier

; In:       C = a column of his row
; Out:      Z and A = 0 if it has no barrier; else A = the kind, HL = its address, D = the left face, E = the right
; Clobbers: B
barrier_in:
        push    b
        call    tile_in_row
        pop     b
        mov     a, e
        ani     TRAIT_BARRIER
        rz
        lxi     d, 0 << 8 | (TILE_UNITS - 1)
        cpi     TRAIT_BARS_LEFT
        assert  TRAIT_SOLID < TRAIT_BARS_LEFT && TRAIT_BARS_LEFT < TRAIT_BARS_RIGHT
        jc      .faces
        mvi     d, TILE_UNITS - 2
        jnz     .faces
        lxi     d, 0 << 8 | 2
.faces: call    edge_of
        mov     b, a
        add     d
        mov     d, a
        mov     a, b
        add     e
        mov     e, a
        ori     1
        mov     a, m
        ret

; In:       HL = the address of a gate's kind
; Out:      carry if it is too low for the frame that was measured last
; Clobbers: A, HL
gate_bars:
        call    state_of
        assert  DOOR_LINE == 4
        rrc
        rrc
        ani     3Fh
        adi     GATE_HEADROOM
        lxi     h, box.height
        cmp     m
        ret

; In:       D = a left face, E = a right face, HL = a left side in L and a right one in H
; Out:      carry if the sides are across both faces
; Clobbers: A
is_across:
        mov     a, d
        cmp     h
        rnc
        mov     a, l
        cmp     e
        ret

        section play.bump

; Notes where the player's sides are, and stops him at a face that they have crossed.
meet_barriers:
        lda     me.action
        cpi     ACTION_TURNING
        rz
        lhld    sides_now
        shld    sides_before
        xchg
        lhld    box.inner_left
        shld    sides_now
        cpi     ACTION_HANGING
        rz
        cpi     ACTION_HANGING_STILL
        rz
        role_within ROLE_CLIMB_LOW, ROLE_CLIMB_HIGH
        rc
        push    d
        push    h
        mov     l, d                    ; Left faces from his right side before, up to it now.
        mvi     a, FACING_RIGHT
        call    crossed_face
        pop     h
        pop     b
        jc      .right_side
        inr     l
        mov     h, c
        inr     h
        mvi     a, FACING_LEFT
        call    crossed_face
        rnc
        lda     sides_now
        jmp     bump
.right_side:
        lda     sides_now + 1
        ; Falls through.

; In:       A = his side that has crossed the face of `crossed`
bump:   push    psw
        call    is_stopped
        pop     b
        rnc
        push    b
        call    crossed_tile
        pop     b
        mov     a, d
        ora     a
        jnz     .shift
        is      crossed.column, ROOM_COLUMNS
        jnc     .shift
        mov     a, b                    ; The original takes a missing room below for one on the left.
        adi     ROOM_UNITS
        mov     b, a
.shift: lda     crossed.face
        sub     b
        lxi     h, me.x
        add     m
        mov     m, a
        call    footing
        jz      .in_air
        is_zero me.drawn
        jnz     .on_floor
        call    floor_y
        lxi     h, me.y
        sub     m
        cpi     15
        jc      .on_floor
.in_air:
        mvi     a, -4
        call    move_forward
        call    thud_and_noise
        is      me.action, ACTION_FALLING
        mvi     a, MOVE_BUMP_AND_FALL
        jnz     move_play
        put     me.vx, 0
        ret

.on_floor:
        call    put_on_floor
        is      me.vy, HARD_SPEED
        mvi     a, -5
        jnc     move_forward            ; The floor will land him.
        put     me.vy, 0
        is_zero me.drawn
        jz      .unarmed
        call    faces_crossed
        jz      .armed
        mvi     a, MOVE_BUMP_READY_BEHIND
        call    move_play
        mvi     a, 1
        jmp     move_forward
.armed: call    thud_and_noise
        perform MOVE_BUMP_READY_AHEAD
.unarmed:
        call    thud_and_noise
        lacks   me.marks, MARK_AIRBORNE
        mvi     a, MOVE_BUMP
        jz      move_play
        perform MOVE_HARD_BUMP

; Finds the leftmost barrier of his row with a face from x = L up to, but not including, x = H.
;
; In:       A = the way that he has gone: FACING_RIGHT for left faces
; Out:      carry if there is one; it is in `crossed`
crossed_face:
        sta     crossed.way
        mov     a, l
        cmp     h
        rnc
        shld    .range
        call    column_of
.column:
        call    barrier_in
        jz      .next
        is_zero crossed.way
        mov     a, d
        jz      .face
        mov     a, e
.face:  mov     l, a
        mov     h, c
        shld    crossed.face
        lxi     h, 0
.range  equ     $ - 2
        cmp     l
        jc      .next
        cmp     h
        rc
.next:  inr     c
        call    edge_of
        lxi     h, .range + 1
        cmp     m
        rnc
        cpi     FIRST_EDGE - 4 * TILE_UNITS     ; Past the last column, the edge wraps.
        jnc     .column
        ora     a
        ret

; Out:      Z if he looks the way that he has gone
; Clobbers: A, HL
faces_crossed:
        lxi     h, crossed.way
        lda     me.facing
        cmp     m
        ret

; Out:      carry if the barrier in `crossed` stops him
is_stopped:
        is_zero me.alive
        rz
        is      me.role, ROLE_IMPALED
        rz
        call    faces_crossed
        jz      .by_kind
        is_zero me.drawn
        rz
.by_kind:
        call    crossed_tile
        cpi     KIND_GATE
        jz      gate_bars
        cpi     KIND_SLICER
        jz      .slicer
        cpi     KIND_MIRROR
        stc
        rnz
        is_zero me.facing
        stc
        rz
        role_within ROLE_LEAP, ROLE_ALIGHT
        cmc
        rc
        put     through_mirror, 1
        ret
.slicer:
        call    state_of
        xri     SLICER_SHUT             ; With blood on it, it lets him by.
        rnz
        stc
        ret

; The tile on which he stands after hitting the barrier in `crossed`.
;
; Out:      as tile_in_row
footing:
        call    crossed_tile
        mov     e, a
        lda     crossed.column
        mov     c, a
        is_zero crossed.way
        mov     a, e
        jz      .left_face
        call    is_closed
        jnz     tile_in_row
        inr     c
        jmp     tile_in_row
.left_face:
        cpi     KIND_WALL
        jnz     tile_in_row
        dcr     c
        jmp     tile_in_row

; Out:      as tile_in_row, for the barrier in `crossed`
crossed_tile:
        lda     crossed.column
        mov     c, a
        jmp     tile_in_row

        section play.crossed
crossed:
.face:  ds      1
.column:
        ds      1
.way:   ds      1

        section play.closing_gate

; A gate that comes down on the player pushes him aside.
meet_closing_gate:
        is      me.action, ACTION_TURNING
        jz      .still
        is      me.role, ROLE_STAND
        jz      .still
        lacks   me.marks, MARK_LOW
        rz
.still: lda     me.column
        mov     c, a
        call    barrier_in
        cpi     KIND_GATE
        jz      .gate
        dcr     c
        call    barrier_in
        cpi     KIND_GATE
        rnz
.gate:  call    gate_bars
        rnc
        lhld    sides_now
        call    is_across
        rnc
        lhld    sides_before
        mov     a, l
        ora     a                       ; It was not in the level then.
        cnz     is_across
        rnc
        call    thud_and_noise
        call    tile_in_row             ; Each column counts within its own room.
        push    b
        call    tile_here
        pop     d
        mov     a, e
        cmp     c
        mvi     a, 5
        jc      .push
        mvi     a, -5
.push:  lxi     h, me.x
        add     m
        mov     m, a
        ret

        section play.back_to_wall

; An opponent who backs into a barrier is thrown forward.
meet_barrier_behind:
        is      me.action, ACTION_MOVING
        rnz
        is_zero me.alive
        rz
        is_zero me.drawn
        rz
        lda     me.column
        mov     c, a
        call    barrier_in
        cpi     KIND_WALL
        jz      .barrier
        call    .is_barring
        jc      .barrier
        is_zero me.facing
        rnz
        dcr     c
        call    barrier_in
        call    .is_barring
        rnc
.barrier:
        lhld    box.inner_left
        is_zero me.facing
        jz      .right
        mov     a, h
        sub     d
        jmp     .overlap
.right: mov     a, e
        sub     l
.overlap:
        rz
        rm
        call    move_forward
        mvi     a, MOVE_BUMP_READY_BEHIND
        call    move_play
        jmp     locate

.is_barring:
        cpi     KIND_GATE
        jz      gate_bars
        xri     KIND_PANEL_FLOOR
        rnz
        stc
        ret
