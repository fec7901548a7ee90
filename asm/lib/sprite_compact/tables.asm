; The masks of compact sprites. A cell's lit pixels are its code, and it clears the pixels beside
; them, so the tables are the same for all sets.
;
; A page has two pairs of an AND mask and an OR mask for each code. In the first page they are for
; the two facings. Then comes a page for each shift and facing, with a pair for the part that stays
; and a pair for the part that spills into the next byte. An AND mask clears only unlit pixels, so
; the masks of a pair may be applied in either order.
        once

SPRITE_PAGES        equ 5
SPRITE_SECOND_MASKS equ 2

; Sets sprite_lit to the pixels of `code`, with left and right swapped if `mirrored`.
sprite_face macro code, mirrored
sprite_lit = 0
        rept    PIXELS_PER_BYTE, pixel
sprite_lit = sprite_lit | (((code >> pixel) & 1) << (mirrored ? PIXELS_PER_BYTE - 1 - pixel : pixel))
        endm
        endm

; The masks for byte 0 or 1 of the cell sprite_lit, once it is moved right by `shift`.
sprite_masks macro shift, part
sprite_halo = ((sprite_lit << 1) | (sprite_lit >> 1)) & PIXEL_MASK & ~sprite_lit
        db      0FFh ^ (((sprite_halo << shift) >> (part * PIXELS_PER_BYTE)) & PIXEL_MASK)
        db      ((sprite_lit << shift) >> (part * PIXELS_PER_BYTE)) & PIXEL_MASK
        endm

        section lib.sprite.tables, align 256
sprite_tables:
        rept    PIXEL_MASK + 1, code
        rept    2, mirrored
        sprite_face code, mirrored
        sprite_masks 0, 0
        endm
        endm

        for     shift, 2, 4
        rept    2, mirrored
        rept    PIXEL_MASK + 1, code
        sprite_face code, mirrored
        sprite_masks shift, 0
        sprite_masks shift, 1
        endm
        endm
        endm
        assert  $ - sprite_tables == 256 * SPRITE_PAGES
