; Unpacks a level into `level`. The format is described in docs/levels.md, and the walk over
; the image follows crates/rooms-level/src/pack/walk.rs step for step.

        once
        include "level/layout.inc"
        include "level/packed.inc"

        section level.ram, align 256
level:  ds      LEVEL_SIZE

; The variables lie in the last bytes of the image, so unpacking needs no RAM but some stack.
level_context   equ     level + LEVEL_SCRATCH           ; What the rules test.
level_coder     equ     level_context + SLOT_COUNT      ; The range, then the code's offset in it.
level_bits      equ     level_coder + 2                 ; Unread bits of a byte, then a 1.
level_stream    equ     level_bits + 1
level_rules     equ     level_stream + 2                ; Those of the plane in hand.

        assert  level_rules + 2 <= level + LEVEL_SIZE
        assert  low(LEVEL_SCRATCH) == RULE_TEST
        assert  SLOT_BEFORE_LAST == SLOT_LAST + 1
        assert  SLOT_ABOVE_LAST == SLOT_ABOVE + 1
        assert  SLOT_NEXT_KIND == SLOT_KIND + 1

        section levels.load

; Unpacks one of the levels that are part of the program.
;
; In:       A = its index, 0..LEVEL_COUNT-1
; Clobbers: all
level_load:
        lxi     h, level_directory
        mov     e, a
        mvi     d, 0
        dad     d
        dad     d
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        ; Falls through.

        section levels.unpack

; Unpacks a level from its block, which can lie anywhere outside `level`.
;
; In:       HL = the block
; Clobbers: all, and 18 bytes of stack
level_unpack:
        lxi     d, level
        mvi     b, high(LEVEL_SIZE)
        mvi     a, LEVEL_UNUSED
.fill:  stax    d
        inr     e
        jnz     .fill
        inr     d
        dcr     b
        jnz     .fill
        shld    level_stream
        lxi     h, 1
        shld    level_coder
        mvi     a, 80h
        sta     level_bits

.room:  mov     c, b                    ; C = the last room, at first none.
        lxi     h, step_rules
        call    level_byte
        add     c
        ani     LEVEL_MAX_ROOMS
        jz      .links
        mov     b, a                    ; B = this room.

        lxi     h, follows_rules
        call    level_byte
        rrc
        sbb     a
        ana     c
        mvi     c, ROOM_LEFT
        call    level_link
        lxi     h, above_rules
        call    level_byte
        ora     a
        jz      .above
        mov     c, a
        mov     a, b
        sub     c
        ani     LEVEL_MAX_ROOMS
.above: mvi     c, ROOM_UP
        call    level_link

        push    b
        mov     a, b
        mvi     c, 0
        call    level_address
        xchg
        lxi     h, kind_rules
        call    level_plane
        lxi     h, state_rules
        call    level_plane
        pop     b

        assert  low(LEVEL_GUARDS) == 0 && GUARD_SIZE == 2
        mvi     d, high(level + LEVEL_GUARDS)
        mov     a, b
        add     a
        mov     e, a
        lxi     h, guard_cell_rules
        call    level_store
        lxi     h, guard_skill_rules
        call    level_store
        jmp     .room

.links: lxi     d, level + LEVEL_LINKS
.link:  lxi     h, link_room_rules
        call    level_store
        cpi     LEVEL_UNUSED
        jz      .header
        lxi     h, link_cell_rules
        call    level_store
        jmp     .link

.header:
        lxi     d, level
        mvi     a, ROOM_SIZE
.field: sta     level_context + SLOT_REMAINING
        lxi     h, header_rules
        call    level_store
        mvi     a, ROOM_SIZE
        sub     e
        jnz     .field

.patch: call    .patch_byte
        ora     a
        rz
        adi     high(level) - 1
        mov     d, a
        call    .patch_byte
        mov     e, a
        call    .patch_byte
        stax    d
        jmp     .patch
.patch_byte:
        lxi     h, patch_rules
        jmp     level_byte

; Links a room and its neighbour both ways, and closes the room's far side.
;
; In:       A = the neighbour or 0, B = the room, C = ROOM_LEFT or ROOM_UP
; Clobbers: A, C, E, HL, flags
level_link:
        assert  ROOM_RIGHT == ROOM_LEFT + 1 && ROOM_DOWN == ROOM_UP + 1
        mov     e, a
        mov     a, b
        call    level_address
        mov     m, e
        inx     h
        mvi     m, 0
        mov     a, e
        call    level_address
        inx     h
        mov     m, b
        ret

