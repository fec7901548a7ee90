; Walls, panels, gates, slicers and the mirror. Each has a left and a right face, and the player
; hits a face in the tick in which one of his sides crosses it.
        once

GATE_HEADROOM   equ     6               ; Lines by which he ducks under a gate.
NO_SIDES        equ     0FF00h          ; Left 0 and right 255, from which no face can be crossed.

        section play.variables
sides_now:                              ; The player's left and right side.
        ds      2
sides_before:
        ds      2

crossed:
.face:  ds      1
.column:
        ds      1
.way:   ds      1

        section play.barrier
        favour  SPEED

; As barrier_in, for his own column, which it leaves in C.
barrier_here:
        lda     me.column
        mov     c, a
        ; Falls through.

; In: C = a column of his row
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
        if      CUSTOM_TRAITS & TRAIT_SOLID
        sub     d
        cpi     TILE_UNITS - 1  ; Only what is solid is so thick.
        mov     a, m
        rnz
        mvi     a, KIND_WALL
        ora     a
        else
        ori     1
        mov     a, m
        endif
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
        call    is_hanging
        rz
        role_within ROLE_CLIMB_LOW, ROLE_CLIMB_HIGH
        rc
        mov     a, d            ; Left faces from his right side before, up to it now.
        cmp     h
        jnc     .left_side
        push    d
        mov     l, d
        xra     a
        assert  FACING_RIGHT == 0
        call    crossed_face
        pop     d
        lhld    sides_now
        mov     b, h
        jc      bump
.left_side:
        mov     h, e            ; Right faces from past his left side now, to where it was.
        inr     h
        inr     l
        mov     a, l
        cmp     h
        rnc
        mvi     a, FACING_LEFT
        call    crossed_face
        rnc
        favour  SIZE
        fetch   sides_now
        mov     b, a
        ; Falls through.

; In: B = his side that has crossed the face of `crossed`
bump:   push    b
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
.shift: fetch   crossed.face
        sub     b
        call    move_right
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
        play_move MOVE_BUMP_READY_BEHIND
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

        favour  SPEED

; Finds the leftmost barrier of his row with a face from x = L up to, but not including, x = H.
;
; In: A = the way that he has gone: FACING_RIGHT for left faces. L is less than H.
; Out:      carry if there is one; it is in `crossed`
crossed_face:
        sta     crossed.way
        mov     a, l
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

        favour  SIZE

; Out:      Z if he looks the way that he has gone
; Clobbers: A, HL
faces_crossed:
        lxi     h, crossed.way
        fetch   me.facing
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
        fetch   crossed.column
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

; Out: as tile_in_row, for the barrier in `crossed`
crossed_tile:
        fetch   crossed.column
        mov     c, a
        jmp     tile_in_row

        section play.closing_gate
        favour  SPEED

; A gate that comes down on the player pushes him aside.
meet_closing_gate:
        is      me.action, ACTION_TURNING
        jz      .still
        is      me.role, ROLE_STAND
        jz      .still
        lacks   me.marks, MARK_LOW
        rz
.still: far_from NEAR_GATE
        rz
        call    barrier_here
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
        shortcall tile_here
        pop     d
        mov     a, e
        cmp     c
        mvi     a, 5
        jc      move_right
        mvi     a, -5
        jmp     move_right

        section play.back_to_wall

; An opponent who backs into a barrier is thrown forward.
meet_barrier_behind:
        is      me.action, ACTION_MOVING
        rnz
        is_zero me.alive
        rz
        is_zero me.drawn
        rz
        call    barrier_here
        jz      .behind
        cpi     KIND_WALL
        jz      .barrier
        call    .is_barring
        jc      .barrier
.behind:
        is_zero me.facing
        rnz
        dcr     c
        call    barrier_in
        cnz     .is_barring
        rnc
.barrier:
        favour  SIZE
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
        play_move MOVE_BUMP_READY_BEHIND
        jmp     locate

.is_barring:
        cpi     KIND_GATE
        jz      gate_bars
        xri     KIND_PANEL_FLOOR
        rnz
        stc
        ret
