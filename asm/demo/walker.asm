; The figure that the user walks about. He treads on what is under him, falls where there is no
; floor, and stops before walls, panels and gates that are too low. The room on screen is his.
;
; A routine here clobbers all registers, unless it says otherwise.
        once

KEY_WALK_LEFT   equ     KEY_A
KEY_WALK_RIGHT  equ     KEY_D

WALKER_STRIDE   equ     4                       ; Pixels a frame.
WALKER_FALL     equ     16                      ; Lines a frame,
WALKER_STOREY   equ     64                      ; and from one row to the next.
WALKER_MIDWAY   equ     CELL_WIDTH / 2         ; Where in a cell he stops before the next.
WALKER_GATE     equ     DOOR_LINE * 40          ; The lowest gate that he passes under.
WALKER_AWAY     equ     0FFh                    ; As a row.

        section demo.walker.variables
walker_x:
        ds      1                       ; Pixels from the left of the room.
walker_row:
        ds      1                       ; The first cell of his row.
walker_drop:
        ds      1                       ; Lines that he has fallen from that row.
walker_facing:
        ds      1
walker_pose:
        ds      1

        section demo.walker.code

; If he is away, calms the room on screen and brings him to a cell there that he can stand in.
walker_appear:
        lda     walker_row
        inr     a
        rnz
        lda     background_room
        mov     b, a
        mvi     c, ROOM_CELLS
.cell:  dcr     c
        rm
        call    mover_kind
        call    mover_traits
        ani     TRAIT_FLOOR | TRAIT_SOLID
        cpi     TRAIT_FLOOR
        jnz     .cell
        push    b
        call    mover_enter
        pop     h
        jmp     walker_put

; Puts him where the level starts.
walker_start:
        assert  LEVEL_START_FACING == LEVEL_START_CELL + 1
        lhld    level + LEVEL_START_CELL
        mov     a, h
        sta     walker_facing
        ; Falls through.

; Puts him in the middle of the cell L.
walker_put:
        mov     a, l
.row:   sui     ROOM_COLUMNS
        jnc     .row
        adi     ROOM_COLUMNS
        mov     b, a                    ; B = the column.
        mov     a, l
        sub     b
        mov     h, a
        mvi     a, low(WALKER_MIDWAY - CELL_WIDTH)
.column:
        adi     CELL_WIDTH
        dcr     b
        jp      .column
        mov     l, a
        shld    walker_x                ; And walker_row.
        xra     a
        sta     walker_drop
        ; Falls through.

; Tells the mover that he has come into a row.
walker_arrive:
        call    walker_row_start
        jmp     mover_alert

; Moves him on by a frame, and shows him.
walker_step:
        lda     walker_row
        inr     a
        rz
        call    walker_here
        call    mover_kind
        call    mover_lacks_floor
        jz      .fall
        call    mover_tread
        call    walker_walk
.posed: sta     walker_pose
        jmp     cast_walker

.fall:  lxi     h, walker_drop
        mov     a, m
        adi     WALKER_FALL
        ani     WALKER_STOREY - 1
        mov     m, a
        jnz     .in_air
        call    mover_below
        jz      walker_lost
        lxi     h, walker_row
        mov     a, m
        adi     ROOM_COLUMNS
        cpi     ROOM_CELLS
        jc      .lower
        xra     a
.lower: mov     m, a
        call    walker_follow
        call    walker_arrive
        call    walker_row_start
        call    mover_shake
.in_air:
        mvi     a, POSE_STRIDE
        jmp     .posed

; He has fallen out of the level.
walker_lost:
        lda     background_room
        jmp     viewer_visit

; Takes a step if a key asks for one and the way is free.
;
; Out:      A = his pose
walker_walk:
        assert  POSE_STAND == 0
        lxi     b, KEY_WALK_LEFT
        call    key_down
        mvi     e, FACING_LEFT
        jnz     .turn
        lxi     b, KEY_WALK_RIGHT
        call    key_down
        rz
        mvi     e, FACING_RIGHT
.turn:  call    tour_put_off
        mov     a, e
        sta     walker_facing
        call    walker_here
        cpi     low(WALKER_MIDWAY - CELL_WIDTH)
        cz      walker_way_is_free
        mvi     a, POSE_STAND
        rz
        mvi     a, WALKER_STRIDE
        call    walker_ahead
        rz
        mov     a, e
        sta     walker_x
        call    walker_follow
        lda     walker_pose
        adi     Pose.size
        cpi     POSES_END
        rc
        mvi     a, POSE_STRIDE
        ret

; Shows the room B, if that is not the one on screen.
walker_follow:
        lda     background_room
        cmp     b
        rz
        mov     a, b
        call    viewer_enter
        jmp     walker_arrive

; Gates and panels stand at the right end of their cells.
;
; In:       B, C = his cell
; Out:      Z if he cannot go on into the cell that he faces
walker_way_is_free:
        push    b
        mvi     a, CELL_WIDTH
        call    walker_ahead
        pop     d
        rz
        call    mover_kind
        call    mover_traits
        cma
        ani     TRAIT_SOLID
        rz
        assert  FACING_RIGHT == 0
        lda     walker_facing
        ora     a
        jnz     .left_cell
        mov     b, d
        mov     c, e
.left_cell:
        call    mover_locate
        cpi     KIND_GATE
        jz      .gate
        call    mover_traits
        cma
        ani     TRAIT_BARS_RIGHT
        ret
.gate:  mvi     a, WALKER_GATE - 1
        cmp     m
        sbb     a
        ret

; Does walker_ahead for his own position.
walker_here:
        xra     a
        ; Falls through.

; Finds the position a little in front of him.
;
; In:       A = how far, up to CELL_WIDTH
; Out:      B = its room, C = its cell, E = its x, A = its x in the cell less CELL_WIDTH
;           Z and A = 0 if there is no room there
; Clobbers: D, HL
walker_ahead:
        mov     e, a
        call    walker_row_start
        lda     walker_facing
        ora     a
        lda     walker_x
        jz      .right
        sub     e
        jnc     .in_room
        adi     ROOM_WIDTH
        mvi     d, ROOM_LEFT
        jmp     .next_door
.right: add     e
        cpi     ROOM_WIDTH
        jc      .in_room
        sui     ROOM_WIDTH
        mvi     d, ROOM_RIGHT
.next_door:
        mov     e, a
        mov     a, d
        call    mover_neighbour
        rz
        mov     a, e
.in_room:
        mov     e, a
.column:
        sui     CELL_WIDTH
        rc
        inr     c
        jmp     .column

; Out:      B = his room, C = the first cell of his row
; Clobbers: A
walker_row_start:
        lda     background_room
        mov     b, a
        lda     walker_row
        mov     c, a
        ret
