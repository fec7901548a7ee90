; The pictures of eight cells without figures, kept as drawn, since copying them takes a third of the time.
;
; They lie in two banks of four, above and below the buffer. A cell has only one place: the next
; cell of a row has the next, and the cell below has the same in the other bank. So a row of eight
; cells fits, and so do four in each of two rows.
;
; The hidden columns are too short for more than that, so the banks take in the buffer's margins.
; What draws there must forget the bank.

CACHE_BANK_CELLS equ    HIDDEN_COLUMNS / CELL_BYTES
CACHE_CELLS     equ     2 * CACHE_BANK_CELLS
CACHE_OWN_LINES equ     MAX_CELL_HEIGHT - BUFFER_MARGIN
CACHE_LINE      equ     WINDOW_LINE + 4 * WINDOW_ROWS
BUFFER_LINE     equ     CACHE_LINE + CACHE_OWN_LINES

        section figures.cache.upper, at HIDDEN_LINE_0 + CACHE_LINE * LINE_STRIDE, stride 64, scratch
upper_bank:
        ds      HIDDEN_COLUMNS * CACHE_OWN_LINES
        section figures.cache.lower, at HIDDEN_LINE_0 + (BUFFER_LINE + BUFFER_LINES) * LINE_STRIDE, stride 64, scratch
lower_bank:
        ds      HIDDEN_COLUMNS * CACHE_OWN_LINES

UPPER_ORIGIN    equ     upper_bank + MAX_CELL_HEIGHT * LINE_STRIDE
LOWER_ORIGIN    equ     lower_bank + CACHE_OWN_LINES * LINE_STRIDE

        section figures.cache.tags, in hidden, stride 64, scratch
cell_cache:
.tags:          ds      CACHE_CELLS     ; For each place, the tag of the cell that it holds, or 0,
.groups:        ds      CACHE_CELLS     ; and that cell's `not_in_groups`.

; Looks for a cell in the cache.
;
; In:       HL = the cell in ID
; Out:      DE = the address of the tag of its place, C = its own tag; Z if it is there
; Reads:    cell_cache
; Clobbers: A
        section figures.cache
find_cell:
        mov     a, h                    ; Rows count 12, which is more than a row and 4 modulo 8.
        add     a
        add     h
        add     a
        add     a
        add     l
        sui     low(12 * high(ID) + low(ID) + 1 - CACHE_CELLS)
        mov     c, a
        ani     CACHE_CELLS - 1
        ori     low(cell_cache.tags)
        mov     e, a
        mvi     d, high(cell_cache.tags)
        ldax    d
        cmp     c
        ret

; In:       C = a cell's tag
; Out:      HL = the origin of its place
; Clobbers: A, flags
cached_origin:
        mov     a, c
        add     a
        add     a
        ori     low(UPPER_ORIGIN)
        ani     low(UPPER_ORIGIN) + HIDDEN_COLUMNS - 1
        assert  CELL_BYTES == 4
        mov     l, a
        mov     a, c
        ani     CACHE_BANK_CELLS
        mvi     h, high(UPPER_ORIGIN)
        rz
        mvi     h, high(LOWER_ORIGIN)
        ret

; Draws a cell into the cache.
;
; In:       HL = the cell in ID; C and DE as from find_cell
; Reads:    window, cell_cache
; Writes:   cell_cache, selection, pen
; Clobbers: A, BC, DE, flags
cache_cell:
        mov     a, c
        stax    d
        push    d
        push    b
        mvi     b, ALL_BANDS
        call    select_cell
        pop     b
        call    cached_origin
        call    clear_and_draw_behind
        pop     h
        lxi     d, cell_cache.groups - cell_cache.tags
        dad     d
        lda     not_in_groups
        mov     m, a
        call    draw_front
        call_hook
        lhld    cell
        ret

; In:       HL = a cell in ID
; Reads:    cell_cache
; Writes:   cell_cache
; Clobbers: A, C, DE, flags
forget_cell:
        call    find_cell
        rnz
        xra     a
        stax    d
        ret

; Writes:   cell_cache
; Clobbers: A, HL, flags
forget_cells:
        lxi     h, cell_cache.tags
        call    forget_bank
        ; Falls through.

; In:       HL = the first tag of a bank
; Out:      HL = just past its last
; Writes:   cell_cache
; Clobbers: A, flags
forget_bank:
        mvi     a, CACHE_BANK_CELLS
.tag:   mvi     m, 0
        inx     h
        dcr     a
        jnz     .tag
        ret
