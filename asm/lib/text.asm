; Text in UTF-8, in the library's font of 6 x 8 pixels or in the program's own.
; The macros refuse a text that does not fit. They cannot know the size of the program's own font,
; so with one of those, what would lie off the screen is left out. Otherwise nothing clips.
;
; A font is a TextFont and three tables:
;   runs        ASCII: `db count, first character, its glyph`; the last has the count 0, and the glyph
;               for what the font lacks
;   letters     the rest: `db count`, then for each `dw code point` and `db glyph`
;   glyphs      video bytes, column after column
        once
        include "hw/pmd85.inc"
        include "lib/font.asm"
        include "lib/screen.asm"

        struct  TextFont
runs:   dw
letters: dw
glyphs: dw
bytes:  db                              ; Of one glyph.
columns: db
height: db
        endstruct

; A program pays for these two only if it needs them.
TEXT_HAS_FONTS  equ     exists(TEXT_FONT) || linked(text_use_font)
TEXT_HAS_UTF8   equ     FONT_HAS_ACCENTS || quoted(80h, 10FFFFh)

TEXT_LEADING    equ     2
TEXT_LINE_HEIGHT equ    FONT_HEIGHT + TEXT_LEADING
TEXT_NEW_LINE   equ     10
TEXT_INVERSE    equ     PIXEL_MASK

; A byte that later text is XORed with: 0, or any of TEXT_INVERSE, ATTR_DIM and ATTR_BLINK.
text_style      equ     text_character.style + 1

; Sets HL to the place for a text of a known size.
text_place macro column, line, characters, lines
        assert  (column) + (characters) <= SCREEN_COLUMNS, "the text would run off the right of the screen"
        assert  (line) + (lines) * TEXT_LINE_HEIGHT - TEXT_LEADING <= SCREEN_HEIGHT, "the text would run off the bottom of the screen"
        screen_at h, column, line
        endm

; Prints the last digits of a word variable at a fixed place.
;
; Out:      HL = where the next character would go
; Clobbers: A, BC, DE, flags
text_word_at macro column, line, variable, digits
        lhld    variable
        xchg
        text_digits_at column, line, digits
        endm

; The same for a byte variable.
;
; Out:      HL = where the next character would go
; Clobbers: A, BC, DE, flags
text_byte_at macro column, line, variable, digits
        lda     variable
        mov     e, a
        mvi     d, 0
        text_digits_at column, line, digits
        endm

text_digits_at macro column, line, digits
        assert  (digits) >= 1, "a number has at least one digit"
        text_place column, line, digits, 1
        mvi     b, digits
        call    text_decimal
        endm

; Prints a fixed string at a fixed place.
;
; Out:      HL = where the next character would go
; Clobbers: A, BC, DE, flags
text_at macro   column, line, string
        text_place column, line, strwidth(string), strlines(string)
        call    text_inline
        dz      string
        endm

; Prints a fixed string in the middle of a line.
;
; Out:      HL = where the next character would go
; Clobbers: A, BC, DE, flags
text_centred macro line, string
        assert  strwidth(string) <= SCREEN_COLUMNS, "the text is wider than the screen"
        if      TEXT_HAS_FONTS
        text_place 0, line, 0, strlines(string)
        mvi     c, strwidth(string)
        call    text_centre
        call    text_inline
        dz      string
        else
        text_at max(0, SCREEN_COLUMNS - strwidth(string)) / 2, line, string
        endif
        endm

; Out:      HL = a table of the font in use
; Clobbers: A, flags
text_table macro name
        if      TEXT_HAS_FONTS
        mvi     a, TextFont.{name}
        call    text_field
        else
        lxi     h, font_{name}
        endif
        endm

        section lib.text.font.header
font:   TextFont font_runs, font_letters, font_glyphs, FONT_HEIGHT, 1, FONT_HEIGHT

        section lib.text.use_font

; Chooses the font of later text. The first is `font`, the library's, unless the program has a
; constant TEXT_FONT that names another.
;
; In:       DE = the font
text_use_font:
        xchg
        shld    text_field.font + 1
        xchg
        ret

        section lib.text.field

; In:       A = the offset of a field of TextFont
; Out:      HL = the word there, in the font in use
; Clobbers: A, flags
text_field:
        if      exists(TEXT_FONT)
.font:  lxi     h, TEXT_FONT
        else
.font:  lxi     h, font
        endif
        add     l
        mov     l, a
        adc     h
        sub     l
        mov     h, a
        mov     a, m
        inx     h
        mov     h, m
        mov     l, a
        ret

        section lib.text.centre

; In:       HL = the start of a line, C = the characters of a text
; Out:      HL = where it starts if it is centred in the font in use; at the left if it is too wide
; Clobbers: A, DE, flags
text_centre:
        xchg
        mvi     a, TextFont.columns
        call    text_field
        xchg
        mvi     a, SCREEN_COLUMNS
.column:
        sub     c
        rc
        dcr     e
        jnz     .column
        rar
        add     l
        mov     l, a
        ret

        section lib.text.print_centred

