; The snake: where its ends are, and how it moves.
        once
        include "board.asm"

SNAKE_START     equ     board + BOARD_HEIGHT / 2 * BOARD_STRIDE + 4
SNAKE_LENGTH    equ     3

        section snake.variables
head:   ds      2
tail:   ds      2

        section snake.code

; Lays a new snake on the board, heading right.
;
; Clobbers: all
snake_reset:
        lxi     h, SNAKE_START
        shld    tail
        rept    SNAKE_LENGTH - 1
        mvi     m, RIGHT
        mvi     a, BODY
        call    board_show
        inx     h
        endm
        shld    head
        mvi     a, RIGHT
        jmp     board_put

; Points the head another way, unless that is straight on or straight back.
;
; In:       A = RIGHT, DOWN, LEFT or UP
; Clobbers: A, B, HL, flags
snake_turn:
        lhld    head
        mov     b, a
        xra     m
        ani     1                       ; The ways along one axis are both odd or both even.
        rz
        mov     m, b
        ret

; Moves one cell on. An apple makes the snake longer.
;
; Out:      A = what the head has met: EMPTY, APPLE, or from WALL up what has stopped it
; Clobbers: BC, DE, HL, flags
snake_step:
        lhld    head
        call    snake_follow
        mov     a, m
        cpi     APPLE
        push    h
        cnz     .lift_tail              ; First, so that the head may take the tail's place.
        pop     h
        mov     a, m
        cpi     WALL
        rnc

        push    psw
        push    h
        lhld    head
        mvi     a, BODY
        call    board_show
        mov     a, m
        pop     h
        shld    head
        call    board_put
        pop     psw
        ret

.lift_tail:
        lhld    tail
        push    h
        call    snake_follow
        shld    tail
        pop     h
        mvi     a, EMPTY
        jmp     board_put

; In:       HL = a part of the snake
; Out:      HL = the cell that it points to
; Clobbers: A, DE, flags
snake_follow:
        push    h
        mov     a, m
        add     a
        mov     e, a
        mvi     d, 0
        lxi     h, .steps - 2 * RIGHT
        dad     d
        mov     e, m
        inx     h
        mov     d, m
        pop     h
        dad     d
        ret

.steps: dw      1, BOARD_STRIDE, -1, -BOARD_STRIDE
