; Unpacks one strip of a compact sprite.
;
; A cell mostly goes on as it does in other pictures. So for each cell, the book lists the 15 runs
; that follow it most often, and SPRITE_ESCAPE. A nibble chooses one of the 16: its upper two bits
; are a page of the book, and its lower two are added to four times the cell above. A strip starts
; below an empty cell.
;
; Heads, and the runs after escapes, are whole bytes. A byte with two nibbles comes between them
; when its low nibble is due, and its high nibble may be left over for the next strip.
        once

        section lib.sprite.book_copy, align 256
sprite_book_copy:
        ds      SPRITE_BOOK_SIZE

        section lib.sprite.book

; Has the contract that lib/sprite_book.asm gives it.
sprite_use_book:
        lxi     d, sprite_book_copy
.byte:  mov     a, m
        stax    d
        inx     h
        inx     d
        mov     a, d
        cpi     high(sprite_book_copy + SPRITE_BOOK_SIZE)
        jnz     .byte
        mvi     h, high(sprite_book_copy)
        jmp     sprite_use_aligned_book

        section lib.sprite.aligned_book

; Like sprite_use_book for compact sprites, but uses the book where it is, and so needs no copy.
;
; In:       HL = the book, at a multiple of 256, as SET_book is
; Clobbers: A
sprite_use_aligned_book:
        mov     a, h
        sta     sprite_unpack.low_page + 1
        sta     sprite_unpack.high_page + 1
        ret

        section lib.sprite.runs, nocross
        ds      1                       ; sprite_unpack stores one run before it has any.
sprite_runs:
        ds      SPRITE_STRIP_LINES + 1

; Goes on at `next` with the run in A, which is one of the lowest: an empty cell, or the byte after
; an escape. For SPRITE_END it falls through.
sprite_special macro next
        cpi     SPRITE_ESCAPE
        jnz     @f
        pop     h
        dcx     sp
        mov     a, l
@@:     cpi     SPRITE_END
        jnz     next
        endm

        section lib.sprite.unpack, nocross

; Goes on at sprite_strips.unpacked.
;
; Out:      A = the next strip's head, BC = its runs
sprite_unpack:
        lxi     sp, 0
        pop     h
        dcx     sp
        mov     a, l
        sta     .head + 1
        lxi     d, sprite_runs - 1
        xra     a
.nibbles:
        mvi     c, 0
.resume:
        jmp     .fetch

.fetch: pop     b
        dcx     sp
        stax    d
        inr     e
        xra     c
        ani     low(~11b)
        xra     c
        mov     l, a
        mov     a, c
        rrc
        rrc
        ani     11b
.low_page:
        adi     0
        mov     h, a
        mov     a, m
        cpi     SPRITE_ESCAPE + 1
        jc      .low_special

.high:  stax    d
        inr     e
        mov     b, a
        mov     a, c
        rlc
        rlc
        mov     h, a
        rlc
        rlc
        xra     b
        ani     11b
        xra     b
        mov     l, a
        mov     a, h
        ani     11b
.high_page:
        adi     0
        mov     h, a
        mov     a, m
        cpi     SPRITE_ESCAPE + 1
        jnc     .fetch
        sprite_special .fetch
        stax    d
        mvi     a, low(.fetch)
        jmp     .ended

.low_special:
        sprite_special .high
        stax    d
        mov     a, c
        sta     .nibbles + 1
        mvi     a, low(.high)
.ended: sta     .resume + 1
        lxi     h, 0
        dad     sp
        shld    sprite_unpack + 1
        lxi     b, sprite_runs
.head:  mvi     a, 0
        jmp     sprite_strips.unpacked
