; From one character to the fields of `figure`: where his picture goes, how deep, and his sword.
;
; These routines work on `shown`, a copy of him. Making it is much quicker than swap_characters.
        once

ABOVE_ROOM      equ     200             ; In the top row, a y from here on has wrapped.
SHOWN_WORDS     equ     (Character.extra + Play.alive) / 2 + 1

        section game.shown.copy
shown:  ds      2 * SHOWN_WORDS
        for     field, x, y, facing, row, action, role, marks, dx, foot, traits, reach, height, sword, dy, picture
shown.{field}   equ     shown + Character.{field}
        endm
        for     field, column, drawn, kind
shown.{field}   equ     shown + Character.extra + Play.{field}
        endm

        section game.shown

; Copies the character at DE to `shown`.
;
; Clobbers: DE, HL, flags
take_character:
        lxi     h, 0
        dad     sp
        xchg
        sphl
shown_word = shown
        rept    SHOWN_WORDS
        pop     h
        shld    shown_word
shown_word = shown_word + 2
        endm
        xchg
        sphl
        ret

; Fills in `figure`, but for its look.
describe:
        call    place
        call    crop
        lhld    shown.picture
        shld    figure.picture
        is_zero shown.sword
        rz
        mov     b, a
        lacks   shown.marks, MARK_SHOWS_SWORD
        lxi     h, shown.drawn
        ora     m
        jnz     .shows
        lhld    shown.kind              ; A living guard always has his in hand.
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

; Puts `figure` at the front end of his frame's bottom line, with no sword and no crop.
;
; Out:      A = the x of that end, in units
place:  call    figure_uncrop
        lxi     h, 0
        shld    figure.sword
        shld    figure.sword_x
        lda     shown.dy
        mov     l, a
        lda     shown.y
        add     l
        mov     l, a
        cpi     ABOVE_ROOM
        jc      .has_y
        lda     shown.row
        dcr     a
        jp      .has_y
        dcr     h
.has_y: shld    figure.y

        lda     shown.dx
        call    shown_ahead_by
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
        adi     5 * CELL_WIDTH / 2      ; Columns start at -5.
        mov     l, a
        mvi     h, 0
        dad     h
        lxi     d, -5 * CELL_WIDTH
        dad     d
        shld    figure.x
        pop     psw
        ret

; In:       A = units
; Out:      A = the x that far ahead of him
; Clobbers: HL, flags
shown_ahead_by:
        lxi     h, shown.facing
        dcr     m
        jnz     .right
        cma
        inr     a
.right: inr     m
        lxi     h, shown.x
        add     m
        ret

; Out:      A = what he is behind, besides the front of the room
; Clobbers: flags
depth:  role_within ROLE_CLIMB_LOW, ROLE_CLIMB_HIGH, shown
        mvi     a, BEHIND_LEDGES
        rc
        lda     shown.action
        cpi     ACTION_HANGING_STILL
        jz      .in_the_air
        within  ACTION_HANGING, ACTION_FALLING
        jc      .in_the_air
        assert  ACTION_MOVING == ACTION_HANGING - 1
        inr     a
        mvi     a, 0
        rnz
        role_within ROLE_LIFT, ROLE_TOUCH, shown
        mvi     a, 0
        rnc
.in_the_air:
        mvi     a, BEHIND_FLOORS
        ret
