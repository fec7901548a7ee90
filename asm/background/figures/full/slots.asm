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
; Writes:   figures, stale_boxes
; Clobbers: all
        section figures.put
figure_put:
        cpi     FIGURE_SLOTS
        rnc
        push    psw
        call    find_box
        pop     psw
        lxi     h, slot_count
        cmp     m
        cnc     open_slots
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
        lxi     h, figure.box
        call    load_box
        pop     h
        push    h
        call    meets                   ; As a rule the old box and the new are one.
        pop     h
        push    h
        jc      .join
        call    add_stale_box
        pop     h
        push    h
        call    load_box
        ora     a
.join:  cc      join_box
        call    add_stale_box
        pop     h
        lxi     d, figure
        mvi     b, Figure.size / 3
        assert  Figure.size % 3 == 0
.copy:  rept    3
        ldax    d
        mov     m, a
        inx     d
        inr     l
        endm
        dcr     b
        jnz     .copy
        ret

; Brings all slots up to one into use, as empty ones.
;
; In:       A = the slot, HL = slot_count
; Reads:    figures
; Writes:   figures
; Clobbers: BC, DE, HL, flags
open_slots:
        mov     c, a
.slot:  mov     a, m
        inr     m
        push    h
        call    slot_address
        xra     a
        mvi     b, Figure.size
        call    fill_bytes
        pop     h
        mov     a, c
        cmp     m
        jnc     .slot
        ret

; In:       A = slot
; Out:      HL = its Figure
; Clobbers: A, DE, flags
slot_address:
        lxi     h, figures + FIGURE_SLOTS * LINE_STRIDE
        cma
        adi     FIGURE_SLOTS + 1
        jmp     go_up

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
; Out:      carry and HL = a slot, if its figure has a byte in that box
; Reads:    figures
; Clobbers: A, HL
any_figure_meets:
        lxi     h, figures
        lda     slot_count
        ora     a
.slot:  rz
        sta     .remaining
        push    h
        call    meets
        pop     h
        rc
        mov     a, l
        adi     LINE_STRIDE
        mov     l, a
        jnc     .next
        inr     h
.next:  mvi     a, 0
.remaining equ  $ - 1
        sui     1
        jmp     .slot
