; One tick of the game, and what it needs of a level. `pmd85 replay` calls the game_ routines too.
        once

TICK_MS         equ     83

        section game.stack
        ds      BACKGROUND_STACK + 12   ; For the calls that lead to view_enter, and the hook's.
game_stack:

        section game.tick

; Reads the keys, plays a tick by the rules, and makes it seen and heard. It does not wait.
game_tick:
        is_zero tunes_off
        jz      .play
        put     tune_wanted, 0
.play:  call    input_take
        ani     INPUT_PLAY
        call    play_tick
        ; Falls through.

; Makes seen and heard what the rules have done, in a tick or at a start.
game_show:
        call    background_hook
        is_zero flip_changed
        cnz     view_flip
        call    cast_all
        call    figures_redraw
        call    gauges_show
        jmp     effects_play

; Shows the room A.
view_enter:
        push    psw
        call    cast_enter
        call    background_hook
        call    view_turn
        pop     psw
        if      HAS_TALL_CELLS
        call    background_enter
        jmp     note_tallness
        else
        jmp     background_enter
        endif

view_flip:
        put     flip_changed, 0
        ; Falls through.

view_turn:
        lda     upside_down
        jmp     figures_turn

; Makes ready to begin a level whose blocks are in the loader's buffers.
;
; In:       A = its number
game_use_level:
        sta     level_number
        call    play_choose_level
        call    use_loaded_level
        ; Falls through.

; Finds the level's opponent among those that are loaded.
choose_opponent:
        lda     level_number
        lxi     h, level_opponents - 2
        call    table_word
        shld    opponent_skin
        ret
