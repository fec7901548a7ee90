; The game: all that lies around its rules. docs/game.md is its manual.
;
;   startup.asm     what runs once
;   title.asm       the title, and attract.asm the game that plays itself behind it
;   story.asm       from level to level: death, pause, winning and losing
;   ending.asm      the endings in words, and finale.asm in pictures
;   tick.asm        one tick: keys, rules, drawing and sound
;   input.asm       the keys and the joystick
;   cast.asm        which figures there are; shown.asm and crop.asm, what each shows
;   tall.asm        figures in a tile set whose rows are taller than those of the rules
;   gauges.asm      health and flashes
;   clock.asm       the time that is left
;   effects.asm     sound effects, and tunes.asm the tunes
;   loader.asm      the tape, and prompt.asm the line of messages
;
; If the manifest has `attract`, ATTRACT is defined, and the title stays in memory for attract.asm
; and finale.asm.
;
; A routine with no `Clobbers` line clobbers all.
        include "game/attract.inc"
        include "level/list.inc"

        ifdef   TILE_SET_palace
STRIPED_SET     equ     TILE_SET_palace
        endif
SPRITE_COMPACT  equ     1
FIGURE_SLOTS    equ     10
BACKGROUND_LEVEL_LEADS equ 1
FONT_CAPITALS   equ     1
FONT_USED_SIGNS equ     1

        include "lib/pace.asm"
        include "background/background.asm"
        include "background/figures.asm"
        include "play/play.asm"
        include "game/loader.asm"
        include "game/input.asm"
        include "game/shown.asm"
        include "game/crop.asm"
        include "game/tall.asm"
        include "game/cast.asm"
        include "game/gauges.asm"
        include "game/effects.asm"
        include "game/tunes.asm"
        include "game/clock.asm"
        include "game/tick.asm"
        include "game/story.asm"
        include "game/title.asm"
        ifdef   ATTRACT
        include "game/attract.asm"
        include "game/finale.asm"
        else
        include "game/ending.asm"
        endif
        include "game/startup.asm"

        end     startup
