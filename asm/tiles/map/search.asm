; Finds the cells that have a tile or a flag.
        once

; Lets lib/pace.asm see its timer, if the program has that. Clobbers A and flags.
map_keep_pace macro
        if      exists(pace_look)
        push    d
        push    h
        call    pace_look
        pop     h
        pop     d
        endif
        endm

        section tiles.map.find

; Finds the first cell that has a tile, in reading order.
;
; In:       A = the tile
; Out:      HL = the address of the cell, or carry if there is none
; Clobbers: flags
map_find:
        lxi     h, map_cells - 1
                                        ; Falls through.
; The same for the cells after one that was found.
;
; In:       A = the tile, HL = the address of that cell
; Out:      HL = the address of the next, or carry if there is none
; Clobbers: flags
map_find_next:
        sta     map_sentinel
        call    .scan
        push    h
        push    d
        lxi     d, -map_sentinel
        dad     d
        pop     d
        pop     h
        ret
.scan:  rept    8
        inx     h
        cmp     m
        rz
        endm
        jmp     .scan

        section tiles.map.count

; In:       A = a tile
; Out:      DE = the number of cells that have it
; Clobbers: HL, flags
map_count:
        lxi     d, 0
        call    map_find
.cell:  rc
        inx     d
        call    map_find_next
        jmp     .cell

        section tiles.map.replace

; Changes and draws every cell that has a tile. Interrupts must be off.
;
; In:       A = the tile, E = the one to take its place
; Clobbers: HL, flags
map_replace:
        call    map_find
.cell:  rc
        push    psw
        mov     a, e
        call    map_put
        map_keep_pace
        pop     psw
        call    map_find_next
        jmp     .cell

        section tiles.map.each_cell

; Calls a routine for each cell whose tile has one of some flags, with A = the tile, HL = the address
; of the cell, B = its column and C = its row. It goes backwards, from the bottom right, so that what
; falls is met only once.
;
; In:       A = the flags
;           HL = the routine, which may clobber all registers
; Clobbers: A, BC, DE, HL, flags, and all that the routine does
map_each_cell:
        xchg                            ; This may be a walk within a walk.
        lhld    .routine + 1
        push    h
        lhld    .first
        push    h
        xchg
        shld    .routine + 1
        mov     b, a
        mvi     c, MAP_ROWS - 1
        mvi     d, high(map_tile_flags)
        lxi     h, map_cells + MAP_CELLS
.row:   mov     a, l
        sui     MAP_COLUMNS
        sta     .first + 1
        rept    MAP_COLUMNS
        dcx     h
        mov     e, m
        ldax    d
        ana     b
        cnz     .found
        endm
        map_keep_pace
        dcr     c
        jp      .row
        pop     h
        shld    .first
        pop     h
        shld    .routine + 1
        ret

.found: push    b
        push    d
        push    h
        mov     a, l
.first: sui     0
        mov     b, a
        mov     a, e
.routine:
        call    0
        pop     h
        pop     d
        pop     b
        ret
