; The slots, and putting a figure into one.

; Each slot is a Figure on a line of its own. One whose box has no width is empty.
        section figures.slots, in hidden, stride 64, scratch
figures:
        ds      FIGURE_SLOTS * HIDDEN_COLUMNS
        assert  Figure.size <= HIDDEN_COLUMNS

; What the program fills in for figure_put.
        section figures.record
figure: ds      Figure.size, 0
        for     field, box, look, x, y, picture, sword, sword_x, sword_y
.{field} equ    figure + Figure.{field}
        endm
.crop_left:     db      0               ; These four are the Box outside which it does not show.
.crop_right:    db      ROOM_BYTES
.crop_top:      db      0
                db      ROOM_WIDTH
.parts_look:    db      0               ; For the routines that each_part calls.
slot_count:     db      0               ; The slots from here on hold rubbish.
is_upside_down: db      0               ; Or FFh.

; Lets all of `figure` show.
;
; Writes:   figures
; Clobbers: A, HL, flags
        section figures.uncrop
figure_uncrop:
        lxi     h, ROOM_BYTES * 256
        shld    figure.crop_left
        xra     a
        sta     figure.crop_top
        ret

; Empties a slot. The next redraw rubs its figure out.
;
; In:       A = slot
; Reads:    figures, stale_boxes
; Writes:   figures, stale_boxes
; Clobbers: all
        section figures.hide
figure_hide:
        lxi     h, slot_count
        cmp     m
        rnc
        call    slot_address
        ; Falls through.

; In:       HL = a slot
; Reads:    figures, stale_boxes
; Writes:   figures, stale_boxes
; Clobbers: all
empty_slot:
        push    h
        call    load_box
        pop     h
        xra     a
        mov     m, a
        inx     h
        mov     m, a
        jmp     add_stale_box

; Says how a figure is to look after the next redraw. If that is as it looks now, nothing is drawn.
;
; In:       A = slot; `figure`, which stays as it is
; Reads:    figures, stale_boxes
; Writes:   figures, stale_boxes, cell_cache, figure_calls
; Clobbers: all
        section figures.put
figure_put:
        cpi     FIGURE_SLOTS
        rnc
        push    psw
        call    find_box
        pop     psw
        push    psw
        lxi     h, slot_count
        cmp     m
        cnc     open_slots
        pop     psw
        call    slot_address
        push    h
        lxi     d, figure
        mvi     b, Figure.size
.same:  ldax    d
        cmp     m
        jnz     .differs
        inx     d
        inr     l
        dcr     b
        jnz     .same
        pop     h
        ret

.differs:
        pop     h
        push    h
        call    empty_slot
        lxi     h, figure.box
        call    load_box
        call    add_stale_box
        pop     h
        lxi     d, figure
        mvi     b, Figure.size
.copy:  ldax    d
        mov     m, a
        inx     d
        inr     l
        dcr     b
        jnz     .copy
        ret

; Brings all slots up to one into use, as empty ones.
;
; In:       A = the slot, HL = slot_count
; Reads:    figures
; Writes:   figures, cell_cache, figure_calls
; Clobbers: all
open_slots:
        mov     b, m
        mov     m, a
        inr     m
        mov     c, a
        mov     a, b
        ora     a
        cz      stand_in
.slot:  mov     a, b
        call    slot_address
        xra     a
        mov     m, a
        inx     h
        mov     m, a
        mov     a, b
        inr     b
        cmp     c
        jc      .slot
        ret

; In:       A = slot
; Out:      HL = its Figure
; Clobbers: A, DE, flags
slot_address:
        lxi     h, figures + FIGURE_SLOTS * LINE_STRIDE
        cma
        adi     FIGURE_SLOTS + 1
        jmp     go_up

; Works out the box of `figure`: around its picture and its sword, within its crop and the room.
;
; Reads:    figures
; Writes:   figures
; Clobbers: all
find_box:
        lxi     h, ROOM_WIDTH           ; From the far end back to 0, so any part widens it.
        shld    figure.box + Box.left
        shld    figure.box + Box.top
        lxi     h, figure.look
        lxi     d, widen_for_part
        call    each_part
        lxi     h, figure.box
        call    load_box
        push    d
        mov     a, b
        call    column_of_pixel
        mov     b, h
        mov     a, c
        adi     PIXELS_PER_BYTE - 1
        call    column_of_pixel
        mov     c, h
        pop     d
        lxi     h, figure.crop_left
        call    intersect
        jc      .shows
        lxi     b, 0
.shows: lxi     h, figure.box
        jmp     store_box

; In:       A = x, at most 250
; Out:      H = its byte column
; Clobbers: A, DE, L, flags
column_of_pixel:
        ani     low(~1)                 ; For an even number, a sixth is as good as 43 / 256.
        mov     e, a
        mvi     d, 0
        mov     l, a
        mov     h, d
        dad     h
        dad     h
        dad     d
        dad     h
        dad     h
        dad     d
        dad     h
        dad     d
        assert  PIXELS_PER_BYTE == 6
        ret

