; The least game that recordings can drive. Right walks, and leads into the next room; up wins; down
; raises the gate in cell 12 of the room; the button draws both swords.
        include "game/blocks.inc"
        include "level/unpack.asm"
        include "lib/keys.asm"

level_plan macro image, room, cell, facing, guard_health, opponent, opening, flags
        db      room
        endm
events_end macro
        endm
        include "level/plans.inc"

STRIDE  equ     50
EDGE    equ     198

        section main
main:   jmp     main

        section variables
me:
        for     field, frame, x, y, facing, row, room, action, kind, alive, drawn, health, most
me.{field}      equ     $
        ds      1
        endm
opponent:
        ds      opponent - me
        for     name, has_sword, slow_fall, upside_down, level_won, mover_seed, start_health
{name}  equ     $
        ds      1
        endm
tunes_off:
        ds      1
variables_end:
plan.events     equ     $
plan.flags      equ     $ + 2
        ds      3
loaded_tiles:
loaded_figure_tiles:
loaded_opponent:
        ds      2048
loaded_level:
        ds      LEVEL_BLOCK_MAX_SIZE
        ds      64
game_stack:

        section game
game_prepare:
        lxi     h, me
        mvi     b, variables_end - me
.clear: mvi     m, 0
        inx     h
        dcr     b
        jnz     .clear
no_events:
game_show:
play_new_game:
        ret

game_use_level:
        lxi     h, plan_1 - 1
        mov     e, a
        mvi     d, 0
        dad     d
        mov     a, m
        sta     me.room
        lxi     h, loaded_level
        jmp     level_unpack

play_begin:
        lda     start_health
        sta     me.health
        sta     me.most
        mvi     a, 100
        sta     me.x
play_begin_at:
        mvi     a, 1
        sta     me.alive
        ; Falls through.

enter:  lda     me.room
        sta     opponent + me.room - me
        add     a
        mov     l, a
        mvi     h, high(level + LEVEL_GUARDS)
        mov     a, m
        sta     opponent + me.x - me
        inr     a
        sta     opponent + me.kind - me
        ret

game_tick:
        lxi     h, mover_seed
        inr     m
        lxi     b, KEY_HOME
        call    key_down
        sta     level_won
        lxi     b, KEY_SHIFT
        call    key_down
        sta     me.drawn
        sta     opponent + me.drawn - me
        lxi     b, KEY_END
        call    key_down
        cnz     raise
        lxi     b, KEY_LEFT
        call    key_down
.hang:  jnz     .hang
        lxi     b, KEY_RIGHT
        call    key_down
        rz
        lda     me.x
        adi     STRIDE
        sta     me.x
        sta     SCREEN
        cpi     EDGE
        rc
        sui     140
        sta     me.x
        lda     me.room
        mvi     c, ROOM_RIGHT
        call    level_address
        mov     a, m
        sta     me.room
        jmp     enter

raise:  lda     me.room
        mvi     c, ROOM_STATES + 12
        call    level_address
        inr     m
        ret
