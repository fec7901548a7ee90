; An actor's box against the tiles, and against other actors. Pictures play no part in it.
        once

; Cuts the cells from one register to another, as map_locate gives them, to the `count` that there
; are. A is then their number less one; with none left, it jumps to `outside`.
actor_span macro first, last, count, outside
        inr     first
        jz      .starts
        dcr     first
.starts:
        mov     a, last
        cpi     count
        jnz     .ends
        dcr     a
.ends:  sub     first
        jm      outside
        endm

        section tiles.actors.move

; Moves an actor, unless its box would then touch a tile with one of some flags. What lies outside
; the screen has no flags.
;
; In:       HL = the actor
;           D = pixels to the right, E = pixels down, both signed
;           A = the flags that stop it, or 0
; Out:      NZ if it was stopped, with A = the flags that did it
; Clobbers: BC, DE
actor_move:
        push    psw
        call    actor_shifted
        pop     psw
        ora     a
        jz      .free
        push    d
        push    b
        push    psw
        call    actor_flags_at
        pop     b
        ana     b
        pop     b
        pop     d
        rnz
.free:  call    actor_put
        xra     a
        ret

        section tiles.actors.shifted

; In:       HL = an actor, D and E = signed pixels to the right and down
; Out:      DE = its x and BC = its y, so far moved
; Clobbers: A, flags
actor_shifted:
        push    h
        lxi     b, Actor.x
        dad     b
        mov     a, d
        call    .add
        mov     a, e
        mov     d, b
        mov     e, c
        call    .add
        pop     h
        ret
; Sets BC to the word at HL plus A, and moves HL past it.
.add:   mov     c, a
        ral
        sbb     a
        mov     b, a
        mov     a, m
        add     c
        mov     c, a
        inx     h
        mov     a, m
        adc     b
        mov     b, a
        inx     h
        ret

        section tiles.actors.flags

; Tells what an actor's box would touch if it were moved. The actor stays where it is.
;
; In:       HL = the actor
;           D = pixels to the right, E = pixels down, both signed
; Out:      A = the flags of all those tiles together
; Clobbers: BC, DE, flags
actor_flags:
        call    actor_shifted
                                        ; Falls through.
; The same for its box at x = DE, y = BC.
actor_flags_at:
        push    h
        push    d
        push    b
        actor_field Actor.width
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        call    actor_offset
        dcx     b
        dcx     d
        call    map_locate
        mov     h, b
        mov     l, c
        pop     b
        pop     d
        push    h
        call    map_locate
        pop     d
        actor_span b, d, MAP_COLUMNS, .outside
        sta     .row + 1
        actor_span c, e, MAP_ROWS, .outside
        push    psw
        mov     a, c
        map_find_cell b
        pop     psw
        mvi     e, 0
.row:   mvi     d, 0
        push    psw
        push    h
        mvi     b, high(map_tile_flags)
.cell:  mov     c, m
        ldax    b
        ora     e
        mov     e, a
        inx     h
        dcr     d
        jp      .cell
        pop     h
        lxi     b, MAP_COLUMNS
        dad     b
        pop     psw
        dcr     a
        jp      .row
        mov     a, e
        pop     h
        ret
.outside:
        xra     a
        pop     h
        ret

        section tiles.actors.offset

; Adds L to DE and H to BC.
;
; Clobbers: A, HL, flags
actor_offset:
        mov     a, h
        mvi     h, 0
        dad     d
        xchg
        add     c
        mov     c, a
        rnc
        inr     b
        ret

        section tiles.actors.cell

; Finds the cell under the centre of an actor's box.
;
; In:       HL = the actor
; Out:      B = column and C = row, as from map_locate; A = its tile; carry if it is off the screen
; Clobbers: DE
actor_cell:
        push    h
        call    actor_where
        actor_field Actor.width
        mov     a, m
        inx     h
        mov     h, m
        ora     a
        rar
        mov     l, a
        mov     a, h
        ora     a
        rar
        mov     h, a
        call    actor_offset
        call    map_locate
        call    map_get
        pop     h
        ret

        section tiles.actors.hit

; Finds the first other actor whose box overlaps that of an actor.
;
; In:       HL = the actor
; Out:      NZ and DE = the other one; Z if there is none
; Clobbers: A, BC, DE
actor_hit:
        lxi     d, actors
        mvi     b, ACTOR_COUNT
.other: mov     a, l
        xra     e
        mov     c, a
        mov     a, h
        xra     d
        ora     c
        jz      .next
        xchg
        mov     a, m
        inx     h
        ora     m
        dcx     h
        xchg
        push    b
        cnz     actor_touches
        pop     b
        rnz
.next:  push    h
        lxi     h, Actor.size
        dad     d
        xchg
        pop     h
        dcr     b
        jnz     .other
        ret

        section tiles.actors.touches

; Tells whether the boxes of two actors overlap. Boxes that only lie side by side do not.
;
; In:       HL and DE = the actors
; Out:      NZ if they do
; Clobbers: A, BC
actor_touches:
        lxi     b, 256 * Actor.width + Actor.x
        call    .axis
        rz
        lxi     b, 256 * Actor.height + Actor.y

; C is the field of the place, and B that of the size. It is enough that the box which starts first
; reaches the start of the other.
.axis:  push    h
        push    d
        mov     a, b
        sub     c
        sta     .size + 1
        mvi     b, 0
        dad     b
        xchg
        dad     b
.distance:
        ldax    d
        sub     m
        mov     c, a
        inx     d
        inx     h
        ldax    d
        sbb     m
        dcx     d
        dcx     h
        jz      .size
        jp      .apart
        inr     a
        jnz     .apart
        xchg
        jmp     .distance
.size:  lxi     d, -256
        dad     d
        mov     a, c
        cmp     m
        sbb     a
        pop     d
        pop     h
        ret
.apart: xra     a
        pop     d
        pop     h
        ret
