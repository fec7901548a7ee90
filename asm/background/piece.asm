; Drawing a packed piece. `gfx::coder::token` describes its bytes.

; A directory entry has the highest band that the piece reaches above its DISTANCE_BITS.
TOP_BAND_STEP   equ     1 << (DISTANCE_BITS - 8)

RUN_OF_TWO      equ     80h
ANA_M           equ     0A6h
ORA_M           equ     0B6h

; Draws a piece at `origin`, unless it lies wholly below `lowest_band` or from `top_line` up.
;
; In:       A = the piece's number
; Clobbers: all
        section background.piece
draw_piece:
        mov     e, a
        mvi     d, 0
        lhld    tiles.directory
        dad     d
        dad     d
        mov     e, m
        inx     h
        mov     a, m
        cpi     0
lowest_band equ $ - 1
        rc
        mov     b, a
        ani     TOP_BAND_STEP - 1
        mov     d, a
        dad     d
        if      DRAW_FOR_SPEED
        lda     highest_piece
        cmp     b
        jnc     .noted
        mov     a, b
        sta     highest_piece
.noted:
        endif
        mov     b, h
        mov     c, l
        ; Falls through.

; Draws the passes of a packed image.
;
; In:       BC = the image
; Clobbers: all
;
; From .next on, BC reads tokens, HL is the byte to draw, and DE leads to the one above it.
draw_image:
        ldax    b
        ani     PIXEL_MASK
        cpi     0
top_line equ    $ - 1
        rnc
        cma                             ; The origin is one line below line 0.
        rrc
        rrc
        mov     d, a
        ani     0C0h
        mov     e, a
        mov     a, d
        ori     0C0h
        mov     d, a
        lxi     h, 0
origin  equ     $ - 2
        dad     d
        shld    .column
        xchg
        ldax    b
        inx     b
        add     a
        jnc     .masking
        lxi     h, .copied_run
        shld    .on_run
        lxi     h, .store
        jm      .ready
        mvi     a, ORA_M
.combining:
        sta     .combine
        sta     .combine_first
        sta     .combine_last
        lxi     h, .combined_run
        shld    .on_run
        lxi     h, .combine
.ready: shld    .on_value
        xchg
.resume:
        lxi     d, -LINE_STRIDE
        jmp     .next
.masking:
        mvi     a, ANA_M
        jp      .combining
        lxi     h, .outlined_run
        shld    .on_run
        lxi     h, .outline
        jmp     .ready

.outline:
        mov     d, a
        call    outline_mask
        ana     m
        ora     d
        lxi     d, -LINE_STRIDE
        jmp     .store
.combine:
        ora     m
.store: mov     m, a
        dad     d
.next:  ldax    b
        inx     b
        cpi     TOKEN_END
        jc      .store
.on_value equ   $ - 2
        rz
        inr     a
        jnz     .other
.next_column:
        lxi     h, 0
.column equ     $ - 2
        inx     h
        shld    .column
        jz      .next
.skip:  rrc                             ; A = -lines.
        rrc
        mov     d, a
        ani     0C0h
        mov     e, a
        mov     a, d
        ori     0FCh
        mov     d, a
        dad     d
        jmp     .resume

.other: cpi     TOKEN_RUN
        jc      .call
        jz      draw_image
        cpi     TOKEN_LOOP
        jc      .run
        cpi     TOKEN_COLUMN - 1
        jz      .skip
        jnc     .next_column
        cpi     TOKEN_SKIP
        jnc     .skip

        dcx     b                       ; A loop, whose own token is the end of its stretch for now.
        push    psw
        push    b
        cma
        adi     TOKEN_LOOP - 1
        add     c
        mov     e, a
        sbb     a
        cma
        add     b
        mov     d, a
        mvi     a, TOKEN_END
        stax    b
        inx     b
        ldax    b
.again: push    psw
        push    d
        mov     b, d
        mov     c, e
        call    .resume
        pop     d
        pop     psw
        dcr     a
        jnz     .again
        pop     b
        pop     psw
        dcr     a
        stax    b
        inx     b
        inx     b
        jmp     .resume

.run:   sui     TOKEN_RUN
        mov     e, a
        ldax    b
        inx     b
        mov     d, a
        ora     a
        assert  RUN_OF_TWO == 80h
        jp      .has_values
        ldax    b
        inx     b
.has_values:
        push    b
        ani     PIXEL_MASK
        mov     c, a
        mov     a, d
        ani     PIXEL_MASK
        mov     b, a
        mov     a, d
        add     a
        add     a                       ; Carry if the first value is left out.
        mov     a, e
        lxi     d, -LINE_STRIDE
        jmp     0
.on_run equ     $ - 2

.copied_run:
        jc      .copy_last
.copy:  mov     m, b
        dad     d
.copy_last:
        mov     m, c
        dad     d
        dcr     a
        jnz     .copy
.run_done:
        pop     b
        jmp     .next

.combined_run:
        mov     e, a
        mov     a, c
        sta     .last
        mov     c, e
        mvi     e, low(-LINE_STRIDE)
        jc      .from_last
.pair:  mov     a, b
.combine_first:
        ora     m
        mov     m, a
        dad     d
.from_last:
        mvi     a, 0
.last   equ     $ - 1
.combine_last:
        ora     m
        mov     m, a
        dad     d
        dcr     c
        jnz     .pair
        pop     b
        jmp     .next

.outlined_run:
        push    psw
        mov     d, b
        call    outline_mask
        sta     .first_mask
        mov     d, c
        call    outline_mask
        sta     .last_mask
        mov     a, c
        sta     .last_value
        pop     psw
        mov     c, a
        lxi     d, -LINE_STRIDE
        jc      .outline_last
.outline_pair:
        mov     a, m
        ani     0
.first_mask equ $ - 1
        ora     b
        mov     m, a
        dad     d
.outline_last:
        mov     a, m
        ani     0
.last_mask equ  $ - 1
        ori     0
.last_value equ $ - 1
        mov     m, a
        dad     d
        dcr     c
        jnz     .outline_pair
        jmp     .run_done

.call:  push    h
        mov     e, a
        rrc
        rrc
        inr     e
        dcr     e
        jm      .far
        ori     0F0h
        mov     l, a
        mvi     h, 0FFh
        mvi     a, 3
        jmp     .has_distance
.far:   rrc
        ori     0F8h
        mov     h, a
        ldax    b
        inx     b
        mov     l, a
        mov     a, e
        ani     7
        jz      .jump
.has_distance:
        dad     b
        ana     e
        cma
        dcr     a                       ; The shortest stretch has two bytes.
        mov     e, a
        mvi     d, 0FFh
        xchg
        dad     d
        xchg                            ; The stretch is from DE up to HL,
        mov     a, m
        mvi     m, TOKEN_END            ; and ends because this says so for now.
        xthl
        push    psw
        push    b
        mov     b, d
        mov     c, e
        call    .resume
        pop     b
        pop     psw
        xthl
        mov     m, a
        pop     h
        jmp     .next
.jump:  dad     b
        mov     b, h
        mov     c, l
        pop     h
        jmp     .resume

; In:       D = six pixels
; Out:      A = 0 beside each lit one, else 1
; Clobbers: E, flags
outline_mask:
        mov     a, d
        add     a
        mov     e, a
        mov     a, d
        rar
        ora     e
        cma
        ret
