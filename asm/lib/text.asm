; Text in characters of 6 x 8 pixels, 48 to a line. Nothing here clips.
        once
        include "hw/pmd85.inc"
        include "lib/font.asm"
        include "lib/screen.asm"

TEXT_LINE_HEIGHT equ    10
TEXT_NEW_LINE   equ     10
TEXT_INVERSE    equ     PIXEL_MASK

; A byte that later text is XORed with: 0, or any of TEXT_INVERSE, ATTR_DIM and ATTR_BLINK.
text_style      equ     text_character.style + 1

; Prints a fixed string at a fixed place.
;
; Out:      HL = where the next character would go
; Clobbers: A, BC, DE, flags
text_at macro   column, line, string
        assert  (line) + FONT_HEIGHT <= SCREEN_HEIGHT, "the text would run off the bottom of the screen"
        screen_at h, column, line
        call    text_inline
        dz      string
        endm

; Prints a fixed string in the middle of a line.
;
; Out:      HL = where the next character would go
; Clobbers: A, BC, DE, flags
text_centred macro line, string
        assert  strlen(string) <= SCREEN_COLUMNS, "the text is wider than the screen"
        text_at (SCREEN_COLUMNS - strlen(string)) / 2, line, string
        endm

        section lib.text.inline

; Prints the string that follows the call, and returns to what follows its 0.
;
; In:       HL = the address of the top byte of the first character
; Out:      HL = where the next character would go
; Clobbers: A, BC, DE, flags
text_inline:
        pop     d
        call    text_print
        push    d
        ret

        section lib.text.print

; Prints a string. "\n" goes on TEXT_LINE_HEIGHT lines below its start.
;
; In:       HL = the address of the top byte of the first character
;           DE = the string, ended by 0
; Out:      HL = where the next character would go
;           DE = just past the 0
; Clobbers: A, BC, flags
text_print:
        mov     b, h
        mov     c, l
.next:  ldax    d
        inx     d
        ora     a
        rz
        cpi     TEXT_NEW_LINE
        jz      .new_line
        call    text_character
        jmp     .next
.new_line:
        lxi     h, TEXT_LINE_HEIGHT * LINE_STRIDE
        dad     b
        jmp     text_print

        section lib.text.decimal

; Prints the last digits of a number, with leading zeros.
;
; In:       HL = the address of the top byte of the first digit
;           DE = the number, 0..65535
;           B = how many digits, 1 or more
; Out:      HL = where the next character would go
; Clobbers: A, BC, DE, flags
text_decimal:
        xchg
        xra     a
        mvi     c, 16
.divide:
        dad     h
        ral
        cpi     10
        jc      .bit
        sui     10
        inr     l
.bit:   dcr     c
        jnz     .divide
        xchg
        push    psw
        dcr     b
        cnz     text_decimal            ; The digits to the left come first.
        pop     psw
        adi     '0'
        jmp     text_character

        section lib.text.hex

; Prints a byte as two hexadecimal digits, and so also a BCD number.
;
; In:       HL = the address of the top byte of the first digit
;           A = the byte
; Out:      HL = where the next character would go
; Clobbers: A, flags
text_hex:
        push    psw
        rrc
        rrc
        rrc
        rrc
        call    .digit
        pop     psw
.digit: ani     0Fh
        cpi     10
        jc      .decimal
        adi     'A' - '0' - 10
.decimal:
        adi     '0'
        jmp     text_character

        section lib.text.character

; Prints one character over what was there. One that the font lacks shows as "?".
;
; In:       HL = the address of its top byte
;           A = the character
; Out:      HL = where the next character would go
; Clobbers: A, flags
text_character:
        push    b
        push    d
        push    h
        sui     FONT_FIRST
        cpi     FONT_GLYPHS
        jc      .known
        if      !FONT_HAS_SMALL
        sui     'a' - 'A'
        cpi     FONT_GLYPHS
        jc      .known
        endif
        mvi     a, '?' - FONT_FIRST
.known: mov     c, a
        xchg
        ani     low(-FONT_BLOCK)
        mov     l, a
        mvi     h, 0
        dad     h
        dad     h
        dad     h
        xra     c
        ora     l
        mov     l, a
        lxi     b, font
        dad     b
        xchg
        lxi     b, LINE_STRIDE
.line:  ldax    d
.style: xri     0
        mov     m, a
        dad     b
        mov     a, e
        adi     FONT_BLOCK
        mov     e, a
        ani     FONT_BLOCK * (FONT_HEIGHT - 1)
        jnz     .line
        pop     h
        inx     h
        pop     d
        pop     b
        ret
