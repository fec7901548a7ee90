; Cave-in: a miner digs for gems, among rocks that fall and creatures that follow the walls.
;
; All rules work on the map's cells. An actor keeps a black tile under it, by which rocks and other actors see it.

ACTOR_COUNT     equ     5
ACTOR_EXTRA     equ     3               ; See cast.asm.
TEXT_FONT       equ     big_font

        include "maps/cave.inc"
        include "tiles/actors.asm"
        include "lib/controls.asm"
        include "lib/music.asm"
        include "lib/screen.asm"
        include "lib/system.asm"
        include "lib/table.asm"
        include "lib/text.asm"
        include "lib/zx0.asm"
        include "graphics/big_font.inc"
        include "graphics/cast.inc"
        include "graphics/title.inc"

START_LIVES     equ     3
MOST_LIVES      equ     9

        section game.variables
cave_number:
        ds      1
lives:  ds      1

        section game.main
start:  call    system_init
        call    screen_clear
        call    cast_prepare
.title: call    show_title
        call    new_game
.cave:  call    show_cave_name
        call    cave_enter
        call    cave_play
        lxi     h, lives
        jnz     .lost
        mov     a, m                    ; Each cave that is won gives a life.
        cpi     MOST_LIVES
        aci     0
        mov     m, a
        call    count_bonus
        lxi     h, cave_number
        inr     m
        mov     a, m
        cpi     cave_screen_count
        jc      .cave
        call    show_victory
        jmp     .title
.lost:  dcr     m
        jnz     .cave
        call    show_game_over
        jmp     .title

; Clobbers: A, HL
new_game:
        mvi     a, START_LIVES
        sta     lives
        mvi     a, 0
        sta     cave_number
        lxi     h, 0
        shld    score
        ret

        include "cast.asm"
        include "creatures.asm"
        include "miner.asm"
        include "play.asm"
        include "rocks.asm"
        include "screens.asm"
        include "status.asm"
        include "tunes.asm"

        end     start
