; Draws tiles.
;
; A tile's bitmap is its *strips* from left to right, each line after line. A strip is two video
; bytes wide, or one if the tile's width in bytes is odd. Bitmaps are read through SP.
        once

MAP_LINE_STEP   equ     LINE_STRIDE - (STRIP_COLUMNS - 1)

; Sets HL to the screen address of line B, at D times `columns` bytes across. Clobbers A and DE.
map_screen_address macro columns
        mov     a, d
        map_times columns
        mov     e, a
        mov     a, b
        rrc
        rrc
        mov     d, a
        ani     low(-LINE_STRIDE)
        ora     e
        mov     e, a
        mov     a, d
        ani     LINE_STRIDE - 1
        mov     d, a
        lxi     h, MAP_CORNER
        dad     d
        endm

; Copies a whole tile from SP to the screen at HL, which is left at its last byte. BC must be
; MAP_LINE_STEP.
map_copy_tile macro
        rept    TILE_STRIPS, strip
        if      strip > 0
        lxi     d, 1 - LINE_STRIDE * (TILE_HEIGHT - 1)
        dad     d
        if      TILE_HEIGHT * STRIP_COLUMNS % 2 == 1
        dcx     sp
        endif
        endif
        rept    TILE_HEIGHT * STRIP_COLUMNS, byte
        if      byte % STRIP_COLUMNS != 0
        inr     l
        elseif  byte > 0
        dad     b
        endif
        if      byte % 2 == 0
        pop     d
        mov     m, e
        else
        mov     m, d
        endif
        endm
        endm
        endm

; Points SP at the bitmap of the tile in L. Clobbers A and HL.
map_find_bitmap macro
        mvi     h, high(map_bitmap_lows)
        mov     a, m
        inr     h
        mov     h, m
        mov     l, a
        sphl
        endm

        section tiles.map.draw_tile

; In:       E = a tile, D = its column, B = its top line
; Clobbers: A, BC, DE, HL, flags
map_draw_tile:
        lxi     h, 0
        dad     sp
        shld    .done + 1
        mov     l, e
        map_find_bitmap
        map_screen_address TILE_COLUMNS
        lxi     b, MAP_LINE_STEP
        map_copy_tile
.done:  lxi     sp, 0
        ret

; A line of equal tiles is one or two register pairs, pushed again and again.
MAP_HAS_RUNS    equ     MAP_COLUMNS > 2 && (TILE_COLUMNS == 1 || TILE_COLUMNS == 2 || TILE_COLUMNS == 4)
MAP_RUN_PUSHES  equ     MAP_COLUMNS * TILE_COLUMNS / 2
MAP_TILE_SPAN   equ     LINE_STRIDE * (TILE_HEIGHT - 1) + TILE_COLUMNS - 1  ; From first to last byte.
MAP_ROW_END     equ     MAP_FIRST_COLUMN + TILE_COLUMNS - 1

        section tiles.map.draw, reads_screen

; Draws the cells, which wipes out the actors until the next actors_draw. Interrupts must be off.
;
; Clobbers: A, BC, DE, HL, flags
map_draw:
        if      exists(actors_forget)
        call    actors_forget
        endif
        lxi     h, 0
        dad     sp
        shld    .done + 1
        if      MAP_HAS_RUNS
        lxi     d, .tile
        lxi     b, .drawn
        lxi     h, map_screen + MapScreen.ground
        mov     a, m
        mvi     m, MAP_NO_GROUND        ; To draw the same screen again must not flicker.
        cpi     MAP_NO_GROUND
        jnz     map_fill
.begin: xchg
        shld    .first + 1
        mov     h, b
        mov     l, c
        shld    .next + 1
        endif
        lxi     h, map_cells + MAP_CELLS
        shld    .drawn + 1
        mvi     a, MAP_ROWS
        sta     .rows + 1
        lxi     d, MAP_CORNER + LINE_STRIDE * (MAP_HEIGHT - 1) + (MAP_COLUMNS + 1) * TILE_COLUMNS - 1
        lxi     b, MAP_LINE_STEP
.row:   lhld    .drawn + 1
        dcx     h
.first: jmp     .tile

; It goes backwards, because PUSH does. DE is the last byte of the tile just drawn.
.drawn: lxi     h, 0
        if      MAP_HAS_RUNS
        mov     a, m
        dcx     h
        cmp     m
        jz      .run
        else
        dcx     h
        endif
.tile:  shld    .drawn + 1
        mov     l, m
        map_find_bitmap
        lxi     h, -MAP_TILE_SPAN - TILE_COLUMNS
        dad     d
        map_copy_tile
.placed:
        xchg
        mov     a, e
        ani     LINE_STRIDE - 1
        if      MAP_ROW_END != 0
        cpi     MAP_ROW_END
        endif
.next:  jnz     .drawn
.row_done:
        lxi     h, MAP_COLUMNS * TILE_COLUMNS - LINE_STRIDE * TILE_HEIGHT
        dad     d
        xchg
