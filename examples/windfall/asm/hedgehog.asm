; The player, who walks along the bottom of the field.

HEDGEHOG_STEP   equ     4               ; No more than the black margin of his pictures.
HEDGEHOG_START  equ     FIELD_WIDTH / 2
HEDGEHOG_LEAST  equ     hedgehog_0_width / 2
HEDGEHOG_MOST   equ     FIELD_WIDTH - HEDGEHOG_LEAST

        assert  (HEDGEHOG_START - HEDGEHOG_LEAST) % HEDGEHOG_STEP == 0, "he must meet the edges"

        section game.hedgehog.state
hedgehog_x:
        ds      1                       ; Of his middle.
hedgehog_facing:
        ds      1                       ; SPRITE_PLAIN looks right, SPRITE_MIRRORED left.

        section game.hedgehog

; Clobbers: A
hedgehog_reset:
        mvi     a, HEDGEHOG_START
        sta     hedgehog_x
        mvi     a, SPRITE_PLAIN
        sta     hedgehog_facing
        ret

; Takes a step if a cursor key is down and there is room.
;
; Clobbers: A, BC, DE, flags
hedgehog_walk:
        lxi     b, KEY_LEFT
        call    key_down
        mvi     d, -HEDGEHOG_STEP
        mvi     a, SPRITE_MIRRORED
        jnz     .step
        lxi     b, KEY_RIGHT
        call    key_down
        rz
        mvi     d, HEDGEHOG_STEP
        mvi     a, SPRITE_PLAIN
.step:  sta     hedgehog_facing
        lda     hedgehog_x
        add     d
        cpi     HEDGEHOG_LEAST
        rc
        cpi     HEDGEHOG_MOST + 1
        rnc
        sta     hedgehog_x
        ret

; Draws him. His place chooses the picture, so his legs move only while he walks.
;
; Clobbers: A, BC, DE, HL, flags
hedgehog_draw:
        lda     hedgehog_x
        mov     e, a
        mvi     d, 0
        rrc                             ; A picture lasts for eight pixels.
        rrc
        rrc
        assert  hedgehog_count == 4
        ani     hedgehog_count - 1
        lxi     h, hedgehog_table
        call    table_word
        lxi     b, FIELD_HEIGHT
        lda     hedgehog_facing
        jmp     sprite_draw
