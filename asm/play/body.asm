; Where a character's feet and sides are.
;
; x counts units, of which a tile has TILE_UNITS. Floors are seen askew, so column 0 starts at
; FIRST_EDGE although the picture starts before it.
;
; The rules see the shape of a frame only when they `locate` or `measure` him. So after a move is
; played, the rest of the tick goes on with the shape of the frame before.
        once

TILE_UNITS      equ     14
FIRST_EDGE      equ     65
ROOM_UNITS      equ     ROOM_COLUMNS * TILE_UNITS
ROW_LINES       equ     63
ROOM_LINES      equ     ROOM_ROWS * ROW_LINES
FIRST_FLOOR     equ     55              ; The y of feet that stand in row 0.
THINNING        equ     3               ; Units on each side of a thin frame.
FAR_AWAY        equ     127

        section play.shape
shape:
.dx:    ds      1
.foot:  ds      1
.traits:
        ds      1
box:
.left:  ds      1
.right: ds      1
.inner_left:                            ; The sides that collide.
        ds      1
.inner_right:
        ds      1
.height:
        ds      1

        section play.body

; In:       A = units forward
; Out:      A = units to the right
; Clobbers: L, flags
oriented:
        mov     l, a
        is_zero me.facing
        mov     a, l
        assert  FACING_RIGHT == 0
        rz
        cma
        inr     a
        ret

; Out:      A = the x of his foot point
; Clobbers: HL, flags
foot_point:
        lhld    shape.dx
        mov     a, l
        sub     h
        ; Falls through.

; In:       A = units
; Out:      A = the x that far ahead of him
; Clobbers: HL, flags
ahead_by:
        call    oriented
        lxi     h, me.x
        add     m
        ret

; In:       A = an x
; Out:      C = its column, from -5; A = the units from that column's edge
; Clobbers: flags
column_of:
        mvi     c, ROOM_COLUMNS / 2     ; From the middle, the way is shortest.
        sui     FIRST_EDGE + ROOM_UNITS / 2
        jc      .left
.right: inr     c
        sui     TILE_UNITS
        jnc     .right
.left:  dcr     c
        adi     TILE_UNITS
        jnc     .left
        ret

; In:       C = a column
; Out:      A = the x of its edge
; Clobbers: flags
edge_of:
        assert  TILE_UNITS == 14
        mov     a, c
        add     a
        add     c
        add     a
        add     c
        add     a
        adi     FIRST_EDGE
        ret

; Out:      A = his lead: the units from his foot point to the end of its tile, 0 to 13
;           C = that tile's column
; Clobbers: HL, flags
lead:   call    foot_point
        ; Falls through.

; The same for the x in A.
lead_of:
        call    column_of
        mov     l, a
        is_zero me.facing
        mov     a, l
        rnz
        mvi     a, TILE_UNITS - 1
        sub     l
        ret

; Moves him forward by his lead and A units more.
;
; Clobbers: A, BC, HL, flags
forward_by_lead:
        mov     b, a
        call    lead
        add     b
        jmp     move_forward

; Clobbers: A, HL
take_shape:
        assert  Character.foot == Character.dx + 1
        lhld    me.dx
        shld    shape.dx
        lda     me.traits
        sta     shape.traits
        ret

; Moves him forward by A units, and locates him.
forward_and_locate:
        call    move_forward
        ; Falls through.

; Takes the shape of his frame, and finds his column.
;
; Clobbers: A, C, HL, flags
locate: call    take_shape
        call    foot_point
        call    column_of
        mov     a, c
        sta     me.column
        ret

; Takes the shape of his frame, and works out `box`.
;
; Clobbers: A, B, HL, flags
measure:
        call    take_shape
        mov     a, l
        call    ahead_by
        mov     b, a
        lda     me.reach
        call    oriented
        cma
        inr     a
        add     b
        mov     l, a                    ; His back.
        mov     h, b
        is_zero me.facing
        jz      .sides
        mov     h, l
        mov     l, b
.sides: shld    box.left
        lda     me.height
        sta     box.height
        lacks   shape.traits, TRAIT_THIN
        jz      .inner
        rept    THINNING
        inr     l
        dcr     h
        endm
.inner: shld    box.inner_left
        ret

; Out:      A = the y of the floor of his row
; Clobbers: L, flags
floor_y:
        lda     me.row
        mov     l, a
        sui     ROOM_ROWS + 1           ; He would never get below this one.
        jz      .lowest
        assert  ROW_LINES == 63
        mov     a, l
        rrc
        rrc
        ani     0C0h
        sub     l
        adi     FIRST_FLOOR + 1
.lowest:
        dcr     a
        ret

; Puts him on the floor of his row, and ends any fall.
;
; Clobbers: A, L, flags
come_to_rest:
        put     me.vy, 0
        ; Falls through.

; The same, but he keeps his speed.
put_on_floor:
        call    floor_y
        sta     me.y
        ret

; Out:      Z if the two face the same way
; Clobbers: A, HL
face_alike:
        lxi     h, me.facing
        lda     other.facing
        cmp     m
        ret

; Out:      Z if the two are in one row
; Clobbers: A, HL
share_row:
        lxi     h, me.row
        lda     other.row
        cmp     m
        ret

; Out:      A = how far the other is ahead of him, signed; flags to match
; Clobbers: B, HL, flags
distance:
        lxi     h, me.room
        lda     other.room
        cmp     m
        mvi     a, FAR_AWAY
        jnz     .known
        lxi     h, me.x
        lda     other.x
        sub     m
        jc      .on_left
        jp      .limited
        mvi     a, FAR_AWAY
        jmp     .limited
.on_left:
        cpi     -FAR_AWAY
        jnc     .limited
        mvi     a, -FAR_AWAY
.limited:
        call    oriented
        cpi     FAR_AWAY - (TILE_UNITS - 1)
        jnc     .known
        mov     b, a                    ; x is a figure's front, so face to face they seem nearer.
        call    face_alike
        mov     a, b
        jz      .known
        adi     TILE_UNITS - 1
.known: ora     a
        ret
