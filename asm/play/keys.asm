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

; While he is controlled, left and right are named by his facing.
INPUT_FORWARD   equ     INPUT_LEFT
INPUT_BACK      equ     INPUT_RIGHT

        assert  Play.fresh == Play.held + 1 && Play.used == Play.fresh + 1

        section play.keys

; Marks the keys that have gone down or up since the last tick.
;
; Clobbers: A, B, HL, flags
mark_keys:
        lxi     h, me.held
        mov     b, m
        lda     me.used
        ana     b
        sta     me.used
        xra     b
        inx     h
        ora     m
        mov     m, a
        ret

; Turns left and right into forward and back, or the other way round.
;
; Clobbers: A, B, HL, flags
orient_keys:
        is_zero me.facing
        rnz
        lxi     h, me.held
        mvi     b, 3
.set:   mov     a, m
        ani     INPUT_LEFT | INPUT_RIGHT
        jpe     .next
        mov     a, m
        xri     INPUT_LEFT | INPUT_RIGHT
        mov     m, a
.next:  inx     h
        dcr     b
        jnz     .set
        ret

; Forgets the presses of the four directions. Those that are still held are fresh in the next tick.
;
; Clobbers: A, HL, flags
play_clear_keys:
        lhld    me.fresh
        mov     a, l
        ani     INPUT_BUTTON
        mov     l, a
        mov     a, h
        ani     INPUT_BUTTON
        mov     h, a
        shld    me.fresh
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
        lxi     h, me.fresh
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

; Ends a routine: starts `move`.
begin   macro   move
        mvi     a, move
        jmp     move_start
        endm

; Ends a routine: starts `move`, and takes its first step at once.
perform macro   move
        mvi     a, move
        jmp     move_play
        endm
