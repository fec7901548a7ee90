; The sizes that follow from a map's, and multiplying and dividing by them.
        once

TILE_COLUMNS    equ     TILE_WIDTH / PIXELS_PER_BYTE
STRIP_COLUMNS   equ     2 - TILE_COLUMNS % 2    ; See draw.asm.
TILE_STRIPS     equ     TILE_COLUMNS / STRIP_COLUMNS
MAP_CELLS       equ     MAP_COLUMNS * MAP_ROWS
MAP_WIDTH       equ     MAP_COLUMNS * TILE_WIDTH
MAP_HEIGHT      equ     MAP_ROWS * TILE_HEIGHT
MAP_FIRST_COLUMN equ    MAP_X / PIXELS_PER_BYTE
MAP_CORNER      equ     SCREEN + LINE_STRIDE * MAP_Y + MAP_FIRST_COLUMN

; Multiplies A by a constant. May clobber L.
map_times macro factor
        if      ((factor) & ((factor) - 1)) != 0
        mov     l, a
        endif
        rept    8, turn
        if      ((factor) >> (8 - turn)) != 0
        add     a
        if      (((factor) >> (7 - turn)) & 1) != 0
        add     l
        endif
        endif
        endm
        endm

; Sets HL to A * `factor`. Clobbers DE.
map_times_wide macro factor
        mov     l, a
        mvi     h, 0
        mov     d, h
        mov     e, l
        rept    8, turn
        if      ((factor) >> (8 - turn)) != 0
        dad     h
        if      (((factor) >> (7 - turn)) & 1) != 0
        dad     d
        endif
        endif
        endm
        endm

; Divides A by a constant from 1 to 8, where A is at most SCREEN_COLUMNS. May clobber HL.
map_divide macro divisor
        if      ((divisor) & ((divisor) - 1)) != 0
        mvi     l, 0
        rept    5, turn
        dad     h
        cpi     (divisor) << (4 - turn)
        jc      .less
        sui     (divisor) << (4 - turn)
        inr     l
.less:
        endm
        mov     a, l
        elseif  (divisor) > 1
        ani     low(-(divisor))
        rept    ((divisor) > 1) + ((divisor) > 2) + ((divisor) > 4)
        rrc
        endm
        endif
        endm

        section tiles.map.line_rows, align 256
; The row of each line, or MAP_ROWS below the last.
map_line_rows:
        rept    256, line
        db      min(line / TILE_HEIGHT, MAP_ROWS)
        endm

        section tiles.map.thirds, align 256
; The byte of the screen that has each pair of pixels.
map_thirds:
        rept    256, pair
        db      pair / (PIXELS_PER_BYTE / 2)
        endm
