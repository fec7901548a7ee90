; The numbers of the sprite format. The converter reads them from here too, so keep them decimal.
        once

SPRITE_BIAS             equ 128
SPRITE_PACKED           equ 128
SPRITE_NEXT_COLUMN      equ 64
SPRITE_STRIP_LINES      equ 63
SPRITE_FIRST_REPEAT     equ 239
SPRITE_FIRST_CALL       equ 246
SPRITE_LONGEST_REPEAT   equ 8
SPRITE_LONGEST_CALL     equ 13
SPRITE_BOOK_END         equ 255
SPRITE_MAX_DEPTH        equ 6           ; How deep calls nest.
SPRITE_STACK            equ 6 * (1 + SPRITE_MAX_DEPTH)