; Finds a byte in the room that lies beside a cell's room.
;
; In:       DE = the cell, B = ROOM_LEFT or ROOM_UP, C = how much further on in its room the byte is
; Out:      HL = the byte
; Clobbers: A, C, flags
level_beside:
        mov     a, e
        ani     ROOM_SIZE - 1
        mov     l, a
        add     c
        mov     c, a
        mov     a, e
        sub     l
        add     b
        mov     l, a
        mov     h, d
        mov     a, m
        ; Falls through.

        section levels.unpack.address

; In:       A = a room, C = an offset in it
; Out:      HL = its address
; Clobbers: A, flags
level_address:
        assert  ROOM_SIZE == 64
        rrc
        rrc
        mov     l, a
        ani     3Fh
        adi     high(level)
        mov     h, a
        mov     a, l
        ani     0C0h
        ora     c
        mov     l, a
        ret

        section levels.unpack.planes

; Unpacks the kinds or the states of a room whose neighbours are linked.
;
; In:       DE = the first cell, HL = the rules
; Out:      DE = just past the last cell
; Clobbers: A, BC, HL, flags
level_plane:
        shld    level_rules
        lxi     b, (ROOM_UP << 8) | (ROOM_CELLS - ROOM_COLUMNS)
        call    level_beside
        call    .row
        call    .row
        ; Falls through to the last row.

        ; HL = the row above, and afterwards this row.
.row:   push    d
        push    h
        lxi     b, (ROOM_LEFT << 8) | (ROOM_COLUMNS - 1)
        call    level_beside
        mov     a, m
        sta     level_context + SLOT_LAST
        pop     b
        mvi     a, ROOM_COLUMNS
        sta     level_context + SLOT_REMAINING
.cell:  lxi     h, level_context + SLOT_ABOVE
        ldax    b
        inx     b
        mov     h, m
        mov     l, a
        shld    level_context + SLOT_ABOVE
        lxi     h, -ROOM_STATES
        dad     d
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        shld    level_context + SLOT_KIND
        lhld    level_rules
        call    level_store
        lxi     h, level_context + SLOT_REMAINING
        dcr     m
        jnz     .cell
        pop     h
        ret

; Unpacks a byte that steers the walk.
;
; In:       HL = the rules
; Out:      A = the byte
; Clobbers: HL, flags
level_byte:
        push    d
        lxi     d, level_context + SLOT_LAST    ; It goes there in any case.
        call    level_store
        pop     d
        ret

; Unpacks a byte, by trying rules until one gives it.
;
; In:       HL = the rules, DE = where to store it
; Out:      A = the byte, which also enters the context; DE = the next address
; Clobbers: HL, flags
level_store:
        push    b
        push    d
        mvi     b, 0
.missed:
        mvi     d, high(level_context)
        mov     c, b
.skip:  dad     b
.rule:  mov     a, m
        cpi     RULE_TEST
        jc      .no_test
        mov     e, a
        ldax    d
        inx     h
        cmp     m
        inx     h
        mov     c, m
        inx     h
        jnz     .skip
        jmp     .rule

.no_test:
        cpi     RULE_CERTAIN + 1
        jc      .no_guess
        rar
        mov     c, a                    ; C = the width of the rare outcome.
        xchg
        lhld    level_coder             ; L = the range, H = the offset.
.scale: mov     a, l
        ora     a
        jm      .split
        dad     h                       ; Doubles both, as L has no bit to carry.
        call    level_bit
        jnc     .scale
        inr     h
        jmp     .scale
.split: sub     c
        mov     l, a
        mov     a, h
        sub     l
        jc      .decided                ; Carry is set for the common outcome.
        mov     h, a
        mov     l, c
.decided:
        shld    level_coder
        xchg
        sbb     a
        xra     m                       ; Bit 0 of the rule is set if a hit is rare.
        rrc
        inx     h
        mov     a, m
        inx     h
        jnc     .missed

.found: lxi     h, level_context + SLOT_LAST
        mov     c, m
        mov     m, a
        inx     h
        mov     m, c
        pop     d
        stax    d
        inx     d
        pop     b
        ret

.no_guess:
        ora     a
        inx     h
        mov     a, m
        jnz     .found
        mov     c, a
.plain: call    level_bit
        mov     a, b
        ral
        mov     b, a
        dcr     c
        jnz     .plain
        jmp     .found

; Out:      carry = the next bit of the stream
; Clobbers: A, the other flags
level_bit:
        lda     level_bits
        add     a
        jnz     .taken
        push    h
        lhld    level_stream
        mov     a, m
        inx     h
        shld    level_stream
        pop     h
        adc     a                       ; The 1 that ended the old byte ends this one.
.taken: sta     level_bits
        ret
