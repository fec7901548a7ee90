; A *stamp* is a picture as it lands on the screen: mirrored, shifted and coloured. It is made the
; first time that it is needed, from what sprite_draw does to black and to white, and then draws in
; a third of the time.
;
; Its record is followed by its columns, each an AND mask and an OR mask for every line.
        once

STAMP_COLUMNS   equ     LINE_STRIDE - SCREEN_COLUMNS    ; What a picture has beyond these is cut off.
STAMP_LINES     equ     64
STAMP_LISTS     equ     64
STAMP_BIAS      equ     43              ; Columns that make any left edge positive.

        struct  Stamp
next:   dw                              ; In its list.
picture:
        dw
pose:   db                              ; The shift in pixels, 0, 2 or 4, plus the facing.
inks:   dw
top:    db                              ; From the origin, signed.
left:   db                              ; From the column of the origin, signed.
lines:  db
columns:
        db
        endstruct

        section tiles.actors.stamps.memory
stamp_memory:
        ds      ACTOR_STAMP_BYTES
stamp_new:
        ds      Stamp.size

        section tiles.actors.stamps.canvas, in hidden, stride 64, scratch
stamp_canvas:
        ds      STAMP_COLUMNS * STAMP_LINES

        section tiles.actors.stamps.lists, nocross
stamp_lists:
        ds      2 * STAMP_LISTS, 0

; Calls actors_prepare. Clobbers all registers.
actors_prepare_table macro table, count, inks, facing = SPRITE_PLAIN
        assert  (count) >= 1, "a table has at least one picture"
        lxi     h, table
        mvi     b, count
        lxi     d, inks
        mvi     a, facing
        call    actors_prepare
        endm

        section tiles.actors.stamps.prepare

; Makes the stamps of some pictures now, so that no frame has to. It does what there is room for.
;
; In:       HL = a table of pictures, B = how many, 1..255
;           DE = their inks, A = their facing
; Clobbers: A, BC, HL, flags
actors_prepare:
        mov     c, a
.picture:
        push    b
        mov     a, c
        mov     c, m
        inx     h
        mov     b, m
        inx     h
        push    h
.shift: push    psw
        push    b
        push    d
        call    stamp_find
        pop     d
        pop     b
        pop     psw
        adi     2
        cpi     PIXELS_PER_BYTE
        jc      .shift
        pop     h
        pop     b
        dcr     b
        jnz     .picture
        ret

        section tiles.actors.stamps.drop

; Drops all stamps.
;
; Clobbers: A, B, HL, flags
stamps_drop:
        lxi     h, stamp_memory
        shld    stamp_make.free + 1
        lxi     h, stamp_lists
        mvi     b, 2 * STAMP_LISTS
        xra     a
.byte:  mov     m, a
        inx     h
        dcr     b
        jnz     .byte
        ret

; Sets HL to the head of the list for pose A of a picture whose address ends in C.
stamp_list macro
        add     c
        ani     STAMP_LISTS - 1
        add     a
        adi     low(stamp_lists)
        mov     l, a
        mvi     h, high(stamp_lists)
        endm

        section tiles.actors.stamps.find

; Finds a stamp, or makes it.
;
; In:       BC = the picture, DE = its inks, A = the pose
; Out:      HL = the address of its Stamp.top, or carry if there is no room for it
; Clobbers: A, BC, DE
stamp_find:
        sta     .pose + 1
        stamp_list
        push    h
.next:  pop     h
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        ora     h
        jz      stamp_make
        push    h
        inx     h
        for     part, c, b
        inx     h
        mov     a, m
        cmp     part
        jnz     .next
        endm
        inx     h
.pose:  mvi     a, 0
        cmp     m
        jnz     .next
        for     part, e, d
        inx     h
        mov     a, m
        cmp     part
        jnz     .next
        endm
        inx     h
        pop     b
        ret

        section tiles.actors.stamps.make, reads_screen

; Goes on from stamp_find.
stamp_make:
        xchg
        shld    stamp_new + Stamp.inks
        mov     h, b
        mov     l, c
        shld    stamp_new + Stamp.picture
        lda     stamp_find.pose + 1
        sta     stamp_new + Stamp.pose
        call    stamp_measure

.free:  lxi     d, stamp_memory
        lxi     h, Stamp.size
        dad     d
        shld    stamp_masks
        call    stamp_size
        mov     a, b
        mvi     b, 0
.column:
        dad     b
        dad     b
        dcr     a
        jnz     .column
        mvi     a, low(stamp_memory + ACTOR_STAMP_BYTES)
        sub     l
        mvi     a, high(stamp_memory + ACTOR_STAMP_BYTES)
        sbb     h
        rc
        shld    .free + 1

        lda     stamp_new + Stamp.picture
        mov     c, a
        lda     stamp_new + Stamp.pose
        stamp_list
        mov     c, m
        mov     m, e
        inx     h
        mov     b, m
        mov     m, d
        mov     h, b
        mov     l, c
        shld    stamp_new + Stamp.next
        xchg
        lxi     d, stamp_new
        lxi     b, 256 * Stamp.size + 1
        call    screen_copy

        lhld    sprite_corner           ; The program's own clip.
        push    h
        lda     sprite_width
        mov     b, a
        lda     sprite_last_line
        mov     c, a
        inr     c
        push    b
        lhld    stamp_masks
        mvi     a, 0FFh
        call    stamp_draw
        lhld    stamp_masks
        inx     h
        xra     a
        call    stamp_draw
        pop     b
        pop     h
        call    sprite_clip

        call    stamp_colour
        if      exists(pace_look)
        call    pace_look
        endif
        lhld    stamp_masks
        lxi     d, Stamp.top - Stamp.size
        dad     d
        ora     a
        ret

