; Which part of `shown` can be seen. Ceilings, walls and panels are drawn behind all figures, so
; where one of them is nearer than he is, that part of him is cut off.
;
; A column here is one of the picture, which starts half a tile left of the floor's.
        once

FIRST_TOP       equ     3               ; The first line of row 0.
CEILING_LINES   equ     15              ; Who sticks up further has his head in the row above.
LINTEL_LINES    equ     4               ; From the top of a row to the opening of an exit.

        section game.crop

outline:
.left:  db      0                       ; The x of his sides.
.right: db      0
.top:   db      0                       ; His first line, or 0 if that is above the room.

; Sets the crop of `figure`.
;
; In:       C = the x of his front; figure.y
crop:   lhld    shown.reach
        assert  Character.height == Character.reach + 1
        mov     b, h
        is_zero shown.facing
        mov     a, c
        jnz     .has_left
        sub     l
.has_left:
        mov     h, l
        mov     l, a
        add     h
        mov     h, a
        shld    outline.left

        lhld    figure.y
        inx     h
        mov     a, l
        sub     b
        jc      .above
        inr     h
        jnz     .has_top
.above: xra     a
.has_top:
        sta     outline.top
        call    crop_top
        ; Falls through.

; Cuts him off where he reaches behind a panel or into a wall.
crop_right:
        lda     shown.row
        call    what_is_near.row
        ani     NEAR_PANEL
        jz      .wall
        lxi     h, outline.left
        mvi     c, THINNING
        call    kind_at_side
        call    is_panel
        jnz     .wall
        lda     shown.action
        sui     ACTION_HANGING
        lxi     h, shown.facing
        assert  FACING_RIGHT == 0
        ora     m
        jz      .panel
        call    tile_at_head
        call    is_closed
        jnz     .wall
.panel: inr     c
        jmp     .from_column

.wall:  lxi     h, outline.right
        mvi     c, -THINNING
        call    kind_at_side
        cpi     KIND_WALL
        rnz
        call    tile_at_head
        cpi     KIND_WALL
        rnz
.from_column:                           ; One outside the room comes to no crop.
        assert  CELL_BYTES == 4
        mov     a, c
        add     a
        add     a
        sta     figure.crop_right
        ret

; Cuts off what sticks up into the ceiling, or behind the exit's door.
;
; In:       A = outline.top
crop_top:
        mov     b, a
        call    row_top
        mov     c, a
        is      shown.role, ROLE_STAIRS_TOP
        mvi     a, LINTEL_LINES
        jz      crop_below_top
        mov     a, b
        sub     c
        rnc
        cpi     1 - CEILING_LINES
        rc
        is      shown.role, ROLE_CLIMB_LOW
        rz                              ; A ledge is no ceiling: his head comes up beside it.
        lda     outline.left
        call    head_is_covered
        rz
        is_zero shown.action
        jnz     .both_sides
        role_within ROLE_TOUCH, ROLE_DROP, shown
        jc      crop_at_row
.both_sides:
        lda     outline.right
        call    head_is_covered
        rz
        ; Falls through.

; Cuts off all above his row.
;
; Clobbers: A, C, flags
crop_at_row:
        call    row_top
        mvi     c, 0
crop_below_top:
        add     c
        sta     figure.crop_top
        ret

; Out:      A = the first line of his row; 0 for one above the room
; Clobbers: C, flags
row_top:
        lda     shown.row
        mov     c, a
        inr     a
        rz
        assert  ROW_LINES == 63
        mov     a, c
        rrc
        rrc
        sub     c
        adi     FIRST_TOP
        ret

; Cuts off what has not come out of the mirror in column A.
;
; Clobbers: A, flags
crop_at_mirror:
        add     a
        add     a
        inr     a
        sta     figure.crop_left
        ret

; In:       HL = the address of one of his sides, C = how far a thin frame moves that
; Out:      C = its column, A = the kind of the tile there in his row
kind_at_side:
        lacks   shown.traits, TRAIT_THIN
        jz      .add
        mov     a, c
.add:   add     m
        adi     TILE_UNITS / 2
        call    column_of
        lda     shown.row
        ; Falls through.

; As tile_on_screen, but gives only the kind, and is quick within the room.
kind_at:
        cpi     ROOM_ROWS
        jnc     tile_on_screen
        mov     b, a
        mov     a, c
        cpi     ROOM_COLUMNS
        mov     a, b
        jnc     tile_on_screen
        assert  ROOM_COLUMNS == 10
        add     a
        add     a
        add     b
        add     a
        add     c
        lxi     h, 0
.room   equ     $ - 2
        ora     l
        mov     l, a
        mov     a, m
        ret

; In:       A = an x
; Out:      NZ if his head's row has floor or wall there
head_is_covered:
        adi     TILE_UNITS / 2
        call    column_of
        call    tile_at_head
        rnz
        sui     KIND_WALL
        cpi     1
        sbb     a
        ret

; As tile_on_screen, for the row of his top line.
tile_at_head:
        lda     outline.top
        mvi     b, -2
        adi     ROW_LINES - FIRST_TOP
.row:   inr     b
        sui     ROW_LINES
        jnc     .row
        mov     a, b
        ; Falls through.

; In:       A = a row and C = a column, counted from the room on screen
; Out:      A = the kind of that tile; Z if it has no floor
; Clobbers: B, DE, HL
tile_on_screen:
        mov     b, a
        lda     background_room
        mov     d, a
        push    b
        call    tile_at
        pop     b
        ret
