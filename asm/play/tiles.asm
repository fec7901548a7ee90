; The tiles around a character. They are found through the neighbours of his room, and where there
; is no room they are wall.
;
; Each tile_ routine gives:
;
; Out:      A = the kind, E = its traits, HL = the address of the kind; Z if it has no floor
;           D = its room, B = its row and C = its column there
        once

TRAIT_BARRIER   equ     TRAIT_SOLID | TRAIT_BARS_LEFT | TRAIT_BARS_RIGHT

        section play.tiles

tile_above_behind:
        lxi     b, 0FFFFh
        jmp     tile_near
tile_above_ahead:
        lxi     b, 0FF01h
        jmp     tile_near
tile_above:
        lxi     b, 0FF00h
        jmp     tile_near
tile_behind:
        lxi     b, 00FFh
        jmp     tile_near
tile_ahead:
        lxi     b, 0001h
        ; Falls through.

; In:       B = rows down and C = columns ahead of him
tile_near:
        mov     a, c
        call    oriented
        lxi     h, me.column
        add     m
        mov     c, a
        lda     me.row
        add     b
        jmp     tile_in_row.of_a

tile_here:
        lda     me.column
        mov     c, a
        ; Falls through.

; In:       C = a column of his row
tile_in_row:
        lda     me.row
.of_a:  mov     b, a
        lda     me.room
        mov     d, a
        ; Falls through.

; In:       D = a room, B = a row, C = a column. Both may lie outside it.
tile_at:
        lxi     h, .no_room
        mov     a, d
        ora     a
        jz      .found
        mov     a, c
        cpi     ROOM_COLUMNS
        jnc     .sideways
        mov     a, b
        cpi     ROOM_ROWS
        jnc     .up_or_down
        assert  ROOM_COLUMNS == 10
        add     a
        add     a
        add     b
        add     a
        add     c
        call    .address
.found: mov     a, m
        push    h
        adi     low(kind_traits)
        mov     l, a
        aci     high(kind_traits)
        sub     l
        mov     h, a
        mov     e, m
        pop     h
        mov     a, e
        ani     TRAIT_FLOOR
        mov     a, m
        ret

.sideways:
        ora     a
        lxi     h, ROOM_LEFT << 8 | ROOM_COLUMNS
        jm      .column
        lxi     h, ROOM_RIGHT << 8 | low(-ROOM_COLUMNS)
.column:
        add     l
        mov     c, a
        jmp     .next_door
.up_or_down:
        ora     a
        lxi     h, ROOM_UP << 8 | ROOM_ROWS
        jm      .row
        lxi     h, ROOM_DOWN << 8 | low(-ROOM_ROWS)
.row:   add     l
        mov     b, a
.next_door:
        mov     a, h
        call    .address
        mov     d, m
        jmp     tile_at

.address:                               ; Of the byte A of room D.
        mov     e, c
        mov     c, a
        mov     a, d
        call    level_address
        mov     c, e
        ret

.no_room:
        db      KIND_WALL

; In:       HL = the address of a tile's kind
; Out:      A = its state, HL = the address of that
; Clobbers: flags
state_of:
        mov     a, l
        adi     ROOM_STATES
        mov     l, a
        mov     a, m
        ret

; Names a tile as the mover does.
;
; In:       D = its room, HL = the address of its kind
; Out:      B = its room, C = its cell
; Clobbers: A, flags
cell_of:
        mov     b, d
        mov     a, l
        ani     ROOM_SIZE - 1
        mov     c, a
        ret

; The tile at HL in room D becomes plain floor.
tile_to_floor:
        call    cell_of
        ; Falls through.

; The same for cell C of room B.
cell_to_floor:
        mvi     e, KIND_FLOOR
        ; Falls through.

; The same for the kind E.
cell_to_kind:
        xra     a
        jmp     mover_put

; In:       A = a kind
; Out:      Z if it is a wall, or a panel while he faces left
; Clobbers: A
is_sheer:
        cpi     KIND_WALL
        rz
        call    is_panel
        rnz
        is      me.facing, FACING_LEFT
        ret

; In:       A = a kind
; Out:      Z if it is a wall or a panel
is_closed:
        cpi     KIND_WALL
        rz
        ; Falls through.

; In:       A = a kind
; Out:      Z if it is a panel, with a floor or without
is_panel:
        cpi     KIND_PANEL
        rz
        cpi     KIND_PANEL_FLOOR
        ret
