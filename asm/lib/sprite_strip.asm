; The inside of sprite_draw: reads each strip, clips it and draws its cells.
;
; There are too few registers, so what holds for a whole sprite is kept in the operands of the
; instructions that use it, and the codes are read through SP.
        once

SPRITE_INR_D    equ     14h

        section lib.sprite.cells, nocross
sprite_cells:
        ds      SPRITE_STRIP_LINES      ; The codes of one packed strip.

; Takes the length of token A from B, stopping at 0. The result is in A, and sets Z.
sprite_count_down macro first, longest
        adi     low(-(first + longest))
        add     b
        jc      .fits
        xra     a
.fits:
        endm

        section lib.sprite.tokens

; Plays tokens until they have given B codes, which may cut the last one short.
;
; In:       DE = the tokens, B = how many codes, HL = where they go
; Out:      DE and HL = just past both
; Clobbers: A, BC, flags
sprite_tokens:
        ldax    d
        inx     d
        cpi     SPRITE_FIRST_REPEAT
        jnc     .special
        mov     m, a
        inr     l
        dcr     b
        jnz     sprite_tokens
        ret

.special:
        cpi     SPRITE_FIRST_CALL
        jnc     .call
        dcr     l
        mov     c, m
        inr     l
        sprite_count_down SPRITE_FIRST_REPEAT, SPRITE_LONGEST_REPEAT
.repeat:
        mov     m, c
        inr     l
        dcr     b
        cmp     b
        jnz     .repeat
        ora     a
        jnz     sprite_tokens
        ret

.call:  sprite_count_down SPRITE_FIRST_CALL, SPRITE_LONGEST_CALL
        push    psw
        mov     c, a
        mov     a, b
        sub     c
        mov     b, a
        ldax    d
        inx     d
        push    d
        add     e
        mov     c, a
        ldax    d
        adc     d
        mov     d, a
        mov     e, c
        call    sprite_tokens
        pop     d
        inx     d
        pop     psw
        mov     b, a
        jnz     sprite_tokens
        ret

; Multiplies A by LINE_STRIDE into DE.
sprite_lines_to_bytes macro
        rrc
        rrc
        mov     d, a
        ani     low(-LINE_STRIDE)
        mov     e, a
        xra     d
        mov     d, a
        endm

        section lib.sprite.strip, reads_screen

; Draws the strips from .next on, and returns to the caller of sprite_draw.
sprite_strip:
        lxi     sp, 0
        if      exists(sprite_hook)
        call    sprite_hook             ; For a program that cannot wait for a whole sprite.
        endif
.next:  lxi     h, 0
        mov     a, m
        mov     c, a
        add     a                       ; Carry = SPRITE_PACKED, sign = SPRITE_NEXT_COLUMN.
        rz
        inx     h
        mov     e, m
        inx     h
        jp      .read
        push    h
        lxi     h, .column + 1
.step:  inr     m
        pop     h
.read:  mov     a, c
        jc      .packed
        ani     SPRITE_STRIP_LINES
        mov     c, a
        mvi     b, 0
        sphl
        dad     b
        jmp     .clip
.packed:
        ani     SPRITE_STRIP_LINES
        mov     b, a
        mov     d, a
        push    d
        xchg
        lxi     h, sprite_cells
        call    sprite_tokens
        xchg
        pop     d
        mov     c, d
        lxi     sp, sprite_cells

; SP = the codes, C = how many, E = the line in the sprite, HL = the next strip.
.clip:  shld    .next + 1
        mvi     d, 0
.top:   lxi     h, 0
        dad     d
        inr     h
        dcr     h
        jnz     .starts_outside
.last_line:
        mvi     a, SCREEN_HEIGHT - 1
        sub     l
        jc      sprite_strip
        cmp     c
        jnc     .fits
        mov     c, a
        inr     c
.fits:  mov     a, l
        sprite_lines_to_bytes
.corner:
        lxi     h, SCREEN
        dad     d
        mov     a, c
        sprite_lines_to_bytes
