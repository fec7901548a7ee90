; Models, from which actor_add fills a record.
        once

ACTOR_WIDEST    equ     90              ; With any shift, that fits the canvas of stamps.asm.
ACTOR_HIGHEST   equ     62

; Writes a model, and refuses one that could not be drawn.
actor_model macro picture, inks = 0, width = TILE_WIDTH, height = TILE_HEIGHT
        if      !exists({picture}_clocks)
        error   "`{picture}` is not the name of one picture in a set with `format: Compact`"
        else
.stamp  equ     Stamp.size + 2 * (({picture}_width + 10) / PIXELS_PER_BYTE) * ({picture}_height + 2)
.needed equ     .stamp * (ACTOR_STAMPS_ARE_SIZED ? 1 : ACTOR_COUNT)
        assert  {picture}_width <= ACTOR_WIDEST && {picture}_height <= ACTOR_HIGHEST, "`{picture}` is larger than an actor may be, which is 90 x 62"
        assert  .needed <= ACTOR_STAMP_BYTES, "each actor like `{picture}` needs ", .stamp, " bytes: define ACTOR_STAMP_BYTES with room for all that are shown at once"
        endif
        if      "{inks}" != "0"
        assert  linked(inks), "`{inks}` is not the label of a list of inks, such as `ink_red`"
        endif
        assert  min(width, height) >= 1, "an actor's box is at least 1 x 1"
        Actor   picture, inks, width, height
        endm
