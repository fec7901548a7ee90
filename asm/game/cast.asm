; From the two characters and the falling slabs to the renderer's figures. Each tick fills the slots
; anew, from back to front, and the renderer draws only those that differ.
        once

ABOVE_ROOM      equ     200             ; In the top row, a y from here on has wrapped.
MIRROR_UNITS    equ     2               ; So near the edge of its tile, he is still behind the glass.
STAR_PIXELS     equ     4               ; Ahead of his front.
PLAYER_STAR     equ     15              ; Lines above his feet.
OPPONENT_STAR   equ     11

        section game.cast

cast_slot:
        db      0                       ; The first that is still free in this tick,
        db      0                       ; and the first that stayed free in the last.

; Hands all that is in the room to the renderer.
cast_all:
        call    tile_here
        push    psw
        cpi     KIND_MIRROR
        cz      cast_reflection
        lxi     h, cast_opponent
        call    as_opponent
        pop     psw
        call    cast_player
        lda     other.change
        ora     a
        lxi     h, .opponent_star
        cm      as_opponent
        lda     me.change
        ora     a
        mvi     a, PLAYER_STAR
        cm      cast_star

        lxi     h, slabs
        lda     slab_count
.slab:  dcr     a
        jm      .rest
        push    psw
        mov     c, m
        inx     h
        mov     e, m
        inx     h
        push    h
        call    take_slot
        call    figure_show_slab
        pop     h
        pop     psw
        jmp     .slab

.rest:  lxi     h, cast_slot            ; Empties the slots that only the last tick has used.
        mov     a, m
        mvi     m, 0
        inx     h
        mov     b, m
        mov     m, a
.slot:  cmp     b
        rnc
        mov     c, a
        push    b
        call    figure_hide
        pop     b
        mov     a, c
        inr     a
        jmp     .slot

.opponent_star:
        mvi     a, OPPONENT_STAR
        ; Falls through.

; Marks that he has lost health, A lines above his feet unless he is low.
cast_star:
        push    psw
        call    place
        lacks   me.marks, MARK_LOW
        pop     b
        jnz     .low
        lhld    figure.y
        mov     a, b
        cma
        mov     e, a
        mvi     d, -1
        inx     d
        dad     d
        shld    figure.y
.low:   lxi     d, STAR_PIXELS
        is_zero me.facing
        jz      .ahead
        lxi     d, -STAR_PIXELS
.ahead: lhld    figure.x
        dad     d
        shld    figure.x
        lxi     h, star_picture
        shld    figure.picture
        call    figure_uncrop
        xra     a
        jmp     cast_figure

; Out:      Z if there is an opponent in the room on screen
; Clobbers: A, B
opponent_shows:
        is_zero other.kind
        cpi     1
        sbb     a
        rnz
        lda     background_room
        mov     b, a
        lda     other.room
        cmp     b
        ret

; Calls the routine HL with the opponent as `me`, if he is in the room on screen.
as_opponent:
        call    opponent_shows
        rnz
        shld    .routine
        call    swap_characters
        call    0
.routine equ    $ - 2
        jmp     swap_characters

cast_opponent:
        call    describe
        lda     me.kind
        sui     SHADOW
        mvi     a, 0
        jnz     cast_character
        lhld    mirror_room
        assert  mirror_column == mirror_room + 1
        lda     me.room
        cmp     l
        mov     a, h
        cz      crop_at_mirror
        mvi     a, FIGURE_SHADOW
        jmp     cast_character

; In:       A = the kind of his tile
cast_player:
        sui     KIND_GATE
        cpi     1
        sbb     a
        ani     BEHIND_BARS
        mov     b, a
        lda     me.room
        ora     a
        rz
        push    b
        call    describe
        pop     b
        lda     merge_flicker           ; He has the shadow's look in every other tick.
        assert  MERGE_OVER == 0FFh && FIGURE_SHADOW == 2
        add     a
        jc      .plain
        ani     FIGURE_SHADOW
        ora     b
        mov     b, a
.plain: mov     a, b
        ; Falls through.

; Puts the character that has been described into the next slot, at his depth.
;
; In:       A = more bits for his look
cast_character:
        mov     b, a
        role_within ROLE_CLIMB_LOW, ROLE_CLIMB_HIGH
        mvi     a, BEHIND_LEDGES
        jc      .deep
        lda     me.action
        cpi     ACTION_HANGING_STILL
        jz      .in_the_air
        within  ACTION_HANGING, ACTION_FALLING
        jc      .in_the_air
        assert  ACTION_MOVING == ACTION_HANGING - 1
        inr     a
        jnz     .in_front
        role_within ROLE_LIFT, ROLE_TOUCH
        jc      .in_the_air
.in_front:
        xra     a
        jmp     .deep
.in_the_air:
        mvi     a, BEHIND_FLOORS
.deep:  ora     b
        ; Falls through.

; Puts `figure` into the next slot, facing as he does.
;
; In:       A = the other bits of its look
cast_figure:
        lxi     h, me.facing
        assert  FACING_LEFT == FIGURE_FLIPPED
        xra     m
        xri     FIGURE_FLIPPED
        sta     figure.look
        call    take_slot
        jmp     figure_put

; Out:      A = the next slot. The renderer passes over those that it does not have.
; Clobbers: HL, flags
take_slot:
        lxi     h, cast_slot
        mov     a, m
        inr     m
        ret

; The player stands at the mirror.
cast_reflection:
        lda     me.dx
        lxi     h, me.foot
        sub     m
        call    ahead_by
        call    column_of
        cpi     MIRROR_UNITS
        rc
        call    .turn_over
        call    describe
        call    crop_at_row
        lda     me.column
        call    crop_at_mirror
        xra     a
        call    cast_figure
.turn_over:
        call    reflected_x
        sta     me.x
        jmp     move_turn

; Fills in `figure` for `me`, but for its look.
describe:
        call    place
        call    crop
        lhld    me.picture
        shld    figure.picture
        lda     me.sword
        ora     a
        rz
        mov     b, a
        lacks   me.marks, MARK_SHOWS_SWORD
        lxi     h, me.drawn
        ora     m
        jnz     .shows
        lhld    me.kind                 ; A living guard always has his in hand.
        assert  Play.alive == Play.kind + 1
        mov     a, l
        sui     GUARD
        dcr     h
        ora     h
        rnz
.shows: mov     a, b
        call    sword_shape
        shld    figure.sword
        xchg
        shld    figure.sword_x
        ret

; Puts `figure` at the front end of his frame's bottom line, with no sword.
;
; Out:      A = the x of that, in units
place:  lxi     h, 0
        shld    figure.sword
        shld    figure.sword_x
        lda     me.dy
        lxi     d, me.y
        xchg
        add     m
        xchg
        mov     l, a
        cpi     ABOVE_ROOM
        jc      .has_y
        lda     me.row
        dcr     a
        jp      .has_y
        dcr     h
.has_y: shld    figure.y

        lda     me.dx
        call    ahead_by
        push    psw
        call    picture_column
        assert  TILE_UNITS == 14 && CELL_WIDTH == 24
        cpi     11                      ; Fourteen units become twelve pairs of pixels.
        aci     -1
        cpi     4
        aci     -1
        mov     b, a
        mov     a, c
        add     a
        add     c
        add     a
        add     a
        add     b
        adi     5 * CELL_WIDTH / 2
        mov     l, a
        mvi     h, 0
        dad     h
        lxi     d, -5 * CELL_WIDTH
        dad     d
        shld    figure.x
        pop     psw
        ret
