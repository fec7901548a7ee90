; The title: its picture, the story and the keys.
        once
        include "lib/zx0.asm"
        include "graphics/title.inc"

WORDS_LINE      equ     BACKGROUND_TOP + 148    ; Below the picture, and where a room will cover them.
HELP_LINE       equ     PROMPT_LINE - 2 * TEXT_LINE_HEIGHT

        section game.title

title_show:
        call    title_show_picture
        screen_at h, BACKGROUND_LEFT + 2, WORDS_LINE
        lxi     d, .story
        call    text_print
        screen_at h, BACKGROUND_LEFT, HELP_LINE
        lxi     d, .help
        jmp     text_print
.story: db      "The warlord has opened the sluices.\n"
        db      "In one hour the sea will close over\n"
        db      "the citadel and all who sleep in it.\n"
        dz      "Only you are awake. Go and shut them."
.help:  db      "Move: <- -> HOME END   Act: SHIFT SPACE\n"
        dz      "Time: K0    Pause: STOP      Restart: R"

title_show_picture:
        lxi     d, title
        lxi     b, SCREEN
        jmp     zx0_unpack_screen