.page:  mvi     b, 0
.column:
        mvi     a, 0
        if      SPRITE_CAN_SHIFT
.split_columns:
        cpi     0                       ; Left of this, both parts of a shifted cell show.
        jc      sprite_split
        endif
.width: cpi     SCREEN_COLUMNS
        jc      sprite_whole
        if      SPRITE_CAN_SHIFT
        inr     a                       ; Of column -1, what spills over still shows.
        jnz     sprite_strip
.shift: ori     0
        jz      sprite_strip
        inr     b
        inr     b
        xra     a
        jmp     sprite_whole
        else
        jmp     sprite_strip
        endif

.starts_outside:
        inr     h
        jnz     sprite_strip
        mov     a, l                    ; It starts 256 - L lines above the rectangle.
        add     c
        jnc     sprite_strip
        jz      sprite_strip
        mov     e, a
        mov     a, c
        sub     e
        mov     c, e
        mov     l, a
        dad     sp
        sphl
        mvi     l, 0
        jmp     .last_line

; The loops below take four lines a turn and are entered so that they end with a turn. Between
; lines, `mvi e` and a `nop` that is `inr d` once in four step down the screen. This writes them.
;
; In:       HL = the first line, A = the column, DE = the height * LINE_STRIDE
; Out:      DE = the first byte, H = B
sprite_aim macro loop, sideways
        add     l
        mov     l, a
        xchg
        dad     d
        mov     a, h
        sta     {loop}.last_page + 1
        mov     a, l
        rept    4, turn
        adi     LINE_STRIDE + ((turn & 1) ? -(sideways) : (sideways))
        mov     l, a
        sbb     a
        ani     SPRITE_INR_D
        mov     h, a
        shld    {loop}.down{turn} + 1
        if      turn < 3
        mov     a, l
        endif
        endm
        mov     h, b
        endm

sprite_down macro
        mvi     e, 0
        nop
        endm

; Draws code L on the byte at DE. H goes from the AND page to the OR page.
sprite_mask_up macro
        ldax    d
        ana     m
        inr     h
        ora     m
        stax    d
        endm

; The same the other way, which saves resetting H.
sprite_mask_down macro
        ldax    d
        ora     m
        dcr     h
        ana     m
        stax    d
        endm

        section lib.sprite.whole

; Draws C codes from SP down one column, through the pair of tables at page B.
sprite_whole:
        sprite_aim sprite_whole, 0
        mov     a, c
        rrc
        jc      .odd
        rrc
        jc      .line2
.line0: pop     b
        mov     l, c
        sprite_mask_up
.down0: sprite_down
.line1: mov     l, b
        sprite_mask_down
.down1: sprite_down
.line2: pop     b
        mov     l, c
        sprite_mask_up
.down2: sprite_down
.line3: mov     l, b
        sprite_mask_down
.down3: sprite_down
.last_page:
        mvi     a, 0
        cmp     d
        jnz     .line0
        jmp     sprite_strip
.odd:   dcx     sp
        pop     b
        inr     h
        rrc
        jc      .line1
        jmp     .line3

sprite_split_right macro
        pop     b
        mov     l, c
        sprite_mask_up
        inr     e
        inr     h
        sprite_mask_up
        endm

sprite_split_left macro
        mov     l, b
        sprite_mask_down
        dcr     e
        dcr     h
        sprite_mask_down
        endm

        section lib.sprite.split

; Draws C codes from SP down two columns in a zigzag, through the two pairs of tables at page B.
sprite_split:
        sprite_aim sprite_split, 1
        mov     a, c
        rrc
        jc      .odd
        rrc
        jc      .line2
.line0: sprite_split_right
.down0: sprite_down
.line1: sprite_split_left
.down1: sprite_down
.line2: sprite_split_right
.down2: sprite_down
.line3: sprite_split_left
.down3: sprite_down
.last_page:
        mvi     a, 0
        cmp     d
        jnz     .line0
        jmp     sprite_strip
.odd:   dcx     sp
        pop     b
        inr     e
        inr     h
        inr     h
        inr     h
        rrc
        jc      .line1
        jmp     .line3
