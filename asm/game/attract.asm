; Until somebody starts a game, the title with its theme takes turns with a recording of level 1.
; The manifest names that under `attract`.
        once
        include "lib/music.asm"

        section game.attract

; Shows the title, and loads level 1 behind it.
attract_begin:
        lxi     sp, game_stack
        call    title_show
        put     level_number, 1
        xra     a
        call    load_level
        lxi     d, prompt_ready
        jnz     .offer
        lxi     d, prompt_start
.offer: xchg
        shld    .message
.theme: lxi     d, 0
.message equ    $ - 2
        call    prompt
        call    gauges_forget
        lxi     h, theme.melody
        lxi     d, theme.bass
        call    duet_until_key
        jz      attract_play
.start: call    input_wait.released
        jmp     story_begin

; Plays the recording, up to its end or the first key.
attract_play:
        call    play_new_game
        mvi     a, 1
        call    game_use_level
        put     start_health, ATTRACT_HEALTH
        put     mover_seed, ATTRACT_SEED
        call    play_begin
        call    game_show
        lxi     h, attract_keys
.hold:  mov     a, m
        inx     h
        cpi     ATTRACT_END
        jz      .over
        shld    .next
.tick:  sta     .keys
        ani     INPUT_PLAY
        call    play_tick
        call    game_show
.wait:  call    background_hook
        call    pace_frame_over
        jc      .wait
        call    input_take
        jnz     attract_begin.start
        mvi     a, 0
.keys   equ     $ - 1
        sui     1 << ATTRACT_KEY_BITS
        jnc     .tick
        lxi     h, 0
.next   equ     $ - 2
        jmp     .hold
.over:  call    title_show
        jmp     attract_begin.theme

; Plays the tunes HL and DE together. The time that this takes stirs the random bytes.
;
; Out:      NZ if a key has cut them short
duet_until_key:
        lxi     b, .look
        jmp     music_duet
.look:  lxi     h, mover_seed
        inr     m
        jmp     input_take

prompt_start:
        dz      ": press SPACE to start"

; Model-made, in the scale of the short tunes.
theme:  tempo   120
.melody:
        notes   D5, Eb5/2, Fs5/2, G5, Fs5/2, Eb5/2, D5*3/2, C5/2, D5, A4
        notes   Bb4, C5/2, D5/2, Eb5, D5/2, C5/2, D5*3, REST
        notes   G5, A5/2, Bb5/2, A5, G5/2, Fs5/2, G5*3/2, Fs5/2, Eb5, C5
        notes   Eb5/2, D5/2, C5/2, Bb4/2, C5, Eb5, D5*3, REST
        tune_end
.bass:  notes   D3, A3, D4, A3, D3, A3, D4, Fs3
        notes   G3, D4, C3, G3, D3, A3, D4, REST
        notes   G3, D4, D3, A3, Eb3, Bb3, C3, G3
        notes   C3, G3, Eb3, C4, D3, A3, D3, REST
        tune_end
