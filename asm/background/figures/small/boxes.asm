; The boxes that figures take, and which of them must be drawn again. Here the sides of a box count
; pairs of bytes, and it is empty unless left < right.

PAIR_WIDTH      equ     2 * PIXELS_PER_BYTE
CELL_PAIRS      equ     CELL_BYTES / 2

; The boxes that must be drawn again: at most the old and the new one of each figure. The list
; grows downwards from `.end`, where a box that meets no other stands in for the newest.
        section figures.stale_boxes
stale_boxes:
        ds      2 * FIGURE_SLOTS * Box.size, 0
.end:   db      0, 0
.newest:
        dw      .end

; If a figure has changed, works out its new box, and notes that and the old one as stale.
;
; In:       HL = the Figure
; Reads:    figures, stale_boxes
; Writes:   figures, stale_boxes
; Clobbers: all
        section figures.update
update_box:
        xchg
        lxi     h, Figure.has_changed
        dad     d
        xra     a
        cmp     m
        rz
        mov     m, a
        inx     h
        inx     h
        assert  Figure.box == Figure.has_changed + 2
        push    h
        push    d
        call    load_box
        call    add_stale_box
        pop     h
        call    find_box
        pop     h
        call    store_box
        ; Falls through.

; Adds a box to the list. If it meets the newest there, the two become one.
;
; In:       BC, DE = the box, which may be empty
; Reads:    stale_boxes
; Writes:   stale_boxes
; Clobbers: A, HL, flags
add_stale_box:
        mov     a, b
        cmp     c
        rnc
        lhld    stale_boxes.newest
        call    meets
        lhld    stale_boxes.newest
        jc      .join
        rept    Box.size
        dcx     h
        endm
        shld    stale_boxes.newest
        jmp     store_box
.join:  mov     a, b
        call    .lower
        mov     a, c
        call    .raise
        mov     a, d
        call    .lower
        mov     a, e
.raise: cmp     m
        cmc
.widen: jnc     .kept
        mov     m, a
.kept:  inx     h
        ret
.lower: cmp     m
        jmp     .widen

; In:       BC, DE = a box that is not empty
; Out:      carry if it has a byte in common with a figure's
; Reads:    figures
; Clobbers: A, HL
any_figure_meets:
        rept    FIGURE_SLOTS - 1, slot
        lxi     h, figures + slot * Figure.size + Figure.box
        call    meets
        rc
        endm
        lxi     h, figures + (FIGURE_SLOTS - 1) * Figure.size + Figure.box
        jmp     meets

; In:       HL = a cell in ID, on screen
; Out:      BC, DE = its box; D is right only below the strip
; Clobbers: A, HL, flags
box_of_cell:
        mov     a, l
        sui     low(ID)
        add     a
        mov     c, a
        sui     CELL_PAIRS
        mov     b, a
        lines_of_cell
        ret

; In:       HL = a Figure
; Out:      BC, DE = the box that it takes
; Reads:    figures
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
        pop     h
        lxi     b, 0
        mov     a, h
        cmp     l
        rz
        cpi     ROOM_WIDTH / 2
        jc      .left
        sui     ROOM_WIDTH / 2
        mvi     b, ROOM_WIDTH / 2 / PAIR_WIDTH
.left:  inr     b
        sui     PAIR_WIDTH
        jnc     .left
        dcr     b
        mov     c, b
        add     l                       ; Go on counting to the last pixel.
        sub     h
        adi     PAIR_WIDTH - 1
.right: inr     c
        sui     PAIR_WIDTH
        jnc     .right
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
.clamp: mvi     a, 0
.limit  equ     $ - 1
        inr     h
        dcr     h
        jnz     .far
        cmp     l
        rc
        mov     a, l
        ret
.far:   rp
        xra     a
        ret
