; Turns the glyphs of lib/font.asm, drawn eight side by side, into the tables that lib/text.asm reads.
        once

FONT_HEIGHT     equ     8

; Defines `name` as 1 if the program sets `switch`, anywhere, to anything but 0.
font_switch macro name, switch
        if      exists(switch)
name    equ     switch != 0
        else
name    equ     0
        endif
        endm

        font_switch FONT_LACKS_SMALL, FONT_CAPITALS
        font_switch FONT_LACKS_SIGNS, FONT_USED_SIGNS
        font_switch FONT_HAS_ACCENTS, FONT_ACCENTS
FONT_HAS_SMALL  equ     !FONT_LACKS_SMALL

font_count = 0                          ; The glyphs so far,
font_run = 0                            ; how many of the last follow each other in ASCII,
font_letter_count = 0                   ; and the letters beyond it.
        for     n, 0, 1, 2, 3, 4, 5, 6, 7
font_bits_{n} = 0
        endm

        section lib.text.font.glyphs, align FONT_HEIGHT
font_glyphs:
        section lib.text.font.runs
font_runs:
        section lib.text.font.letters
font_letters:
        db      FONT_LETTER_COUNT

; One line of eight glyphs.
font_line macro g0, g1, g2, g3, g4, g5, g6, g7
font_bits_0 = (font_bits_0 << 5) | {g0}b
font_bits_1 = (font_bits_1 << 5) | {g1}b
font_bits_2 = (font_bits_2 << 5) | {g2}b
font_bits_3 = (font_bits_3 << 5) | {g3}b
font_bits_4 = (font_bits_4 << 5) | {g4}b
font_bits_5 = (font_bits_5 << 5) | {g5}b
font_bits_6 = (font_bits_6 << 5) | {g6}b
font_bits_7 = (font_bits_7 << 5) | {g7}b
        endm

; Moves the next of the eight into font_bits_0.
font_next_glyph macro
font_bits_0 = font_bits_1
font_bits_1 = font_bits_2
font_bits_2 = font_bits_3
font_bits_3 = font_bits_4
font_bits_4 = font_bits_5
font_bits_5 = font_bits_6
font_bits_6 = font_bits_7
font_bits_7 = 0
        endm

; The screen shows bit 0 on the left, so the digits are reversed.
font_glyph macro
        section lib.text.font.glyphs
        for     shift, 35, 30, 25, 20, 15, 10, 5, 0
font_row = font_bits_0 >> shift
        db      ((font_row >> 4) & 1) | ((font_row >> 2) & 2) | (font_row & 4) | ((font_row & 2) << 2) | ((font_row & 1) << 4)
        endm
font_count = font_count + 1
        endm

; Ends the run that reaches up to a character.
font_run_end macro code
        if      font_run
        section lib.text.font.runs
        db      font_run, code - font_run, font_count - font_run
        endif
font_run = 0
        endm

; The eight glyphs above are those from this character on.
font_ascii macro first
        rept    8, n
font_code = first + n
font_is_letter = (font_code | 20h) >= 61h && (font_code | 20h) <= 7Ah
font_is_plain = font_is_letter || (font_code >= 30h && font_code <= 39h) || font_code == 20h || font_code == 3Fh
        if      font_code == 3Fh
FONT_QUESTION_MARK equ  font_count
        elseif  font_code == 41h
FONT_CAPITAL_A  equ     font_count
        endif
font_letters_before = font_letter_count
        if      font_code < 30h
        font_look_alikes 20h, 0A0h
        font_look_alikes 22h, 201Ch, 201Dh, 201Eh
        font_look_alikes 27h, 2018h, 2019h, 201Ah
        font_look_alikes 2Dh, 2013h, 2014h
        endif
font_is_used = quoted(font_code) || font_letter_count > font_letters_before
        if      (font_code < 60h || FONT_HAS_SMALL) && (font_is_plain || !FONT_LACKS_SIGNS || font_is_used)
        font_glyph
font_run = font_run + 1
        else
        font_run_end font_code
        endif
        font_next_glyph
        endm
        endm

; Lets the glyph of a sign stand in for its typographic forms.
font_look_alikes macro sign, codes...
        if      font_code == sign
        for     code, codes
        font_letter code
        endm
        endif
        endm

font_ascii_end macro
        font_run_end 80h
        section lib.text.font.runs
        if      !FONT_HAS_SMALL
        db      26, 61h, FONT_CAPITAL_A
        endif
        db      0, 0, FONT_QUESTION_MARK
        endm

; Lets a letter be printed with the next glyph, if the program needs it.
font_letter macro code
        if      FONT_HAS_ACCENTS || quoted(code)
        section lib.text.font.letters
        dw      code
        db      font_count
font_letter_count = font_letter_count + 1
        endif
        endm

; The eight glyphs above are those of these code points. All capitals come before the small letters.
FONT_ACCENTED_CAPITALS equ 20
font_accented_so_far = 0
font_accented macro codes...
        for     code, codes
font_letters_before = font_letter_count
        if      FONT_HAS_SMALL
        font_letter code
        elseif  font_accented_so_far < FONT_ACCENTED_CAPITALS
        font_letter code
        font_letter code + (code < 100h ? 20h : 1)
        endif
        if      font_letter_count > font_letters_before
        font_glyph
        endif
font_accented_so_far = font_accented_so_far + 1
        font_next_glyph
        endm
        endm

font_accented_end macro
FONT_LETTER_COUNT equ   font_letter_count
        endm
