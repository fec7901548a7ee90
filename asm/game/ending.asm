; The two endings, in words. finale.asm has them in pictures, for a game that keeps its title.
        once

ENDING_LINE     equ     BACKGROUND_TOP + 80

        section game.ending

story_won:
        lxi     d, .words
        mvi     a, TUNE_TITLE
        jmp     story_end
.words: dz      "The way is open at last,\nand the hour is yours."

story_lost:
        lxi     d, .words
        mvi     a, TUNE_DEATH
        jmp     story_end
.words: dz      "The last sand has fallen,\nand nobody has come."

; Shows the words DE in place of the room, plays the tune A, and offers a new game.
story_end:
        push    psw
        push    d
        screen_at h, BACKGROUND_LEFT, FLASH_LINE
        screen_size ROOM_BYTES, HEALTH_LINE - FLASH_LINE
        xra     a
        call    screen_fill
        screen_at h, BACKGROUND_LEFT + 8, ENDING_LINE
        pop     d
        call    text_print
        pop     psw
        call    tune_play
        lxi     d, prompt_over
        call    ask
        jmp     story_begin
