; The tiles around a character. They are found through the neighbours of his room, and where there
; is no room they are wall.
;
; Each tile_ routine gives:
;
; Out:      A = the kind, E = its traits, HL = the address of the kind; Z if it has no floor
;           D = its room, B = its row and C = its column there
;
; A solid kind of the project's own is given as KIND_WALL.
        once

TRAIT_BARRIER   equ     TRAIT_SOLID | TRAIT_BARS_LEFT | TRAIT_BARS_RIGHT

        section play.tiles
        favour  SPEED

; Also see tile_here, in shorthand.asm.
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
        lda     me.room
        mov     d, a
        lda     me.row
        add     b
        jmp     tile_in_row.of_row

; As tile_in_row, but it keeps B and C.
tile_in_column:
        push    b
        call    tile_in_row
        pop     b
        ret

; In: C = a column of his row
tile_in_row:
        lda     me.room
        mov     d, a
.of_room:
        lda     me.row
.of_row:
        mov     b, a
        ; Falls through.

; In: D = a room, B = a row, C = a column. Both may lie outside it.
tile_at:
        lxi     h, level + ROOM_SIZE
.home_address equ     $ - 2
        mov     a, d
        cpi     1
.home   equ     $ - 1
        jnz     .away
.in_room:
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
        add     l
        mov     l, a
.found: mov     a, m
        adi     low(kind_traits)
        sta     .traits
        lda     kind_traits
.traits equ     $ - 2
        mov     e, a
        ani     TRAIT_FLOOR
        mov     a, m
        if      CUSTOM_TRAITS & TRAIT_SOLID
        rnz
        mov     a, e
        ani     TRAIT_SOLID
        mov     a, m
        rz
        xra     a
        mvi     a, KIND_WALL
        endif
        ret

.sideways:
        ora     a
        mvi     e, ROOM_LEFT
        jm      .column
        inr     e
        sui     2 * ROOM_COLUMNS
.column:
        adi     ROOM_COLUMNS
        mov     c, a
        jmp     .next_door
.up_or_down:
        ora     a
        mvi     e, ROOM_UP
        jm      .row
        inr     e
        sui     2 * ROOM_ROWS
.row:   adi     ROOM_ROWS
        mov     b, a
.next_door:
        assert  ROOM_RIGHT == ROOM_LEFT + 1 && ROOM_DOWN == ROOM_UP + 1
        mov     a, e
        add     l
        mov     l, a
        mov     a, m
        mov     d, a
.away:  lxi     h, .no_room
        ora     a
        jz      .found
        mov     e, c
        mvi     c, 0
        call    level_address
        mov     c, e
        jmp     .in_room

.no_room:
        db      KIND_WALL

; Makes tile_at quickest in the room A, which is not 0.
;
; Clobbers: A, C, HL, flags
tiles_at_home:
        sta     tile_at.home
        mvi     c, 0
        call    level_address
        shld    tile_at.home_address
        ret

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

; Somebody stands on the tile at HL in room D.
tread_on_tile:
        call    cell_of
        jmp     mover_tread

; The cell C of room B becomes plain floor.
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
        favour  SIZE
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