stamp_masks:
        dw      0                       ; Those of the new stamp.

; Out:      B = the columns of the new stamp, C = its lines
; Clobbers: A
stamp_size:
        lda     stamp_new + Stamp.columns
        mov     b, a
        lda     stamp_new + Stamp.lines
        mov     c, a
        ret

; Works out the box of the new stamp, and where in it the origin lies.
;
; In:       HL = the picture, A = the pose
; Clobbers: A, BC, DE, HL, flags
stamp_measure:
        assert  SPRITE_LEFT == 0 && SPRITE_WIDTH == 1 && SPRITE_TOP == 2 && SPRITE_HEIGHT == 3
        mov     b, a
        mov     e, m
        inx     h
        mov     c, m
        inx     h
        push    h
        mov     a, e
        ral
        sbb     a
        mov     d, a                    ; DE = from the origin to the left edge.
        mov     a, b
        ani     SPRITE_FACING
        jz      .facing
        mov     l, c
        mvi     h, 0
        dad     d
        xchg
        call    .negate
.facing:
        mov     a, b
        ani     ~SPRITE_FACING & 0FFh
        mov     l, a
        mvi     h, 0
        dad     d
        push    d
        lxi     d, STAMP_BIAS * PIXELS_PER_BYTE
        dad     d
        call    .divide
        sui     STAMP_BIAS
        sta     stamp_new + Stamp.left
        pop     d
        call    .negate
        xchg
        dad     d
        shld    stamp_draw.x + 1
        lxi     h, PIXELS_PER_BYTE - 1
        mov     b, h
        dad     b
        dad     d
        call    .divide
        cpi     STAMP_COLUMNS
        jc      .narrow
        mvi     a, STAMP_COLUMNS
.narrow:
        sta     stamp_new + Stamp.columns

        pop     h
        mov     a, m                    ; A stamp has whole cells of colour.
        ani     -MAP_COLOUR_LINES & 0FFh
        sta     stamp_new + Stamp.top
        mov     e, a
        ral
        sbb     a
        mov     d, a
        mov     a, m
        sub     e
        inx     h
        add     m
        adi     MAP_COLOUR_LINES - 1
        ani     -MAP_COLOUR_LINES & 0FFh
        cpi     STAMP_LINES
        jc      .low
        mvi     a, STAMP_LINES
.low:   sta     stamp_new + Stamp.lines
        call    .negate
        xchg
        shld    stamp_draw.y + 1
        ret

; DE = -DE.
.negate:
        xra     a
        sub     e
        mov     e, a
        sbb     a
        sub     d
        mov     d, a
        ret

; A = the whole bytes in HL pixels, and HL = the pixels left over. Clobbers DE.
.divide:
        lxi     d, -PIXELS_PER_BYTE
        mvi     a, -1
.byte:  inr     a
        dad     d
        jc      .byte
        lxi     d, PIXELS_PER_BYTE
        dad     d
        ret

; Draws the new stamp's picture on a plain canvas, and keeps the result as one of its two masks.
;
; In:       A = the byte of the canvas, HL = the first mask
; Clobbers: A, BC, DE, HL, flags
stamp_draw:
        push    h
        push    psw
        call    stamp_size
        lxi     h, stamp_canvas
        call    sprite_clip
        pop     psw
        call    screen_fill
        lda     stamp_new + Stamp.pose
        ani     SPRITE_FACING
        lhld    stamp_new + Stamp.picture
.x:     lxi     d, 0
.y:     lxi     b, 0
        call    sprite_draw

        pop     d
        call    stamp_size
        lxi     h, stamp_canvas
.column:
        push    b
        push    h
.line:  push    b
        mov     a, m
        stax    d
        inx     d
        inx     d
        lxi     b, LINE_STRIDE
        dad     b
        pop     b
        dcr     c
        jnz     .line
        pop     h
        inx     h
        pop     b
        dcr     b
        jnz     .column
        ret

; Makes each cell of colour in which the new stamp lights a pixel take its ink.
;
; Clobbers: A, BC, DE, HL, flags
stamp_colour:
        lhld    stamp_new + Stamp.inks
        mov     a, h
        ora     l
        rz
        call    stamp_size
        mov     a, c
        add     a
        sta     .stride + 1
        lda     stamp_new + Stamp.top
        lhld    stamp_masks
.lines: push    psw
        push    b
        push    h
        push    h
        lhld    stamp_new + Stamp.inks
        call    actor_band
        pop     h
        mov     c, a
.cell:  push    h
        xra     a
        rept    MAP_COLOUR_LINES
        inx     h
        ora     m
        inx     h
        endm
        pop     h
        cnz     .ink
.stride:
        lxi     d, 0
        dad     d
        dcr     b
        jnz     .cell
        pop     h
        lxi     d, 2 * MAP_COLOUR_LINES
        dad     d
        pop     b
        pop     psw
        rept    MAP_COLOUR_LINES
        inr     a
        dcr     c
        endm
        jnz     .lines
        ret

; Gives the cell at HL the ink C.
.ink:   push    h
        rept    MAP_COLOUR_LINES, line
        mov     a, m
        ani     PIXEL_MASK
        mov     m, a
        inx     h
        mov     a, c
        rept    2 * line
        add     a
        endm
        ani     ~PIXEL_MASK & 0FFh
        ora     m
        mov     m, a
        inx     h
        endm
        pop     h
        ret
