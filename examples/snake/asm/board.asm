; The board: a byte for each cell, and a tile on the screen for each byte.
        once
        include "hw/pmd85.inc"
        include "lib/random.asm"
        include "lib/screen.asm"
        include "graphics/tile.inc"

BOARD_WIDTH     equ     SCREEN_WIDTH / empty_width
BOARD_HEIGHT    equ     20
BOARD_STRIDE    equ     32              ; So that a cell's address holds its row and its column.
BOARD_TOP       equ     SCREEN_HEIGHT - BOARD_HEIGHT * empty_height

; What a cell holds, which is also the number of its tile. A part of the snake holds the way to the
; next part, so the tail finds its path and no list is needed. BODY is only a tile.
        enum    EMPTY, APPLE, WALL, RIGHT, DOWN, LEFT, UP, BODY
        assert  BODY + 1 == tile_count

        section board.cells, align 1024
board:  ds      BOARD_STRIDE * BOARD_HEIGHT

        section board.code

board_fill macro content, column, row, width, height
        lxi     h, board + (row) * BOARD_STRIDE + (column)
        lxi     b, (width) * 256 + (height)
        mvi     a, content
        call    board_fill_cells
        endm

; Empties the board, with a wall around it.
;
; Clobbers: all
board_reset:
        board_fill WALL, 0, 0, BOARD_WIDTH, 1
        board_fill WALL, 0, BOARD_HEIGHT - 1, BOARD_WIDTH, 1
        board_fill WALL, 0, 0, 1, BOARD_HEIGHT
        board_fill WALL, BOARD_WIDTH - 1, 0, 1, BOARD_HEIGHT
        board_fill EMPTY, 1, 1, BOARD_WIDTH - 2, BOARD_HEIGHT - 2
        ret

; Fills B columns of C rows from the cell at HL with A.
;
; Clobbers: C, DE, HL, flags
board_fill_cells:
        push    b
        push    h
.cell:  push    psw
        push    b
        call    board_put
        pop     b
        pop     psw
        inx     h
        dcr     b
        jnz     .cell
        pop     h
        lxi     b, BOARD_STRIDE
        dad     b
        pop     b
        dcr     c
        jnz     board_fill_cells
        ret

; Puts an apple on an empty cell, of which there must be one.
;
; Clobbers: all
board_drop_apple:
        mvi     c, BOARD_HEIGHT
        call    random_below
        mov     e, a
        mvi     c, BOARD_WIDTH
        call    random_below
        mov     l, e
        mvi     h, 0
        rept    5
        dad     h
        endm
        lxi     d, board
        mov     e, a
        dad     d
        mov     a, m
        cpi     EMPTY
        jnz     board_drop_apple
        mvi     a, APPLE
        ; Falls through.

; Stores A in the cell at HL, and shows it.
;
; Clobbers: A, BC, DE, flags
board_put:
        mov     m, a
        ; Falls through.

; Shows tile A in the cell at HL.
;
; Clobbers: A, BC, DE, flags
board_show:
        push    h
        xchg
        add     a
        mov     c, a
        mvi     b, 0
        lxi     h, tile_table
        dad     b
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        xchg                            ; DE = the tile, HL = the cell.

        mov     a, l
        ani     BOARD_STRIDE - 1
        add     a
        mov     b, a                    ; Two bytes to a column.
        rept    3
        dad     h
        endm
        mov     a, h
        ani     BOARD_STRIDE - 1
        mov     c, a
        add     a
        add     c
        add     a
        add     a                       ; Twelve lines to a row.
        adi     BOARD_TOP
        mov     c, a
        call    screen_address
        screen_size empty_columns, empty_height
        call    screen_copy
        pop     h
        ret
