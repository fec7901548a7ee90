; The course of a game: from level to level, through deaths and pauses, to one of two endings.
        once

LYING_TICKS     equ     4               ; From when he lies dead to the offer of another try,
OFFER_TICKS     equ     255             ; which then stands for so long.

        section game.story

story_begin:
        lxi     sp, game_stack
        call    play_new_game
        xra     a
        sta     clock_is_off
        inr     a
        ; Falls through.

; Loads and plays the level with the number A.
story_level:
        sta     level_number
        call    play_choose_level
        lda     plan.image
        call    load_level
        lxi     d, prompt_ready
        cnz     ask
        lda     level_number
        call    game_use_level
        ; Falls through.

; Starts the level that has been unpacked.
story_start:
        call    play_begin
        put     mourning.lying, LYING_TICKS
        ; Falls through.

; Shows how the level starts, with its number and the time.
story_announce:
        call    game_show
        lxi     d, no_message
        call    prompt
        call    clock_tell
        ; Falls through.

; Plays tick after tick.
story_run:
        call    game_tick
.ticked:
        is_zero level_won
        jnz     story_go_on
        call    clock_has_run_out
        jc      story_lost
        call    clock_attend
        call    tunes_attend
        is_zero me.alive
        jz      mourn_player
.pause: lacks   input.given, INPUT_PAUSE
        jz      .wait
        lxi     d, prompt_paused
        call    ask
        put     notice_ticks, 1
        put     mourning.lying, LYING_TICKS ; If he is dead, the offer is made anew.
.wait:  keys_of KEY_R
        ani     low(KEY_R)
        jnz     story_restart
        call    background_hook
        call    pace_frame_over
        jc      .wait
        jmp     story_run

; Once he has lain dead for a moment, the button starts the level again.
mourn_player:
        is_zero me.room                 ; Where there is no room, he never lands.
        jz      .lies
        role_within ROLE_CORPSE, ROLE_SLICED
        jnc     story_run.pause
.lies:  lxi     h, mourning.lying
        call    count_down
        lxi     h, mourning.offer
        jz      .offered
        mvi     m, OFFER_TICKS
        dcr     a
        jnz     story_run.pause
        lda     tune_wanted
        ora     a
        cnz     tune_play
        put     tune_wanted, 0
        sta     notice_ticks
        lxi     d, prompt_again
        call    prompt
        jmp     story_run.pause
.offered:
        dcr     m
        jz      story_lost
        lacks   input.given, INPUT_BUTTON
        jz      story_run.pause
        ; Falls through.

; Starts the level again, from the copy in memory.
story_restart:
        call    use_loaded_level
        jmp     story_start

mourning:
.lying: db      0
.offer: db      0

; The level has been won. If the next is a part of the same map, he runs on into it.
story_go_on:
        lda     me.most
        sta     start_health
        lda     clock_is_stopped
        lxi     h, clock_is_off
        ora     m
        mov     m, a
        lxi     h, level_number
        mov     a, m
        cpi     PLAN_COUNT
        jz      story_won
        inr     m
        mov     a, m
        call    play_choose_level
        lda     plan.image
        lxi     h, loaded_index
        cmp     m
        jz      .merged
        mvi     a, TUNE_WON
        call    tune_play
        lda     level_number
        jmp     story_level
.merged:
        call    choose_opponent
        if      PLANS_GO_ON_FROM_EXIT
        role_within ROLE_STAIRS, ROLE_HIDDEN
        jc      story_restart           ; From the stairs he cannot run on.
        endif
        lda     level_number
        call    play_go_on
        jmp     story_announce

; Shows the message DE, and waits for a key.
ask:    call    prompt
        jmp     input_wait

prompt_ready:
        dz      ": STOP the tape, press SPACE"
prompt_paused:
        dz      ": paused"
prompt_again:
        dz      ": SPACE to try again"
prompt_over:
        dz      ": SPACE for a new game"
