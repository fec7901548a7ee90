; A knight gathers the coins of each room, which opens its gate. Bats, ghosts and spikes cost a life.
;
; `pmd85 run --palette colorace` plays it in colour.
; `pmd85 library actor_move` shows what a routine of the library takes, gives and clobbers.

ACTOR_EXTRA     equ     3               ; The bytes of our own in each actor; see cast.asm.

        include "maps/castle.inc"       ; First, as the tile library takes its sizes from a map.
        include "tiles/actors.asm"
        include "lib/controls.asm"
        include "lib/music.asm"
        include "lib/pace.asm"
        include "lib/system.asm"
        include "lib/text.asm"
        include "graphics/big_font.inc"
        include "graphics/cast.inc"

FRAME_MS        equ     60
LIVES           equ     3
STATUS_LINE     equ     4

        section game.variables
room:   ds      1
lives:  ds      1
coins:  ds      2                       ; Those that are left in the room.
clock:  db      0                       ; It counts frames.

; Prints a line in the font from assets/font.png.
headline macro line, string
        lxi     d, big_font
        call    text_use_font
        text_centred line, string
        lxi     d, font
        call    text_use_font
        endm

        section game.main
start:  call    system_init
        call    screen_clear
        call    cast_prepare
title:  headline 80, "CASTLE"
        text_centred 112, "The gold of Křivoklát"
        text_centred 160, "Walk with the joystick, or left, right, A, Y"
        text_centred 176, "Press SPACE or fire"
.tune:  lxi     h, title_melody
        lxi     d, title_bass
        lxi     b, controls_fire
        call    music_duet
        jz      .tune

        mvi     a, FRAME_MS
        call    pace_start
        lxi     h, theme
        call    music_loop
        mvi     a, LIVES
        sta     lives
        xra     a
.room:  call    enter_room
.life:  call    cast_enter
        call    show_status
.frame: call    play_frame
        call    pace_wait
        call    knight_is_hurt
        jnz     .hurt
        call    knight_has_left
        jnc     .frame
        lda     map_screen + MapScreen.right
        cpi     MAP_NO_SCREEN
        jnz     .room
        call    screen_clear
        headline 24, "WELL DONE!"
        jmp     title

.hurt:  call    music_stop
        lxi     h, hurt_sound
        call    sound_play
        lxi     h, theme
        call    music_loop
        lxi     h, lives
        dcr     m
        jnz     .life
        call    screen_clear
        headline 24, "GAME OVER"
        jmp     title

; In:       A = the number of a screen of the map
; Clobbers: A, BC, DE, HL, flags
enter_room:
        sta     room
        lxi     h, castle
        call    map_load
        mvi     a, castle_tile_coin
        call    map_count
        xchg
        shld    coins
        jmp     map_draw

; Clobbers: A, BC, DE, HL, flags
play_frame:
        lxi     h, clock
        inr     m
        call    knight_move
        call    knight_gather
        lxi     h, monster_move
        call    actors_each
        mvi     a, FRAME_MS
        call    map_animate
        jmp     actors_draw

        section game.status

; Clobbers: A, BC, DE, HL, flags
show_status:
        text_at 2, STATUS_LINE, "Room "
        lda     room
        inr     a
        mov     e, a
        mvi     d, 0
        mvi     b, 2
        call    text_decimal
        text_at 20, STATUS_LINE, "Coins "
        text_word_at 26, STATUS_LINE, coins, 2
        text_at 38, STATUS_LINE, "Lives "
        text_byte_at 44, STATUS_LINE, lives, 2
        ret

        include "cast.asm"
        include "knight.asm"
        include "monsters.asm"
        include "tunes.asm"

        end     start
