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

        section play.variables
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
        favour  SPEED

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

; Out: A = the x of his foot point
; Clobbers: HL, flags
foot_point:
        lhld    shape.dx
        mov     a, l
        sub     h
        ; Falls through.

; In: A = units
; Out: A = the x that far ahead of him
; Clobbers: L, flags
ahead_by:
        mov     l, a
        lda     me.facing
        assert  FACING_LEFT == 1
        rrc
        lda     me.x
        jc      .left
        add     l
        ret
.left:  sub     l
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

; `lead` does this for his foot point.
;
; In: A = an x
; Out: A = the units from there to the end of its tile, 0 to 13; C = that tile's column
; Clobbers: L, flags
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
        shortcall lead
        add     b
        jmp     move_forward

; Moves him forward by A units, and locates him.
forward_and_locate:
        call    move_forward
        ; Falls through.

; Takes the shape of his frame, and finds his column.
;
; Clobbers: A, C, HL, flags
locate: lda     me.traits
        sta     shape.traits
        assert  Character.foot == Character.dx + 1
        lhld    me.dx
        shld    shape.dx
        lda     me.facing
        rrc
        lda     me.x
        jc      .left
        add     l
        sub     h
        jmp     take_column
.left:  sub     l
        add     h
        ; Falls through.

; Gives him the column of the x in A.
;
; Clobbers: A, C, flags
take_column:
        call    column_of
        mov     a, c
        sta     me.column
        ret

; Works out `box`. He must have been located since his frame was set.
;
; Clobbers: A, B, HL, flags
measure:
        assert  Character.height == Character.reach + 1
        lhld    me.reach
        mov     b, l
        mov     a, h
        sta     box.height
        lhld    me.dx
        lda     me.facing
        rrc
        lda     me.x
        jc      .facing_left
        add     l                       ; His front.
        mov     h, a
        sub     b
        mov     l, a
        jmp     .sides
.facing_left:
        sub     l
        mov     l, a
        add     b
        mov     h, a
.sides: shld    box.left
        lacks   shape.traits, TRAIT_THIN
        jz      .inner
        rept    THINNING
        inr     l
        dcr     h
        endm
.inner: shld    box.inner_left
        ret

        favour  SIZE

; Out:      A = the y of the floor of his row
; Clobbers: L, flags
floor_y:
        fetch   me.row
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

; In: A = an action
; Out: Z if it is one of hanging
; Clobbers: A
is_hanging:
        assert  ACTION_HANGING == 2 && ACTION_HANGING_STILL == 6 && ACTION_TURNING == 7
        ani     3
        cpi     ACTION_HANGING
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

; Out: A = how far the other is ahead of him, signed; flags to match
; Clobbers: B, HL, flags
distance:
        lxi     h, me.room
        lda     other.room
        cmp     m
        jnz     .far
        lhld    me.x
        lda     me.facing
        mov     b, a
        rrc
        lda     other.x
        jnc     .ordered
        mov     h, a
        mov     a, l
        mov     l, h
.ordered:
        sub     l
        jc      .behind
        jm      .far
        cpi     FAR_AWAY - (TILE_UNITS - 1)
        jnc     .known
        mov     l, a            ; x is a figure's front, so face to face they seem nearer.
        lda     other.facing
        cmp     b
        mov     a, l
        jz      .known
        adi     TILE_UNITS - 1
        ret
.behind:
        cpi     -FAR_AWAY
        jnc     .known
        mvi     a, -FAR_AWAY
        ora     a
        ret
.far:   mvi     a, FAR_AWAY
.known: ora     a
        ret