; Prints a string of one line in the middle of the screen.
;
; In:       HL = the start of a line, DE = the string, ended by 0
; Out:      HL = where the next character would go, DE = just past the 0
; Clobbers: A, BC, flags
text_print_centred:
        push    d
        mvi     c, -1
.letter:
        inr     c
.byte:  ldax    d
        inx     d
        ora     a
        jz      .counted
        ani     0C0h
        cpi     80h                     ; A later byte of a character.
        jz      .byte
        jmp     .letter
.counted:
        call    text_centre
        pop     d
        jmp     text_print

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

; Prints a string. "\n" goes on below its start, by the height of the font and two lines.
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
        if      TEXT_HAS_FONTS
        mvi     a, TextFont.columns
        call    text_field
        mov     a, h
        adi     TEXT_LEADING
        mov     l, a
        mvi     h, 0
        assert  LINE_STRIDE == 1 << 6
        rept    6
        dad     h
        endm
        else
        lxi     h, TEXT_LINE_HEIGHT * LINE_STRIDE
        endif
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

; Prints one character over what was there. One that the font lacks shows as "?". Give a character
; of several bytes byte by byte: it is printed with the last.
;
; In:       HL = the address of its top byte
;           A = the character
; Out:      HL = where the next character would go
; Clobbers: A, flags
text_character:
        push    b
        push    d
        push    h
        if      TEXT_HAS_UTF8
        ora     a
        jm      text_utf8
        endif
.ascii: mov     c, a
        text_table runs
.run:   mov     b, m
        inx     h
        mov     a, c
        sub     m
        inx     h
        mov     e, m
        inx     h
        cmp     b
        jc      .found
        xra     a
        cmp     b
        jnz     .run
.found: add     e

.glyph:                                 ; Its number is in A.
        if      TEXT_HAS_FONTS
        call    text_find_glyph
        pop     h
.column:
        mov     a, h
        cpi     high(SCREEN)
        jc      .done
        mov     a, l
        ani     LINE_STRIDE - 1
        cpi     SCREEN_COLUMNS
        jnc     .done
        push    h
        push    b
        mov     a, e
        add     c
        sta     .last + 1
        else
        mov     l, a
        mvi     h, 0
        assert  FONT_HEIGHT == 8 && font_glyphs % FONT_HEIGHT == 0
        dad     h
        dad     h
        dad     h
        lxi     d, font_glyphs
        dad     d
        xchg
        pop     h
        push    h
        endif
        lxi     b, LINE_STRIDE
.line:  ldax    d
.style: xri     0
        mov     m, a
        dad     b
        inx     d
        if      TEXT_HAS_FONTS
        jc      .cut
.next:  mov     a, e
.last:  cpi     0
        jnz     .line
        pop     b
        pop     h
        inx     h
        dcr     b
        jnz     .column
        else
        mov     a, e
        ani     FONT_HEIGHT - 1
        jnz     .line
        pop     h
        inx     h
        endif
.done:  pop     d
        pop     b
        ret

        if      TEXT_HAS_FONTS
; The lines below the screen go to a spare byte.
.cut:   lxi     h, .spare
        mov     c, b
        jmp     .next
.spare: db      0
        endif

        section lib.text.find_glyph

; In:       A = the number of a glyph of the font in use
; Out:      DE = its bytes, B = its columns and C = its height
; Clobbers: A, HL, flags
text_find_glyph:
        mov     b, a
        mvi     a, TextFont.bytes
        call    text_field
        mov     e, l
        mov     h, b
        xra     a
        mov     l, a
        mov     d, a
        mvi     b, 8
.multiply:
        dad     h
        jnc     .bit
        dad     d
.bit:   dcr     b
        jnz     .multiply
        xchg
        text_table glyphs
        dad     d
        xchg
        mvi     a, TextFont.columns
        call    text_field
        mov     b, l
        mov     c, h
        ret

        section lib.text.utf8

; The part of text_character for a byte A beyond ASCII. BC, DE and HL are on the stack.
text_utf8:
        lxi     h, .awaited
        cpi     0C0h
        jc      .later
        mvi     m, 0
        mov     b, a
        add     a
.count: inr     m                       ; A first byte starts with a one for each byte.
        add     a
        jm      .count
        mov     a, b
        ani     1Fh
        mov     l, a
        mvi     h, 0
        shld    .code + 1
.wait:  pop     h
        jmp     text_character.done

.later: dcr     m
        jm      .stray
        push    psw
.code:  lxi     h, 0
        rept    6
        dad     h
        endm
        ani     3Fh
        ora     l
        mov     l, a
        shld    .code + 1
        pop     psw
        jnz     .wait
        xchg
        text_table letters
        mov     b, m
        inr     b
.letter:
        dcr     b
        jz      .lacking
        inx     h
        mov     a, m
        inx     h
        xra     e
        mov     c, a
        mov     a, m
        inx     h
        xra     d
        ora     c
        jnz     .letter
        mov     a, m
        jmp     text_character.glyph
.stray: inr     m
.lacking:
        xra     a
        jmp     text_character.ascii
.awaited:
        db      0                       ; The bytes that the character still needs.
