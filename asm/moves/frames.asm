; Looks up frames and swords.
;
; The first FRAMES_LONG records have all these bytes. Those up to FRAMES_RAISED start at byte 2, and
; the rest at byte 3.
;
;   0       the sword; else 0
;   1       the height plus the sprite's top; else RECORD_USUAL_HEIGHT
;   2       dy; else 0
;   3       an index into frame_classes, each a role, marks and traits
;   4, 5    from the top bit down: 5 bits of foot, 5 of dx - RECORD_LEAST_DX, and 6 of reach
;   6, 7    0, or the sprite's distance from the byte before character_pictures
;
; An opponent's block starts with long records for the first FRAMES_REPLACED frames. A sprite that
; only he has counts from the block's start, plus RECORD_IN_OPPONENT.
        once

        section moves.frame_set

RAISED_RECORDS  equ     frame_records + FRAMES_LONG * (RECORD_LONG - RECORD_RAISED)
SHORT_RECORDS   equ     RAISED_RECORDS + FRAMES_RAISED * (RECORD_RAISED - RECORD_SHORT)

; Sets me.frame, and all that belongs to the frame.
;
; In:       A = FRAME_x
; Clobbers: all
frame_set:
        assert  RECORD_LONG == 8 && RECORD_RAISED == 6 && RECORD_SHORT == 5
        sta     me.frame
        mov     e, a
        mvi     d, 0
        mov     l, a
        mov     h, d
        dad     h
        dad     h
        cpi     FRAMES_LONG
        jc      .long
        dad     d
        cpi     FRAMES_RAISED
        jc      .raised
        lxi     b, SHORT_RECORDS
        dad     b
        mov     e, d
        mvi     c, RECORD_USUAL_HEIGHT
        jmp     .unpack

.raised:
        dad     d
        lxi     b, RAISED_RECORDS
        dad     b
        mov     e, d
        mvi     c, RECORD_USUAL_HEIGHT
        jmp     .dy

.long:  dad     h
        xchg
        cpi     FRAMES_REPLACED
        jnc     .own
        lhld    me.skin
        mov     a, h
        ora     l
        jz      .own
        dad     d
        mov     a, m
        cpi     RECORD_NOT_REPLACED
        jnz     .sword
.own:   lxi     h, frame_records
        dad     d
.sword: mov     e, m
        inx     h
        mov     c, m
        inx     h
.dy:    mov     d, m
        inx     h

.unpack:                                ; E = sword, C = byte 1, D = dy.
        assert  Character.dy == Character.sword + 1
        xchg
        shld    me.sword
        xchg
        push    h
        inx     h
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        mov     a, e
        ani     RECORD_REACH_MASK
        sta     me.reach
        mov     a, d
        rrc
        rrc
        rrc
        ani     RECORD_FOOT_MASK
        sta     me.foot
        xchg
        dad     h
        dad     h
        mov     a, h
        ani     RECORD_DX_MASK
        adi     RECORD_LEAST_DX
        sta     me.dx

        xchg
        mov     e, m
        inx     h
        mov     a, m
        assert  RECORD_IN_OPPONENT == 8000h && RECORD_SPRITE_TOP == 2
        lxi     h, (character_pictures - 1) & 0FFFFh
        mov     d, a
        add     a
        jc      .in_opponent
        ora     e
        jz      .blank
.sprite:
        dad     d
        shld    me.picture
        inx     h
        inx     h
        mov     a, c
        sub     m
.height:
        sta     me.height

        pop     h
        mov     e, m
        mvi     d, 0
        lxi     h, frame_classes
        dad     d
        dad     d
        dad     d
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        mov     a, m
        sta     me.traits
        xchg
        shld    me.role                 ; And the marks.
        ret

.in_opponent:
        rrc
        mov     d, a
        lhld    me.skin
        jmp     .sprite
.blank: xchg
        shld    me.picture
        mov     a, c
        jmp     .height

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
