; One try at a cave. The rules go in steps, and the work of a step is spread over its three frames.

FRAME_MS        equ     50
STEP_FRAMES     equ     3
STEP_MS         equ     STEP_FRAMES * FRAME_MS
MOURNING_STEPS  equ     8               ; The cave goes on for these after the miner's end.

        section game.play.variables
cave_won:
        ds      1
steps_to_lose:
        ds      1                       ; 0 while the miner lives.

        section game.play

; Sets up and draws the cave `cave_number`.
;
; Clobbers: A, BC, DE, HL, flags
cave_enter:
        xra     a
        sta     cave_won
        sta     steps_to_lose
        sta     rolled_left
        call    miner_reset
        lda     cave_number
        lxi     h, cave_screens_gems
        call    table_byte
        sta     gems_left
        lda     cave_number
        lxi     h, cave_screens_seconds
        call    table_byte
        call    clock_start
        lda     cave_number
        lxi     h, cave
        call    map_load
        call    actors_clear
        lxi     h, cast_add
        call    map_each_object
        call    map_draw
        jmp     show_status

; Out:      Z if the miner has reached the exit, NZ if he has died
; Clobbers: A, BC, DE, HL
cave_play:
        mvi     a, FRAME_MS
        call    pace_start
        lxi     h, theme
        call    music_loop
.step:  call    play_step
        lda     cave_won
        ora     a
        jnz     .won
        lxi     h, steps_to_lose
        ora     m
        jz      .step
        dcr     m
        jnz     .step
        call    music_stop
        ori     1
        ret
.won:   call    music_stop
        xra     a
        ret

; Clobbers: A, BC, DE, HL, flags
play_step:
        call    miner_listen
        lxi     h, cast_decide
        call    actors_each
        call    .glide
        call    pace_wait

        call    miner_listen
        call    .glide
        call    clock_step
        call    show_changes
        mvi     a, STEP_MS
        call    map_animate
        call    pace_wait

        call    miner_listen
        call    .glide
        call    rocks_move
        call    pace_wait
.done:  ret

.glide: lxi     h, cast_glide
        call    actors_each
        jmp     actors_draw
