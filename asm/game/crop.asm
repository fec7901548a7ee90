; Which part of `me` shows. Ceilings, walls and panels are drawn behind all figures, so where one of
; them is nearer than he is, that part of him is cut off.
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
.head_row:
        db      0

; Sets the crop of `figure`.
;
; In:       A = the x of his front; figure.y
crop:   mov     c, a
        lda     me.reach
        call    oriented
        mov     b, a
        mov     a, c
        sub     b                       ; His back.
        mov     l, a
        mov     h, c
        is_zero me.facing
        jz      .sides
        mov     h, l
        mov     l, c
.sides: shld    outline.left
        call    figure_uncrop
        call    find_head
        call    crop_top
        ; Falls through.

; Cuts him off where he reaches behind a panel or into a wall.
crop_right:
        lxi     h, outline.left
        mvi     a, THINNING
        call    inner_column
        push    b
        call    tile_in_row
        pop     b
        call    is_panel
        jnz     .wall
        lda     me.action
        sui     ACTION_HANGING
        lxi     h, me.facing
        assert  FACING_RIGHT == 0
        ora     m
        cnz     head_is_closed
        jnz     .wall
        inr     c
        jmp     .from_column

.wall:  lxi     h, outline.right
        mvi     a, -THINNING
        call    inner_column
        mov     a, c
        cpi     ROOM_COLUMNS
        rnc
        call    tile_in_row
        cpi     KIND_WALL
        rnz
        call    tile_at_head
        cpi     KIND_WALL
        rnz
.from_column:
        assert  CELL_BYTES == 4
        mov     a, c
        add     a
        add     a
        sta     figure.crop_right
        ret

; Sets outline.head_row.
;
; Out:      B = his top line, or 0 if that is above the room
find_head:
        lhld    figure.y
        lda     me.height
        dcr     a
        mov     b, a
        mov     a, l
        sub     b
        jc      .above
        inr     h
        jnz     .known
.above: xra     a
.known: mov     b, a
        lxi     h, outline.head_row
        mvi     m, -1
        sui     FIRST_TOP
.row:   rc
        inr     m
        sui     ROW_LINES
        jmp     .row

; Cuts off what sticks up into the ceiling, or behind the exit's door.
;
; In:       B = his top line
crop_top:
        call    row_top
        mov     c, a
        is      me.role, ROLE_STAIRS_TOP
        mvi     a, LINTEL_LINES
        jz      .below_top
        lda     me.row
        cpi     ROOM_ROWS + 1
        rnc
        mov     a, b
        sub     c
        rnc
        cpi     1 - CEILING_LINES
        rc
        lda     outline.left
        call    head_is_covered
        rz
        is_zero me.action
        jnz     .both_sides
        role_within ROLE_TOUCH, ROLE_DROP
        jc      crop_at_row
.both_sides:
        lda     outline.right
        call    head_is_covered
        jnz     crop_at_row
        ret
.below_top:
        add     c
        sta     figure.crop_top
        ret

; Cuts off all above his row.
;
; Clobbers: A, L, flags
crop_at_row:
        call    row_top
        sta     figure.crop_top
        ret

; Out:      A = the first line of his row
; Clobbers: L, flags
row_top:
        call    floor_y
        sui     FIRST_FLOOR - FIRST_TOP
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

; In:       HL = the address of one of his sides, A = how far a thin frame moves that
; Out:      C = its column
; Clobbers: A, flags
inner_column:
        mov     c, a
        lacks   me.traits, TRAIT_THIN
        jz      .add
        mov     a, c
.add:   add     m
        ; Falls through.

; In:       A = an x
; Out:      C = its column, from -5; A = the units from that column's left side
; Clobbers: flags
picture_column:
        adi     TILE_UNITS / 2
        jmp     column_of

; In:       A = an x
; Out:      NZ if his head's row has floor or wall there
head_is_covered:
        call    picture_column
        call    tile_at_head
        rnz
        sui     KIND_WALL
        cpi     1
        sbb     a
        ret

; In:       C = a column
; Out:      Z if his head's row has a wall or a panel there
; Clobbers: A, DE, HL
head_is_closed:
        push    b
        call    tile_at_head
        pop     b
        jmp     is_closed

; As tile_in_row, for the row of his head.
tile_at_head:
        lda     outline.head_row
        jmp     tile_in_row.of_a
