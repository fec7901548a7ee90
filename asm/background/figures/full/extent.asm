; The box that a figure takes. Its picture and its sword are first measured from the figure's origin,
; plus EXTENT_BIAS, so that bytes will do.

EXTENT_BIAS     equ     80h

; Works out the box of `figure`: around its picture and its sword, within its crop and the room.
;
; Reads:    figures
; Writes:   figures
; Clobbers: all
        section figures.extent
find_box:
        lhld    figure.picture
        mov     a, h
        ora     l
        jz      .nothing
        lxi     d, EXTENT_BIAS * 101h
        call    extent_of_sprite
        lhld    figure.sword
        mov     a, h
        ora     l
        cnz     widen_for_sword
        lda     figure.look
        assert  FIGURE_FLIPPED == 1
        rar
        jnc     .across
        xra     a
        sub     b
        mov     l, a
        xra     a
        sub     c
        mov     b, a
        mov     c, l

.across:
        push    b
        lhld    figure.y
        call    place_in_room
        pop     b
        push    d
        mov     d, b
        mov     e, c
        lhld    figure.x
        mov     a, l
        ani     low(~1)
        mov     l, a
        call    place_in_room
        mov     c, e
        mov     a, d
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
.nothing:
        lxi     b, 0
        mov     d, b
        mov     e, b
.shows: lxi     h, figure.box
        jmp     store_box

; In:       BC, DE = the picture's extent, HL = the sword
; Out:      BC, DE = the extent of both
; Reads:    figures
; Writes:   figures
; Clobbers: A, HL, flags
widen_for_sword:
        push    h
        lxi     h, figure.box
        call    store_box
        lhld    figure.sword_x
        mov     a, l
        ani     low(~1)
        adi     EXTENT_BIAS
        mov     e, a
        mov     a, h
        adi     EXTENT_BIAS
        mov     d, a
        pop     h
        call    extent_of_sprite
        lxi     h, figure.box
        jmp     join_box

; In:       HL = a sprite, E and D = the x and y of its origin
; Out:      BC, DE = its box, in pixels and lines
; Clobbers: A, HL, flags
extent_of_sprite:
        assert  SPRITE_LEFT == 0 && SPRITE_WIDTH == 1 && SPRITE_TOP == 2 && SPRITE_HEIGHT == 3
        mov     a, m
        add     e
        mov     b, a
        inx     h
        add     m
        mov     c, a
        inx     h
        mov     a, m
        add     d
        mov     d, a
        inx     h
        add     m
        mov     e, a
        ret

; In:       HL = the origin's x or y, D and E = two sides of the extent
; Out:      D and E = their places in the room, brought into 0..ROOM_WIDTH; no room is as high as that
; Clobbers: A, BC, HL, flags
place_in_room:
        lxi     b, -EXTENT_BIAS
        dad     b
        mvi     b, 0
        mov     a, d
        call    .side
        mov     d, c
        mov     a, e
        call    .side
        mov     e, c
        ret
.side:  add     l
        mov     c, a
        mov     a, b
        adc     h
        jnz     .far
        mov     a, c
        cpi     ROOM_WIDTH
        rc
.high:  mvi     c, ROOM_WIDTH
        ret
.far:   jp      .high
        mov     c, b
        ret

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
