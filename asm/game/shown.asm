; From one character to the fields of `figure`: where his picture goes, how deep, and his sword.
;
; These routines work on `shown`, a copy of him. Making it is much quicker than swap_characters.
        once

ABOVE_ROOM      equ     200             ; In the top row, a y from here on has wrapped.
PICTURE_BIAS    equ     16              ; It decides which unit of the seven is dropped.
PICTURE_EDGE    equ     FIRST_EDGE - TILE_UNITS / 2 + PICTURE_BIAS
PICTURE_EDGE_PAIRS equ  PICTURE_EDGE - PICTURE_EDGE / 7 - 1
SHOWN_WORDS     equ     (Character.extra + Play.alive - Character.x) / 2 + 1

; It borrows the sprite unpacker's buffer, as nothing is drawn while figures are chosen.
shown_copy      equ     sprite_runs
shown           equ     shown_copy - Character.x
        assert  2 * SHOWN_WORDS <= SPRITE_STRIP_LINES
        for     field, x, y, facing, row, action, role, marks, dx, foot, traits, reach, height, sword, dy, picture
shown.{field}   equ     shown + Character.{field}
        endm
        for     field, drawn, kind
shown.{field}   equ     shown + Character.extra + Play.{field}
        endm

        section game.shown

; Copies a character to `shown`.
;
; In:       DE = the address of his x
; Clobbers: DE, HL, flags
take_character:
        lxi     h, 0
        dad     sp
        xchg
        sphl
shown_word = shown_copy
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
; Out:      C = the x of that end, in units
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
        mov     c, a
        assert  TILE_UNITS == 14 && CELL_WIDTH == 24
        adi     PICTURE_BIAS            ; Seven units become six pairs of pixels,
        mov     e, a
        mvi     d, 0
        mov     l, e
        mov     h, d
        rept    2                       ; so take off a seventh, which is 73 / 512.
        dad     h
        dad     h
        dad     h
        dad     d
        endm
        mov     a, h
        rar
        cma
        add     e
        mov     l, a
        mov     h, d
        dad     h
        lxi     d, -2 * PICTURE_EDGE_PAIRS
        dad     d
        shld    figure.x
        ret

; In:       A = units
; Out:      A = the x that far ahead of him
; Clobbers: L, flags
shown_ahead_by:
        mov     l, a
        lda     shown.facing
        assert  FACING_LEFT == 1
        rrc
        lda     shown.x
        jc      .left
        add     l
        ret
.left:  sub     l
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
