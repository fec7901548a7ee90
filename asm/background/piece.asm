; Drawing a packed piece. `gfx::coder::token` describes its bytes.

; Above its DISTANCE_BITS, a directory entry has the highest band that the piece reaches.
TOP_BAND_STEP   equ     1 << (DISTANCE_BITS - 8)

ANA_M           equ     0A6h
ORA_M           equ     0B6h
SKIP_BYTE       equ     0FEh            ; CPI, which takes the next instruction as its operand.

; Sets HL to the code for a value of a mode, and notes that for a run.
choose  macro   on_value, on_run
        if      DRAW_FOR_SPEED
        lxi     h, on_run
        shld    draw_image.on_run
        endif
        lxi     h, on_value
        endm

; Turns six pixels, in A and in the register, into A = 0 beside each lit one, else 1.
outline_mask macro pixels
        add     a
        add     a
        ora     pixels
        rar
        cma
        endm

; Turns a run's operand in A into what the loops of runs.asm take.
as_run_value macro
        if      DRAW_FOR_SPEED
        ani     PIXEL_MASK
        else
        ori     TOKEN_VALUE
        endif
        endm

; Calls the hook at each pass and column, for tile sets in which one plane can take too long.
hook_point macro
        if      HOOK_IN_PIECES && exists(background_hook)
        call    hook_in_piece
        endif
        endm

; Clobbers: HL
        section background.hook_in_piece
hook_in_piece:
        push    psw
        push    b
        push    d
        call_hook
        pop     d
        pop     b
        pop     psw
        ret

; Draws a piece at `origin`, unless it lies wholly below `lowest_band` or from `top_line` up.
;
; In:       A = the piece's number
; Reads:    lowest_band, top_line, origin, highest_piece
; Writes:   highest_piece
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
.lowest_band equ $ - 1
        rc
        mov     b, a
        ani     TOP_BAND_STEP - 1
        mov     d, a
        dad     d
        if      DRAW_FOR_SPEED
        mvi     a, 0
.highest equ    $ - 1
        sta     draw_image.is_drawn_on
        cmp     b
        jnc     .noted
        mov     a, b
.noted: ori     1                       ; Never 0 once something is drawn.
        sta     highest_piece
        endif
        mov     b, h
        mov     c, l
        ; Falls through.

; Draws the passes of a packed image.
;
; In:       BC = the image
; Reads:    top_line, origin
; Clobbers: all
;
; From .next on, BC reads tokens, HL is the byte to draw, and DE leads to the one above it.
draw_image:
        ldax    b
        ani     PIXEL_MASK
        cpi     0
.top_line equ   $ - 1
        rnc
        hook_point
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
.origin equ     $ - 2
        dad     d
        shld    .column
        xchg
        ldax    b
        inx     b
        if      DRAW_FOR_SPEED
        cpi     FIRST_DRAWING_HEADER    ; On a blank cell, all but a mask can simply be stored.
        jc      .has_mode
        mvi     l, 0
.is_drawn_on equ $ - 1
        dcr     l
        inr     l
        jz      .storing
.has_mode:
        endif
        add     a                       ; The mode's two bits are now carry and sign.
        jnc     .masking
        mvi     a, ORA_M
        jp      .combining
.storing:
        choose  .store, copied_run
.ready: shld    .on_value
        xchg
.resume:
        lxi     d, -LINE_STRIDE
        jmp     .next
.masking:
        mvi     a, ANA_M
        jp      .combining
        choose  .outline, outlined_run
        jmp     .ready
.combining:
        sta     .combine
        if      DRAW_FOR_SPEED
        sta     run_first_mode
        sta     run_last_mode
        endif
        choose  .combine, combined_run
        jmp     .ready

.outline:
        mov     e, a
        outline_mask e
        ana     m
        ora     e
        mvi     e, low(-LINE_STRIDE)
        db      SKIP_BYTE
.combine:
        ora     m
.store: mov     m, a
        dad     d
.next:  ldax    b
        inx     b
        sub     e
        assert  TOKEN_VALUE == low(-LINE_STRIDE)
        jnc     .store
.on_value equ   $ - 2
        inr     a                       ; The two commonest tokens become 0 in turn: the end,
        rz
        cpi     TOKEN_COLUMN - 1
        inr     a                       ; and a plain next column.
        jc      .other
        hook_point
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
        jz      draw_image              ; Another pass.
        cpi     TOKEN_LOOP
        jc      .run
        cpi     TOKEN_SKIP
        jnc     .skip

        dcx     b                       ; A loop. For now, its own token ends the bytes that it repeats.
        push    psw
        push    b
        sui     TOKEN_LOOP + LONGEST_CALL
        add     c
        mov     e, a
        mvi     a, 0FFh
        adc     b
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
        sui     TOKEN_BIAS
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
        as_run_value
        mov     c, a
        mov     a, d
        as_run_value
        mov     b, a
        mov     a, d
        add     a
        add     a                       ; Carry if the first value is left out.
        mov     a, e
        lxi     d, -LINE_STRIDE
        if      DRAW_FOR_SPEED
        jmp     0
.on_run equ     $ - 2
        else
        jmp     plain_run
        endif

.call:  xchg                            ; DE keeps the byte to draw meanwhile.
        mov     h, a
        add     a
        mov     a, h
        jc      .far
        rrc                             ; Each field is negative once the bits above it are set.
        rrc
        ori     0F0h
        mov     l, a
        mov     a, h
        mvi     h, 0FFh
        ori     0FCh
.has_distance:                          ; A = 1 - the length, HL = the distance to its end.
        dad     b
        push    b
        dcr     a
        add     l
        mov     c, a
        mvi     a, 0FFh
        adc     h
        mov     b, a
        mov     a, m
        mvi     m, TOKEN_END            ; For now, this ends the bytes that are called.
        push    h
        push    psw
        xchg
        lxi     d, -LINE_STRIDE
        call    .next
        pop     psw
        pop     b
        stax    b
        pop     b
        jmp     .next

.far:   push    psw
        rrc
        rrc
        rrc
        ori     0F8h
        mov     h, a
        ldax    b
        inx     b
        mov     l, a
        pop     psw
        ori     0F8h
        cpi     -1                      ; A far call of two bytes would save nothing: it is a jump.
        jnz     .has_distance
        dad     b
        mov     b, h
        mov     c, l
        xchg
        jmp     .resume
