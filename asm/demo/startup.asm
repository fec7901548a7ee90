; What runs once. Nothing in the `startup` sections, or in the library sections that only they use,
; is touched again after viewer_run has been reached.
        once
        include "lib/system.asm"
        include "lib/screen.asm"
        include "lib/sprite.asm"
        include "lib/text.asm"
        include "lib/zx0.asm"
        include "graphics/title.inc"

TITLE_MS        equ     500             ; Unpacking it, the tables and a level add about 2 s.
HELP_LINE       equ     226

        section startup.code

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
        xra     a
        call    viewer_open
        screen_at h, STATUS_LEVEL - 6, STATUS_LINE
        lxi     d, .level
        call    text_print
        screen_at h, STATUS_ROOM - 5, STATUS_LINE
        lxi     d, .room
        call    text_print
        jmp     viewer_run

.digits:
        dz      "0123456789"
.level: dz      "Level"
.room:  dz      "Room"
.help:  db      "Room: <- -> HOME END        Level: K0 K1\n"
        dz      "Walk: A D                    Tour: SPACE"
