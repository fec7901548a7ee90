; Snake: the title, the play, the score and the keys.
        include "lib/keys.asm"
        include "lib/sound.asm"
        include "lib/system.asm"
        include "lib/text.asm"
        include "snake.asm"

TICK_MS         equ     10              ; How often the keys are read.
SLOWEST_TICKS   equ     20              ; Between two steps. Every fourth apple takes one off.
FASTEST_TICKS   equ     7
PERFECT_SCORE   equ     250             ; Fewer than the board has room for.
SCORE_DIGITS    equ     3
STATUS_LINE     equ     4
MESSAGE_LINE    equ     BOARD_TOP + 6 * empty_height + 2

; Prints a string in the middle of a line.
centred macro   line, text
        screen_at h, (SCREEN_COLUMNS - strlen(text)) / 2, line
        lxi     d, .text
        call    text_print
        jmp     .done
.text:  dz      text
.done:
        endm

        section game.variables
score:  ds      1

        section game.main
start:  call    system_init
        call    screen_clear
        screen_at h, 1, STATUS_LINE
        lxi     d, status
        call    text_print
        call    new_game
        centred MESSAGE_LINE - 20, "S N A K E"
        centred MESSAGE_LINE, "Left, right, A and Y steer."
.again: centred MESSAGE_LINE + 20, " Press SPACE to play. "
        call    wait_for_space
        call    new_game
        call    board_drop_apple
        call    play
        jmp     .again

status: dz      "SCORE                                 BEST"
best:   db      0

; Clobbers: all
new_game:
        xra     a
        sta     score
        call    show_scores
        call    board_reset
        jmp     snake_reset

; Waits, and seeds the apples with how long that took.
;
; Clobbers: all
wait_for_space:
        inx     h
        lxi     b, KEY_SPACE
        call    key_down
        jz      wait_for_space
        jmp     random_seed

; Plays until the game is lost or won.
;
; Clobbers: all
play:   call    wait_for_step
        call    snake_step
        cpi     APPLE
        jc      play
        jnz     .lost
        lxi     h, score
        inr     m
        call    show_scores
        lxi     h, bite
        call    sound_play
        call    board_drop_apple
        lda     score
        cpi     PERFECT_SCORE
        jc      play
        centred MESSAGE_LINE, " A perfect game! "
        ret
.lost:  centred MESSAGE_LINE, " GAME OVER "
        lxi     h, dirge
        jmp     sound_play

; Returns when the next step is due, or at once on a turn, so that two quick turns are two steps.
;
; Clobbers: all
wait_for_step:
        lda     score
        ani     ~3
        rrc
        rrc
        cpi     SLOWEST_TICKS - FASTEST_TICKS
        jc      .pace
        mvi     a, SLOWEST_TICKS - FASTEST_TICKS
.pace:  cma
        adi     SLOWEST_TICKS + 1
.tick:  push    psw
        lxi     b, TICK_MS
        call    system_wait
        call    key_poll
        cnz     steer
        pop     b
        rnz
        mov     a, b
        dcr     a
        jnz     .tick
        ret

; In:       BC = a key
; Out:      NZ = it has turned the snake
; Clobbers: A, BC, DE, HL
steer:  lhld    head
        mov     a, m
        push    psw
        lxi     h, .keys
        call    key_dispatch
        pop     psw
        lhld    head
        cmp     m
        ret

.keys:  dw      KEY_RIGHT, .right
        dw      KEY_Y, .down
        dw      KEY_LEFT, .left
        dw      KEY_A, .up
        db      0
.right: mvi     a, RIGHT
        jmp     snake_turn
.down:  mvi     a, DOWN
        jmp     snake_turn
.left:  mvi     a, LEFT
        jmp     snake_turn
.up:    mvi     a, UP
        jmp     snake_turn

; Shows the score, and the best one so far.
;
; Clobbers: all
show_scores:
        lda     score
        lxi     h, best
        cmp     m
        jc      .show
        mov     m, a
.show:  screen_at h, 7, STATUS_LINE
        call    .number
        lda     best
        screen_at h, 44, STATUS_LINE
.number:
        mov     e, a
        mvi     d, 0
        mvi     b, SCORE_DIGITS
        jmp     text_decimal

        section game.tunes
bite:   note    1320, 15
        note    1760, 15
        tune_end
dirge:  note    392, 200
        note    330, 200
        note    262, 500
        tune_end

        end     start
