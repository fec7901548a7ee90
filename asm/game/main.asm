; The tape edition: the demo's viewer with one level and one tile set in memory, which come from
; tape as they are needed. docs/demo.md is its manual.
TOUR_ONE_LEVEL  equ     1
KEEP_LIBRARY    equ     1

        include "demo/viewer.asm"
        include "game/loader.asm"

        end     startup
