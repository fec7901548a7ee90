; What runs once. It lies where the level will be, with the title and the library routines that
; only it uses, so unpacking the first level writes over them.
        once
        include "lib/system.asm"
        include "lib/screen.asm"
        include "lib/sprite.asm"
        include "lib/text.asm"
        include "lib/zx0.asm"
        include "graphics/title.inc"

TITLE_MS        equ     500             ; Unpacking it, the tables and a level add about 2 s.
HELP_LINE       equ     226

        section startup.code, over level.ram, with graphics.title, with lib.screen, with lib.system, with lib.text, with lib.zx0

startup:
        lxi     sp, viewer_stack
        call    system_init

        ; The digits are printed out of sight, and copied from there.
        screen_at h, SCREEN_COLUMNS, FIRST_FREE_HIDDEN_LINE
        push    h
        lxi     d, .digits
        call    text_print
        pop     d
        lxi     h, status_digits
        screen_size DIGITS, DIGIT_LINES
        call    screen_save

        lxi     d, title                ; It covers all that the monitor has left.
        lxi     b, SCREEN
        call    zx0_unpack
        screen_at h, BACKGROUND_LEFT, HELP_LINE
        lxi     d, .help
        call    text_print
        lxi     b, TITLE_MS
        call    system_wait

        lxi     h, figure_book
        call    sprite_use_book
        mvi     a, FRAME_MS
        call    pace_start
        call    tour_put_off
        screen_at h, STATUS_LEVEL - 6, STATUS_LINE
        lxi     d, .level
        call    text_print
        screen_at h, STATUS_ROOM - 5, STATUS_LINE
        lxi     d, .room
        call    text_print
        xra     a
        jmp     viewer_start

.digits:
        dz      "0123456789"
.level: dz      "Level"
.room:  dz      "Room"
.help:  db      "Room: <- -> HOME END        Level: K0 K1\n"
        dz      "Walk: A D                    Tour: SPACE"
