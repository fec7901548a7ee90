; A run and a fight in the middle row of a room of the first level, with its two torches burning. The
; project needs a set of moves with an opponent called `guard`.

        region  ram, 0, 0BE00h
SPRITE_COMPACT  equ     1
FIGURE_SLOTS    equ     10
        include "background/figures.asm"
        include "level/unpack.asm"
        include "moves/moves.asm"

SCENE_TICKS     equ     64
NO_MOVE         equ     0FFh
TAKE_SIZE       equ     Figure.size - Figure.look
ROOM_LEFT_UNIT  equ     58
FLOOR_LINE      equ     118

        struct  Cue
ticks:  db                              ; 0 ends a scene.
player: db                              ; The moves that start.
guard:  db
        endstruct

; Copies bytes from HL to DE, and moves both on. Clobbers A.
copy    macro   count
        rept    count
        mov     a, m
        stax    d
        inx     h
        inx     d
        endm
        endm

        section test.takes
takes:  ds      2 * SCENE_TICKS * TAKE_SIZE ; `figure` from its look on, for each tick and character.

        section test.scenes
run:    Cue     27, MOVE_RUN, 0
        Cue     14, MOVE_RUNNING_TURN, 0
        Cue     23, MOVE_RUN, 0
        db      0

; Neither fighter rests for longer than his moves make him.
fight:  rept    2
        Cue     4, MOVE_ADVANCE, MOVE_READY
        Cue     8, MOVE_STRIKE, MOVE_PARRY
        Cue     4, MOVE_RETREAT, MOVE_GUARD_ADVANCE
        Cue     3, MOVE_READY, MOVE_GUARD_STRIKE
        Cue     5, MOVE_PARRY, MOVE_DEFLECTED
        Cue     8, MOVE_STRIKE, MOVE_RETREAT
        endm
        db      0

player: ds      Character.size, 0
guard:  ds      Character.size, 0
next_take: dw   takes
torches: dw     0, 0                    ; In ATTR.
flame:  db      0
is_fight: db    0
slow_fall: db   0

; Enters a room, and prepares a scene in it.
;
; In:       A = room, B = not 0 for a fight
; Clobbers: all
scene_open:
        push    psw
        mov     a, b
        sta     is_fight
        xra     a
        call    level_load
        lxi     h, tiles_dungeon
        call    background_use_set
        lxi     h, figure_tiles_dungeon
        call    figures_use_set
        lxi     h, character_book
        call    sprite_use_aligned_book
        pop     psw
        call    background_enter
        lxi     h, ID + 2 * WINDOW_ROW
        rept    2, torch
        call    next_torch
        xchg
        shld    torches + 2 * torch
        xchg
        endm
        lxi     h, FLOOR_LINE * 256 + 138
        shld    guard + Character.x
        lda     is_fight
        ora     a
        mvi     l, 76
        jz      .placed
        mvi     l, 116
.placed:
        shld    player + Character.x
        mvi     a, FACING_LEFT
        sta     guard + Character.facing
        lxi     h, opponent_guard
        shld    guard + Character.skin
        lda     is_fight
        ora     a
        lxi     h, run
        jz      rehearse
        lxi     h, fight
        ; Falls through.

; Steps the characters through a scene, and notes how they look in `takes`.
;
; In:       HL = the scene
; Clobbers: all
rehearse:
        mov     a, m
        ora     a
        rz
        push    h
        inx     h
        mov     b, m
        inx     h
        mov     c, m
.tick:  push    psw
        push    b
        lda     is_fight
        ora     a
        lxi     h, guard
        cnz     act
        pop     b
        mov     c, b
        lxi     h, player
        call    act
        lxi     b, NO_MOVE * 101h
        pop     psw
        dcr     a
        jnz     .tick
        pop     h
        lxi     d, Cue.size
        dad     d
        jmp     rehearse

; Draws the scene that scene_open has prepared.
;
; Clobbers: all
scene_play:
        lxi     h, takes
        mvi     a, SCENE_TICKS
.tick:  push    psw
        lda     is_fight
        ora     a
        mvi     a, 0
        cnz     put_take
        mvi     a, 1
        call    put_take
        push    h
        call    flicker
        call    figures_redraw
.drawn: pop     h
        pop     psw
        dcr     a
        jnz     .tick
        ret

; Gives both torches another flame, as the mover does in every tick.
;
; Clobbers: all
flicker:
        lda     flame
        adi     3
        ani     7
        sta     flame
        lhld    torches
        call    .torch
        lhld    torches + 2
.torch: mov     a, l
        sui     low(ATTR) + 1 - ROOM_COLUMNS
        mov     c, a                    ; They are in the middle row.
        lda     flame
        jmp     figures_show_scenery

; In:       HL = a cell in ID
; Out:      HL = the next torch in its row, DE = that in ATTR
; Clobbers: A, flags
next_torch:
        inr     l
        mov     a, m
        cpi     KIND_TORCH
        jnz     next_torch
        mov     d, h
        mov     a, l
        xri     TO_ATTR
        mov     e, a
        ret

; In:       A = slot, HL = a take
; Out:      HL = the next take
; Clobbers: A, BC, DE, flags
put_take:
        lxi     d, figure.look
        mov     b, a
        copy    TAKE_SIZE
        push    h
        mov     a, b
        call    figure_put
        pop     h
        ret

; Steps a character, and adds a take of him.
;
; In:       HL = the Character, C = a move to start or NO_MOVE
; Clobbers: all
act:    push    h
        lxi     d, me
        copy    Character.size
        mov     a, c
        cpi     NO_MOVE
        cnz     move_start
        call    move_step
        pop     d
        lxi     h, me
        copy    Character.size

        lhld    me.picture
        shld    figure.picture
        lda     me.dy
        lxi     h, me.y
        add     m
        sta     figure.y
        lda     me.facing
        xri     FIGURE_FLIPPED
        sta     figure.look
        lda     me.dx
        call    move_forward
        sui     ROOM_LEFT_UNIT
        mov     e, a
        mvi     d, 0
        lxi     h, pixel_of_unit
        dad     d
        mov     a, m
        sta     figure.x
        lxi     h, 0
        lda     me.sword
        ora     a
        cnz     sword_shape
        shld    figure.sword
        xchg
        shld    figure.sword_x
        lhld    next_take
        xchg
        lxi     h, figure.look
        copy    TAKE_SIZE
        xchg
        shld    next_take
        ret

pixel_of_unit:
        rept    140, unit
        db      unit * 12 / 7
        endm

; The calls of the hook count, but not what a game does in it.
background_hook:
on_row_changed:
on_jolt:
on_noise:
on_effect:
on_win:
        ret
