; The title, the card before each cave, and the two endings.

        section game.screens

; Shows the title and plays its tune, until fire is pressed.
;
; Clobbers: A, BC, DE, HL, flags
show_title:
        lxi     d, title
        lxi     b, SCREEN
        call    zx0_unpack_screen
        text_at 14, 112, "BEST "
        text_word_at 24, 112, best, SCORE_DIGITS
        lxi     d, font
        call    text_use_font
        text_centred 138, "Take the gems, and mind your head."
        text_centred 156, "Dig with the joystick, or left, right, A, Y."
        text_centred 166, "Hold fire or SPACE to reach, or to give up."
        text_centred 184, "Press SPACE or fire"
        lxi     d, big_font
        call    text_use_font
.held:  call    controls_fire
        jnz     .held
.tune:  lxi     h, title_melody
        lxi     d, title_bass
        lxi     b, controls_fire
        call    music_duet
        jz      .tune
        ret

; Clobbers: A, BC, DE, HL, flags
show_cave_name:
        call    screen_clear
        text_at 18, 104, "CAVE "
        lda     cave_number
        adi     '1'
        call    text_character
        assert  cave_screen_count <= 9, "the number of a cave is one digit"
        lda     cave_number
        lxi     h, cave_texts_name
        call    table_word
        xchg
        screen_at h, 0, 128
        call    text_print_centred
        lxi     h, cave_tune
        jmp     sound_play

; Clobbers: A, BC, DE, HL, flags
show_victory:
        call    screen_clear
        text_centred 88, "♦ ♦ ♦"
        text_centred 112, "DAYLIGHT AT LAST!"
        lxi     h, victory_melody
        lxi     d, victory_bass
        jmp     show_ending

; Clobbers: A, BC, DE, HL, flags
show_game_over:
        call    screen_clear
        text_centred 112, "GAME OVER"
        lxi     h, game_over_melody
        lxi     d, game_over_bass
        ; Falls through.

; In:       HL, DE = the two voices of a tune
; Clobbers: A, BC, DE, HL, flags
show_ending:
        push    h
        push    d
        text_word_at 19, 136, score, SCORE_DIGITS
        pop     d
        pop     h
        lxi     b, 0
        jmp     music_duet
