; The two endings, played out on the title's picture. ending.asm has them in words alone.
        once
        include "lib/music.asm"

; Where the picture has the citadel.
CITADEL_LEFT    equ     11
CITADEL_BYTES   equ     26
CITADEL_TOP     equ     70
WATER_LINE      equ     143

DAWN_MS         equ     25              ; For each line of the sky.

        section game.finale

; The sky turns bright, from the water up.
story_won:
        call    title_show_picture
        screen_at h, BACKGROUND_LEFT, WATER_LINE - 1
        mvi     d, WATER_LINE - BACKGROUND_TOP + 2
.line:  mvi     c, ROOM_BYTES
.byte:  mov     a, m
        xri     PIXEL_MASK
        mov     m, a
        inx     h
        dcr     c
        jnz     .byte
        lxi     b, -LINE_STRIDE - ROOM_BYTES
        dad     b
        push    d
        push    h
        lxi     b, DAWN_MS
        call    system_wait
        pop     h
        pop     d
        dcr     d
        jnz     .line

        lxi     d, .words
        call    finale_tell
        call    input_wait.released
        lxi     h, dawn.melody
        lxi     d, dawn.bass
        call    duet_until_key
        cz      input_wait
        call    input_wait.released
        jmp     attract_begin
.words: db      "The sluices groan shut, and the sea\n"
        db      "draws back. At dawn the citadel\n"
        db      "wakes, and wonders at the wet stairs.\n"
        dz      "You are asleep."

; The citadel goes down, a line at a time.
story_lost:
        call    title_show_picture
        mvi     b, WATER_LINE - CITADEL_TOP
.sink:  screen_at h, CITADEL_LEFT, WATER_LINE - 2
        mvi     c, WATER_LINE - 1 - CITADEL_TOP ; The last one copies the black above it.
.line:  push    b
        xchg
        lxi     h, -LINE_STRIDE
        dad     d
        push    h
        mvi     c, CITADEL_BYTES
.byte:  mov     a, m
        stax    d
        inx     h
        inx     d
        dcr     c
        jnz     .byte
        pop     h
        pop     b
        dcr     c
        jnz     .line
        dcr     b
        jnz     .sink

        lxi     d, .words
        call    finale_tell
        mvi     a, TUNE_DEATH
        call    tune_play
        call    input_wait
        jmp     attract_begin
.words: db      "Nobody has come to the sluices.\n"
        db      "The sea closes over the last tower,\n"
        dz      "and the bells ring under water."

; Puts the words DE below the picture, and offers a new game.
finale_tell:
        screen_at h, BACKGROUND_LEFT + 2, WORDS_LINE
        call    text_print
        lxi     d, prompt_over
        jmp     prompt

; Model-made: the theme's opening, in a major key.
dawn:   tempo   132
.melody:
        notes   D5, Fs5/2, G5/2, A5*2, B5, A5/2, G5/2, A5*2
        notes   G5, Fs5/2, E5/2, Fs5, D5, E5*3, A4
        notes   D5, Fs5/2, G5/2, A5, D6, B5, G5, A5*2
        notes   G5/2, Fs5/2, E5/2, D5/2, E5, Cs5, D5*4
        tune_end
.bass:  notes   D3, A3, Fs3, A3, G3, B3, Fs3, A3
        notes   E3, G3, D3, Fs3, A3, E3, A3, G3
        notes   Fs3, A3, D3, Fs3, G3, B3, Fs3, A3
        notes   G3, B3, A3, E3, D3, A3, D3*2
        tune_end
