; Finding cells, and the objects in them.
        once
        include "level/unpack.asm"

; A row of a table for mover_offer. KINDS_END ends the table.
moves   macro   kind, motion
        db      kind
        dw      motion
        endm

        section mover.locate

; In:       B = room, C = cell
; Out:      A = its kind, HL = the address of that
; Clobbers: flags
mover_kind:
        mov     a, b
        call    level_address
        mov     a, m
        ret

; In:       B = room, C = cell
; Out:      BC = HL = its place, A = its kind
; Clobbers: flags
mover_locate:
        call    mover_kind
.from_kind:
        lxi     b, ROOM_STATES
        dad     b
        mov     b, h
        mov     c, l
        ret

        section mover.cell

; In:       BC = a place
; Out:      B = its room, C = its cell
; Clobbers: D, HL, flags
mover_cell:
        assert  ROOM_SIZE == 64
        lxi     h, -(level + ROOM_STATES) & 0FFFFh
        dad     b
        dad     h
        dad     h
        mov     b, h
        mov     d, a
        mov     a, l
        rrc
        rrc
        mov     c, a
        mov     a, d
        ret

        section mover.below

; In:       B = room, C = cell
; Out:      B, C = the cell below; Z if there is no room there
; Clobbers: A, HL
mover_below:
        mov     a, c
        adi     ROOM_COLUMNS
        mov     c, a
        sui     ROOM_CELLS
        rc
        mov     c, a
        mvi     a, ROOM_DOWN
        ; Falls through.

; In:       B = room, A = ROOM_LEFT, ROOM_RIGHT, ROOM_UP or ROOM_DOWN
; Out:      A = B = the room on that side; Z if there is none
; Clobbers: HL
mover_neighbour:
        push    b
        mov     c, a
        call    mover_kind              ; Which reads any byte of the room.
        pop     b
        mov     b, a
        ora     a
        ret

        section mover.traits

; In:       A = a kind
; Out:      A = its TRAIT_ bits, L = the kind
; Clobbers: H, flags
mover_traits:
        push    d
        mov     e, a
        mvi     d, 0
        lxi     h, kind_traits
        dad     d
        mov     a, m
        mov     l, e
        pop     d
        ret

        section mover.lacks_floor

; In:       A = a kind
; Out:      Z if things fall through it
; Clobbers: HL
mover_lacks_floor:
        call    mover_traits
        ani     TRAIT_FLOOR | TRAIT_SOLID
        mov     a, l
        ret

        section mover.offer

; Does mover_offer for all cells of room B.
mover_offer_room:
        mvi     c, 0
        mvi     e, ROOM_CELLS
        ; Falls through.

; Starts the motions that a table gives for the kinds of some cells, where those are at rest, in
; the order of the cells.
;
; In:       B = room, C = the first cell, E = how many
;           HL = rows of `moves`, then KINDS_END; D = a note for the motions
; Clobbers: A, HL, flags
mover_offer:
        push    b
        push    d
        push    h
        call    mover_kind
        pop     b
.cell:  push    b
.row:   ldax    b
        inx     b
        cmp     m
        cz      .start
        inx     b
        inx     b
        ora     a
        jp      .row
        pop     b
        inx     h
        dcr     e
        jnz     .cell
        pop     d
        pop     b
        ret

.start: push    h                       ; HL = the kind's address, BC = that of the motion's.
        push    d
        push    b
        push    b
        call    mover_locate.from_kind
        pop     h
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        call    mover_start_idle
        pop     b
        pop     d
        pop     h
        mov     a, m
        ret

        section mover.put

; Changes a tile and ends its motion: for a flask that is picked up, spikes that stick, or a script.
;
; In:       B = room, C = cell, E = the kind, A = the state
mover_put:
        push    b
        call    background_set_tile
        pop     b
        call    mover_locate
        lxi     h, mover_stop
        jmp     mover_start
