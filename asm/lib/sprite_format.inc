; The numbers of the sprite format. A test of the converter holds this file to its own.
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
SPRITE_STACK            equ 42
