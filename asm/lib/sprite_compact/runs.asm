; Draws the runs of one strip of a compact sprite.
        once

; Moves BC past the next SPRITE_END.
sprite_skip_runs macro
@@:     ldax    b
        inx     b
        assert  SPRITE_END == 1
        dcr     a
        jnz     @b
        endm

; Draws the two bytes from HL on with the four masks from DE on, and moves HL a line down. DE is
; left at the last mask.
sprite_rightwards macro
        ldax    d
        ana     m
        xchg
        inr     l
        ora     m
        stax    d
        inr     e
        inr     l
        ldax    d
        ana     m
        inr     l
        ora     m
        stax    d
        xchg
        dad     sp
        endm

; The same from the last mask back to the first, which saves resetting DE.
sprite_leftwards macro
        inr     l
        ldax    d
        ora     m
        xchg
        dcr     l
        ana     m
        stax    d
        dcr     e
        dcr     l
        ldax    d
        ora     m
        dcr     l
        ana     m
        stax    d
        xchg
        dad     sp
        inx     h
        endm

        section lib.sprite.pair

; Draws shifted runs down two columns, and goes on at sprite_strips. A run of one or two lines is
; itself the low byte of the mask to start at.
;
; In:       BC = the runs, HL = their first line, A = the left column
sprite_pair:
        add     l
        mov     l, a
        lxi     sp, LINE_STRIDE - 1
.page:  mvi     d, 0
        jmp     .run
.four:  inr     e
        inr     e
        inr     e
        sprite_leftwards
.three: sprite_rightwards
.two:   sprite_leftwards
.one:   sprite_rightwards
.run:   ldax    b
        inx     b
        mov     e, a
        ani     11b
        jz      .one
        jpe     .two
        dcr     e
        jz      sprite_strips
        rar
        jc      .four
        dcr     e
        jmp     .three

sprite_byte macro
        mov     a, m
        ana     e
        ora     d
        mov     m, a
        dad     sp
        endm

        section lib.sprite.column

; Draws the two parts of shifted runs one after the other, as far as they show, and goes on at
; sprite_strips. That is for a shadow, and for any strip on or beyond an edge.
;
; In:       BC = the runs, HL = their first line, A = the left column
sprite_parts:
        mov     d, a
        lda     sprite_strips.step
        assert  SPRITE_DCR_M & SPRITE_FACING
        rar
        lda     .width + 1
        jnc     .far_side
        mvi     a, -2
.far_side:
        cmp     d
        jz      sprite_strips.done      ; No later strip shows either.
        shld    .line + 1
        mov     h, b
        mov     l, c
        shld    .runs + 1
        mov     a, d
.width: cpi     SCREEN_COLUMNS
        jnc     sprite_column.hidden
.runs:  lxi     b, 0
        lxi     h, sprite_column.masks + 1
.part:  mvi     m, 0                    ; Which pair of masks is due.
.line:  lxi     h, 0
        ; Falls through.

; Draws runs down one column. It goes on at sprite_strips, or for a shifted sprite with the part
; that spills over.
;
; In:       BC = the runs, HL = their first line, A = the column
sprite_column:
        add     l
        mov     l, a
        lxi     sp, LINE_STRIDE
        jmp     .run
.shadow:
        cma                             ; What to light: the halo, or as sprite_layers says.
        mov     l, m
        mov     h, a
        mov     a, l
        cma
        jmp     .masked
.four:  sprite_byte
.three: sprite_byte
.two:   sprite_byte
.one:   sprite_byte
        inx     b
.run:   xchg
        ldax    b
        ani     low(~11b)
.masks: ori     0
        mov     l, a
.page:  mvi     h, 0
        mov     a, m
        inr     l
.look:  jc      .shadow                 ; JNC for a shadow.
        mov     h, m
.masked:
        mov     l, a
        xchg                            ; E = the AND mask, D = the OR mask.
        ldax    b
        ani     11b
        jz      .one
        jpe     .two
        rar
        jnc     .three
        ldax    b
        dcr     a
        jnz     .four
        inx     b

.drawn: jmp     sprite_strips           ; Skipped if the sprite is shifted.
        dcx     b
.next_part:
        lxi     h, sprite_parts.part + 1
        mvi     a, SPRITE_SECOND_MASKS
        xra     m
        mov     m, a
        jz      .skip
        lda     sprite_strips.column + 1
        inr     a
        jmp     sprite_parts.width
.hidden:
        lda     .drawn
        cpi     SPRITE_JMP
        jnz     .next_part
.skip:  sprite_skip_runs                ; Just the end, if a part was drawn.
        jmp     sprite_strips
