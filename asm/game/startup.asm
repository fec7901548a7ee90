; What runs once. It lies with the title where the tile set will be loaded.
        once
        include "lib/system.asm"
        include "lib/zx0.asm"
        include "graphics/title.inc"

HELP_LINE       equ     PROMPT_LINE - 2 * TEXT_LINE_HEIGHT

        section startup.code, over tiles.loaded, with graphics.title, with lib.pace.start, with lib.screen.clear, with lib.joystick, with lib.sprite.aligned_book

startup:
        lxi     sp, game_stack
        call    game_prepare
        lxi     d, title
        lxi     b, SCREEN
        call    zx0_unpack
        screen_at h, BACKGROUND_LEFT, HELP_LINE
        lxi     d, .help
        call    text_print
        mvi     a, TUNE_TITLE
        call    tune_play
        jmp     story_begin
.help:  db      "Move: <- -> HOME END   Act: SHIFT SPACE\n"
        dz      "Time: K0    Pause: STOP      Restart: R"

; Makes the machine and the libraries ready.
game_prepare:
        call    system_init
        call    screen_clear
        call    joystick_enable
        lxi     h, character_book
        call    sprite_use_aligned_book
        mvi     a, TICK_MS
        jmp     pace_start
