; From the record of an actor to its stamp and its box on the screen.
        once

ACTOR_BIAS      equ     22              ; Columns left of the screen in which an origin may lie.

        section tiles.actors.place

; Works out how an actor is to be shown.
;
; In:       HL = the actor
; Out:      B, C, D, E = its box, and the rest in actor_placed; carry if its stamp has no room
; Clobbers: A, HL
actor_place:
        assert  Actor.picture == 0 && Actor.inks == 2 && Actor.width == 4 && Actor.facing == 6
        mov     c, m
        inx     h
        mov     b, m
        mov     a, b
        ora     c
        jz      .hidden
        push    b
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        push    d
        inx     h
        mov     c, m
        inx     h
        inx     h
        mov     a, m
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        shld    .y + 1
        lxi     h, ACTOR_BIAS * PIXELS_PER_BYTE
        dad     d
        ani     SPRITE_FACING
        jz      .facing
        mvi     b, 0
        dad     b                       ; It is mirrored within its box.
.facing:
        mov     b, a
        mov     a, h
        cpi     2
        jnc     .far
        rar
        mov     a, l
        rar
        mov     l, a                    ; In pairs of pixels, of which a byte has three.
        mvi     h, high(map_thirds)
        mov     h, m
        mov     a, h
        sui     ACTOR_BIAS
        sta     .column + 1
        mov     a, l
        sub     h
        sub     h
        sub     h
        add     a
        ora     b
        pop     d
        pop     b
        call    stamp_find
        jc      .hidden

        mov     c, m                    ; Stamp.top
        inx     h
.column:
        mvi     a, 0
        add     m
        sta     actor_placed + Shown.column
        mov     d, a
        inx     h
        shld    actor_placed + Shown.stamp
        mov     b, m
        inx     h
        add     m
        dcr     a
        jm      .off
        cpi     MAP_COLUMNS * TILE_COLUMNS
        jc      .right
        mvi     a, MAP_COLUMNS * TILE_COLUMNS - 1
.right: map_divide STRIP_COLUMNS
        mov     e, a
        mov     a, d
        cpi     MAP_COLUMNS * TILE_COLUMNS
        jc      .left
        add     a
        jnc     .off
        xra     a
.left:  map_divide STRIP_COLUMNS
        mov     d, a

.y:     lhld    0
        mov     a, c
        ora     a
        jp      .below
        dcr     h
.below: if      MAP_COLOUR_LINES == 2
        mov     a, l
        ani     0FEh
        add     c
        else
        add     l
        endif
        sta     actor_placed + Shown.line
        mov     l, a
        mvi     a, 0
        adc     h
        jnz     .above
        mov     a, l
        cpi     MAP_HEIGHT - 1
        jc      .top
        jnz     .off
.top:   dcr     b
        add     b
        mov     b, l
        jc      .cut
.bottom:
        mov     c, a
        cpi     MAP_HEIGHT - 1
        cmc
        rnc
.cut:   mvi     c, MAP_HEIGHT - 1
        ora     a
        ret
.above: inr     a
        jnz     .off
        mov     a, b
        dcr     a
        add     l
        mvi     b, 0
        jc      .bottom
        jmp     .off

.far:   pop     d
        pop     b
.off:   ora     a
.hidden:
        lxi     h, 0
        shld    actor_placed + Shown.stamp
        shld    actor_placed + Shown.column
        lxi     b, BOX_NONE
        lxi     d, BOX_NONE
        ret
