; Masked sprites, stored once and drawn straight from their packed form: shifted in steps of two
; pixels, mirrored, and clipped at all four edges. Attributes stay as they are on the screen.
;
; With `SPRITE_COMPACT equ 1` before the include, the same routines draw the format Compact instead,
; whose layout is in lib/sprite_compact/draw.asm.
;
; A sprite is its top line and its left edge in pairs of pixels, both counted from its origin plus
; SPRITE_BIAS, then its strips, then 0. A strip is a piece of a column of cells:
;
;       head    SPRITE_PACKED | SPRITE_NEXT_COLUMN | the number of cells, 1..SPRITE_STRIP_LINES
;       line    where it starts below the top line
;       cells   their codes; or, if it is packed, tokens
;
; A token is a code, a repeat of the last code, or a call, which plays a number of codes from any
; earlier token on. A call is followed by the distance to it, as a word counted from its last byte.
        once
        include "hw/pmd85.inc"
        include "lib/sprite_format.inc"

SPRITE_IS_COMPACT equ   defined(SPRITE_COMPACT) && SPRITE_COMPACT
SPRITE_CAN_SHIFT  equ   !(defined(SPRITE_NO_SHIFT) && SPRITE_NO_SHIFT)
SPRITE_CAN_MIRROR equ   !(defined(SPRITE_NO_MIRROR) && SPRITE_NO_MIRROR)

SPRITE_PLAIN    equ     0
SPRITE_FACING   equ     1               ; The bit in which the two facings differ.

SPRITE_INR_M    equ     34h
SPRITE_DCR_M    equ     35h

        if      SPRITE_CAN_MIRROR
SPRITE_MIRRORED equ     SPRITE_FACING
        else
        section lib.sprite.no_mirror    ; It is linked only if the program names SPRITE_MIRRORED.
sprite_no_mirror:
        assert  0, "the program uses SPRITE_MIRRORED, whose tables SPRITE_NO_MIRROR leaves out"
SPRITE_MIRRORED equ     SPRITE_FACING + 0 * sprite_no_mirror
        endif

        section lib.sprite.clip

; Sets the rectangle that sprites are drawn in. Its top left corner becomes x = 0, y = 0. Until the
; first call it is the whole screen.
;
; In:       HL = the address of its top left byte; lines are LINE_STRIDE apart
;           B = its width in bytes; a line must not cross a multiple of LINE_STRIDE
;           C = its height, where 0 means 256
; Clobbers: A, flags
; Clocks:   76
sprite_clip:
        shld    sprite_corner
        mov     a, b
        sta     sprite_width
        mov     a, c
        dcr     a
        sta     sprite_last_line
        ret

        if      SPRITE_IS_COMPACT
        include "lib/sprite_compact/draw.asm"
        else
        include "lib/sprite_book.asm"
        include "lib/sprite_strip.asm"

SPRITE_STACK    equ     6 * (1 + SPRITE_MAX_DEPTH)
SPRITE_X_BIAS   equ     128 * PIXELS_PER_BYTE   ; Keeps the division unsigned.

sprite_corner   equ     sprite_strip.corner + 1
sprite_width    equ     sprite_strip.width + 1
sprite_last_line equ    sprite_strip.last_line + 1

        section lib.sprite.draw

; Draws a sprite with the book that sprite_use_book got last. Interrupts must be off.
;
; In:       HL = the sprite
;           DE = x of its origin in pixels, signed; rounded down to an even number
;           BC = y of its origin, signed
;           A = SPRITE_PLAIN, or SPRITE_MIRRORED to swap what is left and right of the origin;
;               for a compact sprite, add SPRITE_SHADOW to swap its lit and unlit pixels
; Clobbers: A, BC, DE, HL, flags
; Clocks:   at most NAME_clocks, which the converter works out for each sprite
; Stack:    up to SPRITE_STACK bytes
sprite_draw:
        push    d
        mov     e, m
        inx     h
        mov     d, m
        inx     h
        shld    sprite_strip.next + 1
        lxi     h, -SPRITE_BIAS
        dad     b
        mov     c, d
        mvi     d, 0
        dad     d
        shld    sprite_strip.top + 1

        mov     e, c
        lxi     h, SPRITE_X_BIAS - 2 * SPRITE_BIAS
        mvi     b, high(sprite_tables)
        if      SPRITE_CAN_MIRROR
        ora     a
        mvi     a, SPRITE_INR_M
        jz      .facing
        mov     a, e
        cma
        mov     e, a
        lxi     h, SPRITE_X_BIAS - 2 * (255 - SPRITE_BIAS) - PIXELS_PER_BYTE
        mvi     b, high(sprite_tables) + SPRITE_FACING_PAGES
        mvi     a, SPRITE_DCR_M
.facing:
        sta     sprite_strip.step
        endif
        dad     d
        dad     d
        pop     d
        dad     d                       ; HL = x of the first column.
        mov     a, h
        cpi     PIXELS_PER_BYTE
        rnc                             ; Too far off for any column to show.

        mvi     c, 8
.divide:
        dad     h
        mov     a, h
        sui     PIXELS_PER_BYTE
        jc      .bit
        mov     h, a
        inr     l
.bit:   dcr     c
        jnz     .divide
        mov     a, l
        sui     SPRITE_X_BIAS / PIXELS_PER_BYTE
        sta     sprite_strip.column + 1

        if      SPRITE_CAN_SHIFT
        mov     a, h
        ani     110b                    ; The shift: 0, 2 or 4.
        sta     sprite_strip.shift + 1
        jz      .tables
        add     a
        sui     SPRITE_PAIR_PAGES
        add     b
        mov     b, a
        lda     sprite_width
        dcr     a
.tables:
        sta     sprite_strip.split_columns + 1
        endif
        mov     a, b
        sta     sprite_strip.page + 1
        lxi     h, 0
        dad     sp
        shld    sprite_strip + 1
        jmp     sprite_strip
        endif
