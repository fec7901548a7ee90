; The demo: every level and every tile set are in memory. docs/demo.md is its manual.
        include "demo/viewer.asm"
        include "lib/table.asm"

        section demo.fetch

; Unpacks a level, and hands its tile set to the renderer.
;
; In:       A = the level's index
; Clobbers: all
viewer_fetch:
        call    level_load
        lxi     h, tile_sets
        call    .of_this_set
        call    background_use_set
        lxi     h, figure_tile_sets
        call    .of_this_set
        jmp     figures_use_set

.of_this_set:
        lda     level + LEVEL_TILE_SET
        jmp     table_word

        end     startup