; Widens `figure.box`, which counts pixels for now, to take in a part.
;
; In:       as from each_part
; Reads:    figures
; Writes:   figures
; Clobbers: all
widen_for_part:
        push    b
        call    part_across
        call    clamp_to_room
        xthl
        xchg
        xra     a
        call    part_extent
        call    clamp_to_room
        xchg
        pop     b
        lxi     h, figure.box
        jmp     join_box

; In:       HL and DE = signed numbers
; Out:      H and L = the two, brought into 0..ROOM_WIDTH; no room is as high as that
; Clobbers: A, DE, flags
clamp_to_room:
        call    .clamp
        xchg
        mov     d, a
        call    .clamp
        mov     h, d
        mov     l, a
        ret
.clamp: mov     a, h
        ora     a
        mvi     a, ROOM_WIDTH
        jnz     .far
        cmp     l
        rc
        mov     a, l
        ret
.far:   rp
        xra     a
        ret

; In:       HL = a picture, DE = the x of its origin
; Out:      HL and DE = the x of its left and right sides, BC = the address of its top and height
; Reads:    figures
; Clobbers: A, flags
part_across:
        mov     b, h
        mov     c, l
        assert  SPRITE_LEFT == 0 && SPRITE_WIDTH == 1 && SPRITE_TOP == 2 && SPRITE_HEIGHT == 3
        lda     figure.parts_look
        assert  FIGURE_FLIPPED == 1
        rar
        ; Falls through.

; In:       BC = the address of an offset and a size, DE = the origin; carry to mirror them
; Out:      HL and DE = the start and the end, BC = just past the size
; Clobbers: A, flags
part_extent:
        ldax    b
        inx     b
        jnc     .has_offset
        mov     l, a
        ldax    b
        add     l
        cma
        inr     a
.has_offset:
        call    add_to_de
        ldax    b
        inx     b
        mov     l, a
        mvi     h, 0
        dad     d
        xchg
        ret

; In:       DE = a number, A = a signed byte
; Out:      DE = their sum
; Clobbers: A, flags
add_to_de:
        ora     a
        jp      .add
        dcr     d
.add:   add     e
        mov     e, a
        rnc
        inr     d
        ret

; Calls a routine for a figure's picture and then for its sword, with HL = the picture, and
; DE and BC = the x and y of its origin.
;
; In:       HL = a Figure's `look`, DE = the routine, which may clobber all
; Reads:    figures, span, selection, pen
; Writes:   figures
; Clobbers: all
each_part:
        mov     a, m
        sta     figure.parts_look
        xchg
        shld    .routine
        xchg
        inx     h
        mov     a, m
        ani     low(~1)
        mov     e, a
        inx     h
        mov     d, m
        inx     h
        mov     c, m
        inx     h
        mov     b, m
        inx     h
        mov     a, m
        inx     h
        ora     m
        rz
        push    h
        push    d
        push    b
        call    .part
        pop     d
        pop     b
        pop     h
        inx     h
        mov     a, m
        inx     h
        ora     m
        rz
        push    h
        inx     h
        inx     h
        mov     a, m
        call    add_to_de
        push    d
        mov     d, b
        mov     e, c
        pop     b
        dcx     h
        mov     a, m
        ani     low(~1)
        mov     l, a
        lda     figure.parts_look
        rar
        mov     a, l
        jnc     .has_offset
        cma
        inr     a
.has_offset:
        call    add_to_de
        pop     h
.part:  mov     a, m                    ; HL is at the picture's high byte.
        dcx     h
        mov     l, m
        mov     h, a
        jmp     0
.routine equ    $ - 2

; Calls a routine for each figure that has a byte in the span, with HL = its slot.
;
; In:       HL = the routine, which may clobber all
; Reads:    window, figures, span, selection, pen
; Writes:   figures, cell_cache, span, selection, pen
; Clobbers: all
        section figures.each
each_figure:
        shld    .routine
        lxi     h, figures
        lda     slot_count
.slot:  dcr     a
        rm
        sta     .remaining
        shld    .present
        call    load_box
        lxi     h, span.box
        call    meets
        lhld    .present
        cc      0
.routine equ    $ - 2
        lxi     h, 0
.present equ    $ - 2
        lxi     d, LINE_STRIDE
        dad     d
        mvi     a, 0
.remaining equ  $ - 1
        jmp     .slot

; In:       BC, DE = a box
; Out:      carry if it has a byte in common with a figure's
; Reads:    figures
; Clobbers: A, HL
any_figure_meets:
        lxi     h, figures
        lda     slot_count
        ora     a
.slot:  rz
        push    psw
        push    h
        call    meets
        pop     h
        jc      .found
        push    d
        lxi     d, LINE_STRIDE
        dad     d
        pop     d
        pop     psw
        dcr     a
        jmp     .slot
.found: pop     h
        ret
