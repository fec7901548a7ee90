; A screen of a map: loading it, reading and changing its tiles, and finding its objects.
;
; The sizes of a tile and of a screen are constants of the program, from its "maps/NAME.inc".
        once
        include "hw/pmd85.inc"
        include "lib/zx0.asm"

        if      !defined(MAP_COLUMNS)
        error   "include \"maps/NAME.inc\" before the tile library, which takes its sizes from there"
        else
        include "tiles/map/arithmetic.asm"
        include "tiles/map/cells.asm"
        include "tiles/map/load.asm"
        include "tiles/map/draw.asm"
        include "tiles/map/search.asm"
        include "tiles/map/animate.asm"
        endif
