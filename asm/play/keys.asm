; The keys of a character. The opponent has keys too, and presses them himself.
;
; A key that goes down becomes "fresh", and stays so even when it is let go, until a move has used
; it. So a press waits for a frame that can act on it. A "used" key counts again only after it has
; been let go.
        once

INPUT_LEFT      equ     01h
INPUT_RIGHT     equ     02h
INPUT_UP        equ     04h
INPUT_DOWN      equ     08h
INPUT_BUTTON    equ     10h

; A character's own keys are named by his facing.
INPUT_FORWARD   equ     INPUT_LEFT
INPUT_BACK      equ     INPUT_RIGHT

        section play.variables
keys:                           ; Of the character whose turn it is.
.held:  ds      1
.fresh: ds      1
.used:  ds      1
.facing:
        ds      1               ; That by which the player's are named.

        section play.keys

; Names the player's keys by his facing, and marks those that have gone down or up since the last tick.
;
; Clobbers: A, B, HL, flags
mark_keys:
        lxi     h, keys.facing
        lda     me.facing
        mov     b, a
        cmp     m
        cnz     .has_turned
        lxi     h, keys.held
        assert  FACING_LEFT == 1
        dcr     b
        cnz     .mirror
        mov     b, m
        inx     h
        inx     h
        mov     a, m            ; Used.
        ana     b
        mov     m, a
        xra     b
        dcx     h
        ora     m               ; Fresh.
        mov     m, a
        ret

.has_turned:
        mov     m, a
        dcx     h
        call    .mirror
        dcx     h
.mirror:
        mov     a, m
        ani     INPUT_LEFT | INPUT_RIGHT
        rpe
        mov     a, m
        xri     INPUT_LEFT | INPUT_RIGHT
        mov     m, a
        ret

; Forgets the presses of the four directions. Those that are still held are fresh in the next tick.
;
; Clobbers: A, HL, flags
play_clear_keys:
        lhld    keys.fresh
        mov     a, l
        ani     INPUT_BUTTON
        mov     l, a
        mov     a, h
        ani     INPUT_BUTTON
        mov     h, a
        shld    keys.fresh
        ret

; Does that, uses the keys B and starts the move C.
clear_use_start:
        call    play_clear_keys
        ; Falls through.

; Uses the keys B and starts the move C.
use_and_start:
        call    use_keys
        mov     a, c
        jmp     move_start

; Clears, and uses the keys B.
;
; Clobbers: A, HL, flags
clear_and_use:
        call    play_clear_keys
        ; Falls through.

; Uses the keys B.
;
; Clobbers: A, HL, flags
use_keys:
        lxi     h, keys.fresh
        mov     a, b
        cma
        ana     m
        mov     m, a
        inx     h
        mov     a, b
        ora     m
        mov     m, a
        ret

; Ends a routine: uses `keys` and starts `move`.
answer  macro   keys, move
        lxi     b, (keys) << 8 | move
        jmp     use_and_start
        endm

; The same, after forgetting the presses of the directions.
answer_anew macro keys, move
        lxi     b, (keys) << 8 | move
        jmp     clear_use_start
        endm
