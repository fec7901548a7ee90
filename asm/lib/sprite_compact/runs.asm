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

        section lib.sprite.parts

; Draws runs one column at a time, as far as these show, and goes on at sprite_strips. That is for
; cells that are not shifted, that lie on an edge, or that are a shadow.
;
; In:       BC = the runs, HL = their first line, A = the column
sprite_parts:
        cpi     0                       ; From this column on, no strip shows.
        jz      sprite_strips.done
        shld    .line + 1
        mov     h, b
        mov     l, c
        shld    .runs + 1
        lxi     h, 0                    ; The first and the last pair of masks.
.masks  equ     $ - 2
        mov     d, a
        mov     a, l
.part:  sta     sprite_column.masks + 1
        mov     a, d
.width: cpi     SCREEN_COLUMNS
        jnc     .drawn
.line:  lxi     h, 0
        add     l
        mov     l, a
.runs:  lxi     b, 0
        lxi     sp, LINE_STRIDE
        jmp     sprite_column.run
.drawn: lda     .masks + 1
        lxi     h, sprite_column.masks + 1
        cmp     m
        jnz     .spill
        sprite_skip_runs
        jmp     sprite_strips
.spill: lxi     h, sprite_strips.column + 1
        mov     d, m
        inr     d
        jmp     .part

sprite_byte macro
        mov     a, m
        ana     e
        ora     d
        mov     m, a
        dad     sp
        endm

; From .run, draws runs down one column, and goes on at sprite_parts.drawn.
;
; In:       BC = the runs, HL = their first byte, SP = LINE_STRIDE
; Out:      BC = their SPRITE_END
sprite_column:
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
        xchg
        ldax    b
        ani     11b
        jz      .one
        jpe     .two
        rar
        jnc     .three
        ldax    b
        dcr     a
        jnz     .four
        jmp     sprite_parts.drawn
.shadow:
        cma
        mov     l, m
        mov     h, a
        mov     a, l
        cma
        jmp     .masked
