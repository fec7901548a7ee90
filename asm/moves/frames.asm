; Looks up frames and swords.
;
; The first FRAMES_LONG records have all these bytes. The others lack the first two, which are 0.
;
;   0       the sword
;   1       dy
;   2       an index into frame_classes, each a role, marks and traits
;   3       the height
;   4, 5    from the top bit down: 5 bits of foot, 5 of dx - RECORD_LEAST_DX, and 6 of reach
;   6, 7    0, or the sprite's distance from the byte before character_pictures
;
; An opponent's block starts with long records for the first FRAMES_REPLACED frames. Their sprites
; count from the block's start.
        once

        section moves.frame_set

; Sets me.frame, and all that belongs to the frame.
;
; In:       A = FRAME_x
; Clobbers: all
frame_set:
        assert  RECORD_LONG == 8 && RECORD_SHORT == 6 && Character.dy == Character.sword + 1
        sta     me.frame
        mov     c, a
        mvi     b, 0
        lhld    me.skin
        xchg
        mov     l, c
        mov     h, b
        dad     h
        cpi     FRAMES_LONG
        jnc     .short
        dad     h
        dad     h
        cpi     FRAMES_REPLACED
        jnc     .own
        mov     a, d
        ora     e
        jz      .own
        push    h
        dad     d
        mov     a, m
        cpi     RECORD_NOT_REPLACED
        pop     b
        jnz     .long
        mov     l, c
        mov     h, b
.own:   lxi     b, frame_records
        dad     b
        lxi     d, (character_pictures - 1) & 0FFFFh
.long:  mov     c, m
        inx     h
        mov     b, m
        inx     h
        jmp     .unpack

.short: dad     b
        dad     h
        lxi     d, frame_records + FRAMES_LONG * (RECORD_LONG - RECORD_SHORT)
        dad     d
        lxi     d, (character_pictures - 1) & 0FFFFh
        mov     c, b

.unpack:                                ; C = sword, B = dy, DE = where sprites count from.
        push    b
        mov     c, m
        inx     h
        mov     a, m
        sta     me.height
        inx     h
        mov     a, m
        inx     h
        mov     b, m
        push    psw
        inx     h
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        ora     h
        jz      .blank
        dad     d
.blank: shld    me.picture

        pop     psw
        mov     l, a
        mov     h, b
        ani     RECORD_REACH_MASK
        sta     me.reach
        dad     h
        dad     h
        mov     a, h
        ani     RECORD_DX_MASK
        adi     RECORD_LEAST_DX
        sta     me.dx
        mov     a, b
        rrc
        rrc
        rrc
        ani     RECORD_FOOT_MASK
        sta     me.foot

        mvi     b, 0
        lxi     h, frame_classes
        dad     b
        dad     b
        dad     b
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        mov     a, m
        sta     me.traits
        xchg
        shld    me.role                 ; And the marks.
        pop     h
        shld    me.sword                ; And dy.
        ret

        section moves.sword_shape

; In:       A = me.sword, not 0
; Out:      HL = its sprite
;           E, D = its origin from the body's, in pixels right and lines down, when he faces left
; Clobbers: A, flags
sword_shape:
        mov     l, a
        mvi     h, 0
        dad     h
        dad     h
        lxi     d, (sword_records - 4) & 0FFFFh
        dad     d
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        ret
