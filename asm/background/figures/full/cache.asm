; The pictures of eight cells without figures, kept as drawn, since copying them takes a third of the time.
;
; They lie in two banks of four, above and below the buffer. A cell has only one place: the next
; cell of a row has the next, and the cell below has the same in the other bank. So a row of eight
; cells fits, and so do four in each of two rows.
;
; The hidden columns are too short for more than that, so the banks take in the buffer's margins.
; What draws there must forget the place.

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
cell_cache:     ds      CACHE_CELLS     ; For each place, the tag of the cell that it holds, or one of these:
UNUSED          equ     0               ; None of its cells has had a figure, so the screen has their pictures.
FORGOTTEN       equ     0FFh

; Looks for a cell in the cache.
;
; In:       HL = the cell in ID
; Out:      DE = the address of the tag of its place, A = that tag, C = its own; Z if it is there
; Reads:    cell_cache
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
        ori     low(cell_cache)
        mov     e, a
        mvi     d, high(cell_cache)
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

; Brings a cell into the cache.
;
; In:       HL = the cell in ID; A, C and DE as from find_cell
; Reads:    window, cell_cache
; Writes:   cell_cache, selection, pen
; Clobbers: A, BC, DE, flags
cache_cell:
        assert  UNUSED == 0
        ora     a
        push    psw
        mov     a, c
        stax    d
        push    b
        mvi     b, ALL_BANDS
        call    select_cell
        pop     b
        call    cached_origin
        pop     psw
        jz      .from_screen
        call    clear_and_draw_behind
        call    draw_front
.done:  call_hook
        lhld    cell
        ret
.from_screen:
        push    h
        call    screen_origin
        pop     d
        call    draw_through_buffer.copy
        jmp     .done

; In:       HL = a cell in ID
; Reads:    cell_cache
; Writes:   cell_cache
; Clobbers: A, C, DE, flags
forget_cell:
        call    find_cell
        jz      .forget
        assert  UNUSED == 0
        ora     a
        rnz
.forget:
        mvi     a, FORGOTTEN
        stax    d
        ret

; Writes:   cell_cache
; Clobbers: A, B, HL, flags
forget_cells:
        mvi     a, FORGOTTEN
        ; Falls through.

; In:       A = the tag for every place
; Writes:   cell_cache
; Clobbers: B, HL, flags
tag_places:
        lxi     h, cell_cache
        mvi     b, CACHE_CELLS
        ; Falls through.

; In:       HL = the first of B bytes, A = their value
; Writes:   cell_cache, figures
; Clobbers: B, HL, flags
fill_bytes:
        mov     m, a
        inx     h
        dcr     b
        jnz     fill_bytes
        ret

; Forgets the place that takes in a margin of the buffer, in the columns of `origin`.
;
; In:       A = 0 for the upper margin, FFh for the lower
; Reads:    origin
; Writes:   cell_cache
; Clobbers: A, DE, flags
forget_margin:
        ani     CACHE_BANK_CELLS
        mov     e, a
        lda     origin
        ani     HIDDEN_COLUMNS - 1
        rrc
        rrc
        assert  CELL_BYTES == 4
        add     e
        adi     low(cell_cache)
        mov     e, a
        mvi     d, high(cell_cache)
        jmp     forget_cell.forget
