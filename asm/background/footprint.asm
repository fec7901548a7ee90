; A figure's footprint: the columns and bands that it takes on screen.

ROOM_WIDTH      equ     ROOM_COLUMNS * CELL_WIDTH

; If a figure has changed, marks where it was and where it is to be.
;
; In:       HL = the Figure
; Clobbers: all
        section figures.footprint
mark_changed_figure:
        xchg
        lxi     h, Figure.has_changed
        dad     d
        mov     a, m
        ora     a
        rz
        mvi     m, 0
        inx     h
        push    h
        push    d
        call    mark_footprint
        pop     h
        call    find_box
        pop     h
        push    h
        call    store_footprint
        pop     h
        ; Falls through.

; In:       HL = a Figure's first_column
; Clobbers: all
mark_footprint:
        mov     a, m
        inx     h
        adi     low(XCHG)
        mov     c, a
        mov     a, m
        adi     low(XCHG) + 1
        mov     b, a
        mvi     d, high(XCHG)
.row:   inx     h
        mov     a, m
        ora     a
        jz      .row_done
        mov     e, c
.cell:  ldax    d
        ora     m
        stax    d
        inr     e
        mov     a, e
        cmp     b
        jc      .cell
.row_done:
        inr     d
        mov     a, d
        cpi     high(XCHG) + 1 + ROOM_ROWS
        jnz     .row
        ret

; In:       HL = a Figure
; Out:      B to C = the pixels of the room that it takes, D to E = the lines; ends are exclusive
; Clobbers: all
find_box:
        mov     c, m
        inx     h
        mov     b, m
        mov     a, b
        ora     c
        mov     d, b
        mov     e, b
        rz
        inx     b
        inx     b
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        push    h
        inx     h
        inx     h
        mov     a, m
        call    .extent
        mvi     a, ROOM_WIDTH
        call    clamp_extent
        pop     h
        push    d
        mov     e, m
        inx     h
        mov     d, m
        xra     a
        call    .extent
        mvi     a, SCREEN_HEIGHT - 1    ; What lies below the room meets no row.
        call    clamp_extent
        pop     b
        ret

; From DE and the offset and size at BC, mirrored if A is not 0: HL = start, DE = end, BC moved on.
.extent:
        ora     a
        ldax    b
        inx     b
        mov     l, a
        ldax    b
        inx     b
        push    psw
        jz      .offset
        add     l
        cma
        inr     a
        mov     l, a
.offset:
        mov     a, l
        add     a
        sbb     a
        mov     h, a
        dad     d
        pop     psw
        mov     e, a
        mvi     d, 0
        xchg
        dad     d
        xchg
        ret

; In:       HL and DE = signed numbers, A = a limit
; Out:      D and E = the two, brought into 0..limit
; Clobbers: A, HL, flags
clamp_extent:
        sta     .limit
        call    .clamp
        xchg
        mov     d, a
        call    .clamp
        mov     e, a
        ret
.clamp: xra     a
        ora     h
        mvi     a, 0
        rm
        mvi     a, 0
.limit  equ     $ - 1
        rnz
        cmp     l
        rc
        mov     a, l
        ret

; In:       HL = a Figure's first_column; B, C, D, E = a box from find_box
; Clobbers: all
store_footprint:
        mov     a, b
        cmp     c
        jc      .has_width
        lxi     d, 0
.has_width:
        call    .store_column
        mov     a, c
        dcr     a
        call    .store_column
        push    h
        lhld    tiles.lines
        lxi     b, ROW_ENDS
        dad     b
        mvi     a, 1 + ROOM_ROWS
.row:   push    psw
        push    h
        push    d
        call    bands_of_lines
        pop     d
        pop     h
        inx     h
        pop     psw
        xthl
        mov     m, c
        inx     h
        xthl
        dcr     a
        jnz     .row
        pop     h
        ret

.store_column:
        mvi     m, 0
.cell:  inr     m
        sui     CELL_WIDTH
        jnc     .cell
        inx     h
        ret

; In:       HL = the address of a row's end, D to E = lines of the room
; Out:      C = the bands of that row that have any of them
; Clobbers: all
bands_of_lines:
        mvi     c, 0
        mov     a, m
        sub     d
        rc
        mov     d, a                    ; Lines now count up from the row's end: E to D.
        mov     a, m
        sub     e
        jnc     .low
        xra     a
.low:   cpi     MAX_CELL_HEIGHT
        rnc
        mov     e, a
        lhld    tiles.lines
        mvi     b, 1
.band:  mov     a, m
        cmp     d
        rnc
        inx     h
        mov     a, e
        cmp     m
        sbb     a
        ana     b
        ora     c
        mov     c, a
        mov     a, b
        add     a
        mov     b, a
        jp      .band
        assert  BAND_COUNT == 7
        ret
