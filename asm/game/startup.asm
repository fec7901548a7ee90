; What runs once. It lies where the tile set will be loaded, and so does the title, unless the
; game comes back to that.
        once
        include "lib/system.asm"

        section startup.code, over tiles.loaded, with lib.pace.start, with lib.screen.clear, with lib.joystick, with lib.sprite.aligned_book
        ifndef  ATTRACT
        section startup.code, over tiles.loaded, with game.title, with graphics.title, with lib.zx0_screen
        endif

startup:
        lxi     sp, game_stack
        call    game_prepare
        ifdef   ATTRACT
        jmp     attract_begin
        else
        call    title_show
        mvi     a, TUNE_TITLE
        call    tune_play
        jmp     story_begin
        endif

; Makes the machine and the libraries ready.
game_prepare:
        call    system_init
        call    screen_clear
        lxi     h, buffer               ; FRONT is drawn onto bytes of it that are never shown.
        lxi     b, HIDDEN_COLUMNS << 8 | BUFFER_LINES
        xra     a
        call    screen_fill
        call    joystick_enable
        lxi     h, character_book
        call    sprite_use_aligned_book
        mvi     a, TICK_MS
        jmp     pace_start
