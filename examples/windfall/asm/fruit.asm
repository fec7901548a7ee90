; What falls. All fruit has one speed and keeps its distance, so no two ever overlap. One that reaches
; the ground starts again at the top, as a new one.

        enum    APPLE, BURR, GONE       ; In the order of fruit_table.

        struct  Fruit
y:      ds      1                       ; Of the line below it.
x:      ds      1                       ; Of its middle.
kind:   ds      1
        endstruct

FRUIT_COUNT     equ     6
FRUIT_SPACING   equ     FIELD_HEIGHT / FRUIT_COUNT
FRUIT_LANES     equ     FIELD_COLUMNS - 1       ; A sprite is drawn fastest at a multiple of six.
FRUIT_SLOWEST   equ     2
FRUIT_FASTEST   equ     4                       ; The black margin above its picture.
FRUIT_TOUCH_Y   equ     FIELD_HEIGHT - hedgehog_0_height + 2
FRUIT_REACH     equ     18                      ; It touches him if their middles are this near.
BURR_CHANCES    equ     8                       ; Of this many, as many as the speed are burrs.

        section game.fruit.state
fruits: ds      FRUIT_COUNT * Fruit.size
fruit_speed:
        ds      1                       ; Lines in a frame.

        section game.fruit

; Empties the air.
;
; Clobbers: A, HL, flags
fruit_reset:
        mvi     a, FRUIT_SLOWEST
        sta     fruit_speed
        lxi     h, fruits
        xra     a
.next:  mov     m, a
        inx     h
        mvi     m, 0
        inx     h
        mvi     m, GONE
        inx     h
        adi     FRUIT_SPACING
        cpi     FRUIT_COUNT * FRUIT_SPACING
        jnz     .next
        ret

; Makes all fruit fall faster, up to a limit.
;
; Clobbers: A, HL, flags
fruit_hurry:
        lxi     h, fruit_speed
        mov     a, m
        cpi     FRUIT_FASTEST
        rnc
        inr     m
        ret

; Clobbers: A, BC, DE, HL, flags
fruit_fall_all:
        lxi     h, fruits
        lda     fruit_speed             ; Read once, since a catch may change it.
        mov     c, a
        mvi     b, FRUIT_COUNT
.next:  push    b
        push    h
        call    fruit_fall
        pop     h
        lxi     b, Fruit.size
        dad     b
        pop     b
        dcr     b
        jnz     .next
        ret

; Moves and draws one fruit, and settles what it meets.
;
; In:       HL = a Fruit
;           C = lines to fall
; Clobbers: A, BC, DE, HL, flags
fruit_fall:
        mov     a, m
        add     c
        mov     m, a
        cpi     FIELD_HEIGHT
        jnc     .landed
        cpi     FRUIT_TOUCH_Y
        jc      fruit_draw
        inx     h
        lda     hedgehog_x
        sub     m
        dcx     h
        adi     FRUIT_REACH
        cpi     2 * FRUIT_REACH + 1
        jnc     fruit_draw
        call    fruit_remove
        cpi     APPLE
        jz      score_apple
        cpi     BURR
        jz      score_burr
        ret

.landed:
        call    fruit_remove
        mov     a, m
        sui     FIELD_HEIGHT
        mov     m, a
        inx     h
        xchg
        mvi     c, FRUIT_LANES
        call    random_below
        inr     a
        add     a
        mov     b, a
        add     a
        add     b                       ; Six pixels to a lane.
        stax    d
        inx     d
        mvi     c, BURR_CHANCES
        call    random_below
        lxi     h, fruit_speed
        cmp     m
        xchg
        mvi     m, APPLE
        rnc
        mvi     m, BURR
        ret

; Rubs a fruit out, if it is not gone already.
;
; In:       HL = a Fruit
; Out:      A = the kind that it was
; Clobbers: BC, DE, flags
fruit_remove:
        push    h
        inx     h
        inx     h
        mov     a, m
        mvi     m, GONE
        pop     h
        cpi     GONE
        rz
        push    psw
        push    h
        call    fruit_show
        pop     h
        pop     psw
        ret

; Draws a fruit, unless it is gone.
;
; In:       HL = a Fruit
; Clobbers: A, BC, DE, HL, flags
fruit_draw:
        xchg
        lxi     h, Fruit.kind
        dad     d
        mov     a, m
        cpi     GONE
        rz
        xchg
                                        ; Falls through.

; Draws the picture of a fruit's kind. That of GONE is black.
;
; In:       HL = a Fruit
; Clobbers: A, BC, DE, HL, flags
fruit_show:
        mov     c, m
        inx     h
        mov     e, m
        inx     h
        mov     a, m
        lxi     h, fruit_table
        call    table_word
        mvi     b, 0
        mov     d, b
        mvi     a, SPRITE_PLAIN
        jmp     sprite_draw
