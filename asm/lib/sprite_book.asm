; Turns a code book into the tables that sprite_draw reads.
;
; For each facing there is a page of AND masks and a page of OR masks for a whole cell, and then,
; for each of the two shifts, such a pair for the part that stays and for the part that spills into
; the next byte. An AND mask clears only unlit pixels, so the two may be applied in either order.
;
; All that takes 20 pages. SPRITE_NO_MIRROR equ 1 halves it, and SPRITE_NO_SHIFT keeps a fifth.
        once

SPRITE_PAIR_PAGES   equ 2
SPRITE_FACING_PAGES equ SPRITE_PAIR_PAGES * (SPRITE_CAN_SHIFT ? 5 : 1)
SPRITE_PAGES        equ SPRITE_FACING_PAGES * (SPRITE_CAN_MIRROR ? 2 : 1)

        section lib.sprite.tables, align 256
sprite_tables:
        ds      256 * SPRITE_PAGES

        section lib.sprite.book

; Makes a code book the one that sprites are drawn with. It takes up to a quarter of a second.
;
; In:       HL = the book: the unlit and the lit pixels of each code, then SPRITE_BOOK_END.
;                With no codes, it stands for the fixed book of all outlined cells.
; Clobbers: A, BC, DE, HL, flags
sprite_use_book:
        xchg
        mvi     l, 0
        ldax    d
        cpi     SPRITE_BOOK_END
        jz      .outlined
.listed:
        mov     c, a
        inx     d
        ldax    d
        mov     b, a
        inx     d
        call    sprite_define
        ldax    d
        cpi     SPRITE_BOOK_END
        jnz     .listed
        ret

.outlined:
        mvi     b, PIXEL_MASK
.lit:   mov     a, b
        add     a
        mov     d, a
        mov     a, b
        rar
        ora     d
        ora     b
        ani     PIXEL_MASK
        mov     e, a                    ; The lit pixels and their neighbours,
        xra     b
        mov     d, a                    ; of which just the neighbours must be unlit.
        mvi     c, PIXEL_MASK
.unlit: mov     a, c
        ana     e
        cmp     d
        cz      sprite_define
        dcr     c
        jp      .unlit
        dcr     b
        jp      .lit
        ret

; Turns D further left, stores the part that is `wanted`, and moves to the next pair of pages.
sprite_store_part macro turns, wanted
        mov     a, d
        if      turns
        rept    turns
        rlc
        endm
        mov     d, a
        endif
        ani     wanted
        xra     e
        mov     m, a
        inr     h
        inr     h
        endm

; Enters one code into every table.
;
; In:       L = the code, B = its lit pixels, C = its unlit pixels
; Out:      L = the next code
; Clobbers: A, H, flags
sprite_define:
        push    d
        mov     d, c
        mvi     e, 0FFh
        mvi     h, high(sprite_tables)
        call    .masks
        mov     d, b
        mvi     e, 0
        mvi     h, high(sprite_tables) + 1
        call    .masks
        pop     d
        inr     l
        ret

; Stores all forms of the pixels in D, XORed with E, in every other page from H on.
.masks: if      SPRITE_CAN_MIRROR
        push    d
        call    .facing
        xthl
        dad     h
        dad     h
        mvi     a, 1 << (PIXELS_PER_BYTE - 1)   ; This bit drops out with the last pixel.
.reverse:
        dad     h
        rar
        jnc     .reverse
        rrc
        rrc
        mov     d, a
        pop     h
        endif
.facing:
        sprite_store_part 0, 111111b
        if      SPRITE_CAN_SHIFT
        sprite_store_part 2, 111100b
        sprite_store_part 2, 000011b
        sprite_store_part 0, 110000b
        sprite_store_part 2, 001111b
        endif
        ret