.rows:  mvi     a, 0
        dcr     a
        sta     .rows + 1
        jnz     .row
.done:  lxi     sp, 0
        ret

        if      MAP_HAS_RUNS
; These take the place of .drawn and .tile once the ground is there, and pass over its cells.
.drawn_on_ground:
        lhld    .drawn + 1
        mov     a, m
        dcx     h
        cmp     m
        jz      .run
.ground:
        mvi     a, 0
        cmp     m
        jnz     .tile
        mov     a, e
        sui     TILE_COLUMNS
        mov     e, a
        ani     LINE_STRIDE - 1
        cpi     MAP_ROW_END
        dcx     h
        jnz     .ground
        inx     h
        shld    .drawn + 1
        jmp     .row_done

; Spreads the tile just drawn to the left, if at least two more are the same.
.run:   dcx     h
        cmp     m
        inx     h
        jnz     .tile
        mov     a, e
        ani     LINE_STRIDE - 1
        sui     MAP_ROW_END
        map_divide TILE_COLUMNS         ; By a power of two, which keeps HL.
        cpi     2
        jc      .tile
        mov     b, a
        mov     c, a
        mov     a, m
.count: cmp     m
        jnz     .counted
        dcx     h
        dcr     c
        jnz     .count
.counted:
        inx     h
        mov     a, b
        sub     c
        if      TILE_COLUMNS == 1
        rar                             ; An odd one is left for the next turn.
        jnc     .even
        inx     h
.even:  add     a
        endif
        shld    .drawn + 1
        map_times TILE_COLUMNS
        mov     c, a                    ; The bytes to fill.
        mov     a, e
        sub     c
        mov     l, a
        mov     h, d
        shld    .spread + 1
        mov     a, c
        rrc
        cma
        mov     l, a
        mvi     h, 0FFh
        lxi     b, .pushed + 1 - (TILE_COLUMNS > 1 ? TILE_COLUMNS / 2 : 0)
        dad     b
        shld    .enter + 1
        lxi     h, 1 - TILE_COLUMNS
        dad     d
        lxi     b, -LINE_STRIDE
        mvi     a, TILE_HEIGHT + 1
        jmp     .line

        rept    TILE_COLUMNS == 4 ? MAP_RUN_PUSHES / 2 : MAP_RUN_PUSHES
        if      TILE_COLUMNS == 4
        push    b
        endif
        push    d
        endm
.pushed:
        if      TILE_COLUMNS == 4
        lxi     b, -LINE_STRIDE
        endif
        dad     b
.line:  sphl
        if      TILE_COLUMNS == 1
        mov     e, m
        mov     d, e
        else
        pop     d                       ; So the first pushes put the tile itself back.
        endif
        if      TILE_COLUMNS == 4
        pop     b
        endif
        dcr     a
.enter: jnz     0
.spread:
        lxi     h, 0
        lxi     b, MAP_LINE_STEP
        jmp     .placed

; A part of map_draw: covers the whole map with tile A, at a quarter of the cost of drawing it.
map_fill:
        sta     map_draw.ground + 1
        mov     l, a
        map_find_bitmap
        lxi     h, 0
        dad     sp
        lxi     d, MAP_CORNER + MAP_COLUMNS * TILE_COLUMNS
        mvi     a, TILE_HEIGHT
.line:  sta     .lines + 1              ; HL = that line of the bitmap, DE = its end in the first row.
        mov     c, m
        if      TILE_COLUMNS > 1
        inx     h
        endif
        mov     b, m
        inx     h
        shld    .bitmap + 1
        if      TILE_COLUMNS == 4
        lxi     sp, 2 * (TILE_HEIGHT - 1)
        dad     sp
        sphl
        pop     h
        endif
        xchg
        if      TILE_COLUMNS < 4
        lxi     d, LINE_STRIDE * TILE_HEIGHT
        endif
        mvi     a, MAP_ROWS
.row:   sphl
        rept    MAP_COLUMNS * TILE_COLUMNS / 2, word
        if      TILE_COLUMNS == 4 && word % 2 == 0
        push    d
        else
        push    b
        endif
        endm
        if      MAP_COLUMNS * TILE_COLUMNS % 2 == 1
        inx     sp
        push    b
        endif
        if      TILE_COLUMNS < 4
        dad     d
        else
        lxi     sp, LINE_STRIDE * TILE_HEIGHT
        dad     sp
        endif
        dcr     a
        jnz     .row
        lxi     d, (LINE_STRIDE * (1 - MAP_HEIGHT)) & 0FFFFh
        dad     d
        xchg
.bitmap:
        lxi     h, 0
.lines: mvi     a, 0
        dcr     a
        jnz     .line
        lxi     d, map_draw.ground
        lxi     b, map_draw.drawn_on_ground
        jmp     map_draw.begin
        endif
