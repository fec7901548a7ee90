; The cells of the screen that is loaded: a tile number each, row after row.
        once

; Sets HL to the cell in a column of row A, and clears carry. Clobbers A and DE.
map_find_cell macro column
        add     a
        adi     low(map_rows)
        mov     l, a
        mvi     h, high(map_rows)
        mov     e, m
        inr     l
        mov     d, m
        mov     l, column
        mvi     h, 0
        dad     d
        endm

; For each section of variables that map_load fills.
map_needs_load macro
        assert  linked(map_load), "the program uses a map's screen, but never calls map_load"
        endm

        section tiles.map.rows, nocross
map_rows:
        rept    MAP_ROWS, row
        dw      map_cells + row * MAP_COLUMNS
        endm

        section tiles.map.cells
map_cells:
        ds      MAP_CELLS
map_sentinel:
        ds      1                       ; What map_find looks for, so that it needs no counter.
        map_needs_load

        section tiles.map.tables, align 256
; A page each, by tile number.
map_bitmap_lows:
        ds      256
map_bitmap_highs:
        ds      256
map_tile_flags:
        ds      256
        map_needs_load

        section tiles.map.get

; Reads a cell. Outside the screen, it finds the empty tile 0.
;
; In:       B = column, C = row
; Out:      A = the tile; HL = the address of the cell, or carry if there is no such cell
map_get:
        mvi     a, MAP_COLUMNS - 1
        cmp     b
        jc      .outside
        mvi     a, MAP_ROWS - 1
        cmp     c
        jc      .outside
        push    d
        mov     a, c
        map_find_cell b
        pop     d
        mov     a, m
        ret
.outside:
        mvi     a, 0
        ret

        section tiles.map.flags

; In:       A = a tile
; Out:      A = its flags
map_flags:
        push    h
        mov     l, a
        mvi     h, high(map_tile_flags)
        mov     a, m
        pop     h
        ret

        section tiles.map.position

; In:       HL = the address of a cell
; Out:      B = its column, C = its row
; Clobbers: flags
map_position:
        push    h
        push    d
        lxi     d, -map_cells
        dad     d
        lxi     d, -MAP_COLUMNS
        mvi     c, -1
.row:   mov     b, l
        inr     c
        dad     d
        jc      .row
        pop     d
        pop     h
        ret

        section tiles.map.locate

; Finds the cell that has a pixel.
;
; In:       DE = x, BC = y, both signed
; Out:      B = column, C = row. Past an edge, they are -1, MAP_COLUMNS or MAP_ROWS.
; Clobbers: A, HL, flags
map_locate:
        mov     l, c
        mvi     h, high(map_line_rows)
        mov     c, m
        mov     a, b
        ora     a
        jz      .across
        mvi     c, -1
        jm      .across
        mvi     c, MAP_ROWS
.across:
        mov     a, d
        ora     a
        mvi     b, -1
        rm
        mvi     b, MAP_COLUMNS
        cpi     2
        rnc
        rar
        mov     a, e
        rar
        mov     l, a
        mvi     h, high(map_thirds)
        mov     a, m
        cpi     MAP_COLUMNS * TILE_COLUMNS
        rnc
        map_divide TILE_COLUMNS
        mov     b, a
        ret

        section tiles.map.set

; Changes a cell, and draws it at once, behind any actors. Outside the screen it does nothing.
; Interrupts must be off.
;
; In:       B = column, C = row, A = the tile
; Clobbers: A, flags
map_set:
        push    h
        push    d
        push    b
        mov     e, a
        call    map_get
        jc      .done
        mov     m, e
        mov     a, c
        map_times TILE_HEIGHT
        mov     d, b
        mov     b, a
        if      exists(actors_cover)
        call    actors_cover
        else
        call    map_draw_tile
        endif
.done:  pop     b
        pop     d
        pop     h
        ret

        section tiles.map.put

; The same for a cell whose address is known.
;
; In:       HL = the address of the cell, A = the tile
; Clobbers: A, flags
map_put:
        push    b
        call    map_position
        call    map_set
        pop     b
        ret
