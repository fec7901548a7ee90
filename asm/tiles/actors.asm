; Actors: compact sprites that move over the tiles of a map, in colours of their own.
;
; The program changes the records in `actors`, and actors_draw makes the screen follow them:
;
;       stamps.asm      has sprite_draw draw each picture once, and keeps the result as masks
;       place.asm       finds each actor's stamp, and the box that it covers
;       shown.asm       finds the boxes of the screen that have changed
;       patches.asm     lists those, and notes which have more than one actor
;       compose.asm     puts tiles and stamps together in a buffer, and copies that to the screen
;
; So a byte of the screen is only ever given its final value, and nothing flickers.
        once
        include "tiles/map.asm"

        ifndef  ACTOR_COUNT
ACTOR_COUNT     equ     8
        endif
        ifndef  ACTOR_EXTRA
ACTOR_EXTRA     equ     0
        endif
ACTOR_STAMPS_ARE_SIZED equ defined(ACTOR_STAMP_BYTES)
        ifndef  ACTOR_STAMP_BYTES
ACTOR_STAMP_BYTES equ   6144
        endif
        assert  ACTOR_COUNT >= 1 && ACTOR_COUNT <= 20, "ACTOR_COUNT is 1 to 20"
        assert  ACTOR_EXTRA >= 0 && ACTOR_EXTRA <= 240, "ACTOR_EXTRA is 0 to 240"

        ifndef  SPRITE_COMPACT
SPRITE_COMPACT  equ     1
        endif
        include "lib/screen.asm"
        include "lib/sprite.asm"

        struct  Actor
picture:
        dw      0                       ; A compact sprite. With 0, the record is free.
inks:   dw      0                       ; See inks.asm. With 0, it takes the colours of the tiles.
width:  db      TILE_WIDTH              ; Of its box, for collisions and for mirroring.
height: db      TILE_HEIGHT
facing: db      SPRITE_PLAIN
x:      dw      0                       ; Of the top left corner of its box. Both are signed.
y:      dw      0
step:   db      0                       ; The picture of its table that actor_play shows next.
extra:  ds      ACTOR_EXTRA             ; The program's own.
        endstruct

        if      !SPRITE_IS_COMPACT
        error   "actors are compact sprites: write `SPRITE_COMPACT equ 1` before the first include"
        elseif  defined(MAP_COLUMNS)
        include "tiles/actors/model.asm"
        include "tiles/actors/records.asm"
        include "tiles/actors/collisions.asm"
        include "tiles/actors/inks.asm"
        include "tiles/actors/stamps.asm"
        include "tiles/actors/boxes.asm"
        include "tiles/actors/patches.asm"
        include "tiles/actors/shown.asm"
        include "tiles/actors/place.asm"
        include "tiles/actors/compose.asm"
        endif
