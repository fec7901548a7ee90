; Drawing a packed piece. `gfx::coder::token` describes its bytes.

; A directory entry has the highest band that the piece reaches above its DISTANCE_BITS.
TOP_BAND_STEP   equ     1 << (DISTANCE_BITS - 8)

RUN_OF_TWO      equ     80h
ANA_M           equ     0A6h
ORA_M           equ     0B6h
LXI_D           equ     11h
JMP_OPCODE      equ     0C3h
CALL_OPCODE     equ     0CDh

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
        lda     highest_piece
        cmp     b
        jnc     .noted
        mov     a, b
        sta     highest_piece
.noted: mov     b, h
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
        lxi     h, .store
        mvi     a, LXI_D                ; Disarms .run_jump.
        jm      .ready
.or:    mvi     a, ORA_M
.combining:
        lxi     h, .combine
.combining_from:
        sta     .combine
        sta     .combine_first
        sta     .combine_last
        mvi     a, JMP_OPCODE
.ready: sta     .run_jump
        shld    .on_value
        xchg
.resume:
        lxi     d, -LINE_STRIDE
        jmp     .next

.masking:
        mvi     a, ANA_M
        jp      .combining
        push    b                       ; An outlined pass is drawn twice, first as its own mask.
        push    d
        lxi     h, .run_call
        mvi     m, CALL_OPCODE
        push    h
        lxi     h, .outline_value
        call    .combining_from
        pop     h
        mvi     m, LXI_D
        pop     d
        mov     h, d
        mov     l, e
        shld    .column
        pop     b
        jmp     .or

.outline_value:
        call    outline_mask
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
        cpi     TOKEN_SKIP
        jc      .run
        cpi     TOKEN_COLUMN
        jc      .skip
        ora     a
        jmp     .next_column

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
.run_call:
        lxi     d, .outline_run
.run_jump:
        jmp     .combined_run
        lxi     d, -LINE_STRIDE
        jc      .copy_last
.copy:  mov     m, b
        dad     d
.copy_last:
        mov     m, c
        dad     d
        dcr     a
        jnz     .copy
        pop     b
        jmp     .next

.combined_run:
        mov     e, a
        mov     a, c
        sta     .last
        mov     c, e
        lxi     d, -LINE_STRIDE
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

.outline_run:
        push    psw
        mov     a, b
        call    outline_mask
        mov     b, a
        mov     a, c
        call    outline_mask
        mov     c, a
        pop     psw
        ret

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

; In:       A = six pixels
; Out:      A = 0 beside each lit one, else 1; DE = -LINE_STRIDE
; Clobbers: flags
outline_mask:
        mov     d, a
        add     a
        mov     e, a
        mov     a, d
        rar
        ora     e
        cma
        lxi     d, -LINE_STRIDE
        ret
